//! Operands that are registers or constants, with their input modifiers.

use super::constant::{choose_constant, late_literal, print_constant};
use super::numbers::print_name;
use super::printer::{Banks, Printer};
use super::reader::{Parsed, Reader};
use super::source::{Number, Source, Typed};
use crate::isa::codes::OperandCode;
use crate::isa::register::{RegisterFile, Registers};
use crate::isa::slot::{Classes, Extent, Kind, Quirks, RegisterSlot, Type};
use crate::operand::{Half, InputModifiers, Operand, Site};

#[inline]
pub(super) fn print_registers(registers: Registers, out: &mut Printer) {
    let Some(prefix) = registers.file.prefix() else { return print_named_registers(registers, out) };
    let first = u32::from(registers.first);
    if let [letter] = prefix.as_bytes() {
        out.byte(*letter)
    } else {
        out.str(prefix)
    }
    if registers.count == 1 {
        out.decimal(first);
    } else {
        out.byte(b'[');
        out.decimal(first);
        out.byte(b':');
        out.decimal(first + u32::from(registers.count) - 1);
        out.byte(b']');
    }
}

fn print_named_registers(registers: Registers, out: &mut Printer) {
    if let Some(name) = registers.pair_name().or_else(|| registers.start().named().map(|named| named.name)) {
        out.text(name);
    }
}

#[inline]
pub(super) fn print_operand(site: Site, slot: &RegisterSlot, operand: Operand, out: &mut Printer) {
    let (open, close) = match operand.modifiers() {
        InputModifiers { neg: false, abs: false, sext: false } => return print_bare(site, slot, operand, out),
        InputModifiers { neg: false, abs: false, .. } => ("sext(", ")"),
        InputModifiers { neg: false, .. } => ("|", "|"),
        InputModifiers { abs: true, .. } => ("-|", "|"),
        // `-1` would be another constant.
        _ if matches!(operand, Operand::Constant { .. }) => ("neg(", ")"),
        _ => ("-", ""),
    };
    open.bytes().for_each(|byte| out.byte(byte));
    print_bare(site, slot, operand, out);
    close.bytes().for_each(|byte| out.byte(byte));
}

/// Without its input modifiers.
#[inline]
pub(super) fn print_bare(site: Site, slot: &RegisterSlot, operand: Operand, out: &mut Printer) {
    match operand {
        Operand::Registers { registers, half, .. } => {
            let print = |registers, out: &mut Printer| {
                print_registers(registers, out);
                if let Some(half) = half {
                    print_half(site, slot, half, out);
                }
            };
            let real = |msb| site.banked(operand, msb).registers().unwrap_or(registers);
            match out.banks {
                Banks::Real(msb) => print(real(msb), out),
                Banks::Annotated(msb) if real(msb) != registers => {
                    print(registers, out);
                    out.str(" /*");
                    print(real(msb), out);
                    out.str("*/");
                }
                _ => print(registers, out),
            }
        }
        Operand::Constant { constant, .. } => print_constant(site, slot.type_in(site.target().wave()), constant, out),
        Operand::Reserved { code, .. } => {
            // A read-only value keeps its name on the processors that lack it.
            let elsewhere = OperandCode::elsewhere(code.into(), site.target().processor());
            let elsewhere = elsewhere.filter(|other| other.file.class().any(Classes::STATE.with(Classes::LDS)));
            print_name(code.into(), elsewhere.and_then(|other| other.named()).map(|named| named.name.as_str()), out);
        }
        _ => out.str("off"),
    }
}

fn print_half(site: Site, slot: &RegisterSlot, half: Half, out: &mut Printer) {
    let is_listed =
        || site.form.slots().any(|own| matches!(&own.kind, Kind::BitList(list) if list.bits.contains(&slot.half)));
    match (half, site.target().true16()) {
        (Half::Low, true) if slot.has_half_in_number() || !has_only_stray_halves(site, slot) => out.str(".l"),
        // The older spelling leaves a high half to op_sel, where there is one.
        (Half::High, true16) if true16 || !is_listed() => out.str(".h"),
        _ => {}
    }
}

/// Whether OPSEL is set only for operands that are not there. LLVM then leaves out each `.l`, which means the same.
fn has_only_stray_halves(site: Site, slot: &RegisterSlot) -> bool {
    let opsel = site.form.tiling().fields().map(|field| field.spans[0]).find(|span| span.contains(slot.half));
    opsel.is_some_and(|opsel| {
        site.is_set(opsel)
            && !site.form.slots().any(|own| own.has_part(|span| opsel.contains(span) && site.is_set(span)))
    })
}

pub(super) fn parse_operand(slot: &RegisterSlot, reader: &mut Reader) -> Parsed {
    if matches!(slot.extent, Extent::BufferAddress { .. }) && reader.text.eat_word("off") {
        return Ok(Some(Operand::Off));
    }
    if slot.quirks.any(Quirks::STALE_LDS)
        && let Some(code) = parse_stale_lds(reader)
    {
        return Ok(Some(Operand::Reserved { code, modifiers: InputModifiers::default() }));
    }
    if let Some(registers) = reader.text.plain_register(reader.target) {
        return Ok(Some(Operand::plain(registers)));
    }
    let Some(mut source) = reader.text.source(reader.target, late_literal(slot, reader))? else { return Ok(None) };
    if !reader.is_dual && !slot.neg.is_present() {
        fold_modifiers(&mut source, slot.ty);
    }
    let modifiers = source.modifiers;
    Ok(match source.typed {
        Typed::Constant(_) if !slot.can_be(Classes::CONSTANT) => None,
        Typed::Constant(typed) => {
            Some(Operand::Constant { constant: choose_constant(typed, slot, reader)?, modifiers })
        }
        Typed::Registers(registers, half) => Some(Operand::Registers { registers, half, modifiers }),
    })
}

/// The code that `src_lds_direct` has on the processors before this one.
fn parse_stale_lds(reader: &mut Reader) -> Option<u8> {
    let lds = Registers::new(RegisterFile::LdsDirect, 0, 1).start();
    let is_there = reader.text.eat_word(lds.named()?.name.as_str());
    is_there.then(|| OperandCode::Register(lds).code_anywhere()).flatten().map(|code| code as u8)
}

/// A form without modifier bits takes `neg` and `abs` of a float by changing the float. A pair does not:
/// it has a longer form with the bits, or refuses them.
fn fold_modifiers(source: &mut Source, ty: Type) {
    let Typed::Constant(constant) = &mut source.typed else { return };
    let InputModifiers { neg, abs, .. } = source.modifiers;
    constant.number = match (constant.number, ty) {
        _ if !neg && !abs => return,
        (Number::Float(value), _) => {
            let value = if abs { value.abs() } else { value };
            Number::Float(if neg { -value } else { value })
        }
        (Number::Integer(bits @ -0x8000..=0xffff), Type::F16 | Type::Bf16) => with_sign(bits & 0xffff, 15, neg, abs),
        (Number::Integer(bits @ -0x8000_0000..=0xffff_ffff), Type::F32) => with_sign(bits & 0xffff_ffff, 31, neg, abs),
        _ => return,
    };
    (source.modifiers.neg, source.modifiers.abs) = (false, false);
}

/// An integer on a float operand is the float's bits.
fn with_sign(bits: i64, sign: u32, neg: bool, abs: bool) -> Number {
    Number::Integer(bits & !(i64::from(abs) << sign) ^ i64::from(neg) << sign)
}
