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
//! [`Instruction::operands`] gives each operand as a typed value, with what the instruction does to it. The implicit
//! ones come last. None of this allocates.
//!
//! ```
//! use gfxlens::{Access, Class, Constant, Flow, Operand, RegisterFile};
//!
//! let target = gfxlens::Target::parse("gfx1030")?;
//! let code = target.assemble("v_fmac_f32 v2, -s7, 0x41200000").bytes;
//! let instruction = target.decode(&code).unwrap();
//! for used in instruction.operands() {
//!     match used.operand {
//!         Operand::Registers { registers, modifiers, .. } => match registers.file {
//!             RegisterFile::Vector => assert_eq!((registers.first, used.access), (2, Access::ReadWrite)),
//!             RegisterFile::Scalar => assert!(registers.first == 7 && modifiers.neg),
//!             file => assert!(file == RegisterFile::Exec && used.is_implicit()),
//!         },
//!         Operand::Constant { constant: Constant::Literal(bits), .. } => assert_eq!(f32::from_bits(bits), 10.0),
//!         other => unreachable!("{other:?}"),
//!     }
//! }
//! assert_eq!(instruction.reads().to_string(), "v2, s7, exec_lo");
//! assert_eq!(instruction.writes().iter().map(|register| register.to_string()).collect::<Vec<_>>(), ["v2"]);
//! assert_eq!((instruction.class(), instruction.flow()), (Some(Class::VectorAlu), Some(Flow::Next)));
//! assert_eq!(instruction.opcode(), gfxlens::Opcode::find("v_fmac_f32"));
//! # Ok::<(), gfxlens::TargetError>(())
//! ```
//!
//! The crate needs `alloc` but not `std`, and has no `unsafe` code.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

pub mod analysis;
mod asm;
#[doc(hidden)]
pub mod atlas;
mod check;
mod decode;
mod describe;
pub mod diagram;
mod explain;
pub mod identify;
mod isa;
pub mod listing;
pub mod occupancy;
mod operand;
pub mod picture;
mod syntax;

pub use asm::{
    AssembledLine, Assembly, AssemblyError, AssemblyOptions, Completion, Include, Label, Lines, Place, is_mnemonic,
};
pub use check::{Note, Status};
pub use decode::{Instruction, Instructions};
pub use describe::{Describer, describe};
pub use explain::{
    Choice, Element, Field, Fill, LaneSource, Matrix, Selection, Slice, Token, TokenKind, TruthTable, descriptor,
    record,
};
pub use isa::bits::{BitRange, Bits};
pub use isa::codes::InlineFloat;
pub use isa::effects::{Access, Class, Counter, Counters, Flow};
pub use isa::field::Role;
pub use isa::opcode::Opcode;
pub use isa::processor::{Generation, Processor, Relative, WaveSize};
pub use isa::register::{Register, RegisterFile, Registers};
pub use isa::target::{Llvm, Target, TargetError};
pub use operand::{
    Address, Banked, Constant, Half, InputModifiers, Modifier, Operand, RegisterList, Swizzle, UsedOperand,
};
