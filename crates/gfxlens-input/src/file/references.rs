//! The names that a code object has for what its code refers to.

use std::ops::Range;

use gfxlens::listing::printable;

use super::elf::{Definition, Elf, Fixup, OBJECT};
use crate::links::Surroundings;

const LONGEST_NAME: usize = 4096;

/// The kinds of relocation that assembly has a suffix for, by their ELF numbers.
const SUFFIXES: [(u32, &str); 9] = [
    (1, "@abs32@lo"),
    (2, "@abs32@hi"),
    (3, "@abs64"),
    (5, "@rel64"),
    (7, "@gotpcrel"),
    (8, "@gotpcrel32@lo"),
    (9, "@gotpcrel32@hi"),
    (10, "@rel32@lo"),
    (11, "@rel32@hi"),
];

fn name(bytes: &[u8]) -> String {
    printable(&String::from_utf8_lossy(&bytes[..bytes.len().min(LONGEST_NAME)]))
}

/// A relocation as assembly spells it. An assembler refers to a local symbol by its section, which is undone here.
pub(super) fn expression(elf: &Elf, definitions: &[Definition], fixup: &Fixup) -> String {
    let (mut symbol, mut addend) = (fixup.symbol, fixup.addend.unwrap_or(0));
    if symbol.is_empty() {
        let place = (fixup.symbol_section, addend.max(0).cast_unsigned());
        let before = definitions[..definitions.partition_point(|own| (own.section, own.place) <= place)].last();
        (symbol, addend) = match before.filter(|own| own.section == place.0 && place.1 - own.place < own.size) {
            Some(own) => (own.name, addend - own.place.cast_signed()),
            None => (elf.sections.get(place.0).map_or(symbol, |own| own.name), addend),
        };
    }
    let suffix = SUFFIXES.iter().find(|(kind, _)| *kind == fixup.kind).map_or("", |(_, suffix)| suffix);
    if addend == 0 { name(symbol) + suffix } else { format!("{}{suffix}{addend:+}", name(symbol)) }
}

/// The data of a linked object whose code is at `code` and starts at `address`.
pub(super) fn surroundings(
    elf: &Elf,
    definitions: &[Definition],
    fixups: &[Fixup],
    code: Range<usize>,
    address: u64,
) -> Surroundings {
    // Code does not refer to the descriptors, which are most of the objects.
    let objects = definitions.iter().filter(|own| own.kind == OBJECT && !own.name.ends_with(b".kd"));
    let objects = objects.filter_map(|own| {
        Some((elf.sections.get(own.section)?.address.wrapping_add(own.place), own.size, name(own.name)))
    });
    let table = elf.section(b".got").and_then(|(_, own)| Some(own.address..own.address.checked_add(own.size)?));
    let slots = fixups
        .iter()
        .filter(|own| !own.symbol.is_empty() && table.as_ref().is_some_and(|table| table.contains(&own.place)));
    let mut symbols: Vec<_> = objects.chain(slots.map(|own| (own.place, 8, name(own.symbol) + "@got"))).collect();
    let loaded = elf.sections.iter().filter(|own| own.address != 0 && own.size != 0);
    let mut sections: Vec<_> =
        loaded.map(|own| (own.address, own.size, name(&own.name[..own.name.len().min(64)]))).collect();
    symbols.sort_by_key(|own| own.0);
    sections.sort_by_key(|own| own.0);
    Surroundings { code, address, symbols, sections }
}
