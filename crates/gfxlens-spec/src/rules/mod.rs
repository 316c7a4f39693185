//! The rules that turn a row's signature and traits into the tokens of each of its forms.

mod dual;
mod placements;
mod row;
mod vector;

pub(crate) use placements::{placements, unknown_signature};
pub(crate) use row::{Instruction, check_trait};
