//! A session as a link, and back. `docs/playground.md` lists the keys.

use super::document::{Input, Source};
use super::includes::Includes;
use super::{Document, Session, Study, target_of};
use crate::examples;
use crate::pose::Pose;
use gfxlens::Target;
use gfxlens::record::Record;
use gfxlens_input::Choices;
use gfxlens_input::link::Link;
use std::ops::Range;
use std::rc::Rc;

/// With those of the study and the pose, the keys that say what is in view.
const VIEW_KEYS: [&str; 3] = ["sel", "all", "fold"];

/// The most code that Share takes from a file or a large text.
const MOST_SHARED: usize = 64 << 10;

/// How many instructions before the selected one are shared, when not all can be.
const SHARED_CONTEXT: usize = 256;

impl Session {
    /// The session that a link describes. The error is a sentence.
    pub fn open(link: &Link) -> Result<Session, String> {
        let mut session = Session::empty(examples::default_target());
        session.visit(link)?;
        session.undo.clear();
        Ok(session)
    }

    /// Goes to a link. Undo returns to what was here before.
    pub fn visit(&mut self, link: &Link) -> Result<(), String> {
        let example;
        let link = if link.get("in").or(link.get("local")).is_some() {
            link
        } else {
            example = example_for(link)?;
            &example
        };
        // A bad number must be found before anything changes.
        link.number("sel").map_err(sentence)?;
        Study::of(link)?;
        Pose::of(link, "")?;
        match link.get("local") {
            Some(name) => self.return_to(name, link)?,
            None => {
                let input = input_of(link)?;
                if settings(&self.document)
                    != VIEW_KEYS.into_iter().chain(Study::KEYS).chain(Pose::KEYS).fold(link.clone(), Link::without)
                {
                    self.change(input);
                }
            }
        }
        self.take_view(link)
    }

    /// Takes the keys that say what is in view.
    pub(super) fn take_view(&mut self, link: &Link) -> Result<(), String> {
        match link.number("sel").map_err(sentence)? {
            Some(offset) => self.selected = offset.try_into().unwrap_or(usize::MAX),
            None => self.select_on_arrival(),
        }
        self.expanded = link.get("all") == Some("1");
        self.folded = link.get("fold") == Some("1");
        (self.study, self.pose) = (Study::of(link)?, Pose::of(link, "")?);
        (self.is_editing, self.last_key) = (false, None);
        Ok(())
    }

    /// Finds an input that its link could not hold among those still in memory.
    fn return_to(&mut self, name: &str, link: &Link) -> Result<(), String> {
        let (serial, target) = (link.number("step").map_err(sentence)?, link.target().map_err(sentence)?);
        let is_wanted = |input: &Input| {
            let is_on_target = target.is_none_or(|target| target.processor() == input.target.processor());
            Some(input.serial) == serial && input.source.name() == name && is_on_target
        };
        if !is_wanted(&self.document.input) {
            let step = self.undo.iter().chain(&self.redo).find(|step| is_wanted(&step.input)).ok_or_else(|| {
                format!("{name} was open here, but it is not part of the link. Open it again to return to this place; Share makes a link with its code.")
            })?;
            let document = Rc::new(Document::new(step.input.clone()));
            self.undo.push(self.step());
            self.document = document;
        }
        Ok(())
    }

    /// The link for the address bar. It names a file, but holds nothing of it.
    pub fn link(&self) -> Link {
        self.with_view(settings(&self.document), 0)
    }

    /// The link to give to others, and what it holds if that is not everything.
    pub fn shared(&self) -> (Link, Option<&'static str>) {
        let (Some(row), None) = (self.row(), self.document.input.link()) else {
            return (self.link(), None);
        };
        let (bytes, extent) = self.shared_bytes(row.index, row.offset);
        let code = self.document.listing.code().slice(bytes.clone());
        let link = Link::new().with_placed_code(&code, row.instruction.target());
        let link = self.document.input.record.iter().fold(link, |link, record| link.with("as", record.name()));
        (self.with_view(link, bytes.start), Some(extent))
    }

    fn shared_bytes(&self, index: usize, offset: usize) -> (Range<usize>, &'static str) {
        let listing = &self.document.listing;
        let (whole, extent) = match self.document.function_bytes(offset) {
            Some(bytes) => (bytes, "the selected function"),
            None => (0..listing.code().bytes.len(), "all of the code"),
        };
        if whole.len() <= MOST_SHARED {
            return (whole, extent);
        }
        let row_start = |index: Option<usize>| Some(listing.row(index?)?.offset);
        let first = row_start(index.checked_sub(SHARED_CONTEXT)).unwrap_or(0).max(whole.start);
        let end = row_start(listing.index_at(first + MOST_SHARED)).unwrap_or(whole.end).min(whole.end);
        (first..end, "the code around the selected instruction")
    }

