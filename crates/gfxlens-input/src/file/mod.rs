//! Code objects, and the bundles, archives and host files that hold them.

mod bundle;
mod code_object;
mod dwarf;
mod elf;
mod metadata;
mod opencl;
mod references;
mod scan;
mod target_id;

use std::borrow::Cow;

use gfxlens::Target;
use gfxlens::listing::printable;

use crate::contents::{Entry, Object, Place, WAVE_ASSUMED};
use crate::error::{Error, out_of_memory, size_text};
use crate::sniff::magic;
use code_object::{Loaded, Origin};
use elf::Elf;
use scan::Scanner;

/// A file with code for one or more targets.
#[derive(Clone, Debug)]
pub struct Container<'a> {
    file: Cow<'a, [u8]>,
    /// Each bundle that had to be decompressed.
    decompressed: Vec<Vec<u8>>,
    kind: &'static str,
    entries: Vec<Entry>,
}

impl<'a> Container<'a> {
    /// Finds the code objects in a file. `limit` bounds both its size and all that is decompressed from it.
    ///
    /// # Errors
    /// If the file is too large, truncated, corrupt, or holds no AMD GPU code.
    pub fn open(file: impl Into<Cow<'a, [u8]>>, limit: usize) -> Result<Container<'a>, Error> {
        let file = file.into();
        if file.len() > limit {
            return Err(Error(format!("The file is larger than the limit of {}.", size_text(limit as u64))));
        }
        let mut scanner = Scanner::new(&file, limit);
        let kind = scanner.scan(0..file.len())?;
        let Scanner { found, decompressed, .. } = scanner;
        if found.is_empty() {
            return Err(Error(kind.if_empty));
        }
        Ok(Container { entries: group(found)?, file, decompressed, kind: kind.name })
    }

    /// What the file is: "code object", "offload bundle", "host file with GPU code", "static archive" or
    /// "OpenCL binary".
    pub fn kind(&self) -> &'static str {
        self.kind
    }

    /// One for each target id, and at least one.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Reads the code, symbols and descriptors of one of [`entries`](Self::entries).
    ///
    /// # Errors
    /// If a code object is corrupt, or is not machine code yet.
    pub fn load(&self, entry: usize) -> Result<Object<'_>, Error> {
        Ok(load(&self.file, &self.decompressed, self.entry(entry)?, true)?.object)
    }

    /// Like [`load`](Self::load), but the object outlives the container. It borrows from the file where it can.
    pub(crate) fn take(&self, entry: usize, skips_dwarf: bool) -> Result<Loaded<'a>, Error> {
        let entry = self.entry(entry)?;
        match self.file {
            Cow::Borrowed(file) if entry.places.iter().all(|place| place.buffer == 0) => {
                load(file, &[], entry, skips_dwarf)
            }
            _ => {
                let Loaded { mut object, file_offsets, relocations, surroundings, source_map, .. } =
                    load(&self.file, &self.decompressed, entry, skips_dwarf)?;
                if let Cow::Borrowed(bytes) = object.code.bytes {
                    let mut copy = vec![];
                    copy.try_reserve_exact(bytes.len()).map_err(|_| out_of_memory(bytes.len(), "of code"))?;
                    copy.extend_from_slice(bytes);
                    object.code.bytes = copy.into();
                }
                Ok(Loaded {
                    object: object.into_owned(),
                    file_offsets,
                    relocations,
                    surroundings,
                    source_map,
                    skips_dwarf,
                })
            }
        }
    }

    /// Whether it can only ever hold code for one target, or does not say which.
    pub(crate) fn is_lone(&self) -> bool {
        [scan::CODE_OBJECT, scan::OPENCL_BINARY].contains(&self.kind)
            || matches!(&self.entries[..], [only] if only.id == crate::contents::UNNAMED)
    }

    fn entry(&self, index: usize) -> Result<&Entry, Error> {
        self.entries.get(index).ok_or_else(|| Error("The file has no such entry.".into()))
    }
}

fn load<'a>(
    file: &'a [u8],
    decompressed: &'a [Vec<u8>],
    entry: &Entry,
    skips_dwarf: bool,
) -> Result<Loaded<'a>, Error> {
    if entry.size > file.len() + decompressed.iter().map(Vec::len).sum::<usize>() {
        return Err(Error("The offload bundle is corrupt: its entries overlap.".into()));
    }
    let mut loaded =
        Loaded { object: Object { target: entry.target, ..Object::default() }, skips_dwarf, ..Loaded::default() };
    let mut passed_over = vec![];
    for Place { buffer, bytes, member, kernel } in &entry.places {
        let data = &buffer.checked_sub(1).map_or(file, |index| &decompressed[index])[bytes.clone()];
        let origin = Origin { member: member.as_deref(), file_offset: (*buffer == 0).then_some(bytes.start) };
        if let Some(name) = kernel {
            code_object::load_bare(name, data, origin, &mut loaded)?;
            continue;
        }
        match data.starts_with(magic::ELF).then(|| Elf::parse(data, true)).transpose()?.filter(Elf::is_for_gpu) {
            Some(elf) => code_object::load(&elf, origin, &mut loaded)?,
            None => passed_over.push(data),
        }
    }
    let object = &mut loaded.object;
    let other = passed_over.first().map(|data| magic::foreign(data).unwrap_or("not an AMD GPU code object.".into()));
    match (other, object.code.bytes.is_empty(), &entry.id) {
        (Some(other), true, id) => return Err(Error(format!("The entry for {id} is {other}"))),
        (None, true, id) => {
            return Err(Error(format!("The code object for {id} has no executable section with code in it.")));
        }
        (Some(other), false, _) => {
            let (count, all) = (passed_over.len(), entry.places.len());
            object.remarks.push(format!("Objects left out: {count} of {all}. The first is {other}"));
        }
        (None, false, _) => {}
    }
    settle_wave_size(object);
    Ok(loaded)
}

fn settle_wave_size(object: &mut Object) {
    use gfxlens::WaveSize::{Wave32, Wave64};
    let has_two_sizes = |target: Target| target.processor().supports(Wave32) && target.processor().supports(Wave64);
    let mut waves = object.code.symbols.iter().filter_map(|symbol| symbol.wave);
    match waves.next() {
        Some(wave) if waves.all(|other| other == wave) => object.target = object.target.map(|own| own.with_wave(wave)),
        None if object.target.is_some_and(has_two_sizes) => object.remarks.push(WAVE_ASSUMED.into()),
        _ => {}
    }
}

fn group(found: Vec<(String, Place)>) -> Result<Vec<Entry>, Error> {
    /// Far more than there are targets. It keeps the search below linear.
    const MOST_ENTRIES: usize = 1000;
    let mut entries: Vec<Entry> = vec![];
    for (id, place) in found {
        let id = printable(&id);
        let index = entries.iter().position(|entry| entry.id == id).unwrap_or(entries.len());
        if index == MOST_ENTRIES {
            return Err(Error(format!("The file is corrupt: it names more than {MOST_ENTRIES} targets.")));
        } else if index == entries.len() {
            entries.push(Entry { target: Target::parse(&id).ok(), id, size: 0, places: vec![] });
        }
        entries[index].size = entries[index].size.saturating_add(place.bytes.len());
        entries[index].places.push(place);
    }
    Ok(entries)
}
