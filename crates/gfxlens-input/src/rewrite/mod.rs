//! Changes the bytes that a text spells, and keeps the rest of it.
//!
//! Each way of patching a text is only a proposal: it is taken if reading the result gives the code that is wanted.

mod addresses;
mod anew;
mod echoes;
mod edit;
mod instruction;
mod numbers;
mod statement;

use std::ops::Range;

use gfxlens::Target;
use gfxlens::listing::Code;

use crate::companions::Companions;
use crate::shape::Shape;
use crate::text::clean::Cleaned;
use crate::text::read_text_with;
use crate::text::sink::{Cell, Sink, Spelling};
use crate::{TEXT_LIMIT, text};
use edit::{Edit, Patch, is_echo};

pub use instruction::InstructionEdit;

/// A text after an edit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rewritten {
    /// The new text.
    pub text: String,
    /// Its shape, which differs from the old one where that could not hold the edit.
    pub shape: Shape,
}

/// The part of a text that spells some of its bytes.
pub fn source_span(text: &str, shape: Shape, target: Target, bytes: Range<usize>) -> Option<Range<usize>> {
    source_span_with(text, shape, target, &Companions::default(), bytes)
}

/// Like [`source_span`], with the files and symbols that assembly can draw on. A macro's bytes give its call.
pub fn source_span_with(
    text: &str,
    shape: Shape,
    target: Target,
    companions: &Companions,
    bytes: Range<usize>,
) -> Option<Range<usize>> {
    let cleaned = Cleaned::new(Some(text).filter(|text| text.len() <= TEXT_LIMIT)?);
    let sink = watch(&cleaned, shape, target, companions, bytes);
    let spans = sink.cells.iter().filter(|cell| !is_echo(cell)).map(|cell| cell.span.clone());
    Some(cleaned.original(spans.reduce(|all, span| all.start.min(span.start)..all.end.max(span.end))?))
}

/// Puts `new` in place of the bytes `old`. Comments stay, later addresses move along, and text that repeats what the
/// bytes say is brought up to date. Where the format cannot take the edit (half of a 64-bit value, a repeated line),
/// the code is written again with its comments: as words, or as a listing if it has addresses or names to keep.
pub fn rewrite(text: &str, shape: Shape, target: Target, old: Range<usize>, new: &[u8]) -> Rewritten {
    rewrite_with(text, shape, target, &Companions::default(), old, new)
}

/// Like [`rewrite`], with the files and symbols that assembly can draw on. No one line can hold an edit of what a
/// macro, a repeat or an included file made, so that gives the code written again.
pub fn rewrite_with(
    text: &str,
    shape: Shape,
    target: Target,
    companions: &Companions,
    old: Range<usize>,
    new: &[u8],
) -> Rewritten {
    if text.len() > TEXT_LIMIT {
        return Rewritten { text: text.into(), shape };
    }
    let cleaned = Cleaned::new(text);
    let mut sink = watch(&cleaned, shape, target, companions, old.clone());
    let old = old.start.min(old.end).min(sink.len())..old.end.min(sink.len());
    if sink.bytes()[old.clone()] == *new {
        return Rewritten { text: text.into(), shape };
    }
    let (cells, faults) = (std::mem::take(&mut sink.cells), sink.faults.len());
    let before = sink.into_code();
    let wanted = spliced(&before, &old, new);
    let edit = Edit { text: &cleaned.text, target, old, new, before: &before, wanted: &wanted };
    let is_assembled = cells.iter().any(|cell| cell.spelling == Spelling::Statement);
    let mut proposals = match is_assembled {
        _ if cells.iter().any(|cell| cell.spelling == Spelling::Expansion) => vec![],
        true => statement::proposals(&edit, &cells),
        false => respelled(&edit, &cells),
    };
    // Assembly that names no addresses has none to move.
    if edit.growth() != 0 && !(is_assembled && before.address_of(0) == 0) && shape != Shape::Array {
        let later = watch(&cleaned, shape, target, companions, edit.old.start..usize::MAX).cells;
        let moved = addresses::moved(&edit, &later);
        proposals.iter_mut().for_each(|patches| patches.extend_from_slice(&moved));
    }
    let holds = |text: &String| {
        let after = read_text_with(text, Some(shape), Some(target), companions);
        after.problems.len() <= faults && edit.is_done_in(&after.code, is_assembled)
    };
    match proposals.into_iter().map(|patches| patched(text, &cleaned, patches)).find(holds) {
        Some(text) => Rewritten { text, shape },
        None => {
            let (text, shape) = anew::write(&edit, &watch(&cleaned, shape, target, companions, 0..usize::MAX).cells);
            Rewritten { text, shape }
        }
    }
}

fn watch(cleaned: &Cleaned, shape: Shape, target: Target, companions: &Companions, bytes: Range<usize>) -> Sink {
    let mut sink = Sink::new(bytes);
    text::read(&cleaned.text, shape, target, companions, &mut sink);
    sink
}

/// Of patches that overlap, the one that starts first is applied, and of those the longest.
fn patched(original: &str, cleaned: &Cleaned, mut patches: Vec<Patch>) -> String {
    patches.sort_by_key(|(span, _)| (span.start, !span.is_empty(), usize::MAX - span.end));
    let (mut text, mut copied) = (String::with_capacity(original.len()), 0);
    for (span, replacement) in patches {
        let span = cleaned.original(span);
        if span.start >= copied {
            text.extend([&original[copied..span.start], &replacement]);
            copied = span.end;
        }
    }
    text + &original[copied..]
}

/// For a text that spells its bytes as numbers.
fn respelled(edit: &Edit, cells: &[Cell]) -> Vec<Vec<Patch>> {
    let numbers = numbers::respelled(edit, cells);
    numbers.map(|numbers| [numbers, echoes::updated(edit, cells)].concat()).into_iter().collect()
}

/// The code with other bytes in place of `old`, and all that follows moved along.
fn spliced(before: &Code<'static>, old: &Range<usize>, new: &[u8]) -> Code<'static> {
    let mut code = before.clone();
    let new_end = old.start + new.len();
    let moved = |offset: &mut usize| {
        *offset =
            if *offset >= old.end && *offset > old.start { *offset - old.end + new_end } else { new_end.min(*offset) };
    };
    code.regions.iter_mut().flat_map(|region| [&mut region.bytes.start, &mut region.bytes.end]).for_each(moved);
    code.symbols.iter_mut().map(|symbol| &mut symbol.offset).for_each(moved);
    code.marks.iter_mut().map(|mark| &mut mark.offset).chain(&mut code.boundaries).for_each(moved);
    code.bytes.to_mut().splice(old.clone(), new.iter().copied());
    code
}
