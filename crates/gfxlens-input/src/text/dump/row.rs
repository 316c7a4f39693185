//! One row of a dump: an address, groups of hex digits, and perhaps the same bytes as characters.

use crate::text::scan::{self, Piece, address_column, digits_value, hex_digits, hex_value, is_name_byte};

/// No dump has longer rows, and the bound keeps the search for the character column linear.
const LONGEST_ROW: usize = 4096;
/// So many digits are no decimal or octal number, so a group of any such width is hex.
pub(super) const WIDE_GROUP: usize = 24;

/// What a row may look like, where only the other rows can tell.
#[derive(Clone, Copy, Default)]
pub(super) struct Layout {
    /// Whether an address without a colon may have fewer than four digits.
    pub short_addresses: bool,
    /// Whether a group may be a whole row, as with `xxd -g0`.
    pub wide_groups: bool,
    /// The bytes of every group, if groups are printed without their leading zeros.
    pub unit: Option<usize>,
}

pub(super) struct Row<'a> {
    /// The address's digits, whose radix only the other rows can tell.
    pub address: Piece<'a>,
    pub has_colon: bool,
    pub is_marked: bool,
    pub groups: Vec<Piece<'a>>,
    /// Digits in a whole group.
    pub width: usize,
    pub size: usize,
    pub characters: Piece<'a>,
    pub typo: Option<Piece<'a>>,
    unit: Option<usize>,
}

/// The text up to the next separator, and what follows that.
fn split_group(text: Piece) -> (Piece, Piece) {
    // WinDbg puts a dash between the halves of a row of bytes.
    if let [a, b, b'-', c, d, ..] = *text.text.as_bytes()
        && [a, b, c, d].iter().all(u8::is_ascii_hexdigit)
    {
        return (text.to(2), text.from(3));
    }
    match text.take(|byte| !byte.is_ascii_whitespace() && byte != b',') {
        (group, _) if group.is_empty() => text.word(),
        (group, rest) => (group, rest.strip(",").unwrap_or(rest.trim())),
    }
}

/// A line without the tags that a kernel logs before a row, such as `amdgpu: code: `.
fn without_tags(line: Piece) -> Piece {
    let mut rest = line;
    while let (tag, after) = rest.take(|byte| is_name_byte(byte) || byte == b' ')
        && tag.text.split(' ').all(|word| hex_digits(word).is_none())
        && let Some(after) = after.strip(": ")
    {
        rest = after;
    }
    if address_column(rest).is_some() && rest.take(is_name_byte).0.text.len() >= 4 { rest } else { line }
}

