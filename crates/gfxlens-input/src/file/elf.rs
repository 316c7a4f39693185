//! ELF: AMDGPU code objects for HSA, PAL and Mesa, and the host files that embed them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use gfxlens::descriptor::KernelDescriptor;
use gfxlens::listing::{Region, Symbol, printable};
use gfxlens::{Processor, WaveSize};
use object::LittleEndian as LE;
use object::elf::{self, FileHeader64};
use object::read::elf::{FileHeader, SectionHeader, SectionTable, Sym};

use super::bundle::Scanner;
use crate::Error;
use crate::contents::{Function, Object};
use crate::sniff::BUNDLE;

type Header = FileHeader64<LE>;

const OSABI_HSA: u8 = 64;
/// In Mesa's compute objects and HSA's version 2, a kernel's symbol has this type and points at a header before its code.
const OLD_KERNEL: u8 = 10;
const OLD_KERNEL_HEADER: u64 = 256;
/// The byte of that header with the base 2 logarithm of the wave size.
const OLD_KERNEL_WAVE: usize = 103;

fn corrupt(cause: impl std::fmt::Display) -> Error {
    Error(format!("The ELF file is corrupt: {cause}."))
}

fn header(file: &[u8]) -> Result<&Header, Error> {
    if file.len() < size_of::<Header>() {
        return Err(Error(format!("The ELF file is truncated: it ends after {} bytes, in its header.", file.len())));
    }
    Header::parse(file).ok().filter(|header| header.is_little_endian()).ok_or_else(|| {
        Error("This ELF file is not a 64-bit little-endian one, so it holds no GCN, RDNA or CDNA code.".into())
    })
}

fn sections(file: &[u8]) -> Result<SectionTable<'_, Header>, Error> {
    let header = header(file)?;
    let table_size = u64::from(header.e_shnum(LE)) * u64::from(header.e_shentsize(LE));
    let end = header.e_shoff(LE).saturating_add(table_size);
    if end > file.len() as u64 {
        let size = file.len();
        return Err(Error(format!("The ELF file is truncated: it has {size} bytes, but its sections need {end}.")));
    }
    header.sections(LE, file).map_err(corrupt)
}

pub(super) fn is_for_gpu(file: &[u8]) -> Result<bool, Error> {
    Ok(header(file)?.e_machine(LE) == elf::EM_AMDGPU)
}

/// The processor and features that a code object's header gives.
pub(super) fn target_id(file: &[u8]) -> String {
    let Ok(header) = header(file) else { return String::new() };
    let flags = header.e_flags(LE).0;
    let name = match Processor::from_elf_machine(flags as u8) {
        Some(processor) => processor.name(),
        None if flags as u8 == 0 => return "an unnamed processor".into(),
        None => return format!("an unknown processor ({:#x})", flags as u8),
    };
    // From HSA's version 4 on, a feature has two bits: unsupported, any, off, on. Before, it had one.
    let ident = header.e_ident();
    let (sramecc, xnack) = match ident.os_abi.0 == OSABI_HSA && ident.abi_version >= 2 {
        true => (flags >> 10 & 3, flags >> 8 & 3),
        false => ((flags >> 9 & 1) * 3, (flags >> 8 & 1) * 3),
    };
    let sramecc = ["", "", ":sramecc-", ":sramecc+"][sramecc as usize];
    format!("{name}{sramecc}{}", ["", "", ":xnack-", ":xnack+"][xnack as usize])
}

