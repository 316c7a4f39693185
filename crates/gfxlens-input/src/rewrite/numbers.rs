//! Spells new bytes as the text spelled the old ones.

use std::ops::Range;

use super::edit::{Edit, Patch, is_echo};
use crate::export::hex_digits;
use crate::text::comments;
use crate::text::sink::{Cell, Spelling};

/// Cells keep their places while there are bytes for them; the last one's form serves for any more.
pub(super) fn respelled(edit: &Edit, all: &[Cell]) -> Option<Vec<Patch>> {
    let cells: Vec<&Cell> = all.iter().filter(|cell| !is_echo(cell)).collect();
    let (first, last) = (*cells.first()?, *cells.last()?);
    let mut rest = edit.wanted.bytes.get(first.bytes.start..last.bytes.end.checked_add_signed(edit.growth())?)?;
    let mut patches = Vec::new();
    for (index, cell) in cells.iter().enumerate() {
        let Some((own, after)) = rest.split_at_checked(cell.bytes.len()) else {
            let (kept, dropped) = cells.split_at(index);
            patches.extend(removed(edit, kept.last()?, dropped, all));
            break;
        };
        if edit.before.bytes.get(cell.bytes.clone()) != Some(own) {
            patches.push((cell.span.clone(), spell(edit, cell, own)));
        }
        rest = after;
    }
    if edit.growth() > 0 {
        let (end, separator) = (end_of(edit, last), separator(edit, last));
        let suffix = &edit.text[last.span.end..end];
        let more =
            rest.chunks(last.bytes.len().max(1)).map(|bytes| [separator, &spell(edit, last, bytes), suffix].concat());
        patches.push((end..end, more.collect()));
    }
    patches.extend(declared_length(edit, first));
    Some(patches)
}

/// Where a number ends, with a suffix such as `u` or `_u32`.
fn end_of(edit: &Edit, cell: &Cell) -> usize {
    let after = &edit.text[cell.span.end..];
    let has_suffix = cell.spelling != Spelling::Escape && after.starts_with(['u', 'U', 'l', 'L', 'i', '_']);
    let rest = after.trim_start_matches(|c: char| has_suffix && (c.is_ascii_alphanumeric() || c == '_'));
    edit.text.len() - rest.len()
}

fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '\t' | ',')
}

/// Takes out cells with their separators, and lines that hold nothing else.
fn removed(edit: &Edit, kept: &Cell, dropped: &[&Cell], all: &[Cell]) -> Vec<Patch> {
    let mut patches = Vec::new();
    let mut previous_end = end_of(edit, kept);
    let mut follows_kept = true;
    for cell in dropped {
        let (start, end) = (cell.span.start, end_of(edit, cell));
        let gap = edit.text.get(previous_end..start).unwrap_or_default();
        follows_kept &= gap.chars().all(is_separator) || matches!(gap, ":" | "-" | ";");
        let next = edit.text.len() - edit.text[end..].trim_start_matches(is_separator).len();
        patches.push((if follows_kept { previous_end..end } else { start..next }, String::new()));
        if gap.contains('\n') {
            patches.extend(emptied_line(edit, cell, dropped, all).map(|line| (line, String::new())));
        }
        previous_end = end;
    }
    patches
}

/// The line that starts with a dropped cell, and the line ending before it, if only an address would be left of it.
fn emptied_line(edit: &Edit, cell: &Cell, dropped: &[&Cell], all: &[Cell]) -> Option<Range<usize>> {
    let line = edit.lines_of(&cell.span);
    let last = dropped.iter().rfind(|other| other.span.end <= line.end)?;
    let is_own_echo = |echo: &&Cell| is_echo(echo) && echo.bytes == (cell.bytes.start..last.bytes.end);
    let echo = all.iter().find(is_own_echo).map_or(0, |echo| echo.span.end);
    let (before, after) =
        (&edit.text[line.start..cell.span.start], edit.text.get(end_of(edit, last).max(echo)..line.end)?);
    let is_bare = after.chars().all(is_separator) && !before.contains(['{', '(']) && comments::spans(before).is_empty();
    let has_label =
        before.trim_start().starts_with(|c: char| c.is_alphabetic() && !c.is_ascii_hexdigit()) && before.contains(':');
    let start = edit.text[..line.start].strip_suffix('\n').map(|text| text.trim_end_matches('\r').len())?;
    (is_bare && !has_label).then_some(start..line.end)
}

