//! What the bits of each part of a slot say.

use alloc::format;
use alloc::string::{String, ToString};

use crate::isa::bits::Bits;
use crate::isa::codes::is_available;
use crate::isa::field::Role;
use crate::isa::float;
use crate::isa::slot::{Kind, Numbering, RegisterSlot, Type};
use crate::isa::values::{NamedValue, Values};
use crate::operand::{Constant, MessageNames, Operand, Part, Site};
use crate::syntax::{COMPONENTS, VERSION_FLAGS};

pub(super) const RESERVED: &str = "reserved";

/// Empty if the part says nothing.
pub(super) fn meaning(site: Site, part: Part) -> String {
    let Some(operand) = site.read() else { return String::new() };
    let named = |value: u32| site.slot.values().and_then(|values| site.named(values, value)).map(documented);
    let or_unnamed = |what, value: u32| named(value).unwrap_or_else(|| format!("{what} {value}, which has no name"));
    let name_in = |values, value: u8| site.named(values, value.into()).map_or(RESERVED, |own| own.name.as_str()).into();
    match (&site.slot.kind, operand, part) {
        (Kind::Register(slot), ..) => register_meaning(site, slot, operand, part),
        (Kind::Export { .. }, Operand::Off, _) => String::new(),
        (Kind::Export { .. }, _, Part::Enable) => format!("exports {}", site.field()),
        (_, Operand::Off, _) => "off: no register".into(),
        (Kind::Address(slot), Operand::Address(address), Part::Entry(index)) => {
            let text = address.parts().nth(index).map(|part| part.to_string()).unwrap_or_default();
            if slot.is_open() { format!("{text}, and as many more as the image needs") } else { text }
        }
        (_, Operand::Flag(is_on), _) => switch(site.keyword(), is_on),
        (_, Operand::Branch(dwords), _) => {
            let (distance, direction) = (dwords.unsigned_abs(), if dwords < 0 { "before" } else { "after" });
            let plural = if distance == 1 { "" } else { "s" };
            format!("{distance} dword{plural} {direction} the start of the next instruction")
        }
        (Kind::Named(_), ..) if site.keyword().is_empty() && site.is_omitted() => "none".into(),
        (Kind::Hint { .. } | Kind::Format { .. }, Operand::Named { name, .. }, _) => name.unwrap_or(RESERVED).into(),
        (_, Operand::Named { value, .. }, _) => named(value).unwrap_or_else(|| RESERVED.into()),
        (_, Operand::Wait(None), _) => "no wait".into(),
        (_, Operand::Wait(Some(left)), _) => format!("{}: waits until at most {left} are left", site.text()),
        (_, Operand::Attribute { component, .. }, Part::Component) => COMPONENTS[usize::from(component)].into(),
        (_, Operand::Attribute { attribute, .. }, _) => format!("attribute {attribute}"),
        (_, Operand::HardwareRegister { offset, .. }, Part::Offset) => format!("from bit {offset}"),
        (_, Operand::HardwareRegister { size, .. }, Part::Size) => {
            format!("{size} bit{}{}", if size == 1 { "" } else { "s" }, site.instruction.hardware_field_names())
        }
        (_, Operand::HardwareRegister { id, .. }, _) => or_unnamed("register", id.into()),
        // A message that is written as one number still has its parts.
        (&Kind::Message { message, operation, .. }, _, Part::Operation) => {
            let mut own = MessageNames::operations(site.target().processor(), site.get(message));
            let unknown = if site.is_set(operation) { "not an operation of this message" } else { "none" };
            own.find(|(number, _)| *number == site.get(operation)).map_or(unknown.into(), |(_, own)| documented(own))
        }
        (&Kind::Message { stream, .. }, _, Part::Stream) => format!("stream {}", site.get(stream)),
        (&Kind::Message { message, .. }, ..) => or_unnamed("message", site.get(message)),
        (_, Operand::Version { flags, .. }, Part::Entry(index)) => switch(VERSION_FLAGS[index], flags[index]),
        (_, Operand::Version { version, .. }, _) => or_unnamed("version", version.into()),
        (_, Operand::QuadLanes(_), _) => format!("{}: the lanes that each group of four reads", site.text()),
        (_, Operand::EightLanes(lanes), Part::Entry(lane)) => format!("lane {lane} reads lane {}", lanes[lane]),
        (_, Operand::SplitFormat { number, .. }, Part::NumberFormat) => name_in(Values::NUMBER_FORMAT, number),
        (_, Operand::SplitFormat { data, .. }, _) => name_in(Values::DATA_FORMAT, data),
        _ => site.bare_text(),
    }
}

