//! From a value to its slot's bits.

use super::read::USUAL_FORMAT;
use super::swizzle::pack_quad;
use super::value::{Constant, Half, Operand};
use crate::isa::bits::{Span, Words};
use crate::isa::codes::{FIRST_VGPR, OperandCode};
use crate::isa::processor::Processor;
use crate::isa::register::{RegisterFile, Registers};
use crate::isa::slot::{Classes, Kind, Numbering, RegisterSlot, Slot};
use crate::isa::target::Llvm;

/// Why a value does not go into a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Misfit {
    /// The slot holds no values of this kind.
    Kind,
    /// An earlier value has set the same bits otherwise.
    Contradiction,
    SecondLiteral,
    /// The slot lacks an input modifier, which this names.
    Modifier(&'static str),
    Half,
    /// The field holds only multiples of this.
    Alignment(u32),
    /// One bit says for several operands whether they are accumulator registers.
    MixedFiles,
    /// The half takes the top bit of the number.
    HalfOutOfReach,
    Parity,
}

/// An instruction's bits while its values are being written.
#[derive(Clone, Copy)]
pub(crate) struct Draft {
    pub words: Words,
    /// The bits that values have set so far, to 0 or to 1.
    given: Words,
    /// Its value and its size in bytes.
    pub literal: Option<(u64, u8)>,
    processor: Processor,
}

/// Sets what a modifier's bits hold where the text says nothing.
pub(crate) fn write_default(slot: &Slot, llvm: Llvm, words: &mut Words) {
    match slot.kind {
        Kind::BitList(ref list) => list.bits.iter().for_each(|bit| words.set(*bit, list.default.into())),
        Kind::Counter { ref field } => words.split(field, u32::MAX),
        Kind::Format { field: span, .. } | Kind::SplitFormat { data: span, .. } => words.set(span, USUAL_FORMAT),
        // A word that picks the form has to be written.
        Kind::Flag { bit: span } | Kind::Hint { hint: span, .. } => words.set(span, 0),
        Kind::Number(ref slot) if slot.default != 0 => words.split(&slot.field, slot.default.into()),
        Kind::Named(ref slot) if slot.default != 0 => words.split(&slot.field, slot.default.into()),
        Kind::Unused { ref field, usual } => words.split(field, usual[llvm as usize].into()),
        _ => {}
    }
}

impl Draft {
    pub fn new(processor: Processor) -> Self {
        Self { words: Words::default(), given: Words::default(), literal: None, processor }
    }

    /// How many registers there are is not written, since it can depend on values that come later.
    pub fn write(&mut self, slot: &Slot, operand: Operand) -> Result<(), Misfit> {
        match (&slot.kind, operand) {
            (Kind::Register(slot), _) => self.write_register(slot, operand),
            (Kind::Literal { .. }, Operand::Constant { constant, .. }) => self.write_literal(constant),
            (Kind::Address(slot), Operand::Address(address)) => {
                slot.spans().zip(address.parts()).try_for_each(|(span, part)| self.put(span, part.first.into()))
            }
            (Kind::Export { .. } | Kind::Off { .. }, Operand::Off)
            | (Kind::Export { is_echo: true, .. }, Operand::Registers { .. }) => Ok(()),
            (&Kind::Export { register, enable, partner, .. }, Operand::Registers { registers, .. }) => {
                self.put(register, registers.first.into())?;
                self.put_joined(&[enable, partner], u32::MAX)
            }
            (Kind::Branch { offset }, Operand::Branch(dwords)) => self.put(*offset, dwords.cast_unsigned().into()),
            (&Kind::Attribute { attribute, component }, Operand::Attribute { attribute: a, component: c }) => {
                self.put_each([attribute, component], [a, c])
            }
            (Kind::Flag { bit } | Kind::Member { bit }, Operand::Flag(is_on)) => self.put(*bit, is_on.into()),
            (Kind::Number(slot), Operand::Immediate(value)) => self.put_joined(&slot.field, value as u32),
            (Kind::Named(slot), Operand::Named { value, .. }) => self.put_joined(&slot.field, value),
            (Kind::BitList(list), Operand::PerOperand { bits, .. }) => {
                self.put_each(list.bits, [0, 1, 2, 3].map(|index| bits >> index & 1))
            }
            (Kind::Counter { field }, Operand::Wait(left)) => self.put_joined(field, left.map_or(u32::MAX, u32::from)),
            (
                &Kind::HardwareRegister { id, offset, size, .. },
                Operand::HardwareRegister { id: i, offset: o, size: s },
            ) => self.put_each([id, offset, size], [i, o, s - 1]),
            (
                &Kind::Message { message, operation, stream, .. },
                Operand::Message { message: m, operation: o, stream: s },
            ) => self.put_each([message, operation, stream], [m, o, s]),
            (
                &Kind::Version { version, wave64, wave32, mdp, .. },
                Operand::Version { version: v, flags: [a, b, c] },
            ) => self.put_each([version, wave64, wave32, mdp], [v, a.into(), b.into(), c.into()]),
            (
                Kind::HardwareRegister { whole, .. }
                | Kind::Message { whole, .. }
                | Kind::Version { whole, .. }
                | Kind::IndexMode { field: whole },
                Operand::Immediate(value),
            ) => self.put(*whole, value as u32),
            (Kind::DppControl { field, .. }, Operand::QuadLanes(lanes)) => self.put(*field, pack_quad(lanes)),
            (
                Kind::Delay { field, .. }
                | Kind::DppControl { field, .. }
                | Kind::Format { field, .. }
                | Kind::Hint { hint: field, .. },
                Operand::Named { value, .. },
            ) => self.put(*field, value),
            (Kind::Lanes { first }, Operand::EightLanes(lanes)) => {
                self.put_each(core::array::from_fn(|lane| first.nth(lane)), lanes)
            }
            (Kind::Swizzle { field }, Operand::Swizzle(pattern)) => self.put_joined(field, pattern.offset()),
            (&Kind::SplitFormat { data, number }, Operand::SplitFormat { data: d, number: n }) => {
                self.put_each([data, number], [d, n])
            }
            _ => Err(Misfit::Kind),
        }
    }

