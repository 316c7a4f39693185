//! How many vector registers hold a value that is still needed, and which writes reach which reads.

use alloc::{vec, vec::Vec};
use core::ops::{BitAnd, BitOr};

use super::graph::{Direction, Graph};
use super::lanes::widens;
use super::steps::Steps;
use crate::isa::effects::Access;
use crate::isa::register::{Register, RegisterFile, Registers};

const FIRST_ACCUMULATOR: usize = 1024;

/// VGPRs, and after them accumulator registers.
#[derive(Clone, Copy, Default, PartialEq)]
struct Set([u64; 20]);

impl Set {
    fn put(&mut self, registers: Registers, is_in: bool) {
        let base = match registers.file {
            RegisterFile::Vector => 0,
            RegisterFile::Accumulator => FIRST_ACCUMULATOR,
            _ => return,
        };
        for bit in base + usize::from(registers.first)..(base + usize::from(registers.end())).min(64 * self.0.len()) {
            self.0[bit / 64] = self.0[bit / 64] & !(1 << (bit % 64)) | u64::from(is_in) << (bit % 64);
        }
    }

    fn len(self) -> u16 {
        self.0.iter().filter(|word| **word != 0).map(|word| word.count_ones() as u16).sum()
    }
}

impl BitOr for Set {
    type Output = Set;

    fn bitor(self, other: Set) -> Set {
        Set(core::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl BitAnd for Set {
    type Output = Set;

    fn bitand(self, other: Set) -> Set {
        Set(core::array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Needs {
    /// Registers that are read before they are written.
    active: Set,
    /// Those whose earlier values survive in lanes that are off, and are read once these are on again.
    masked: Set,
}

/// The steps with their graph, and whether EXEC may be partial at each.
#[derive(Clone, Copy)]
pub(super) struct Flows<'a> {
    pub steps: &'a Steps,
    pub graph: &'a Graph,
    pub partial: &'a [bool],
}

impl Flows<'_> {
    /// For each step, the vector and accumulator registers that are live before it.
    pub fn live_counts(self) -> Vec<u16> {
        let blocks = &self.graph.blocks;
        let mut needs = vec![Needs::default(); blocks.len()];
        self.graph.settle(Direction::Backward, |block, again| {
            let mut own = self.at_end(&needs, block);
            self.graph.steps(block).rev().for_each(|step| self.step_back(&mut own, step));
            if core::mem::replace(&mut needs[block], own) != own {
                blocks[block].predecessors.iter().for_each(|&other| again(other));
            }
        });
        // A masked write can have no earlier value to keep, so only registers that may hold one count.
        let mut filled: Vec<Set> = needs.iter().map(|own| own.active).collect();
        self.graph.settle(Direction::Forward, |block, again| {
            let mut own = filled[block];
            self.graph.steps(block).for_each(|step| self.fill(&mut own, step));
            for &next in &blocks[block].successors {
                if filled[next] | own != filled[next] {
                    filled[next] = filled[next] | own;
                    again(next);
                }
            }
        });
        let (mut counts, mut before) = (vec![0; self.steps.all.len()], vec![]);
        for (block, mut own) in filled.into_iter().enumerate() {
            let mut needed = self.at_end(&needs, block);
            before.extend(self.graph.steps(block).rev().map(|step| {
                self.step_back(&mut needed, step);
                needed.active | needed.masked
            }));
            for (step, needed) in self.graph.steps(block).zip(before.drain(..).rev()) {
                counts[step] = (needed & own).len();
                self.fill(&mut own, step);
            }
        }
        counts
    }

    fn at_end(self, needs: &[Needs], block: usize) -> Needs {
        let join = |all: Needs, own: &Needs| Needs { active: all.active | own.active, masked: all.masked | own.masked };
        self.graph.blocks[block].successors.iter().map(|&next| &needs[next]).fold(Needs::default(), join)
    }

    fn step_back(self, needs: &mut Needs, step: usize) {
        if widens(self.steps, step) {
            needs.masked = needs.masked | needs.active;
        }
        let touches = self.steps.touches(step);
        for touch in touches.iter().filter(|touch| touch.access == Access::Write) {
            needs.active.put(touch.registers, false);
            if !self.partial[step] {
                needs.masked.put(touch.registers, false);
            }
        }
        touches.iter().filter(|touch| touch.is_input()).for_each(|touch| needs.active.put(touch.registers, true));
    }

    fn fill(self, set: &mut Set, step: usize) {
        self.steps
            .touches(step)
            .iter()
            .filter(|touch| touch.access.writes())
            .for_each(|touch| set.put(touch.registers, true));
    }

    /// Whether a step leaves nothing of a register's value, to a reader from which `is_widened` separates it or not.
    fn replaces(self, step: usize, register: Register, is_widened: bool) -> bool {
        let is_whole = self
            .steps
            .touches(step)
            .iter()
            .any(|touch| touch.access == Access::Write && touch.registers.contains(register));
        is_whole && !(register.file.is_per_lane() && self.partial[step] && is_widened)
    }

    /// The steps whose write of a register can be what `start` reads.
    pub fn definitions(self, start: usize, register: Register) -> Vec<usize> {
        self.walk(start, Direction::Backward, |step, is_widened, found| {
            found.extend(self.steps.access(step, register).is_some_and(Access::writes).then_some(step));
            (!self.replaces(step, register, is_widened)).then(|| is_widened || widens(self.steps, step))
        })
    }

    /// The steps that can read what `start` writes to a register.
    pub fn uses(self, start: usize, register: Register) -> Vec<usize> {
        // After a masked write the value lives on only in lanes that are off, until they are switched on.
        self.walk(start, Direction::Forward, |step, is_hidden, found| {
            let is_read =
                self.steps.touches(step).iter().any(|touch| touch.is_input() && touch.registers.contains(register));
            found.extend((is_read && !is_hidden).then_some(step));
            let is_hidden = (is_hidden || self.replaces(step, register, false)) && !widens(self.steps, step);
            (!self.replaces(step, register, true)).then_some(is_hidden)
        })
    }

    /// Follows every path from a step with one bit of state, for as long as `visit` gives the next state.
    fn walk(
        self,
        start: usize,
        direction: Direction,
        visit: impl Fn(usize, bool, &mut Vec<usize>) -> Option<bool>,
    ) -> Vec<usize> {
        let (mut seen, mut stack, mut found) = (vec![[false; 2]; self.steps.all.len()], vec![(start, false)], vec![]);
        while let Some((from, state)) = stack.pop() {
            for step in self.graph.neighbours(from, direction) {
                if !core::mem::replace(&mut seen[step][usize::from(state)], true) {
                    stack.extend(visit(step, state, &mut found).map(|state| (step, state)));
                }
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}
