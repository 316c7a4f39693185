//! What the user asked for, and the target that follows from it.

use gfxlens::record::Record;
use gfxlens::{Llvm, Processor, Relative, Target, WaveSize};

use super::error::OpenError;
use crate::companions::Companions;
use crate::hint::target_hint;
use crate::shape::Shape;
use crate::text::wave_hint;

/// The most that the command line opens, where memory can be addressed that far.
const DEFAULT_LIMIT: u64 = 4 << 30;

/// How to read an input, instead of detecting it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadAs {
    /// Its own bytes are the code.
    Raw,
    /// It is text of this shape.
    Text(Shape),
}

impl ReadAs {
    /// `raw`, or a shape's name.
    pub fn find(name: &str) -> Option<ReadAs> {
        Shape::find(name).map(ReadAs::Text).or((name == "raw").then_some(ReadAs::Raw))
    }

    pub(super) fn shape(self) -> Option<Shape> {
        match self {
            ReadAs::Raw => None,
            ReadAs::Text(shape) => Some(shape),
        }
    }
}

/// What the user said about an input. What is left out comes from the input itself.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choices {
    /// A processor, alias or target id. Of a bundle, it chooses the entry too.
    pub gpu: Option<String>,
    /// Lists in the form of LLVM's `-mattr`.
    pub attributes: Vec<String>,
    /// It overrides the sizes that a file gives its kernels, as one in `attributes` does.
    pub wave: Option<WaveSize>,
    /// Whether 16-bit registers are spelled `v1.l`.
    pub true16: Option<bool>,
    /// Whether memory accesses can be replayed.
    pub xnack: Option<bool>,
    /// The version of LLVM whose spellings and filler to follow.
    pub llvm: Option<Llvm>,
    /// The target that an interactive front end is on. With it no choice is ever missing: it serves where the input
    /// names none, a bundle opens at its entry or else the first, and a start past the end shows nothing.
    pub current: Option<Target>,
    /// Overrides detection.
    pub read_as: Option<ReadAs>,
    /// The input is values of this record, and not code. [`Program::values`](crate::Program::values) gives them.
    pub record: Option<Record>,
    /// An index into a container's entries. It overrides the entry that `gpu` would choose.
    pub entry: Option<usize>,
    /// The function of this name, or else all whose name contains it.
    pub symbol: Option<String>,
    /// The address of the first byte.
    pub base: Option<u64>,
    /// How many bytes to skip, of the code or of each chosen function.
    pub start: u64,
    /// How many bytes to show from there. An instruction that starts within them is shown whole.
    pub length: Option<u64>,
    /// The included files and the given symbols of an assembly source.
    pub companions: Companions,
    /// Leaves a code object's DWARF unread, which is quicker. The program then has no source lines.
    pub skips_dwarf: bool,
    /// The most bytes that a container may have, or expand to.
    pub limit: usize,
}

impl Default for Choices {
    fn default() -> Choices {
        Choices {
            gpu: None,
            attributes: vec![],
            wave: None,
            true16: None,
            xnack: None,
            llvm: None,
            current: None,
            read_as: None,
            record: None,
            entry: None,
            symbol: None,
            base: None,
            start: 0,
            length: None,
            companions: Companions::default(),
            skips_dwarf: false,
            limit: usize::try_from(DEFAULT_LIMIT).unwrap_or(usize::MAX),
        }
    }
}

impl Choices {
    /// The choices of an interactive front end that is on a target, and has chosen nothing.
    pub fn starting_on(current: Target) -> Choices {
        Choices { current: Some(current), ..Choices::default() }
    }

    /// Chooses a processor and every one of its modes.
    #[must_use]
    pub fn with_target(self, target: Target) -> Choices {
        Choices {
            gpu: Some(target.processor().name().into()),
            wave: Some(target.wave()),
            true16: Some(target.true16()),
            xnack: Some(has_xnack(target)),
            llvm: Some(target.llvm()),
            ..self
        }
    }

