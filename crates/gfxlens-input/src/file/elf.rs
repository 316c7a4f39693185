//! An ELF file of either class, as plain lists of sections and symbols.

use std::cell::Cell;
use std::ops::Range;

use object::LittleEndian as LE;
use object::elf::{self, FileHeader32, FileHeader64};
use object::read::elf::{FileHeader, Rel, Rela, SectionHeader, SectionTable, Sym};

use crate::error::Error;

pub(super) const NO_TYPE: u8 = elf::STT_NOTYPE.0;
pub(super) const FUNCTION: u8 = elf::STT_FUNC.0;
pub(super) const OBJECT: u8 = elf::STT_OBJECT.0;

pub(super) struct Elf<'a> {
    pub file: &'a [u8],
    pub is_64_bit: bool,
    pub is_relocatable: bool,
    pub machine: u16,
    pub flags: u32,
    pub os_abi: u8,
    pub abi_version: u8,
    /// By their index.
    pub sections: Vec<Section<'a>>,
}

pub(super) struct Section<'a> {
    pub name: &'a [u8],
    pub address: u64,
    pub size: u64,
    pub is_executable: bool,
    pub is_compressed: bool,
    /// Where it is in the file; `None` if that is past the end.
    bytes: Option<Range<usize>>,
}

/// A defined symbol. Its place is counted from the start of its section.
#[derive(Clone, Copy)]
pub(super) struct Definition<'a> {
    pub section: usize,
    pub place: u64,
    pub size: u64,
    pub kind: u8,
    pub is_global: bool,
    pub name: &'a [u8],
}

/// A relocation. In a linked file it is the loader's, and its place is an address.
pub(super) struct Fixup<'a> {
    pub section: usize,
    pub place: u64,
    pub kind: u32,
    /// `None` if it is in the bytes at the place.
    pub addend: Option<i64>,
    /// Empty where the symbol stands for its section.
    pub symbol: &'a [u8],
    pub symbol_section: usize,
    pub symbol_value: u64,
}

pub(super) struct Note<'a> {
    pub owner: &'a [u8],
    pub kind: u32,
    pub content: &'a [u8],
}

pub(super) fn corrupt(cause: impl std::fmt::Display) -> Error {
    Error(format!("The ELF file is corrupt: {cause}."))
}

fn wrong_class() -> Error {
    Error("This ELF file is not a 64-bit little-endian one, so it holds no GCN, RDNA or CDNA code.".into())
}

impl Section<'_> {
    pub fn bytes(&self) -> Result<Range<usize>, Error> {
        self.bytes.clone().ok_or_else(|| corrupt("a section lies past its end"))
    }
}

