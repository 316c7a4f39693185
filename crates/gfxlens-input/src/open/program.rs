//! An opened input.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use gfxlens::listing::{Code, Listing};
use gfxlens::record::{Record, Value};
use gfxlens::{Lines, Processor, Target, WaveSize};

use super::choices::{Choices, disagreement, limits_of, unknown_named};
use super::error::OpenError;
use super::{entry, orbis, select, values};
use crate::contents::{Entry, Function, Stated, UNNAMED, WAVE_ASSUMED};
use crate::links::{Relocation, Surroundings};
use crate::shape::Shape;
use crate::sniff::magic::{self, AMBIGUOUS_BYTES};
use crate::source_map::SourceMap;
use crate::start;
use crate::text::Problem;
use crate::wave::Wave;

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
    /// Of assembly: the line that made each byte, and where a macro or an included file has its statement.
    pub lines: Lines,
    /// The waves whose registers a dump has.
    pub waves: Vec<Wave>,
    /// It is, or looks like, a descriptor or a register.
    pub(super) is_value: bool,
    /// For each region, where the file has its first byte.
    pub(super) file_offsets: Vec<Option<usize>>,
    /// In the order of the code, as are the surroundings.
    pub(super) relocations: Vec<Relocation>,
    pub(super) surroundings: Vec<Surroundings>,
    pub(super) source_map: SourceMap,
    /// What assembly says of each kernel.
    pub(super) kernels: BTreeMap<String, Stated>,
}

impl<'a> Program<'a> {
    pub(super) fn new(code: Code<'a>) -> Program<'a> {
        Program { parts: std::iter::once(0..code.bytes.len()).collect(), code, ..Program::default() }
    }

    /// Bytes that are all code, whatever they look like.
    pub(super) fn plain(bytes: impl Into<Cow<'a, [u8]>>) -> Program<'a> {
        Program { file_offsets: vec![Some(0)], ..Program::new(Code::new(bytes, 0)) }
    }

    /// A file that is neither text nor a container, before any choice.
    pub fn raw(bytes: impl Into<Cow<'a, [u8]>>) -> Program<'a> {
        Program::plain(bytes).examined()
    }

    /// Looks among bytes that came without a container for what is not code.
    pub(super) fn examined(mut self) -> Program<'a> {
        if self.shape == Some(Shape::Assembly) || self.spells_container() {
            return self;
        }
        if orbis::mark_data(&mut self.code) {
            self.named = self.named.or(Target::parse(orbis::GPU).ok());
            self.remarks.push("This is a PS4 shader. Its OrbShdr footer and its tables are shown as data.".into());
            self.remarks.extend(limits_of(orbis::GPU));
        }
        let embedded = magic::embedded_code_object(&self.code.bytes).map(|offset| {
            format!(
                "An ELF code object starts at byte {offset:#x}, and its headers are not code. Cut it out to open it."
            )
        });
        self.remarks.extend(self.spelled_foreign().or(embedded));
        self
    }

    /// Whether this is a text whose bytes are a code object or a bundle, and not code.
    pub fn spells_container(&self) -> bool {
        self.is_whole_text() && magic::container(&self.code.bytes).is_some()
    }

    /// What to say of a text whose bytes are a picture, bitcode or the like.
    pub(super) fn spelled_foreign(&self) -> Option<String> {
        let is_telling = self.is_whole_text() && self.code.bytes.len() > AMBIGUOUS_BYTES;
        Some(format!("The bytes of this text are {}", is_telling.then(|| magic::foreign(&self.code.bytes))??))
    }

    fn is_whole_text(&self) -> bool {
        self.shape.is_some_and(|shape| shape != Shape::Assembly) && self.container.is_none() && self.problems.is_empty()
    }

    /// Where the opened file has a byte of `code`, for changing it there. `None` for a text or a compressed bundle.
    pub fn file_offset(&self, offset: usize) -> Option<usize> {
        let index = self.code.regions.partition_point(|region| region.bytes.end <= offset);
        Some((*self.file_offsets.get(index)?)? + offset - self.code.regions.get(index)?.bytes.start)
    }

    /// Applies the choices that need no new reading: the target, the base, the symbol and the window. A front end
    /// can keep a file that it opened without any of them, and apply each change to a copy.
    ///
    /// # Errors
    /// If a choice does not fit.
    pub fn choose(mut self, choices: &Choices) -> Result<Program<'a>, OpenError> {
        let wanted = choices.symbol.as_ref();
        let parts = wanted.map(|wanted| select::by_name(&self.code, &mut self.functions, wanted));
        self.choose_among(choices, parts)
    }

    /// Like [`choose`](Self::choose) without the symbol, so that a caller need not link the demangler.
    ///
    /// # Errors
    /// If a choice does not fit.
    pub fn choose_whole(self, choices: &Choices) -> Result<Program<'a>, OpenError> {
        self.choose_among(choices, None)
    }

