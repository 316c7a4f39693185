//! Reads a text that spells descriptors or registers. The decoder cannot judge those, and they come with names.

use std::borrow::Cow;

use gfxlens::record::Record;

use super::scan::{self, Piece, hex_digits};
use super::{Reading, choose, read_text_for, without_noise};
use crate::{Shape, TEXT_LIMIT};

/// Like [`read_text`](super::read_text), for values of a record. It reads [`without_names`].
pub fn read_values(text: &str, shape: Option<Shape>, record: Record) -> Reading {
    let bare = without_names(text, record);
    let read = |shape| read_text_for(&bare, Some(shape), None);
    if let Some(shape) = shape.or((text.len() > TEXT_LIMIT).then_some(Shape::Words)) {
        return read(shape);
    }
    let fits =
        |reading: &Reading| reading.problems.is_empty() && reading.code.bytes.len().is_multiple_of(record.least_size());
    let (favourite, rivals) = choose::by_look(&without_noise(&bare));
    let mut readings: Vec<Reading> = [favourite, Shape::Words].into_iter().chain(rivals).map(read).collect();
    // A short number such as 0xc is a whole register, and not a byte.
    let is_short = matches!(favourite, Shape::Bytes | Shape::Decimal) && !readings[0].problems.is_empty();
    let mut reading = readings.remove(usize::from(!fits(&readings[0]) && (fits(&readings[1]) || is_short)));
    let is_rival = |other: &&Reading| fits(other) && other.code.bytes != reading.code.bytes;
    if let Some(other) = readings.iter().find(is_rival).filter(|_| reading.shape != Shape::Words) {
        reading.remarks.push(format!("This could also be {}.{}", other.shape.title(), other.shape.advice()));
    }
    reading
}

/// The text with spaces in place of the names in `mode: 000003c0`, `s4: 0x1000` and `[8..11] = { … }`.
///
/// Where a name is the record's own, the values with other names are blanked too.
pub fn without_names(text: &str, record: Record) -> Cow<'_, str> {
    let lines: Vec<_> = scan::lines(text).filter_map(|line| Some((line, named_numbers(line)?))).collect();
    let is_own = |name: &str| Record::find(plain_name(name)) == Some(record);
    let has_own = lines.iter().flat_map(|(_, numbers)| numbers).any(|(name, _)| is_own(name));
    let mut bare = Cow::Borrowed(text);
    for (line, numbers) in lines {
        bare.to_mut().replace_range(line.span(), &" ".repeat(line.text.len()));
        for (_, number) in numbers.into_iter().filter(|(name, _)| !has_own || is_own(name)) {
            bare.to_mut().replace_range(number.span(), number.text);
        }
    }
    bare
}

/// A register's name without what tools put before it, as in `ixSQ_WAVE_STATUS`.
pub(super) fn plain_name(name: &str) -> &str {
    let prefixes = ["ix", "reg", "sq_", "hw_reg_", "wave_"];
    prefixes
        .iter()
        .fold(name, |name, prefix| Piece { start: 0, text: name }.strip(prefix).map_or(name, |rest| rest.text))
}

/// Each number of a line with the name before it, if the line has nothing but such names and hex numbers.
pub(super) fn named_numbers(line: Piece<'_>) -> Option<Vec<(&str, Piece<'_>)>> {
    let is_gap = |byte: u8| byte.is_ascii_whitespace() || b",|{};".contains(&byte);
    let (mut rest, mut name, mut numbers) = (line.take(is_gap).1, None, Vec::new());
    while !rest.is_empty() {
        let (word, after) = rest.take(|byte| !is_gap(byte) && !b":=[".contains(&byte));
        let brackets = after.text.strip_prefix('[').and_then(|inside| inside.find(']')).map_or(0, |end| end + 2);
        let (label, after) = (rest.to(word.text.len() + brackets), after.from(brackets));
        // A number before a colon is an address.
        match after.trim().strip(":").or(after.trim().strip("=")).filter(|_| hex_digits(label.text).is_none()) {
            Some(value) => (name, rest) = (Some(label.text), value),
            None => {
                numbers.push((name?, hex_digits(label.text).map(|_| label)?));
                rest = after;
            }
        }
        rest = rest.take(is_gap).1;
    }
    Some(numbers).filter(|numbers| !numbers.is_empty())
}
