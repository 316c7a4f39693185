//! The short way to the registers that an instruction reads or writes.

use super::list::RegisterList;
use crate::decode::{Instruction, Op};
use crate::isa::codes::OperandCode;
use crate::isa::effects::{Effects, Side};
use crate::isa::plan::{FIRST_IMPLIED_KEY, IMPLIED, Row, SWITCH_KEY, UNKNOWN_KEY, by_key, universal};
use crate::isa::register::{RegisterFile, Registers};

/// Registers with a few bits that stand for them. Those that share no bit do not overlap.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Stamped {
    registers: Registers,
    ones: u8,
    turn: u8,
}

impl Stamped {
    const NONE: Self = Self::new(RegisterFile::Vector, 0, 0);
    /// Its bit is taken to overlap everything.
    const UNKNOWN: Self = Self { registers: Registers::new(RegisterFile::Null, 0, 0), ones: 1, turn: 63 };

    /// Of up to four registers.
    const fn new(file: RegisterFile, first: u16, count: u8) -> Self {
        // Each file goes round some bits of its own.
        let (start, round) = match file {
            RegisterFile::Vector => (0, 36),
            RegisterFile::Scalar => (36, 20),
            RegisterFile::Vcc => (56, 2),
            RegisterFile::Exec => (58, 2),
            RegisterFile::Scc => (60, 1),
            _ => (61, 2),
        };
        if first % round + count as u16 > round {
            return Self { registers: Registers::new(file, first, count), ..Self::UNKNOWN };
        }
        Self {
            registers: Registers::new(file, first, count),
            ones: (1 << count) - 1,
            turn: (start + first % round) as u8,
        }
    }

    #[inline(always)]
    fn stamp(&self) -> u64 {
        u64::from(self.ones).rotate_left(self.turn.into())
    }
}

const ALL_KEYS: usize = FIRST_IMPLIED_KEY + IMPLIED.len();
static REGISTERS: [Stamped; ALL_KEYS] = by_key!(registers, ALL_KEYS);

const fn registers(key: usize) -> Stamped {
    match key {
        UNKNOWN_KEY => Stamped::UNKNOWN,
        SWITCH_KEY => Stamped::NONE,
        FIRST_IMPLIED_KEY.. => {
            let Registers { file, first, count } = IMPLIED[key - FIRST_IMPLIED_KEY];
            Stamped::new(file, first, count)
        }
        ..SWITCH_KEY => of_code(key),
        _ => Stamped::UNKNOWN,
    }
}

const fn of_code(key: usize) -> Stamped {
    use RegisterFile::{Exec, Scalar, Vcc, Vector};
    let count = Row::of(key).count();
    match universal(key) {
        OperandCode::Register(own) => match own.file {
            Vector | Scalar => Stamped::new(own.file, own.number, count),
            Vcc | Exec if own.number + count as u16 <= 2 => Stamped::new(own.file, own.number, count),
            _ => Stamped::UNKNOWN,
        },
        OperandCode::Reserved => Stamped::UNKNOWN,
        _ => Stamped::NONE,
    }
}

impl Instruction {
    /// The registers of one side. `long_way` is asked where some may overlap, or where a table has no answer.
    ///
    /// The list is never borrowed, so that it is built where the caller wants it. A copy would stall.
    #[inline(always)]
    pub(super) fn list_quietly(&self, side: Side, long_way: impl FnOnce() -> RegisterList) -> RegisterList {
        let is_single = self.size == self.length && self.ops[1].form == Op::ABSENT.form;
        let Some(effects) = Effects::of(self.ops[0].form, &self.words).filter(|_| is_single) else { return long_way() };
        let mut list = RegisterList { ranges: [Stamped::NONE.registers; _], length: 0 };
        let (mut length, mut seen, mut clashes) = (0, Stamped::UNKNOWN.stamp(), 0);
        for pick in effects.side(side) {
            let own = &REGISTERS[pick.key(&self.words, self.target.wave)];
            (clashes, seen) = (clashes | seen & own.stamp(), seen | own.stamp());
            list.ranges[length % 16] = own.registers;
            length += usize::from(own.ones != 0);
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
