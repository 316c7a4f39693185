//! The immediates that pack several values: counters, delays, `hwreg`, `sendmsg`, versions and index modes.

use alloc::format;
use alloc::string::String;

use super::simple::print_reserved;
use super::{Coder, Site, documented};
use crate::asm::{Encoder, Fault};
use crate::bits::{Bits, Span};
use crate::check::Findings;
use crate::print::Printer;
use crate::tables::{Feature, Slot, Values};

/// Takes a plain number for the whole immediate.
fn parse_whole(whole: Span, encoder: &mut Encoder) -> Result<bool, Fault> {
    if !encoder.text.at_number() {
        return Ok(false);
    }
    let value = encoder.text.integer_in(0..=whole.max().into())?;
    encoder.put(whole, value as u32)
}

/// A name from a table, or a number that fits.
fn parse_name_or_number(values: Values, span: Span, encoder: &mut Encoder) -> Result<u32, Fault> {
    if encoder.text.at_number() {
        return Ok(encoder.text.integer_in(0..=span.max().into())? as u32);
    }
    Ok(encoder.named(values, true)?.unwrap_or_default())
}

fn print_name_or_number(site: Site, out: &mut Printer) {
    match site.named(site.arg(0)) {
        Some(value) => out.text(value.name),
        None => out.decimal(site.arg(0)),
    }
}

/// One counter of a wait. All ones waits for nothing, and is left out unless every counter has it.
pub(super) struct Counter;

fn all_ones(slot: &Slot) -> u32 {
    (1 << (slot.args[0].width + slot.args[1].width)) - 1
}

impl Coder for Counter {
    fn print(&self, site: Site, out: &mut Printer) {
        let is_idle = |site: Site| site.value() == all_ones(site.slot);
        if !is_idle(site) || site.instruction.sites_of(site.form).all(is_idle) {
            out.text(site.slot.keyword);
            out.byte(b'(');
            out.decimal(site.value());
            out.byte(b')');
        }
    }

    fn parse(&self, slot: &'static Slot, encoder: &mut Encoder) -> Result<bool, Fault> {
        let (keyword, limit) = (slot.keyword.as_str(), i64::from(all_ones(slot)));
        let value = if encoder.text.call(keyword) {
            encoder.text.integer_in(0..=limit)?
        } else if encoder.text.call(&format!("{keyword}_sat")) {
            encoder.text.integer_in(0..=i64::MAX)?.min(limit)
        } else {
            return Ok(false);
        };
        encoder.text.expect(')')?;
        encoder.text.eat('&');
        encoder.put_joined(&slot.args, value as u32)
    }

    fn meaning(&self, site: Site, _: usize) -> String {
        let (name, value) = (site.keyword(), site.value());
        if value == all_ones(site.slot) {
            "no wait".into()
        } else {
            format!("{name}({value}): waits until at most {value} are left")
        }
    }
}

/// One part of `s_delay_alu`.
pub(super) struct Delay;

impl Coder for Delay {
    fn print(&self, site: Site, out: &mut Printer) {
        if site.is_set(0) {
            out.text(site.slot.keyword);
            out.byte(b'(');
            match site.named(site.arg(0)) {
                Some(value) => out.text(value.name),
                None => print_reserved(site.arg(0), out),
            }
            out.byte(b')');
        }
    }

    fn check(&self, site: Site, findings: &mut Findings) {
        findings.carry(&site.slot.args[..1]);
        if site.named(site.arg(0)).is_none() {
            findings.reserved_value(site, site.bits(0), site.arg(0));
        }
    }

    fn parse(&self, slot: &'static Slot, encoder: &mut Encoder) -> Result<bool, Fault> {
        if !encoder.text.call(slot.keyword.as_str()) {
            return Ok(false);
        }
        let value = encoder.named(slot.values, true)?.unwrap_or_default();
        encoder.text.expect(')')?;
        encoder.text.eat('|');
        encoder.put(slot.args[0], value)
    }

    fn meaning(&self, site: Site, _: usize) -> String {
        site.named(site.arg(0)).map_or("reserved".into(), documented)
    }
}

/// `hwreg(ID, OFFSET, SIZE)`. The fourth argument is the whole immediate.
pub(super) struct HardwareRegister;

