//! Cache hints, buffer formats, attributes and the sources of exports.

use alloc::format;
use alloc::string::String;

use super::{Coder, Register, Site};
use crate::asm::{Encoder, Fault};
use crate::check::{Code, Findings};
use crate::operand::FIRST_VGPR;
use crate::print::Printer;
use crate::tables::{Codec, Flags, Slot, Value, Values};

/// The temporal hint. Its second argument is the scope, on which its name can depend.
pub(super) struct Hint;

impl Hint {
    fn named(site: Site) -> Option<&'static Value> {
        let scoped = site.arg(0) + 8 * site.arg(1).saturating_sub(1);
        site.named(scoped).or_else(|| site.named(site.arg(0)))
    }
}

impl Coder for Hint {
    fn print(&self, site: Site, out: &mut Printer) {
        if site.is_set(0) {
            out.str("th:");
            match Self::named(site) {
                Some(value) => out.text(value.name),
                None => out.hex(site.arg(0).into()),
            }
        }
    }

    fn check(&self, site: Site, findings: &mut Findings) {
        findings.carry(&site.slot.args[..1]);
        // A cascading atomic cannot return a value, although LLVM has a name for one that asks to.
        let is_cascading_return = site.slot.values == Values::ATOMIC_HINT && site.arg(0) & 5 == 5;
        if site.is_set(0) && Self::named(site).is_none() || is_cascading_return {
            findings.reserved_value(site, site.bits(0), site.arg(0));
        }
    }

    fn parse(&self, slot: &'static Slot, encoder: &mut Encoder) -> Result<bool, Fault> {
        if !encoder.text.keyword(slot.keyword.as_str()) {
            return Ok(false);
        }
        let value = encoder.named(slot.values, true)?.unwrap_or_default() % 8;
        if value > slot.args[0].max() {
            return Err(encoder.fault("a scalar access has only the first four hints"));
        }
        encoder.put(slot.args[0], value)
    }

    fn meaning(&self, site: Site, _: usize) -> String {
        Self::named(site).map_or("reserved", |value| value.name.as_str()).into()
    }
}

/// The format of a typed buffer access: one field, or before gfx10 one for the data and one for the numbers.
pub(super) struct Format;

/// Each field's table and default.
fn format_parts(slot: &Slot) -> impl Iterator<Item = (usize, Values, u32)> + Clone {
    let count = if slot.codec == Codec::SplitFormat { 2 } else { 1 };
    [(0, slot.values, 1), (1, Values::NUMBER_FORMAT, 0)].into_iter().take(count)
}

impl Coder for Format {
    fn print(&self, site: Site, out: &mut Printer) {
        let mut separator = "format:[";
        for (arg, values, _) in format_parts(site.slot).filter(|(arg, _, default)| site.arg(*arg) != *default) {
            let Some(value) = values.get(site.target().processor(), site.arg(arg)) else {
                out.str("format:");
                return out.decimal(site.arg(arg));
            };
            out.str(core::mem::replace(&mut separator, ","));
            out.text(value.name);
        }
        out.str(if separator == "," { "]" } else { "" });
    }

    fn parse(&self, slot: &'static Slot, encoder: &mut Encoder) -> Result<bool, Fault> {
        if !encoder.text.keyword(slot.keyword.as_str()) {
            return Ok(false);
        }
        if !encoder.text.eat('[') {
            let value = encoder.text.integer_in(0..=127)?;
            return encoder.put_joined(&[slot.args[1], slot.args[0]], value as u32);
        }
        let processor = encoder.target.processor();
        let names = [Some(encoder.text.word()), encoder.text.eat(',').then(|| encoder.text.word())];
        let find = |values: Values| names.iter().flatten().find_map(|name| values.find(processor, name));
        let mut found = 0;
        for (arg, value) in format_parts(slot).filter_map(|(arg, values, _)| Some((arg, find(values)?))) {
            found += usize::from(encoder.put(slot.args[arg], value)?);
        }
        if found == 0 && slot.codec == Codec::Format {
            // The older two names together spell the one that took their place.
            let part =
                |prefix, default| names.iter().flatten().find_map(|name| name.strip_prefix(prefix)).unwrap_or(default);
            let name = format!("BUF_FMT_{}_{}", part("BUF_DATA_FORMAT_", "8"), part("BUF_NUM_FORMAT_", "UNORM"));
            let is_older = find(Values::DATA_FORMAT).or(find(Values::NUMBER_FORMAT)).is_some();
            if let Some(value) = slot.values.find(processor, &name).filter(|_| is_older) {
                encoder.put(slot.args[0], value)?;
                found = names.iter().flatten().count();
            }
        }
        if found != names.iter().flatten().count() {
            return Err(encoder.fault(format!("this is not a buffer format of {}", processor.name())));
        }
        encoder.text.expect(']')
    }

