//! The target that a code object names.

use gfxlens::{Processor, Relative};

use super::elf::Elf;
use crate::contents::UNNAMED;

const OSABI_HSA: u8 = 64;
const NOTE_ISA_VERSION: u32 = 3;

/// Version numbers of HSA's version 2 that are not the processor's own. The odd steppings of gfx9 meant XNACK.
const OLD_VERSIONS: [(&str, &str); 6] = [
    ("gfx800", "gfx802"),
    ("gfx804", "gfx803"),
    ("gfx901", "gfx900:xnack+"),
    ("gfx903", "gfx902:xnack+"),
    ("gfx905", "gfx904:xnack+"),
    ("gfx907", "gfx906:xnack+"),
];

/// The processor and features that the header gives, or else the note of an old code object.
pub(super) fn of(elf: &Elf) -> String {
    let flags = elf.flags;
    let relative = Relative::from_elf_machine(flags as u8).map(Relative::name);
    let name = match relative.or(Processor::from_elf_machine(flags as u8).map(Processor::name)) {
        Some(name) => name,
        // Before the header named a processor, its two lowest bits were features.
        None if flags as u8 <= 3 => return from_note(elf).unwrap_or_else(|| UNNAMED.into()),
        None => return format!("the processor with ELF number {:#x}", flags as u8),
    };
    // From HSA's version 4 on, a feature has two bits: unsupported, any, off, on. Before, it had one.
    let (sramecc, xnack) = match elf.os_abi == OSABI_HSA && elf.abi_version >= 2 {
        true => (flags >> 10 & 3, flags >> 8 & 3),
        false => ((flags >> 9 & 1) * 3, (flags >> 8 & 1) * 3),
    };
    let sramecc = ["", "", ":sramecc-", ":sramecc+"][sramecc as usize];
    format!("{name}{sramecc}{}", ["", "", ":xnack-", ":xnack+"][xnack as usize])
}

/// The note has the lengths of two names, and then the major version, the minor one and the stepping.
fn from_note(elf: &Elf) -> Option<String> {
    let note = elf.notes().into_iter().find(|note| note.owner == b"AMD" && note.kind == NOTE_ISA_VERSION)?;
    let [_, major, minor, stepping] = note.content.as_chunks().0.first_chunk()?.map(u32::from_le_bytes);
    let name = format!("gfx{major}{minor:x}{stepping:x}");
    let renamed = OLD_VERSIONS.iter().find(|(old, _)| *old == name).map(|(_, id)| id.to_string());
    renamed.or_else(|| Processor::find(&name).map(|_| name))
}
