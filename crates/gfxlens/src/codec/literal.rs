//! Constants: the inline ones, and the literal that follows an instruction.
//!
//! LLVM writes `lit(…)` around a literal that would otherwise assemble to an inline constant.
//! Where it does not, the text is kept, and a note says that it assembles to other bytes.

use alloc::format;
use alloc::string::String;

use super::{Coder, Site};
use crate::asm::{Constant, Encoder, Fault, Forced, Number};
use crate::bits::{Bits, Span};
use crate::check::{Code, Findings};
use crate::decode::Instruction;
use crate::float;
use crate::operand::{FLOATS, LITERAL, LITERAL64, Operand, inline_code};
use crate::print::Printer;
use crate::tables::{Codec, Feature, Flags, Slot, Type};
use crate::target::Target;

/// How a literal is written.
#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    Hex(u64),
    Lit(u64),
    Lit64(u64),
    /// As the inline constant with this code.
    Inline(u32),
}

impl Instruction {
    #[inline]
    pub(crate) fn literal(&self) -> u64 {
        let index = usize::from(self.base_size() / 4);
        u64::from(self.words.word(index)) | u64::from(self.words.word(index + 1)) << 32
    }

    /// The literal, if it is plainly no inline constant of this type: neither small nor a power of two.
    #[inline(always)]
    pub(crate) fn plain_literal(&self, ty: Type) -> Option<u32> {
        let is_plain = |value: &u32| (65..0xffff_fff0).contains(value) && value << 9 != 0 && *value != FLOATS[8].single;
        u32::try_from(self.literal()).ok().filter(|value| matches!(ty, Type::B32 | Type::F32) && is_plain(value))
    }

    pub(crate) fn literal_bits(&self) -> Bits {
        Bits::range(u16::from(self.length) * 8 - 1, u16::from(self.base_size()) * 8)
    }

    pub(crate) fn has_literal(&self) -> bool {
        self.length > self.base_size()
    }
}

/// The spelling of a source's literal, and whether it assembles back to the same one.
fn spelling(site: Site, is_long: bool) -> (Spelling, bool) {
    let (ty, target, whole) = (site.slot.ty, site.target(), site.instruction.literal());
    let low = whole & 0xffff_ffff;
    let inline = |bits| inline_code(bits, ty, target);
    match (ty, is_long) {
        (_, true) if whole == low => (Spelling::Lit64(whole), ty.is_64_bit()),
        (Type::B64 | Type::F64, true) => match inline(whole) {
            Some(code) => (Spelling::Inline(code), false),
            None if ty == Type::F64 && low == 0 => (Spelling::Hex(whole >> 32), false),
            None => (Spelling::Hex(whole), ty == Type::B64 || i32::try_from(whole as i64).is_err()),
        },
        _ if whole != low => (Spelling::Hex(whole), false),
        (Type::F64, _) => inline(low << 32)
            .map_or((Spelling::Hex(low), inline(low).is_none()), |code| (Spelling::Inline(code), false)),
        (Type::B64, _) => {
            let is_widened = inline(low).is_some() && target.has(Feature::LITERAL64)
                || low >> 31 != 0 && prefers_long(site.form.size().base, target);
            (if inline(low).is_some() { Spelling::Lit(low) } else { Spelling::Hex(low) }, !is_widened)
        }
        (Type::Raw32, _) if (-16..=64).contains(&(low as i32)) => (Spelling::Inline(inline(low).unwrap_or(0)), true),
        (Type::Raw32, _) => (Spelling::Hex(low), true),
        (_, _) if inline(low).is_some() => (Spelling::Lit(low), true),
        (_, _) => (Spelling::Hex(low), true),
    }
}

/// Whether a 64-bit literal can follow an instruction of this size.
fn prefers_long(base: u8, target: Target) -> bool {
    target.has(Feature::LITERAL64) && base == 4
}

fn print_spelling(spelling: Spelling, ty: Type, target: Target, out: &mut Printer) {
    let (open, value) = match spelling {
        Spelling::Inline(code) => return print_inline(Operand::of(code, target), ty, out),
        Spelling::Hex(value) => return out.hex(value),
        Spelling::Lit(value) => ("lit(", value),
        Spelling::Lit64(value) => ("lit64(", value),
    };
    out.str(open);
    out.hex(value);
    out.byte(b')');
}

#[inline]
fn print_inline(operand: Operand, ty: Type, out: &mut Printer) {
    match (operand, ty) {
        (Operand::Integer(value), _) => out.signed(value),
        (Operand::Float(index), Type::B16) => out.hex(FLOATS[index].half.into()),
        (Operand::Float(index), Type::Raw32) => out.hex(FLOATS[index].single.into()),
        (Operand::Float(8), Type::B64 | Type::F64) => out.str("0.15915494309189532"),
        (Operand::Float(index), _) => out.str(FLOATS[index].text),
        _ => {}
    }
}

