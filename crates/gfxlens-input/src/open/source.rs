//! A text that is to be assembled.

use std::borrow::Cow;

use gfxlens::Target;

use super::choices::{Choices, disagreement, limits_of, unknown_named};
use super::error::OpenError;
use crate::hint::{target_hint, unknown_processor};
use crate::text::without_noise;

/// Assembly source, ready for [`Target::assemble`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Source<'a> {
    /// The text without colour codes, odd spaces and quoting. Its lines keep their numbers.
    pub text: Cow<'a, str>,
    /// What to assemble it for.
    pub target: Target,
    /// Where the choices overrode the text, or name a GPU that is only read as a processor.
    pub remarks: Vec<String>,
}

/// Chooses the target for a source as [`open`](crate::open) does, for a caller that wants the assembler's own result.
///
/// # Errors
/// If a choice is unusable, or no GPU is known.
pub fn open_source<'a>(text: &'a str, choices: &Choices) -> Result<Source<'a>, OpenError> {
    let named = target_hint(text);
    let target = choices.target(named)?;
    let unknown = named
        .is_none()
        .then(|| unknown_processor(text))
        .flatten()
        .map(|name| unknown_named(name, target))
        .transpose()?;
    let target = target.ok_or(OpenError::NoTarget)?;
    let remarks = named.and_then(|named| disagreement(named.processor(), target.processor())).or(unknown);
    Ok(Source {
        text: without_noise(text),
        target,
        remarks: remarks.into_iter().chain(choices.gpu.as_deref().and_then(limits_of)).collect(),
    })
}
