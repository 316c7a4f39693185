//! The bytes of a record as fields.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::field::{Field, uncovered};
use crate::isa::field::Role;
use crate::isa::processor::{Limit, Processor, WaveSize};
use crate::isa::record::{Reading, Record, RecordField};

#[derive(Clone, Copy)]
pub(super) struct RecordValue<'a> {
    pub record: Record,
    pub bytes: &'a [u8],
    pub processor: Processor,
}

impl RecordValue<'_> {
    /// They cover each bit once, and are ordered by dword, high bits first.
    pub fn fields(self) -> Vec<Field> {
        let mut fields: Vec<Field> = self.record.fields(self.processor).map(|field| self.explain(field)).collect();
        for bits in uncovered(&fields, self.bytes.len()) {
            let value = bits.read(self.bytes);
            let meaning = String::from(if value == 0 { "reserved" } else { "reserved, but set" });
            let doc = "Has no use on this processor.";
            fields.push(Field { name: "RESERVED", bits, value, role: Role::Unused, meaning, doc });
        }
        fields.sort_by_key(|field| field.bits.ranges().first().map(|range| (range.low / 32, u16::MAX - range.low)));
        fields
    }

    pub fn wave(self) -> WaveSize {
        let is_narrow = self.find(Reading::Wave32) == Some(1) || !self.processor.supports(WaveSize::Wave64);
        if is_narrow { WaveSize::Wave32 } else { WaveSize::Wave64 }
    }

    /// The count in the field of `Reading::Vgprs` or of `Reading::Sgprs`, where there is one.
    pub fn registers(self, reading: Reading) -> Option<u32> {
        let block = match (reading, self.wave()) {
            (Reading::Sgprs, _) => Limit::SGPR_BLOCK,
            (_, WaveSize::Wave32) => Limit::VGPR_BLOCK_WAVE32,
            (_, WaveSize::Wave64) => Limit::VGPR_BLOCK_WAVE64,
        };
        Some((self.find(reading)? as u32 + 1) * block.on(self.processor))
    }

    pub fn find(self, reading: Reading) -> Option<u64> {
        let field = self.record.fields(self.processor).find(|field| field.reading == reading)?;
        Some(field.bits().read(self.bytes))
    }

    fn explain(self, field: &RecordField) -> Field {
        let (value, registers) = (field.bits().read(self.bytes), || self.registers(field.reading).unwrap_or(0));
        let (role, meaning) = match field.reading {
            Reading::Flag | Reading::Wave32 | Reading::WgpMode | Reading::DynamicStack => {
                (Role::Modifier, if value == 0 { "off" } else { "on" }.into())
            }
            Reading::Named(values) => (
                Role::Modifier,
                values.get(self.processor, value as u32).map_or("reserved", |own| own.doc.as_str()).into(),
            ),
            Reading::Zero => (Role::Unused, if value == 0 { "reserved" } else { "set, but must be zero here" }.into()),
            Reading::Ignored => (Role::Unused, "ignored on this processor".into()),
            Reading::Number => (Role::Source, format!("{value}")),
            Reading::Count { bias, scale, unit } => (Role::Source, format!("{} {unit}", (value + bias) * scale)),
            Reading::Vgprs => (Role::Destination, format!("{} VGPRs", registers())),
            Reading::Sgprs => (Role::Destination, format!("{} SGPRs", registers())),
            Reading::Distance => (Role::Literal, format!("{:+} bytes", value.cast_signed())),
        };
        Field { name: field.name.as_str(), bits: field.bits(), value, role, meaning, doc: field.doc.as_str() }
    }
}
