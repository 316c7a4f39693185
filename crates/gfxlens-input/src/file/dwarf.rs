//! The line tables of a code object's DWARF.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

use gimli::{ColumnType, DwarfSections, EndianSlice, LittleEndian, SectionId};

use super::elf::{Elf, Fixup};
use crate::source_map::{SourceMap, Spot};

type Reader<'a> = EndianSlice<'a, LittleEndian>;

/// The sections of an object that is not linked all start at 0, so each gets its index in these bits and up.
const SECTION_SHIFT: u32 = 40;
const R_AMDGPU_ABS64: u32 = 3;
const LONGEST_PATH: usize = 4096;
/// Far more than a code object names. Paths can share their bytes, so the file's size is no bound.
const MOST_FILES: usize = 1 << 14;
/// How many times larger than the file a compressed section may be.
const GREATEST_EXPANSION: usize = 64;

/// Each address at which the place in the source changes, in order.
#[derive(Default)]
pub(super) struct LineTable {
    rows: Vec<(u64, Option<Spot>)>,
    pub is_damaged: bool,
}

impl LineTable {
    pub fn read(elf: &Elf, fixups: &[Fixup], map: &mut SourceMap) -> LineTable {
        let mut table = LineTable::default();
        if elf.section(b".debug_line").is_some() {
            table.is_damaged = table.read_units(elf, fixups, map).is_none();
            // Where one sequence ends and another starts, the start holds.
            table.rows.sort_by_key(|(address, spot)| (*address, spot.is_some()));
        }
        table
    }

    /// What the table calls the first byte of a section.
    pub fn address_of(elf: &Elf, section: usize) -> u64 {
        if elf.is_relocatable { (section as u64) << SECTION_SHIFT } else { elf.sections[section].address }
    }

    /// Adds the places of `size` bytes at `address`, which are at `offset` in the code.
    pub fn copy(&self, address: u64, size: usize, offset: usize, map: &mut SourceMap) {
        let first = self.rows.partition_point(|(own, _)| *own <= address).saturating_sub(1);
        let rows = self.rows[first..].iter().map(|(own, spot)| (own.saturating_sub(address), *spot));
        for (distance, spot) in rows.take_while(|(distance, _)| *distance < size as u64) {
            map.push(offset + distance as usize, spot);
        }
        map.push(offset + size, None);
    }

    fn read_units(&mut self, elf: &Elf, fixups: &[Fixup], map: &mut SourceMap) -> Option<()> {
        let sections = DwarfSections::load(|id| section(elf, fixups, id).ok_or(())).ok()?;
        let dwarf = sections.borrow(|bytes| Reader::new(bytes, LittleEndian));
        let (mut headers, mut seen, mut files) = (dwarf.units(), BTreeSet::new(), BTreeMap::new());
        // Tables can overlap, but a sound section has room for no more rows.
        let mut room = gimli::Section::reader(&dwarf.debug_line).len();
        while let Some(header) = headers.next().ok()? {
            let mut unit = dwarf.unit(header).ok()?;
            let Some(program) = unit.line_program.take().filter(|own| seen.insert(own.header().offset().0)) else {
                continue;
            };
            let (mut rows, mut sequence) = (program.rows(), Vec::<(u64, Option<Spot>)>::new());
            while let Some((header, row)) = rows.next_row().ok()? {
                room = room.checked_sub(1)?;
                sequence.pop_if(|(address, _)| *address == row.address());
                if row.end_sequence() {
                    sequence.push((row.address(), None));
                    // A linker leaves the sequences of the functions that it drops at address 0.
                    let is_kept = sequence[0].0 != 0;
                    self.rows.extend(sequence.drain(..).filter(|_| is_kept));
                    continue;
                }
                let key = (seen.len(), row.file_index());
                if !files.contains_key(&key) {
                    let file = row.file(header).filter(|_| files.len() < MOST_FILES)?;
                    let string = |value| dwarf.attr_string(&unit, value).ok();
                    let folder = file.directory(header).and_then(string);
                    // Folder 0 is that of the compilation itself.
                    let base = unit.comp_dir.filter(|_| file.directory_index() != 0 || folder.is_none());
                    let parts = [base, folder, Some(string(file.path_name())?)].map(text);
                    files.insert(key, map.add_file(&parts.each_ref().map(|part| &**part)));
                }
                let column = if let ColumnType::Column(column) = row.column() { column.get() } else { 0 };
                let line = row.line().map_or(0, u64::from);
                sequence.push((row.address(), Some(Spot(files[&key], line as u32, column as u32))));
            }
        }
        Some(())
    }
}

fn text(string: Option<Reader<'_>>) -> Cow<'_, str> {
    string.map(|own| String::from_utf8_lossy(&own.slice()[..own.len().min(LONGEST_PATH)])).unwrap_or_default()
}

/// A section as a linker would leave it. One that is missing, or that lines do not need, is empty.
fn section<'a>(elf: &Elf<'a>, fixups: &[Fixup], id: SectionId) -> Option<Cow<'a, [u8]>> {
    use SectionId::{DebugAbbrev, DebugAddr, DebugInfo, DebugLine, DebugLineStr, DebugStr, DebugStrOffsets};
    let is_needed =
        matches!(id, DebugAbbrev | DebugAddr | DebugInfo | DebugLine | DebugLineStr | DebugStr | DebugStrOffsets);
    let Some((index, section)) = elf.section(id.name().as_bytes()).filter(|_| is_needed) else {
        return Some(Cow::default());
    };
    let mut bytes = Cow::Borrowed(&elf.file[section.bytes().ok()?]);
    if section.is_compressed {
        bytes = decompressed(&bytes, elf.file.len().saturating_mul(GREATEST_EXPANSION))?.into();
    }
    for fixup in fixups.iter().filter(|fixup| elf.is_relocatable && fixup.section == index) {
        let size = if fixup.kind == R_AMDGPU_ABS64 { 8 } else { 4 };
        let field = bytes.to_mut().get_mut(usize::try_from(fixup.place).ok()?..)?.get_mut(..size)?;
        let in_place = field.iter().rev().fold(0, |value, byte| value << 8 | u64::from(*byte));
        let is_code = elf.sections.get(fixup.symbol_section).is_some_and(|own| own.is_executable);
        let base = if is_code { LineTable::address_of(elf, fixup.symbol_section) } else { 0 };
        let value =
            base.wrapping_add(fixup.symbol_value).wrapping_add(fixup.addend.map_or(in_place, i64::cast_unsigned));
        field.copy_from_slice(&value.to_le_bytes()[..size]);
    }
    Some(bytes)
}

/// The header has the method in its first word, and the size in its second eight bytes.
fn decompressed(section: &[u8], limit: usize) -> Option<Vec<u8>> {
    let (header, packed) = section.split_first_chunk::<24>()?;
    let size = u64::from_le_bytes(header.as_chunks().0[1]);
    let reader: Box<dyn Read> = match header[..4] {
        [1, 0, 0, 0] => Box::new(flate2::read::ZlibDecoder::new(packed)),
        [2, 0, 0, 0] => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).ok()?),
        _ => return None,
    };
    let mut bytes = vec![];
    reader.take(size.min(limit as u64)).read_to_end(&mut bytes).ok()?;
    (bytes.len() as u64 == size).then_some(bytes)
}