pub(super) fn scan_host(file: &[u8], scanner: &mut Scanner) -> Result<(), Error> {
    let sections = sections(file)?;
    let mut room = file.len();
    for section in sections.iter() {
        let name = sections.section_name(LE, section).map_err(corrupt)?;
        let is_fat = matches!(name, b".hip_fatbin" | b".llvm.offloading");
        if is_fat || name.starts_with(BUNDLE) {
            let size = section.data(LE, file).map_err(corrupt)?.len();
            room = room.checked_sub(size).ok_or_else(|| corrupt("its sections overlap"))?;
            let start = if size == 0 { 0 } else { section.sh_offset(LE) as usize };
            if is_fat {
                scanner.scan(file, start..start + size)?;
            } else {
                scanner.entry(&name[BUNDLE.len()..], 0, start..start + size);
            }
        }
    }
    if !scanner.found.is_empty() {
        return Ok(());
    }
    let machine = match header(file)?.e_machine(LE) {
        elf::EM_X86_64 => "x86-64".into(),
        elf::EM_AARCH64 => "AArch64".into(),
        elf::EM_CUDA => "an NVIDIA GPU".into(),
        other => format!("machine {}", other.0),
    };
    Err(Error(format!("This ELF file is for {machine}, and has no .hip_fatbin section with AMD GPU code.")))
}

/// A defined symbol. Its place is counted from the start of its section.
struct Definition<'a> {
    section: usize,
    place: u64,
    size: u64,
    kind: u8,
    name: &'a [u8],
}

fn definitions<'a>(file: &'a [u8], sections: &SectionTable<'a, Header>) -> Result<Vec<Definition<'a>>, Error> {
    let mut symbols = sections.symbols(LE, file, elf::SHT_SYMTAB).map_err(corrupt)?;
    if symbols.is_empty() {
        symbols = sections.symbols(LE, file, elf::SHT_DYNSYM).map_err(corrupt)?;
    }
    let is_relocatable = header(file)?.e_type(LE) == elf::ET_REL;
    // Names may share their ends, but not so much that they dwarf the file.
    let mut room = file.len().saturating_mul(8);
    let mut definitions = vec![];
    for (index, symbol) in symbols.enumerate() {
        let Some(section) = symbols.symbol_section(LE, symbol, index).map_err(corrupt)? else { continue };
        let base = if is_relocatable { 0 } else { sections.section(section).map_err(corrupt)?.sh_addr(LE) };
        let name = symbols.symbol_name(LE, symbol).map_err(corrupt)?;
        room = room.checked_sub(name.len()).ok_or_else(|| corrupt("its symbols' names overlap"))?;
        if !name.is_empty() && symbol.st_type() != elf::STT_SECTION {
            let (place, size) = (symbol.st_value(LE).wrapping_sub(base), symbol.st_size(LE));
            definitions.push(Definition { section: section.0, place, size, kind: symbol.st_type().0, name });
        }
    }
    // Of symbols at one place, the function comes first.
    definitions.sort_by_key(|definition| (definition.section, definition.place, std::cmp::Reverse(definition.kind)));
    Ok(definitions)
}

/// Appends a code object's executable sections and their symbols.
pub(super) fn load<'a>(file: &'a [u8], object: &mut Object<'a>) -> Result<(), Error> {
    let sections = sections(file)?;
    let definitions = definitions(file, &sections)?;
    let processor = object.target.map(|target| target.processor());
    let descriptor = |definition: &Definition<'a>| {
        let name = definition.name.strip_suffix(b".kd")?;
        let data = sections.section(object::SectionIndex(definition.section)).ok()?.data(LE, file).ok()?;
        let bytes = data.get(usize::try_from(definition.place).ok()?..)?.first_chunk()?;
        Some((name, KernelDescriptor::new(*bytes, processor?)))
    };
    let descriptors = definitions.iter().filter_map(descriptor).collect();
    let mut loader = Loader { object, descriptors, wave: metadata_wave(file, &sections) };
    let mut room = file.len();
    for (index, section) in sections.enumerate() {
        if section.sh_flags(LE).0 & elf::SHF_EXECINSTR.0 == 0 {
            continue;
        }
        let data = section.data(LE, file).map_err(corrupt)?;
        let name = sections.section_name(LE, section).map_err(corrupt)?;
        room = room.checked_sub(data.len()).ok_or_else(|| corrupt("its sections overlap"))?;
        let name = String::from_utf8_lossy(&name[..name.len().min(1024)]);
        let before = |section| definitions.partition_point(|definition| definition.section < section);
        loader.section(&name, section.sh_addr(LE), data, &definitions[before(index.0)..before(index.0 + 1)]);
    }
    Ok(())
}

