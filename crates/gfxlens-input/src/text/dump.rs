//! Dumps: an address column, groups of hex digits, and perhaps the same bytes as characters.

use super::list::{self, Kind, Tokens};
use super::listing::address_column;
use super::scan::{self, Piece, hex_digits, hex_value};
use super::sink::{Sink, Spelling};
use crate::Shape;

/// No dump has longer rows, and the bound keeps the search for the character column linear.
const LONGEST_ROW: usize = 4096;
const SURVEYED_ROWS: usize = 400;

struct Row<'a> {
    /// The address's digits, whose radix only the other rows can tell.
    address: &'a str,
    has_colon: bool,
    is_marked: bool,
    groups: Vec<Piece<'a>>,
    /// Digits in a whole group.
    width: usize,
    size: usize,
    characters: Piece<'a>,
    typo: Option<Piece<'a>>,
}

impl<'a> Row<'a> {
    fn parse(line: Piece<'a>) -> Option<Row<'a>> {
        let unmarked = line.strip("=>");
        let line = unmarked.or(line.strip("@")).unwrap_or(line);
        let column = address_column(line);
        let address = if column.is_some() { line.take(|byte| byte.is_ascii_alphanumeric()).0 } else { line.word().0 };
        let is_address = hex_value(address.text).is_some() && (column.is_some() || address.text.len() >= 4);
        if !is_address || line.text.len() > LONGEST_ROW {
            return None;
        }
        let mut row = Row {
            address: address.text,
            has_colon: column.is_some(),
            is_marked: unmarked.is_some(),
            groups: vec![],
            width: 0,
            size: 0,
            characters: line.to(0),
            typo: None,
        };
        row.read_groups(column.map_or_else(|| line.word().1, |(_, rest)| rest));
        (row.typo.is_none() || !row.groups.is_empty()).then_some(row)
    }

    fn read_groups(&mut self, mut rest: Piece<'a>) {
        let (mut gap, mut was_short) = (0, false);
        while !rest.is_empty() {
            let (group, after) = rest.word();
            let digits = hex_digits(group.text).map_or(0, str::len);
            let is_group = match self.width {
                0 => matches!(digits, 2 | 4 | 8 | 16),
                width => digits > 0 && digits.is_multiple_of(2) && digits <= width && !was_short,
            };
            // Characters can look like a group, but only after a wide gap and if they match the bytes.
            let fits = rest.text.len() <= self.size + 2;
            let agrees = || fits && (self.shows(rest, false) || self.shows(rest, true));
            let is_framed = rest.text.starts_with(['|', '>']);
            let is_column = if is_group { gap > 1 && agrees() } else { fits && (gap > 1 || is_framed || agrees()) };
            if is_column {
                self.characters = rest;
                return;
            }
            if !is_group {
                self.typo = Some(group).filter(|_| !scan::is_comment(rest.text));
                return;
            }
            self.width = self.width.max(digits);
            was_short = digits < self.width;
            self.size += digits / 2;
            self.groups.push(group);
            (gap, rest) = (after.start - group.span().end, after);
        }
    }

    fn group_bytes(group: Piece, little_endian: bool) -> impl Iterator<Item = u8> {
        let size = hex_digits(group.text).map_or(0, str::len) / 2;
        let value = hex_value(group.text).unwrap_or(0);
        (0..size).map(move |index| (value >> (8 * if little_endian { index } else { size - 1 - index })) as u8)
    }

    /// Whether a character column shows the row's bytes in this order. Pasting may have changed spaces and case.
    fn shows(&self, column: Piece, little_endian: bool) -> bool {
        let bytes = self.groups.iter().flat_map(|&group| Row::group_bytes(group, little_endian));
        let expected: Vec<u8> = bytes.map(character).filter(|&c| c != b' ').collect();
        let shown: Vec<u8> = column.text.bytes().filter(|c| !c.is_ascii_whitespace()).collect();
        let inner = shown.get(1..shown.len().saturating_sub(1)).filter(|_| column.text.starts_with(['|', '>']));
        expected.eq_ignore_ascii_case(&shown) || inner.is_some_and(|inner| expected.eq_ignore_ascii_case(inner))
    }

    fn address(&self, radix: u32) -> Option<u64> {
        if radix == 16 { hex_value(self.address) } else { u64::from_str_radix(self.address, radix).ok() }
    }
}

/// A byte as the character column shows it.
pub(crate) fn character(byte: u8) -> u8 {
    if byte == b' ' || byte.is_ascii_graphic() { byte } else { b'.' }
}

/// The first rows, with `None` for each `*`.
fn survey(text: &str) -> Vec<Option<Row<'_>>> {
    let rows =
        scan::lines(text).filter_map(|line| if line.text == "*" { Some(None) } else { Row::parse(line).map(Some) });
    rows.take(SURVEYED_ROWS).collect()
}

