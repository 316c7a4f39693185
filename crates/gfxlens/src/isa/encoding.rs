//! Encodings, and their tables from an opcode's number to its name and forms.

use super::bits::{Guard, Span, Spans, Words};
use super::field::{TILINGS, Tiling};
use super::form::Family;
use super::pool::Run;
use super::processor::Processor;

tables!(encodings);

/// One processor's encodings.
pub(crate) struct Decoder {
    /// In `DISPATCH`: for the top nine bits of a word, the first of `encodings` that can match.
    dispatch: u8,
    /// In `ROUTES`.
    routes: u8,
    encodings: Run,
}

/// A processor's encodings, the most specific first.
#[inline(always)]
pub(crate) fn encodings(processor: Processor) -> &'static [Encoding] {
    DECODERS[processor.index()].encodings.of(&ENCODINGS)
}

/// For the top nine bits of an instruction, the index of the first of them that it can have.
#[inline(always)]
pub(crate) fn dispatch(processor: Processor) -> &'static [u8; 512] {
    &DISPATCH[usize::from(DECODERS[processor.index()].dispatch)]
}

/// For each of a processor's encodings, and for any index past them: the short way from a first dword to its entry.
#[inline(always)]
pub(crate) fn routes(processor: Processor) -> &'static [Route; 32] {
    &ROUTES[usize::from(DECODERS[processor.index()].routes)]
}

pub(crate) struct Route {
    mask: u32,
    value: u32,
    /// None, unless the first dword selects the encoding and has the one opcode in one range.
    entries: Run,
    opcode_mask: u16,
    opcode_low: u16,
}

impl Route {
    /// The name and the family of a known opcode.
    #[inline(always)]
    pub fn follow(&self, word: u32) -> Option<(u16, Family)> {
        let opcode = word >> (self.opcode_low % 32) & u32::from(self.opcode_mask);
        if word & self.mask != self.value || opcode >= self.entries.length.into() {
            return None;
        }
        let index = usize::from(self.entries.start) + opcode as usize;
        Some((*ENTRY_NAMES.get(index)?, Family(ENTRY_FAMILIES[index])))
    }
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
    /// In `ENTRY_NAMES` and `ENTRY_FAMILIES`, indexed by opcode.
    pub entries: Run,
    /// The family that measures an opcode without an entry.
    pub unknown: Family,
}

impl OpcodeTable {
    #[inline]
    pub fn opcode(&self, words: &Words) -> u32 {
        words.read(&self.field)
    }

    #[inline]
    pub fn entry(&self, opcode: u32) -> Option<OpcodeEntry> {
        OpcodeEntry::at(usize::from(self.entries.start) + opcode as usize)
            .filter(|_| opcode < self.entries.length.into())
    }

    /// Each opcode that has an instruction.
    pub fn all(&self) -> impl Iterator<Item = (u32, OpcodeEntry)> + use<> {
        let Run { start, length } = self.entries;
        (0..length).filter_map(move |opcode| Some((opcode.into(), OpcodeEntry::at(usize::from(start + opcode))?)))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct OpcodeEntry {
    /// The number of a `Name`.
    pub name: u16,
    pub family: Family,
}

impl OpcodeEntry {
    pub const NONE: Self = Self { name: u16::MAX, family: Family(0) };

    /// The two parts are tables of their own, which compress far better than one.
    #[inline(always)]
    fn at(index: usize) -> Option<Self> {
        let name = *ENTRY_NAMES.get(index).filter(|name| **name != Self::NONE.name)?;
        Some(Self { name, family: Family(ENTRY_FAMILIES[index]) })
    }
}
