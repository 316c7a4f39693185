//! The state of the Decode view and every change to it. Nothing here touches the page.

mod document;
pub mod file;
mod links;
#[cfg(test)]
mod tests;

pub use document::Document;

use crate::route::Entry;
use document::{Input, Source};
use file::{OpenFile, Opened};
use gfxlens::Target;
use gfxlens::listing::Row;
use gfxlens_input::{Choices, Export, Shape, TEXT_LIMIT};
use std::rc::Rc;

const MOST_UNDO_STEPS: usize = 500;
const MOST_UNDO_BYTES: usize = 256 << 20;

/// Keys that follow each other within this many milliseconds are one step of undo.
const TYPING_PAUSE: f64 = 700.0;

/// Something that the user did.
pub enum Action {
    /// The text changed to this, at a time in milliseconds.
    Type(String, f64),
    Open(Opened),
    /// `None` returns to detection.
    ReadAs(Option<Shape>),
    Target(Target),
    Base(Option<u64>),
    Start(usize),
    /// These bytes take the selected instruction's place.
    Replace(Vec<u8>),
    SwapBytes,
    Undo,
    Redo,
    /// Selects the instruction at an offset.
    Select(usize),
    /// The same, but Back returns.
    Jump(usize),
    ToggleExpanded,
    ToggleFolded,
}

#[derive(Clone)]
struct Step {
    input: Input,
    selected: usize,
}

/// What a view needs to draw the session.
#[derive(Clone, PartialEq)]
pub struct Snapshot {
    pub document: Rc<Document>,
    pub row: Option<Row>,
    pub expanded: bool,
    pub folded: bool,
    pub can_undo: bool,
    pub can_redo: bool,
}

pub struct Session {
    pub document: Rc<Document>,
    /// An offset into the listing's code.
    selected: usize,
    expanded: bool,
    folded: bool,
    undo: Vec<Step>,
    redo: Vec<Step>,
    last_serial: u64,
    last_key: Option<f64>,
    /// A run of edits shares one entry of the browser's history.
    is_editing: bool,
}

impl Session {
    fn new(document: Document) -> Session {
        Session {
            document: Rc::new(document),
            selected: 0,
            expanded: false,
            folded: false,
            undo: Vec::new(),
            redo: Vec::new(),
            last_serial: 0,
            last_key: None,
            is_editing: false,
        }
    }

    /// A session with no text.
    pub fn empty(target: Target) -> Session {
        Session::new(Document::new(Input::new(Source::from_text(""), target)))
    }

    pub fn target(&self) -> Target {
        self.document.input.target
    }

