//! The tokens of shapes as slots.

mod arguments;
mod register;
mod slot;
mod types;

pub(crate) use register::{BANKS, Register};
pub(crate) use slot::{Kind, Nature, Presence, Slot, is_kind};
pub(crate) use types::Type;