fn register_meaning(site: Site, slot: &RegisterSlot, operand: Operand, part: Part) -> String {
    let (name, modifiers) = (|| site.bare_text(), operand.modifiers());
    let is_chosen = !matches!(slot.numbering, Numbering::VccUnless { chosen } if !site.is_set(chosen));
    match (part, operand) {
        (Part::Main, _) if operand == Operand::Off || !is_chosen => String::new(),
        (Part::Main, Operand::Constant { constant, .. }) => match constant {
            Constant::Literal64(_) => "the 64-bit literal that follows".into(),
            _ if constant.is_inline() => format!("{}, an inline constant", name()),
            _ => "the literal that follows".into(),
        },
        (Part::Main, Operand::Registers { registers, .. }) => match registers.start().named() {
            Some(named) if is_available(named.register, site.target()) => format!("{}: {}", name(), named.doc.as_str()),
            Some(_) => RESERVED.into(),
            None => name(),
        },
        (Part::Main, _) => RESERVED.into(),
        (Part::Chosen, _) => format!("the result goes to {}", if is_chosen { site.field() } else { "VCC" }),
        (Part::Neg, _) if modifiers.neg => format!("negates {}", name()),
        (Part::Abs, _) if modifiers.abs => format!("takes the absolute value of {}", name()),
        (Part::Sext, _) if modifiers.sext => format!("extends the sign of {}", name()),
        (Part::Half, _) if site.is_set(slot.half) && !slot.has_half_in_number() => {
            format!("the high half for {}", site.field())
        }
        (Part::Acc, _) => {
            format!("{} is in {}", site.field(), if site.is_set(slot.acc) { "accumulator registers" } else { "VGPRs" })
        }
        (Part::Scalar, _) => {
            format!("{} is {}", site.field(), if site.is_set(slot.scalar) { "scalar" } else { "a VGPR" })
        }
        _ => String::new(),
    }
}

/// What the literal is to the operand that reads it.
pub(super) fn literal_meaning(site: Site) -> String {
    let (value, is_long) = (site.instruction.literal(), site.instruction.literal_bits().width() == 64);
    if let Some(said) = site.instruction.literal_as_record() {
        return format!("{value:#x}, {said}");
    }
    let double = |bits| float::text(f64::from_bits(bits), 12);
    let single = |bits: u64| float::text(f32::from_bits(bits as u32).into(), 7);
    let half = |bits: u64| float::text(float::from_half(bits as u16), 5);
    let ty = match site.slot.kind {
        Kind::Literal { ty, .. } => ty,
        _ => site.slot.register().map_or(Type::Raw32, |slot| slot.ty),
    };
    match ty {
        Type::F64 if is_long => format!("{value:#x}, the double {}", double(value)),
        Type::F64 => format!("{value:#x}, the upper half of the double {}", double(value << 32)),
        Type::F32 | Type::PackedF32 => format!("{value:#x}, the float {}", single(value)),
        Type::F16 => format!("{value:#x}, whose lower half is the 16-bit float {}", half(value)),
        Type::Bf16 => format!("{value:#x}, whose lower half is the bfloat16 {}", single(value << 16)),
        Type::PackedF16 | Type::SplatF16 => {
            format!("{value:#x}, the 16-bit floats {} (low) and {} (high)", half(value), half(value >> 16))
        }
        Type::PackedBf16 => {
            format!("{value:#x}, the bfloat16s {} (low) and {} (high)", single(value << 16), single(value & !0xffff))
        }
        Type::PackedB16 => {
            format!("{value:#x}, the 16-bit integers {} (low) and {} (high)", value as i16, (value >> 16) as i16)
        }
        Type::B32 => format!("{value:#x}, the integer {} or the float {}", value as i32, single(value)),
        _ => format!("{value:#x}"),
    }
}

fn switch(name: &str, is_on: bool) -> String {
    format!("{name}: {}", if is_on { "on" } else { "off" })
}

/// A named value, with its sentence if it has one.
fn documented(value: &NamedValue) -> String {
    match value.doc.as_str() {
        "" => value.name.as_str().into(),
        doc => format!("{}: {doc}", value.name.as_str()),
    }
}

impl Site<'_> {
    /// Whether the slot's text depends on a field enough to light up with it.
    pub(super) fn spells(self, field: &Bits) -> bool {
        let is_shown = |part, span| self.slot.register().is_none() || part == Part::Main || self.is_set(span);
        let literal = self.reads_literal() && field.contains(u16::from(self.instruction.base_size()) * 8);
        literal || self.slot.parts().into_iter().any(|(part, span)| is_shown(part, span) && span.bits().overlaps(field))
    }

    pub(super) fn reads_literal(self) -> bool {
        self.read().is_some_and(|operand| operand.is_literal())
    }

    pub(super) fn role(self) -> Role {
        match self.slot.kind {
            Kind::Literal { .. } => Role::Literal,
            _ if self.slot.is_result => Role::Destination,
            _ if self.slot.is_operand() => Role::Source,
            _ => Role::Modifier,
        }
    }
}
