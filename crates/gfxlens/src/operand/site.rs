//! A slot of one instruction.

use crate::decode::Instruction;
use crate::isa::bits::{Bits, Span};
use crate::isa::form::Form;
use crate::isa::slot::Slot;
use crate::isa::target::Target;
use crate::isa::values::{NamedValue, Values};

#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub instruction: &'a Instruction,
    pub form: &'static Form,
    pub slot: &'static Slot,
}

impl Instruction {
    /// Every slot of both operations.
    pub(crate) fn sites(&self) -> impl Iterator<Item = Site<'_>> {
        self.forms().flat_map(|form| self.sites_of(form))
    }

    #[inline]
    pub(crate) fn sites_of(&self, form: &'static Form) -> impl Iterator<Item = Site<'_>> + Clone {
        form.slots().map(move |slot| Site { instruction: self, form, slot })
    }
}

impl Site<'_> {
    #[inline]
    pub fn get(self, span: Span) -> u32 {
        self.instruction.words.get(span)
    }

    #[inline]
    pub fn is_set(self, span: Span) -> bool {
        self.get(span) != 0
    }

    #[inline]
    pub fn target(self) -> Target {
        self.instruction.target
    }

    #[inline]
    pub fn named(self, values: Values, value: u32) -> Option<&'static NamedValue> {
        values.get(self.target().processor(), value)
    }

    pub fn keyword(self) -> &'static str {
        self.slot.keyword.as_str()
    }

    /// The bits of the slot's main part.
    pub fn bits(self) -> Bits {
        self.slot.main().bits()
    }

    /// The name of the field that holds them.
    pub fn field(self) -> &'static str {
        self.field_at(self.bits())
    }

    pub fn field_at(self, bits: Bits) -> &'static str {
        self.form.tiling().field_at(bits).map_or("the operand", |field| field.name.as_str())
    }

    pub fn mnemonic(self) -> &'static str {
        let own = self.instruction.ops.iter().find(|op| op.form().is_some_and(|form| core::ptr::eq(form, self.form)));
        own.and_then(|op| op.mnemonic()).unwrap_or("this instruction")
    }
}
