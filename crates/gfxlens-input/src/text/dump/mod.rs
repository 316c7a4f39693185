//! Dumps: an address column, groups of hex digits, and perhaps the same bytes as characters.

mod row;
mod survey;

pub(crate) use row::character;
pub(super) use survey::{Addresses, Look, Order, look};

use super::scan::{self, Piece};
use super::sink::{JUMP, Sink, Spelling};
use super::tokens::{self, Kind, Tokens};
use row::{Row, is_ruler};
use survey::Survey;

pub(super) fn read(text: &str, little_endian: bool, sink: &mut Sink) {
    let survey = Survey::new(text);
    if let Some(group) = binary_group(&survey) {
        return sink.reject(group, "looks like binary digits. Dump the code in hex instead.");
    }
    let Survey { layout, radix, steps, .. } = survey;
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
        } else if let Some(row) = layout.row(line)
            && let Some(address) = row.address(radix)
        {
            if let Some(star) = star.take() {
                if steps.following == 0 && row.address(8).is_some() && row.address.text.len() == 7 {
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
                let step = last_address.replace(address).map(|last| address.wrapping_sub(last));
                let is_index = step.is_some_and(|step| counts_slowly(step, (sink.len() - last_row) as u64));
                (last_row, last_width) = (sink.len(), row.width);
                push(&row, if is_index { sink.address() } else { address }, little_endian, sink);
            }
        } else if sink.is_empty() && tokens::is_numbered_title(line) {
            sink.skip(line);
        } else if matches!(tokens::classify(line, Tokens::new(line)), Kind::Numbers | Kind::Mixed) && !is_ruler(line) {
            sink.reject(line, "is not a row of a hex dump: an address, then groups of 2, 4, 8 or 16 hex digits.");
        }
    }
    star.inspect(|&star| sink.reject(star, "repeats a row, but no address follows to say how often."));
}

/// Whether the step from one row to the next is that of a column which counts rows or words, not bytes.
fn counts_slowly(step: u64, size: u64) -> bool {
    size > 1 && (step == 1 || [2, 4, 8].iter().any(|unit| step.checked_mul(*unit) == Some(size)))
}

/// `xxd -b` has six groups in a row; a shorter one shows by digits that would be odd in hex.
fn binary_group<'a>(survey: &Survey<'a>) -> Option<Piece<'a>> {
    let is_binary =
        |group: &Piece| matches!(group.text.len(), 8 | 32) && group.text.bytes().all(|byte| byte | 1 == b'1');
    let is_telling =
        |row: &&Row| row.groups.len() == 6 || row.groups.iter().any(|group| group.text.matches('1').count() > 2);
    let is_all_binary = survey.rows().flat_map(|row| &row.groups).take(24).all(is_binary);
    survey.rows().take(4).find(is_telling).filter(|_| is_all_binary).map(|row| row.groups[0])
}

fn push(row: &Row, address: u64, little_endian: bool, sink: &mut Sink) {
    if sink.locate(address) && sink.faults.is_empty() {
        sink.remark(JUMP);
    }
    let start = sink.len();
    let spelling = if little_endian { Spelling::Hex } else { Spelling::Memory };
    let mut bytes = vec![];
    for &group in &row.groups {
        bytes.clear();
        bytes.extend(row.bytes_of(group, little_endian));
        sink.push(group.span(), spelling, &bytes);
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