/// How well the addresses of some rows fit a radix.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Steps {
    /// Addresses that follow from the row before.
    following: usize,
    /// Those that do so without padding, and those after a `*` that stands for whole rows.
    exact: usize,
}

fn steps(rows: &[Option<Row>], radix: u32) -> Steps {
    let mut steps = Steps::default();
    for (index, row) in rows.iter().enumerate() {
        let (Some(row), [Some(next), ..] | [None, Some(next), ..]) = (row, &rows[index + 1..]) else { continue };
        let (Some(from), Some(to), size @ 1..) = (row.address(radix), next.address(radix), row.size as u64) else {
            continue;
        };
        let step = to.wrapping_sub(from);
        if rows[index + 1].is_none() {
            steps.exact += usize::from(step.is_multiple_of(size));
        } else {
            // od pads its last group, and then gives the true length.
            let padding = if next.groups.is_empty() { row.width / 2 } else { 1 };
            steps.following += usize::from(step <= size && step + padding as u64 > size);
            steps.exact += usize::from(step == size);
        }
    }
    steps
}

/// The radix that fits the addresses best, and how many of them follow from the row before in it.
fn address_radix(rows: &[Option<Row>]) -> (u32, usize) {
    let is_octal = |row: &Row| row.address.len() == 7 && !row.has_colon && row.address(8).is_some();
    // With no steps to go by, seven digits are od's, unless the groups are hexdump's.
    let like_od = rows.iter().flatten().all(|row| is_octal(row) && row.width != 4);
    let preference = if like_od { [10, 16, 8] } else { [10, 8, 16] };
    let is_possible = |&radix: &u32| radix == 16 || rows.iter().flatten().all(|row| row.address(radix).is_some());
    let fits = preference.into_iter().filter(is_possible).map(|radix| (radix, steps(rows, radix)));
    fits.max_by_key(|&(_, steps)| steps).map_or((16, 0), |(radix, steps)| (radix, steps.following))
}

pub(super) fn detect(text: &str, sink: &mut Sink) -> Option<Shape> {
    let surveyed = survey(text);
    let rows = || surveyed.iter().flatten().filter(|row| !row.groups.is_empty());
    let Some(first) = rows().next() else {
        // od's octal and decimal formats: refused as dumps, which says more than a complaint about each number.
        return text.trim_start().starts_with("0000000 ").then_some(Shape::Dump);
    };
    let shown = |order| rows().filter(|row| !row.characters.is_empty() && row.shows(row.characters, order)).count();
    let (in_memory_order, as_values) = (shown(false), shown(true));
    let evidence =
        rows().filter(|row| row.has_colon).count() + address_radix(&surveyed).1 + in_memory_order + as_values;
    let has_star = surveyed.iter().any(Option::is_none) && first.address.starts_with("000");
    // No list of numbers has seven digits in its first column alone.
    let has_od_column = rows().all(|row| row.address.len() == 7 && row.address.starts_with("0000"));
    if 2 * evidence < rows().count() && !has_star && !has_od_column {
        return None;
    }
    let little_endian = if first.width == 2 || in_memory_order != as_values {
        as_values > in_memory_order
    } else if text.contains("Contents of section") || text.contains("Hex dump of section") {
        false
    } else if scan::without_hex_prefix(first.groups[0].text).is_some() {
        true
    } else if first.width == 4 {
        !first.has_colon
    } else {
        if first.has_colon || !first.characters.is_empty() {
            sink.remark("Nothing in this dump shows its byte order. Its groups were read as little-endian values.");
        }
        true
    };
    Some(if little_endian { Shape::DumpLe } else { Shape::Dump })
}

