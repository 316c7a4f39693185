//! The immediates that pack several values: counters, delays, `hwreg`, `sendmsg`, versions and index modes.

use alloc::format;

use super::cursor::Fault;
use super::printer::Printer;
use super::reader::{Parsed, Reader};
use crate::isa::bits::{Span, Spans};
use crate::isa::processor::Feature;
use crate::isa::slot::{Kind, SLOTS, Slot};
use crate::isa::values::Values;
use crate::operand::{MessageNames, Operand, Site};

pub(crate) const VERSION_FLAGS: [&str; 3] = ["UC_VERSION_W64_BIT", "UC_VERSION_W32_BIT", "UC_VERSION_MDP_BIT"];
/// The operands that `gpr_idx` can name, from the lowest bit.
const INDEXED: [&str; 4] = ["SRC0", "SRC1", "SRC2", "DST"];

/// A plain number for the whole immediate.
fn parse_whole(whole: Span, reader: &mut Reader) -> Parsed {
    Ok(if reader.at_number() { Some(Operand::Immediate(reader.fitting(whole)? as i32)) } else { None })
}

/// A name from a table, or a number that fits.
fn parse_name_or_number(values: Values, span: Span, reader: &mut Reader) -> Result<u32, Fault> {
    // The name wins over a symbol, which a source may have set for the processors that lack it.
    let is_named = values.find(reader.target.processor(), { reader.text }.symbol()).is_some();
    if !is_named && reader.text.at_number() {
        reader.fitting(span)
    } else {
        Ok(reader.named(values, true)?.unwrap_or_default())
    }
}

fn print_name_or_number(site: Site, values: Values, value: u8, out: &mut Printer) {
    match site.named(values, value.into()) {
        Some(named) => out.text(named.name),
        None => out.decimal(value.into()),
    }
}

/// `, a, b`
fn print_more(values: &[u8], out: &mut Printer) {
    for value in values {
        out.str(", ");
        out.decimal((*value).into());
    }
}

pub(super) fn parse_counter(keyword: &str, field: &Spans, reader: &mut Reader) -> Parsed {
    let limit = i64::from(field.max());
    let left = if reader.text.call(keyword) {
        reader.text.integer_in(0..=limit)?
    } else if reader.text.call(&format!("{keyword}_sat")) {
        reader.text.integer_in(0..=i64::MAX)?.min(limit)
    } else {
        return Ok(None);
    };
    reader.text.expect(')')?;
    reader.text.eat('&');
    Ok(Some(Operand::Wait(Some(left as u8))))
}

pub(super) fn parse_delay(keyword: &str, values: Values, reader: &mut Reader) -> Parsed {
    if !reader.text.call(keyword) {
        return Ok(None);
    }
    let value = reader.named(values, true)?;
    reader.text.expect(')')?;
    reader.text.eat('|');
    Ok(value.map(Operand::unnamed))
}

pub(super) fn print_hardware_register(site: Site, values: Values, [id, offset, size]: [u8; 3], out: &mut Printer) {
    out.str("hwreg(");
    print_name_or_number(site, values, id, out);
    if (offset, size) != (0, 32) {
        print_more(&[offset, size], out);
    }
    out.byte(b')');
}

pub(super) fn parse_hardware_register(values: Values, id: Span, whole: Span, reader: &mut Reader) -> Parsed {
    if reader.text.eat('{') {
        return parse_hardware_fields(values, id, reader);
    }
    if !reader.text.call("hwreg") {
        return parse_whole(whole, reader);
    }
    let (id, mut offset, mut size) = (parse_name_or_number(values, id, reader)? as u8, 0, 32);
    if reader.text.eat(',') {
        offset = reader.text.integer_in(0..=31)? as u8;
        reader.text.expect(',')?;
        size = reader.text.integer_in(1..=32)? as u8;
    }
    reader.text.expect(')')?;
    Ok(Some(Operand::HardwareRegister { id, offset, size }))
}

/// `{id: 1, offset: 4, size: 2}`, after its brace.
fn parse_hardware_fields(values: Values, id_bits: Span, reader: &mut Reader) -> Parsed {
    let (mut id, mut offset, mut size) = (None, None, None);
    loop {
        let is_repeat = if reader.text.keyword("id") {
            id.replace(parse_name_or_number(values, id_bits, reader)? as u8).is_some()
        } else if reader.text.keyword("offset") {
            offset.replace(reader.text.integer_in(0..=31)? as u8).is_some()
        } else if reader.text.keyword("size") {
            size.replace(reader.text.integer_in(1..=32)? as u8).is_some()
        } else {
            return Err(reader.text.fault("expected id:, offset: or size:"));
        };
        if is_repeat {
            return Err(reader.fault("a field of this is given twice"));
        } else if !reader.text.eat(',') {
            break;
        }
    }
    reader.text.expect('}')?;
    Ok(Some(Operand::HardwareRegister { id: id.unwrap_or(0), offset: offset.unwrap_or(0), size: size.unwrap_or(32) }))
}

