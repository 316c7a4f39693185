//! Why an input cannot be opened. Front ends add which of their options would help.

use std::fmt;

use gfxlens::{Processor, TargetError, WaveSize};

use crate::contents::Entry;
use crate::error::Error;

/// Why [`open`](crate::open) gave no program. `Display` writes a sentence that names no front end's options.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OpenError {
    /// The input is damaged or too large, or is a container without GPU code.
    Unreadable(Error),
    /// The input is of a kind that is not read. [`ReadAs::Raw`](crate::ReadAs::Raw) would take its bytes for code.
    Foreign(Error),
    /// The chosen processor or an attribute is unknown.
    Target(TargetError),
    /// The processor lacks the chosen wave size.
    NoSuchWave(Processor, WaveSize),
    /// Neither the input nor the choices name a GPU.
    NoTarget,
    /// The same, for assembly, which has no bytes without one.
    AssemblyWithoutTarget,
    /// The input names this processor, which gfxlens does not know, and the choices name no other.
    UnknownProcessor(String),
    /// The choices leave these entries of a container to choose from.
    SeveralEntries(Vec<Entry>),
    /// The container has nothing for the chosen GPU.
    NoSuchEntry {
        /// The choice.
        gpu: String,
        /// What the container does have.
        entries: Vec<Entry>,
    },
    /// No function has a name like this.
    NoSuchSymbol(String),
    /// The input cannot be values of the chosen record, for the reason that this sentence gives.
    NoValues(String),
    /// The window starts after the code.
    PastTheEnd {
        /// The choice.
        start: u64,
        /// The bytes that there are.
        length: usize,
    },
}

impl fmt::Display for OpenError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unreadable(error) | Self::Foreign(error) => error.fmt(f),
            Self::Target(error) => error.fmt(f),
            Self::NoSuchWave(processor, wave) => write!(f, "{} has no wave{} mode.", processor.name(), wave.lanes()),
            Self::NoTarget => write!(f, "The input does not name its GPU."),
            Self::AssemblyWithoutTarget => write!(f, "This is assembly, which has no bytes until a GPU is named."),
            Self::UnknownProcessor(name) => write!(f, "The input is for {name}, which gfxlens does not know."),
            Self::SeveralEntries(entries) => {
                write!(f, "The file has code for several targets: {}.", Entry::ids(entries))
            }
            Self::NoSuchEntry { gpu, entries } => {
                write!(f, "The file has no code for {gpu}. It has: {}.", Entry::ids(entries))
            }
            Self::NoSuchSymbol(name) => write!(f, "No function is named like `{name}`."),
            Self::NoValues(reason) => f.write_str(reason),
            Self::PastTheEnd { start, length } => {
                write!(f, "A start of {start} is past the end of the code, which has {length} bytes.")
            }
        }
    }
}

impl std::error::Error for OpenError {}

impl From<Error> for OpenError {
    fn from(error: Error) -> OpenError {
        OpenError::Unreadable(error)
    }
}

impl From<TargetError> for OpenError {
    fn from(error: TargetError) -> OpenError {
        OpenError::Target(error)
    }
}