pub(super) fn read(text: &str, little_endian: bool, sink: &mut Sink) {
    let surveyed = survey(text);
    let groups = || surveyed.iter().flatten().flat_map(|row| &row.groups);
    let is_binary = |group: &Piece| group.text.len() == 8 && group.text.bytes().all(|byte| byte | 1 == b'1');
    // `xxd -b` has six groups in a row; a shorter one shows by digits that would be odd in hex.
    let is_telling =
        |row: &&Row| row.groups.len() == 6 || row.groups.iter().any(|group| group.text.matches('1').count() > 2);
    if groups().take(24).all(is_binary)
        && let Some(row) = surveyed.iter().flatten().take(4).find(is_telling)
    {
        let group = row.groups[0];
        return sink.reject(group, "looks like binary digits. Dump the code in hex instead.");
    }
    let (radix, steps) = address_radix(&surveyed);
    let has_code_section = text.contains("section .text") || text.contains("section '.text");
    let (mut last_row, mut last_width, mut star, mut is_data) = (0, 0, None, false);
    let mut last_address = None;
    for line in scan::lines(text).filter(|line| !scan::is_comment(line.text)) {
        if let Some(name) = line.strip("Contents of section ").or(line.strip("Hex dump of section ")) {
            let name = name.text.trim_matches([':', '\'']);
            is_data = has_code_section && !name.starts_with(".text");
            sink.region(Some(name), 0);
        } else if is_data {
            sink.remark("Sections other than .text were passed over.");
        } else if line.text == "*" {
            star = Some(line);
        } else if let Some(row) = Row::parse(line)
            && let Some(address) = row.address(radix)
        {
            if let Some(star) = star.take() {
                if steps == 0 && row.address(8).is_some() && row.address.len() == 7 {
                    sink.remark(&format!("These addresses could be octal or hex. They were read in base {radix}."));
                }
                match address.checked_sub(sink.address()).filter(|_| last_row < sink.len()) {
                    Some(size) => sink.repeat(last_row, size, star),
                    None => sink.reject(star, "repeats a row, but the rows around it do not say which or how often."),
                }
            }
            if row.groups.is_empty() {
                end_at(address, last_width, line, sink);
            } else {
                // A column that counts words or rows rises more slowly than addresses would.
                let is_index =
                    (last_address.replace(address)).is_some_and(|last| last < address && address < sink.address());
                (last_row, last_width) = (sink.len(), row.width);
                push(&row, if is_index { sink.address() } else { address }, little_endian, sink);
            }
        } else if sink.is_empty() && list::is_numbered_title(line) {
            sink.skip(line);
        } else if matches!(list::classify(line, Tokens::new(line)), Kind::Numbers | Kind::Mixed) && !is_ruler(line) {
            sink.reject(line, "is not a row of a hex dump: an address, then groups of 2, 4, 8 or 16 hex digits.");
        }
    }
    star.inspect(|&star| sink.reject(star, "repeats a row, but no address follows to say how often."));
}

/// A heading that numbers the columns.
fn is_ruler(line: Piece) -> bool {
    line.text.contains("00 01 02 03")
}

fn push(row: &Row, address: u64, little_endian: bool, sink: &mut Sink) {
    if sink.locate(address) && sink.faults.is_empty() {
        sink.remark("The addresses jump, so the code has more than one region.");
    }
    let start = sink.len();
    let spelling = if little_endian { Spelling::Hex } else { Spelling::Memory };
    for &group in &row.groups {
        let mut bytes = [0; 8];
        let size = bytes.iter_mut().zip(Row::group_bytes(group, little_endian)).map(|(to, byte)| *to = byte).count();
        sink.push(group.span(), spelling, &bytes[..size]);
    }
    if !row.characters.is_empty() {
        sink.cell(row.characters.span(), start, Spelling::Characters);
    }
    if row.is_marked {
        sink.mark("PC", start);
    }
    if let Some(typo) = row.typo {
        sink.reject(typo, &format!("is not a group of {} hex digits; the rest of the row was left out.", row.width));
    }
}

/// Takes in the lone address that ends a dump.
fn end_at(address: u64, width: usize, line: Piece, sink: &mut Sink) {
    match sink.address().checked_sub(address) {
        Some(padding) if padding < (width / 2).max(1) as u64 => {
            sink.truncate(sink.len().saturating_sub(padding as usize))
        }
        _ if sink.is_empty() || !sink.faults.is_empty() => {}
        _ => sink.reject(line, "is not the address at which the rows before it end."),
    }
}
