//! The spec as a reference work: layouts, opcodes, operand codes, comparisons between generations, and lessons.
//!
//! All of it is read from the decoder's own tables, so the two cannot disagree. This module serves the playground's
//! reference views. It changes with them, and is no part of the crate's stable interface.

mod compare;
mod example;
mod form;
mod layout;
mod lessons;
mod operands;
mod search;

pub use compare::{Change, ChangeKind, Stage, Subject, layout_or_kin, span};
pub use form::{Form, Operation};
pub use layout::{Kind, Layout, Prefix, layout, layout_names, layouts, prefixes, size_of};
pub use lessons::{Block, Lesson, Task, lessons};
pub use operands::{OperandCodes, accepted, operand_codes};
pub use search::{Entry, Index};

/// The encoding to compare when none is asked for: every generation has it, and it has changed the most often.
pub const FIRST_COMPARISON: &str = "VOP3";

/// What follows the first column in each row of one kind, in a small spec file that is read at run time.
fn rows(file: &'static str, kind: &str) -> impl Iterator<Item = &'static str> + Clone {
    file.lines().filter_map(move |line| {
        let (first, rest) = line.split_once('|')?;
        (first.trim_ascii() == kind).then_some(rest.trim_ascii())
    })
}