impl Coder for HardwareRegister {
    fn print(&self, site: Site, out: &mut Printer) {
        out.str("hwreg(");
        print_name_or_number(site, out);
        if site.arg(1) != 0 || site.arg(2) != 31 {
            for value in [site.arg(1), site.arg(2) + 1] {
                out.str(", ");
                out.decimal(value);
            }
        }
        out.byte(b')');
    }

    fn parse(&self, slot: &'static Slot, encoder: &mut Encoder) -> Result<bool, Fault> {
        if !encoder.text.call("hwreg") {
            return parse_whole(slot.args[3], encoder);
        }
        let (id, mut offset, mut size) = (parse_name_or_number(slot.values, slot.args[0], encoder)?, 0, 32);
        if encoder.text.eat(',') {
            offset = encoder.text.integer_in(0..=31)? as u32;
            encoder.text.expect(',')?;
            size = encoder.text.integer_in(1..=32)? as u32;
        }
        encoder.text.expect(')')?;
        slot.args.iter().zip([id, offset, size - 1]).try_fold(true, |_, (span, value)| encoder.put(*span, value))
    }

    fn meaning(&self, site: Site, arg: usize) -> String {
        match arg {
            0 => site.named(site.arg(0)).map_or(format!("register {}, which has no name", site.arg(0)), documented),
            1 => format!("from bit {}", site.arg(1)),
            _ => format!("{} bits", site.arg(2) + 1),
        }
    }
}

/// `sendmsg(MESSAGE, OP, STREAM)`. The fourth argument is the whole immediate.
pub(super) struct Message;

/// What the three parts of a message come to.
enum Reading {
    /// With the operation's name, and whether the stream shows.
    Named(Option<&'static str>, bool),
    Numbers,
    /// Bits outside the parts are set, so it is one number.
    Whole,
}

impl Message {
    fn operation(site: Site) -> Option<&'static str> {
        let key = site.arg(0) << 4 | site.arg(1);
        Values::MESSAGE_OP.get(site.target().processor(), key).map(|value| value.name.as_str())
    }

    fn reading(site: Site) -> Reading {
        let processor = site.target().processor();
        let has_operations = Values::MESSAGE_OP.on(processor).any(|value| u32::from(value.value >> 4) == site.arg(0));
        let has_stream = Values::STREAM_OP.get(processor, site.arg(0) << 4 | site.arg(1)).is_some();
        let operation = Self::operation(site);
        let is_valid =
            if has_operations { operation.is_some() } else { !site.is_set(1) } && (has_stream || !site.is_set(2));
        let parts = (0..3).fold(0, |parts, arg| parts | site.arg(arg) << site.slot.args[arg].low);
        if is_valid && site.named(site.arg(0)).is_some() {
            Reading::Named(operation, has_stream)
        } else if parts == site.arg(3) {
            Reading::Numbers
        } else {
            Reading::Whole
        }
    }
}

impl Coder for Message {
    fn print(&self, site: Site, out: &mut Printer) {
        let (operation, has_stream) = match Self::reading(site) {
            Reading::Whole => return out.decimal(site.arg(3)),
            Reading::Numbers => return out.str(&format!("sendmsg({}, {}, {})", site.arg(0), site.arg(1), site.arg(2))),
            Reading::Named(operation, has_stream) => (operation, has_stream),
        };
        out.str("sendmsg(");
        print_name_or_number(site, out);
        if let Some(operation) = operation {
            out.str(", ");
            out.str(operation);
        }
        if has_stream {
            out.str(", ");
            out.decimal(site.arg(2));
        }
        out.byte(b')');
    }

    fn check(&self, site: Site, findings: &mut Findings) {
        findings.carry(&site.slot.args[..if matches!(Self::reading(site), Reading::Whole) { 4 } else { 3 }]);
    }

