//! The addresses that code makes from its own program counter.

use super::{Listing, Row};
use crate::{Constant, Flow, Opcode, Operand, Register, RegisterFile, Registers};

/// A scheduler can put a few other instructions among those of a sequence.
const LONGEST_SEQUENCE: usize = 12;

/// The address that `s_getpc_b64` and the additions after it leave in a pair of SGPRs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pointer {
    /// The address.
    pub address: u64,
    /// The offset after the last instruction of the sequence.
    pub end: usize,
}

impl Listing<'_> {
    /// The address that a row starts to make, if it reads the program counter and a constant is then added to that.
    pub fn pointer(&self, row: &Row) -> Option<Pointer> {
        if row.instruction.opcode()?.name() != "s_getpc_b64" {
            return None;
        }
        let pair = row.instruction.operands().next()?.operand.registers()?;
        let [low, high] = [0, 1].map(|index| Registers::new(pair.file, pair.first + index, 1));
        let (next, mut low_part) = (row.address.wrapping_add(row.instruction.size() as u64), None);
        for row in self.rows(row.index + 1..row.index + LONGEST_SEQUENCE) {
            if self.branch_targets.binary_search(&row.offset).is_ok() || row.instruction.flow()? != Flow::Next {
                return None;
            }
            let (operands, writes) = (|| row.instruction.operands().map(|own| own.operand), row.instruction.writes());
            let updates = |own| operands().take(2).all(|operand| operand.registers() == Some(own));
            let added = |own| operands().nth(2).filter(|_| updates(own)).and_then(constant);
            let is_lost = |own: Register| {
                let is_carry = own.file == RegisterFile::Scc && low_part.is_some();
                is_carry || pair.iter().any(|half| half == own)
            };
            let distance = match (row.instruction.opcode().map(Opcode::name)?, low_part) {
                ("s_add_nc_u64", None) if updates(pair) => added(pair).filter(|own| *own >> 31 != 1)?,
                ("s_addc_u32", Some(low_part)) if updates(high) => added(high)? << 32 | low_part,
                ("s_add_u32", None) if updates(low) => {
                    low_part = Some(added(low)? & 0xffff_ffff);
                    continue;
                }
                // gfx12 gives 48 bits, whose sign a program extends itself.
                ("s_sext_i32_i16", None) if updates(high) => continue,
                _ if writes.iter().any(is_lost) => return None,
                _ => continue,
            };
            return Some(Pointer { address: next.wrapping_add(distance), end: row.offset + row.instruction.size() });
        }
        None
    }
}

fn constant(operand: Operand) -> Option<u64> {
    match operand {
        Operand::Constant { constant: Constant::Integer(value), .. } => Some(i64::from(value).cast_unsigned()),
        Operand::Constant { constant: Constant::Literal(value), .. } => Some(value.into()),
        Operand::Constant { constant: Constant::Literal64(value), .. } => Some(value),
        _ => None,
    }
}