/// What the text puts between this cell and the one before or after it on its line.
fn separator<'a>(edit: &Edit<'a>, cell: &Cell) -> &'a str {
    let (before, after) = (&edit.text[..cell.span.start], &edit.text[end_of(edit, cell)..]);
    let (earlier, later) = (before.trim_end_matches(is_separator), after.trim_start_matches(is_separator));
    let is_digit = |c: char| c.is_ascii_hexdigit();
    let is_listed = later.len() < after.len() && after.starts_with(',');
    // An address or a column of characters stands further off than the next number does.
    let is_near = |gap: &&str| gap.len() < 2 || gap.contains(',');
    let gap_before = Some(&before[earlier.len()..])
        .filter(|_| earlier.ends_with(is_digit) && !earlier.ends_with("byte") && !earlier.ends_with(".quad"));
    let gap_after = Some(&after[..after.len() - later.len()]).filter(|_| later.starts_with(is_digit));
    let usual = if is_listed || is_in_source_code(before) { ", " } else { " " };
    if cell.spelling == Spelling::Escape {
        ""
    } else {
        gap_before.filter(is_near).or(gap_after.filter(is_near)).unwrap_or(usual)
    }
}

/// Whether the text before a number is that of an array or a directive, whose elements need commas.
fn is_in_source_code(before: &str) -> bool {
    let line = before.rsplit('\n').next().unwrap_or_default();
    let directives = [".long", ".int", ".byte", ".short", "byte "];
    let is_open = |[open, close]: [char; 2]| before.rfind(open) > before.rfind(close);
    directives.iter().any(|name| line.contains(name) && !line.contains([';', '/']))
        || is_open(['{', '}'])
        || is_open(['[', ']'])
}

fn spell(edit: &Edit, cell: &Cell, bytes: &[u8]) -> String {
    let old = &edit.text[cell.span.clone()];
    let value = || bytes.iter().rev().fold(0u64, |value, &byte| value << 8 | u64::from(byte));
    let digits: String = match cell.spelling {
        Spelling::Decimal => return value().to_string(),
        Spelling::Escape => return format!("\\x{:02x}", value()),
        Spelling::Binary => {
            let mut bits = (0..32).rev().map(|bit| if value() >> bit & 1 == 1 { '1' } else { '0' });
            let is_bit = |(at, c): (usize, char)| matches!(c, '0' | '1') && !old[at..].starts_with("0b");
            return old.char_indices().filter_map(|c| if is_bit(c) { bits.next() } else { Some(c.1) }).collect();
        }
        Spelling::Memory => hex_digits(bytes.iter()).collect(),
        _ => hex_digits(bytes.iter().rev()).collect(),
    };
    let prefix = old.get(..2).filter(|prefix| prefix.eq_ignore_ascii_case("0x")).unwrap_or_default();
    let is_upper = old[prefix.len()..].contains(|c: char| c.is_ascii_uppercase());
    format!("{prefix}{}", if is_upper { digits.to_ascii_uppercase() } else { digits })
}

/// The `4` of `code[4] = {` or `[u32; 4] = [`, where it counts the elements of the array that is edited.
fn declared_length(edit: &Edit, cell: &Cell) -> Option<Patch> {
    let region =
        edit.before.regions.iter().find(|region| edit.growth() != 0 && region.bytes.contains(&edit.old.start))?;
    let count = |bytes: usize| (bytes / cell.bytes.len().max(1)).to_string();
    let (old, new) = (count(region.bytes.len()), count(region.bytes.len().checked_add_signed(edit.growth())?));
    let code = comments::blanked(&edit.text[..cell.span.start].replace(';', ","));
    let head = code[..code.rfind('=')?].trim_end().strip_suffix(']')?.trim_end();
    let start = head.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_').len();
    (head[start..] == old).then_some((start..head.len(), new))
}
