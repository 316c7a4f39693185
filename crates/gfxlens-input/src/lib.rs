//! Finds AMD GPU machine code in what people hold: pasted dumps and listings, code objects and fat binaries.
//!
//! [`open`] takes a text or a file with the user's [`Choices`], and gives one [`Program`]. The command line, the npm
//! package and the playground all go through it, so they read an input alike.
//!
//! ```
//! use gfxlens_input::{Choices, Input, Shape, open};
//!
//! let mut choices = Choices::default();
//! choices.gpu = Some("gfx1030".into());
//! let program = open(Input::Text("s_endpgm ; bf810000"), &choices)?;
//! assert_eq!(program.shape, Some(Shape::Listing));
//! assert_eq!(*program.code.bytes, [0x00, 0x00, 0x81, 0xbf]);
//! # Ok::<(), gfxlens_input::OpenError>(())
//! ```

mod assembly_fit;
mod companions;
mod contents;
#[cfg(feature = "demangle")]
mod demangle;
#[cfg(feature = "diff")]
pub mod diff;
mod error;
mod export;
#[cfg(feature = "files")]
mod file;
mod hint;
pub mod link;
mod links;
mod open;
mod revalue;
mod rewrite;
mod shape;
mod sniff;
mod source_map;
mod start;
mod text;
mod wave;

pub use assembly_fit::{AssemblyFit, rank_assembly};
pub use companions::Companions;
pub use contents::{Argument, Entry, Function, Object, Usage};
#[cfg(feature = "demangle")]
pub use demangle::demangle;
pub use error::{Error, TEXT_LIMIT};
pub use export::{Export, export, swap_words};
#[cfg(feature = "files")]
pub use file::Container;
pub use hint::target_hint;
pub use open::{
    Choices, Input, Launch, Location, OpenError, Patch, Program, ReadAs, Reference, Resources, Source, open,
    open_source, open_text, split_record, values,
};
pub use revalue::rewrite_value;
pub use rewrite::{InstructionEdit, Rewritten, rewrite, rewrite_with, source_span, source_span_with};
pub use shape::Shape;
pub use sniff::{Content, decode_text, sniff};
pub use source_map::SourceLine;
pub use start::split_start;
pub use text::{
    Problem, Reading, WaveHint, code_spans, code_spans_with, read_text, read_text_for, read_text_with, read_values,
    swapped_shape, wave_hint, without_names, without_noise,
};
pub use wave::{Held, Wave, absence};
