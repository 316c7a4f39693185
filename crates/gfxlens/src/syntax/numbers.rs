//! Flags, numbers, named values and lists of bits.

use alloc::format;

use super::cursor::Fault;
use super::printer::Printer;
use super::reader::{Parsed, Reader};
use crate::isa::processor::Feature;
use crate::isa::slot::{BitList, NamedQuirks, NamedSlot, NumberQuirks, NumberSlot, Radix, Slot};
use crate::operand::{Operand, Site};

pub(super) fn print_keyword(slot: &Slot, out: &mut Printer) {
    if !slot.keyword.is_empty() {
        out.text(slot.keyword);
        out.byte(b':');
    }
}

/// The word, or the word after `no`.
pub(super) fn parse_flag(keyword: &str, reader: &mut Reader) -> Option<Operand> {
    let word = reader.text.word();
    let is_negated = word
        .split_at_checked(2)
        .is_some_and(|(no, rest)| no.eq_ignore_ascii_case("no") && rest.eq_ignore_ascii_case(keyword));
    (is_negated || word.eq_ignore_ascii_case(keyword)).then_some(Operand::Flag(!is_negated))
}

pub(super) fn print_member(keyword: &str, is_on: bool, out: &mut Printer) {
    ["{ ", keyword, if is_on { ": 1 }" } else { ": 0 }" }].into_iter().for_each(|part| out.str(part));
}

pub(super) fn parse_member(keyword: &str, reader: &mut Reader) -> Parsed {
    if !(reader.text.eat('{') && reader.text.keyword(keyword)) {
        return Ok(None);
    }
    let is_on = reader.text.integer_in(0..=1)? == 1;
    reader.text.expect('}').map(|_| Some(Operand::Flag(is_on)))
}

pub(super) fn print_number(slot: &NumberSlot, value: i32, out: &mut Printer) {
    if value < 0 {
        out.byte(b'-');
    }
    match (slot.radix, value.unsigned_abs()) {
        (Radix::Hex, size) | (Radix::HexPastInline, size @ 65..) | (Radix::HexPastTen, size @ 11..) => {
            out.hex(size.into())
        }
        (_, size) => out.decimal(size),
    }
}

pub(super) fn parse_number(slot: &NumberSlot, keyword: &str, reader: &mut Reader) -> Parsed {
    // The first assemblers for gfx9 called a flat access's offset so.
    let has_keyword = reader.text.keyword(keyword) || keyword == "offset" && reader.text.keyword("inst_offset");
    if !has_keyword || keyword.is_empty() && !reader.at_number() {
        return Ok(None);
    }
    let (size, is) = (1i64 << slot.field_in(reader.target.wave()).width(), |quirks| slot.quirks.any(quirks));
    let takes_negative = is(NumberQuirks::SIGNED.with(NumberQuirks::SIGNED_INPUT)) && !is(NumberQuirks::NEVER_NEGATIVE);
    let end = if is(NumberQuirks::SIGNED.with(NumberQuirks::NEVER_NEGATIVE)) { size / 2 } else { size };
    let value = reader.text.integer_in(if takes_negative { -size / 2 } else { 0 }..=end - 1)? as i32;
    let is_set_anyway = is(NumberQuirks::ANY_IS_SET) && !reader.target.has(Feature::PLAIN_BOUND_CTRL);
    Ok(Some(Operand::Immediate(if is_set_anyway { 1 } else { value })))
}

pub(super) fn print_named(site: Site, slot: &NamedSlot, value: u32, name: Option<&str>, out: &mut Printer) {
    let stand_in = || site.named(slot.values, 0).filter(|_| slot.quirks.any(NamedQuirks::ZERO_IF_RESERVED));
    print_name(value, name.or_else(|| stand_in().map(|zero| zero.name.as_str())), out);
}

/// The name, or what stands in the text for a value that has no meaning.
pub(super) fn print_name(value: u32, name: Option<&str>, out: &mut Printer) {
    match name {
        Some(name) => out.str(name),
        None => out.list("reserved(", [value].into_iter(), b')'),
    }
}

pub(super) fn parse_named(slot: &Slot, named: &NamedSlot, reader: &mut Reader) -> Parsed {
    if !reader.text.keyword(slot.keyword.as_str()) {
        return Ok(None);
    }
    // A value can be given by its number, unless some names look like one, as `2D` does.
    let is_numeric = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    if !slot.keyword.is_empty()
        && is_numeric(reader.text.rest())
        && !named.values.all().iter().any(|own| is_numeric(own.name.as_str()))
    {
        let (at, value) = (reader.text.start(), reader.text.integer_in(0..=named.field.max().into())? as u32);
        let fault = || Fault { at, message: format!("{value} is not a value of {}", slot.keyword.as_str()) };
        return named
            .values
            .get(reader.target.processor(), value)
            .map(|_| Some(Operand::unnamed(value)))
            .ok_or_else(fault);
    }
    Ok(reader.named(named.values, !slot.keyword.is_empty() || slot.is_operand())?.map(Operand::unnamed))
}

pub(super) fn print_bit_list(bits: u8, count: u8, out: &mut Printer) {
    out.list("[", (0..count).map(|index| u32::from(bits >> index & 1)), b']');
}

pub(super) fn parse_bit_list(list: &BitList, reader: &mut Reader) -> Parsed {
    reader.text.expect('[')?;
    // As in LLVM, entries that are left out are 0, and so must be those that the instruction lacks.
    let mut bits = 0;
    for (index, span) in list.bits.iter().enumerate() {
        bits |= (reader.fitting(*span)? as u8) << index;
        if !reader.text.eat(',') {
            break;
        }
    }
    reader.text.expect(']')?;
    Ok(Some(Operand::PerOperand { bits, count: list.count }))
}
