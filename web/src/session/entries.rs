//! Files in a session: opening one, going to another of its entries, and coming back to one that a link names.

use super::document::{Input, Source};
use super::file::{OpenFile, Opened};
use super::includes::Includes;
use super::links::sentence;
use super::{Action, Session};
use crate::components::keeping_llvm;
use crate::route::Entry;
use gfxlens::Target;
use gfxlens_input::OpenError;
use gfxlens_input::link::Link;
use std::rc::Rc;

/// A file that must be read before the session can go on.
pub struct Request {
    pub handle: web_sys::File,
    /// Without one, the entry for `target` is read, or else the first.
    pub entry: Option<usize>,
    pub target: Target,
    pub purpose: Purpose,
}

/// Why a file is read.
pub enum Purpose {
    Fresh,
    /// It is the open file, at the entry that runs on this target.
    Switch(Target),
    /// It was open before a reload, at the place that this link gives.
    Return(Link),
}

impl Request {
    /// For a file that the user gave, perhaps because the link in the address bar asked for it.
    pub fn new(handle: web_sys::File, current: Target, awaited: Option<&Link>) -> Request {
        match awaited.filter(|link| link.get("local") == Some(&handle.name())) {
            Some(link) => {
                let entry = link.number("entry").ok().flatten().and_then(|entry| entry.try_into().ok());
                Request {
                    handle,
                    entry,
                    target: link.target_or(current).unwrap_or(current),
                    purpose: Purpose::Return(link.clone()),
                }
            }
            None => Request { handle, entry: None, target: current, purpose: Purpose::Fresh },
        }
    }
}

impl Session {
    /// The reading that an action amounts to, if it goes to another entry of the open file.
    /// The error says that the file has none for the GPU.
    pub fn request_for(&self, action: &Action) -> Result<Option<Request>, String> {
        let Some((file, handle)) = self.document.file().and_then(|file| Some((file, file.handle.clone()?))) else {
            return Ok(None);
        };
        let (program, current) = (&file.program, self.target());
        let (entry, target) = match *action {
            Action::Entry(entry) => {
                (entry, program.entries.get(entry).and_then(|entry| entry.target).unwrap_or(current))
            }
            // A lone code object, or code for an unknown GPU, can be read as any GPU's.
            Action::Target(target)
                if target.processor() != current.processor()
                    && program.entries.len() > 1
                    && program.named.is_some() =>
            {
                let missing = || OpenError::NoSuchEntry {
                    gpu: target.processor().name().into(),
                    entries: program.entries.clone(),
                };
                (program.entry_for(target).ok_or_else(|| missing().to_string())?, target)
            }
            _ => return Ok(None),
        };
        let request = Request { handle, entry: Some(entry), target, purpose: Purpose::Switch(target) };
        Ok((Some(entry) != program.entry).then_some(request))
    }

    /// A file of this name that is still in memory.
    pub fn handle_of(&self, name: &str) -> Option<web_sys::File> {
        let earlier = self.undo.iter().chain(&self.redo).rev().map(|step| &step.input);
        [&self.document.input].into_iter().chain(earlier).find_map(|input| match &input.source {
            Source::File(file) if file.name == name => file.handle.clone(),
            _ => None,
        })
    }

    pub(super) fn take_in(&mut self, opened: Opened, purpose: &Purpose) -> Result<Entry, String> {
        match opened {
            Opened::Nothing => self.open_text("", Includes::default()),
            Opened::Texts(files) => self.take_texts(files)?,
            Opened::File(file) => self.open_file(Rc::from(file), purpose)?,
        }
        self.is_editing = false;
        Ok(if matches!(purpose, Purpose::Return(_)) { Entry::Same } else { Entry::New })
    }

    fn open_file(&mut self, file: Rc<OpenFile>, purpose: &Purpose) -> Result<(), String> {
        let target = keeping_llvm(self.target(), file.program.named.unwrap_or(self.target()));
        let mut input = Input::new(Source::File(file.clone()), target);
        let mut function = file.functions.iter().find(|function| function.descriptor.is_some());
        let is_same_file = self.document.file().is_some_and(|old| old.handle.is_some() && old.handle == file.handle);
        if is_same_file {
            input.patches = self.document.input.patches.clone();
        }
        match purpose {
            Purpose::Fresh => {}
            Purpose::Switch(target) => {
                // A generic entry is shown as the member that was asked for.
                if target.processor() != input.target.processor() {
                    input.target = *target;
                }
                let selected = self.document.function_at(self.selected).map(|(_, selected)| &selected.symbol);
                function = file.functions.iter().find(|own| Some(&own.symbol) == selected).or(function);
            }
            Purpose::Return(link) => {
                input.target = link.target_or(input.target).map_err(sentence)?;
                let placed = input.placed_by(link)?;
                self.change(placed);
                return self.take_view(link);
            }
        }
        self.change(input);
        self.selected = function.map_or(0, |function| function.bytes.start);
        Ok(())
    }
}