    fn write_register(&mut self, slot: &RegisterSlot, operand: Operand) -> Result<(), Misfit> {
        let modifiers = operand.modifiers();
        let all = [
            (modifiers.neg, slot.neg, "negation"),
            (modifiers.abs, slot.abs, "absolute value"),
            (modifiers.sext, slot.sext, "sext"),
        ];
        for (_, span, name) in all.into_iter().filter(|(is_on, ..)| *is_on) {
            if !span.is_present() {
                return Err(Misfit::Modifier(name));
            }
            self.put(span, 1)?;
        }
        let meaning = match operand {
            Operand::Off => return Ok(()),
            Operand::Reserved { code, .. } => return self.put_scalar(slot, code.into()),
            Operand::Registers { registers, half, .. } => return self.write_registers(slot, registers, half),
            Operand::Constant { constant: Constant::Integer(value), .. } => OperandCode::Integer(value),
            Operand::Constant { constant: Constant::Float(float), .. } => OperandCode::Float(float),
            Operand::Constant { constant, .. } => {
                self.write_literal(constant)?;
                if matches!(constant, Constant::Literal64(_)) { OperandCode::Literal64 } else { OperandCode::Literal }
            }
            _ => return Err(Misfit::Kind),
        };
        self.put_scalar(slot, meaning.code(self.processor).ok_or(Misfit::Kind)?)
    }

    fn write_registers(&mut self, slot: &RegisterSlot, registers: Registers, half: Option<Half>) -> Result<(), Misfit> {
        if half.is_some() && !(slot.half.is_present() && registers.file.is_per_lane()) {
            return Err(Misfit::Half);
        }
        let is_vcc = (registers.file, registers.first) == (RegisterFile::Vcc, 0);
        match slot.numbering {
            Numbering::Vcc | Numbering::VccUnless { .. } if is_vcc => return Ok(()),
            Numbering::Vcc => return Err(Misfit::Kind),
            Numbering::VccUnless { chosen } => self.put(chosen, 1)?,
            _ => {}
        }
        if !registers.file.is_per_lane() {
            return self
                .put_scalar(slot, OperandCode::Register(registers.start()).code(self.processor).ok_or(Misfit::Kind)?);
        }
        let (mut number, is_acc) = (u32::from(registers.first), registers.file == RegisterFile::Accumulator);
        if !slot.can_be(RegisterSlot::VECTOR) || is_acc != slot.can_be(Classes::AGPR) && !slot.acc.is_present() {
            return Err(Misfit::Kind);
        }
        self.put(slot.acc, is_acc.into()).map_err(|_| Misfit::MixedFiles)?;
        if slot.has_half_in_number() {
            if number > 127 {
                return Err(Misfit::HalfOutOfReach);
            }
            number |= u32::from(half == Some(Half::High)) << 7;
        } else if let Some(half) = half {
            self.put(slot.half, (half == Half::High).into())?;
        }
        if let Numbering::OtherParity { than } = slot.numbering {
            if number % 2 == self.words.get(than) {
                return Err(Misfit::Parity);
            }
            number /= 2;
        }
        self.put(slot.code, if slot.code.width == 9 { number + FIRST_VGPR } else { number })
    }

    fn put_scalar(&mut self, slot: &RegisterSlot, code: u32) -> Result<(), Misfit> {
        let dropped = slot.dropped_bits();
        let holds_scalars = slot.code.width == 9
            || slot.scalar.is_present()
            || slot.can_be(Classes::SGPR.with(Classes::M0).with(Classes::NULL));
        if !holds_scalars || code >> dropped > slot.code.max() {
            return Err(Misfit::Kind);
        }
        if code & ((1 << dropped) - 1) != 0 {
            return Err(Misfit::Alignment(1 << dropped));
        }
        self.put(slot.scalar, 1)?;
        self.put(slot.code, code >> dropped)
    }

    fn write_literal(&mut self, constant: Constant) -> Result<(), Misfit> {
        let (value, size) = match constant {
            Constant::Literal(value) => (value.into(), 4),
            Constant::Literal64(value) => (value, 8),
            _ => return Err(Misfit::Kind),
        };
        let literal = self.literal.get_or_insert((value, size));
        literal.1 = literal.1.max(size);
        if literal.0 == value { Ok(()) } else { Err(Misfit::SecondLiteral) }
    }

    fn put(&mut self, span: Span, value: u32) -> Result<(), Misfit> {
        if (self.words.get(span) ^ value) & self.given.get(span) != 0 {
            return Err(Misfit::Contradiction);
        }
        self.words.set(span, value);
        self.given.set(span, u32::MAX);
        Ok(())
    }

    fn put_each<const N: usize>(&mut self, spans: [Span; N], values: [u8; N]) -> Result<(), Misfit> {
        spans.into_iter().zip(values).try_for_each(|(span, value)| self.put(span, value.into()))
    }

    /// Sets a value that lies in several spans, the most significant first.
    fn put_joined(&mut self, spans: &[Span], value: u32) -> Result<(), Misfit> {
        let mut parts = Words::default();
        parts.split(spans, value);
        spans.iter().try_for_each(|span| self.put(*span, parts.get(*span)))
    }
}
