//! Pasted text to code: clean it, choose a shape, and run that shape's reader.

mod array;
mod assembly;
pub(crate) mod clean;
mod detect;
pub(crate) mod dump;
mod list;
mod listing;
mod scan;
pub(crate) mod sink;
mod string;

use std::fmt;
use std::ops::Range;

use gfxlens::Target;
use gfxlens::listing::Code;

use crate::{Shape, TEXT_LIMIT, sniff};
use clean::Cleaned;
use sink::{Sink, Spelling};

/// What a text holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// How it was read.
    pub shape: Shape,
    /// All that could be read.
    pub code: Code<'static>,
    /// What could not, in order, up to a hundred. Bytes may be missing at each.
    pub problems: Vec<Problem>,
    /// What was ambiguous or passed over.
    pub remarks: Vec<String>,
}

/// A fault in the text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// The bytes of the text that are at fault.
    pub span: Range<usize>,
    /// The cause, and a way out where there is one.
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

/// Reads a text in the given shape, or in the one that it appears to have. Only assembly needs the target.
pub fn read_text(text: &str, shape: Option<Shape>, target: Target) -> Reading {
    if text.len() > TEXT_LIMIT {
        let problem = Problem { line: 1, column: 1, span: 0..0, message: sniff::too_much_text() };
        let shape = shape.unwrap_or(Shape::Words);
        return Reading { shape, code: Code::default(), problems: vec![problem], remarks: vec![] };
    }
    let cleaned = Cleaned::new(text);
    let mut sink = Sink::new(0..0);
    if cleaned.is_diff {
        sink.remark("This is a diff: its new side was read.");
    }
    let shape = shape.unwrap_or_else(|| detect::shape(&cleaned.text, &mut sink));
    read(&cleaned.text, shape, target, &mut sink);
    if sink.is_empty() && sink.faults.is_empty() && scan::has_content(&cleaned.text) {
        let start = cleaned.text.len() - cleaned.text.trim_start().len();
        sink.remarks.clear();
        sink.fault(start..start, || {
            "No machine code was found. Give bytes, 32-bit words, a dump, a listing or assembly.".into()
        });
    }
    let problems = locate(text, &cleaned, std::mem::take(&mut sink.faults));
    let remarks = std::mem::take(&mut sink.remarks);
    Reading { shape, code: sink.into_code(), problems, remarks }
}

/// The parts of a text that are taken as code, in order. None crosses the end of a line.
pub fn code_spans(text: &str, shape: Shape, target: Target) -> Vec<Range<usize>> {
    if text.len() > TEXT_LIMIT {
        return vec![];
    }
    let cleaned = Cleaned::new(text);
    let mut sink = Sink::new(0..usize::MAX);
    read(&cleaned.text, shape, target, &mut sink);
    let mut spans: Vec<Range<usize>> = vec![];
    for cell in sink.cells.iter().filter(|cell| !matches!(cell.spelling, Spelling::Caption | Spelling::Characters)) {
        let whole = cleaned.original(cell.span.clone());
        let mut start = whole.start;
        for part in text[whole].split(['\n', '\r']) {
            match spans.last_mut() {
                _ if part.is_empty() => {}
                Some(last) if start <= last.end => last.end = last.end.max(start + part.len()),
                _ => spans.push(start..start + part.len()),
            }
            start += part.len() + 1;
        }
    }
    spans
}

/// The shape that reads a text as `reading` did, but with the bytes of each dword reversed, if one does.
pub fn swapped_shape(text: &str, reading: &Reading, target: Target) -> Option<Shape> {
    let shape = reading.shape.swapped()?;
    let other = read_text(text, Some(shape), target);
    let mut wanted = reading.code.bytes.to_vec();
    wanted.chunks_exact_mut(4).for_each(<[u8]>::reverse);
    (other.problems.len() <= reading.problems.len() && *other.code.bytes == wanted).then_some(shape)
}

/// The text without colour codes, odd spaces, Markdown and quoting. Its lines keep their numbers.
pub fn without_noise(text: &str) -> std::borrow::Cow<'_, str> {
    if text.len() > TEXT_LIMIT { text.into() } else { Cleaned::new(text).text }
}

pub(crate) fn read(text: &str, shape: Shape, target: Target, sink: &mut Sink) {
    match shape {
        Shape::Array => array::read(text, sink),
        Shape::Dump | Shape::DumpLe => dump::read(text, shape == Shape::DumpLe, sink),
        Shape::Listing => listing::read(text, sink),
        Shape::String => string::read(text, sink),
        Shape::Assembly => assembly::read(text, target, sink),
        _ => list::read(text, shape, sink),
    }
}

/// Finds the faults of the cleaned text in the original, in one pass over it.
fn locate(text: &str, cleaned: &Cleaned, faults: Vec<(Range<usize>, String)>) -> Vec<Problem> {
    let (mut line, mut column) = (1, 1);
    let mut characters = text.char_indices().peekable();
    let problem = |(span, message)| {
        let span = cleaned.original(span);
        while let Some((index, c)) = characters.next_if(|&(index, _)| index < span.start) {
            let ends_line = c == '\n' || (c == '\r' && !text[index..].starts_with("\r\n"));
            (line, column) = if ends_line { (line + 1, 1) } else { (line, column + usize::from(c != '\u{feff}')) };
        }
        Problem { line, column, span, message }
    };
    faults.into_iter().map(problem).collect()
}