    fn meaning(&self, site: Site, arg: usize) -> String {
        let values = if arg == 0 { site.slot.values } else { Values::NUMBER_FORMAT };
        values.get(site.target().processor(), site.arg(arg)).map_or("reserved", |value| value.name.as_str()).into()
    }
}

/// `attr3.x`: an attribute and its component.
pub(super) struct Attribute;

const LAST_ATTRIBUTE: u32 = 32;
const COMPONENTS: [&str; 4] = ["x", "y", "z", "w"];

impl Coder for Attribute {
    fn print(&self, site: Site, out: &mut Printer) {
        out.list("attr", [site.arg(0)].into_iter(), b'.');
        out.str(COMPONENTS[site.arg(1) as usize]);
    }

    fn check(&self, site: Site, findings: &mut Findings) {
        findings.carry(&site.slot.args);
        if site.arg(0) > LAST_ATTRIBUTE {
            findings.reserved_value(site, site.bits(0), site.arg(0));
        }
    }

    fn parse(&self, slot: &'static Slot, encoder: &mut Encoder) -> Result<bool, Fault> {
        let number =
            encoder.text.word().to_ascii_lowercase().strip_prefix("attr").and_then(|digits| digits.parse().ok());
        let component = encoder.text.eat('.').then(|| encoder.text.word());
        let component =
            (0..).zip(COMPONENTS).find(|(_, name)| component.is_some_and(|given| given.eq_ignore_ascii_case(name)));
        let (Some(number @ 0..64), Some((component, _))) = (number, component) else { return Ok(false) };
        encoder.put(slot.args[0], number)?;
        encoder.put(slot.args[1], component)
    }

    fn meaning(&self, site: Site, arg: usize) -> String {
        if arg == 0 { format!("attribute {}", site.arg(0)) } else { COMPONENTS[site.arg(1) as usize].into() }
    }
}

/// A source of an export, or `off`. Its arguments are the register, its bit of EN, and in a compressed export its partner's.
pub(super) struct Export;

impl Coder for Export {
    fn print(&self, site: Site, out: &mut Printer) {
        if site.is_set(1) { Register::vgprs(site.arg(0), 1).print(site, out) } else { out.str("off") }
    }

    fn check(&self, site: Site, findings: &mut Findings) {
        findings.carry(&site.slot.args[usize::from(!site.is_set(1))..]);
        if site.slot.args[2].is_present() && site.arg(1) != site.arg(2) {
            let message =
                format_args!("A compressed export enables its components in pairs, but EN has one of a pair set.");
            findings.add(Code::NotCanonical, crate::bits::Bits::of(&[site.slot.args[2], site.slot.args[1]]), message);
        }
    }

    fn parse(&self, slot: &'static Slot, encoder: &mut Encoder) -> Result<bool, Fault> {
        if encoder.text.eat_word("off") {
            return Ok(true);
        }
        let Some((Register { code: code @ FIRST_VGPR.., count: 1, acc: false }, None)) =
            encoder.text.register(encoder.target)?
        else {
            return Ok(false);
        };
        if !slot.is(Flags::ECHO) {
            encoder.put(slot.args[0], code - FIRST_VGPR)?;
            encoder.put_joined(&slot.args[1..], u32::MAX)?;
        }
        Ok(true)
    }

    fn meaning(&self, site: Site, arg: usize) -> String {
        match arg {
            _ if !site.is_set(1) => String::new(),
            0 => site.text(),
            _ => format!("exports {}", site.field(0)),
        }
    }
}
