//! The instruction sets as data: bits, targets, and the types of the tables that the build makes from `spec/`.
//!
//! Each module declares some types, and then takes the tables of those types from the `tables!` macro.

include!(concat!(env!("OUT_DIR"), "/tables.rs"));

#[macro_use]
mod flags;

pub(crate) mod bits;
pub(crate) mod codes;
pub(crate) mod effects;
pub(crate) mod encoding;
pub(crate) mod field;
pub(crate) mod float;
pub(crate) mod form;
pub(crate) mod history;
pub(crate) mod lanes;
pub(crate) mod meanings;
pub(crate) mod opcode;
pub(crate) mod plan;
pub(crate) mod pool;
pub(crate) mod processor;
pub(crate) mod record;
pub(crate) mod register;
mod register_slot;
pub(crate) mod scheduling;
pub(crate) mod slot;
mod suffix;
pub(crate) mod suggest;
pub(crate) mod target;
pub(crate) mod values;
