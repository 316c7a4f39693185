//! Finds AMD GPU machine code in what people hold: pasted dumps and listings, code objects and fat binaries.
//!
//! ```
//! use gfxlens::Target;
//! use gfxlens_input::{Shape, read_text};
//!
//! let reading = read_text("s_endpgm ; bf810000", None, Target::parse("gfx1030")?);
//! assert_eq!(reading.shape, Shape::Listing);
//! assert_eq!(*reading.code.bytes, [0x00, 0x00, 0x81, 0xbf]);
//! # Ok::<(), gfxlens::TargetError>(())
//! ```

mod export;
#[cfg(feature = "files")]
mod file;
mod hint;
pub mod link;
mod rewrite;
mod shape;
mod sniff;
mod text;

use std::fmt;

pub use export::{Export, export, swap_words};
#[cfg(feature = "files")]
pub use file::{Container, Entry, Function, Object};
pub use hint::target_hint;
pub use rewrite::{Rewritten, rewrite, source_span};
pub use shape::Shape;
pub use sniff::{Content, sniff};
pub use text::{Problem, Reading, code_spans, read_text, swapped_shape, without_noise};

/// The most text that is read, and the most code that it may expand to, in bytes.
pub const TEXT_LIMIT: usize = 64 << 20;

/// Why a file cannot be read, as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// A C++ symbol as its source spells it; any other name as it is.
#[cfg(feature = "demangle")]
pub fn demangle(name: &str) -> std::borrow::Cow<'_, str> {
    /// Back references let a short symbol expand exponentially.
    struct Bounded(String);
    impl fmt::Write for Bounded {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.push_str(text);
            if self.0.len() > 16 << 10 { Err(fmt::Error) } else { Ok(()) }
        }
    }
    let mut text = Bounded(String::new());
    let symbol = name.starts_with("_Z").then(|| cpp_demangle::Symbol::new(name).ok()).flatten();
    match symbol.map(|symbol| symbol.structured_demangle(&mut text, &Default::default())) {
        Some(Ok(())) => text.0.into(),
        _ => name.into(),
    }
}
