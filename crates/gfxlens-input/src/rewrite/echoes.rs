//! Brings up to date what only repeats the bytes: a listing's text, a dump's characters, a comment's disassembly.

use std::ops::Range;

use gfxlens::Instruction;

use super::edit::{Edit, Patch};
use super::statement;
use crate::text::comments;
use crate::text::dump::character;
use crate::text::sink::{Cell, Spelling};

pub(super) fn updated(edit: &Edit, cells: &[Cell]) -> Vec<Patch> {
    let mut patches = Vec::new();
    for cell in cells {
        match cell.spelling {
            Spelling::Characters => patches.extend(characters(edit, cell)),
            Spelling::Caption => patches.extend(caption(edit, cell).unwrap_or_default()),
            _ => {}
        }
    }
    patches.extend(remarks(edit, cells).unwrap_or_default());
    patches
}

/// The instruction that starts at an offset inside the edit, before and after it.
fn versions(edit: &Edit, offset: usize) -> Option<[Instruction; 2]> {
    let inside = offset.checked_sub(edit.old.start)?;
    let old = edit.target.decode(edit.before.bytes.get(offset..edit.old.end)?)?;
    Some([old, edit.target.decode(edit.new.get(inside..)?)?])
}

fn characters(edit: &Edit, cell: &Cell) -> Option<Patch> {
    let new_end = edit.old.start + edit.new.len();
    let end = if cell.bytes.end >= edit.old.end {
        cell.bytes.end.checked_add_signed(edit.growth())?
    } else {
        cell.bytes.end.min(new_end)
    };
    let bytes = edit.wanted.bytes.get(cell.bytes.start.min(new_end)..end)?;
    let shown: String = bytes.iter().map(|&byte| char::from(character(byte))).collect();
    let old = &edit.text[cell.span.clone()];
    let is_framed = old.len() == cell.bytes.len() + 2 && old.is_ascii();
    Some((cell.span.clone(), if is_framed { format!("{}{shown}{}", &old[..1], &old[old.len() - 1..]) } else { shown }))
}

fn caption(edit: &Edit, cell: &Cell) -> Option<Vec<Patch>> {
    let [old, new] = versions(edit, cell.bytes.start)?;
    let code = comments::blanked(&edit.text[cell.span.clone()]);
    let within = |(span, text): Patch| (cell.span.start + span.start..cell.span.start + span.end, text);
    Some(statement::recaptioned(&code, &old, &new).into_iter().map(within).collect())
}

/// What tools write beside an instruction's bytes: its text, its notes, its size and where it branches to.
fn remarks(edit: &Edit, cells: &[Cell]) -> Option<Vec<Patch>> {
    let [old, new] = versions(edit, edit.old.start).filter(|[old, _]| old.size() == edit.old.len())?;
    let span = cells.iter().map(|cell| cell.span.start).min()?..cells.iter().map(|cell| cell.span.end).max()?;
    let lines = edit.lines_of(&span);
    let is_captioned = cells.iter().any(|cell| cell.spelling == Spelling::Caption);
    let mut changes = vec![(format!("size={}]", old.size()), format!("size={}]", new.size()))];
    changes.extend((!is_captioned).then(|| (old.to_string(), new.to_string())));
    let stale = old.notes().into_iter().filter(|note| !new.notes().contains(note));
    changes.extend(stale.map(|note| (format!("  ; {}: {}", note.status.name(), note.message), String::new())));

    let find = |(old, new): (String, String)| {
        let start = span.end + edit.text[span.end..lines.end].find(&old)?;
        let rest = edit.text[start + old.len()..lines.end].trim_start();
        // More words would make it somebody's sentence, or another instruction's text.
        (rest.is_empty() || rest.starts_with([';', '*', '/', '#'])).then_some((start..start + old.len(), new))
    };
    let mut patches: Vec<Patch> = changes.into_iter().filter_map(find).collect();
    if old.branch_distance().is_some() && old.branch_distance() != new.branch_distance() {
        patches.extend(branch_target(edit, span.end..lines.end).map(|span| (span, String::new())));
    }
    Some(patches)
}

/// llvm-objdump's ` <kernel+0x40>`, at the start of this span.
fn branch_target(edit: &Edit, span: Range<usize>) -> Option<Range<usize>> {
    let text = &edit.text[span.clone()];
    Some(span.start..span.start + text.rfind('>')? + 1).filter(|_| text.starts_with(" <"))
}
