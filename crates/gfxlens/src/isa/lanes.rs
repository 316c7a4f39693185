//! The rows of `spec/lanes.txt`: patterns across lanes, and the layouts of matrix products.

use super::opcode::Opcode;
use super::processor::{Processor, Processors};
use super::scheduling::{Fact, find};

tables!(lanes);

/// A named value of DPP_CTRL. Left is towards the lower lanes.
#[derive(Clone, Copy)]
pub(crate) enum Dpp {
    RowLeft,
    RowRight,
    RowRotate,
    WaveLeft,
    WaveRotateLeft,
    WaveRight,
    WaveRotateRight,
    RowMirror,
    HalfMirror,
    LastOfRow,
    LastOfHalf,
    RowShare,
    RowXor,
}

/// The pattern of a control that has a name, and its amount.
pub(crate) fn dpp(control: u32) -> Option<(Dpp, u32)> {
    DPP.iter().rfind(|(first, _)| *first <= control).map(|(first, pattern)| (*pattern, control - first))
}

/// What an opcode that is there to move data between lanes does.
#[derive(Clone, Copy)]
pub(crate) enum Permute {
    Swizzle,
    /// Two scalars have four bits for each lane of a row: the lane that it reads there.
    Select,
    /// The same, in the other row of its pair.
    SelectAcross,
    OtherHalf,
    SwapRows,
    SwapHalves,
    /// For these, one scalar has an amount and the next the width of a group.
    GroupShare,
    GroupUp,
    GroupDown,
    GroupXor,
}

pub(crate) fn permute(opcode: Opcode) -> Option<Permute> {
    pattern(&PERMUTES, opcode)
}

/// What OPSEL and OPSEL_HI pick, where that is not one half of each 16-bit operand.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Halves {
    /// The halves of each source for the low result, and for the high one.
    Packed,
    /// The low result is a half of the first source, and the high one a half of the second.
    Gathered,
    /// OPSEL_HI says which sources have 16 bits. The result has 32, or is one half of its register.
    Mixed,
    MixedLow,
    MixedHigh,
    /// Bytes, scales or lanes.
    Other,
}

pub(crate) fn halves(opcode: Opcode) -> Option<Halves> {
    pattern(&HALVES, opcode)
}

fn pattern<T: Copy>(rows: &[(&[u16], T)], opcode: Opcode) -> Option<T> {
    rows.iter().find(|(opcodes, _)| opcodes.contains(&(opcode.index() as u16))).map(|(_, pattern)| *pattern)
}

/// How a matrix is dealt to the lanes. Neighbouring lanes hold the rows of A, and the columns of the others.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Formula {
    /// The next lanes hold other blocks, and those after them the next run.
    Blocks,
    /// Each 16 lanes hold all of A and of B, and an element of C or D takes a whole register.
    Copies,
    /// Lanes 16 to 31 hold every other run. In a wave of 64, the upper half of the registers goes to the upper lanes.
    Tiles,
}

pub(crate) struct Product {
    pub formula: Formula,
    /// For A and for B: an element's bits, and the longest run that such elements have.
    pub runs: [&'static [(u32, u32)]; 2],
    /// The run of C and D.
    pub rows: u32,
    pub doubles: bool,
    /// CBSZ, ABID and BLGP choose the lanes of A and B.
    pub broadcasts: bool,
    /// It has those fields, and nothing is defined unless they are 0.
    pub fixed: bool,
    /// A keeps two of every four elements, and D is C too.
    pub sparse: bool,
    /// C and D have 16 bits, in the half that OPSEL chooses.
    pub halves: bool,
}

/// A product's layout, with its M, N and K.
pub(crate) fn product(opcode: Opcode, processor: Processor) -> Option<(&'static Product, [u32; 3])> {
    let (_, shape) = SHAPES.iter().find(|(own, _)| usize::from(*own) == opcode.index())?;
    Some((find(&PRODUCTS, opcode, processor)?, shape.map(u32::from)))
}
