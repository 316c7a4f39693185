//! The records that an instruction names or holds: descriptors in its SGPRs, and what its literal is.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::record::Value;
use super::template::listed;
use crate::decode::Instruction;
use crate::isa::bits::Bits;
use crate::isa::record::{Record, RecordField, carriers};
use crate::isa::register::Registers;
use crate::isa::slot::Type;
use crate::operand::{Operand, Site};

/// More fields than this are not named one by one.
const MOST_NAMED: usize = 4;

impl Instruction {
    /// The buffer, image and sampler descriptors that it reads, each with its SGPRs.
    pub fn descriptors(&self) -> Vec<(Record, Registers)> {
        let descriptor = |site: Site| {
            let (record, mut registers) =
                (site.record().filter(|record| record.size() > 4)?, site.read()?.registers()?);
            // R128 cuts an image's descriptor short, and the text still names eight registers.
            if self.modifier("r128").is_some() {
                registers.count = registers.count.min(record.least_size() as u8 / 4);
            }
            Some((record, registers))
        };
        self.sites().filter_map(descriptor).collect()
    }

    /// Its literal, where that is several small floats or is written to a hardware register.
    ///
    /// Of a hardware register, the bits that it does not write are zero here.
    pub fn literal_value(&self) -> Option<Value> {
        let site = self.sites().find(|site| site.reads_literal())?;
        let (record, dword) = match (self.hardware_bits(), site.slot.register().map(|slot| slot.ty)) {
            (Some((record, bits)), _) => {
                let mut dword = [0; 4];
                bits.write(&mut dword, self.literal());
                return Value::new(record, &dword, self.target);
            }
            (_, Some(Type::PackedF16 | Type::SplatF16)) => (Record::F16, self.literal()),
            (_, Some(Type::PackedBf16)) => (Record::BF16, self.literal()),
            _ => (site.record()?, self.literal()),
        };
        Value::new(record, &(dword as u32).to_le_bytes(), self.target)
    }

    /// What the literal says, where only a record can tell.
    pub(super) fn literal_as_record(&self) -> Option<String> {
        let value = self.literal_value().filter(|value| ![Record::F16, Record::BF16].contains(&value.record()))?;
        let Some((record, bits)) = self.hardware_bits() else {
            let all: Vec<String> = value.named_fields().map(|field| value.explain(field).meaning).collect();
            let name = value.record().name().to_ascii_uppercase();
            return Some(format!("from the lowest bits the {name} floats {}", listed(all.iter().map(String::as_str))));
        };
        let touched = self.hardware_fields();
        let is_telling = |field: &&&RecordField| touched.len() <= MOST_NAMED || value.read(field) != 0;
        let setting = |field: &&RecordField| match bits.contains(field.high) && bits.contains(field.low) {
            true => format!("{} to “{}”", field.name.as_str(), value.explain(field).meaning),
            false => format!("part of {}", field.name.as_str()),
        };
        let mut all: Vec<String> = touched.iter().filter(is_telling).map(setting).collect();
        match (touched.len(), all.len()) {
            (0, _) => all.push(format!("bits of {} that have no use", record.title())),
            (_, 0) => all.push("all of these fields to zero".into()),
            (total, named) if named < total => all.push("the other fields to zero".into()),
            _ => {}
        }
        Some(format!("which sets {}", listed(all.iter().map(String::as_str))))
    }

    /// The few fields that `hwreg()` picks, after a comma; otherwise nothing.
    pub(super) fn hardware_field_names(&self) -> String {
        let touched = self.hardware_fields();
        let is_few = (1..=MOST_NAMED).contains(&touched.len());
        if is_few { format!(", in {}", listed(touched.iter().map(|field| field.name.as_str()))) } else { String::new() }
    }

    fn hardware_fields(&self) -> Vec<&'static RecordField> {
        let Some((record, bits)) = self.hardware_bits() else { return Vec::new() };
        record.fields(self.target.processor()).filter(|field| field.bits().overlaps(&bits)).collect()
    }

    /// The hardware register that it names, and which bits of it.
    fn hardware_bits(&self) -> Option<(Record, Bits)> {
        self.sites().find_map(|site| {
            let Operand::HardwareRegister { id, offset, size } = site.read()? else { return None };
            let bits = Bits::range((u16::from(offset) + u16::from(size) - 1).min(31), offset.into());
            Some((Record::of_hardware_register(id, self.target.processor())?, bits))
        })
    }
}

impl Site<'_> {
    /// The record that the spec says this operand holds.
    fn record(self) -> Option<Record> {
        let instruction = self.instruction;
        let is_met = |condition: &str| condition.is_empty() || instruction.field_value(condition) == Some(1);
        let mut all = carriers(instruction.opcode()?, self.target().processor());
        Some(all.find(|own| own.field == self.field() && is_met(own.condition))?.record)
    }
}
