//! Tables of named values, and the facts that some have.

use super::pool::{Prose, Run, Text};
use super::processor::{Processor, Processors};

tables!(values);

/// A table of named values. `spec/values.txt` gives each a constant here.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Values(Run);

pub(crate) struct NamedValue {
    pub value: u16,
    pub name: Text,
    pub doc: Prose,
    processors: Processors,
}

/// What a value of DIM says about an image's address.
pub(crate) struct DimFacts {
    pub coordinates: u32,
    /// The coordinates that have gradients.
    pub gradients: u32,
    pub is_multisample: bool,
}

/// What a matrix's format says about its size.
pub(crate) struct MatrixFormatFacts {
    /// Of each element.
    pub bits: u32,
}

impl Values {
    /// Those of every processor.
    pub fn all(self) -> &'static [NamedValue] {
        self.0.of(&VALUES)
    }

    pub fn on(self, processor: Processor) -> impl Iterator<Item = &'static NamedValue> {
        self.all().iter().filter(move |value| value.processors.has(processor))
    }

    #[inline]
    pub fn get(self, processor: Processor, value: u32) -> Option<&'static NamedValue> {
        self.all().iter().find(|own| u32::from(own.value) == value && own.processors.has(processor))
    }

    pub fn find(self, processor: Processor, name: &str) -> Option<u32> {
        self.on(processor).find(|own| own.name.as_str().eq_ignore_ascii_case(name)).map(|own| own.value.into())
    }
}
