//! Flags, numbers, named values and lists of bits.

use alloc::format;
use alloc::string::String;

use super::{Coder, Site, documented};
use crate::asm::{Encoder, Fault};
use crate::bits::Bits;
use crate::check::{Code, Findings};
use crate::print::Printer;
use crate::tables::{Feature, Flags, Slot};

fn print_keyword(site: Site, out: &mut Printer) {
    if !site.slot.keyword.is_empty() {
        out.text(site.slot.keyword);
        out.byte(b':');
    }
}

fn check_allowed(site: Site, findings: &mut Findings) {
    findings.carry(&site.slot.args[..4]);
    if site.slot.is(Flags::FORBIDDEN) && site.value() != 0 {
        findings.unsupported_modifier(site.field(0), site.bits(0), site.mnemonic());
    }
}

/// A word that is there when its bit is set.
pub(super) struct Flag;

impl Coder for Flag {
    fn print(&self, site: Site, out: &mut Printer) {
        if site.is_set(0) {
            out.text(site.slot.keyword);
        }
    }

    fn check(&self, site: Site, findings: &mut Findings) {
        check_allowed(site, findings);
    }

    fn parse(&self, slot: &'static Slot, encoder: &mut Encoder) -> Result<bool, Fault> {
        let (word, keyword) = (encoder.text.word(), slot.keyword.as_str());
        let is_negated = word
            .split_at_checked(2)
            .is_some_and(|(no, rest)| no.eq_ignore_ascii_case("no") && rest.eq_ignore_ascii_case(keyword));
        if !is_negated && !word.eq_ignore_ascii_case(keyword) {
            return Ok(false);
        }
        encoder.put(slot.args[0], u32::from(!is_negated))
    }

    fn meaning(&self, site: Site, _: usize) -> String {
        format!("{}: {}", site.keyword(), if site.is_set(0) { "on" } else { "off" })
    }
}

/// A number, alone or after its keyword.
pub(super) struct Number;

fn width(slot: &Slot) -> u32 {
    slot.args.iter().map(|span| u32::from(span.width)).sum()
}

impl Number {
    fn write(site: Site, out: &mut Printer) {
        let (slot, mut value) = (site.slot, site.value());
        print_keyword(site, out);
        if slot.is(Flags::SIGNED) && value >> (slot.args[0].width - 1) != 0 {
            out.byte(b'-');
            value = value.wrapping_neg() & slot.args[0].max();
        }
        if slot.is(Flags::HEX) || slot.is(Flags::INLINE) && value > 64 || slot.is(Flags::SMALL_DECIMAL) && value > 10 {
            out.hex(value.into());
        } else {
            out.decimal(value);
        }
    }
}

impl Coder for Number {
    fn print(&self, site: Site, out: &mut Printer) {
        if !site.is_omitted(site.value()) {
            Self::write(site, out);
        }
    }

    fn check(&self, site: Site, findings: &mut Findings) {
        findings.carry(&site.slot.args[..4]);
        let span = site.slot.args[0];
        if site.slot.is(Flags::NEVER_NEGATIVE) && site.arg(0) >> (span.width - 1) != 0 {
            let (sign, limit) = (u16::from(span.low + span.width - 1), span.max() / 2);
            let message = format_args!(
                "The top bit of {} is set, but {} takes offsets from 0 to {limit} only.",
                site.field(0),
                site.mnemonic()
            );
            findings.add(Code::OffsetRange, Bits::range(sign, sign), message);
        }
    }

    fn parse(&self, slot: &'static Slot, encoder: &mut Encoder) -> Result<bool, Fault> {
        if !encoder.text.keyword(slot.keyword.as_str()) || slot.keyword.is_empty() && !encoder.text.at_number() {
            return Ok(false);
        }
        let size = 1i64 << width(slot);
        let low = if slot.is(Flags::SIGNED.with(Flags::SIGNED_INPUT)) && !slot.is(Flags::NEVER_NEGATIVE) {
            -size / 2
        } else {
            0
        };
        let end = if slot.is(Flags::SIGNED.with(Flags::NEVER_NEGATIVE)) { size / 2 } else { size };
        let value = encoder.text.integer_in(low..=end - 1)? as u32;
        let is_set_anyway = slot.is(Flags::ANY_IS_SET) && !encoder.target.has(Feature::PLAIN_BOUND_CTRL);
        encoder.put_joined(&slot.args, if is_set_anyway { 1 } else { value })
    }

    fn meaning(&self, site: Site, _: usize) -> String {
        Printer::string(|out| Self::write(site, out))
    }
}

/// The offset of a relative branch, in dwords from the next instruction.
pub(super) struct Branch;

impl Coder for Branch {
    fn print(&self, site: Site, out: &mut Printer) {
        out.decimal(site.arg(0));
    }

    fn parse(&self, slot: &'static Slot, encoder: &mut Encoder) -> Result<bool, Fault> {
        let offset = encoder.text.branch_offset()?;
        encoder.put(slot.args[0], offset.into())
    }