    /// The target for an input that names this one, as [`target_hint`](crate::target_hint) finds it in a text.
    /// A choice changes only what it speaks of, so naming a processor keeps the wave size that the input gives.
    ///
    /// # Errors
    /// If the processor or an attribute is unknown, or the processor lacks the wave size.
    pub fn target(&self, named: Option<Target>) -> Result<Option<Target>, OpenError> {
        let chosen = self.gpu.as_deref().map(|id| with_modes_of(id, named)).transpose()?;
        let Some(mut target) = chosen.or(named).or(self.current) else { return Ok(None) };
        for list in &self.attributes {
            target = target.with_attributes(list)?;
        }
        if let Some(wave) = self.wave {
            if !target.processor().supports(wave) {
                return Err(OpenError::NoSuchWave(target.processor(), wave));
            }
            target = target.with_wave(wave);
        }
        target = self.true16.map_or(target, |on| target.with_true16(on));
        target = self.llvm.map_or(target, |llvm| target.with_llvm(llvm));
        Ok(Some(self.xnack.map_or(target, |on| target.with_xnack(on))))
    }

    /// The target for a text: the one that it names, with the wave size that it shows, unless those are chosen.
    ///
    /// # Errors
    /// As for [`target`](Self::target).
    pub fn target_of(&self, text: &str) -> Result<Option<Target>, OpenError> {
        let named = target_hint(text);
        let hint = self.target(named)?.and_then(|target| wave_hint(text, target.processor()));
        self.target_with(named, hint.map(|hint| hint.wave))
    }

    pub(super) fn target_with(
        &self,
        named: Option<Target>,
        wave: Option<WaveSize>,
    ) -> Result<Option<Target>, OpenError> {
        let wave = wave.filter(|_| !self.chooses_wave());
        Ok(self.target(named)?.map(|target| wave.map_or(target, |wave| target.with_wave(wave))))
    }

    pub(super) fn chooses_wave(&self) -> bool {
        self.wave.is_some() || self.attributes.iter().any(|list| list.to_ascii_lowercase().contains("wavefrontsize"))
    }
}

/// What to say where code for one processor is read for another.
pub(super) fn disagreement(named: Processor, chosen: Processor) -> Option<String> {
    let (own, other) = (named.name(), chosen.name());
    if chosen.generic() == Some(named) {
        return Some(format!("The code is for {own}, which {other} runs."));
    }
    (named != chosen).then(|| format!("The input names {own}, but is read for {other}."))
}

/// What to say of an input for a processor that is unknown here. It can be read only for another one that is chosen.
pub(super) fn unknown_named(name: &str, chosen: Option<Target>) -> Result<String, OpenError> {
    let error = OpenError::UnknownProcessor(name.into());
    let remark =
        chosen.map(|target| format!("{error} It is read for {}, which may be wrong.", target.processor().name()));
    remark.ok_or(error)
}

/// What to say of a target id that names a GPU which is only read as a processor.
pub(super) fn limits_of(id: &str) -> Option<String> {
    Relative::find(name_in(id)).map(|relative| relative.to_string())
}

/// A target id without its features.
pub(super) fn name_in(id: &str) -> &str {
    id.trim().split(':').next().unwrap_or_default()
}

pub(super) fn has_xnack(target: Target) -> bool {
    target.with_xnack(false) != target
}

/// The target of an id, with each mode that the input sets to other than its processor's usual one.
fn with_modes_of(id: &str, named: Option<Target>) -> Result<Target, OpenError> {
    let mut target = Target::parse(id)?;
    let Some(named) = named else { return Ok(target) };
    let usual = Target::new(named.processor());
    if named.wave() != usual.wave() {
        target = target.with_wave(named.wave());
    }
    if named.true16() != usual.true16() {
        target = target.with_true16(named.true16());
    }
    if named.llvm() != usual.llvm() {
        target = target.with_llvm(named.llvm());
    }
    if has_xnack(named) != has_xnack(usual) && !id.to_ascii_lowercase().contains(":xnack") {
        target = target.with_xnack(has_xnack(named));
    }
    Ok(target)
}
