//! The 64-byte HSA kernel descriptor, as a bit breakdown.

use alloc::vec::Vec;

use super::field::Field;
use super::record::Value;
use crate::isa::processor::{Processor, WaveSize};
use crate::isa::record::{Reading, Record};
use crate::isa::target::Target;

/// What the command processor reads to launch a kernel: its resources, initial registers and modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KernelDescriptor {
    bytes: [u8; 64],
    processor: Processor,
}

impl KernelDescriptor {
    /// A descriptor as this processor reads it.
    pub fn new(bytes: [u8; 64], processor: Processor) -> KernelDescriptor {
        KernelDescriptor { bytes, processor }
    }

    /// Its bytes.
    pub fn bytes(&self) -> &[u8; 64] {
        &self.bytes
    }

    /// The name of one of the sixteen dwords.
    pub fn dword_name(index: usize) -> &'static str {
        Record::KD.dword_name(index).unwrap_or("RESERVED")
    }

    /// The kernel's wave size.
    pub fn wave(&self) -> WaveSize {
        self.value().wave()
    }

    /// The vector registers asked for, rounded up to the field's block size. Accumulator registers are included
    /// where they share the register file.
    pub fn vgprs(&self) -> u32 {
        self.value().registers(Reading::Vgprs).unwrap_or(0)
    }

    /// The scalar registers asked for, rounded up to eight; `None` where every wave gets all of them.
    pub fn sgprs(&self) -> Option<u32> {
        self.value().registers(Reading::Sgprs)
    }

    /// The fixed LDS size of a workgroup.
    pub fn lds_bytes(&self) -> u32 {
        self.dword(0)
    }

    /// The fixed scratch size of a work-item.
    pub fn scratch_bytes(&self) -> u32 {
        self.dword(1)
    }

    /// Whether the stack grows as the kernel runs, so that [`scratch_bytes`](Self::scratch_bytes) is only the least.
    pub fn has_dynamic_stack(&self) -> bool {
        self.value().find(Reading::DynamicStack) == Some(1)
    }

    /// Whether a workgroup keeps to one compute unit, which it always does before gfx10.
    pub fn is_cu_mode(&self) -> bool {
        self.value().find(Reading::WgpMode) != Some(1)
    }

    /// The size of the arguments.
    pub fn kernarg_bytes(&self) -> u32 {
        self.dword(2)
    }

    /// Covers each of the 512 bits once; ordered by dword, high bits first.
    pub fn fields(&self) -> Vec<Field> {
        self.value().fields()
    }

    /// It as a value of the record `kd`.
    pub fn value(&self) -> Value {
        Value::whole(Record::KD, &self.bytes, Target::new(self.processor))
    }

    fn dword(&self, index: usize) -> u32 {
        u32::from_le_bytes(self.bytes.as_chunks().0[index])
    }
}