    fn meaning(&self, site: Site, _: usize) -> String {
        let dwords = site.arg(0) as i16;
        let (distance, direction) = (dwords.unsigned_abs(), if dwords < 0 { "before" } else { "after" });
        format!(
            "{distance} dword{} {direction} the start of the next instruction",
            if distance == 1 { "" } else { "s" }
        )
    }
}

/// A value from a table of names.
pub(super) struct Named;

impl Coder for Named {
    fn print(&self, site: Site, out: &mut Printer) {
        let value = site.value();
        if site.is_omitted(value) {
            return;
        }
        print_keyword(site, out);
        match site.named(value).or_else(|| site.named(0).filter(|_| site.slot.is(Flags::ZERO_IF_RESERVED))) {
            Some(named) => out.text(named.name),
            None => print_reserved(value, out),
        }
    }

    fn check(&self, site: Site, findings: &mut Findings) {
        check_allowed(site, findings);
        if !site.is_omitted(site.value()) && site.named(site.value()).is_none() {
            findings.reserved_value(site, Bits::of(&site.slot.args), site.value());
        }
    }

    fn parse(&self, slot: &'static Slot, encoder: &mut Encoder) -> Result<bool, Fault> {
        if !encoder.text.keyword(slot.keyword.as_str()) {
            return Ok(false);
        }
        let is_certain = !slot.keyword.is_empty() || slot.is(Flags::OPERAND);
        match encoder.named(slot.values, is_certain)? {
            Some(value) => encoder.put_joined(&slot.args, value),
            None => Ok(false),
        }
    }

    fn meaning(&self, site: Site, _: usize) -> String {
        match site.named(site.value()) {
            _ if site.keyword().is_empty() && site.is_omitted(site.value()) => "none".into(),
            Some(value) => documented(value),
            None => "reserved".into(),
        }
    }
}

/// What stands in the text for a value that has no meaning.
pub(super) fn print_reserved(value: u32, out: &mut Printer) {
    out.list("reserved(", [value].into_iter(), b')');
}

/// `op_sel:[1,0,0]` and its kin. An absent bit is an entry that is always 0.
pub(super) struct BitList;

impl BitList {
    fn write(site: Site, out: &mut Printer) {
        out.text(site.slot.keyword);
        out.list(":[", (0..site.slot.count.into()).map(|index| site.arg(index)), b']');
    }
}

impl Coder for BitList {
    fn print(&self, site: Site, out: &mut Printer) {
        if (0..site.slot.count.into()).any(|index| !site.is_omitted(site.arg(index))) {
            Self::write(site, out);
        }
    }

    fn parse(&self, slot: &'static Slot, encoder: &mut Encoder) -> Result<bool, Fault> {
        if !encoder.text.keyword(slot.keyword.as_str()) {
            return Ok(false);
        }
        encoder.text.expect('[')?;
        // As in LLVM, entries that are left out are 0, and so must be those that the instruction lacks.
        let mut more = true;
        for span in &slot.args[..4] {
            let value = if more { encoder.text.integer_in(0..=span.max().into())? } else { 0 };
            encoder.put(*span, value as u32)?;
            more = more && encoder.text.eat(',');
        }
        encoder.text.expect(']')
    }

    fn meaning(&self, site: Site, _: usize) -> String {
        Printer::string(|out| Self::write(site, out))
    }
}

/// A fixed word, such as the `off` of an address that has no base.
pub(super) struct Word;

impl Coder for Word {
    fn print(&self, site: Site, out: &mut Printer) {
        out.text(site.slot.keyword);
    }

    fn parse(&self, slot: &'static Slot, encoder: &mut Encoder) -> Result<bool, Fault> {
        Ok(encoder.text.word().eq_ignore_ascii_case(slot.keyword.as_str()))
    }

    fn meaning(&self, site: Site, _: usize) -> String {
        format!("{}: no register", site.keyword())
    }
}

/// Bits that the text does not show, and whose usual value is not zero.
pub(super) struct Unused;

impl Coder for Unused {
    fn print(&self, _: Site, _: &mut Printer) {}

    fn check(&self, site: Site, findings: &mut Findings) {
        findings.expect(&site.slot.args[..4], site.slot.default.into());
    }

    fn parse(&self, _: &'static Slot, _: &mut Encoder) -> Result<bool, Fault> {
        Ok(false)
    }
}

/// Marks a form whose text assembles to another one, and the bits that make the difference.
pub(super) struct Alternative;

impl Coder for Alternative {
    fn print(&self, _: Site, _: &mut Printer) {}

    fn check(&self, site: Site, findings: &mut Findings) {
        let message = format_args!(
            "{} picks a form of {} that assemblers do not write: the text stands for another.",
            site.field(0),
            site.mnemonic()
        );
        findings.add(Code::NotCanonical, site.bits(0), message);
    }

    fn parse(&self, _: &'static Slot, _: &mut Encoder) -> Result<bool, Fault> {
        Ok(false)
    }
}