/// The wave size that all the shaders in PAL's metadata share. The key and a small number are a fixed run of bytes
/// in MessagePack, so nothing else of it has to be parsed.
fn metadata_wave(file: &[u8], sections: &SectionTable<Header>) -> Option<WaveSize> {
    const KEY: &[u8] = b"\xaf.wavefront_size";
    let notes = sections.iter().find(|section| section.sh_type(LE) == elf::SHT_NOTE)?.data(LE, file).ok()?;
    let mut sizes = notes.windows(KEY.len() + 1).filter(|window| window.starts_with(KEY)).map(|found| found[KEY.len()]);
    let size = sizes.next().filter(|&first| sizes.all(|size| size == first))?;
    [WaveSize::Wave32, WaveSize::Wave64].into_iter().find(|wave| wave.lanes() == u32::from(size))
}

struct Loader<'a, 'b> {
    object: &'b mut Object<'a>,
    descriptors: BTreeMap<&'a [u8], KernelDescriptor>,
    wave: Option<WaveSize>,
}

impl<'a> Loader<'a, '_> {
    /// A section is one region, unless old kernel headers, which are not code, cut it up.
    fn section(&mut self, name: &str, address: u64, data: &'a [u8], definitions: &[Definition]) {
        let clamp = |place: u64| place.min(data.len() as u64) as usize;
        let mut start = 0;
        let mut groups = definitions.chunk_by(|_, next| next.kind != OLD_KERNEL).peekable();
        if groups.peek().is_none_or(|group| group[0].kind == OLD_KERNEL) {
            start = definitions.first().map_or(data.len(), |first| clamp(first.place));
            self.region(name, address, data, 0..start, &[]);
        }
        while let Some(group) = groups.next() {
            if group[0].kind == OLD_KERNEL {
                let logarithm = data.get(clamp(group[0].place) + OLD_KERNEL_WAVE);
                self.wave = Some(if logarithm == Some(&5) { WaveSize::Wave32 } else { WaveSize::Wave64 });
                start = start.max(clamp(group[0].place.saturating_add(OLD_KERNEL_HEADER)));
            }
            let end = groups.peek().map_or(data.len(), |next| clamp(next[0].place)).max(start);
            self.region(name, address, data, start..end, group);
            start = end;
        }
    }

    fn region(&mut self, name: &str, address: u64, data: &'a [u8], part: Range<usize>, definitions: &[Definition]) {
        if part.is_empty() {
            return;
        }
        let Object { code, functions, .. } = self.object;
        let base = code.bytes.len();
        match &mut code.bytes {
            empty if base == 0 => *empty = Cow::Borrowed(&data[part.clone()]),
            bytes => bytes.to_mut().extend_from_slice(&data[part.clone()]),
        }
        code.regions.push(Region::new(Some(name), address.wrapping_add(part.start as u64), base..code.bytes.len()));
        let offset_of = |place: u64| base + place.clamp(part.start as u64, part.end as u64) as usize - part.start;
        let first_symbol = code.symbols.len();
        let first_function = functions.len();
        let mut next_function = part.end as u64;
        for definition in definitions.iter().rev().filter(|definition| definition.place < part.end as u64) {
            let name = printable(&String::from_utf8_lossy(definition.name));
            let mut symbol = Symbol::new(&name, offset_of(definition.place));
            if definition.kind == elf::STT_FUNC.0 || definition.kind == OLD_KERNEL {
                // Hand-written assembly often leaves out `.size`.
                let end =
                    if definition.size == 0 { next_function } else { definition.place.saturating_add(definition.size) };
                let bytes = symbol.offset..offset_of(end);
                let descriptor = self.descriptors.get(definition.name).copied();
                (symbol.size, symbol.wave) = (Some(bytes.len()), descriptor.map(|own| own.wave()).or(self.wave));
                functions.push(Function { name, bytes, descriptor });
                next_function = definition.place;
            }
            code.symbols.push(symbol);
        }
        code.symbols[first_symbol..].reverse();
        functions[first_function..].reverse();
    }
}
