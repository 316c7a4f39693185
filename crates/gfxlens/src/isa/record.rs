//! Records: bit layouts that are not instructions.

use super::bits::Bits;
use super::float::{Format, Specials};
use super::history::kin;
use super::opcode::Opcode;
use super::pool::{Prose, Run};
use super::processor::{Processor, Processors};
use super::values::Values;

tables!(records);

/// A bit layout that is not an instruction: a descriptor, a hardware register, or a dword of small floats.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Record(u8);

pub(crate) struct RecordDef {
    name: Prose,
    title: Prose,
    doc: Prose,
    /// Its name in `hwreg()`; empty if it has none.
    hwreg: Prose,
    processors: Processors,
    /// The dwords of its short form.
    least: u8,
    fields: Run,
    dwords: Run,
    summary: Run,
}

pub(crate) struct RecordField {
    pub name: Prose,
    pub doc: Prose,
    pub high: u16,
    pub low: u16,
    processors: Processors,
    /// In `READINGS`.
    reading: u8,
}

/// A line of what a value amounts to, or a number that later lines use. Of each label, the first that applies counts.
pub(crate) struct Summary {
    pub label: Prose,
    pub condition: Prose,
    pub text: Prose,
    processors: Processors,
    pub is_number: bool,
}

/// An operand whose registers or literal hold a record.
pub(crate) struct Carrier {
    pub record: Record,
    opcodes: &'static [u16],
    pub field: &'static str,
    /// A field that must be set; empty if there is none.
    pub condition: &'static str,
}

/// What a field's value stands for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reading {
    Flag,
    Number,
    /// `(value + bias) * scale` of a unit.
    Count {
        bias: u16,
        scale: u16,
        unit: &'static str,
    },
    /// A value of one of these tables, whose name is shown without the prefix.
    Named {
        tables: &'static [Values],
        prefix: &'static str,
    },
    /// A table names each bit.
    Set(Values),
    /// A template, as in `spec/meanings.txt`.
    Says(&'static str),
    Fixed {
        fraction_bits: u8,
        is_signed: bool,
    },
    Float(Format),
    /// A signed number of bytes.
    Distance,
    /// Blocks of vector registers, less one.
    Vgprs,
    /// Blocks of scalar registers, less one.
    Sgprs,
    /// The flag for waves of 32 lanes.
    Wave32,
    /// The flag for a stack whose size is not known.
    DynamicStack,
    /// The flag that lets a workgroup use two compute units.
    WgpMode,
    /// It has a name here, but must be zero.
    Zero,
    /// Any value is harmless.
    Ignored,
}

impl Record {
    /// The records of every processor.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..RECORDS.len() as u8).map(Self)
    }

    /// The record of a name such as `buffer` or `HW_ID`. Case does not matter, and `-` can stand for `_`.
    pub fn find(name: &str) -> Option<Self> {
        let name = name.replace('-', "_");
        Self::all().find(|record| record.name().eq_ignore_ascii_case(&name))
    }

    /// Its name in `--as` and in links. It never changes.
    pub fn name(self) -> &'static str {
        self.def().name.as_str()
    }

    /// What people call it: "Buffer descriptor", "MODE".
    pub fn title(self) -> &'static str {
        self.def().title.as_str()
    }

    /// What it is for.
    pub fn doc(self) -> &'static str {
        self.def().doc.as_str()
    }

    /// Its length in bytes.
    pub fn size(self) -> usize {
        4 * usize::from(self.def().dwords.length)
    }

    /// The length of its short form, which only an image has. For the others this is their [size](Self::size).
    pub fn least_size(self) -> usize {
        4 * usize::from(self.def().least)
    }

    /// Whether a processor has it, with a layout that AMD has published.
    pub fn exists_on(self, processor: Processor) -> bool {
        self.def().processors.has(processor)
    }

    /// The records that do its job on a processor which lacks it.
    pub fn kin_on(self, processor: Processor) -> impl Iterator<Item = Self> {
        kin("record", self.name()).filter_map(Self::find).filter(move |other| other.exists_on(processor))
    }

    /// The name of a dword, where it has one.
    pub fn dword_name(self, index: usize) -> Option<&'static str> {
        self.def().dwords.of(&RECORD_DWORDS).get(index).map(|name| name.as_str()).filter(|name| !name.is_empty())
    }

    /// The hardware register that `hwreg()` gives this number.
    pub(crate) fn of_hardware_register(id: u8, processor: Processor) -> Option<Self> {
        let is_it = |record: &Self| Values::HWREG.find(processor, record.def().hwreg.as_str()) == Some(id.into());
        Self::all().filter(|record| record.exists_on(processor)).find(is_it)
    }

    /// The fields that a processor has. Other bits are reserved there.
    pub(crate) fn fields(self, processor: Processor) -> impl Iterator<Item = &'static RecordField> {
        self.def().fields.of(&RECORD_FIELDS).iter().filter(move |field| field.processors.has(processor))
    }

    pub(crate) fn summary(self, processor: Processor) -> impl Iterator<Item = &'static Summary> {
        self.def().summary.of(&SUMMARIES).iter().filter(move |row| row.processors.has(processor))
    }

    fn def(self) -> &'static RecordDef {
        &RECORDS[usize::from(self.0)]
    }
}

impl core::fmt::Debug for Record {
    fn fmt(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result {
        f.write_str(self.name())
    }
}

pub(crate) fn carriers(opcode: Opcode, processor: Processor) -> impl Iterator<Item = &'static Carrier> {
    let index = opcode.index() as u16;
    CARRIERS.iter().filter(move |own| own.record.exists_on(processor) && own.opcodes.binary_search(&index).is_ok())
}

impl RecordField {
    pub fn bits(&self) -> Bits {
        Bits::range(self.high, self.low)
    }

    pub fn reading(&self) -> Reading {
        READINGS[usize::from(self.reading)]
    }
}

impl Reading {
    pub fn is_flag(self) -> bool {
        matches!(self, Self::Flag | Self::Wave32 | Self::WgpMode | Self::DynamicStack)
    }
}
