//! Bytes to an [`Instruction`]: which forms they have, and how long they are. Nothing here judges legality.

mod decoder;
mod instruction;

pub use decoder::Instructions;
pub use instruction::Instruction;
pub(crate) use instruction::Op;
