//! Constants: the inline ones, and the literal that follows an instruction.
//!
//! LLVM writes `lit(…)` around a literal that would otherwise assemble to an inline constant.
//! Where it does not, the text is kept, and a note says that it assembles to other bytes.

use super::cursor::Fault;
use super::printer::Printer;
use super::reader::{Parsed, Reader};
use super::source::{Forced, Number, TypedConstant};
use crate::isa::codes::{INLINE_INTEGERS, InlineFloat};
use crate::isa::float;
use crate::isa::form::Form;
use crate::isa::processor::Feature;
use crate::isa::slot::{Classes, Kind, LiteralStyle, RegisterSlot, Slot, Type};
use crate::isa::target::{Llvm, Target};
use crate::operand::{Constant, InputModifiers, Operand, Site};

/// How a literal is written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spelling {
    Hex(u64),
    Lit(u64),
    Lit64(u64),
    Inline(Constant),
}

/// The spelling of a source's literal, and whether it assembles back to the same one.
pub(crate) fn source_spelling(site: Site, ty: Type, is_long: bool) -> (Spelling, bool) {
    let (target, whole) = (site.target(), site.instruction.literal());
    let low = whole & 0xffff_ffff;
    let inline = |bits| Constant::inline(bits, ty, target);
    match (ty, is_long) {
        // LLVM 23 marks these literals too, so that they assemble back.
        (Type::B64 | Type::F64, true) if target.llvm() > Llvm::V22 && inline(whole).is_some() => {
            (Spelling::Lit64(whole), true)
        }
        (Type::F64, false) if target.llvm() > Llvm::V22 && whole == low && inline(low << 32).is_some() => {
            (Spelling::Lit(low), true)
        }
        (_, true) if whole == low => (Spelling::Lit64(whole), ty.is_64_bit()),
        (Type::B64 | Type::F64, true) => match inline(whole) {
            Some(constant) => (Spelling::Inline(constant), false),
            None if ty == Type::F64 && low == 0 => (Spelling::Hex(whole >> 32), false),
            None => (Spelling::Hex(whole), ty == Type::B64 || i32::try_from(whole as i64).is_err()),
        },
        _ if target.llvm() > Llvm::V22 && whole != low && INLINE_INTEGERS.contains(&whole.cast_signed()) => {
            (if is_long { Spelling::Lit64(whole) } else { Spelling::Lit(whole) }, false)
        }
        _ if whole != low => (Spelling::Hex(whole), false),
        (Type::F64, _) => inline(low << 32)
            .map_or((Spelling::Hex(low), inline(low).is_none()), |constant| (Spelling::Inline(constant), false)),
        (Type::B64, _) => {
            let is_widened = inline(low).is_some() && widens_marked_literals(target)
                || low >> 31 != 0 && long_literal_fits(site.form, target);
            (if inline(low).is_some() { Spelling::Lit(low) } else { Spelling::Hex(low) }, !is_widened)
        }
        (Type::Raw32, _) if let Some(integer @ Constant::Integer(_)) = inline(low) => (Spelling::Inline(integer), true),
        (Type::Raw32, _) => (Spelling::Hex(low), true),
        (_, _) if inline(low).is_some() => (Spelling::Lit(low), true),
        (_, _) => (Spelling::Hex(low), true),
    }
}

/// LLVM 22 takes `lit(…)` on a 64-bit integer for `lit64(…)`.
fn widens_marked_literals(target: Target) -> bool {
    target.has(Feature::LITERAL64) && target.llvm() == Llvm::V22
}

/// Whether a 64-bit literal can follow this form.
pub(crate) fn long_literal_fits(form: &Form, target: Target) -> bool {
    target.has(Feature::LITERAL64) && form.size().base == 4
}