impl<'a> Elf<'a> {
    /// Only OpenCL's binaries and hosts have a use for 32-bit files, so the caller says whether to take one for a GPU.
    pub fn parse(file: &'a [u8], takes_32_bit_gpu: bool) -> Result<Elf<'a>, Error> {
        if file.len() < size_of::<FileHeader64<LE>>() {
            return Err(Error(format!(
                "The ELF file is truncated: it ends after {} bytes, in its header.",
                file.len()
            )));
        }
        match (FileHeader64::<LE>::parse(file), FileHeader32::<LE>::parse(file)) {
            (Ok(header), _) if header.is_little_endian() => Elf::read(header, file),
            (_, Ok(header))
                if header.is_little_endian() && (takes_32_bit_gpu || header.e_machine(LE) != elf::EM_AMDGPU) =>
            {
                Elf::read(header, file)
            }
            _ => Err(wrong_class()),
        }
    }

    fn read<H: FileHeader<Endian = LE>>(header: &H, file: &'a [u8]) -> Result<Elf<'a>, Error> {
        let table = section_table(header, file)?;
        let section = |section: &H::SectionHeader| {
            let range = section.file_range(LE).filter(|(_, size)| *size > 0).unwrap_or_default();
            let end = range.0.checked_add(range.1).filter(|&end| end <= file.len() as u64);
            Ok(Section {
                name: table.section_name(LE, section).map_err(corrupt)?,
                address: section.sh_addr(LE).into(),
                is_executable: section.sh_flags(LE).0 & elf::SHF_EXECINSTR.0 != 0,
                is_compressed: section.sh_flags(LE).0 & elf::SHF_COMPRESSED.0 != 0,
                size: section.sh_size(LE).into(),
                bytes: end.map(|end| range.0 as usize..end as usize),
            })
        };
        Ok(Elf {
            file,
            is_64_bit: header.is_class_64(),
            is_relocatable: header.e_type(LE) == elf::ET_REL,
            machine: header.e_machine(LE).0,
            flags: header.e_flags(LE).0,
            os_abi: header.e_ident().os_abi.0,
            abi_version: header.e_ident().abi_version,
            sections: table.iter().map(section).collect::<Result<_, _>>()?,
        })
    }

    /// Before AMDGPU had a machine number, LLVM wrote none, and a section of register values.
    pub fn is_for_gpu(&self) -> bool {
        self.machine == elf::EM_AMDGPU.0 || (self.machine == elf::EM_NONE.0 && self.has_mesa_config())
    }

    pub fn has_mesa_config(&self) -> bool {
        self.section(b".AMDGPU.config").is_some()
    }

    pub fn section(&self, name: &[u8]) -> Option<(usize, &Section<'a>)> {
        self.sections.iter().enumerate().find(|(_, section)| section.name == name)
    }

    /// By section and place. Of symbols at one place, a function comes first.
    pub fn definitions(&self) -> Result<Vec<Definition<'a>>, Error> {
        let read = if self.is_64_bit { definitions::<FileHeader64<LE>> } else { definitions::<FileHeader32<LE>> };
        let mut definitions = read(self.file)?;
        definitions.sort_by_key(|own| (own.section, own.place, std::cmp::Reverse(own.kind)));
        Ok(definitions)
    }

    /// By section and place.
    pub fn relocations(&self) -> Vec<Fixup<'a>> {
        let read = if self.is_64_bit { relocations::<FileHeader64<LE>> } else { relocations::<FileHeader32<LE>> };
        let mut places = read(self.file).unwrap_or_default();
        places.sort_by_key(|own| (own.section, own.place));
        places
    }

    /// Notes only add to what is known, so damaged ones are passed over.
    pub fn notes(&self) -> Vec<Note<'a>> {
        let read = if self.is_64_bit { notes::<FileHeader64<LE>> } else { notes::<FileHeader32<LE>> };
        read(self.file).unwrap_or_default()
    }
}

fn section_table<'a, H: FileHeader<Endian = LE>>(header: &H, file: &'a [u8]) -> Result<SectionTable<'a, H>, Error> {
    let table_size = u64::from(header.e_shnum(LE)) * u64::from(header.e_shentsize(LE));
    let end = header.e_shoff(LE).into().saturating_add(table_size);
    if end > file.len() as u64 {
        let size = file.len();
        return Err(Error(format!("The ELF file is truncated: it has {size} bytes, but its sections need {end}.")));
    }
    header.sections(LE, file).map_err(corrupt)
}

