//! A wave of a hang dump, and the values that its registers hold.

use gfxlens::listing::Code;
use gfxlens::record::{Record, Value};
use gfxlens::{Instruction, Processor, RegisterFile, Registers, Target};

/// What a dump says of one wave.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wave {
    /// As the dump has it: `se0.sh0.cu3.simd1.wave2`, `wave_1`.
    pub name: String,
    /// Its program counter. It moves with the code when that is given another base.
    pub pc: Option<u64>,
    /// Its hardware registers.
    pub words: Vec<(Record, u32)>,
    /// Its scalar registers, each with its number.
    pub sgprs: Vec<(u16, u32)>,
}

/// A status word of a wave, or a descriptor in its SGPRs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Held {
    /// "STATUS", "Image descriptor in s[12:19]".
    pub name: String,
    /// The value, or a sentence on why there is none.
    pub value: Result<Value, String>,
}

impl Wave {
    /// The instruction at its program counter, if the code has that address.
    pub fn instruction(&self, code: &Code, target: Target) -> Option<Instruction> {
        target.decode(code.bytes.get(code.offset_of(self.pc?)?..)?)
    }

    /// The descriptors that the instruction at its program counter reads, and then its status words.
    pub fn values(&self, code: &Code, target: Target) -> Vec<Held> {
        let read =
            |record, bytes: &[u8]| Value::new(record, bytes, target).ok_or_else(|| absence(record, target.processor()));
        let descriptor = |(record, registers): (Record, Registers)| Held {
            name: format!("{} in {registers}", record.title()),
            value: self
                .bytes_of(registers)
                .ok_or(format!("The dump does not have {registers}."))
                .and_then(|bytes| read(record, &bytes)),
        };
        let word = |&(record, word): &(Record, u32)| Held {
            name: record.title().into(),
            value: read(record, &word.to_le_bytes()),
        };
        let descriptors =
            self.instruction(code, target).map(|instruction| instruction.descriptors()).unwrap_or_default();
        descriptors.into_iter().map(descriptor).chain(self.words.iter().map(word)).collect()
    }

    fn bytes_of(&self, registers: Registers) -> Option<Vec<u8>> {
        let dword = |number: u16| self.sgprs.iter().find(|own| own.0 == number).map(|own| own.1.to_le_bytes());
        let all = registers.iter().map(|own| dword(own.number).filter(|_| own.file == RegisterFile::Scalar));
        Some(all.collect::<Option<Vec<_>>>()?.concat())
    }
}

/// Says that a processor lacks a record, and what it has in its place.
pub fn absence(record: Record, processor: Processor) -> String {
    let (name, kin) = (processor.name(), record.kin_on(processor).map(Record::title).collect::<Vec<_>>());
    match &kin[..] {
        _ if !processor.has_manual() => {
            format!("AMD has published no manual for {name}, so its layout of `{}` is unknown.", record.name())
        }
        [] => format!("{name} has no `{}`.", record.name()),
        _ => format!("{name} has no {}. It has {} instead.", record.title(), kin.join(" and ")),
    }
}