    fn choose_among(
        mut self,
        choices: &Choices,
        parts: Option<Result<Vec<Range<usize>>, OpenError>>,
    ) -> Result<Program<'a>, OpenError> {
        self.target = choices.target_with(self.named, self.wave)?;
        if let Some((named, chosen)) = self.named.zip(self.target) {
            self.remarks.splice(..0, disagreement(named.processor(), chosen.processor()));
        }
        let entry = self.entry.and_then(|index| self.entries.get(index)).map(|entry| entry.id.as_str());
        if let Some(name) = entry.filter(|&id| self.named.is_none() && id != UNNAMED) {
            self.remarks.insert(0, unknown_named(name, self.target)?);
        }
        let limits = [entry, choices.gpu.as_deref()].into_iter().flatten().find_map(limits_of);
        if let Some(limits) = limits.filter(|limits| !self.remarks.contains(limits)) {
            self.remarks.push(limits);
        }
        if choices.chooses_wave() {
            self.code.forget_wave_sizes();
            self.remarks.retain(|remark| remark != WAVE_ASSUMED);
        }
        if let Some(base) = choices.base {
            let distance = base.wrapping_sub(self.code.address_of(0));
            self.waves.iter_mut().filter_map(|wave| wave.pc.as_mut()).for_each(|pc| *pc = pc.wrapping_add(distance));
            self.code.rebase(base);
        }
        self.parts = parts.transpose()?.unwrap_or_else(|| std::iter::once(0..self.code.bytes.len()).collect());
        for part in &mut self.parts {
            *part =
                select::window(&self.code, self.target.filter(|_| choices.record.is_none()), part.clone(), choices)?;
        }
        let is_bare = self.container.is_none() && !matches!(self.shape, Some(Shape::Listing | Shape::Assembly));
        let guess = self.target.filter(|_| is_bare && choices.record.is_none() && self.problems.is_empty());
        let guess = guess.and_then(|target| values::guess(&self.code.bytes, target));
        self.is_value = choices.record.is_some() || guess.is_some();
        // How well other shapes decode says nothing about a descriptor.
        self.remarks.retain(|remark| guess.is_none() || Shape::split_advice(remark).1.is_none());
        self.remarks.extend(guess);
        // A listing's lines and a container's sections start where instructions do.
        let is_window = (choices.start > 0 || is_bare) && !self.is_value;
        if let Some(target) = self.target.filter(|_| is_window && self.problems.is_empty() && !self.spells_container())
        {
            self.remarks.extend(start::remark(&self.first_part(), target, choices.start));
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
            lines,
            waves,
            is_value,
            file_offsets,
            relocations,
            surroundings,
            source_map,
            kernels,
        } = self;
        let code = code.into_owned();
        Program {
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
            lines,
            waves,
            is_value,
            file_offsets,
            relocations,
            surroundings,
            source_map,
            kernels,
        }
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

    /// Whether the code is known to be for its target, or to be no code, so that no other processor or byte order is worth suggesting.
    pub fn is_certain(&self) -> bool {
        let processor = |target: Option<Target>| target.map(Target::processor);
        let runs = [processor(self.target), processor(self.target).and_then(Processor::generic)];
        let is_named = self.named.is_some() && runs.contains(&processor(self.named));
        self.is_value || self.shape == Some(Shape::Assembly) || (self.container.is_some() && is_named)
    }

    /// The first of the chosen parts.
    pub fn first_part(&self) -> Code<'_> {
        self.code.slice(self.parts.first().cloned().unwrap_or_default())
    }

    /// The first part as values of the chosen [record](Choices::record), one after another.
    ///
    /// # Errors
    /// If there is no target, if it lacks the record, or if the bytes are not a whole number of values.
    pub fn values(&self, record: Record) -> Result<Vec<Value>, OpenError> {
        values::values(&self.first_part().bytes, record, self.target.ok_or(OpenError::NoTarget)?)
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
