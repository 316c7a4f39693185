//! Writes the code in another format, for an edit that its own cannot hold. The comments come along.

use std::ops::Range;

use gfxlens::listing::{Listing, Style};

use super::edit::{Edit, is_echo};
use crate::text::comments;
use crate::text::sink::{Cell, Spelling};
use crate::{Export, Shape, export, read_text};

/// `cells` are those of the whole text.
pub(super) fn write(edit: &Edit, cells: &[Cell]) -> (String, Shape) {
    let code = edit.wanted;
    let is_bare =
        code.symbols.is_empty() && code.marks.is_empty() && code.regions.len() <= 1 && code.address_of(0) == 0;
    let whole_words = code.boundaries.iter().chain([&code.bytes.len()]).all(|edge| edge.is_multiple_of(4));
    let format = is_bare.then_some(if whole_words { Export::Words } else { Export::Bytes });
    let shape = format.map_or(Shape::Listing, Export::shape);
    let listing = Listing::new(code.slice(0..usize::MAX), edit.target);
    let plain = format.map_or_else(|| listing.to_text(Style::Columns), |format| export(code, edit.target, format));

    let mut comments = comments(edit, cells).into_iter().peekable();
    let (mut text, mut lines) = (String::new(), plain.split_inclusive('\n'));
    for row in listing.rows(0..listing.len()) {
        while let Some((_, comment)) = comments.next_if(|(offset, _)| *offset < row.offset + row.instruction.size()) {
            text.push_str(&comment);
        }
        if is_bare {
            text.extend(lines.next());
        } else {
            let mut line = Vec::new();
            listing.write(Style::Columns, row.index..row.index + 1, &mut line);
            text.push_str(&String::from_utf8_lossy(&line));
        }
    }
    text.extend(comments.map(|(_, comment)| comment));
    // A comment can look like a row of a listing.
    let is_faithful = read_text(&text, Some(shape), edit.target).code.bytes == code.bytes;
    (if is_faithful { text } else { plain }, shape)
}

/// Each comment as lines of its own, with the new offset of the code that it stands beside or above.
fn comments(edit: &Edit, cells: &[Cell]) -> Vec<(usize, String)> {
    let mut cells: Vec<&Cell> = cells.iter().collect();
    cells.sort_by_cached_key(|cell| cell.span.start);
    // A listing keeps its bytes in a comment, and a dump's characters can look like one.
    let mut prose = edit.text.as_bytes().to_vec();
    for cell in &cells {
        let own = &edit.text[cell.span.clone()];
        let length =
            if cell.spelling == Spelling::Caption { comments::blanked(own).trim_end().len() } else { own.len() };
        prose[cell.span.start..][..length].fill(0);
    }
    let prose = String::from_utf8_lossy(&prose);
    cells.retain(|cell| !is_echo(cell));
    let carried = |span: Range<usize>| {
        let text = prose[span.clone()].rsplit('\0').next()?;
        let text = &text[comments::spans(text).first()?.start..];
        let line_start = edit.lines_of(&span).start;
        let next = cells.get(cells.partition_point(|cell| cell.span.start < line_start));
        let offset = next.map_or(edit.before.bytes.len(), |cell| cell.bytes.start);
        let offset = if offset >= edit.old.end {
            offset.saturating_add_signed(edit.growth())
        } else {
            offset.min(edit.old.start)
        };
        let opener = if text.starts_with("/*") { "# " } else { "" };
        let is_said = text.contains(char::is_alphanumeric) && !text.starts_with("; section ");
        is_said.then(|| (offset, text.lines().map(|line| format!("{opener}{line}\n")).collect()))
    };
    comments::spans(&prose).into_iter().filter_map(carried).collect()
}
