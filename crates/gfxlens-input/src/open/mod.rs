//! From a text or a file, and the user's choices, to one opened program.
//!
//! Every decision that a front end could otherwise make for itself is here: how to read the input, which entry of a
//! bundle, the target and its wave size, the base, and which part to show.

mod choices;
mod entry;
mod error;
mod program;
mod select;
mod source;
mod wire;

use std::borrow::Cow;

use gfxlens::listing::Code;

pub use choices::{Choices, ReadAs};
pub use error::OpenError;
pub use program::Program;
pub use source::{Source, open_source};

use crate::hint::target_hint;
use crate::shape::Shape;
use crate::sniff::{Content, decode_text, is_container, sniff};
use crate::text::{read_text_for, wave_hint};

/// A few instructions can look like text or start like a known file by chance. More bytes than this do not.
const AMBIGUOUS_BYTES: usize = 32;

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
    let program = match (input, choices.read_as) {
        (Input::Text(text), Some(ReadAs::Raw)) => Program::raw(text.as_bytes()),
        (Input::File(bytes) | Input::Memory(bytes), Some(ReadAs::Raw)) => Program::raw(bytes),
        (Input::Text(text), _) => unwrapped(text, choices)?,
        (Input::File(bytes) | Input::Memory(bytes), Some(_)) => unwrapped(&decode_text(bytes)?, choices)?,
        (Input::Memory(bytes), None) if is_few_instructions(bytes) => few_instructions(bytes),
        (Input::File(bytes) | Input::Memory(bytes), None) => match sniff(bytes).map_err(OpenError::Foreign)? {
            Content::Text(text) => unwrapped(&text, choices)?,
            Content::Container => container(bytes.into(), choices)?,
            Content::Raw => Program::raw(bytes),
        },
    };
    program.choose(choices)
}

/// The part of [`open`] that a text needs, so that a caller need not link the readers of files. Where the text spells
/// a container, [`Program::spells_container`] says so, and its bytes are for [`open`].
///
/// # Errors
/// If a choice does not fit the text, or if it is assembly and no GPU is known.
pub fn open_text(text: &str, choices: &Choices) -> Result<Program<'static>, OpenError> {
    from_text(text, choices)?.choose(choices)
}

fn is_few_instructions(bytes: &[u8]) -> bool {
    bytes.len() <= AMBIGUOUS_BYTES && bytes.len().is_multiple_of(4)
}

fn few_instructions(bytes: &[u8]) -> Program<'_> {
    let mut program = Program::raw(bytes);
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
    let mut reading = read_text_for(text, choices.read_as.and_then(ReadAs::shape), target);
    reading.remarks.extend(hint.zip(target).and_then(|(hint, target)| hint.remark(target.wave())));
    if target.is_none() && reading.shape == Shape::Assembly {
        return Err(OpenError::AssemblyWithoutTarget);
    }
    let (shape, problems, remarks) = (Some(reading.shape), reading.problems, reading.remarks);
    Ok(Program { shape, named, wave, problems, remarks, ..Program::new(reading.code) })
}

/// The code of a text, or of the container that it spells.
fn unwrapped(text: &str, choices: &Choices) -> Result<Program<'static>, OpenError> {
    let spelled = from_text(text, choices)?;
    if !spelled.spells_container() {
        return Ok(spelled);
    }
    let Program { shape, code: Code { bytes, .. }, mut remarks, .. } = spelled;
    let program = container(bytes, choices)?;
    remarks.extend(program.remarks);
    Ok(Program { shape, remarks, ..program })
}

#[cfg(feature = "files")]
fn container<'a>(file: Cow<'a, [u8]>, choices: &Choices) -> Result<Program<'a>, OpenError> {
    let container = crate::file::Container::open(file, choices.limit)?;
    let index = entry::choose(container.entries(), container.kind() == "code object", choices)?;
    let object = container.load(index)?.into_owned();
    Ok(Program {
        container: Some(container.kind().into()),
        entries: container.entries().to_vec(),
        entry: Some(index),
        named: object.target,
        functions: object.functions,
        remarks: object.remarks,
        ..Program::new(object.code)
    })
}

#[cfg(not(feature = "files"))]
fn container<'a>(_: Cow<'a, [u8]>, _: &Choices) -> Result<Program<'a>, OpenError> {
    Err(crate::error::Error("This is a container, and this build lacks the `files` feature that reads them.".into())
        .into())
}

impl Program<'_> {
    /// Whether this is a text whose bytes are a code object or a bundle, and not code.
    pub fn spells_container(&self) -> bool {
        self.shape.is_some() && self.container.is_none() && self.problems.is_empty() && is_container(&self.code.bytes)
    }
}
