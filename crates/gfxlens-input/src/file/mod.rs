//! Code objects, and the bundles and host files that hold them.

mod bundle;
mod elf;

use std::borrow::Cow;
use std::ops::Range;

use gfxlens::Target;
use gfxlens::listing::printable;

use crate::contents::{Entry, Object, WAVE_ASSUMED};
use crate::error::Error;
use crate::sniff;

/// A file with code for one or more targets.
#[derive(Clone, Debug)]
pub struct Container<'a> {
    /// The file, then each bundle that had to be decompressed.
    buffers: Vec<Cow<'a, [u8]>>,
    kind: &'static str,
    entries: Vec<Entry>,
}

/// A code object that was found in a buffer.
struct Found {
    id: String,
    buffer: usize,
    bytes: Range<usize>,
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
        let mut scanner = bundle::Scanner { found: vec![], decompressed: vec![], limit, room: limit };
        let kind = if !file.starts_with(sniff::ELF) {
            scanner.scan(&file, 0..file.len())?;
            "offload bundle"
        } else if elf::is_for_gpu(&file)? {
            scanner.found.push(Found { id: elf::target_id(&file), buffer: 0, bytes: 0..file.len() });
            "code object"
        } else {
            elf::scan_host(&file, &mut scanner)?;
            "host file with GPU code"
        };
        let entries = group(scanner.found);
        if entries.is_empty() {
            return Err(Error("This offload bundle holds no code for an AMD GPU.".into()));
        }
        let buffers = [file].into_iter().chain(scanner.decompressed.into_iter().map(Cow::Owned)).collect();
        Ok(Container { buffers, kind, entries })
    }

    /// What the file is: "code object", "offload bundle" or "host file with GPU code".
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
        let entry = self.entries.get(entry).ok_or_else(|| Error("The file has no such entry.".into()))?;
        if entry.size > self.buffers.iter().map(|buffer| buffer.len()).sum() {
            return Err(Error("The offload bundle is corrupt: its entries overlap.".into()));
        }
        let mut object = Object { target: entry.target, ..Object::default() };
        for (buffer, bytes) in &entry.objects {
            let file = &self.buffers[*buffer][bytes.clone()];
            if !file.starts_with(sniff::ELF) || !elf::is_for_gpu(file)? {
                let content = sniff::foreign(file).unwrap_or_else(|| "not an AMD GPU code object.".into());
                return Err(Error(format!("The entry for {} is {content}", entry.id)));
            }
            elf::load(file, &mut object)?;
        }
        if object.code.bytes.is_empty() {
            return Err(Error(format!("The code object for {} has no executable section with code in it.", entry.id)));
        }
        let mut waves = object.code.symbols.iter().filter_map(|symbol| symbol.wave);
        match waves.next() {
            Some(wave) if waves.all(|other| other == wave) => {
                object.target = object.target.map(|target| target.with_wave(wave));
            }
            None if object.target.is_some_and(has_two_wave_sizes) => {
                object.remarks.push(WAVE_ASSUMED.into());
            }
            _ => {}
        }
        Ok(object)
    }
}

fn has_two_wave_sizes(target: Target) -> bool {
    use gfxlens::WaveSize::{Wave32, Wave64};
    target.processor().supports(Wave32) && target.processor().supports(Wave64)
}

fn group(found: Vec<Found>) -> Vec<Entry> {
    /// Far more than there are targets. It keeps the search below linear.
    const MOST_ENTRIES: usize = 1000;
    let mut entries: Vec<Entry> = vec![];
    for Found { id, buffer, bytes } in found {
        let id = printable(&id);
        let index = entries.iter().position(|entry| entry.id == id).unwrap_or(entries.len());
        if index == MOST_ENTRIES {
            break;
        } else if index == entries.len() {
            entries.push(Entry { target: Target::parse(&id).ok(), id, size: 0, objects: vec![] });
        }
        entries[index].size = entries[index].size.saturating_add(bytes.len());
        entries[index].objects.push((buffer, bytes));
    }
    entries
}

fn size_text(bytes: u64) -> String {
    match bytes {
        0..0x10_0000 => format!("{bytes} bytes"),
        0x10_0000..0x4000_0000 => format!("{} MiB", bytes.div_ceil(1 << 20)),
        _ => format!("{} GiB", bytes.div_ceil(1 << 30)),
    }
}
