//! Fields and their meanings, of instructions and of other bit layouts.

mod carried;
pub mod descriptor;
mod field;
mod fields;
mod lanes;
mod matrices;
mod meaning;
pub mod record;
mod selection;
mod summary;
mod template;
mod tokens;
mod truth;

pub use field::{Choice, Field};
pub use lanes::LaneSource;
pub use matrices::{Element, Matrix};
pub use selection::{Fill, Selection, Slice};
pub use tokens::{Token, TokenKind};
pub use truth::TruthTable;