#[inline]
pub(super) fn print_constant(site: Site, operand: Operand, out: &mut Printer) {
    match operand {
        Operand::Literal | Operand::Literal64 if !site.instruction.has_literal() => out.str("literal"),
        Operand::Literal | Operand::Literal64 => {
            print_spelling(spelling(site, operand == Operand::Literal64).0, site.slot.ty, site.target(), out);
        }
        _ => print_inline(operand, site.slot.ty, out),
    }
}

pub(super) fn check_constant(site: Site, operand: Operand, findings: &mut Findings) {
    let (ty, target) = (site.slot.ty, site.target());
    let is_long = operand == Operand::Literal64;
    if !matches!(operand, Operand::Literal | Operand::Literal64) {
        let is_float = matches!(operand, Operand::Float(_));
        let is_splat = ty == Type::SplatF16 && target.has(Feature::TRUE16) && operand != Operand::Integer(0);
        if is_float && ty == Type::B16 && !site.slot.is(Flags::LITERAL) {
            let message = format_args!(
                "{} is an inline float, but the operand is a 16-bit integer, and no literal can stand in here.",
                site.field(0)
            );
            findings.add(Code::WrongRegisterClass, site.bits(0), message);
        } else if ty == Type::Raw32 || is_float && (ty == Type::B16 || is_splat) {
            let message = format_args!(
                "{} holds an inline constant that LLVM's text can only write as a literal.",
                site.field(0)
            );
            findings.add(Code::NotCanonical, site.bits(0), message);
        }
    } else if !site.slot.is(Flags::LITERAL) {
        let message = format_args!(
            "{} asks for a literal, which {} cannot have there on {}.",
            site.field(0),
            site.mnemonic(),
            target.processor().name()
        );
        findings.add(Code::LiteralNotAllowed, site.bits(0), message);
    } else if is_long && !prefers_long(site.form.size().base, target) && site.instruction.literal() >> 32 != 0 {
        let message = format_args!(
            "{} asks for a 64-bit literal, which only an instruction of one dword can have.",
            site.field(0)
        );
        findings.add(Code::LiteralNotAllowed, site.bits(0), message);
    } else if operand == Operand::Literal
        && site.form.slots().any(|slot| slot.codec == Codec::Literal && slot.ty.is_64_bit())
    {
        let message = format_args!("{} asks for a 32-bit literal, but this instruction's has 64 bits.", site.field(0));
        findings.add(Code::LiteralNotAllowed, site.bits(0), message);
    } else if !spelling(site, is_long).1 {
        let message = format_args!(
            "Assemblers encode this value of {} in another way: inline, or as a literal of another size.",
            site.field(0)
        );
        findings.add(Code::NotCanonical, site.bits(0), message);
    }
    if matches!(operand, Operand::Literal | Operand::Literal64) && site.instruction.has_literal() {
        check_unread(site, if is_long && ty.is_64_bit() { 64 } else { 32 }, findings);
    }
}

/// Reports set bits of the literal above the `width` that its operand reads, or above 16 for a 16-bit operand.
fn check_unread(site: Site, width: u16, findings: &mut Findings) {
    let width = if site.slot.ty.is_16_bit() { 16 } else { width };
    if let Some(upper @ 1..) = site.instruction.literal().checked_shr(width.into()) {
        let whole = site.instruction.literal_bits().ranges()[0];
        let message = format_args!(
            "The upper part of the literal is {upper:#x}, but this operand reads only the lower {width} bits."
        );
        findings.add(Code::IgnoredBits, Bits::range(whole.high, whole.low + width), message);
    }
}

/// What the literal is to the operand that reads it.
pub(crate) fn meaning(site: Site) -> String {
    let (value, is_long) = (site.instruction.literal(), site.instruction.literal_bits().width() == 64);
    let double = |bits| float::text(f64::from_bits(bits), 12);
    let single = |bits: u64| float::text(f32::from_bits(bits as u32).into(), 7);
    let half = |bits: u64| float::text(float::from_half(bits as u16), 5);
    match site.slot.ty {
        Type::F64 if is_long => format!("{value:#x}, the double {}", double(value)),
        Type::F64 => format!("{value:#x}, the upper half of the double {}", double(value << 32)),
        Type::F32 | Type::PackedF32 => format!("{value:#x}, the float {}", single(value)),
        Type::F16 => format!("{value:#x}, whose lower half is the 16-bit float {}", half(value)),
        Type::Bf16 => format!("{value:#x}, whose lower half is the bfloat16 {}", single(value << 16)),
        Type::PackedF16 | Type::SplatF16 => {
            format!("{value:#x}, the 16-bit floats {} (low) and {} (high)", half(value), half(value >> 16))
        }
        Type::B32 => format!("{value:#x}, the integer {} or the float {}", value as i32, single(value)),
        _ => format!("{value:#x}"),
    }
}

