//! Edits a statement of assembly in the operands that changed, so that labels, expressions and comments stay.
//!
//! It is a three-way merge: what differs between gfxlens's texts for the old and the new instruction is carried over
//! to the text that the user wrote.

use std::ops::Range;

use gfxlens::{Instruction, TokenKind};

use super::edit::{Edit, Patch};
use crate::export::hex_digits;
use crate::text::comments;
use crate::text::sink::{Cell, Spelling};

/// Ways to make the edit, those that keep the most first.
pub(super) fn proposals(edit: &Edit, cells: &[Cell]) -> Vec<Vec<Patch>> {
    let cells: Vec<&Cell> = cells.iter().filter(|cell| cell.spelling == Spelling::Statement).collect();
    let (Some(first), Some(last)) = (cells.first(), cells.last()) else { return Vec::new() };
    let end = last.bytes.end.saturating_add_signed(edit.growth());
    let Some(new) = edit.wanted.bytes.get(first.bytes.start..end) else { return Vec::new() };
    let old = &edit.before.bytes[first.bytes.start..last.bytes.end];
    let code = comments::blanked(&edit.text[..edit.lines_of(&last.span).end]);
    let spans: Vec<_> = cells.iter().map(|cell| statement_at(edit, &code, cell)).collect();
    let written = &code[spans[0].clone()];
    let line_break = line_break(edit, &spans[0]);

    let mut found = Vec::new();
    if let Some(size) = element_size(written).filter(|_| cells.len() == 1) {
        found.extend(relisted(written, size, old, new));
    }
    let whole = |bytes: &[u8]| edit.target.decode(bytes).filter(|instruction| instruction.size() == bytes.len());
    if let (Some(old), Some(new), 1) = (whole(old), whole(new).as_ref().and_then(exact_text), cells.len()) {
        let old = exact_text(&old).unwrap_or_else(|| old.to_string());
        let merges = [(&*old, Mnemonic::AsWritten), (&*old, Mnemonic::InFull), (written, Mnemonic::InFull)];
        found.extend(merges.map(|(old, mnemonic)| merged(written, old, &new, mnemonic)));
    }
    let lines: Vec<_> =
        edit.target.disassemble(new).map(|new| exact_text(&new).unwrap_or_else(|| data(&new))).collect();
    found.push(replaced(written, lines.join(&line_break)));
    found.dedup();

    let within = |start: usize| move |(span, text): Patch| (start + span.start..start + span.end, text);
    let others = spans[1..]
        .iter()
        .flat_map(|span| replaced(&code[span.clone()], String::new()).into_iter().map(within(span.start)));
    let others: Vec<Patch> = others.collect();
    let in_text = |patches: Vec<Patch>| {
        let patches = patches.into_iter().map(within(spans[0].start)).chain(others.iter().cloned());
        patches.map(|patch| keeping_comments(edit, patch)).collect()
    };
    found.into_iter().map(in_text).collect()
}

/// A listing's text for a changed instruction. Nothing checks it, so it is merged only if it is built as ours is.
pub(super) fn recaptioned(written: &str, old: &Instruction, new: &Instruction) -> Vec<Patch> {
    let (old_text, new_text) = (old.to_string(), new.to_string());
    let keys = |text| pieces(text).into_iter().map(|piece| piece.key).collect::<Vec<_>>();
    let is_alike = keys(written) == keys(&old_text) && old.mnemonic().is_some_and(|name| written.starts_with(name));
    if is_alike
        && old.encoding() == new.encoding()
        && old.branch_distance().is_some() == new.branch_distance().is_some()
    {
        merged(written, &old_text, &new_text, Mnemonic::AsWritten)
    } else {
        replaced(written, new_text)
    }
}

/// A cell's statement in the text without comments. A comment before it or inside it does not end it.
fn statement_at(edit: &Edit, code: &str, cell: &Cell) -> Range<usize> {
    let is_cut = edit.text[cell.span.end..].trim_start_matches([' ', '\t']).starts_with("/*");
    let end = if is_cut { edit.lines_of(&cell.span).end } else { cell.span.end };
    let mut text = code[cell.span.start..end].trim_start();
    while let Some((_, rest)) = text.split_once(':').filter(|(label, _)| !label.contains([' ', '\t'])) {
        text = rest.trim_start();
    }
    end - text.len()..end - text.len() + text.trim_end().len()
}

