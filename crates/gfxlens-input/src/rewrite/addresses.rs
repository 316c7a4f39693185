//! Moves the addresses that a dump or a listing gives its later rows, when an instruction changes its length.

use std::ops::Range;

use super::edit::{Edit, Patch, is_echo};
use crate::text::sink::Cell;

/// A line after the edit.
struct Line<'a> {
    span: Range<usize>,
    cells: &'a [&'a Cell],
    /// Of its first byte. For a heading or a dump's last line, of the byte that comes next.
    offset: usize,
}

/// `cells` are those from the edit on.
pub(super) fn moved(edit: &Edit, cells: &[Cell]) -> Vec<Patch> {
    let Some(region) = edit.before.regions.iter().find(|region| region.bytes.contains(&edit.old.start)) else {
        return Vec::new();
    };
    let mut cells: Vec<&Cell> = cells.iter().collect();
    cells.sort_by_cached_key(|cell| cell.span.start);
    let is_last = region.bytes.end == edit.before.bytes.len();
    let is_later = |line: &Line| {
        line.offset > edit.old.start && (line.offset < region.bytes.end || (is_last && line.offset == region.bytes.end))
    };
    let lines: Vec<Line> = lines(edit, &cells).filter(is_later).collect();
    let in_radix = |radix| {
        let address = |offset: usize| region.address.wrapping_add((offset - region.bytes.start) as u64);
        let patches = lines.iter().filter_map(|line| {
            let word = leading_word(edit, line).or_else(|| word_after(edit, line.span.clone(), "PC="))?;
            let is_address = value(&edit.text[word.clone()], radix)? == address(line.offset);
            is_address.then(|| shifted(edit, line, word, radix))?
        });
        patches.collect::<Vec<_>>()
    };
    // Of radixes that fit equally well, the last wins.
    let mut patches = [10, 8, 16].map(in_radix).into_iter().max_by_key(Vec::len).unwrap_or_default();
    // A column that agrees with the addresses only now and then holds something else.
    if 2 * patches.len() < lines.iter().filter(|line| !line.cells.is_empty()).count() {
        patches.clear();
    }
    patches.extend(lines.iter().filter_map(|line| distance(edit, line)));
    patches
}

fn lines<'a>(edit: &'a Edit, mut cells: &'a [&'a Cell]) -> impl Iterator<Item = Line<'a>> {
    let mut start = cells.first().map_or(edit.text.len(), |cell| edit.lines_of(&cell.span).start);
    edit.text[start..].split_inclusive('\n').map(move |text| {
        let span = start..start + text.len();
        let offset = cells.iter().find(|cell| !is_echo(cell)).map_or(edit.before.bytes.len(), |cell| cell.bytes.start);
        let own;
        (own, cells) = cells.split_at(cells.partition_point(|cell| cell.span.start < span.end));
        start = span.end;
        Line { span, cells: own, offset }
    })
}

/// The part of a line before its bytes.
fn head(line: &Line) -> Range<usize> {
    line.span.start..line.cells.iter().find(|cell| !is_echo(cell)).map_or(line.span.end, |cell| cell.span.start)
}

/// The first word before a line's bytes that is not the instruction's text.
fn leading_word(edit: &Edit, line: &Line) -> Option<Range<usize>> {
    let mut head = head(line);
    if let Some(caption) = line.cells.first().filter(|cell| is_echo(cell)) {
        head.start = caption.span.end.min(head.end);
    }
    let text = &edit.text[head.clone()];
    let start = text.find(|c: char| c.is_ascii_alphanumeric())?;
    let word = word_at(edit, head.start + start);
    let is_comment = line.cells.is_empty() && (word.len() < 4 || !text[..start].trim().is_empty());
    (!is_comment).then_some(word)
}

fn word_at(edit: &Edit, start: usize) -> Range<usize> {
    start..start + edit.text[start..].bytes().take_while(u8::is_ascii_alphanumeric).count()
}

fn word_after(edit: &Edit, span: Range<usize>, key: &str) -> Option<Range<usize>> {
    let rest = edit.text[span.clone()].split_once(key)?.1.trim_start();
    Some(word_at(edit, span.end - rest.len()))
}

/// A distance from the start of a function or a shader: `<main+8>`, `0x1000 + 0x8`, `off=8`.
fn distance(edit: &Edit, line: &Line) -> Option<Patch> {
    let word = word_after(edit, head(line), "+").or_else(|| word_after(edit, line.span.clone(), "off="))?;
    let starts_before_edit = value(&edit.text[word.clone()], 10)? >= (line.offset - edit.old.start) as u64;
    (starts_before_edit && !line.cells.is_empty()).then(|| shifted(edit, line, word, 10))?
}

fn value(word: &str, radix: u32) -> Option<u64> {
    word.strip_prefix("0x").map_or_else(|| u64::from_str_radix(word, radix), |hex| u64::from_str_radix(hex, 16)).ok()
}

/// A number that has moved as far as its line, written as it was.
fn shifted(edit: &Edit, line: &Line, word: Range<usize>, radix: u32) -> Option<Patch> {
    // A line that starts in what was dropped now starts right after the instruction.
    let new_end = edit.old.start + edit.new.len();
    let offset =
        if line.offset >= edit.old.end { line.offset - edit.old.end + new_end } else { line.offset.min(new_end) };
    let old = &edit.text[word.clone()];
    let new = value(old, radix)?.wrapping_add(offset as u64).wrapping_sub(line.offset as u64);
    let (prefix, digits) = old.split_at(if old.starts_with("0x") { 2 } else { 0 });
    let width = if digits.starts_with('0') { digits.len() } else { 0 };
    let text = match radix {
        8 if prefix.is_empty() => format!("{new:0width$o}"),
        10 if prefix.is_empty() => format!("{new:0width$}"),
        _ if is_upper_case(edit, line, digits) => format!("{prefix}{new:0width$X}"),
        _ => format!("{prefix}{new:0width$x}"),
    };
    Some((word, text))
}

/// An address without letters takes the case of its line's bytes.
fn is_upper_case(edit: &Edit, line: &Line, digits: &str) -> bool {
    let numbers = line.cells.iter().filter(|cell| !is_echo(cell)).map(|cell| &edit.text[cell.span.clone()]);
    let mut letters =
        [digits].into_iter().chain(numbers).flat_map(str::chars).filter(|c| c.is_alphabetic() && *c != 'x');
    letters.next().is_some_and(char::is_uppercase)
}
