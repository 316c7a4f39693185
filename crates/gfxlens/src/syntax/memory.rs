//! Addresses, cache hints, buffer formats, attributes and the sources of exports.

use alloc::format;

use super::cursor::Fault;
use super::printer::Printer;
use super::reader::{Parsed, Reader};
use super::register::print_registers;
use crate::isa::bits::Span;
use crate::isa::register::{RegisterFile, Registers};
use crate::isa::slot::{AddressSlot, Kind, Slot};
use crate::isa::values::Values;
use crate::operand::{Address, Operand, Site, USUAL_FORMAT};

pub(crate) const COMPONENTS: [&str; 4] = ["x", "y", "z", "w"];

pub(super) fn print_address(address: &Address, out: &mut Printer) {
    let (open, close) = if address.parts().len() > 1 { ("[", "]") } else { ("", "") };
    for (index, part) in address.parts().enumerate() {
        out.str(if index == 0 { open } else { ", " });
        print_registers(part, out);
    }
    out.str(close);
}

pub(super) fn parse_address(slot: &AddressSlot, reader: &mut Reader) -> Parsed {
    let is_list = (slot.fields > 1 || slot.a16.is_present()) && reader.text.eat('[');
    let mut address = Address::default();
    for fields_left in (0..slot.fields).rev() {
        let Some((Registers { file: RegisterFile::Vector, first, count }, half)) =
            reader.text.register(reader.target)?
        else {
            return Ok(None);
        };
        if half.is_some() {
            return Err(reader.fault("an address is made of whole registers, not halves"));
        }
        address.push(first.into(), count.into());
        if !is_list || fields_left == 0 || !reader.text.eat(',') {
            break;
        }
    }
    if is_list {
        reader.text.expect(']')?;
    }
    Ok(Some(Operand::Address(address)))
}

pub(super) fn parse_export(reader: &mut Reader) -> Parsed {
    if reader.text.eat_word("off") {
        return Ok(Some(Operand::Off));
    }
    Ok(match reader.text.register(reader.target)? {
        Some((registers @ Registers { file: RegisterFile::Vector, count: 1, .. }, None)) => {
            Some(Operand::plain(registers))
        }
        _ => None,
    })
}

pub(super) fn parse_hint(hint: Span, values: Values, reader: &mut Reader) -> Parsed {
    // The default of any kind of access is the default of all.
    let is_default = |name| {
        [Values::LOAD_HINT, Values::STORE_HINT, Values::ATOMIC_HINT]
            .iter()
            .any(|own| own.find(reader.target.processor(), name) == Some(0))
    };
    if is_default({ reader.text }.word()) || { reader.text }.eat_word("TH_DEFAULT") {
        reader.text.word();
        return Ok(Some(Operand::unnamed(0)));
    }
    // The table has the names that depend on the scope at 8 and 16 more.
    let value = reader.named(values, true)?.unwrap_or_default() % 8;
    if value > hint.max() {
        return Err(reader.fault("a scalar access has only the first four hints"));
    }
    Ok(Some(Operand::unnamed(value)))
}

pub(super) fn parse_attribute(reader: &mut Reader) -> Option<Operand> {
    let number = reader.text.word().to_ascii_lowercase().strip_prefix("attr")?.parse().ok();
    let given = reader.text.eat('.').then(|| reader.text.word())?;
    let component = COMPONENTS.iter().position(|name| given.eq_ignore_ascii_case(name))? as u8;
    Some(Operand::Attribute { attribute: number.filter(|number| *number < 64)?, component })
}

/// The names that are not the usual ones.
pub(super) fn print_split_format(site: Site, data: u8, number: u8, out: &mut Printer) {
    let parts = [(Values::DATA_FORMAT, data.into(), USUAL_FORMAT), (Values::NUMBER_FORMAT, number.into(), 0)];
    let unusual = parts.into_iter().filter(|(_, value, usual)| value != usual);
    for (index, named) in unusual.filter_map(|(values, value, _)| site.named(values, value)).enumerate() {
        out.byte(if index == 0 { b'[' } else { b',' });
        out.text(named.name);
    }
    out.byte(b']');
}