    fn with_view(&self, mut link: Link, first: usize) -> Link {
        if let Some(row) = self.row() {
            link = link.with("sel", (row.offset - first).to_string());
        }
        for (key, is_on) in [("all", self.expanded), ("fold", self.folded)] {
            if is_on {
                link = link.with(key, "1");
            }
        }
        self.study.added_to(self.pose.added_to(link, ""), first)
    }
}

pub(super) fn sentence(error: gfxlens_input::link::LinkError) -> String {
    error.to_string()
}

/// The keys that decide the listing. A detected format is among them; a text's own addresses are in the text.
fn settings(document: &Document) -> Link {
    let input = &document.input;
    let (link, own) = match (input.link(), &input.source) {
        (Some(link), source) => {
            let shape = document.shape.filter(|_| !source.memory().is_empty());
            (link.with_target(input.target), ("fmt", shape.map(|shape| shape.name().to_owned())))
        }
        (None, source) => {
            let link = Link::new().with_target(input.target).with("local", source.name());
            let usual = document.file().and_then(|file| file.program.entry_for(input.target));
            let entry = source.entry().filter(|&entry| entry != usual.unwrap_or(0));
            (link.with("step", input.serial.to_string()), ("entry", entry.map(|entry| entry.to_string())))
        }
    };
    let options = [
        own,
        ("as", input.record.map(|record| record.name().into())),
        ("base", input.base.map(|base| format!("{base:#x}"))),
        ("start", (input.start != 0).then(|| input.start.to_string())),
    ];
    options
        .into_iter()
        .filter_map(|(key, value)| Some((key, value?)))
        .fold(link, |link, (key, value)| link.with(key, value))
}

/// A link without input opens an example of its generation.
fn example_for(link: &Link) -> Result<Link, String> {
    // Links from before there was a check have these keys just ahead of their input.
    if link.get("fmt").is_some() && link.get("sel").or(link.get("base")).is_some() {
        return Err("This link is damaged: it ends before its code. Ask for the whole link again.".into());
    }
    let named = link.target().map_err(sentence)?;
    let mut example = examples::first(named.map(|target| target.processor().generation()));
    if let Some(target) = named {
        example = example.with_target(target);
    }
    for key in ["wave", "llvm", "base"].into_iter().chain(VIEW_KEYS).chain(Study::KEYS).chain(Pose::KEYS) {
        if let Some(value) = link.get(key) {
            example = example.with(key, value);
        }
    }
    Ok(example)
}

/// A link's keys are choices like any others, so what they leave out comes from the text.
fn target_of_link(link: &Link, text: &str) -> Result<Target, String> {
    let mut choices = Choices::starting_on(examples::default_target());
    match link.target().map_err(sentence)? {
        // The page writes `fmt` into every link, and leaves out `true16` and `xnack` only where they are as usual.
        Some(target) if link.get("fmt").is_some() => {
            choices = choices.with_target(target);
            choices.wave = None;
        }
        _ => choices.gpu = link.get("gpu").map(|id| id.replace(' ', "+")),
    }
    let target = target_of(text, &choices).unwrap_or_else(examples::default_target);
    link.clone().without("gpu").target_or(target).map_err(sentence)
}

fn input_of(link: &Link) -> Result<Input, String> {
    let text = link.get("in").unwrap_or_default();
    let target = target_of_link(link, text)?;
    let shape = link.shape().map_err(sentence)?;
    let detected = match record_of(link)? {
        Some(record) => shape.map(|_| gfxlens_input::read_values(text, None, record)),
        None => shape.map(|_| gfxlens_input::read_text(text, None, target)),
    };
    let shape_is_chosen = detected.as_ref().map(|reading| reading.shape) != shape;
    let plain = Input::new(Source::from_text(text), target);
    let mut input = Input { shape, shape_is_chosen, includes: Includes::of(link), ..plain }.placed_by(link)?;
    // Older links repeat a dump's own first address. That is no choice, and must not hold once the text is edited.
    let own_base = detected.filter(|_| !shape_is_chosen).map(|reading| reading.code.address_of(0));
    input.base = input.base.filter(|&base| Some(base) != own_base);
    Ok(input)
}

fn record_of(link: &Link) -> Result<Option<Record>, String> {
    let find =
        |name| Record::find(name).ok_or("This link asks in `as` for a layout that gfxlens does not have.".to_owned());
    link.get("as").map(find).transpose()
}

impl Input {
    /// With the record, the base and the start that a link gives.
    pub(super) fn placed_by(self, link: &Link) -> Result<Input, String> {
        let start = link.number("start").map_err(sentence)?.unwrap_or(0).try_into().unwrap_or(usize::MAX);
        Ok(Input { base: link.number("base").map_err(sentence)?, start, record: record_of(link)?, ..self })
    }
}