/// The bits that a number has as an operand of this type. An integer on a 64-bit operand stays as it is.
fn bits_of(number: Number, ty: Type) -> Result<u64, &'static str> {
    let narrow = |value, fraction| {
        float::narrow(value, fraction).map(u64::from).ok_or("this number is too large for a 16-bit float")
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
        // LLVM cuts this one constant off instead of rounding it.
        (Number::Float(value), Type::Bf16 | Type::PackedBf16) if (value as f32).to_bits() == FLOATS[8].single => {
            Ok((FLOATS[8].single >> 16).into())
        }
        (Number::Float(value), Type::Bf16 | Type::PackedBf16) => narrow(value, 7),
        (Number::Float(value), _) if (value as f32).is_finite() => Ok((value as f32).to_bits().into()),
        (Number::Float(_), _) => Err("this number is too large for a 32-bit float"),
    }
}

/// Returns the operand code for a constant, and gives the encoder the literal if it takes one.
pub(super) fn encode_constant(constant: Constant, slot: &Slot, encoder: &mut Encoder) -> Result<u32, Fault> {
    let (ty, target) = (slot.ty, encoder.target);
    let bits = bits_of(constant.number, ty).map_err(|message| encoder.fault(message))?;
    let is_float = matches!(constant.number, Number::Float(_));
    let is_splat_float = ty == Type::SplatF16 && is_float && target.has(Feature::TRUE16);
    let inline =
        inline_code(bits, ty, target).filter(|_| constant.forced == Forced::No && ty != Type::Raw32 && !is_splat_float);
    if let Some(code) = inline {
        return Ok(code);
    }
    if !slot.is(Flags::LITERAL) {
        return Err(encoder.fault("this operand cannot be a literal, and the value is not an inline constant"));
    }
    let can_be_long = prefers_long(encoder.form.size().base, target) && ty.is_64_bit();
    let fits = u32::try_from(bits).is_ok() || i32::try_from(bits as i64).is_ok();
    let short = match ty {
        _ if constant.forced == Forced::Literal64 => None,
        Type::F64 if is_float => Some(bits >> 32).filter(|_| bits as u32 == 0 || !can_be_long),
        Type::F64 if !fits => Some(bits >> 32).filter(|_| bits as u32 == 0 && can_be_long),
        Type::B64 | Type::B16 if is_float => {
            return Err(encoder.fault("an integer operand of this size takes only the inline floats"));
        }
        Type::B64 if constant.forced == Forced::Literal && target.has(Feature::LITERAL64) => None,
        Type::B64 if can_be_long => Some(bits).filter(|_| bits >> 31 == 0),
        _ => Some(bits & 0xffff_ffff).filter(|_| fits),
    };
    match short {
        Some(value) => encoder.literal(value, 4).map(|()| LITERAL),
        None if ty.is_64_bit() && target.has(Feature::LITERAL64) && (can_be_long || bits >> 32 == 0) => {
            encoder.literal(bits, 8).map(|()| LITERAL64)
        }
        None => Err(encoder.fault("this needs a 64-bit literal, which the instruction cannot have here")),
    }
}

/// A literal that is always there, such as the K of `v_fmaak_f32`.
pub(super) struct Literal;

impl Literal {
    fn spelling(site: Site) -> (Spelling, bool) {
        let (value, target) = (site.instruction.literal(), site.target());
        match site.slot.ty {
            Type::F64 if value >> 32 == 0 => (Spelling::Lit64(value), true),
            Type::F64 if value as u32 == 0 => (Spelling::Hex(value >> 32), true),
            Type::F64 => (Spelling::Hex(value), i32::try_from(value as i64).is_err()),
            ty => match inline_code(value, ty, target).filter(|_| site.slot.is(Flags::INLINE)) {
                Some(code) => (Spelling::Inline(code), matches!(Operand::of(code, target), Operand::Integer(_))),
                // A scalar read with a small offset has a shorter form.
                None => (Spelling::Hex(value), value >> 32 == 0 && (value > 255 || !site.slot.is(Flags::OFFSET))),
            },
        }
    }
}

impl Coder for Literal {
    fn print(&self, site: Site, out: &mut Printer) {
        print_spelling(Self::spelling(site).0, site.slot.ty, site.target(), out);
    }

    fn check(&self, site: Site, findings: &mut Findings) {
        if Self::spelling(site).1 {
            check_unread(site, 64, findings);
        } else {
            let message = format_args!("Assemblers encode the text of this literal in another way.");
            findings.add(Code::NotCanonical, site.instruction.literal_bits(), message);
        }
    }

    fn parse(&self, slot: &'static Slot, encoder: &mut Encoder) -> Result<bool, Fault> {
        let Some(Constant { number, forced }) = encoder.text.constant(false)? else { return Ok(false) };
        let bits = bits_of(number, slot.ty).map_err(|message| encoder.fault(message))?;
        let is_upper_half =
            forced != Forced::Literal64 && matches!(number, Number::Integer(-0x8000_0000..=0xffff_ffff));
        match slot.ty {
            Type::F64 => encoder.literal(if is_upper_half { bits << 32 } else { bits }, 8)?,
            _ => encoder.literal(bits, 4)?,
        }
        Ok(true)
    }
}

/// The spans of the literal's dwords, which every text carries.
pub(crate) fn literal_spans(instruction: &Instruction) -> impl Iterator<Item = Span> + use<> {
    (instruction.base_size()..instruction.length).step_by(4).map(|byte| Span::new(byte * 8, 32))
}
