//! Changes code where a file has it, and leaves every other byte of the file as it is.

use std::ops::Range;

use gfxlens::listing::Listing;
use gfxlens::{AssemblyError, Target};

use super::program::Program;
use crate::companions::Companions;
use crate::error::Error;

/// Code that takes the place of as many bytes of a program.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Patch {
    /// Where it starts in [`Program::code`].
    pub offset: usize,
    /// With the padding. Empty if there are errors.
    pub bytes: Vec<u8>,
    /// Those of its source.
    pub errors: Vec<AssemblyError>,
    /// What the assembler remarked, and what was padded.
    pub remarks: Vec<String>,
}

impl Program<'_> {
    /// Whether changes to the code can be written into the file that was opened.
    ///
    /// # Errors
    /// If it is a text, or compressed.
    pub fn check_writable(&self) -> Result<(), Error> {
        if self.shape.is_some() {
            return Err(Error(format!("The input is {}, and only a binary file can be patched.", self.title())));
        } else if self.file_offsets.contains(&None) {
            let advice = "Take the code object out with `clang-offload-bundler --unbundle`, and patch that.";
            return Err(Error(format!("The bundle is compressed, so its code cannot be changed in place. {advice}")));
        }
        Ok(())
    }

    /// Writes `bytes` into the file that was opened, where it has the code from `offset` on. To save all edits at
    /// once, give 0 and the whole edited code.
    ///
    /// # Errors
    /// If the file [cannot be changed](Self::check_writable), or the bytes do not lie within the code. Nothing has
    /// been written then.
    pub fn write_back(&self, file: &mut [u8], offset: usize, bytes: &[u8]) -> Result<(), Error> {
        self.check_writable()?;
        let end = offset.checked_add(bytes.len()).filter(|end| *end <= self.code.bytes.len());
        let end =
            end.ok_or_else(|| Error("The edit is longer than the code, and a file's code cannot grow.".into()))?;
        let parts = self.code.regions.iter().map(|region| region.bytes.start.max(offset)..region.bytes.end.min(end));
        let placed = |part: Range<usize>| {
            let start = self.file_offset(part.start).filter(|start| start + part.len() <= file.len())?;
            Some((start, &bytes[part.start - offset..part.end - offset]))
        };
        let parts: Option<Vec<_>> = parts.filter(|part| !part.is_empty()).map(placed).collect();
        for (start, part) in parts.ok_or_else(|| Error("This is not the file that was opened.".into()))? {
            file[start..start + part.len()].copy_from_slice(part);
        }
        Ok(())
    }

    /// Assembles a source to stand at an address of the chosen parts. It can branch to the labels of their listing.
    /// Code that is shorter than the instruction there is padded with `s_nop 0`.
    ///
    /// ```
    /// use gfxlens_input::{Choices, Input, open};
    ///
    /// let mut choices = Choices::default();
    /// choices.gpu = Some("gfx1030".into());
    /// let file = [0xff, 0x02, 0x0e, 0x7e, 0x9a, 0x99, 0x99, 0x3e]; // v_mov_b32 v7, 0.3
    /// let program = open(Input::Memory(&file), &choices)?;
    /// let patch = program.patch(0, "s_endpgm", &choices.companions)?;
    /// let mut saved = file;
    /// program.write_back(&mut saved, patch.offset, &patch.bytes)?;
    /// assert_eq!(saved, [0x00, 0x00, 0x81, 0xbf, 0x00, 0x00, 0x80, 0xbf]);
    /// # Ok::<(), gfxlens_input::OpenError>(())
    /// ```
    ///
    /// # Errors
    /// If no instruction or more than one starts there, if the code needs a relocation or replaces one, or if it does not
    /// [fit](Patch::fitted). Faults in the source are no error: they are in [`Patch::errors`].
    pub fn patch(&self, address: u64, source: &str, companions: &Companions) -> Result<Patch, Error> {
        let (part, offset) = self.place_of(address)?;
        let target = self.target.ok_or_else(|| Error("The input does not name its GPU.".into()))?;
        let listing = Listing::new(self.code.slice(part.clone()), target);
        let within = offset - part.start;
        let own = listing.index_at(within).and_then(|index| listing.row(index));
        let label = |index| {
            let row = listing.row(index)?;
            Some((listing.label(row.offset)?.into_owned(), row.offset as i64 - within as i64))
        };
        let labels = listing.labelled_rows().into_iter().filter_map(label).collect();
        let (assembly, _) =
            companions.assemble_among(source, own.map_or(target, |row| row.instruction.target()), labels);
        if !assembly.errors.is_empty() {
            return Ok(Patch { offset, errors: assembly.errors, ..Patch::default() });
        } else if !assembly.relocations.is_empty() {
            let remarks = assembly.remarks.join(" ");
            return Err(Error(format!("A patch cannot add a relocation, so each symbol needs a value. {remarks}")));
        }
        let mut patch = Patch::fitted(&listing, within, &assembly.bytes)?;
        let dword = |bytes: &[u8], at: usize| bytes.get(at..).and_then(|rest| rest.first_chunk::<4>().copied());
        let is_lost = |at: &&usize| {
            (offset..offset + patch.bytes.len()).contains(at)
                && dword(&patch.bytes, **at - offset) != dword(&self.code.bytes, **at)
        };
        if let Some(at) =
            self.relocations.iter().map(|own| &own.offset).find(is_lost).filter(|_| self.container.is_some())
        {
            let address = self.code.address_of(*at);
            return Err(Error(format!(
                "The file is not linked yet, and a linker would write over the patch at {address:#x}. Patch the linked file."
            )));
        }
        patch.remarks.splice(..0, assembly.remarks.into_iter().chain(assembly.skipped));
        Ok(Patch { offset, ..patch })
    }

    /// The one stretch of a region and a chosen part that has an address, and the offset of that address.
    pub(super) fn place_of(&self, address: u64) -> Result<(Range<usize>, usize), Error> {
        let found = self.code.regions.iter().filter_map(|region| {
            let distance = usize::try_from(address.wrapping_sub(region.address)).ok()?;
            let offset = region.bytes.start.checked_add(distance).filter(|offset| region.bytes.contains(offset))?;
            let part = self.parts.iter().find(|part| part.contains(&offset))?;
            Some((part.clone(), offset))
        });
        match &found.collect::<Vec<_>>()[..] {
            [only] => Ok(only.clone()),
            [] => {
                let part = self.parts.first().cloned().unwrap_or_default();
                let region = self.code.regions.iter().find(|region| region.bytes.contains(&part.start));
                let last = part.end.min(region.map_or(0, |region| region.bytes.end)).saturating_sub(1);
                let [first, last] = [part.start, last].map(|offset| self.code.address_of(offset));
                let which = if self.parts.len() > 1 || self.code.regions.len() > 1 { "Its first part" } else { "It" };
                Err(Error(format!("The code has no address {address:#x}. {which} runs from {first:#x} to {last:#x}.")))
            }
            several => Err(Error(format!(
                "{} sections of the file have the address {address:#x}. Choose the function too, as the symbol.",
                several.len()
            ))),
        }
    }
}

