//! Why some bytes are no instruction.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::findings::{Findings, NoteKind};
use crate::decode::Instruction;
use crate::isa::bits::Bits;
use crate::isa::processor::{Feature, Generation};
use crate::isa::target::Target;

impl Instruction {
    #[cold]
    pub(super) fn check_invalid(&self, findings: &mut Findings) {
        let gpu = self.target.processor().name();
        if self.size < self.length {
            let (size, length, missing) = (self.size, self.length, self.length - self.size);
            let what = self.ops[0].mnemonic().or(self.encoding()).unwrap_or("an instruction");
            let at_least = if size < self.base_size() { "at least " } else { "" };
            let verb = if missing == 1 { "byte is" } else { "bytes are" };
            let message = format_args!(
                "The input ends after {size} of the {length} bytes of {what}: {at_least}{missing} {verb} missing."
            );
            return findings.add(NoteKind::Truncated, Bits::range(u16::from(size) * 8 - 1, 0), message);
        }
        let Some(encoding) = self.encoding_def() else {
            let message = format_args!("No encoding of {gpu} starts with the bits {:06b}.", self.words.word(0) >> 26);
            return findings.add(NoteKind::UnknownEncoding, Bits::range(31, 26), message);
        };
        for (index, table) in encoding.tables().enumerate().filter(|(index, _)| self.ops[*index].mnemonic().is_none()) {
            findings.add_with(NoteKind::UnknownOpcode, Bits::of(&table.field), || {
                let opcode = self.words.join(&table.field);
                format!("{} has no opcode {opcode:#x} on {gpu}.{}", encoding.name(), self.readings_elsewhere(index))
            });
        }
    }

    /// Names the processors on which the same bytes are an instruction of the same encoding.
    fn readings_elsewhere(&self, operation: usize) -> String {
        let mut readings: Vec<(&str, Vec<&str>)> = Vec::new();
        for generation in Generation::all() {
            let reading = |processor| {
                let other = Target::new(processor)
                    .decode(self.words.bytes())
                    .filter(|other| other.encoding() == self.encoding());
                other.and_then(|other| other.ops[operation].mnemonic())
            };
            let real = || generation.processors().filter(|processor| !processor.has(Feature::GENERIC));
            let is_uniform = real().all(|processor| reading(processor) == reading(generation.representative()));
            for processor in real().take(if is_uniform { 1 } else { usize::MAX }) {
                let Some(mnemonic) = reading(processor) else { continue };
                let place = if is_uniform { generation.name() } else { processor.name() };
                match readings.iter_mut().find(|(name, _)| *name == mnemonic) {
                    Some((_, places)) => places.push(place),
                    None => readings.push((mnemonic, [place].into())),
                }
            }
        }
        let sentence = |(mnemonic, places): &(&str, Vec<&str>)| format!(" It is {mnemonic} on {}.", places.join(", "));
        if readings.is_empty() {
            " No other processor has it either.".into()
        } else {
            readings.iter().map(sentence).collect()
        }
    }
}