    /// The selected instruction.
    pub fn row(&self) -> Option<Row> {
        let listing = &self.document.listing;
        listing.row(listing.index_at(self.selected).unwrap_or(listing.len().saturating_sub(1)))
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            document: self.document.clone(),
            row: self.row(),
            expanded: self.expanded,
            folded: self.folded,
            can_undo: !self.undo.is_empty(),
            can_redo: !self.redo.is_empty(),
        }
    }

    /// Carries out an action, and says what it does to the browser's history. After an error nothing has changed.
    pub fn apply(&mut self, action: Action) -> Result<Entry, String> {
        let input = self.document.input.clone();
        let last_key = self.last_key.take();
        match action {
            Action::Type(text, time) => return self.retype(&text, time, last_key),
            Action::Replace(bytes) => return self.replace(&bytes),
            Action::Open(Opened::Text(text)) => self.open_text(&text),
            Action::Open(Opened::File(file)) => self.open_file(*file),
            Action::ReadAs(shape) => self.change(Input { shape, shape_is_chosen: shape.is_some(), ..input }),
            Action::Target(target) => {
                let wave_is_chosen = input.wave_is_chosen
                    || target.processor() == input.target.processor() && target.true16() == input.target.true16();
                self.change(Input {
                    target,
                    wave_is_chosen: wave_is_chosen && self.document.file().is_some(),
                    ..input
                });
            }
            Action::SwapBytes => self.change(self.swapped()),
            Action::Base(base) => return Ok(self.edit(Input { base, ..input })),
            Action::Start(start) => {
                let entry = self.edit(Input { start, ..input });
                self.selected = 0;
                return Ok(entry);
            }
            Action::Jump(offset) => self.selected = offset,
            Action::Undo | Action::Redo => {
                self.travel(matches!(action, Action::Undo));
                return Ok(Entry::Same);
            }
            Action::Select(offset) => {
                self.selected = offset;
                return Ok(Entry::Same);
            }
            Action::ToggleExpanded => {
                self.expanded ^= true;
                return Ok(Entry::Same);
            }
            Action::ToggleFolded => {
                self.folded ^= true;
                return Ok(Entry::Same);
            }
        }
        self.is_editing = false;
        Ok(Entry::New)
    }

    fn step(&self) -> Step {
        Step { input: self.document.input.clone(), selected: self.selected }
    }

    /// Makes a change that undo takes back.
    fn change(&mut self, input: Input) {
        self.undo.push(self.step());
        self.redo.clear();
        self.forget_old_steps();
        self.load(input);
    }

    /// A small change, such as a flipped bit.
    fn edit(&mut self, input: Input) -> Entry {
        self.change(input);
        if std::mem::replace(&mut self.is_editing, true) { Entry::Same } else { Entry::New }
    }

    fn load(&mut self, input: Input) {
        self.last_serial += 1;
        self.document = Rc::new(Document::new(Input { serial: self.last_serial, ..input }));
    }

    fn forget_old_steps(&mut self) {
        let (mut bytes, mut newer) = (0, std::ptr::null());
        let kept = self.undo.iter().rev().take(MOST_UNDO_STEPS).take_while(|step| {
            let fits = bytes < MOST_UNDO_BYTES;
            let memory = step.input.source.memory();
            if std::mem::replace(&mut newer, memory.as_ptr()) != memory.as_ptr() {
                bytes += memory.len();
            }
            fits
        });
        let forgotten = self.undo.len() - kept.count();
        self.undo.drain(..forgotten);
    }

    fn travel(&mut self, is_undo: bool) {
        let here = self.step();
        let (from, to) = if is_undo { (&mut self.undo, &mut self.redo) } else { (&mut self.redo, &mut self.undo) };
        if let Some(step) = from.pop() {
            to.push(here);
            (self.document, self.selected) = (Rc::new(Document::new(step.input)), step.selected);
        }
    }

    /// Selects the PC of a hang dump, or else the start.
    fn select_on_arrival(&mut self) {
        self.selected = self.document.listing.code().marks.first().map_or(0, |mark| mark.offset);
    }

    fn open_text(&mut self, text: &str) {
        let target = target_of(text, &Choices::starting_on(self.target())).unwrap_or(self.target());
        self.change(Input::new(Source::from_text(text), target));
        self.select_on_arrival();
    }

    fn open_file(&mut self, file: OpenFile) {
        let kernel = file.functions.iter().find(|function| function.descriptor.is_some());
        let selected = kernel.map_or(0, |kernel| kernel.bytes.start);
        let target = file.program.named.unwrap_or(self.target());
        self.change(Input::new(Source::File(Rc::new(file)), target));
        self.selected = selected;
    }

    fn retype(&mut self, text: &str, time: f64, last_key: Option<f64>) -> Result<Entry, String> {
        if text.len() > TEXT_LIMIT {
            return Err(format!(
                "That is more than {} MiB of text, which is the limit. Open the code as a file.",
                TEXT_LIMIT >> 20
            ));
        }
        let before = self.document.clone();
        let old = before.text().map_or("", |text| text);
        if is_replacement(old, text) {
            self.open_text(text);
            self.is_editing = false;
            return Ok(Entry::New);
        }
        let hint = gfxlens_input::target_hint(text).filter(|&hint| Some(hint) != gfxlens_input::target_hint(old));
        let entry = self.edit(Input {
            source: Source::from_text(text),
            shape: before.input.shape.filter(|_| before.input.shape_is_chosen),
            target: hint.unwrap_or(self.target()),
            patches: Vec::new(),
            ..before.input.clone()
        });
        if last_key.is_some_and(|last| time - last < TYPING_PAUSE) {
            self.undo.pop();
        }
        self.last_key = Some(time);

        // The selection follows the typing.
        let (old, new) = (&before.listing.code().bytes, &self.document.listing.code().bytes);
        if old != new {
            self.selected = common_length(old.iter(), new.iter());
        }
        Ok(entry)
    }

    fn replace(&mut self, bytes: &[u8]) -> Result<Entry, String> {
        let Some(row) = self.row() else { return Ok(Entry::Same) };
        let mut input = self.document.input.clone();
        let first = input.start + row.offset;
        if let (Some(text), Some(shape)) = (self.document.text(), self.document.shape) {
            let new = gfxlens_input::rewrite(text, shape, input.target, first..first + row.instruction.size(), bytes);
            input.shape_is_chosen &= new.shape == shape;
            (input.source, input.shape) = (Source::from_text(&new.text), Some(new.shape));
        } else if bytes.len() == row.instruction.size() {
            input.patches.push((first, bytes.to_vec()));
        } else {
            return Err("That would change the instruction's length and move the rest of the file. \
                Press Share and open the link to edit a copy as text."
                .to_owned());
        }
        self.selected = row.offset;
        Ok(self.edit(input))
    }

    /// The input in the other byte order: read another way where there is one, and otherwise rewritten.
    fn swapped(&self) -> Input {
        let (input, code) = (&self.document.input, self.document.listing.code());
        if let Some(shape) = self.document.shape.and_then(Shape::swapped) {
            return Input { shape: Some(shape), shape_is_chosen: true, ..input.clone() };
        }
        let bytes = gfxlens_input::swap_words(&code.bytes);
        if self.document.file().is_some() {
            let mut input = input.clone();
            input.patches.push((input.start, bytes));
            return input;
        }
        let mut code = code.clone();
        code.bytes = bytes.into();
        let source = Source::from_text(&gfxlens_input::export(&code, input.target, Export::Words));
        let base = Some(code.address_of(0)).filter(|&base| base != 0);
        Input { shape: Some(Export::Words.shape()), base, ..Input::new(source, input.target) }
    }
}

fn target_of(text: &str, choices: &Choices) -> Option<Target> {
    choices.target(gfxlens_input::target_hint(text)).ok().flatten()
}

fn common_length<'a>(old: impl Iterator<Item = &'a u8>, new: impl Iterator<Item = &'a u8>) -> usize {
    old.zip(new).take_while(|(old, new)| old == new).count()
}

/// Whether most of a text arrived at once, so that the settings made for the old one no longer apply.
fn is_replacement(old: &str, new: &str) -> bool {
    let (old, new) = (old.as_bytes(), new.as_bytes());
    let start = common_length(old.iter(), new.iter());
    let kept = start + common_length(old[start..].iter().rev(), new[start..].iter().rev());
    let is_one_key = new.len().max(old.len()) - kept <= 1;
    !is_one_key && (old.is_empty() || kept * 2 < old.len() && kept * 2 < new.len().max(1))
}
