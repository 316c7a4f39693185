//! What the first rows of a dump tell about all of them: their layout, their addresses' radix and their byte order.

use std::ops::Range;

use super::row::{Layout, Row, WIDE_GROUP, is_ruler};
use crate::text::scan::{self, Piece, hex_digits};

const SURVEYED_ROWS: usize = 400;
/// Few instructions are so small a number.
const SMALL_ADDRESS: u64 = 1 << 24;

/// How well the addresses of some rows fit a radix.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Steps {
    /// Addresses that follow from the row before.
    pub following: usize,
    /// Those that do so without padding, and those after a `*` that stands for whole rows.
    exact: usize,
}

/// How sure it is that the first column holds addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::text) enum Addresses {
    /// An address could be so, but nothing speaks for it.
    Conceivable,
    /// It is an unlikely instruction and a likely address.
    Possible,
    /// It counts up or stands apart, but code could look the same.
    Likely,
    Certain,
}

/// What speaks for the byte order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::text) enum Order {
    /// The characters or the heading, or there is only one.
    Shown,
    /// `0x`, which marks a value.
    Prefixed,
    /// The tools that print such rows.
    Usual,
    Unknown,
}

/// What a text would be as a dump.
pub(in crate::text) struct Look {
    pub addresses: Addresses,
    pub little_endian: bool,
    pub order: Order,
    pub has_characters: bool,
    /// A `*` whose length depends on a radix that nothing shows.
    pub unclear_star: Option<Range<usize>>,
}

pub(super) struct Survey<'a> {
    pub layout: Layout,
    /// With `None` for each `*`.
    rows: Vec<Option<Row<'a>>>,
    pub radix: u32,
    pub steps: Steps,
}

