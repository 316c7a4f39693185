//! An opened input.

use std::ops::Range;

use gfxlens::listing::{Code, Listing};
use gfxlens::{Target, WaveSize};

use super::choices::{Choices, disagreement};
use super::error::OpenError;
use super::{entry, select};
use crate::contents::{Entry, Function, WAVE_ASSUMED};
use crate::shape::Shape;
use crate::text::Problem;

/// The code of an input, with all that is known about it. Serde can send one that has no `problems` to another thread.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Program<'a> {
    /// All the code, with its regions, symbols and marks.
    pub code: Code<'a>,
    /// The ranges of `code` that were chosen, in order.
    pub parts: Vec<Range<usize>>,
    /// What to decode it for. `None` if neither the input nor the choices name a GPU.
    pub target: Option<Target>,
    /// The target that the input itself names.
    pub named: Option<Target>,
    /// The wave size that a text shows, with or without naming a target.
    pub wave: Option<WaveSize>,
    /// How a text was read.
    pub shape: Option<Shape>,
    /// What kind of container the input is, or spells: "code object", "offload bundle" and so on.
    pub container: Option<String>,
    /// All of a container's entries.
    pub entries: Vec<Entry>,
    /// The index of the one that was opened.
    pub entry: Option<usize>,
    /// The chosen functions of a code object, or all.
    pub functions: Vec<Function>,
    /// What could not be read of a text. Bytes may be missing at each.
    pub problems: Vec<Problem>,
    /// What was ambiguous, assumed or passed over.
    pub remarks: Vec<String>,
}

impl<'a> Program<'a> {
    pub(super) fn new(code: Code<'a>) -> Program<'a> {
        Program { parts: std::iter::once(0..code.bytes.len()).collect(), code, ..Program::default() }
    }

    /// Bytes that are code, before any choice.
    pub fn raw(bytes: impl Into<std::borrow::Cow<'a, [u8]>>) -> Program<'a> {
        Program::new(Code::new(bytes, 0))
    }

    /// Applies the choices that need no new reading: the target, the base, the symbol and the window. A front end
    /// can keep a file that it opened without any of them, and apply each change to a copy.
    ///
    /// # Errors
    /// If a choice does not fit.
    pub fn choose(mut self, choices: &Choices) -> Result<Program<'a>, OpenError> {
        self.target = choices.target_with(self.named, self.wave)?;
        if let Some((named, chosen)) = self.named.zip(self.target) {
            self.remarks.splice(..0, disagreement(named.processor(), chosen.processor()));
        }
        if choices.chooses_wave() {
            self.code.forget_wave_sizes();
            self.remarks.retain(|remark| remark != WAVE_ASSUMED);
        }
        if let Some(base) = choices.base {
            self.code.rebase(base);
        }
        self.parts = match &choices.symbol {
            Some(wanted) => select::by_name(&self.code, &mut self.functions, wanted)?,
            None => std::iter::once(0..self.code.bytes.len()).collect(),
        };
        for part in &mut self.parts {
            *part = select::window(&self.code, self.target, part.clone(), choices)?;
        }
        Ok(self)
    }

    /// The same program, owning its bytes.
    pub fn into_owned(self) -> Program<'static> {
        let Program {
            code,
            parts,
            target,
            named,
            wave,
            shape,
            container,
            entries,
            entry,
            functions,
            problems,
            remarks,
        } = self;
        let code = code.into_owned();
        Program { code, parts, target, named, wave, shape, container, entries, entry, functions, problems, remarks }
    }

    /// Completes "Read as …".
    pub fn title(&self) -> String {
        let container = self
            .container
            .as_deref()
            .map(|kind| format!("{} {kind}", if kind.starts_with(['a', 'A', 'o', 'O']) { "an" } else { "a" }));
        match (container, self.shape) {
            (Some(container), Some(shape)) => format!("{container}, spelled as {}", shape.title()),
            (Some(container), None) => container,
            (None, Some(shape)) => shape.title().into(),
            (None, None) => "a raw binary".into(),
        }
    }

    /// The index of the container's entry that runs on a target, for [`Choices::entry`].
    pub fn entry_for(&self, target: Target) -> Option<usize> {
        entry::for_target(&self.entries, target)
    }

    /// Whether the code is known to be for its target, so that no other processor or byte order is worth suggesting.
    pub fn is_certain(&self) -> bool {
        let processor = |target: Option<Target>| target.map(Target::processor);
        let is_named = self.named.is_some() && processor(self.named) == processor(self.target);
        self.shape == Some(Shape::Assembly) || (self.container.is_some() && is_named)
    }

    /// The first of the chosen parts.
    pub fn first_part(&self) -> Code<'_> {
        self.code.slice(self.parts.first().cloned().unwrap_or_default())
    }

    /// A listing of each chosen part, with the part's offset in `code`.
    ///
    /// # Errors
    /// If there is no target.
    pub fn listings(&self) -> Result<Vec<(usize, Listing<'_>)>, OpenError> {
        let target = self.target.ok_or(OpenError::NoTarget)?;
        Ok(self.parts.iter().map(|part| (part.start, Listing::new(self.code.slice(part.clone()), target))).collect())
    }
}
