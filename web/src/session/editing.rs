//! Changing the selected instruction, and the byte order.

use super::document::{Input, Patch, Source};
use super::{Document, Session};
use crate::components::count;
use crate::route::Entry;
use gfxlens::listing::Row;
use gfxlens_input::{InstructionEdit, Shape};
use std::rc::Rc;

/// Edits of one instruction that follow each other. Each is made to the input as it was before the first, so that
/// what one step had to rewrite (a label, an expression) is there again when a later step allows it.
#[derive(Clone)]
pub struct Run {
    origin: Rc<Document>,
    row: Row,
    edit: InstructionEdit,
    /// The input that the last edit made.
    serial: u64,
    /// What else the edits did.
    pub remark: Option<String>,
}

impl Session {
    /// The run that an edit of the selected instruction would go on with, or start.
    fn run(&self) -> Option<Run> {
        let (row, serial) = (self.row()?, self.document.input.serial);
        let current = self.run.clone().filter(|run| run.serial == serial && run.row.offset == row.offset);
        let edit = || InstructionEdit::new(row.instruction);
        current.or_else(|| Some(Run { origin: self.document.clone(), row, edit: edit(), serial, remark: None }))
    }

    pub(super) fn instruction_edit(&self) -> Option<InstructionEdit> {
        self.run().map(|run| run.edit)
    }

    /// The run that made the document.
    pub(super) fn last_run(&self) -> Option<&Run> {
        self.run.as_ref().filter(|run| run.serial == self.document.input.serial)
    }

    pub(super) fn replace(&mut self, changed: &[u8]) -> Result<Entry, String> {
        let Some(mut run) = self.run() else { return Ok(Entry::Same) };
        let (origin, row) = (run.origin.clone(), run.row);
        let (bytes, size) = (run.edit.change(changed), row.instruction.size());
        let input = if origin.file().is_some() {
            let padded = run.edit.padded().ok_or(
                "That would make the instruction longer and move the rest of the file. \
                 Press Share and open the link to edit a copy as text.",
            )?;
            run.remark =
                (bytes.len() < size).then(|| "The instruction is shorter now. `s_nop` fills its place.".into());
            with_bytes(&origin, row.offset, size, &padded)
        } else if let Some((call, _)) = origin.expansion(&row) {
            return Err(format!(
                "Line {call} makes this instruction from a macro, a repeat or an included file. Change it there."
            ));
        } else {
            let input = with_bytes(&origin, row.offset, size, &bytes);
            if origin.shape == Some(Shape::Assembly) && input.shape != origin.shape {
                return Err("No one line of the source can hold this edit. Change the source, or edit the bytes that Copy as gives.".into());
            }
            run.remark = reshaped(&origin, &input).or_else(|| stranded_branches(&origin, &row, bytes.len()));
            input
        };
        self.selected = row.offset;
        let entry = self.edit(input);
        self.run = Some(Run { serial: self.document.input.serial, ..run });
        Ok(entry)
    }

    pub(super) fn revalue(&mut self, index: usize, bytes: &[u8]) -> Entry {
        let document = self.document.clone();
        let Some(old) = document.values.iter().flatten().flatten().nth(index) else { return Entry::Same };
        let (offset, mut input) = (index * old.bytes().len(), document.input.clone());
        match (document.text(), document.shape) {
            (Some(text), Some(shape)) => {
                let new = gfxlens_input::rewrite_value(text, shape, input.start + offset, old, bytes);
                (input.source, input.shape) = (Source::from_text(&new.text), Some(new.shape));
            }
            _ => input = with_bytes(&document, offset, bytes.len(), bytes),
        }
        self.edit(input)
    }

    /// The input in the other byte order: read another way where there is one, and otherwise rewritten.
    pub(super) fn swapped(&self) -> Input {
        let (document, input) = (&self.document, &self.document.input);
        let other_shape = document.text().filter(|_| input.start.is_multiple_of(4)).and_then(|text| {
            gfxlens_input::swapped_shape(
                text,
                &gfxlens_input::read_text(text, document.shape, input.target),
                input.target,
            )
        });
        if other_shape.is_some() {
            return Input { shape: other_shape, shape_is_chosen: true, ..input.clone() };
        }
        let bytes = gfxlens_input::swap_words(&document.listing.code().bytes);
        with_bytes(document, 0, bytes.len(), &bytes)
    }
}

/// A document's input with other bytes in place of some of its listing's.
fn with_bytes(document: &Document, offset: usize, size: usize, bytes: &[u8]) -> Input {
    let mut input = document.input.clone();
    let first = input.start + offset;
    if let (Some(text), Some(shape)) = (document.text(), document.shape) {
        let new = gfxlens_input::rewrite_with(
            text,
            shape,
            input.target,
            &input.includes.companions(),
            first..first + size,
            bytes,
        );
        input.shape_is_chosen &= new.shape == shape;
        (input.source, input.shape) = (Source::from_text(&new.text), Some(new.shape));
    } else if let Source::File(file) = &document.input.source
        && document.listing.code().bytes[offset..][..size] != *bytes
    {
        input.patches.push(Patch { file: file.clone(), offset: first, bytes: bytes.into() });
    }
    input
}

fn reshaped(before: &Document, after: &Input) -> Option<String> {
    let shape = after.shape.filter(|&shape| Some(shape) != before.shape)?;
    Some(format!("The text's format cannot hold this edit, so it was written again as {}.", shape.title()))
}

/// Branches count dwords, so a change of length between one and its target makes it miss. Assembly has labels.
fn stranded_branches(before: &Document, edited: &Row, size: usize) -> Option<String> {
    let (listing, old_size) = (&before.listing, edited.instruction.size());
    if size == old_size || before.shape == Some(Shape::Assembly) {
        return None;
    }
    let crosses = |row: &Row| {
        let target = listing.branch(row).and_then(|branch| branch.offset).filter(|_| row.index != edited.index);
        target.is_some_and(|target| (target > edited.offset) != (row.offset > edited.offset))
    };
    let branches = match listing.rows(0..listing.len()).filter(crosses).count() {
        0 => return None,
        1 => "1 branch across it keeps its offset, and so lands".to_owned(),
        several => format!("{several} branches across it keep their offsets, and so land"),
    };
    let change = count(size.abs_diff(old_size), "byte") + if size > old_size { " longer" } else { " shorter" };
    Some(format!("The instruction is {change} now. {branches} elsewhere."))
}
