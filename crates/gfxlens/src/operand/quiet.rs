//! The short way to the registers that an instruction reads or writes.

use super::list::RegisterList;
use crate::decode::{Instruction, Op};
use crate::isa::codes::OperandCode;
use crate::isa::effects::{Effects, Side};
use crate::isa::plan::{KEYS, Row, Stamped, UNKNOWN_KEY, by_key, universal};
use crate::isa::register::{RegisterFile, Registers};

static REGISTERS: [Stamped; KEYS] = by_key!(registers);

const fn registers(key: usize) -> Stamped {
    use RegisterFile::{Exec, Scalar, Vcc, Vector};
    let count = Row::of(key).count();
    match universal(key) {
        _ if key == UNKNOWN_KEY => Stamped::UNKNOWN,
        OperandCode::Register(own) => match own.file {
            Vector | Scalar => Stamped::new(own.file, own.number, count),
            Vcc | Exec if own.number + count as u16 <= 2 => Stamped::new(own.file, own.number, count),
            _ => Stamped::UNKNOWN,
        },
        OperandCode::Reserved => Stamped::UNKNOWN,
        _ => Stamped::new(Vector, 0, 0),
    }
}

impl Instruction {
    /// The registers of one side. `long_way` is asked where some may overlap, or where a table has no answer.
    ///
    /// The list is never borrowed, so that it is built where the caller wants it. A copy would stall.
    #[inline(always)]
    pub(super) fn list_quietly(&self, side: Side, long_way: impl FnOnce() -> RegisterList) -> RegisterList {
        let Some(plan) = self.ops[0].form().map(|form| form.plan()) else { return long_way() };
        let is_quiet = self.size == self.length && self.ops[1] == Op::ABSENT && plan.is_nearly_quiet(&self.words);
        let Some(effects) = Effects::of(self.ops[0].form, &self.words).filter(|_| is_quiet) else { return long_way() };
        let ((mut operands, implicit), directs, wave) = (effects.side(side), plan.directs(), self.target.wave);
        let mut list = RegisterList { ranges: [Registers::new(RegisterFile::Vector, 0, 0); _], length: 0 };
        let (mut length, mut seen, mut clashes) = (0, Stamped::UNKNOWN.stamp(), 0);
        macro_rules! add {
            ($stamped:expr) => {
                let own: &Stamped = $stamped;
                (clashes, seen) = (clashes | seen & own.stamp(), seen | own.stamp());
                list.ranges[length % 16] = own.registers;
                length += usize::from(own.stamp() != 0);
            };
        }
        while operands != 0 {
            let Some(direct) = directs.get(operands.trailing_zeros() as usize) else { return long_way() };
            add!(&REGISTERS[direct.key(&self.words, wave)]);
            operands &= operands - 1;
        }
        for own in implicit {
            add!(&own[wave as usize]);
        }
        if clashes != 0 {
            let ranges = list.ranges;
            return RegisterList::joined(&ranges[..length]).unwrap_or_else(long_way);
        }
        list.length = length as u8;
        list
    }
}

impl RegisterList {
    /// Of ranges that may overlap. `None` if one is not known.
    #[inline(never)]
    fn joined(ranges: &[Registers]) -> Option<Self> {
        let mut list = Self::EMPTY;
        for registers in ranges {
            list.insert_whole(Some(*registers).filter(|own| *own != Stamped::UNKNOWN.registers)?);
        }
        Some(list)
    }
}
