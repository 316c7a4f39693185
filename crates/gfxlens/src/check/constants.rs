//! What can be wrong with a constant, inline or literal.

use super::findings::{Findings, NoteKind};
use crate::isa::bits::Bits;
use crate::isa::processor::Feature;
use crate::isa::slot::{Classes, Kind, LiteralStyle, RegisterSlot, Type};
use crate::isa::target::Llvm;
use crate::operand::{Constant, Site};
use crate::syntax::{literal_slot_spelling, long_literal_fits, source_spelling};

pub(super) fn check_constant(site: Site, slot: &RegisterSlot, constant: Constant, findings: &mut Findings) {
    let (ty, target) = (slot.ty, site.target());
    let is_long = matches!(constant, Constant::Literal64(_));
    if constant.is_inline() {
        let is_float = matches!(constant, Constant::Float(_));
        // LLVM 22 writes an inline float as its bits where the operand is a 16-bit integer.
        let is_in_hex = is_float && ty == Type::B16 && target.llvm() == Llvm::V22;
        let is_splat = ty == Type::SplatF16 && target.has(Feature::TRUE16) && constant != Constant::Integer(0);
        if is_in_hex && !slot.can_be(Classes::LITERAL) {
            let message = format_args!(
                "{} is an inline float, but the operand is a 16-bit integer, and no literal can stand in here.",
                site.field()
            );
            findings.add(NoteKind::WrongRegisterClass, site.bits(), message);
        } else if ty == Type::Raw32 || is_in_hex || is_float && is_splat {
            let message =
                format_args!("{} holds an inline constant that LLVM's text can only write as a literal.", site.field());
            findings.add(NoteKind::NotCanonical, site.bits(), message);
        }
    } else if !slot.can_be(Classes::LITERAL) {
        let message = format_args!(
            "{} asks for a literal, which {} cannot have there on {}.",
            site.field(),
            site.mnemonic(),
            target.processor().name()
        );
        findings.add(NoteKind::LiteralNotAllowed, site.bits(), message);
    } else if is_long && !long_literal_fits(site.form, target) {
        let message = format_args!(
            "{} asks for a 64-bit literal, which only an instruction of one dword can have.",
            site.field()
        );
        findings.add(NoteKind::LiteralNotAllowed, site.bits(), message);
    } else if !is_long && site.form.slots().any(|slot| matches!(slot.kind, Kind::Literal { ty, .. } if ty.is_64_bit()))
    {
        let message = format_args!("{} asks for a 32-bit literal, but this instruction's has 64 bits.", site.field());
        findings.add(NoteKind::LiteralNotAllowed, site.bits(), message);
    } else if !source_spelling(site, ty, is_long).1 {
        let message = format_args!(
            "Assemblers encode this value of {} in another way: inline, or as a literal of another size.",
            site.field()
        );
        findings.add(NoteKind::NotCanonical, site.bits(), message);
    }
    if matches!(constant, Constant::Literal(_) | Constant::Literal64(_)) {
        check_unread(site, ty, if is_long && ty.is_64_bit() { 64 } else { 32 }, findings);
    }
}

/// Reports set bits of the literal above the `width` that its operand reads, or above 16 for a 16-bit operand.
fn check_unread(site: Site, ty: Type, width: u16, findings: &mut Findings) {
    let width = if ty.is_16_bit() { 16 } else { width };
    if let Some(upper @ 1..) = site.instruction.literal().checked_shr(width.into()) {
        let whole = site.instruction.literal_bits().ranges()[0];
        let message = format_args!(
            "The upper part of the literal is {upper:#x}, but this operand reads only the lower {width} bits."
        );
        findings.add(NoteKind::IgnoredBits, Bits::range(whole.high, whole.low + width), message);
    }
}

/// A literal that is always there.
pub(super) fn check_literal(site: Site, ty: Type, style: LiteralStyle, findings: &mut Findings) {
    if literal_slot_spelling(site, ty, style).1 {
        check_unread(site, ty, 64, findings);
    } else {
        let message = format_args!("Assemblers encode the text of this literal in another way.");
        findings.add(NoteKind::NotCanonical, site.instruction.literal_bits(), message);
    }
}
