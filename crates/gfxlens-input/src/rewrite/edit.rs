//! What every way of patching a text works from.

use std::ops::Range;

use gfxlens::Target;
use gfxlens::listing::Code;

use crate::text::sink::{Cell, Spelling};

/// A stretch of the cleaned text, and what takes its place.
pub(super) type Patch = (Range<usize>, String);

/// Whether a cell only repeats what others spell.
pub(super) fn is_echo(cell: &Cell) -> bool {
    matches!(cell.spelling, Spelling::Caption | Spelling::Characters)
}

/// Some bytes of a text, and those that are to take their place.
pub(super) struct Edit<'a> {
    /// The cleaned text.
    pub text: &'a str,
    pub target: Target,
    pub old: Range<usize>,
    pub new: &'a [u8],
    pub before: &'a Code<'a>,
    pub wanted: &'a Code<'a>,
}

impl Edit<'_> {
    /// How many bytes the code gains.
    pub fn growth(&self) -> isize {
        self.new.len() as isize - self.old.len() as isize
    }

    /// The lines that a span touches, without the last one's ending.
    pub fn lines_of(&self, span: &Range<usize>) -> Range<usize> {
        let start = self.text[..span.start].rfind('\n').map_or(0, |newline| newline + 1);
        start..self.text[span.end..].find(['\r', '\n']).map_or(self.text.len(), |ending| span.end + ending)
    }

    pub fn is_done_in(&self, code: &Code, is_assembled: bool) -> bool {
        // In assembly a change of length rightly moves labels and alignment too.
        if is_assembled && self.growth() != 0 {
            return code.bytes.get(self.old.start..self.old.start + self.new.len()) == Some(self.new);
        }
        code.bytes == self.wanted.bytes && code.regions == self.wanted.regions && code.marks == self.wanted.marks
    }
}
