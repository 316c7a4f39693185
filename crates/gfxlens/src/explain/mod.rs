//! Fields and their meanings, of instructions and of other bit layouts.

pub mod descriptor;
mod field;
mod fields;
mod meaning;
mod record;
mod template;
mod tokens;

pub use field::{Choice, Field};
pub use tokens::{Token, TokenKind};
