//! Some bits with their name and their meaning.

use alloc::string::String;
use alloc::vec::Vec;

use crate::isa::bits::Bits;
use crate::isa::field::Role;

/// Some bits of an instruction, and what they mean.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// AMD's name, such as `SRC0`.
    pub name: &'static str,
    /// Where it is.
    pub bits: Bits,
    /// What those bits hold.
    pub value: u64,
    /// What it is for in this instruction.
    pub role: Role,
    /// What this value means here, such as `v7`.
    pub meaning: String,
    /// A sentence on what the field does.
    pub doc: &'static str,
}

/// A value that a field can be given.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The field's bits.
    pub value: u64,
    /// What they would mean.
    pub label: String,
}

/// The runs of bits in `size` bytes that none of the fields has: by dword, high bits first.
pub(super) fn uncovered(fields: &[Field], size: usize) -> Vec<Bits> {
    let mut free: Vec<u32> =
        (0..size.div_ceil(4)).map(|dword| u32::MAX >> (8 * (4 * dword + 4).saturating_sub(size))).collect();
    for bit in fields.iter().flat_map(|field| field.bits.rising()) {
        free[usize::from(bit / 32)] &= !(1 << (bit % 32));
    }
    let mut runs = Vec::new();
    for (base, mut free) in (0..).step_by(32).zip(free) {
        while let Some(high) = free.checked_ilog2() {
            let low = high + 1 - (free << (31 - high)).leading_ones();
            runs.push(Bits::range(base + high as u16, base + low as u16));
            free &= !(u32::MAX << low);
        }
    }
    runs
}