impl<'a> Row<'a> {
    pub fn parse(line: Piece<'a>, layout: Layout) -> Option<Row<'a>> {
        if line.text.len() > LONGEST_ROW {
            return None;
        }
        let unmarked = line.strip("=>");
        let line = without_tags(unmarked.or(line.strip("@")).or(line.strip("+")).unwrap_or(line));
        let column = address_column(line);
        let (address, rest) = match column {
            Some((_, rest)) => (line.take(|byte| byte.is_ascii_alphanumeric()).0, rest),
            None => split_group(line),
        };
        if hex_value(address.text).is_none() || !(column.is_some() || layout.short_addresses || address.text.len() >= 4)
        {
            return None;
        }
        let mut row = Row {
            address,
            has_colon: column.is_some(),
            is_marked: unmarked.is_some(),
            groups: vec![],
            width: 0,
            size: 0,
            characters: line.to(0),
            typo: None,
            unit: layout.unit,
        };
        row.read_groups(rest, layout);
        (row.typo.is_none() || !row.groups.is_empty()).then_some(row)
    }

    fn read_groups(&mut self, mut rest: Piece<'a>, layout: Layout) {
        let (mut gap, mut was_short) = (0, false);
        while !rest.is_empty() {
            let (group, after) = split_group(rest);
            let digits = hex_digits(group.text).map_or(0, str::len);
            let is_pairs = digits > 0 && digits.is_multiple_of(2);
            let is_group = match (self.unit, self.width) {
                (Some(unit), _) => (1..=2 * unit).contains(&digits),
                (_, 0) => {
                    matches!(digits, 2 | 4 | 8 | 16) || (is_pairs && (layout.wide_groups || digits >= WIDE_GROUP))
                }
                (_, width) => is_pairs && digits <= width && !was_short,
            };
            // Characters can look like a group, but only after a wide gap and if they match the bytes.
            let fits = rest.text.len() <= 3 * self.size + 2 && rest.text.chars().count() <= self.size + 2;
            let agrees = || fits && (self.shows(rest, false) || self.shows(rest, true));
            let is_framed = rest.text.starts_with(['|', '>']);
            let is_column = if is_group { gap > 1 && agrees() } else { fits && (gap > 1 || is_framed || agrees()) };
            // Right-aligned numbers that are no groups must not pass for characters.
            let is_numbers = || rest.text.split_whitespace().all(scan::is_number) && !agrees();
            if is_column && !is_numbers() {
                self.characters = rest;
                return;
            }
            if !is_group {
                self.typo = Some(group).filter(|_| !scan::is_comment(rest.text));
                return;
            }
            let size = self.size_of(group);
            self.width = self.width.max(2 * size);
            was_short = 2 * size < self.width;
            self.size += size;
            self.groups.push(group);
            (gap, rest) = (after.start - group.end(), after);
        }
    }

    fn size_of(&self, group: Piece) -> usize {
        self.unit.unwrap_or(hex_digits(group.text).map_or(0, str::len) / 2)
    }

    pub fn bytes_of(&self, group: Piece<'a>, little_endian: bool) -> impl Iterator<Item = u8> + use<'a> {
        let (size, digits) = (self.size_of(group), hex_digits(group.text).unwrap_or_default().as_bytes());
        (0..size).map(move |index| {
            let end = digits.len().saturating_sub(2 * if little_endian { index } else { size - 1 - index });
            digits_value(&digits[end.saturating_sub(2)..end]).unwrap_or(0) as u8
        })
    }

    /// Whether a character column shows the row's bytes in this order. Pasting may have changed spaces and case.
    pub fn shows(&self, column: Piece, little_endian: bool) -> bool {
        let bytes = self.groups.iter().flat_map(|&group| self.bytes_of(group, little_endian));
        let expected: Vec<u8> = bytes.map(character).filter(|&c| c != b' ').collect();
        // PowerShell shows bytes past ASCII as letters.
        let shown: Vec<u8> = column
            .text
            .chars()
            .filter(|c| !c.is_ascii_whitespace())
            .map(|c| character(c.try_into().unwrap_or(0)))
            .collect();
        let inner = shown.get(1..shown.len().saturating_sub(1)).filter(|_| column.text.starts_with(['|', '>']));
        expected.eq_ignore_ascii_case(&shown) || inner.is_some_and(|inner| expected.eq_ignore_ascii_case(inner))
    }

    pub fn address(&self, radix: u32) -> Option<u64> {
        if radix == 16 { hex_value(self.address.text) } else { u64::from_str_radix(self.address.text, radix).ok() }
    }

    pub fn is_prefixed(&self) -> bool {
        self.groups.iter().any(|group| scan::without_hex_prefix(group.text).is_some())
    }

    /// Whether the address could be a number like the groups that has lost its leading zeros, or one digit.
    pub fn could_be_number(&self) -> bool {
        let is_prefixed = scan::without_hex_prefix(self.address.text).is_some();
        let digits = hex_digits(self.address.text).map_or(0, str::len);
        is_prefixed == self.is_prefixed()
            && if is_prefixed {
                digits < self.width
            } else {
                digits.abs_diff(self.width) == 1 || self.address.text == "0"
            }
    }

    pub fn has_wide_gap(&self) -> bool {
        self.groups.first().is_some_and(|first| first.start > self.address.end() + 1 + usize::from(self.is_prefixed()))
    }

    /// Whether the address looks unlike a group, by a colon, its width or the gap after it.
    pub fn is_set_off(&self) -> bool {
        let gap = |before: Piece, after: Piece| after.start - before.end();
        match self.groups[..] {
            _ if self.has_colon => true,
            [_, ..] if self.is_prefixed() != scan::without_hex_prefix(self.address.text).is_some() => true,
            [_, ..] if hex_digits(self.address.text).is_some_and(|digits| digits.len() > self.width) => true,
            [first, ..] if self.unit.is_none() && first.text.len() != self.address.text.len() => true,
            [first, second, ..] => gap(self.address, first) > gap(first, second),
            _ => false,
        }
    }
}

/// A byte as the character column shows it.
pub(crate) fn character(byte: u8) -> u8 {
    if byte == b' ' || byte.is_ascii_graphic() { byte } else { b'.' }
}

/// A heading that numbers the columns.
pub(super) fn is_ruler(line: Piece) -> bool {
    let words: Vec<&str> =
        line.text.split_whitespace().take(8).map(|word| word.trim_start_matches(['+', '0'])).collect();
    line.text.contains("00 01 02 03") || words.windows(4).any(|numbers| numbers == ["", "1", "2", "3"])
}
