//! An instruction's text while it is being read as one form.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::cursor::{Cursor, Fault};
use crate::isa::bits::Span;
use crate::isa::form::Form;
use crate::isa::suggest::nearest;
use crate::isa::target::Target;
use crate::isa::values::Values;
use crate::operand::{Misfit, Operand};

/// `None` says that the text is not the slot's.
pub(super) type Parsed = Result<Option<Operand>, Fault>;

#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub text: Cursor<'a>,
    pub target: Target,
    pub form: &'static Form,
    pub is_dual: bool,
    /// Where the operand or modifier that is being read starts.
    pub start: usize,
}

impl Reader<'_> {
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault { at: self.start, message: message.into() }
    }

    /// Why the value that was just read does not go into its slot; `None` if it is of another kind.
    pub fn misfit(&self, misfit: Misfit) -> Option<Fault> {
        Some(match misfit {
            Misfit::Kind => return None,
            Misfit::Contradiction => self.fault("this contradicts an earlier part of the instruction"),
            Misfit::SecondLiteral => self.fault("an instruction has room for one literal, and this is a second value"),
            Misfit::Modifier(name) => self.fault(format!("this operand takes no {name} here")),
            Misfit::Half => self.fault("this operand is a whole register, not a half"),
            Misfit::Alignment(step) => self.fault(format!("these registers must start at a multiple of {step}")),
            Misfit::MixedFiles => self.fault("these operands must all be VGPRs, or all be accumulator registers"),
            Misfit::HalfOutOfReach => self.fault("a 32-bit form reaches the 16-bit halves of v0 to v127 only"),
            Misfit::Parity => {
                self.fault("one result of a dual instruction must be an even register, and the other an odd one")
            }
        })
    }

    /// Whether a number comes next, and not a register whose name a symbol has too.
    pub(super) fn at_number(&mut self) -> bool {
        self.text.at_number() && matches!({ self.text }.register(self.target), Ok(None))
    }

    /// A number that fits in some bits.
    pub(super) fn fitting(&mut self, span: Span) -> Result<u32, Fault> {
        Ok(self.text.integer_in(0..=span.max().into())? as u32)
    }

    /// A name from a table, such as `DWORD` or `row_shl:1`. Unless `is_certain`, a word of another kind gives `None`.
    pub(super) fn named(&mut self, values: Values, is_certain: bool) -> Result<Option<u32>, Fault> {
        let (processor, at, word) = (self.target.processor(), self.text.start(), self.text.word());
        let stem = |name: &'static str| name.split(':').next().unwrap_or(name);
        let relative =
            values.all().iter().map(|value| value.name.as_str()).find(|name| stem(name).eq_ignore_ascii_case(word));
        let name = match relative {
            None if !is_certain => return Ok(None),
            Some(name) if name.contains(':') => {
                format!("{word}:{}", self.text.expect(':').and_then(|_| self.text.integer(false))?)
            }
            _ => word.into(),
        };
        values.find(processor, &name).map(Some).ok_or_else(|| {
            let names = || values.on(processor).map(|value| value.name.as_str());
            // Another processor's name is not a slip, and the nearest one means something else.
            let is_elsewhere = values.all().iter().any(|value| value.name.as_str().eq_ignore_ascii_case(&name));
            let hint = match nearest(&name, names()).filter(|_| !is_elsewhere) {
                Some(near) => format!("did you mean {near}?"),
                None => format!("it takes names such as {}", names().take(3).collect::<Vec<_>>().join(", ")),
            };
            Fault { at, message: format!("`{name}` is not a value of this on {}; {hint}", processor.name()) }
        })
    }
}