/// The same for a literal that is always there.
pub(crate) fn literal_slot_spelling(site: Site, ty: Type, style: LiteralStyle) -> (Spelling, bool) {
    let value = site.instruction.literal();
    match ty {
        Type::F64 if value >> 32 == 0 => (Spelling::Lit64(value), true),
        Type::F64 if value as u32 == 0 => (Spelling::Hex(value >> 32), true),
        Type::F64 => (Spelling::Hex(value), i32::try_from(value as i64).is_err()),
        _ => match Constant::inline(value, ty, site.target()).filter(|_| style == LiteralStyle::Inline) {
            Some(constant) => (Spelling::Inline(constant), matches!(constant, Constant::Integer(_))),
            None => (Spelling::Hex(value), value >> 32 == 0 && (value > 255 || style != LiteralStyle::Offset)),
        },
    }
}

fn print_spelling(site: Site, ty: Type, spelling: Spelling, out: &mut Printer) {
    let (open, value) = match spelling {
        Spelling::Inline(constant) => return print_constant(site, ty, constant, out),
        Spelling::Hex(value) => return out.hex(value),
        Spelling::Lit(value) => ("lit(", value),
        Spelling::Lit64(value) => ("lit64(", value),
    };
    out.str(open);
    out.hex(value);
    out.byte(b')');
}

pub(super) fn print_constant(site: Site, ty: Type, constant: Constant, out: &mut Printer) {
    match (constant, ty) {
        (Constant::Integer(value), _) => out.signed(value.into()),
        (Constant::Float(float), Type::B16) if site.target().llvm() == Llvm::V22 => out.hex(float.f16_bits().into()),
        (Constant::Float(float), Type::Raw32) => out.hex(float.f32().to_bits().into()),
        (Constant::Float(float), Type::B64 | Type::F64) => out.text(float.def().long_text),
        (Constant::Float(float), _) => out.text(float.def().text),
        (Constant::Literal(_), _) => print_spelling(site, ty, source_spelling(site, ty, false).0, out),
        (Constant::Literal64(_), _) => print_spelling(site, ty, source_spelling(site, ty, true).0, out),
        (Constant::MissingLiteral, _) => out.str("literal"),
    }
}

pub(super) fn print_literal(site: Site, ty: Type, style: LiteralStyle, out: &mut Printer) {
    print_spelling(site, ty, literal_slot_spelling(site, ty, style).0, out);
}

pub(super) fn parse_literal(ty: Type, reader: &mut Reader) -> Parsed {
    let Some(TypedConstant { number, forced }) = reader.text.constant(false, None)? else { return Ok(None) };
    let bits = bits_of(number, ty).map_err(|message| reader.fault(message))?;
    let is_upper_half = forced != Forced::Literal64 && matches!(number, Number::Integer(-0x8000_0000..=0xffff_ffff));
    let constant = match ty {
        Type::F64 => Constant::Literal64(if is_upper_half { bits << 32 } else { bits }),
        // LLVM extends the sign of this one, though the processor reads only 16 bits.
        _ if let Number::Integer(value @ ..0) = number => Constant::Literal(value as u32),
        _ => Constant::Literal(bits as u32),
    };
    Ok(Some(Operand::Constant { constant, modifiers: InputModifiers::default() }))
}

/// The bits that a number has as an operand of this type. An integer on a 64-bit operand stays as it is.
fn bits_of(number: Number, ty: Type) -> Result<u64, &'static str> {
    let narrow = |value: f64, fraction| match float::narrow(value, fraction) {
        Some(bits) if bits << 1 == 0 && value != 0.0 => Err("this number is too small for a 16-bit float"),
        bits => bits.map(u64::from).ok_or("this number is too large for a 16-bit float"),
    };
    match (number, ty) {
        (Number::Integer(value), Type::B64 | Type::F64) => Ok(value as u64),
        (Number::Integer(value @ -0x8000..0), Type::B16) => Ok(u64::from(value as u32)),
        (Number::Integer(value @ -0x8000..=0xffff), _) if ty.is_16_bit() => Ok(value as u64 & 0xffff),
        (Number::Integer(_), _) if ty.is_16_bit() => Err("this number does not fit in the operand's 16 bits"),
        (Number::Integer(value @ -0x8000_0000..=0xffff_ffff), _) => Ok(value as u64 & 0xffff_ffff),
        (Number::Integer(_), _) => Err("this number does not fit in the operand's 32 bits"),
        (Number::Float(value), Type::B64 | Type::F64) => Ok(value.to_bits()),
        (Number::Float(value), Type::F16 | Type::PackedF16 | Type::SplatF16) => narrow(value, 10),
        // LLVM cuts 1/(2π) off instead of rounding it.
        (Number::Float(value), Type::Bf16 | Type::PackedBf16)
            if let Some(float) = InlineFloat::all().find(|float| float.def().text.as_str().parse() == Ok(value)) =>
        {
            Ok(float.bf16_bits().into())
        }
        (Number::Float(value), Type::Bf16 | Type::PackedBf16) => narrow(value, 7),
        (Number::Float(value), _) if value as f32 == 0.0 && value != 0.0 => {
            Err("this number is too small for a 32-bit float")
        }
        (Number::Float(value), _) if (value as f32).is_finite() => Ok((value as f32).to_bits().into()),
        (Number::Float(_), _) => Err("this number is too large for a 32-bit float"),
    }
}

