//! Disassembles, explains and assembles AMD GPU machine code, for every GCN, RDNA and CDNA generation.
//!
//! ```
//! let target = gfxlens::Target::parse("gfx1030")?;
//! let code = [0x03, 0x00, 0x4b, 0xd5, 0x07, 0x13, 0x10, 0x84];
//! for instruction in target.disassemble(&code) {
//!     assert_eq!(instruction.to_string(), "v_fma_f32 v3, v7, s9, -v4");
//! }
//! # Ok::<(), gfxlens::TargetError>(())
//! ```
//!
//! Everything starts from a [`Target`]. Any bytes decode to an [`Instruction`], whose text is LLVM's.
//! [`Instruction::fields`] says what each bit means, [`Instruction::notes`] what is wrong, and
//! [`Target::assemble`] turns text back into bytes.
//!
//! ```
//! let target = gfxlens::Target::parse("gfx1030")?;
//! let code = target.assemble("v_mov_b32 v2, v7").bytes;
//! let instruction = target.decode(&code).unwrap();
//! let source = instruction.fields().into_iter().find(|field| field.name == "SRC0").unwrap();
//! assert_eq!((source.value, source.meaning.as_str()), (0x107, "v7"));
//! # Ok::<(), gfxlens::TargetError>(())
//! ```
//!
//! The crate needs `alloc` but not `std`, and has no `unsafe` code.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod asm;
#[doc(hidden)]
pub mod atlas;
mod bits;
mod check;
mod codec;
mod decode;
mod describe;
pub mod descriptor;
pub mod diagram;
mod explain;
mod float;
pub mod identify;
pub mod listing;
mod operand;
mod print;
mod suggest;
mod tables;
mod target;

pub use asm::{AssembledLine, Assembly, AssemblyError, Completion, Label, is_mnemonic};
pub use bits::{BitRange, Bits};
pub use check::{Note, Status};
pub use decode::{Instruction, Instructions};
pub use describe::describe;
pub use explain::{Choice, Field, Role};
pub use print::{Token, TokenKind};
pub use target::{Generation, Processor, Target, TargetError, WaveSize};
