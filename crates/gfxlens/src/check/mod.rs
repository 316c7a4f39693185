//! What is wrong with an instruction. The decoder is lenient; this is the step that judges, for it and the assembler.

mod constants;
mod dual;
mod findings;
mod fix;
mod images;
mod invalid;
mod judge;
mod quiet;
mod registers;
mod rules;
mod slots;
mod sources;

pub use findings::{Note, Status};
