//! Any slot's value as text, and its text as a value.

use alloc::string::String;

use super::constant::{parse_literal, print_literal};
use super::printer::Printer;
use super::reader::{Parsed, Reader};
use super::{immediates, lanes, memory, numbers, register};
use crate::isa::slot::{Kind, Slot};
use crate::operand::{Operand, Site};

/// Prints a slot's value, whether or not the text would leave it out.
#[inline]
pub(super) fn print_slot(site: Site, out: &mut Printer) {
    match site.slot.register() {
        Some(slot) => register::print_operand(site, slot, site.read_register(slot), out),
        None => site.read().into_iter().for_each(|operand| print_value(site, operand, out)),
    }
}

pub(super) fn print_value(site: Site, operand: Operand, out: &mut Printer) {
    let slot = site.slot;
    match slot.kind {
        Kind::Flag { .. } | Kind::Counter { .. } | Kind::Delay { .. } => out.text(slot.keyword),
        Kind::Member { .. } => numbers::print_member(site.keyword(), operand == Operand::Flag(true), out),
        _ => numbers::print_keyword(slot, out),
    }
    match (&slot.kind, operand) {
        (Kind::Register(own), _) => register::print_operand(site, own, operand, out),
        (&Kind::Literal { ty, style }, _) => print_literal(site, ty, style, out),
        (Kind::Number(own), Operand::Immediate(value)) => numbers::print_number(own, value, out),
        (Kind::IndexMode { .. }, Operand::Immediate(mask)) => immediates::print_index_mode(mask as u32, out),
        (Kind::Named(own), Operand::Named { value, name }) => numbers::print_named(site, own, value, name, out),
        (Kind::Delay { .. }, Operand::Named { value, name }) => {
            out.byte(b'(');
            numbers::print_name(value, name, out);
            out.byte(b')');
        }
        (Kind::Hint { .. }, Operand::Named { value, name: None }) => out.hex(value.into()),
        (Kind::Format { .. }, Operand::Named { value, name: None }) => out.decimal(value),
        (Kind::Format { .. }, Operand::Named { name: Some(name), .. }) => {
            ["[", name, "]"].into_iter().for_each(|part| out.str(part))
        }
        (Kind::Counter { field }, Operand::Wait(left)) => {
            out.list("(", [left.map_or(field.max(), u32::from)].into_iter(), b')')
        }
        (&Kind::HardwareRegister { values, .. }, Operand::HardwareRegister { id, offset, size }) => {
            immediates::print_hardware_register(site, values, [id, offset, size], out);
        }
        (&Kind::Message { values, .. }, Operand::Message { message, operation, stream }) => {
            immediates::print_message(site, values, [message, operation, stream], out);
        }
        (&Kind::Version { values, .. }, Operand::Version { version, flags }) => {
            immediates::print_version(site, values, version, flags, out)
        }
        (_, Operand::Registers { registers, .. }) => register::print_registers(registers, out),
        (_, Operand::Off) => out.str("off"),
        (_, Operand::Address(address)) => memory::print_address(&address, out),
        (_, Operand::Immediate(value)) => out.signed(value),
        (_, Operand::Branch(dwords)) => out.decimal(dwords.cast_unsigned().into()),
        (_, Operand::Named { value, name }) => numbers::print_name(value, name, out),
        (_, Operand::PerOperand { bits, count }) => numbers::print_bit_list(bits, count, out),
        (_, Operand::Attribute { attribute, component }) => {
            out.list("attr", [attribute.into()].into_iter(), b'.');
            out.str(memory::COMPONENTS[usize::from(component)]);
        }
        (_, Operand::QuadLanes(quad)) => lanes::print_lanes("quad_perm:[", &quad, b']', out),
        (_, Operand::EightLanes(eight)) => lanes::print_lanes("[", &eight, b']', out),
        (_, Operand::Swizzle(pattern)) => lanes::print_swizzle(pattern, out),
        (_, Operand::SplitFormat { data, number }) => memory::print_split_format(site, data, number, out),
        // A flag is its keyword, and the other values belong to the kinds above.
        _ => {}
    }
}

/// Reads a slot's text. `Ok(None)` says that the text is not this slot's; the reader may then have moved.
pub(crate) fn parse_slot(slot: &Slot, reader: &mut Reader) -> Parsed {
    let keyword = slot.keyword.as_str();
    match slot.kind {
        Kind::Register(ref own) => register::parse_operand(own, reader),
        Kind::Literal { ty, .. } => parse_literal(ty, reader),
        Kind::Address(ref own) => memory::parse_address(own, reader),
        Kind::Export { .. } => memory::parse_export(reader),
        Kind::Off { .. } => Ok(reader.text.eat_word("off").then_some(Operand::Off)),
        Kind::Branch { .. } => Ok(Some(Operand::Branch(reader.text.branch_offset()?.cast_signed()))),
        Kind::Attribute { .. } => Ok(memory::parse_attribute(reader)),
        Kind::Flag { .. } => Ok(numbers::parse_flag(keyword, reader)),
        Kind::Member { .. } => numbers::parse_member(keyword, reader),
        Kind::Number(ref own) => numbers::parse_number(own, keyword, reader),
        Kind::Named(ref own) => numbers::parse_named(slot, own, reader),
        Kind::Counter { ref field } => immediates::parse_counter(keyword, field, reader),
        Kind::Delay { values, .. } => immediates::parse_delay(keyword, values, reader),
        Kind::HardwareRegister { id, whole, values, .. } => {
            immediates::parse_hardware_register(values, id, whole, reader)
        }
        Kind::Message { message, operation, stream, whole, values } => {
            immediates::parse_message(values, [message, operation, stream, whole], reader)
        }
        Kind::Version { values, .. } => immediates::parse_version(values, reader),
        Kind::IndexMode { field } => immediates::parse_index_mode(field, reader),
        Kind::DppControl { values, .. } => lanes::parse_dpp_control(values, reader),
        Kind::Unused { .. } | Kind::Alternative { .. } => Ok(None),
        // The rest come after `keyword:`.
        _ if !reader.text.keyword(keyword) => Ok(None),
        Kind::BitList(ref own) => numbers::parse_bit_list(own, reader),
        Kind::Lanes { .. } => Ok(Some(Operand::EightLanes(lanes::parse_lanes(reader)?))),
        Kind::Swizzle { .. } => Ok(Some(Operand::Swizzle(lanes::parse_swizzle(reader)?))),
        Kind::Hint { hint, values, .. } => memory::parse_hint(hint, values, reader),
        Kind::Format { field, values } => memory::parse_format(field, values, reader),
        Kind::SplitFormat { data, .. } => memory::parse_split_format(data, reader),
    }
}

impl Site<'_> {
    /// The text of its value, with its keyword.
    pub fn text(self) -> String {
        Printer::string(|out| print_slot(self, out))
    }

    /// The same without the keyword and the input modifiers.
    pub fn bare_text(self) -> String {
        Printer::string(|out| match (self.slot.register(), self.read()) {
            (Some(slot), Some(operand)) => register::print_bare(self, slot, operand, out),
            (_, Some(Operand::Swizzle(pattern))) => lanes::print_swizzle(pattern, out),
            _ => print_slot(self, out),
        })
    }
}
