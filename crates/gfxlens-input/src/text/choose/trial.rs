//! Reads the start of a text in one shape, and has the decoder weigh what comes out.

use std::cell::OnceCell;

use gfxlens::{Generation, Instruction, Status, Target};

use crate::text::read::read;
use crate::text::sink::Sink;
use crate::{Companions, Shape};

/// Enough to tell code from noise, and little enough for every key press.
const WEIGHED_BYTES: usize = 512;

pub(super) const NOTE_COST: usize = 1;
const WARNING_COST: usize = 3;
pub(super) const INVALID_COST: usize = 4;
/// For bytes that are left over after the last dword.
const LEFTOVER_COST: usize = 6;
/// For code that does not end the program, which noise hardly ever does.
const ENDLESS_COST: usize = 2;

pub(super) struct Trial {
    pub shape: Shape,
    pub bytes: Vec<u8>,
    /// Whether it gave bytes and no fault.
    pub is_readable: bool,
    target: Option<Target>,
    costs: [OnceCell<usize>; 2],
}

impl Trial {
    /// `any` is the target to read with; only assembly needs it.
    pub fn new(text: &str, shape: Shape, target: Option<Target>, any: Target) -> Trial {
        let mut sink = Sink::new(0..0);
        read(text, shape, any, &Companions::default(), &mut sink);
        let is_readable = sink.faults.is_empty() && !sink.is_empty();
        Trial { shape, bytes: sink.into_code().bytes.into_owned(), is_readable, target, costs: Default::default() }
    }

    /// How badly it decodes on the target.
    pub fn cost(&self) -> usize {
        *self.costs[0].get_or_init(|| {
            self.target.map_or_else(|| self.least_cost(), |target| cost(&self.bytes, target, usize::MAX))
        })
    }

    /// How badly it decodes on the generation that suits it best, for the target may be wrong too.
    pub fn least_cost(&self) -> usize {
        let others = Generation::all().map(|generation| Target::new(generation.representative()));
        let least = |least, target| cost(&self.bytes, target, least);
        *self.costs[1].get_or_init(|| others.fold(self.target.map_or(usize::MAX, |_| self.cost()), least))
    }

    /// Whether it has no more than the odd fault of real code.
    pub fn looks_like_code(&self) -> bool {
        self.least_cost() <= ENDLESS_COST + NOTE_COST + self.bytes.len().min(WEIGHED_BYTES) / 32
    }
}

/// It stops counting at `most`.
fn cost(bytes: &[u8], target: Target, most: usize) -> usize {
    // A dump of a whole code object is opened as one, in the order that spells its first bytes.
    if bytes.starts_with(b"\x7fELF") || bytes.starts_with(b"__CLANG_OFFLOAD") || bytes.starts_with(b"CCOB") {
        return 0;
    }
    // Zeros say nothing about the order of bytes.
    let zeros =
        if bytes.len() > WEIGHED_BYTES { bytes.iter().take_while(|&&byte| byte == 0).count() / 4 * 4 } else { 0 };
    let sample = &bytes[zeros..(bytes.len() / 4 * 4).min(zeros + WEIGHED_BYTES)];
    let (mut cost, mut ends) = (if bytes.len().is_multiple_of(4) { 0 } else { LEFTOVER_COST }, false);
    let mut rest = sample.len();
    for instruction in target.disassemble(sample) {
        if cost >= most {
            break;
        }
        rest -= instruction.size();
        ends |= instruction.ends_program() && instruction.status() == Status::Ok;
        cost += match instruction.status() {
            Status::Ok => 0,
            Status::Note => NOTE_COST,
            Status::Warning => WARNING_COST,
            Status::Invalid if rest == 0 && is_cut_short(&instruction) => NOTE_COST,
            Status::Invalid => INVALID_COST,
        };
    }
    most.min(cost + if ends { 0 } else { ENDLESS_COST })
}

/// Whether an instruction would be a known one with the bytes that a window has cut off.
fn is_cut_short(instruction: &Instruction) -> bool {
    let mut whole = [0; Instruction::MAX_SIZE];
    whole[..instruction.size()].copy_from_slice(instruction.bytes());
    let whole = instruction.target().decode(&whole);
    whole.is_some_and(|whole| whole.size() > instruction.size() && whole.mnemonic().is_some())
}
