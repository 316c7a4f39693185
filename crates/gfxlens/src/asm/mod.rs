//! The assembler. It walks the same forms as the decoder, backwards, and shares its rules of legality.

mod assembler;
mod data;
mod encoder;
mod fix;
mod instruction;
mod lookup;
mod statements;

pub use assembler::{AssembledLine, Assembly, AssemblyError, Label};
pub use lookup::{Completion, is_mnemonic};
