//! Pasted text to code: `clean` takes away noise, `choose` picks a shape, `frame` accounts for what stands around
//! the code, and the shape's reader puts the bytes into a `sink`.

mod anchor;
mod array;
mod assembly;
mod caption;
mod choose;
pub(crate) mod clean;
pub(crate) mod comments;
pub(crate) mod compiled;
mod directive;
pub(crate) mod dump;
mod frame;
mod list;
mod listing;
mod read;
pub(crate) mod registers;
mod scan;
pub(crate) mod sink;
mod string;
mod tokens;
mod values;
mod wave;
mod wrap;

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use gfxlens::listing::Code;
use gfxlens::{Lines, Processor, Target};

use crate::{Companions, Shape, TEXT_LIMIT, sniff};
use choose::Judge;
use clean::Cleaned;
pub(crate) use read::read;
use sink::{Sink, Spelling};
pub use values::{read_values, without_names};
pub use wave::{WaveHint, wave_hint};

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
    /// Of assembly: the line that made each byte.
    pub lines: Lines,
    pub(crate) relocations: Vec<crate::links::Relocation>,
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

/// Reads a text in the given shape, or in the one that it appears to have.
///
/// The target assembles, judges between readings and checks a listing's text. The bytes of a given shape other than
/// assembly do not depend on it.
pub fn read_text(text: &str, shape: Option<Shape>, target: Target) -> Reading {
    read_text_for(text, shape, Some(target))
}

/// Like [`read_text`], for a target that may be unknown. Assembly is then read for the newest processor.
pub fn read_text_for(text: &str, shape: Option<Shape>, target: Option<Target>) -> Reading {
    read_text_with(text, shape, target, &Companions::default())
}

/// Like [`read_text_for`], with the files and symbols that assembly can draw on.
pub fn read_text_with(text: &str, shape: Option<Shape>, target: Option<Target>, companions: &Companions) -> Reading {
    let any = target.unwrap_or_else(|| Target::new(Processor::all().last().expect("there are processors")));
    if text.len() > TEXT_LIMIT {
        let problem = Problem { line: 1, column: 1, span: 0..0, message: sniff::too_much_text() };
        let shape = shape.unwrap_or(Shape::Words);
        return Reading {
            shape,
            code: Code::default(),
            problems: vec![problem],
            remarks: vec![],
            lines: Lines::default(),
            relocations: vec![],
        };
    }
    let cleaned = Cleaned::new(text);
    let mut sink = Sink::new(0..0);
    if cleaned.is_diff {
        sink.remark("This is a diff: its new side was read.");
    }
    let judge = Judge { text: &cleaned.text, target, any };
    let (is_chosen, shape) = (shape.is_some(), shape.unwrap_or_else(|| judge.choose(&mut sink)));
    let objections = sink.faults.len();
    read(&cleaned.text, shape, any, companions, &mut sink);
    target.inspect(|&target| caption::check(&cleaned.text, target, &mut sink));
    if !is_chosen && objections == 0 {
        doubt(judge, shape, &mut sink);
    }
    if sink.is_empty() && sink.faults.is_empty() && scan::has_content(&cleaned.text) {
        let start = cleaned.text.len() - cleaned.text.trim_start().len();
        sink.remarks.clear();
        sink.fault(start..start, || {
            "No machine code was found. Give bytes, 32-bit words, a dump, a listing or assembly.".into()
        });
    }
    let problems = locate(text, &cleaned, std::mem::take(&mut sink.faults));
    let (remarks, lines) = (std::mem::take(&mut sink.remarks), std::mem::take(&mut sink.lines));
    let relocations = std::mem::take(&mut sink.relocations);
    Reading { shape, code: sink.into_code(), problems, remarks, lines, relocations }
}

/// Says what is odd about a reading that was not asked for.
fn doubt(judge: Judge, shape: Shape, sink: &mut Sink) {
    if let Some((_, message)) = sink.faults.first_mut() {
        message.extend(judge.way_out(shape).map(Shape::advice));
    } else if sink.len() > 4 && !sink.len().is_multiple_of(4) && !matches!(shape, Shape::Listing | Shape::Assembly) {
        sink.remark(&format!("{} bytes are not whole dwords, so a number may be missing or not be code.", sink.len()));
    }
}

/// The parts of a text that are taken as code, in order. None crosses the end of a line.
pub fn code_spans(text: &str, shape: Shape, target: Target) -> Vec<Range<usize>> {
    code_spans_with(text, shape, target, &Companions::default())
}

/// Like [`code_spans`], with the files and symbols that assembly can draw on.
pub fn code_spans_with(text: &str, shape: Shape, target: Target, companions: &Companions) -> Vec<Range<usize>> {
    if text.len() > TEXT_LIMIT {
        return vec![];
    }
    let cleaned = Cleaned::new(text);
    let mut sink = Sink::new(0..usize::MAX);
    read(&cleaned.text, shape, target, companions, &mut sink);
    // A repeat goes back to its first line.
    sink.cells.sort_by_cached_key(|cell| cell.span.start);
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
pub fn without_noise(text: &str) -> Cow<'_, str> {
    if text.len() > TEXT_LIMIT {
        return text.into();
    }
    let cleaned = Cleaned::new(text).text;
    match frame::without_commands(&cleaned, None).text {
        Cow::Owned(text) => text.into(),
        Cow::Borrowed(_) => cleaned,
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