impl Patch {
    /// `code` as it can stand at an offset of a listing without moving anything: padded with `s_nop 0` if it is
    /// shorter than the instruction there. Longer code takes the place of the following instructions too.
    ///
    /// # Errors
    /// If it would start or end inside an instruction, run past the end of its function or section, or hide a
    /// label or a branch's target inside one of its own instructions.
    pub fn fitted(listing: &Listing, offset: usize, code: &[u8]) -> Result<Patch, Error> {
        let refuse = |message| Err(Error(message));
        let row_at = |offset| listing.index_at(offset).and_then(|index| listing.row(index));
        let Some(first) = row_at(offset) else { return refuse("The patch starts past the end of the code.".into()) };
        let (size, address) = (code.len(), listing.code().address_of(offset));
        if first.offset != offset {
            let (own, start) = (first.instruction, first.address);
            return refuse(format!(
                "{address:#x} is inside `{own}`, which starts at {start:#x}. A patch cannot split an instruction."
            ));
        } else if size == 0 || !size.is_multiple_of(4) {
            return refuse(format!("A patch is one or more whole dwords, and this has {size} bytes."));
        }
        let (room, what) = room(listing, offset);
        let Some(last) = row_at(offset + size - 1).filter(|_| size <= room) else {
            return refuse(format!("The patch has {size} bytes, and {what} ends after {room}."));
        };
        let end = last.offset + last.instruction.size();
        let (spare, target) = (end - offset - size, first.instruction.target());
        if spare > 0 && last.index > first.index || !spare.is_multiple_of(4) {
            let (own, start) = (last.instruction, last.address);
            return refuse(format!(
                "The patch has {size} bytes, and would split `{own}` at {start:#x}. To replace that too, add `s_nop 0` up to {} bytes.",
                size + spare
            ));
        }
        let starts = starts(target, code, offset);
        for row in
            listing.rows(first.index + 1..last.index + 1).filter(|row| starts.binary_search(&row.offset).is_err())
        {
            if let Some(label) = listing.label(row.offset) {
                return refuse(format!(
                    "{label} at {:#x} would split an instruction of the patch: other code can jump there.",
                    row.address
                ));
            }
        }
        let padding = target.assemble("s_nop 0").bytes.repeat(spare / 4);
        let remark = (spare > 0).then(|| {
            format!("The patch is {spare} bytes shorter than `{}`, and is padded with s_nop.", first.instruction)
        });
        Ok(Patch { offset, bytes: [code, &padding].concat(), errors: vec![], remarks: remark.into_iter().collect() })
    }
}

/// How many bytes there are from an offset on, and what ends after them.
fn room(listing: &Listing, offset: usize) -> (usize, String) {
    let code = listing.code();
    let region = code.regions.iter().find(|region| region.bytes.contains(&offset));
    // The padding after a function is free to use, up to the next one.
    let next = code
        .symbols
        .iter()
        .find(|symbol| symbol.offset > offset && symbol.size.is_some())
        .map(|symbol| (symbol.offset, format!("the room before {}", symbol.name)));
    let data =
        code.data.iter().find(|data| data.start > offset).map(|data| (data.start, "the room before the data".into()));
    let all = (region.map_or(code.bytes.len(), |region| region.bytes.end), String::from("the code"));
    let (end, what) = next.into_iter().chain(data).fold(all, |least, own| if own.0 < least.0 { own } else { least });
    (end - offset, what)
}

/// The offsets of the instructions of some code.
fn starts(target: Target, code: &[u8], mut offset: usize) -> Vec<usize> {
    let start = |instruction: gfxlens::Instruction| {
        offset += instruction.size();
        offset - instruction.size()
    };
    target.disassemble(code).map(start).collect()
}
