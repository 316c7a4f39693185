//! The code and symbols of an AMDGPU code object for HSA, PAL or Mesa.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use gfxlens::descriptor::KernelDescriptor;
use gfxlens::listing::{Region, Symbol, printable};
use gfxlens::{Processor, Target, WaveSize};

use super::dwarf::LineTable;
use super::elf::{Definition, Elf, FUNCTION, Fixup, NO_TYPE, OBJECT, corrupt};
use super::metadata::Shaders;
use super::references;
use crate::contents::{Function, Object};
use crate::error::{Error, out_of_memory};
use crate::links::{Relocation, Surroundings};
use crate::source_map::SourceMap;

/// In Mesa's compute objects and HSA's version 2, a kernel's symbol has this type and points at a header before its code.
const OLD_KERNEL: u8 = 10;
const OLD_KERNEL_HEADER: u64 = 256;
/// The byte of that header with the base 2 logarithm of the wave size.
const OLD_KERNEL_WAVE: usize = 103;

const DAMAGED_LINES: &str = "The debug information is damaged, so source lines may be missing.";

/// The code of an entry, as far as it is loaded.
#[derive(Default)]
pub(crate) struct Loaded<'a> {
    pub object: Object<'a>,
    /// For each region, where the file has its first byte; `None` if it had to be decompressed.
    pub file_offsets: Vec<Option<usize>>,
    pub relocations: Vec<Relocation>,
    pub surroundings: Vec<Surroundings>,
    pub source_map: SourceMap,
    pub skips_dwarf: bool,
}

/// Where some code comes from.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    /// The archive member that holds it.
    pub member: Option<&'a str>,
    /// Its offset in the file that was opened; `None` if it had to be decompressed.
    pub file_offset: Option<usize>,
}

impl Origin<'_> {
    fn after(self, distance: usize) -> Self {
        Origin { file_offset: self.file_offset.map(|offset| offset + distance), ..self }
    }
}

/// Appends a code object's executable sections and their symbols.
pub(super) fn load<'a>(elf: &Elf<'a>, origin: Origin, loaded: &mut Loaded<'a>) -> Result<(), Error> {
    let mut definitions = elf.definitions()?;
    let is_mesa = elf.has_mesa_config();
    for definition in &mut definitions {
        // Mesa's kernels are its global symbols, which have no type.
        if definition.kind == FUNCTION || (is_mesa && definition.is_global && definition.kind == NO_TYPE) {
            definition.kind = if has_header(elf, definition) { OLD_KERNEL } else { FUNCTION };
        }
    }
    let processor = loaded.object.target.map(|target| target.processor());
    let descriptor = |definition: &Definition<'a>| {
        let name = definition.name.strip_suffix(b".kd")?;
        Some((name, KernelDescriptor::new(*bytes_at(elf, definition)?.first_chunk()?, processor?)))
    };
    let descriptors = definitions.iter().filter_map(descriptor).collect();
    let (mut room, fixups, first_region) = (elf.file.len(), elf.relocations(), loaded.object.code.regions.len());
    let lines =
        if loaded.skips_dwarf { LineTable::default() } else { LineTable::read(elf, &fixups, &mut loaded.source_map) };
    if lines.is_damaged && !loaded.object.remarks.iter().any(|remark| remark == DAMAGED_LINES) {
        loaded.object.remarks.push(DAMAGED_LINES.into());
    }
    let mut loader = Loader { loaded, descriptors, shaders: Shaders::read(elf), lines, header_wave: None };
    for (index, section) in elf.sections.iter().enumerate().filter(|(_, section)| section.is_executable) {
        let bytes = section.bytes()?;
        room = room.checked_sub(bytes.len()).ok_or_else(|| corrupt("its sections overlap"))?;
        let name = String::from_utf8_lossy(&section.name[..section.name.len().min(1024)]);
        let first = |section| fixups.partition_point(|own| elf.is_relocatable && own.section < section);
        let spelled = |own: &Fixup| (own.place, references::expression(elf, &definitions, own));
        let relocations: Vec<_> = fixups[first(index)..first(index + 1)].iter().map(spelled).collect();
        let text = Text {
            name: &name,
            relocations: &relocations,
            line_address: LineTable::address_of(elf, index),
            address: section.address,
            origin: origin.after(bytes.start),
            data: &elf.file[bytes],
        };
        let before = |section| definitions.partition_point(|definition| definition.section < section);
        loader.section(&text, &definitions[before(index)..before(index + 1)])?;
    }
    let code = &loaded.object.code;
    if let Some(first) = code.regions.get(first_region).filter(|_| !elf.is_relocatable) {
        let bytes = first.bytes.start..code.bytes.len();
        loaded.surroundings.push(references::surroundings(elf, &definitions, &fixups, bytes, first.address));
    }
    Ok(())
}

