//! The state of the Decode view and every change to it. Nothing here touches the page.

mod document;
mod editing;
mod entries;
pub mod file;
mod includes;
mod links;
mod saving;
mod study;
#[cfg(test)]
mod tests;

pub use document::{Document, line_starts};
pub use entries::{Purpose, Request};
pub use saving::Download;
pub use study::{Insight, Study};

use crate::components::keeping_llvm;
use crate::pose::Pose;
use crate::route::Entry;
use document::{Input, Source};
use file::Opened;
use gfxlens::Target;
use gfxlens::listing::{Mark, Row};
use gfxlens::record::Record;
use gfxlens_input::{Choices, InstructionEdit, Shape, TEXT_LIMIT};
use includes::Includes;
use std::borrow::Cow;
use std::rc::Rc;

const MOST_UNDO_STEPS: usize = 500;
const MOST_UNDO_BYTES: usize = 256 << 20;

/// Keys that follow each other within this many milliseconds are one step of undo.
const TYPING_PAUSE: f64 = 700.0;

/// Something that the user did.
pub enum Action {
    /// The text changed to this, at a time in milliseconds.
    Type(String, f64),
    Open(Opened, Purpose),
    /// Goes to another entry of the open file. [`Session::request_for`] turns it into a reading.
    Entry(usize),
    /// Takes away the included file of this name.
    Exclude(String),
    /// `None` returns to detection.
    ReadAs(Option<Shape>),
    /// Reads the input as values of a record, or else as code; in a shape, or else in the one that is detected.
    Interpret(Option<Record>, Option<Shape>),
    Target(Target),
    Base(Option<u64>),
    Start(usize),
    /// The selected instruction's bytes become these. It gains or loses dwords of its own as they ask.
    Replace(Vec<u8>),
    /// One of the values of a record gets these bytes.
    Revalue(usize, Vec<u8>),
    SwapBytes,
    Undo,
    Redo,
    /// Selects the instruction at an offset.
    Select(usize),
    /// The same, but Back returns.
    Jump(usize),
    ToggleExpanded,
    ToggleFolded,
    Study(Study),
    Pose(Pose),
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
    /// The edits of that row so far, and what else they did.
    pub edit: Option<InstructionEdit>,
    pub edit_remark: Option<String>,
    /// The document is what such an edit made.
    pub is_edited: bool,
    pub expanded: bool,
    pub folded: bool,
    pub study: Study,
    pub pose: Pose,
    /// The view adds the worker's last answer, while the study is open.
    pub insight: Option<Result<Rc<Insight>, String>>,
    pub can_undo: bool,
    pub can_redo: bool,
}

pub struct Session {
    pub document: Rc<Document>,
    /// An offset into the listing's code.
    selected: usize,
    expanded: bool,
    folded: bool,
    study: Study,
    pose: Pose,
    undo: Vec<Step>,
    redo: Vec<Step>,
    last_serial: u64,
    last_key: Option<f64>,
    /// A run of edits shares one entry of the browser's history.
    is_editing: bool,
    run: Option<editing::Run>,
    /// The last edit of a file when it was last downloaded.
    saved: Option<Rc<[u8]>>,
}

impl Session {
    fn new(document: Document) -> Session {
        Session {
            document: Rc::new(document),
            selected: 0,
            expanded: false,
            folded: false,
            study: Study::default(),
            pose: Pose::default(),
            undo: Vec::new(),
            redo: Vec::new(),
            last_serial: 0,
            last_key: None,
            is_editing: false,
            run: None,
            saved: None,
        }
    }

    /// A session with no text.
    pub fn empty(target: Target) -> Session {
        Session::new(Document::new(Input::new(Source::from_text(""), target)))
    }