pub(super) fn parse_split_format(data: Span, reader: &mut Reader) -> Parsed {
    let (data, number) = if reader.text.eat('[') {
        let names = FormatNames::parse(reader);
        let (data, number) = (names.find(Values::DATA_FORMAT, reader), names.find(Values::NUMBER_FORMAT, reader));
        names.finish(data.iter().chain(&number).count(), reader)?;
        (data.unwrap_or(USUAL_FORMAT), number.unwrap_or(0))
    } else {
        let both = reader.text.integer_in(0..=127)? as u32;
        (both & data.max(), both >> data.width)
    };
    Ok(Some(Operand::SplitFormat { data: data as u8, number: number as u8 }))
}

/// `dfmt:11, nfmt:7` or `format:22`, which older sources put before a typed access's last operand.
pub(crate) fn parse_early_format(slot: &Slot, reader: &mut Reader) -> Parsed {
    let Kind::SplitFormat { data, number } = slot.kind else {
        let Kind::Format { field, values } = slot.kind else { return Ok(None) };
        return if reader.text.keyword(slot.keyword.as_str()) { parse_format(field, values, reader) } else { Ok(None) };
    };
    let mut parts = [("dfmt", data, None), ("nfmt", number, None)];
    while let Some((_, span, value)) =
        parts.iter_mut().find(|(name, _, value)| value.is_none() && reader.text.keyword(name))
    {
        *value = Some(reader.fitting(*span)? as u8);
        reader.text.eat(',');
    }
    let [data, number] = parts.map(|(.., value)| value);
    let format = Operand::SplitFormat { data: data.unwrap_or(USUAL_FORMAT as u8), number: number.unwrap_or(0) };
    Ok(data.or(number).map(|_| format))
}

pub(super) fn parse_format(field: Span, values: Values, reader: &mut Reader) -> Parsed {
    if !reader.text.eat('[') {
        return Ok(Some(Operand::unnamed(reader.fitting(field)?)));
    }
    let names = FormatNames::parse(reader);
    let (value, understood) = match names.find(values, reader) {
        Some(value) => (Some(value), 1),
        None => (names.successor(values, reader), names.all().count()),
    };
    names.finish(value.map_or(0, |_| understood), reader)?;
    Ok(value.map(Operand::unnamed))
}

/// The one or two names in the brackets of `format:`.
struct FormatNames<'a>([Option<&'a str>; 2]);

impl<'a> FormatNames<'a> {
    fn parse(reader: &mut Reader<'a>) -> Self {
        Self([Some(reader.text.word()), reader.text.eat(',').then(|| reader.text.word())])
    }

    fn all(&self) -> impl Iterator<Item = &'a str> {
        self.0.into_iter().flatten()
    }

    fn find(&self, values: Values, reader: &Reader) -> Option<u32> {
        self.all().find_map(|name| values.find(reader.target.processor(), name))
    }

    /// The older two names together spell the one that took their place.
    fn successor(&self, values: Values, reader: &Reader) -> Option<u32> {
        self.find(Values::DATA_FORMAT, reader).or(self.find(Values::NUMBER_FORMAT, reader))?;
        let part = |prefix, usual| self.all().find_map(|name| name.strip_prefix(prefix)).unwrap_or(usual);
        let name = format!("BUF_FMT_{}_{}", part("BUF_DATA_FORMAT_", "8"), part("BUF_NUM_FORMAT_", "UNORM"));
        values.find(reader.target.processor(), &name)
    }

    fn finish(&self, understood: usize, reader: &mut Reader) -> Result<bool, Fault> {
        if understood != self.all().count() {
            return Err(reader.fault(format!("this is not a buffer format of {}", reader.target.processor().name())));
        }
        reader.text.expect(']')
    }
}
