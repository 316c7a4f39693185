//! Records: bit layouts that are not instructions.

use super::bits::Bits;
use super::pool::{Prose, Run};
use super::processor::{Processor, Processors};
use super::values::Values;

tables!(records);

/// A layout. Each file in `spec/records` gives its own a constant here.
#[derive(Clone, Copy)]
pub(crate) struct Record {
    fields: Run,
    dwords: Run,
}

pub(crate) struct RecordField {
    pub name: Prose,
    pub doc: Prose,
    high: u16,
    low: u16,
    processors: Processors,
    pub reading: Reading,
}

/// What a field's value stands for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reading {
    Flag,
    Number,
    /// `(value + bias) * scale` of a unit.
    Count {
        bias: u64,
        scale: u64,
        unit: &'static str,
    },
    Named(Values),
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
    /// The fields that a processor has. Other bits are reserved there.
    pub fn fields(self, processor: Processor) -> impl Iterator<Item = &'static RecordField> {
        self.fields.of(&RECORD_FIELDS).iter().filter(move |field| field.processors.has(processor))
    }

    pub fn dword_names(self) -> &'static [Prose] {
        self.dwords.of(&RECORD_DWORDS)
    }
}

impl RecordField {
    pub fn bits(&self) -> Bits {
        Bits::range(self.high, self.low)
    }
}
