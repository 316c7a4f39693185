//! The rows of `spec/meanings.txt`: what a field says and does for some opcodes on some processors.

use super::field::FieldDef;
use super::opcode::Opcode;
use super::pool::{Gloss, Run, Text};
use super::processor::{Processor, Processors};

tables!(meanings);

pub(crate) struct Meaning {
    /// In `MEANT_OPCODES`, in order; none stands for all.
    opcodes: Run,
    processors: Processors,
    /// The bits of a value that are tested, and what they must be. A sentence has no test.
    test: Option<(u32, u32)>,
    text: Gloss,
}

impl FieldDef {
    /// What the field does for this opcode.
    pub fn sentence(&self, opcode: Option<Opcode>, processor: Processor) -> &'static str {
        self.meanings(opcode, processor).find(|own| own.test.is_none()).map_or(self.doc, |own| own.text).as_str()
    }

    /// The template that says what a value of the field means for this opcode.
    pub fn template(&self, opcode: Option<Opcode>, processor: Processor, value: u32) -> Option<&'static str> {
        let fits = |own: &&Meaning| own.test.is_some_and(|(mask, wanted)| value & mask == wanted);
        Some(self.meanings(opcode, processor).find(fits)?.text.as_str())
    }

    fn meanings(&self, opcode: Option<Opcode>, processor: Processor) -> impl Iterator<Item = &'static Meaning> {
        let rows =
            FIELD_MEANINGS.iter().filter(|(name, _)| *name == self.name).flat_map(|(_, rows)| rows.of(&MEANINGS));
        rows.filter(move |own| {
            let opcodes = own.opcodes.of(&MEANT_OPCODES);
            let is_listed = |opcode: Opcode| opcodes.binary_search(&(opcode.index() as u16)).is_ok();
            own.processors.has(processor) && (opcodes.is_empty() || opcode.is_some_and(is_listed))
        })
    }
}

/// Whether a processor is in a set that a description names.
pub(crate) fn is_in_described_set(processor: Processor, set: &str) -> bool {
    DESCRIPTION_SETS.iter().any(|(name, processors)| *name == set && processors.has(processor))
}
