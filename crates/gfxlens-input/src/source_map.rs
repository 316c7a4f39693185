//! The line of source that each instruction was compiled from.

use std::fmt;

use gfxlens::listing::printable;
use serde::{Deserialize, Serialize};

/// A place in a source file. It is displayed as llvm-symbolizer does: `/src/gemm.cl:12:5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SourceLine<'a> {
    /// The path that the compiler saw.
    pub file: &'a str,
    /// From 1. It is 0 for code that the compiler gives to no line.
    pub line: u32,
    /// From 1, or 0 for the whole line.
    pub column: u32,
}

impl fmt::Display for SourceLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SourceMap {
    files: Vec<String>,
    /// Each offset of the code at which the place changes, in order.
    changes: Vec<(usize, Option<Spot>)>,
}

/// A file by its number, a line and a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Spot(pub u32, pub u32, pub u32);

impl SourceMap {
    /// Adds the file that is named by these parts, each of which is relative to those before it unless it is absolute.
    pub fn add_file(&mut self, parts: &[&str]) -> u32 {
        let is_absolute = |part: &&str| part.starts_with(['/', '\\']) || matches!(part.get(1..3), Some(":\\" | ":/"));
        let mut path = String::new();
        for part in parts[parts.iter().rposition(is_absolute).unwrap_or(0)..].iter().filter(|part| !part.is_empty()) {
            path.extend((!path.is_empty() && !path.ends_with(['/', '\\'])).then_some('/'));
            path += &printable(part);
        }
        self.files.push(path);
        self.files.len() as u32 - 1
    }

    /// Offsets must come in order. Of several places at one offset, the last holds.
    pub fn push(&mut self, offset: usize, spot: Option<Spot>) {
        if self.changes.last().and_then(|(_, last)| *last) != spot {
            self.changes.push((offset, spot));
        }
    }

    pub fn at(&self, offset: usize) -> Option<SourceLine<'_>> {
        let Spot(file, line, column) = self.changes[..self.changes.partition_point(|own| own.0 <= offset)].last()?.1?;
        Some(SourceLine { file: self.files.get(file as usize)?, line, column })
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }
}
