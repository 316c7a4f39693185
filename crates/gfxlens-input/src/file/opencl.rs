//! The program binaries of AMD's Catalyst and AMDGPU-PRO drivers for OpenCL: an ELF file around the kernels' own.

use std::ops::Range;

use gfxlens::Processor;

use super::elf::{Elf, FUNCTION};
use super::target_id;
use crate::contents::UNNAMED;
use crate::error::Error;
use crate::sniff::magic::ELF;

/// OpenCL 1.2's binaries give the GPU as the ELF machine. The numbers before GCN's are those of TeraScale.
const VERSION_1: Range<u16> = 0x3e9..0x420;
const FIRST_GCN: u16 = 0x3fd;
const MACHINES: [(u16, &str); 18] = [
    (0x3fd, "tahiti"),
    (0x3fe, "pitcairn"),
    (0x3ff, "verde"),
    (0x402, "oland"),
    (0x403, "bonaire"),
    (0x404, "kaveri"),
    (0x405, "kaveri"),
    (0x406, "kabini"),
    (0x407, "hainan"),
    (0x408, "hawaii"),
    (0x409, "iceland"),
    (0x40a, "tonga"),
    (0x40b, "mullins"),
    (0x40c, "fiji"),
    (0x40d, "carrizo"),
    (0x40e, "polaris10"),
    (0x40f, "polaris11"),
    (0x412, "gfx803"),
];

/// OpenCL 2.0's have a machine for each pointer size, and the GPU in their flags. Drivers differ on higher numbers.
const VERSION_2: [u16; 2] = [0xaf5a, 0xaf5b];
const DEVICES: [(u16, &str); 8] = [
    (1, "kaveri"),
    (2, "kaveri"),
    (3, "kabini"),
    (4, "mullins"),
    (6, "bonaire"),
    (7, "hawaii"),
    (8, "iceland"),
    (9, "tonga"),
];

pub(super) struct Binary {
    pub id: String,
    /// Ranges of the file: a kernel's name and its code, or with no name a code object.
    pub parts: Vec<(Option<String>, Range<usize>)>,
}

pub(super) fn is_binary(elf: &Elf) -> bool {
    VERSION_1.contains(&elf.machine) || VERSION_2.contains(&elf.machine)
}

fn corrupt() -> Error {
    Error("The OpenCL binary is corrupt: a kernel is not where its headers say.".into())
}

pub(super) fn read(elf: &Elf) -> Result<Binary, Error> {
    let is_version_1 = VERSION_1.contains(&elf.machine);
    if is_version_1 && elf.machine < FIRST_GCN {
        return Err(Error("This OpenCL binary is for a TeraScale GPU. gfxlens starts at GCN.".into()));
    }
    let (index, text) = elf.section(b".text").ok_or_else(|| {
        Error("This OpenCL binary has no machine code, only source or intermediate code. Build it for a GPU.".into())
    })?;
    let text = text.bytes()?;
    let (table, number) = if is_version_1 { (&MACHINES[..], elf.machine) } else { (&DEVICES[..], elf.flags as u16) };
    let named = table.iter().find(|(own, _)| *own == number).and_then(|(_, name)| Processor::find(name));
    let id = named.map_or(UNNAMED, Processor::name).into();

    let mut kernels = vec![];
    let mut room = text.len();
    for symbol in elf.definitions()?.iter().filter(|own| own.section == index && own.kind == FUNCTION) {
        let end = symbol.place.checked_add(symbol.size).filter(|&end| end <= text.len() as u64).ok_or_else(corrupt)?;
        room = room.checked_sub(symbol.size as usize).ok_or_else(corrupt)?;
        kernels.push((kernel_name(symbol.name), text.start + symbol.place as usize..text.start + end as usize));
    }
    if kernels.is_empty() && !is_version_1 {
        let inner = target_id::of(&inner_elf(&elf.file[text.clone()])?);
        return Ok(Binary { id: if inner == UNNAMED { id } else { inner }, parts: vec![(None, text)] });
    } else if kernels.is_empty() {
        kernels.push(("kernel".into(), text));
    }
    let part = |(name, bytes): (String, Range<usize>)| {
        let kernel = &elf.file[bytes.clone()];
        let code = if is_version_1 { text_of(kernel)? } else { after_headers(kernel).ok_or_else(corrupt)? };
        Ok((Some(name), bytes.start + code.start..bytes.start + code.end))
    };
    Ok(Binary { id, parts: kernels.into_iter().map(part).collect::<Result<_, Error>>()? })
}

/// `__OpenCL_add_kernel` and `__ISA_&__OpenCL_add_kernel_binary` are both the kernel `add`.
fn kernel_name(symbol: &[u8]) -> String {
    let symbol = String::from_utf8_lossy(symbol);
    let name = symbol.split_once("__OpenCL_").and_then(|(_, rest)| rest.rsplit_once("_kernel"));
    name.map_or(&*symbol, |(name, _)| name).into()
}

fn inner_elf(bytes: &[u8]) -> Result<Elf<'_>, Error> {
    if bytes.starts_with(ELF) { Elf::parse(bytes, true) } else { Err(corrupt()) }
}

/// A kernel of version 1 is an ELF file of its own.
fn text_of(kernel: &[u8]) -> Result<Range<usize>, Error> {
    let elf = inner_elf(kernel)?;
    match &elf.sections.iter().filter(|section| section.name == b".text").collect::<Vec<_>>()[..] {
        [text] => text.bytes(),
        [] => Err(corrupt()),
        _ => {
            Err(Error("A kernel of this OpenCL binary has several encodings, which gfxlens cannot tell apart.".into()))
        }
    }
}

/// An early kernel of version 2 starts with the size of a stub. HSA's header follows, with the offset of the code.
fn after_headers(kernel: &[u8]) -> Option<Range<usize>> {
    const CODE_OFFSET: usize = 16;
    let number = |at: usize| Some(u32::from_le_bytes(*kernel.get(at..)?.first_chunk()?) as usize);
    let header = number(0)?;
    let start = header.checked_add(number(header.checked_add(CODE_OFFSET)?)?)?;
    (start <= kernel.len()).then_some(start..kernel.len())
}
