//! The assembler: expand macros, read statements, encode. It walks the same forms as the decoder, backwards, and
//! shares its rules of legality.

mod advice;
mod assembler;
mod assembly;
mod conditions;
mod data;
mod dialect;
mod encoder;
mod expander;
mod fix;
mod fixups;
mod input;
mod instruction;
mod lookup;
mod macros;
mod pass;
mod sections;
mod symbols;

pub use assembly::{AssembledLine, Assembly, AssemblyError, AssemblyOptions, Include, Label, Lines, Place};
pub use lookup::{Completion, is_mnemonic};