/// Appends a kernel that a container holds as plain bytes.
pub(super) fn load_bare<'a>(name: &str, data: &'a [u8], origin: Origin, loaded: &mut Loaded<'a>) -> Result<(), Error> {
    let kernel = Definition { section: 0, place: 0, size: 0, kind: FUNCTION, is_global: true, name: name.as_bytes() };
    let mut loader = Loader {
        loaded,
        descriptors: BTreeMap::new(),
        shaders: Shaders::default(),
        lines: LineTable::default(),
        header_wave: None,
    };
    loader.section(&Text { name: ".text", relocations: &[], address: 0, line_address: 0, origin, data }, &[kernel])
}

fn bytes_at<'a>(elf: &Elf<'a>, definition: &Definition) -> Option<&'a [u8]> {
    let section = &elf.file[elf.sections.get(definition.section)?.bytes().ok()?];
    section.get(usize::try_from(definition.place).ok()?..)
}

/// Old compilers put a header before plain functions too. It is known by its version, its machine and the offset of
/// its code.
fn has_header(elf: &Elf, function: &Definition) -> bool {
    bytes_at(elf, function).and_then(<[u8]>::first_chunk::<24>).is_some_and(|header| {
        header[..4] == [1, 0, 0, 0] && header[8..10] == [1, 0] && header[16..] == OLD_KERNEL_HEADER.to_le_bytes()
    })
}

/// The size of a function that does not state one: up to the padding after its last `s_endpgm`, if it ends so.
/// Only the oldest files name no target.
fn unpadded_size(code: &[u8], target: Option<Target>) -> Option<usize> {
    let target = target.or(Processor::all().next().map(Target::new))?;
    let words = code.as_chunks::<4>().0;
    let last = words.iter().rposition(|word| target.decode(word).is_none_or(|own| !own.is_padding()))?;
    target.decode(&words[last])?.ends_program().then_some(4 * (last + 1))
}

/// An executable section.
struct Text<'a, 'b> {
    name: &'b str,
    relocations: &'b [(u64, String)],
    address: u64,
    /// What the line table calls its first byte.
    line_address: u64,
    origin: Origin<'b>,
    data: &'a [u8],
}

struct Loader<'a, 'b> {
    loaded: &'b mut Loaded<'a>,
    descriptors: BTreeMap<&'b [u8], KernelDescriptor>,
    shaders: Shaders,
    lines: LineTable,
    /// From the last old kernel header.
    header_wave: Option<WaveSize>,
}

