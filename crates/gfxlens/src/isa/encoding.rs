//! Encodings, and their tables from an opcode's number to its name and forms.

use super::bits::{Guard, Span, Spans, Words};
use super::field::{TILINGS, Tiling};
use super::form::{FAMILIES, Family};
use super::pool::Run;
use super::processor::Processor;

tables!(encodings);

/// One processor's encodings.
pub(crate) struct Decoder {
    /// In `DISPATCH`: for the top nine bits of a word, the first of `encodings` that can match.
    dispatch: u8,
    encodings: Run,
}

/// A processor's encodings, the most specific first.
#[inline(always)]
pub(crate) fn encodings(processor: Processor) -> &'static [Encoding] {
    DECODERS[processor.index()].encodings.of(&ENCODINGS)
}

/// The index of the first of them that an instruction with this first dword can have.
#[inline(always)]
pub(crate) fn first_candidate(processor: Processor, word: u32) -> u8 {
    DISPATCH[usize::from(DECODERS[processor.index()].dispatch)][word as usize >> 23]
}

pub(crate) struct Encoding {
    tiling: u16,
    pub guard: Guard,
    pub opcodes: OpcodeTable,
    /// The Y half of a dual encoding.
    pub second: Option<OpcodeTable>,
    /// It is not dual, and its first dword selects it.
    pub is_plain: bool,
}

impl Encoding {
    /// Whether it holds two operations.
    pub fn is_dual(&self) -> bool {
        self.second.is_some()
    }

    pub fn tiling(&self) -> &'static Tiling {
        &TILINGS[usize::from(self.tiling)]
    }

    pub fn name(&self) -> &'static str {
        self.tiling().blocks().next().map_or("", |block| block.name.as_str())
    }

    pub fn tables(&self) -> impl Iterator<Item = &OpcodeTable> {
        [&self.opcodes].into_iter().chain(&self.second)
    }
}

pub(crate) struct OpcodeTable {
    pub field: Spans,
    /// In `ENTRIES`, indexed by opcode.
    pub entries: Run,
    /// The family that measures an opcode without an entry.
    pub unknown: u16,
    /// Reads an opcode that is one range in the first dword; zero for the others.
    mask: u16,
}

impl OpcodeTable {
    const fn new(field: Spans, entries: Run, unknown: u16) -> Self {
        let is_simple = field.0[1].width == 0 && field.0[0].low < 32;
        Self { field, entries, unknown, mask: if is_simple { (1 << field.0[0].width) - 1 } else { 0 } }
    }

    #[inline(always)]
    pub fn opcode(&self, words: &Words) -> u32 {
        if self.mask == 0 {
            words.join(&self.field)
        } else {
            words.word(0) >> (self.field[0].low % 32) & u32::from(self.mask)
        }
    }

    #[inline]
    pub fn entry(&self, opcode: u32) -> Option<OpcodeEntry> {
        let entry = ENTRIES
            .get(usize::from(self.entries.start) + opcode as usize)
            .filter(|_| opcode < self.entries.length.into());
        entry.copied().filter(|entry| entry.name != OpcodeEntry::NONE.name)
    }

    /// Each opcode that has an instruction.
    pub fn all(&self) -> impl Iterator<Item = (u32, OpcodeEntry)> + use<> {
        (0..).zip(self.entries.of(&ENTRIES).iter().copied()).filter(|(_, entry)| entry.name != OpcodeEntry::NONE.name)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct OpcodeEntry {
    /// In `NAMES`.
    pub name: u16,
    /// In `FAMILIES`.
    pub family: u16,
}

impl OpcodeEntry {
    pub const NONE: Self = Self { name: u16::MAX, family: 0 };

    #[inline(always)]
    pub fn family(self) -> &'static Family {
        &FAMILIES[usize::from(self.family)]
    }
}
