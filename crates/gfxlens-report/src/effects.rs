//! What an instruction does: its operands, the registers that it reads and writes, its flow and its unit.

use std::fmt::Display;

use gfxlens::listing::Row;
use gfxlens::{Constant, Half, Modifier, Operand, RegisterList, Registers, Swizzle, UsedOperand};
use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::dialect::{Dialect, optional};

/// Adds the keys of `--effects` to a row. An invalid instruction and data get none.
pub(crate) fn add<O: SerializeStruct>(object: &mut O, dialect: Dialect, row: &Row) -> Result<(), O::Error> {
    let (instruction, banked) = (&row.instruction, row.banked());
    let Some((flow, class)) = instruction.flow().zip(instruction.class()) else { return Ok(()) };
    let opcodes: Vec<&str> = instruction.opcodes().map(|opcode| opcode.name()).collect();
    let is_dual = opcodes.len() > 1;
    let operands: Vec<_> = banked.operands().map(|used| Used { dialect, used, is_dual }).collect();
    let modifiers: Vec<_> = instruction.modifiers().map(|modifier| Shown { dialect, modifier }).collect();
    object.serialize_field("mnemonic", &instruction.mnemonic())?;
    object.serialize_field("opcode", &opcodes.first())?;
    optional(object, dialect.key("opcode_y", "opcodeY"), opcodes.get(1))?;
    object.serialize_field("operands", &operands)?;
    object.serialize_field("modifiers", &modifiers)?;
    object.serialize_field("reads", &Names(banked.reads()))?;
    object.serialize_field("writes", &Names(banked.writes()))?;
    object.serialize_field("flow", flow.name())?;
    object.serialize_field("class", class.name())?;
    object.serialize_field("raises", &instruction.raises().iter().map(|counter| counter.name()).collect::<Vec<_>>())
}

struct Text<T>(T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

struct Names(RegisterList);

impl Serialize for Names {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(Text))
    }
}

struct Used<'a> {
    dialect: Dialect,
    used: UsedOperand<'a>,
    is_dual: bool,
}

impl Serialize for Used<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let used = &self.used;
        let mut object = serializer.serialize_struct("Operand", 1)?;
        object.serialize_field("kind", used.operand.kind())?;
        object.serialize_field("text", &Text(used))?;
        object.serialize_field("access", used.access.name())?;
        value(&mut object, self.dialect, used.operand)?;
        optional(&mut object, "implicit", used.is_implicit().then_some(true))?;
        optional(&mut object, "indexed", used.is_indexed.then_some(true))?;
        optional(&mut object, "operation", self.is_dual.then_some(if used.operation == 0 { "x" } else { "y" }))?;
        object.end()
    }
}

struct Shown<'a> {
    dialect: Dialect,
    modifier: Modifier<'a>,
}

impl Serialize for Shown<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Modifier", 1)?;
        object.serialize_field("name", self.modifier.name)?;
        object.serialize_field("kind", self.modifier.value.kind())?;
        object.serialize_field("text", &Text(&self.modifier))?;
        value(&mut object, self.dialect, self.modifier.value)?;
        object.end()
    }
}

#[derive(serde::Serialize)]
struct Tuple {
    file: &'static str,
    first: u16,
    count: u8,
}

impl From<Registers> for Tuple {
    fn from(Registers { file, first, count }: Registers) -> Tuple {
        Tuple { file: file.name(), first, count }
    }
}

/// The keys that depend on the kind.
fn value<O: SerializeStruct>(object: &mut O, dialect: Dialect, operand: Operand) -> Result<(), O::Error> {
    let mut numbers =
        |pairs: &[(&'static str, u8)]| pairs.iter().try_for_each(|(key, own)| object.serialize_field(key, own));
    match operand {
        Operand::Registers { registers, half, .. } => {
            let Tuple { file, first, count } = registers.into();
            object.serialize_field("file", file)?;
            object.serialize_field("first", &first)?;
            object.serialize_field("count", &count)?;
            optional(object, "half", half.map(|half| if half == Half::Low { "low" } else { "high" }))
        }
        Operand::Constant { constant: own, .. } => constant(object, dialect, own),
        Operand::Address(address) => {
            object.serialize_field("parts", &address.parts().map(Tuple::from).collect::<Vec<_>>())
        }
        Operand::Reserved { code: value, .. } | Operand::Version { version: value, .. } => numbers(&[("value", value)]),
        Operand::Immediate(value) => object.serialize_field("value", &value),
        Operand::Branch(dwords) => object.serialize_field("value", &dwords),
        Operand::Flag(is_on) => object.serialize_field("value", &is_on),
        Operand::Named { value, .. } => object.serialize_field("value", &value),
        Operand::Wait(left) => optional(object, "value", left),
        Operand::PerOperand { bits, count } => {
            object.serialize_field("value", &(0..count).map(|index| bits >> index & 1).collect::<Vec<_>>())
        }
        Operand::QuadLanes(lanes) => object.serialize_field("value", &lanes[..]),
        Operand::EightLanes(lanes) => object.serialize_field("value", &lanes[..]),
        Operand::Attribute { attribute, component } => numbers(&[("value", attribute), ("component", component)]),
        Operand::HardwareRegister { id, offset, size } => numbers(&[("value", id), ("offset", offset), ("size", size)]),
        Operand::Message { message, operation, stream } => {
            numbers(&[("value", message), ("op", operation), ("stream", stream)])
        }
        Operand::SplitFormat { data, number } => numbers(&[("dfmt", data), ("nfmt", number)]),
        Operand::Swizzle(pattern) => swizzle(object, pattern),
        _ => Ok(()),
    }?;
    let modifiers = operand.modifiers();
    let flags = [("neg", modifiers.neg), ("abs", modifiers.abs), ("sext", modifiers.sext)];
    flags.into_iter().try_for_each(|(key, is_on)| optional(object, key, is_on.then_some(true)))
}

fn constant<O: SerializeStruct>(object: &mut O, dialect: Dialect, constant: Constant) -> Result<(), O::Error> {
    let form = match constant {
        Constant::Integer(value) => object.serialize_field("value", &value).map(|()| "integer"),
        Constant::Float(value) => object.serialize_field("value", &value.f64()).map(|()| "float"),
        Constant::Literal(value) => object.serialize_field("value", &value).map(|()| "literal"),
        Constant::Literal64(value) => object.serialize_field("value", &dialect.wide(value)).map(|()| "literal64"),
        _ => return Ok(()),
    }?;
    object.serialize_field("form", form)
}

fn swizzle<O: SerializeStruct>(object: &mut O, pattern: Swizzle) -> Result<(), O::Error> {
    let (form, numbers): (_, &[u8]) = match pattern {
        Swizzle::Fft(mask) => ("fft", &[mask]),
        Swizzle::Rotate { right, lanes } => (if right { "rotate-right" } else { "rotate-left" }, &[lanes]),
        Swizzle::Quad(ref lanes) => ("quad", lanes),
        Swizzle::Masks { and, or, xor } => ("masks", &[and, or, xor]),
        Swizzle::Unnamed(offset) => return object.serialize_field("value", &offset),
        _ => return Ok(()),
    };
    object.serialize_field("value", numbers)?;
    object.serialize_field("form", form)
}