impl<'a> Survey<'a> {
    /// Takes the plainest layout in which the addresses follow from the rows.
    pub fn new(text: &'a str) -> Survey<'a> {
        let mut survey = Survey::with(text, Layout::default());
        if survey.rows().any(|row| row.width >= WIDE_GROUP) {
            return Survey::with(text, Layout { wide_groups: true, ..survey.layout });
        }
        if !survey.rows().any(|row| row.has_colon) {
            let short = Survey::with(text, Layout { short_addresses: true, ..survey.layout });
            if short.steps.following > survey.steps.following || survey.rows().next().is_none() {
                survey = short;
            }
        }
        survey.without_leading_zeros(text).unwrap_or(survey)
    }

    fn with(text: &'a str, layout: Layout) -> Survey<'a> {
        let row = |line: Piece<'a>| if line.text == "*" { Some(None) } else { layout.row(line).map(Some) };
        let rows = scan::lines(text).take(100 * SURVEYED_ROWS).filter_map(row).take(SURVEYED_ROWS).collect();
        let mut survey = Survey { layout, rows, radix: 16, steps: Steps::default() };
        let is_octal = |row: &Row| row.address.text.len() == 7 && !row.has_colon && row.address(8).is_some();
        // With no steps to go by, seven digits are od's, unless the groups are hexdump's.
        let like_od = survey.rows.iter().flatten().all(|row| is_octal(row) && row.width != 4);
        let preference = if like_od { [10, 16, 8] } else { [10, 8, 16] };
        let fits = preference.into_iter().filter_map(|radix| Some((radix, survey.steps_in(radix)?)));
        (survey.radix, survey.steps) = fits.max_by_key(|&(_, steps)| steps).unwrap_or((16, Steps::default()));
        survey
    }

    /// The rows as groups of one size, if `%x` printed them.
    fn without_leading_zeros(&self, text: &'a str) -> Option<Survey<'a>> {
        let with_unit = |unit| Survey::with(text, Layout { unit: Some(unit), ..self.layout });
        let any = with_unit(8);
        let widths = || any.rows().flat_map(|row| &row.groups).filter_map(|group| hex_digits(group.text)).map(str::len);
        let (narrowest, widest) = (widths().min()?, widths().max()?);
        let is_whole = self.rows().all(|row| row.typo.is_none())
            && self.rows().count() == any.rows().count()
            && self.steps.following + 1 >= self.rows().count()
            && self.rows().map(|row| row.size).sum::<usize>().is_multiple_of(4)
            && self.rows().all(|row| 2 * row.size == row.width * row.groups.len());
        let is_even = narrowest == widest && widest.is_power_of_two() && widest > 1;
        if is_whole || is_even || self.rows().any(|row| !row.characters.is_empty() && row.shows(row.characters, false))
        {
            return None;
        }
        let padded = with_unit(widest.div_ceil(2).next_power_of_two());
        let follows =
            padded.steps.following > self.steps.following && padded.steps.following + 1 >= padded.rows().count();
        // Octal and decimal numbers vary in width too.
        let has_letter = |group: &Piece| group.text.bytes().any(|byte| byte.is_ascii_alphabetic());
        let is_hex = any.rows().flat_map(|row| &row.groups).any(has_letter);
        (any.rows().all(Row::is_prefixed) || (follows && is_hex)).then_some(padded)
    }

    /// The rows that have groups.
    pub fn rows(&self) -> impl Iterator<Item = &Row<'a>> + Clone {
        self.rows.iter().flatten().filter(|row| !row.groups.is_empty())
    }

    fn steps_in(&self, radix: u32) -> Option<Steps> {
        let mut steps = Steps::default();
        for (index, row) in self.rows.iter().enumerate() {
            let Some(row) = row else { continue };
            let from = row.address(radix)?;
            let ([Some(next), ..] | [None, Some(next), ..], size @ 1..) = (&self.rows[index + 1..], row.size as u64)
            else {
                continue;
            };
            let step = next.address(radix)?.wrapping_sub(from);
            if self.rows[index + 1].is_none() {
                steps.exact += usize::from(step.is_multiple_of(size));
            } else {
                // od pads its last group, and then gives the true length.
                let padding = if next.groups.is_empty() { row.width / 2 } else { 1 };
                steps.following += usize::from(step <= size && step + padding as u64 > size);
                steps.exact += usize::from(step == size);
            }
        }
        Some(steps)
    }

    /// Whether the first column counts the rows or their groups.
    fn has_indices(&self) -> bool {
        let steps = |radix| {
            let step =
                move |(row, next): (&Row, &Row)| (next.address(radix).zip(row.address(radix)), row.groups.len() as u64);
            self.rows().zip(self.rows().skip(1)).map(step)
        };
        let counts = |radix| {
            steps(radix)
                .all(|(pair, groups)| pair.is_some_and(|(to, from)| [1, groups].contains(&to.wrapping_sub(from))))
        };
        self.rows().nth(1).is_some() && (counts(10) || counts(16))
    }

    /// Whether the first column rises by whole dwords, with or without jumps.
    fn rises(&self) -> bool {
        let addresses = || self.rows().map(|row| row.address(self.radix));
        addresses().all(|address| address.is_some_and(|address| address.is_multiple_of(4)))
            && addresses().is_sorted_by(|a, b| a < b)
    }

    fn addresses(&self, shown: usize) -> Option<Addresses> {
        let (first, count) = (self.rows().next()?, self.rows().count());
        let is_small = self.rows().all(|row| row.address(16) < Some(SMALL_ADDRESS));
        let is_set_off = self.rows().all(Row::is_set_off);
        let colons = self.rows().filter(|row| row.has_colon).count();
        let has_star = self.rows.iter().any(Option::is_none) && first.address.text.starts_with("000");
        // No list of numbers has seven digits in its first column alone.
        let has_od_column = self.rows().all(|row| row.address.text.len() == 7 && row.address.text.starts_with("0000"));
        if 2 * (colons + shown) >= count || has_od_column || (has_star && is_set_off) {
            return Some(Addresses::Certain);
        }
        // A short first number says nothing, so then the rest of the row must be whole dwords.
        let is_byte = hex_digits(first.address.text).is_some_and(|digits| digits.len() <= 2) && first.width == 2;
        let follows = 2 * (colons + shown + self.steps.following) >= count
            && (!is_byte || first.size.is_multiple_of(4) || self.steps.following >= 3);
        let address = first.address(self.radix)?;
        let is_aligned = address.is_multiple_of(4) && first.size.is_multiple_of(4);
        // Few of the instructions below 2^31, which have one dword, end in so many zeros.
        let is_page = address.is_multiple_of(4096) && address < 1 << 31;
        Some(match () {
            _ if follows && (is_set_off || (is_small && count > 3)) => Addresses::Certain,
            _ if follows || has_star || (is_small && first.width == 8 && self.has_indices()) => Addresses::Likely,
            _ if is_set_off && !is_byte && count > 2 && self.rises() => Addresses::Likely,
            _ if is_aligned && is_set_off && !is_byte && !first.could_be_number() => Addresses::Likely,
            _ if is_aligned && (is_small || is_page || first.has_wide_gap()) && (count == 1 || is_set_off) => {
                Addresses::Possible
            }
            _ if is_aligned && count == 1 && address.is_multiple_of(16) => Addresses::Conceivable,
            _ => return None,
        })
    }

    /// `od -x` and `hexdump` print the same rows, one with octal offsets and one with hex.
    fn unclear_star(&self, text: &str) -> Option<Range<usize>> {
        let is_like_both = |row: &Row| {
            row.address.text.len() == 7
                && !row.has_colon
                && row.width == 4
                && row.groups[0].start == row.address.end() + 1
        };
        let is_unclear = self.rows().all(is_like_both) && self.steps_in(8) == self.steps_in(16);
        scan::lines(text).find(|line| is_unclear && line.text == "*").map(Piece::span)
    }
}

impl Layout {
    /// A row, unless the line is a heading that would be one in this layout.
    pub fn row(self, line: Piece) -> Option<Row> {
        Row::parse(line, self).filter(|row| !(row.address.text.len() < 3 && !row.has_colon && is_heading(line)))
    }
}

fn is_heading(line: Piece) -> bool {
    is_ruler(line) && line.text.trim_start_matches('0').trim_start().trim_start_matches('0').starts_with('1')
}

pub(in crate::text) fn look(text: &str) -> Option<Look> {
    // A row needs something between its address and its bytes.
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'\n') {
        return None;
    }
    let survey = Survey::new(text);
    let Some(first) = survey.rows().next() else {
        // od's octal formats are refused as dumps, which says more than a complaint about each number.
        let is_od = text.trim_start().starts_with("0000000 ");
        let (addresses, order) = (Addresses::Certain, Order::Shown);
        return is_od.then_some(Look {
            addresses,
            little_endian: false,
            order,
            has_characters: false,
            unclear_star: None,
        });
    };
    let shown =
        |order| survey.rows().filter(|row| !row.characters.is_empty() && row.shows(row.characters, order)).count();
    let (in_memory_order, as_values) = (shown(false), shown(true));
    let (little_endian, order) = if survey.rows().all(|row| row.width == 2) || in_memory_order != as_values {
        (as_values > in_memory_order, Order::Shown)
    } else if text.contains("Contents of section") || text.contains("Hex dump of section") {
        (false, Order::Shown)
    } else if first.is_prefixed() {
        (true, Order::Prefixed)
    } else if first.width == 4 || first.width >= WIDE_GROUP {
        (!first.has_colon && first.width == 4, Order::Usual)
    } else {
        (true, if first.has_colon || !first.characters.is_empty() { Order::Unknown } else { Order::Usual })
    };
    let has_characters = in_memory_order + as_values > 0;
    let addresses = survey.addresses(in_memory_order.max(as_values))?;
    Some(Look { addresses, little_endian, order, has_characters, unclear_star: survey.unclear_star(text) })
}
