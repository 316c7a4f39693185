//! Accounts for what stands around the code: line numbers, log stamps, addresses, other columns and prose.
//!
//! Each look blanks what it can give a reason for, and keeps what that says as anchors and remarks. What is left
//! must be code, or the reader reports it. No look depends on the radix, size or byte order of the numbers.

mod column;
pub(super) mod disassembly;
mod key;
mod margin;
mod prose;
mod sheet;
pub(super) mod shell;
pub(super) mod table;

pub(super) use sheet::Sheet;
use shell::Payload;

use super::tokens::{is_bare, is_plain};

/// The text without a shell's commands, or only the payload that they feed to an assembler, if it is the wanted one.
pub(super) fn without_commands(text: &str, wanted: Option<Payload>) -> Sheet<'_> {
    let mut sheet = Sheet::new(text);
    sheet.apply(|text| shell::look(text, wanted));
    sheet
}

/// The text without what a log, an editor or a list puts before each line.
pub(super) fn without_margins(text: &str, wanted: Option<Payload>) -> Sheet<'_> {
    let mut sheet = without_commands(text, wanted);
    if is_bare(&sheet.text) {
        sheet.apply(margin::line_numbers);
    } else {
        for look in [margin::stamps, margin::line_numbers, margin::stamps, margin::bullets] {
            sheet.apply(look);
        }
    }
    sheet
}

/// What is left for a list of numbers.
pub(super) fn numbers(text: &str) -> Sheet<'_> {
    let mut sheet = without_margins(text, Some(Payload::Numbers));
    if !sheet.apply(table::numbers) {
        sheet.apply(column::ruler);
        if !sheet.apply(column::counting) {
            sheet.apply(column::trailing);
        }
        if !is_plain(&sheet.text) || sheet.text.contains("] ") {
            sheet.apply(column::punctuated);
            sheet.apply(prose::look);
        }
    }
    sheet
}

/// What is left for the assembler.
pub(super) fn instructions(text: &str) -> Sheet<'_> {
    let mut sheet = without_margins(text, Some(Payload::Instructions));
    if !sheet.apply(table::instructions) {
        sheet.apply(disassembly::look);
    }
    sheet
}
