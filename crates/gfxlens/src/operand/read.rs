//! From a slot's bits to its value.

use super::address::{AddressShape, image_data_size};
use super::message::MessageNames;
use super::site::Site;
use super::swizzle::{Swizzle, unpack_quad};
use super::value::{Constant, Half, InputModifiers, Operand};
use crate::isa::bits::Span;
use crate::isa::codes::{FIRST_VGPR, OperandCode};
use crate::isa::register::{RegisterFile, Registers};
use crate::isa::slot::{Classes, Extent, Kind, NumberQuirks, NumberSlot, Numbering, Presence, RegisterSlot};
use crate::isa::values::{MATRIX_FORMAT_FACTS, NamedValue, Values};

/// DPP's controls up to here are `quad_perm`.
const LAST_QUAD_PERM: u32 = 0xff;
/// The value of DFMT, and of FORMAT, that the text leaves out.
pub(crate) const USUAL_FORMAT: u32 = 1;

impl Site<'_> {
    /// `None` for the slots that only mark bits.
    pub fn read(self) -> Option<Operand> {
        let words = &self.instruction.words;
        let byte = |span| self.get(span) as u8;
        let named = |values, value| named(value, self.named(values, value));
        Some(match self.slot.kind {
            Kind::Register(ref slot) => self.read_register(slot),
            Kind::Literal { ty, .. } => {
                let (value, modifiers) = (self.instruction.literal(), InputModifiers::default());
                let constant =
                    if ty.is_64_bit() { Constant::Literal64(value) } else { Constant::Literal(value as u32) };
                Operand::Constant { constant, modifiers }
            }
            Kind::Address(ref slot) => Operand::Address(AddressShape::of(slot, self.instruction).address),
            Kind::Export { register, enable, .. } if self.is_set(enable) => {
                Operand::plain(Registers::new(RegisterFile::Vector, self.get(register) as u16, 1))
            }
            Kind::Export { .. } | Kind::Off { .. } => Operand::Off,
            Kind::Branch { offset } => Operand::Branch(self.get(offset) as i16),
            Kind::Attribute { attribute, component } => {
                Operand::Attribute { attribute: byte(attribute), component: byte(component) }
            }
            Kind::Flag { bit } | Kind::Member { bit } => Operand::Flag(self.is_set(bit)),
            Kind::Number(ref slot) => Operand::Immediate(self.read_number(slot)),
            Kind::Named(ref slot) => named(slot.values, words.read(&slot.field)),
            Kind::BitList(ref list) => Operand::PerOperand {
                bits: list.bits.iter().rfold(0, |bits, span| bits << 1 | byte(*span)),
                count: list.count,
            },
            Kind::Counter { ref field } => {
                Operand::Wait(Some(words.read(field)).filter(|left| *left != field.max()).map(|left| left as u8))
            }
            Kind::HardwareRegister { id, offset, size, .. } => {
                Operand::HardwareRegister { id: byte(id), offset: byte(offset), size: byte(size) + 1 }
            }
            Kind::Message { message, operation, stream, whole, values } => {
                self.read_message([message, operation, stream], whole, values)
            }
            Kind::Version { version, wave64, wave32, mdp, .. } => {
                Operand::Version { version: byte(version), flags: [wave64, wave32, mdp].map(|flag| self.is_set(flag)) }
            }
            Kind::IndexMode { field } => Operand::Immediate(self.get(field) as i32),
            Kind::DppControl { field, .. } if self.get(field) <= LAST_QUAD_PERM => {
                Operand::QuadLanes(unpack_quad(self.get(field)))
            }
            Kind::Delay { field, values } | Kind::DppControl { field, values } | Kind::Format { field, values } => {
                named(values, self.get(field))
            }
            Kind::Lanes { first } => Operand::EightLanes(core::array::from_fn(|lane| byte(first.nth(lane)))),
            Kind::Swizzle { ref field } => Operand::Swizzle(Swizzle::of(words.read(field), self.target())),
            Kind::Hint { hint, scope, values } => {
                // The table has a name that depends on the scope at 8 more for the device, and 16 for the system.
                let (value, scoped) = (self.get(hint), 8 * self.get(scope).saturating_sub(1));
                self::named(value, self.named(values, value + scoped).or_else(|| self.named(values, value)))
            }
            Kind::SplitFormat { data, number } => Operand::SplitFormat { data: byte(data), number: byte(number) },
            Kind::Unused { .. } | Kind::Alternative { .. } => return None,
        })
    }

    #[inline]
    pub fn read_number(self, slot: &NumberSlot) -> i32 {
        let unused = if slot.quirks.any(NumberQuirks::SIGNED) { 32 - slot.field.width() } else { 0 };
        (self.instruction.words.read(&slot.field_in(self.instruction.target.wave)) as i32) << unused >> unused
    }

    /// Whether the text leaves it out: a modifier at its default, or a slot that only marks bits.
    #[inline(always)]
    pub fn is_omitted(self) -> bool {
        matches!(self.slot.presence, Presence::Optional | Presence::Forbidden) && self.is_at_default()
    }

    fn is_at_default(self) -> bool {
        let words = &self.instruction.words;
        match self.slot.kind {
            Kind::Flag { bit: span } | Kind::Hint { hint: span, .. } | Kind::Delay { field: span, .. } => {
                !self.is_set(span)
            }
            Kind::Number(ref slot) => words.read(&slot.field_in(self.target().wave())) == slot.default.into(),
            Kind::Named(ref slot) => words.read(&slot.field) == slot.default.into(),
            Kind::BitList(ref list) => {
                list.bits[..list.count.into()].iter().all(|bit| self.is_set(*bit) == list.default)
            }
            Kind::Swizzle { ref field } => words.read(field) == 0,
            Kind::Format { field, .. } => self.get(field) == USUAL_FORMAT,
            Kind::SplitFormat { data, number } => self.get(data) == USUAL_FORMAT && !self.is_set(number),
            // A wait for nothing shows all of its counters.
            Kind::Counter { .. } => self.is_idle() && !self.instruction.sites_of(self.form).all(Site::is_idle),
            Kind::Unused { .. } | Kind::Alternative { .. } => true,
            _ => false,
        }
    }

    fn is_idle(self) -> bool {
        matches!(&self.slot.kind, Kind::Counter { field } if self.instruction.words.read(field) == field.max())
    }

    #[inline]
    pub fn read_register(self, slot: &RegisterSlot) -> Operand {
        let count = self.register_count(slot) as u8;
        let (raw, is_vector) = (self.get(slot.code), slot.can_be(RegisterSlot::VECTOR) && !self.is_set(slot.scalar));
        let code = match slot.numbering {
            _ if count == 0 => return Operand::Off,
            Numbering::Vcc => return Operand::plain(Registers::new(RegisterFile::Vcc, 0, count)),
            Numbering::VccUnless { chosen } if !self.is_set(chosen) => {
                return Operand::plain(Registers::new(RegisterFile::Vcc, 0, count));
            }
            Numbering::OtherParity { than } => FIRST_VGPR + raw * 2 + 1 - self.get(than),
            _ if slot.code.width == 9 => raw,
            _ if is_vector => FIRST_VGPR + raw,
            _ => raw << slot.dropped_bits(),
        };
        let modifiers =
            InputModifiers { neg: self.is_set(slot.neg), abs: self.is_set(slot.abs), sext: self.is_set(slot.sext) };
        let literal = || Some(self.instruction.literal()).filter(|_| self.instruction.has_literal());
        let constant = match OperandCode::of(code, self.target().processor()) {
            OperandCode::Register(register) if register.file == RegisterFile::Vector => {
                let is_acc = slot.can_be(Classes::AGPR) || self.is_set(slot.acc);
                let file = if is_acc { RegisterFile::Accumulator } else { RegisterFile::Vector };
                let first = if slot.has_half_in_number() { register.number & !128 } else { register.number };
                let half = slot.half.is_present().then(|| if self.is_set(slot.half) { Half::High } else { Half::Low });
                return Operand::Registers { registers: Registers::new(file, first, count), half, modifiers };
            }
            OperandCode::Register(register) => {
                return Operand::Registers {
                    registers: Registers::new(register.file, register.number, count),
                    half: None,
                    modifiers,
                };
            }
            OperandCode::Reserved => return Operand::Reserved { code: code as u8, modifiers },
            OperandCode::Integer(value) => Constant::Integer(value),
            OperandCode::Float(float) => Constant::Float(float),
            OperandCode::Literal => literal().map_or(Constant::MissingLiteral, |value| Constant::Literal(value as u32)),
            OperandCode::Literal64 => literal().map_or(Constant::MissingLiteral, Constant::Literal64),
        };
        Operand::Constant { constant, modifiers }
    }

    /// How many registers the operand has, or would have if it were not a constant.
    #[inline]
    pub fn register_count(self, slot: &RegisterSlot) -> u32 {
        let usual = slot.usual_count(self.target().wave());
        match slot.extent {
            Extent::Fixed | Extent::PerWave => usual,
            Extent::Status { tfe } => usual + self.get(tfe),
            Extent::Matrix { ref format } => {
                let facts = MATRIX_FORMAT_FACTS.get(self.instruction.words.read(format) as usize);
                facts.map_or(usual, |facts| usual * facts.bits / 8)
            }
            Extent::BufferAddress { offen, idxen, addr64 } => {
                (self.get(offen) + self.get(idxen) + 2 * self.get(addr64)).min(2)
            }
            Extent::ImageData(ref data) => image_data_size(data, self.instruction),
        }
    }

    /// A message with bits outside its parts is one number, unless those parts have names.
    fn read_message(self, spans: [Span; 3], whole: Span, values: Values) -> Operand {
        let parts = spans.map(|span| self.get(span));
        let joined = spans.iter().zip(parts).fold(0, |joined, (span, part)| joined | part << span.low);
        if joined != self.get(whole) && MessageNames::of(values, self.target().processor(), parts).is_none() {
            return Operand::Immediate(self.get(whole) as i32);
        }
        let [message, operation, stream] = parts.map(|part| part as u8);
        Operand::Message { message, operation, stream }
    }
}

fn named(value: u32, named: Option<&NamedValue>) -> Operand {
    Operand::Named { value, name: named.map(|named| named.name.as_str()) }
}