fn definitions<H: FileHeader<Endian = LE>>(file: &[u8]) -> Result<Vec<Definition<'_>>, Error> {
    let header = H::parse(file).map_err(corrupt)?;
    let sections = section_table(header, file)?;
    let mut symbols = sections.symbols(LE, file, elf::SHT_SYMTAB).map_err(corrupt)?;
    if symbols.is_empty() {
        symbols = sections.symbols(LE, file, elf::SHT_DYNSYM).map_err(corrupt)?;
    }
    let is_relocatable = header.e_type(LE) == elf::ET_REL;
    // Names may share their ends, but not so much that they dwarf the file.
    let mut room = file.len().saturating_mul(8);
    let mut definitions = vec![];
    for (index, symbol) in symbols.enumerate() {
        let Some(section) = symbols.symbol_section(LE, symbol, index).map_err(corrupt)? else { continue };
        let base = if is_relocatable { 0 } else { sections.section(section).map_err(corrupt)?.sh_addr(LE).into() };
        let name = symbols.symbol_name(LE, symbol).map_err(corrupt)?;
        room = room.checked_sub(name.len()).ok_or_else(|| corrupt("its symbols' names overlap"))?;
        if !name.is_empty() && symbol.st_type() != elf::STT_SECTION {
            definitions.push(Definition {
                section: section.0,
                place: symbol.st_value(LE).into().wrapping_sub(base),
                size: symbol.st_size(LE).into(),
                kind: symbol.st_type().0,
                is_global: !symbol.is_local(),
                name,
            });
        }
    }
    Ok(definitions)
}

fn relocations<H: FileHeader<Endian = LE>>(file: &[u8]) -> Option<Vec<Fixup<'_>>> {
    let header = H::parse(file).ok()?;
    let sections = section_table(header, file).ok()?;
    let kind = if header.e_type(LE) == elf::ET_REL { elf::SHT_SYMTAB } else { elf::SHT_DYNSYM };
    let symbols = &sections.symbols(LE, file, kind).unwrap_or_default();
    // Many relocations can share a long name, but not so much that they dwarf the file.
    let room = &Cell::new(file.len().saturating_mul(8));
    let name_of = move |symbol: &H::Sym| {
        let name = if room.get() == 0 { b"a symbol" } else { symbols.symbol_name(LE, symbol).unwrap_or_default() };
        room.set(room.get().saturating_sub(name.len()));
        name
    };
    let of_section = |section: &H::SectionHeader| {
        let plain = section.rel(LE, file).ok().flatten().map_or(&[][..], |(all, _)| all);
        let plain = plain.iter().map(|own| (own.r_offset(LE), own.r_type(LE), own.r_sym(LE), None));
        let whole = section.rela(LE, file).ok().flatten().map_or(&[][..], |(all, _)| all).iter();
        let whole = whole
            .map(|own| (own.r_offset(LE), own.r_type(LE, false), own.r_sym(LE, false), Some(own.r_addend(LE).into())));
        let section = section.sh_info(LE) as usize;
        plain.chain(whole).map(move |(place, kind, index, addend)| {
            let index = object::SymbolIndex(index as usize);
            let symbol = symbols.symbol(index).ok();
            let name = symbol.filter(|own| own.st_type() != elf::STT_SECTION).map(name_of);
            let home = symbol.and_then(|own| symbols.symbol_section(LE, own, index).ok()?);
            Fixup {
                section,
                place: place.into(),
                kind: kind.0,
                addend,
                symbol: name.unwrap_or_default(),
                symbol_section: home.map_or(0, |own| own.0),
                symbol_value: symbol.map_or(0, |own| own.st_value(LE).into()),
            }
        })
    };
    // Sections can overlap, but a sound file has room for no more.
    Some(sections.iter().flat_map(of_section).take(file.len() / 8).collect())
}

fn notes<H: FileHeader<Endian = LE>>(file: &[u8]) -> Option<Vec<Note<'_>>> {
    /// Far more than a file has. Sections can overlap, so the file's size is no bound.
    const MOST_NOTES: usize = 256;
    let sections = section_table(H::parse(file).ok()?, file).ok()?;
    let lists = sections.iter().filter_map(|section| section.notes(LE, file).ok().flatten());
    let notes = lists.flat_map(|mut list| std::iter::from_fn(move || list.next().ok().flatten()));
    Some(
        notes
            .take(MOST_NOTES)
            .map(|note| Note { owner: note.name(), kind: note.n_type(LE).0, content: note.desc() })
            .collect(),
    )
}
