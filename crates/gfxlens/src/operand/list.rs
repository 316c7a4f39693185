//! The registers that one instruction reads, or writes.

use core::fmt;

use crate::isa::register::{Register, RegisterFile, Registers};

/// The parts of the longest address, the other operands, and the implicit registers.
const MOST_RANGES: usize = 22;

/// Some registers, each once, in the order of the operands. It never allocates.
///
/// It is displayed as its ranges: `v[0:1], s4, exec`.
#[derive(Clone, Copy)]
pub struct RegisterList {
    pub(super) ranges: [Registers; MOST_RANGES],
    pub(super) length: u8,
}

impl RegisterList {
    pub(super) const EMPTY: Self =
        Self { ranges: [Registers::new(RegisterFile::Vector, 0, 0); MOST_RANGES], length: 0 };

    /// The operands' tuples. Those that overlap are joined.
    #[inline]
    pub fn ranges(&self) -> &[Registers] {
        &self.ranges[..usize::from(self.length)]
    }

    /// Each 32-bit register.
    pub fn iter(&self) -> impl Iterator<Item = Register> + '_ {
        self.ranges().iter().flat_map(|range| range.iter())
    }

    /// Whether a register is one of them.
    pub fn contains(&self, register: Register) -> bool {
        self.ranges().iter().any(|range| range.contains(register))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    #[inline]
    pub(super) fn insert(&mut self, mut registers: Registers) {
        if registers.file.prefix().is_none() {
            // A named value of 64 bits is two registers only where its halves have names.
            let has_halves = registers.file == RegisterFile::ScratchBase && registers.first == 0;
            registers.count = registers.count.min(if has_halves || registers.pair_name().is_some() { 2 } else { 1 });
        }
        self.insert_whole(registers);
    }

    #[inline]
    pub(super) fn insert_whole(&mut self, registers: Registers) {
        match self.ranges().iter().position(|own| own.overlaps(registers)) {
            Some(index) => self.join(index, registers),
            None if registers.file == RegisterFile::Null => {}
            None => {
                self.ranges[usize::from(self.length)] = registers;
                self.length += 1;
            }
        }
    }

    /// Widens a range to hold `registers`, and then any later range that it has come to overlap.
    fn join(&mut self, index: usize, registers: Registers) {
        let own = self.ranges[index];
        let first = own.first.min(registers.first);
        let joined = Registers::new(own.file, first, (own.end().max(registers.end()) - first) as u8);
        self.ranges[index] = joined;
        if let Some(later) = (index + 1..self.length.into()).find(|later| self.ranges[*later].overlaps(joined)) {
            let other = self.ranges[later];
            self.ranges.copy_within(later + 1.., later);
            self.length -= 1;
            self.join(index, other);
        }
    }
}

impl fmt::Debug for RegisterList {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.ranges()).finish()
    }
}

impl fmt::Display for RegisterList {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.ranges()
            .iter()
            .enumerate()
            .try_for_each(|(index, range)| write!(f, "{}{range}", if index == 0 { "" } else { ", " }))
    }
}
