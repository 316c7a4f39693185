//! Reports what is wrong with one slot, and marks the bits that its text carries.

use super::constants::check_literal;
use super::findings::{Findings, NoteKind};
use super::images::{check_address, check_data};
use super::registers::check_register;
use crate::isa::bits::{Bits, Spans};
use crate::isa::form::Rules;
use crate::isa::slot::{Extent, Kind, NumberQuirks, NumberSlot, Presence};
use crate::isa::values::Values;
use crate::operand::{Operand, Site, Swizzle};

const LAST_ATTRIBUTE: u8 = 32;
/// The DPP controls with which every lane of a row reads the same one.
const BROADCASTS: core::ops::Range<u32> = 0x150..0x160;

pub(super) fn check_slot(site: Site, findings: &mut Findings) {
    match &site.slot.kind {
        Kind::Register(slot) => {
            if let Extent::ImageData(data) = &slot.extent {
                check_data(site, data, slot.count.into(), findings);
            }
            check_register(site, slot, findings);
        }
        &Kind::Literal { ty, style } => check_literal(site, ty, style, findings),
        Kind::Address(slot) => check_address(site, slot, findings),
        &Kind::Export { register, enable, partner, .. } => {
            findings.carry(&[enable, partner, register][..if site.is_set(enable) { 3 } else { 2 }]);
            if partner.is_present() && site.get(enable) != site.get(partner) {
                let message =
                    format_args!("A compressed export enables its components in pairs, but EN has one of a pair set.");
                findings.add(NoteKind::NotCanonical, Bits::of(&[partner, enable]), message);
            }
        }
        Kind::Number(slot) if slot.quirks.any(NumberQuirks::PER_WAVE) => {
            findings.carry(&slot.field_in(site.target().wave()))
        }
        Kind::Unused { field, usual } => {
            let own = usual.iter().find(|value| site.instruction.words.read(field) == u32::from(**value));
            findings.expect(field, (*own.unwrap_or(&usual[site.target().llvm() as usize])).into());
        }
        Kind::Alternative { field } => {
            let (name, mnemonic) = (site.field_at(field.bits()), site.mnemonic());
            let message = format_args!(
                "{name} picks a form of {mnemonic} that assemblers do not write: the text stands for another."
            );
            findings.add(NoteKind::NotCanonical, field.bits(), message);
        }
        _ => {
            site.slot.visit_parts(|_, span| findings.carry(&[span]));
            if !site.is_omitted() {
                site.read().into_iter().for_each(|operand| check_value(site, operand, findings));
            }
        }
    }
}

/// The checks of a slot that is in the text, and whose text carries all of its parts.
fn check_value(site: Site, operand: Operand, findings: &mut Findings) {
    if site.slot.presence == Presence::Forbidden {
        findings.unsupported_modifier(site.field(), site.bits(), site.mnemonic());
    }
    match (&site.slot.kind, operand) {
        (Kind::Number(slot), _) => check_sign(site, slot, findings),
        (Kind::Named(slot), Operand::Named { value, name: None }) => {
            findings.reserved_value(site, slot.field.bits(), value)
        }
        (Kind::Format { .. }, _) => {}
        (_, Operand::Named { value, name: None }) => findings.reserved_value(site, site.bits(), value),
        // A cascading atomic cannot return a value, although LLVM has a name for one that asks to.
        (Kind::Hint { values: Values::ATOMIC_HINT, .. }, Operand::Named { value, .. }) if value & 5 == 5 => {
            findings.reserved_value(site, site.bits(), value);
        }
        (&Kind::DppControl { field, .. }, _) => {
            let rules = site.form.rules;
            if rules.any(Rules::BROADCAST_ONLY)
                && !rules.any(Rules::UNSUPPORTED)
                && !BROADCASTS.contains(&site.get(field))
            {
                let message = format_args!(
                    "DPP on 64-bit operands can only broadcast one lane of each row: DPP_CTRL must be 0x150 to 0x15f."
                );
                findings.add(NoteKind::UnsupportedModifier, field.bits(), message);
            }
        }
        (Kind::Swizzle { field }, Operand::Swizzle(pattern)) => check_swizzle(site, field, pattern, findings),
        (&Kind::Message { whole, .. }, Operand::Immediate(_)) => findings.carry(&[whole]),
        (Kind::IndexMode { .. }, Operand::Immediate(mask @ 16..)) => {
            findings.reserved_value(site, site.bits(), mask as u32)
        }
        (_, Operand::Attribute { attribute, .. }) if attribute > LAST_ATTRIBUTE => {
            findings.reserved_value(site, site.bits(), attribute.into())
        }
        _ => {}
    }
}

fn check_sign(site: Site, slot: &NumberSlot, findings: &mut Findings) {
    let (span, limit) = (slot.field[0], slot.field[0].max() / 2);
    if slot.quirks.any(NumberQuirks::NEVER_NEGATIVE) && site.get(span) > limit {
        let (sign, field, mnemonic) = (u16::from(span.low + span.width - 1), site.field(), site.mnemonic());
        let message =
            format_args!("The top bit of {field} is set, but {mnemonic} takes offsets from 0 to {limit} only.");
        findings.add(NoteKind::OffsetRange, Bits::range(sign, sign), message);
    }
}

fn check_swizzle(site: Site, field: &Spans, pattern: Swizzle, findings: &mut Findings) {
    let (mut written, offset) = (site.instruction.words, pattern.offset());
    written.split(field, offset);
    for span in field.iter().filter(|span| written.get(**span) != site.get(**span)) {
        let message = format_args!("Assemblers write this pattern as the offset {offset:#x}.");
        findings.add(NoteKind::NotCanonical, span.bits(), message);
    }
}
