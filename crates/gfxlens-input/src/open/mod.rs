//! From a text or a file, and the user's choices, to one opened program.
//!
//! Every decision that a front end could otherwise make for itself is here: how to read the input, which entry of a
//! bundle, the target and its wave size, the base, and which part to show.

mod choices;
mod entry;
mod error;
mod orbis;
mod patch;
mod program;
mod resources;
mod select;
mod source;
mod spelled;
mod values;
mod whereabouts;
mod wire;

use std::borrow::Cow;

pub use choices::{Choices, ReadAs};
pub use error::OpenError;
pub use patch::Patch;
pub use program::Program;
pub use resources::{Launch, Resources};
pub use source::{Source, open_source};
pub use values::{split_record, values};
pub use whereabouts::{Location, Reference};

use crate::hint::{target_hint, unknown_processor};
use crate::shape::Shape;
use crate::sniff::magic::AMBIGUOUS_BYTES;
use crate::sniff::{Content, decode_text, sniff};
use crate::text::{compiled, read_text_with, read_values, registers, wave_hint, without_noise};
use choices::unknown_named;

/// What is to be opened.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Input<'a> {
    /// What was typed or pasted.
    Text(&'a str),
    /// A file: text, a container or raw code.
    File(&'a [u8]),
    /// Bytes that a program holds. They are read as a file is, but a few whole dwords are always code.
    Memory(&'a [u8]),
}

/// Opens an input. Faults in a text are no error: they are in [`Program::problems`], beside all that could be read.
///
/// # Errors
/// If the input holds no GPU code or is damaged, if a choice does not fit it, or if one is needed and missing.
pub fn open<'a>(input: Input<'a>, choices: &Choices) -> Result<Program<'a>, OpenError> {
    match (input, choices.read_as) {
        (Input::Text(text), Some(ReadAs::Raw)) => Program::plain(text.as_bytes()).choose(choices),
        (Input::File(bytes) | Input::Memory(bytes), Some(ReadAs::Raw)) => Program::plain(bytes).choose(choices),
        (Input::Text(text), _) => unwrapped(text, choices),
        (Input::File(bytes) | Input::Memory(bytes), Some(_)) => unwrapped(&decode_text(bytes)?, choices),
        (Input::Memory(bytes), None) if is_few_instructions(bytes) => few_instructions(bytes).choose(choices),
        (Input::File(bytes) | Input::Memory(bytes), None) => match sniff(bytes).map_err(OpenError::Foreign)? {
            Content::Text(text) => unwrapped(&text, choices),
            Content::Container => container(bytes.into(), choices)?.choose(choices),
            Content::Raw => Program::raw(bytes).choose(choices),
        },
    }
}

/// The part of [`open`] that a text needs, so that a caller need not link the readers of files. Where the text spells
/// a container, [`Program::spells_container`] says so, and its bytes are for [`open`].
///
/// # Errors
/// If a choice does not fit the text, or if it is assembly and no GPU is known.
pub fn open_text(text: &str, choices: &Choices) -> Result<Program<'static>, OpenError> {
    Program::text(text, choices)?.choose(choices)
}

impl Program<'static> {
    /// A text as the choices read it, before they are [applied](Self::choose).
    ///
    /// # Errors
    /// As for [`open_text`].
    pub fn text(text: &str, choices: &Choices) -> Result<Program<'static>, OpenError> {
        Ok(from_text(text, choices)?.examined())
    }
}

fn is_few_instructions(bytes: &[u8]) -> bool {
    bytes.len() <= AMBIGUOUS_BYTES && bytes.len().is_multiple_of(4)
}

fn few_instructions(bytes: &[u8]) -> Program<'_> {
    let mut program = Program::plain(bytes);
    if !bytes.is_empty() && matches!(sniff(bytes), Ok(Content::Text(_))) {
        program.remarks.push("These bytes could be text too. Choose a shape to read them so.".into());
    }
    program
}

fn from_text(text: &str, choices: &Choices) -> Result<Program<'static>, OpenError> {
    let named = target_hint(text);
    let hint = choices.target(named)?.and_then(|target| wave_hint(text, target.processor()));
    let wave = hint.as_ref().map(|hint| hint.wave);
    let target = choices.target_with(named, wave)?;
    let shape = choices.read_as.and_then(ReadAs::shape);
    let mut reading = match choices.record {
        Some(record) => read_values(text, shape, record),
        None => read_text_with(text, shape, target, &choices.companions),
    };
    reading.remarks.extend(hint.zip(target).and_then(|(hint, target)| hint.remark(target.wave())));
    if let Some(name) = unknown_processor(text).filter(|_| named.is_none()) {
        reading.remarks.insert(0, unknown_named(name, target)?);
    }
    if target.is_none() && reading.shape == Shape::Assembly {
        return Err(OpenError::AssemblyWithoutTarget);
    }
    let (shape, problems, remarks) = (Some(reading.shape), reading.problems, reading.remarks);
    let mut program =
        Program { shape, named, wave, problems, remarks, lines: reading.lines, ..Program::new(reading.code) };
    program.waves = registers::waves(text);
    program
        .code
        .symbols
        .retain(|symbol| program.waves.is_empty() || !registers::HEADINGS.contains(&symbol.name.as_str()));
    if shape == Some(Shape::Assembly) {
        program.relocations = reading.relocations;
        let text = without_noise(text);
        (program.source_map, program.kernels) = (compiled::source_map(&text, &program.lines), compiled::kernels(&text));
        compiled::size_functions(&text, &program.kernels, &mut program.code);
    }
    Ok(program)
}

/// The code of a text, or of the container that it spells.
fn unwrapped(text: &str, choices: &Choices) -> Result<Program<'static>, OpenError> {
    let spelled = from_text(text, choices)?;
    let Some(found) = spelled::container(&spelled, choices.symbol.as_deref())? else {
        return spelled.examined().choose(choices);
    };
    let choices = Choices { symbol: choices.symbol.clone().filter(|_| !found.is_by_name), ..choices.clone() };
    let mut program = container(spelled.code.bytes[found.bytes].to_vec().into(), &choices)?;
    program.remarks.splice(..0, spelled.remarks.into_iter().chain(found.remark));
    Program { shape: spelled.shape, file_offsets: vec![], ..program }.choose(&choices)
}

#[cfg(feature = "files")]
fn container<'a>(file: Cow<'a, [u8]>, choices: &Choices) -> Result<Program<'a>, OpenError> {
    let container = crate::file::Container::open(file, choices.limit)?;
    let index = entry::choose(container.entries(), container.is_lone(), choices)?;
    let loaded = container.take(index, choices.skips_dwarf)?;
    let object = loaded.object;
    Ok(Program {
        container: Some(container.kind().into()),
        entries: container.entries().to_vec(),
        entry: Some(index),
        named: object.target,
        functions: object.functions,
        remarks: object.remarks,
        file_offsets: loaded.file_offsets,
        relocations: loaded.relocations,
        surroundings: loaded.surroundings,
        source_map: loaded.source_map,
        ..Program::new(object.code)
    })
}

#[cfg(not(feature = "files"))]
fn container<'a>(_: Cow<'a, [u8]>, _: &Choices) -> Result<Program<'a>, OpenError> {
    Err(crate::error::Error("This is a container, and this build lacks the `files` feature that reads them.".into())
        .into())
}