impl<'a> Loader<'a, '_> {
    /// A section is one region, unless old kernel headers, which are not code, cut it up.
    fn section(&mut self, text: &Text<'a, '_>, definitions: &[Definition]) -> Result<(), Error> {
        let data = text.data;
        let clamp = |place: u64| place.min(data.len() as u64) as usize;
        let mut start = 0;
        let mut groups = definitions.chunk_by(|_, next| next.kind != OLD_KERNEL).peekable();
        if groups.peek().is_none_or(|group| group[0].kind == OLD_KERNEL) {
            start = definitions.first().map_or(data.len(), |first| clamp(first.place));
            self.region(text, 0..start, &[])?;
        }
        while let Some(group) = groups.next() {
            if group[0].kind == OLD_KERNEL {
                let logarithm = data.get(clamp(group[0].place) + OLD_KERNEL_WAVE);
                self.header_wave = Some(if logarithm == Some(&5) { WaveSize::Wave32 } else { WaveSize::Wave64 });
                start = start.max(clamp(group[0].place.saturating_add(OLD_KERNEL_HEADER)));
            }
            let end = groups.peek().map_or(data.len(), |next| clamp(next[0].place)).max(start);
            self.region(text, start..end, group)?;
            start = end;
        }
        Ok(())
    }

    fn region(&mut self, text: &Text<'a, '_>, part: Range<usize>, definitions: &[Definition]) -> Result<(), Error> {
        if part.is_empty() {
            return Ok(());
        }
        let Loaded { object: Object { code, .. }, file_offsets, relocations, source_map, .. } = self.loaded;
        let base = code.bytes.len();
        append(&mut code.bytes, &text.data[part.clone()])?;
        let name = text.origin.member.map_or_else(|| text.name.into(), |member| format!("{member}({})", text.name));
        code.regions.push(Region::new(
            Some(&name),
            text.address.wrapping_add(part.start as u64),
            base..code.bytes.len(),
        ));
        file_offsets.push(text.origin.after(part.start).file_offset);
        let inside = definitions.partition_point(|definition| definition.place < part.end as u64);
        let offset_of = |place: u64| base + place.clamp(part.start as u64, part.end as u64) as usize - part.start;
        let before = |end: usize| text.relocations.partition_point(|(place, _)| *place < end as u64);
        let placed = |(place, text): &(u64, String)| Relocation { offset: offset_of(*place), expression: text.clone() };
        relocations.extend(text.relocations[before(part.start)..before(part.end)].iter().map(placed));
        self.lines.copy(text.line_address.wrapping_add(part.start as u64), part.len(), base, source_map);
        self.symbols(&definitions[..inside], offset_of);
        Ok(())
    }

    fn symbols(&mut self, definitions: &[Definition], offset_of: impl Fn(u64) -> usize) {
        let Object { code, functions, target, .. } = &mut self.loaded.object;
        let is_function = |definition: &Definition| matches!(definition.kind, FUNCTION | OLD_KERNEL);
        let places = |test: &dyn Fn(&Definition) -> bool| -> Vec<u64> {
            definitions.iter().filter(|own| test(own)).map(|own| own.place).collect()
        };
        let (starts, edges) = (places(&is_function), places(&|own| is_function(own) || own.kind == OBJECT));
        let after = |places: &[u64], place| places.get(places.partition_point(|&other| other <= place)).copied();
        let mut measured = None;
        for definition @ &Definition { place, size, .. } in definitions {
            let name = printable(&String::from_utf8_lossy(definition.name));
            let mut symbol = Symbol::new(&name, offset_of(place));
            // Hand-written assembly often leaves out `.size`.
            let end = if size == 0 { after(&edges, place).unwrap_or(u64::MAX) } else { place.saturating_add(size) };
            if is_function(definition) {
                let bytes = symbol.offset..offset_of(end);
                let descriptor = self.descriptors.get(definition.name).copied();
                let wave = descriptor.map(|own| own.wave()).or(self.header_wave).or(self.shaders.wave(definition.name));
                // Aliases come together, and are measured once.
                if size == 0 && measured.is_none_or(|(at, _)| at != place) {
                    measured = Some((place, unpadded_size(&code.bytes[bytes.clone()], *target)));
                }
                let unpadded = measured.filter(|_| size == 0).and_then(|(_, size)| size);
                (symbol.size, symbol.wave) = (unpadded.or(Some(bytes.len())), wave);
                let (usage, arguments) =
                    (self.shaders.usage(definition.name), self.shaders.take_arguments(definition.name));
                functions.push(Function { name, bytes, descriptor, usage, arguments });
            } else if definition.kind == OBJECT && starts.binary_search(&place).is_err() {
                // Where an object and a function claim the same bytes, they are code.
                let bytes = symbol.offset..offset_of(end.min(after(&starts, place).unwrap_or(u64::MAX)));
                symbol.size = Some(bytes.len());
                code.add_data(bytes);
            }
            code.symbols.push(symbol);
        }
    }
}

/// The first part is borrowed, so that most code objects are never copied.
fn append<'a>(bytes: &mut Cow<'a, [u8]>, more: &'a [u8]) -> Result<(), Error> {
    if bytes.is_empty() {
        *bytes = more.into();
        return Ok(());
    }
    let size = bytes.len() + more.len();
    let (mut all, first) = match std::mem::take(bytes) {
        Cow::Borrowed(first) => (vec![], first),
        Cow::Owned(all) => (all, &[][..]),
    };
    all.try_reserve(first.len() + more.len()).map_err(|_| out_of_memory(size, "of code"))?;
    all.extend_from_slice(first);
    all.extend_from_slice(more);
    *bytes = all.into();
    Ok(())
}
