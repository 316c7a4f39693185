//! The parts of a slot: the bits that its text gives, as opposed to those that it only depends on.

use alloc::vec::Vec;

use crate::isa::bits::Span;
use crate::isa::slot::{Kind, Numbering, Slot};
use crate::isa::values::Values;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// A register's code, or the value itself.
    Main,
    Neg,
    Abs,
    Sext,
    Half,
    Acc,
    Scalar,
    /// Whether a comparison's result goes to the register that its code names.
    Chosen,
    /// An entry of a list: an address's part, a lane, an operand's bit, a flag of a version.
    Entry(usize),
    /// An export's bit of EN.
    Enable,
    Component,
    Offset,
    Size,
    Operation,
    Stream,
    NumberFormat,
}

impl Slot {
    /// Visits each part, the main one first. A part that this form lacks has an absent span.
    #[inline]
    pub fn visit_parts(&self, mut visit: impl FnMut(Part, Span)) {
        let mut each = |parts: &[(Part, Span)]| parts.iter().for_each(|&(part, span)| visit(part, span));
        match &self.kind {
            Kind::Register(slot) => {
                let chosen = if let Numbering::VccUnless { chosen } = slot.numbering { chosen } else { Span::ABSENT };
                each(&[(Part::Main, slot.code), (Part::Chosen, chosen), (Part::Neg, slot.neg), (Part::Abs, slot.abs)]);
                each(&[
                    (Part::Sext, slot.sext),
                    (Part::Half, slot.half),
                    (Part::Acc, slot.acc),
                    (Part::Scalar, slot.scalar),
                ]);
            }
            Kind::Literal { .. } | Kind::Alternative { .. } => {}
            Kind::Address(slot) => {
                slot.spans().enumerate().for_each(|(index, span)| each(&[(Part::Entry(index), span)]))
            }
            Kind::BitList(list) => (0..).zip(list.bits).for_each(|(index, span)| each(&[(Part::Entry(index), span)])),
            Kind::Lanes { first } => (0..8).for_each(|lane| each(&[(Part::Entry(lane), first.nth(lane))])),
            &Kind::Export { register, enable, .. } => each(&[(Part::Main, register), (Part::Enable, enable)]),
            &Kind::Attribute { attribute, component } => each(&[(Part::Main, attribute), (Part::Component, component)]),
            &Kind::SplitFormat { data, number } => each(&[(Part::Main, data), (Part::NumberFormat, number)]),
            &Kind::HardwareRegister { id, offset, size, .. } => {
                each(&[(Part::Main, id), (Part::Offset, offset), (Part::Size, size)])
            }
            &Kind::Message { message, operation, stream, .. } => {
                each(&[(Part::Main, message), (Part::Operation, operation), (Part::Stream, stream)]);
            }
            &Kind::Version { version, wave64, wave32, mdp, .. } => {
                each(&[
                    (Part::Main, version),
                    (Part::Entry(0), wave64),
                    (Part::Entry(1), wave32),
                    (Part::Entry(2), mdp),
                ]);
            }
            &(Kind::Off { selector: span }
            | Kind::Branch { offset: span }
            | Kind::Flag { bit: span }
            | Kind::Member { bit: span }
            | Kind::Hint { hint: span, .. }
            | Kind::Delay { field: span, .. }
            | Kind::IndexMode { field: span }
            | Kind::DppControl { field: span, .. }
            | Kind::Format { field: span, .. }) => each(&[(Part::Main, span)]),
            Kind::Number(slot) => each(&slot.field.0.map(|span| (Part::Main, span))),
            Kind::Named(slot) => each(&slot.field.0.map(|span| (Part::Main, span))),
            Kind::Counter { field } | Kind::Swizzle { field } | Kind::Unused { field, .. } => {
                each(&field.0.map(|span| (Part::Main, span)))
            }
        }
    }

    /// The parts that this form has.
    pub fn parts(&self) -> Vec<(Part, Span)> {
        let mut parts = Vec::new();
        self.visit_parts(|part, span| parts.extend(span.is_present().then_some((part, span))));
        parts
    }

    /// Whether any part passes a test.
    pub fn has_part(&self, test: impl Fn(Span) -> bool) -> bool {
        let mut found = false;
        self.visit_parts(|_, span| found |= test(span));
        found
    }

    /// The bits of its first part, which stand for the slot in messages.
    pub fn main(&self) -> Span {
        let mut first = None;
        self.visit_parts(|_, span| _ = first.get_or_insert(span));
        first.unwrap_or(Span::ABSENT)
    }

    /// The table that names the values of its main part.
    pub fn values(&self) -> Option<Values> {
        match self.kind {
            Kind::Named(ref slot) => Some(slot.values),
            Kind::SplitFormat { .. } => Some(Values::DATA_FORMAT),
            Kind::Delay { values, .. }
            | Kind::HardwareRegister { values, .. }
            | Kind::Message { values, .. }
            | Kind::Version { values, .. }
            | Kind::DppControl { values, .. }
            | Kind::Hint { values, .. }
            | Kind::Format { values, .. } => Some(values),
            _ => None,
        }
    }
}
