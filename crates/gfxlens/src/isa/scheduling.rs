//! The rows of `spec/scheduling.txt`: waits, groups of opcodes, and hazards.

use super::effects::Counter;
use super::opcode::Opcode;
use super::processor::{Processor, Processors};

tables!(scheduling);

/// Something that holds for some opcodes, in order, on some processors.
pub(super) type Fact<T> = (&'static [u16], Processors, T);

pub(super) fn find<T>(facts: &'static [Fact<T>], opcode: Opcode, processor: Processor) -> Option<&'static T> {
    let fits =
        |(opcodes, set, _): &&Fact<T>| set.has(processor) && opcodes.binary_search(&(opcode.index() as u16)).is_ok();
    facts.iter().find(fits).map(|(.., fact)| fact)
}

/// The groups that an instruction belongs to. The spec gives each a constant here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Groups(u64);

impl Groups {
    pub fn of(opcode: Opcode) -> Self {
        GROUP_SETS[usize::from(OPCODE_GROUPS[opcode.index()])]
    }

    pub fn any(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn add_if(&mut self, condition: bool, other: Self) {
        self.0 |= if condition { other.0 } else { 0 };
    }
}

/// A counter that an instruction waits for.
pub(crate) struct Wait {
    pub counter: Counter,
    /// The field whose bits say how many may be left; empty where none may.
    pub field: &'static str,
    pub low: u8,
    pub width: u8,
}

pub(crate) fn waits(opcode: Opcode, processor: Processor) -> &'static [Wait] {
    find(&WAITS, opcode, processor).copied().unwrap_or_default()
}

/// The passes of a matrix product, and those that it takes with a matrix of 8-bit elements.
pub(crate) fn passes(opcode: Opcode, processor: Processor) -> Option<[u8; 2]> {
    find(&PASSES, opcode, processor).copied()
}

/// Two instructions that need wait states between them.
pub(crate) struct Hazard {
    pub processors: Processors,
    pub first: Side,
    pub second: Side,
    /// After a first instruction of 2, 4, 8 and 16 passes.
    pub states: [u8; 4],
}

pub(crate) struct Side {
    any: Groups,
    none: Groups,
    /// The two sides' parts must share a register, unless one has none or the second has a filter of its own.
    pub part: Option<Part>,
    pub filter: Option<Filter>,
}

impl Side {
    pub fn fits(&self, groups: Groups) -> bool {
        groups.any(self.any) && !groups.any(self.none)
    }
}

/// Some of an instruction's registers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
    Writes,
    Reads,
    /// What it reads or writes.
    Uses,
    /// What it reads and its text names.
    Sources,
    LastSource,
    /// Its sources but for the one that is added.
    Ab,
    /// The source that is added, or the result where that accumulates.
    C,
    /// That, if it is exactly the first instruction's result.
    SameC,
    /// That, if it is not.
    OtherC,
    /// Vector data of more than 64 bits.
    WideData,
    /// What it uses; after the same opcode only `Ab`.
    UnlessChained,
    /// The hardware register that it names.
    Hwreg,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Filter {
    /// SGPRs, trap temporaries and VCC.
    Scalar,
    /// VGPRs and accumulator registers.
    Lanes,
    Vector,
    Vcc,
    Exec,
    M0,
    Vccz,
    Execz,
    LdsDirect,
    Mode,
    Trapsts,
    /// The bit of MODE that skips vector instructions.
    Vskip,
}
