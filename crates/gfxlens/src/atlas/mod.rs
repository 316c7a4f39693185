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
mod operation;
mod record;
mod rows;
mod search;

pub use compare::{Change, ChangeKind, Stage, Subject, generation, layout_or_kin, span};
pub use form::Form;
pub use layout::{Kind, Layout, Prefix, layout, layout_names, layouts, prefixes, size_of};
pub use lessons::{Block, Lesson, Task, lessons};
pub use operands::{OperandCodes, accepted, operand_codes};
pub use operation::Operation;
pub use record::record_example;
pub use search::{Entry, Index, first_dword};

/// The encoding to compare when none is asked for: every generation has it, and it has changed the most often.
pub const FIRST_COMPARISON: &str = "VOP3";