/// What starts another line like this statement's.
fn line_break(edit: &Edit, span: &Range<usize>) -> String {
    let line = edit.lines_of(span);
    let indent = edit.text[line.clone()].chars().take_while(|c| matches!(c, ' ' | '\t'));
    let ending = if edit.text[line.end..].starts_with('\r') { "\r\n" } else { "\n" };
    ending.chars().chain(indent).collect()
}

fn keeping_comments(edit: &Edit, (span, mut text): Patch) -> Patch {
    let old = &edit.text[span.clone()];
    comments::spans(old).into_iter().for_each(|comment| text.extend([" ", &old[comment]]));
    (span, text)
}

fn replaced(written: &str, text: String) -> Vec<Patch> {
    vec![(0..written.trim_end().len(), text)]
}

/// Text that assembles to just these bytes, if there is any. A literal that could be inline needs `lit()`.
fn exact_text(instruction: &Instruction) -> Option<String> {
    let fields = instruction.fields();
    let forced = instruction.tokens().into_iter().map(|token| {
        let is_literal = token.fields.iter().any(|&field| fields[field].name == "LITERAL");
        if is_literal && token.kind == TokenKind::Operand { format!("lit({})", token.text) } else { token.text }
    });
    let is_exact = |text: &String| instruction.target().assemble(text).bytes == instruction.bytes();
    instruction.mnemonic().and([instruction.to_string(), forced.collect()].into_iter().find(is_exact))
}

fn data(instruction: &Instruction) -> String {
    let (directive, size) = if instruction.size().is_multiple_of(4) { (".long", 4) } else { (".byte", 1) };
    format!("{directive} {}", instruction.bytes().chunks(size).map(number).collect::<Vec<_>>().join(", "))
}

fn number(bytes: &[u8]) -> String {
    "0x".chars().chain(hex_digits(bytes.iter().rev())).collect()
}

fn element_size(statement: &str) -> Option<usize> {
    match statement.split_whitespace().next()?.to_ascii_lowercase().as_str() {
        ".byte" => Some(1),
        ".short" | ".hword" | ".2byte" => Some(2),
        ".long" | ".int" | ".4byte" => Some(4),
        ".quad" | ".8byte" => Some(8),
        _ => None,
    }
}

/// A data directive with other values in the middle of its list.
fn relisted(written: &str, size: usize, old: &[u8], new: &[u8]) -> Option<Vec<Patch>> {
    let items = pieces(written).split_off(1);
    let (old, new): (Vec<_>, Vec<_>) = (old.chunks(size).collect(), new.chunks(size).collect());
    if items.len() != old.len() || new.last()?.len() != size {
        return None;
    }
    let shorter = old.len().min(new.len());
    let tail = old.iter().rev().zip(new.iter().rev()).take(shorter - 1).take_while(|(old, new)| old == new).count();
    let paired = shorter - tail;
    let changed = (0..paired).filter(|&index| old[index] != new[index]);
    let mut patches: Vec<Patch> = changed.map(|index| (items[index].span.clone(), number(new[index]))).collect();
    let added = new[paired..new.len() - tail].iter().map(|value| [", ", &number(value)].concat());
    patches.push((items[paired - 1].span.end..items[old.len() - tail - 1].span.end, added.collect()));
    Some(patches)
}

#[derive(Clone, Copy, PartialEq)]
enum Mnemonic {
    /// Without a suffix such as `_e32`, if the user left it out.
    AsWritten,
    InFull,
}

/// What matches a piece of one text with a piece of another.
#[derive(Clone, Debug, PartialEq)]
enum Key {
    /// The first piece after this many commas; the mnemonic is 0, and the first operand 1.
    Place(usize),
    Modifier(String),
}

struct Piece {
    key: Key,
    span: Range<usize>,
}

