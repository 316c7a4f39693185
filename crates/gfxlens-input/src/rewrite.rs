//! Changes the bytes that a text spells, and keeps the rest of it.

use std::fmt::Write;
use std::ops::Range;

use gfxlens::listing::{Code, Listing, Style};
use gfxlens::{Status, Target};

use crate::export::hex_digits;
use crate::text::clean::Cleaned;
use crate::text::dump::character;
use crate::text::sink::{Cell, Sink, Spelling};
use crate::{Export, Shape, TEXT_LIMIT, export, read_text, text};

/// Each patch moves the text after it, so a larger edit is written anew.
const MOST_CELLS: usize = 1024;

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
    let cleaned = Cleaned::new(Some(text).filter(|text| text.len() <= TEXT_LIMIT)?);
    let sink = watch(&cleaned, shape, target, bytes);
    let mut cells = sink.cells.iter().filter(|cell| !is_echo(cell));
    let first = cells.next()?;
    Some(cleaned.original(first.span.start..cells.next_back().unwrap_or(first).span.end))
}

/// Puts `new` in place of the bytes `old`. Where the text's format cannot take that (a dump whose rows would shift,
/// a repeated line), the whole is written again as words, or as a listing if it has addresses or names to keep.
pub fn rewrite(text: &str, shape: Shape, target: Target, old: Range<usize>, new: &[u8]) -> Rewritten {
    if text.len() > TEXT_LIMIT {
        return Rewritten { text: text.into(), shape };
    }
    let cleaned = Cleaned::new(text);
    let mut sink = watch(&cleaned, shape, target, old.clone());
    let old = old.start.min(old.end).min(sink.len())..old.end.min(sink.len());
    let wanted = [&sink.bytes()[..old.start], new, &sink.bytes()[old.end..]].concat();
    let (cells, faults) = (std::mem::take(&mut sink.cells), sink.faults.len());
    let before = sink.into_code();
    let edit = Edit { text: &cleaned.text, target, old: old.clone(), new, wanted: &wanted };
    if let Some(mut patches) = edit.patches(&cells) {
        let mut text = text.to_owned();
        // From the end, so that the other spans stay true.
        while let Some(last) = (0..patches.len()).max_by_key(|&index| patches[index].0.start) {
            let (span, replacement) = patches.swap_remove(last);
            text.replace_range(cleaned.original(span), &replacement);
        }
        let after = read_text(&text, Some(shape), target);
        // In assembly a change of length rightly moves labels and alignment too.
        let has_bytes = match shape {
            Shape::Assembly => after.code.bytes.get(old.start..old.start + new.len()) == Some(new),
            _ => *after.code.bytes == wanted && after.code.regions.len() == before.regions.len(),
        };
        if has_bytes && after.problems.len() <= faults {
            return Rewritten { text, shape };
        }
    }
    write_anew(spliced(before, &old, wanted), target)
}

fn watch(cleaned: &Cleaned, shape: Shape, target: Target, bytes: Range<usize>) -> Sink {
    let mut sink = Sink::new(bytes);
    text::read(&cleaned.text, shape, target, &mut sink);
    sink
}

fn is_echo(cell: &Cell) -> bool {
    matches!(cell.spelling, Spelling::Caption | Spelling::Characters)
}

struct Edit<'a> {
    text: &'a str,
    target: Target,
    old: Range<usize>,
    new: &'a [u8],
    /// All the bytes after the edit.
    wanted: &'a [u8],
}

