//! Fields and their meanings, of instructions and of other bit layouts.

pub mod descriptor;
mod field;
mod fields;
mod lanes;
mod matrices;
mod meaning;
mod record;
mod template;
mod tokens;

pub use field::{Choice, Field};
pub use lanes::LaneSource;
pub use matrices::{Element, Matrix};
pub use tokens::{Token, TokenKind};