pub(super) fn print_message(site: Site, values: Values, parts: [u8; 3], out: &mut Printer) {
    let [message, operation, stream] = parts;
    out.str("sendmsg(");
    if let Some(names) = MessageNames::of(values, site.target().processor(), parts.map(u32::from)) {
        out.text(names.message.name);
        if let Some(operation) = names.operation {
            out.str(", ");
            out.text(operation.name);
        }
        print_more(&[stream][..names.has_stream.into()], out);
    } else {
        out.decimal(message.into());
        print_more(&[operation, stream], out);
    }
    out.byte(b')');
}

pub(super) fn parse_message(
    values: Values,
    [message, operation, stream, whole]: [Span; 4],
    reader: &mut Reader,
) -> Parsed {
    if !reader.text.call("sendmsg") {
        return parse_whole(whole, reader);
    }
    let message = parse_name_or_number(values, message, reader)?;
    let operation = if !reader.text.eat(',') {
        0
    } else {
        let (mut ahead, mut own) = (reader.text, MessageNames::operations(reader.target.processor(), message));
        let (name, has_names) = (ahead.word(), reader.target.has(Feature::MESSAGE_OPS));
        match own.find(|(_, named)| has_names && named.name.as_str().eq_ignore_ascii_case(name)) {
            Some((operation, _)) => {
                reader.text = ahead;
                operation
            }
            None if reader.text.at_number() || !has_names => reader.fitting(operation)?,
            None => return Err(reader.fault(format!("this message has no operation `{name}`"))),
        }
    };
    let stream = if reader.text.eat(',') { reader.fitting(stream)? } else { 0 };
    reader.text.expect(')')?;
    Ok(Some(Operand::Message { message: message as u8, operation: operation as u8, stream: stream as u8 }))
}

pub(super) fn print_version(site: Site, values: Values, version: u8, flags: [bool; 3], out: &mut Printer) {
    let names = || VERSION_FLAGS.into_iter().zip(flags).filter(|(_, is_on)| *is_on);
    names().skip(1).for_each(|_| out.byte(b'('));
    print_name_or_number(site, values, version, out);
    for (index, (name, _)) in names().enumerate() {
        out.str(if index == 0 { "|" } else { ")|" });
        out.str(name);
    }
}

/// The value of a name that `s_version` takes. LLVM has them as symbols, so any expression can use them.
pub(crate) fn version_symbol(name: &str) -> Option<i64> {
    let flags = |slot: &Slot| match slot.kind {
        Kind::Version { wave64, wave32, mdp, .. } => Some([wave64, wave32, mdp]),
        _ => None,
    };
    match VERSION_FLAGS.iter().position(|own| *own == name) {
        Some(index) => Some(1 << SLOTS.iter().find_map(flags)?[index].low),
        None => Values::VERSION.all().iter().find(|own| own.name.as_str() == name).map(|own| own.value.into()),
    }
}

pub(super) fn parse_version(values: Values, reader: &mut Reader) -> Parsed {
    let processor = reader.target.processor();
    let names = |name: &str| version_symbol(name).or_else(|| values.find(processor, name).map(i64::from));
    Ok(Some(Operand::Immediate(reader.text.integer_with(&names, 0..=0xffff)? as i32)))
}

pub(super) fn print_index_mode(mask: u32, out: &mut Printer) {
    if mask >> INDEXED.len() != 0 {
        return out.hex(mask.into());
    }
    out.str("gpr_idx(");
    for (index, (_, name)) in (0..).zip(INDEXED).filter(|(bit, _)| mask >> bit & 1 == 1).enumerate() {
        out.str(if index == 0 { "" } else { "," });
        out.str(name);
    }
    out.byte(b')');
}

pub(super) fn parse_index_mode(field: Span, reader: &mut Reader) -> Parsed {
    if !reader.text.call("gpr_idx") {
        return parse_whole(field, reader);
    }
    let mut mask = 0;
    while !reader.text.eat(')') {
        let name = reader.text.word();
        let bit = INDEXED.iter().position(|own| own.eq_ignore_ascii_case(name));
        mask |= 1 << bit.ok_or_else(|| reader.fault("expected SRC0, SRC1, SRC2 or DST"))?;
        reader.text.eat(',');
    }
    Ok(Some(Operand::Immediate(mask)))
}