    /// Numbers the inputs from here on, so that a link from before a reload matches none of them.
    #[must_use]
    pub fn numbered_from(self, last_serial: u64) -> Session {
        Session { last_serial, ..self }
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
            edit: self.instruction_edit(),
            edit_remark: self.last_run().and_then(|run| run.remark.clone()),
            is_edited: self.last_run().is_some(),
            expanded: self.expanded,
            folded: self.folded,
            study: self.study.clone(),
            pose: self.pose.clone(),
            insight: None,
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
            Action::Revalue(index, bytes) => return Ok(self.revalue(index, &bytes)),
            Action::Open(opened, purpose) => return self.take_in(opened, &purpose),
            Action::Entry(_) => return Ok(Entry::Same),
            Action::Exclude(name) => return Ok(self.exclude(&name)),
            Action::ReadAs(shape) => self.change(Input { shape, shape_is_chosen: shape.is_some(), ..input }),
            Action::Interpret(record, shape) => {
                self.change(Input { record, shape, shape_is_chosen: shape.is_some(), ..input })
            }
            Action::Target(target) => {
                let others = |target: Target| (target.processor(), target.true16(), target.llvm());
                let wave_is_chosen = input.wave_is_chosen || others(target) == others(input.target);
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
            Action::Study(study) => {
                self.study = study;
                return Ok(Entry::Same);
            }
            Action::Pose(pose) => {
                self.pose = pose;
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

    /// It is read as the last text was: as code, or as values of a record.
    fn open_text(&mut self, text: &str, includes: Includes) {
        let target = target_of(text, &Choices::starting_on(self.target())).unwrap_or(self.target());
        let target = keeping_llvm(self.target(), target);
        let record = self.document.input.record.filter(|_| self.document.text().is_some());
        self.change(Input { includes, record, ..Input::new(Source::from_text(text), target) });
        self.select_on_arrival();
    }

    fn retype(&mut self, text: &str, time: f64, last_key: Option<f64>) -> Result<Entry, String> {
        if text.len() > TEXT_LIMIT {
            return Err(format!(
                "That is more than {} MiB of text, which is the limit. Open the code as a file.",
                TEXT_LIMIT >> 20
            ));
        }
        let before = self.document.clone();
        // A text box has only line feeds, whatever the file or the link had.
        let old = before.text().map_or("", |text| text);
        let old = &*if old.contains('\r') && !text.contains('\r') {
            Cow::Owned(old.replace("\r\n", "\n").replace('\r', "\n"))
        } else {
            Cow::Borrowed(old)
        };
        if is_replacement(old, text) {
            self.open_text(text, before.input.includes.used_by(text));
            self.is_editing = false;
            return Ok(Entry::New);
        }
        let hint = gfxlens_input::target_hint(text).filter(|&hint| Some(hint) != gfxlens_input::target_hint(old));
        let entry = self.edit(Input {
            source: Source::from_text(text),
            shape: before.input.shape.filter(|_| before.input.shape_is_chosen),
            target: hint.map_or(self.target(), |hint| keeping_llvm(self.target(), hint)),
            patches: Vec::new(),
            ..before.input.clone()
        });
        if last_key.is_some_and(|last| time - last < TYPING_PAUSE) {
            self.undo.pop();
        }
        self.last_key = Some(time);

        // The selection follows the typing. A paste that changes only where the waves are goes to them.
        let (old_code, code) = (before.listing.code(), self.document.listing.code());
        let is_paste = text.len() - kept_length(old, text) > 1;
        let is_old = |mark: &&Mark| {
            old_code
                .marks
                .iter()
                .any(|old| old.text == mark.text && old_code.address_of(old.offset) == code.address_of(mark.offset))
        };
        let mark = code.marks.iter().find(|mark| is_paste && !is_old(mark));
        if let Some(mark) = mark.or(code.marks.first().filter(|_| is_paste && old_code.bytes == code.bytes)) {
            self.selected = mark.offset;
        } else if old_code.bytes != code.bytes {
            self.selected = common_length(old_code.bytes.iter(), code.bytes.iter());
        }
        Ok(entry)
    }
}

fn target_of(text: &str, choices: &Choices) -> Option<Target> {
    choices.target(gfxlens_input::target_hint(text)).ok().flatten()
}

fn common_length<'a>(old: impl Iterator<Item = &'a u8>, new: impl Iterator<Item = &'a u8>) -> usize {
    old.zip(new).take_while(|(old, new)| old == new).count()
}

/// How much two texts share at their start and their end.
fn kept_length(old: &str, new: &str) -> usize {
    let (old, new) = (old.as_bytes(), new.as_bytes());
    let start = common_length(old.iter(), new.iter());
    start + common_length(old[start..].iter().rev(), new[start..].iter().rev())
}

/// Whether most of a text arrived at once, so that the settings made for the old one no longer apply.
fn is_replacement(old: &str, new: &str) -> bool {
    let kept = kept_length(old, new);
    let is_one_key = new.len().max(old.len()) - kept <= 1;
    !is_one_key && (old.is_empty() || kept * 2 < old.len() && kept * 2 < new.len().max(1))
}
