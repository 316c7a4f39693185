//! The fixes and the encodings that need the assembler's word.

use super::instruction::assemble_instruction;
use crate::check::Status;
use crate::decode::Instruction;

impl Instruction {
    /// The nearest encoding of the same instruction whose status is `Ok`, if this one's is not and one is found.
    ///
    /// Its size can differ. Notes are mended one by one, each by changing the fewest of the bits that it blames.
    /// Where [`Instruction::concern`] is `Ok` this only changes filler, which front ends do not offer as a fix.
    pub fn fix(&self) -> Option<Self> {
        self.mended(Self::reencoded)
    }

    /// What the text assembles to, where it does.
    pub fn reencoded(&self) -> Option<Self> {
        match self.status() {
            Status::Ok => Some(self.refilled()),
            Status::Invalid => None,
            _ => assemble_instruction(self.target, &self.text()),
        }
    }
}
