//! Changing an instruction's bits without touching its neighbours.

use gfxlens::{Instruction, Target};

/// A run of changes to one instruction. One that makes it longer or shorter adds or drops dwords of its own, and a
/// dword that was dropped comes back when it is needed again. So two flips of a bit give back what was there.
///
/// ```
/// use gfxlens_input::InstructionEdit;
///
/// let code = [0xff, 0x02, 0x02, 0x10, 0x9a, 0x99, 0x99, 0x3e]; // v_mul_f32 v1, 0.3, v1
/// let mut edit = InstructionEdit::new(gfxlens::Target::parse("gfx1030")?.decode(&code).unwrap());
/// assert_eq!(edit.change(&[0xf0]), [0xf0, 0x02, 0x02, 0x10]);
/// assert_eq!(edit.change(&[0xff]), code);
/// # Ok::<(), gfxlens::TargetError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InstructionEdit {
    target: Target,
    /// The instruction's bytes, then those that it has had, then zeros.
    memory: [u8; Instruction::MAX_SIZE],
    /// Its size at the start, without what it borrowed.
    own: usize,
    /// The size that its bits asked for, if the code ended before that.
    uncut: Option<usize>,
    /// What follows it, and is shown as a literal that it may not have.
    borrowed: Vec<u8>,
    is_borrowing: bool,
    /// Its size now, without what it borrowed.
    size: usize,
}

impl InstructionEdit {
    /// Starts from an instruction as it was decoded in its place.
    pub fn new(instruction: Instruction) -> InstructionEdit {
        // Zeros are no neighbour: they are what an earlier edit added.
        let has_neighbour = |own: &usize| instruction.bytes()[*own..].iter().any(|&byte| byte != 0);
        let own = Some(legal_size(&instruction)).filter(has_neighbour).unwrap_or(instruction.size());
        let (bytes, borrowed) = instruction.bytes().split_at(own);
        let mut memory = [0; Instruction::MAX_SIZE];
        memory[..own].copy_from_slice(bytes);
        let target = instruction.target();
        let uncut = target.decode(&memory).map(|whole| whole.size()).filter(|&size| size > instruction.size());
        InstructionEdit {
            target,
            memory,
            own,
            uncut,
            borrowed: borrowed.to_vec(),
            is_borrowing: !borrowed.is_empty(),
            size: own,
        }
    }

    /// Overwrites the start of the instruction. Returns the bytes that stand in place of the one given to `new`.
    pub fn change(&mut self, mut bytes: &[u8]) -> Vec<u8> {
        if self.is_borrowing && bytes.len() == self.own + self.borrowed.len() {
            self.borrowed = bytes[self.own..].to_vec();
            bytes = &bytes[..self.own];
        }
        self.memory.iter_mut().zip(bytes).for_each(|(old, new)| *old = *new);
        let Some(whole) = self.target.decode(&self.memory) else { return Vec::new() };
        self.is_borrowing = !self.borrowed.is_empty()
            && whole.size() == self.own + self.borrowed.len()
            && legal_size(&whole) == self.own;
        let keeps_size = self.is_borrowing || self.uncut == Some(whole.size()) || self.own < 4;
        self.size = if keeps_size { self.own } else { whole.size() };
        [&self.memory[..self.size], &self.borrowed].concat()
    }

    /// For code that cannot move: the last change's bytes, filled up to the old length with `s_nop 0`.
    /// `None` if the instruction has grown.
    pub fn padded(&self) -> Option<Vec<u8>> {
        let nops = self.target.assemble("s_nop 0").bytes.into_iter().cycle().take(self.own.checked_sub(self.size)?);
        Some(self.memory[..self.size].iter().copied().chain(nops).chain(self.borrowed.iter().copied()).collect())
    }
}

/// The size without a literal that the processor would not fetch. The decoder does not miss such a one.
fn legal_size(instruction: &Instruction) -> usize {
    let is_whole = |size: &usize| {
        let shorter = instruction.target().decode(&instruction.bytes()[..*size]);
        shorter.is_some_and(|shorter| shorter.mnemonic().is_some() && shorter.mnemonic() == instruction.mnemonic())
    };
    (4..instruction.size()).step_by(4).find(is_whole).unwrap_or(instruction.size())
}
