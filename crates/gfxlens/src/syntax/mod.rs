//! Values as text, in both directions. Each kind of slot has its printing and its reading side by side.

mod constant;
pub(crate) mod cursor;
mod expression;
mod immediates;
mod lanes;
mod line;
mod memory;
mod numbers;
mod pieces;
mod printer;
mod quiet;
mod reader;
mod register;
pub(crate) mod signature;
mod slot;
mod source;
pub(crate) mod term;

pub(crate) use constant::{literal_slot_spelling, long_literal_fits, source_spelling};
pub(crate) use immediates::{VERSION_FLAGS, version_symbol};
pub(crate) use line::Piece;
pub(crate) use memory::{COMPONENTS, parse_early_format};
pub(crate) use printer::Printer;
pub(crate) use reader::Reader;
pub(crate) use slot::parse_slot;
pub(crate) use source::Typed;