/// Splits a statement into its mnemonic, operands and modifiers.
fn pieces(text: &str) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    let (mut places, mut is_due) = (0, true);
    for span in words(text) {
        let word = &text[span.clone()];
        let follows_mnemonic =
            pieces.last().is_some_and(|last| matches!(last.key, Key::Place(_)) && is_mnemonic(text, last));
        match pieces.last_mut() {
            _ if matches!(word, "," | "::") => is_due = true,
            _ if is_due || follows_mnemonic => {
                pieces.push(Piece { key: Key::Place(places), span });
                (places, is_due) = (places + 1, false);
            }
            Some(last) if continues(&text[last.span.clone()], word) => last.span.end = span.end,
            _ => {
                let name = word.split([':', '(']).next().unwrap_or_default();
                pieces.push(Piece { key: Key::Modifier(name.to_ascii_lowercase()), span });
            }
        }
    }
    pieces
}

fn is_mnemonic(text: &str, piece: &Piece) -> bool {
    let before = text[..piece.span.start].trim_end();
    before.is_empty() || before.ends_with("::")
}

/// Whether a word goes on with the expression before it, as in `N * 2` or `offset: 4`.
fn continues(before: &str, word: &str) -> bool {
    const OPERATORS: [char; 10] = ['+', '-', '*', '/', '%', '<', '>', '&', '^', ':'];
    let is_open = before.ends_with(OPERATORS) || before.ends_with(" |") || before == "|";
    is_open || word.starts_with(OPERATORS) || word.starts_with('|')
}

/// What stands between spaces outside brackets. A comma is a word.
fn words(text: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    let (mut depth, mut is_inside) = (0usize, false);
    for (at, c) in text.char_indices() {
        let is_break = depth == 0 && (c.is_whitespace() || c == ',');
        match words.last_mut() {
            Some(word) if is_inside && !is_break => word.end = at + c.len_utf8(),
            _ if c.is_whitespace() => {}
            _ => words.push(at..at + c.len_utf8()),
        }
        is_inside = !is_break;
        depth = (depth + usize::from("([{".contains(c))).saturating_sub(usize::from(")]}".contains(c)));
    }
    words
}

/// The patches that do to `written` what turns `old` into `new`.
fn merged(written: &str, old: &str, new: &str, mnemonic: Mnemonic) -> Vec<Patch> {
    let [ours, before, after] = [written, old, new].map(pieces);
    let find =
        |pieces: &[Piece], key: &Key| pieces.iter().find(|piece| piece.key == *key).map(|piece| piece.span.clone());
    let mut patches = Vec::new();
    let (mut end, mut new_end) = (0, 0);
    for piece in &after {
        let (own, was) = (find(&ours, &piece.key), find(&before, &piece.key).map(|span| &old[span]));
        let text = &new[piece.span.clone()];
        let is_name = is_mnemonic(new, piece);
        match own.clone() {
            _ if was == Some(text) && !(is_name && mnemonic == Mnemonic::InFull) => {}
            Some(span) if is_name && mnemonic == Mnemonic::AsWritten => {
                patches.push((span.clone(), spelled_like(&written[span], was.unwrap_or_default(), text)));
            }
            Some(span) => patches.push((span, text.into())),
            None => patches.push((end..end, new[new_end..piece.span.end].into())),
        }
        (end, new_end) = (own.map_or(end, |span| span.end), piece.span.end);
    }
    for pair in ours.windows(2) {
        if find(&after, &pair[1].key).is_none() && find(&before, &pair[1].key).is_some() {
            patches.push((pair[0].span.end..pair[1].span.end, String::new()));
        }
    }
    patches
}

/// A new mnemonic in the letter case of the written one, and as brief.
fn spelled_like(written: &str, old: &str, new: &str) -> String {
    let suffix =
        old.get(written.len()..).filter(|_| old.starts_with(&written.to_ascii_lowercase())).unwrap_or_default();
    let name = new.strip_suffix(suffix).unwrap_or(new);
    if written.contains(char::is_lowercase) { name.into() } else { name.to_ascii_uppercase() }
}
