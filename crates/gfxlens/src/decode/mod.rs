//! Bytes to an [`Instruction`]: which forms they have, and how long they are. Nothing here judges legality.

#[cfg(test)]
mod cases;
mod decoder;
mod instruction;

#[cfg(test)]
pub(crate) use cases::quiet_cases;
pub(crate) use decoder::Decoder;
pub use decoder::Instructions;
pub use instruction::Instruction;
pub(crate) use instruction::Op;