impl Edit<'_> {
    fn patches(&self, cells: &[Cell]) -> Option<Vec<(Range<usize>, String)>> {
        let (echoes, cells): (Vec<&Cell>, Vec<&Cell>) = cells.iter().partition(|cell| is_echo(cell));
        let (first, last) = (*cells.first().filter(|_| cells.len() <= MOST_CELLS)?, *cells.last()?);
        let end = (last.bytes.end + self.new.len()).checked_sub(self.old.len())?;
        let bytes = self.wanted.get(first.bytes.start..end)?;
        let mut patches = vec![];
        if first.spelling == Spelling::Statement {
            patches.push((first.span.clone(), self.statements(bytes)));
            patches.extend(cells[1..].iter().map(|cell| (cell.span.clone(), String::new())));
            return Some(patches);
        }
        // Cells keep their places while there are bytes for them; the last one's form serves for any more.
        let mut rest = bytes;
        let mut previous_end = first.span.start;
        for cell in &cells {
            let Some((own, after)) = rest.split_at_checked(cell.bytes.len()) else {
                let gap = &self.text[previous_end..cell.span.start];
                let is_separator = gap.bytes().all(|byte| b" \t,".contains(&byte));
                patches.push((if is_separator { previous_end } else { cell.span.start }..cell.span.end, String::new()));
                previous_end = cell.span.end;
                continue;
            };
            patches.push((cell.span.clone(), self.spell(cell, own)));
            (rest, previous_end) = (after, cell.span.end);
        }
        for more in rest.chunks(last.bytes.len().max(1)) {
            let (_, text) = patches.last_mut()?;
            text.extend([self.separator(last), &self.spell(last, more)]);
        }
        patches.extend(echoes.iter().filter_map(|cell| Some((cell.span.clone(), self.echo(cell)?))));
        Some(patches)
    }

    /// What the text puts between this cell and the one before or after it on its line.
    fn separator(&self, cell: &Cell) -> &str {
        let is_separator = |c| matches!(c, ' ' | '\t' | ',');
        let (before, after) = (&self.text[..cell.span.start], &self.text[cell.span.end..]);
        let (earlier, later) = (before.trim_end_matches(is_separator), after.trim_start_matches(is_separator));
        let is_digit = |c: char| c.is_ascii_hexdigit();
        if cell.spelling == Spelling::Escape {
            ""
        } else if earlier.ends_with(is_digit) && !earlier.ends_with(".byte") {
            &before[earlier.len()..]
        } else if later.starts_with(is_digit) {
            &after[..after.len() - later.len()]
        } else if self.text[cell.span.clone()].contains(['x', 'X']) {
            ", "
        } else {
            " "
        }
    }

    fn spell(&self, cell: &Cell, bytes: &[u8]) -> String {
        let old = &self.text[cell.span.clone()];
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

    /// A caption or a character column, brought up to date.
    fn echo(&self, cell: &Cell) -> Option<String> {
        let old = &self.text[cell.span.clone()];
        if cell.spelling == Spelling::Caption {
            let instruction = self.target.decode(self.new).filter(|_| cell.bytes.start == self.old.start)?;
            return Some(instruction.to_string());
        }
        let shown: String = self.wanted.get(cell.bytes.clone())?.iter().map(|&b| char::from(character(b))).collect();
        let is_framed = old.len() == shown.len() + 2 && old.is_ascii();
        Some(if is_framed { format!("{}{shown}{}", &old[..1], &old[old.len() - 1..]) } else { shown })
    }

    /// Text where it carries every bit, and data where it does not.
    fn statements(&self, bytes: &[u8]) -> String {
        let mut text = String::new();
        for instruction in self.target.disassemble(bytes) {
            if instruction.status() == Status::Ok {
                let _ = writeln!(text, "{instruction}");
            } else {
                let data = export(&Code::new(instruction.bytes(), 0), self.target, Export::Long);
                let _ = writeln!(text, "{}", data.split(" ; ").next().unwrap_or_default());
            }
        }
        text.trim_end().into()
    }
}

/// The code with other bytes in place of `old`, and all that follows moved along.
fn spliced(mut code: Code<'static>, old: &Range<usize>, bytes: Vec<u8>) -> Code<'static> {
    let new_end = old.end + bytes.len() - code.bytes.len();
    let moved = |offset: &mut usize| {
        *offset = if *offset >= old.end && *offset > old.start {
            *offset - old.end + new_end
        } else {
            old.start.min(*offset)
        };
    };
    code.regions.iter_mut().flat_map(|region| [&mut region.bytes.start, &mut region.bytes.end]).for_each(moved);
    code.symbols.iter_mut().map(|symbol| &mut symbol.offset).for_each(moved);
    code.marks.iter_mut().map(|mark| &mut mark.offset).chain(&mut code.boundaries).for_each(moved);
    code.bytes = bytes.into();
    code
}

fn write_anew(code: Code, target: Target) -> Rewritten {
    let is_bare =
        code.symbols.is_empty() && code.marks.is_empty() && code.regions.len() <= 1 && code.address_of(0) == 0;
    if !is_bare {
        return Rewritten { text: Listing::new(code, target).to_text(Style::Columns), shape: Shape::Listing };
    }
    let whole_words = code.boundaries.iter().chain([&code.bytes.len()]).all(|edge| edge.is_multiple_of(4));
    let format = if whole_words { Export::Words } else { Export::Bytes };
    Rewritten { text: export(&code, target, format), shape: format.shape() }
}
