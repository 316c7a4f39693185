//! Finding a row of the listing: by what it shows, by its address, or as the next of its kind.

use super::rows;
use crate::components::{parse_address, words};
use crate::session::{Document, Snapshot};
use gfxlens::Register;
use gfxlens::listing::Row;
use std::ops::Range;

/// Rows are quick only in order, so a search backwards takes this many at a time.
const SLICE_ROWS: usize = 512;

/// Every row's index, starting next to the selected one and wrapping round to it.
pub fn onwards(snapshot: &Snapshot, is_backwards: bool) -> impl Iterator<Item = usize> {
    let (here, total) = (snapshot.row.map_or(0, |row| row.index), snapshot.document.listing.len());
    (1..=total).map(move |step| (here + if is_backwards { total - step } else { step }) % total)
}

/// The offsets of the rows at which waves stood, in order.
pub fn marked_rows(document: &Document) -> Vec<usize> {
    let listing = &document.listing;
    let row_start = |offset| Some(listing.row(listing.index_at(offset)?)?.offset);
    let mut offsets: Vec<usize> = listing.code().marks.iter().map(|mark| mark.offset).collect();
    offsets.dedup();
    offsets = offsets.into_iter().filter_map(row_start).collect();
    offsets.dedup();
    offsets
}

pub fn next_marked(snapshot: &Snapshot, is_backwards: bool) -> Option<usize> {
    let (here, offsets) = (snapshot.row?.offset, marked_rows(&snapshot.document));
    if is_backwards {
        offsets.iter().rfind(|&&offset| offset < here).or(offsets.last()).copied()
    } else {
        offsets.iter().find(|&&offset| offset > here).or(offsets.first()).copied()
    }
}

/// The offset of the next row that shows the query: in its text, its words, its label or its marks. A
/// register is found inside a tuple too.
pub fn text(snapshot: &Snapshot, query: &str, is_backwards: bool) -> Option<usize> {
    let (document, listing) = (&snapshot.document, &snapshot.document.listing);
    let query = query.split_whitespace().collect::<Vec<_>>().join(" ");
    // A few digits are more likely an operand's than a word's.
    let digits = Some(query.replace("0x", ""))
        .filter(|digits| digits.len() >= 4 && digits.bytes().all(|byte| byte == b' ' || byte.is_ascii_hexdigit()));
    let register = Register::find(&query.to_ascii_lowercase()).filter(|register| register.file.prefix().is_some());
    let mut text = Vec::new();
    let mut fits = |row: &Row| {
        text.clear();
        row.instruction.write_text(&mut text);
        let others = [rows::heading(document, row), rows::text_with_label(document, row), row.real_registers()];
        let is_used =
            |register| [row.banked().reads(), row.banked().writes()].iter().any(|list| list.contains(register));
        contains(&text, &query)
            || register.is_some_and(is_used)
            || digits.as_ref().is_some_and(|digits| contains(words(row.instruction.bytes()).as_bytes(), digits))
            || others.iter().flatten().any(|other| contains(other.as_bytes(), &query))
            || rows::marks(listing, row).iter().any(|mark| contains(mark.text.as_bytes(), &query))
    };
    let (here, total) = (snapshot.row?.index, listing.len());
    let found = if is_backwards {
        let slices = |rows: Range<usize>| {
            rows.clone().step_by(SLICE_ROWS).rev().map(move |start| start..rows.end.min(start + SLICE_ROWS))
        };
        slices(0..here).chain(slices(here..total)).find_map(|rows| listing.rows(rows).filter(&mut fits).last())
    } else {
        listing.rows(here + 1..total).chain(listing.rows(0..here + 1)).find(fits)
    };
    // A function's symbol is not shown, but it is what other tools print.
    let by_symbol = || listing.code().symbols.iter().find(|symbol| contains(symbol.name.as_bytes(), &query));
    found.map(|row| row.offset).or_else(|| Some(by_symbol()?.offset))
}

fn contains(text: &[u8], query: &str) -> bool {
    text.windows(query.len().max(1)).any(|window| window.eq_ignore_ascii_case(query.as_bytes()))
}

/// Takes an address, or a program counter and the load base: `PC - BASE`, or the command line's two flags.
pub fn address(document: &Document, text: &str) -> Result<usize, String> {
    let code = document.listing.code();
    let advice = "Give an address in hex, such as 0x40, or a PC less its load base: 0x7f001a40 - 0x7f000000.";
    let text = text.replace("--pc", "").replace("--load-base", "-").replace('=', "");
    let (pc, base) = text.split_once('-').unwrap_or((&text, "0"));
    let (pc, base) = parse_address(pc).zip(parse_address(base)).ok_or(advice)?;
    let address = pc.checked_sub(base).ok_or_else(|| format!("{pc:#x} is below the load base, {base:#x}."))?;
    code.offset_of(address).ok_or_else(|| {
        let (first, last) = (code.address_of(0), code.address_of(code.bytes.len().saturating_sub(1)));
        format!("There is no code at {address:#x}. It runs from {first:#x} to {last:#x}.")
    })
}
