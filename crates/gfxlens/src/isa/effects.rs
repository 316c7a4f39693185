//! What each form does: to registers, to the program counter and to the wait counters.

use super::bits::Words;
use super::form::GUARDS;
use super::plan::{Pick, SIDE_PICKS};
use super::pool::Run;
use super::register::RegisterFile;

tables!(effects);

/// The unit that runs an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Class {
    /// Arithmetic on one value for the wave.
    ScalarAlu,
    /// Arithmetic on a value for each lane.
    VectorAlu,
    /// Matrix products.
    Matrix,
    /// Access through the scalar cache.
    ScalarMemory,
    /// Buffers, images, and flat, global and scratch memory.
    VectorMemory,
    /// The local and global data shares.
    Lds,
    /// Exports.
    Export,
    /// Waits for counters, delays and `s_nop`.
    Wait,
    /// Branches, barriers, messages and the wave's modes.
    Control,
}

impl Class {
    pub(crate) const ALL: [Self; 9] = {
        use Class::*;
        [ScalarAlu, VectorAlu, Matrix, ScalarMemory, VectorMemory, Lds, Export, Wait, Control]
    };

    /// The variant's name in lower case, with hyphens: `vector-alu`.
    pub fn name(self) -> &'static str {
        ["scalar-alu", "vector-alu", "matrix", "scalar-memory", "vector-memory", "lds", "export", "wait", "control"]
            [self as usize]
    }
}

/// Where a wave goes after an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Flow {
    /// To the next instruction.
    Next,
    /// Elsewhere, or to the next instruction.
    Branch,
    /// Elsewhere.
    Jump,
    /// Elsewhere, with the next instruction's address to return to.
    Call,
    /// Nowhere: it ends.
    End,
}

impl Flow {
    /// The variant's name in lower case.
    pub fn name(self) -> &'static str {
        ["next", "branch", "jump", "call", "end"][self as usize]
    }
}

/// What an instruction does with an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Access {
    /// It uses the value.
    Read,
    /// It replaces the value, in the lanes that EXEC enables.
    Write,
    /// It does both, as to an accumulator.
    ReadWrite,
    /// It can leave a part as it was: the other half, other bytes, or lanes that EXEC enables.
    PartialWrite,
}

impl Access {
    /// The variant's name in lower case, with hyphens: `read-write`.
    pub fn name(self) -> &'static str {
        ["read", "write", "read-write", "partial-write"][self as usize]
    }

    /// Whether the earlier value matters, as it does to a partial write.
    #[inline]
    pub fn reads(self) -> bool {
        self != Self::Write
    }

    /// Whether the value can change.
    #[inline]
    pub fn writes(self) -> bool {
        self != Self::Read
    }
}

/// A count of operations that a wave has started and that are not done yet. Waits test them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Counter {
    /// Before gfx12: vector memory, which from gfx10 means what returns data.
    Vm,
    /// gfx10 and gfx11: vector stores.
    Vs,
    /// Before gfx12: LDS, GDS, scalar memory and messages.
    Lgkm,
    /// Exports, GDS and parameter loads.
    Exp,
    /// From gfx12: vector loads.
    Load,
    /// From gfx12: vector stores.
    Store,
    /// From gfx12: samples and gathers.
    Sample,
    /// From gfx12: ray intersections.
    Bvh,
    /// From gfx12: scalar memory and messages.
    Km,
    /// From gfx12: LDS.
    Ds,
    /// CDNA 5: copies between memory and LDS.
    Async,
    /// CDNA 5: tensor copies.
    Tensor,
    /// CDNA 5: accesses whose address is not yet translated.
    X,
}

impl Counter {
    pub(crate) const ALL: [Self; 13] = {
        use Counter::*;
        [Vm, Vs, Lgkm, Exp, Load, Store, Sample, Bvh, Km, Ds, Async, Tensor, X]
    };

    /// Its name in assembly: `vmcnt`.
    pub fn name(self) -> &'static str {
        let names = [
            "vmcnt",
            "vscnt",
            "lgkmcnt",
            "expcnt",
            "loadcnt",
            "storecnt",
            "samplecnt",
            "bvhcnt",
            "kmcnt",
            "dscnt",
            "asynccnt",
            "tensorcnt",
            "xcnt",
        ];
        names[self as usize]
    }
}

/// Some counters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Counters(u16);

impl Counters {
    const NONE: Self = Self(0);

    const fn with(self, counter: Counter) -> Self {
        Self(self.0 | 1 << counter as u16)
    }

    /// Whether this is one of them.
    pub fn contains(self, counter: Counter) -> bool {
        self.with(counter) == self
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// Each of them.
    pub fn iter(self) -> impl Iterator<Item = Counter> + Clone {
        Counter::ALL.into_iter().filter(move |counter| self.contains(*counter))
    }
}

/// How an operand in the text is used.
#[derive(Clone, Copy)]
pub(crate) struct Usage {
    pub access: Access,
    pub portion: Portion,
    /// M0 is added to its number.
    pub is_indexed: bool,
}

/// Which of an operand's registers are written, if it is written at all.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Portion {
    All,
    /// A compare-and-swap returns one of the two values that it takes.
    LowerHalf,
    /// The origin and the direction, which are the third and fourth parts of a ray's address.
    Ray,
}

/// Registers that the text does not name.
pub(crate) struct Implicit {
    pub file: RegisterFile,
    /// In waves of 32 and of 64.
    pub counts: [u8; 2],
    pub access: Access,
}

pub(crate) struct Effects {
    /// In `GUARDS`: when these are the form's effects.
    guard: u16,
    pub class: Class,
    pub flow: Flow,
    pub counters: Counters,
    usages: Run,
    implicit: Run,
    sides: [Run; 2],
}

/// What is read, or what is written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    Reads,
    Writes,
}

impl Effects {
    /// Those of a form with these bits. The form of an unknown opcode has none.
    #[inline(always)]
    pub fn of(form: u16, words: &Words) -> Option<&'static Self> {
        let own = *FORM_EFFECTS.get(usize::from(form))?;
        if own.length == 1 { EFFECTS.get(usize::from(own.start)) } else { Self::choose(own, words) }
    }

    #[inline(never)]
    fn choose(alternatives: Run, words: &Words) -> Option<&'static Self> {
        let (last, others) = alternatives.of(&EFFECTS).split_last()?;
        Some(others.iter().find(|own| GUARDS[usize::from(own.guard)].holds(words)).unwrap_or(last))
    }

    /// Their keys give the registers of that side: the operands', and then the implicit ones.
    #[inline(always)]
    pub fn side(&self, side: Side) -> &'static [Pick] {
        self.sides[side as usize].of(&SIDE_PICKS)
    }

    /// One for each of the form's operands.
    #[inline]
    pub fn usages(&self) -> &'static [Usage] {
        self.usages.of(&USAGES)
    }

    #[inline]
    pub fn implicit(&self) -> &'static [Implicit] {
        self.implicit.of(&IMPLICIT)
    }
}