    fn parse(&self, slot: &'static Slot, encoder: &mut Encoder) -> Result<bool, Fault> {
        if !encoder.text.call("sendmsg") {
            return parse_whole(slot.args[3], encoder);
        }
        let message = parse_name_or_number(slot.values, slot.args[0], encoder)?;
        encoder.put(slot.args[0], message)?;
        if encoder.text.eat(',') {
            let operation = if encoder.text.at_number() || !encoder.target.has(Feature::MESSAGE_OPS) {
                encoder.text.integer_in(0..=slot.args[1].max().into())? as u32
            } else {
                let name = encoder.text.word();
                let mut own = Values::MESSAGE_OP
                    .on(encoder.target.processor())
                    .filter(|value| u32::from(value.value >> 4) == message);
                let found = own.find(|value| value.name.as_str().eq_ignore_ascii_case(name));
                u32::from(
                    found.ok_or_else(|| encoder.fault(format!("this message has no operation `{name}`")))?.value & 15,
                )
            };
            encoder.put(slot.args[1], operation)?;
        }
        if encoder.text.eat(',') {
            let stream = encoder.text.integer_in(0..=slot.args[2].max().into())?;
            encoder.put(slot.args[2], stream as u32)?;
        }
        encoder.text.expect(')')
    }

    fn meaning(&self, site: Site, arg: usize) -> String {
        match arg {
            0 => site.named(site.arg(0)).map_or(format!("message {}, which has no name", site.arg(0)), documented),
            1 => Self::operation(site)
                .unwrap_or(if site.is_set(1) { "not an operation of this message" } else { "none" })
                .into(),
            _ => format!("stream {}", site.arg(2)),
        }
    }
}

/// The operand of `s_version`: a version, and three flags. The fifth argument is the whole immediate.
pub(super) struct Version;

const VERSION_FLAGS: [&str; 3] = ["UC_VERSION_W64_BIT", "UC_VERSION_W32_BIT", "UC_VERSION_MDP_BIT"];

impl Coder for Version {
    fn print(&self, site: Site, out: &mut Printer) {
        let flags = || (1..).zip(VERSION_FLAGS).filter(|(arg, _)| site.is_set(*arg));
        flags().skip(1).for_each(|_| out.byte(b'('));
        print_name_or_number(site, out);
        for (index, (_, name)) in flags().enumerate() {
            out.str(if index == 0 { "|" } else { ")|" });
            out.str(name);
        }
    }

    fn parse(&self, slot: &'static Slot, encoder: &mut Encoder) -> Result<bool, Fault> {
        let processor = encoder.target.processor();
        let names = |name: &str| {
            let flag = VERSION_FLAGS.iter().position(|flag| *flag == name).map(|index| 1 << slot.args[index + 1].low);
            flag.or_else(|| slot.values.find(processor, name).map(i64::from))
        };
        let value = encoder.text.integer_with(&names, 0..=0xffff)?;
        encoder.put(slot.args[4], value as u32)
    }

    fn meaning(&self, site: Site, arg: usize) -> String {
        match arg.checked_sub(1) {
            None => site.named(site.arg(0)).map_or(format!("version {}, which has no name", site.arg(0)), documented),
            Some(flag) => format!("{}: {}", VERSION_FLAGS[flag], if site.is_set(arg) { "on" } else { "off" }),
        }
    }
}

/// `gpr_idx(SRC0,DST)`: the operands that M0 indexes.
pub(super) struct IndexMode;

const INDEXED: [&str; 4] = ["SRC0", "SRC1", "SRC2", "DST"];

impl Coder for IndexMode {
    fn print(&self, site: Site, out: &mut Printer) {
        if site.arg(0) > 15 {
            return out.hex(site.arg(0).into());
        }
        out.str("gpr_idx(");
        for (index, (_, name)) in (0..).zip(INDEXED).filter(|(bit, _)| site.arg(0) >> bit & 1 == 1).enumerate() {
            out.str(if index == 0 { "" } else { "," });
            out.str(name);
        }
        out.byte(b')');
    }

    fn check(&self, site: Site, findings: &mut Findings) {
        findings.carry(&site.slot.args[..1]);
        if site.arg(0) > 15 {
            findings.reserved_value(site, Bits::of(&site.slot.args), site.arg(0));
        }
    }

    fn parse(&self, slot: &'static Slot, encoder: &mut Encoder) -> Result<bool, Fault> {
        if !encoder.text.call("gpr_idx") {
            return parse_whole(slot.args[0], encoder);
        }
        let mut mode = 0;
        while !encoder.text.eat(')') {
            let name = encoder.text.word();
            let bit = INDEXED.iter().position(|own| own.eq_ignore_ascii_case(name));
            mode |= 1 << bit.ok_or_else(|| encoder.fault("expected SRC0, SRC1, SRC2 or DST"))?;
            encoder.text.eat(',');
        }
        encoder.put(slot.args[0], mode)
    }
}
