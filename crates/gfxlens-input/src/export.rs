//! Code as text to paste elsewhere.

use std::fmt::Write;

use gfxlens::Target;
use gfxlens::listing::{Code, Listing};

use crate::Shape;

/// A format to copy code in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Export {
    /// llvm-mc's byte lists.
    Bytes,
    /// Bare dwords.
    Words,
    /// A C array, with the text in comments.
    CArray,
    /// `.long` lines, with the text in comments.
    Long,
}

impl Export {
    /// Every format.
    pub const ALL: [Export; 4] = [Export::Bytes, Export::Words, Export::CArray, Export::Long];

    /// The name that `--emit` takes.
    pub fn name(self) -> &'static str {
        self.facts().0
    }

    /// Completes "Copy as …".
    pub fn title(self) -> &'static str {
        self.facts().1
    }

    /// The shape that reads it back.
    pub fn shape(self) -> Shape {
        self.facts().2
    }

    fn facts(self) -> (&'static str, &'static str, Shape) {
        match self {
            Export::Bytes => ("bytes", "bytes", Shape::Bytes),
            Export::Words => ("words", "dwords", Shape::Words),
            Export::CArray => ("c", "a C array", Shape::Array),
            Export::Long => ("long", ".long lines", Shape::Array),
        }
    }
}

/// The code with one instruction a line. If it is not made of whole dwords, bytes take their place.
pub fn export(code: &Code, target: Target, format: Export) -> String {
    let listing = Listing::new(code.slice(0..usize::MAX), target);
    let instructions = || listing.rows(0..listing.len()).map(|row| row.instruction);
    let whole_words = instructions().all(|instruction| instruction.size().is_multiple_of(4));
    let size = if whole_words && format != Export::Bytes { 4 } else { 1 };
    let (start, prefix, separator, comment) = match format {
        Export::Bytes => ("", "0x", ",", None),
        Export::Words => ("", "", " ", None),
        Export::CArray => ("    ", "0x", ", ", Some(", // ")),
        Export::Long => (if whole_words { ".long " } else { ".byte " }, "0x", ", ", Some(" ; ")),
    };
    let mut text = String::new();
    if format == Export::CArray {
        let _ = writeln!(text, "static const uint{}_t code[] = {{", 8 * size);
    }
    for instruction in instructions() {
        for (index, value) in instruction.bytes().chunks(size).enumerate() {
            text.extend([if index == 0 { start } else { separator }, prefix]);
            text.extend(hex_digits(value.iter().rev()));
        }
        if let Some(comment) = comment {
            let _ = write!(text, "{comment}{instruction}");
        }
        text.push('\n');
    }
    if format == Export::CArray {
        text.push_str("};\n");
    }
    text
}

/// The bytes with each whole dword reversed.
pub fn swap_words(bytes: &[u8]) -> Vec<u8> {
    let mut swapped = bytes.to_vec();
    swapped.chunks_exact_mut(4).for_each(<[u8]>::reverse);
    swapped
}

pub(crate) fn hex_digits<'a>(bytes: impl Iterator<Item = &'a u8>) -> impl Iterator<Item = char> {
    bytes.flat_map(|byte| [byte >> 4, byte & 15]).map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)]))
}