/// The literal that an operand gets for a value that is not known yet, if it can have one.
pub(super) fn late_literal(slot: &RegisterSlot, reader: &Reader) -> Option<Forced> {
    let word = { reader.text }.symbol();
    let is_next = |own: &Slot| matches!(own.kind, Kind::Flag { .. }) && own.keyword.as_str().eq_ignore_ascii_case(word);
    match slot.ty {
        // `v_add_u32 v0, s0, 0 clamp` must not fit a form with one more operand.
        _ if reader.form.slots().any(is_next) => None,
        _ if !slot.can_be(Classes::LITERAL) || slot.ty.is_16_bit() => None,
        Type::B64 | Type::F64 => long_literal_fits(reader.form, reader.target).then_some(Forced::Literal64),
        _ => Some(Forced::Literal),
    }
}

/// The inline constant or the literal that LLVM makes of a number.
pub(super) fn choose_constant(
    constant: TypedConstant,
    slot: &RegisterSlot,
    reader: &Reader,
) -> Result<Constant, Fault> {
    let (ty, target) = (slot.type_in(reader.target.wave()), reader.target);
    let bits = bits_of(constant.number, ty).map_err(|message| reader.fault(message))?;
    let is_float = matches!(constant.number, Number::Float(_));
    let is_splat_float = ty == Type::SplatF16 && is_float && target.has(Feature::TRUE16);
    // A 32-bit integer on a double is its upper half.
    let is_upper_half = ty == Type::F64 && matches!(constant.number, Number::Integer(-0x8000_0000..=0xffff_ffff));
    let inline = Constant::inline(bits, ty, target)
        .or_else(|| Constant::inline(bits << 32, ty, target).filter(|_| is_upper_half))
        .filter(|_| constant.forced == Forced::No && ty != Type::Raw32 && !is_splat_float);
    if let Some(inline) = inline {
        return Ok(inline);
    }
    if !slot.can_be(Classes::LITERAL) {
        return Err(reader.fault("this operand cannot be a literal, and the value is not an inline constant"));
    }
    let can_be_long = long_literal_fits(reader.form, target) && ty.is_64_bit();
    let fits = u32::try_from(bits).is_ok() || i32::try_from(bits as i64).is_ok();
    let short = match ty {
        _ if constant.forced == Forced::Literal64 => None,
        Type::F64 if is_float => Some(bits >> 32).filter(|_| bits as u32 == 0 || !can_be_long),
        Type::F64 if !fits => Some(bits >> 32).filter(|_| bits as u32 == 0 && can_be_long),
        Type::B64 | Type::B16 if is_float => {
            return Err(reader.fault("an integer operand of this size takes only the inline floats"));
        }
        Type::B64 if constant.forced == Forced::Literal && widens_marked_literals(target) => None,
        Type::B64 if can_be_long => Some(bits).filter(|_| bits >> 31 == 0),
        _ => Some(bits & 0xffff_ffff).filter(|_| fits),
    };
    match short {
        Some(value) => Ok(Constant::Literal(value as u32)),
        None if ty.is_64_bit() && target.has(Feature::LITERAL64) && (can_be_long || bits >> 32 == 0) => {
            Ok(Constant::Literal64(bits))
        }
        None => Err(reader.fault("this needs a 64-bit literal, which the instruction cannot have here")),
    }
}
