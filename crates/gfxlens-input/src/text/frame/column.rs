//! A column of addresses or indices before a list of numbers.

use super::sheet::Findings;
use crate::text::anchor::{Anchor, Place};
use crate::text::scan::{self, Piece, address_column, hex_digits, hex_value, is_name_byte, is_number, without_arrow};
use crate::text::tokens::{Kind, Tokens, classified_lines};

const SURVEYED_LINES: usize = 400;

/// The numbers that a line starts with.
fn numbers(line: Piece) -> impl Iterator<Item = Piece> + Clone {
    Tokens::new(line).skip_while(|token| token.text == "[").take_while(|token| is_number(token.text))
}

fn is_byte(number: Piece) -> bool {
    hex_digits(number.text).is_some_and(|digits| digits.len() <= 2)
        || (number.text.len() <= 3 + usize::from(number.text.starts_with('-'))
            && number.text.parse::<i16>().is_ok_and(|n| n < 256))
}

/// Whether the first numbers of some lines could be code like the others, although they count up: instructions
/// that differ only in a register do so too.
pub(super) fn could_be_code<'a>(lines: impl Iterator<Item = Piece<'a>> + Clone) -> bool {
    let rows = lines.map(numbers);
    let all = || rows.clone().flatten();
    let form = |number: Piece| (number.text.len(), scan::without_hex_prefix(number.text).is_some());
    let first = all().next().map(form);

    if rows.clone().all(|mut row| row.nth(1).is_none()) {
        // With nothing but text after them, dwords are a listing's.
        return all().all(|number| hex_digits(number.text).is_some_and(|digits| digits.len() == 8));
    }
    if !all().all(is_byte) {
        return all().all(|number| Some(form(number)) == first);
    }
    let (total, lines) = (all().count(), rows.clone().count());
    let is_whole_without = (total - lines).is_multiple_of(4);
    if total.is_multiple_of(4) {
        !is_whole_without || rows.clone().all(|row| row.count().is_multiple_of(4))
    } else {
        // Whole dwords on each line but the last are code that is cut short.
        let is_cut = lines > 1 && rows.take(lines - 1).all(|row| row.count().is_multiple_of(4));
        is_cut || (!is_whole_without && lines < 3)
    }
}

/// Whether the first number of a lone row is aligned, and is written as none of the bytes or decimal dwords after it.
fn starts_with_address(line: Piece) -> bool {
    let mut row = numbers(line);
    let Some(head) = row.next().filter(|head| hex_value(head.text).is_some_and(|value| value.is_multiple_of(4))) else {
        return false;
    };
    let is_hex = head.text.starts_with('0') || head.text.bytes().any(|byte| byte.is_ascii_alphabetic());
    let is_decimal =
        |number: Piece| number.text.parse::<i64>().is_ok() && (number.text == "0" || !number.text.starts_with('0'));
    let has_dword = row.clone().any(|number| matches!(number.text.len(), 9..=11));
    hex_digits(head.text).is_some_and(|digits| digits.len() >= 4)
        && if row.clone().all(is_byte) {
            row.count().is_multiple_of(4)
        } else {
            is_hex && has_dword && row.all(is_decimal)
        }
}

/// A first line that numbers the columns: a hex editor's `00 01 02 …`, or the `,0` of a data frame.
pub(super) fn ruler(text: &str) -> Option<Findings> {
    let mut lines = classified_lines(text).filter(|(_, kind, _)| *kind == Kind::Numbers).map(|(line, ..)| line);
    let (first, second) = (lines.next()?, lines.next()?);
    let counts = numbers(first).zip(0..).all(|(number, index)| hex_value(number.text) == Some(index));
    let count = numbers(first).count();
    if !counts || !(count >= 8 || (first.text.starts_with(",0") && numbers(second).count() == count + 1)) {
        return None;
    }
    let mut findings = Findings::default();
    findings.blank(first.span());
    findings.remark(&format!("The line {} counts up, so it was taken for a heading.", first.quoted()));
    Some(findings)
}

/// A first column without punctuation that counts the rows, their numbers or their bytes, and is unlike the rest.
pub(super) fn counting(text: &str) -> Option<Findings> {
    let lines = classified_lines(text).filter(|(_, kind, _)| *kind == Kind::Numbers).map(|(line, ..)| line);
    let head =
        |line| numbers(line).next().filter(|head| !line.from(head.end() - line.start).text.starts_with([':', ']']));
    // od ends with a lone offset, and has a column even in a single row.
    let has_hex_offsets = lines.clone().next()?.text.starts_with("000000 ") && lines.clone().nth(1).is_some();
    let is_od = |head: Piece| head.text.len() == 7 - usize::from(has_hex_offsets) && head.text.starts_with("000");
    let mut rows = vec![];
    for line in lines.clone().take(SURVEYED_LINES).filter(|line| line.text != "*") {
        let head = head(line)?;
        let count = numbers(line).take(SURVEYED_LINES).count() as u64 - 1;
        (count > 0 || is_od(head)).then_some(())?;
        rows.push((head, Place::decimal(head.text)?, count));
    }
    let counts_in = |radix: usize, per_number: u64| {
        rows.windows(2).all(|pair| {
            let step = pair[1].1.values()[radix].zip(pair[0].1.values()[radix]).map(|(to, from)| to.wrapping_sub(from));
            step == Some((per_number * pair[0].2).max(1))
        })
    };
    let has_od_column = rows.first()?.2 > 0 && rows.iter().all(|row| is_od(row.0));
    let counts = rows.len() > 1 && [0, 1].into_iter().any(|radix| [0, 1, 2, 4, 8].iter().any(|&n| counts_in(radix, n)));
    let is_lone_address = rows.len() == 1 && lines.clone().all(starts_with_address);
    if !has_od_column && !is_lone_address && (!counts || could_be_code(lines.clone())) {
        return None;
    }
    let mut findings = Findings::default();
    for (line, head) in lines.filter_map(|line| Some((line, head(line)?))) {
        // A semicolon that is left would start a comment.
        findings.blank(line.start..line.from(head.end() - line.start).take(|byte| b"; ".contains(&byte)).1.start);
        if !has_od_column {
            findings.anchors.push(Anchor::new(line, Place::decimal(head.text)));
        }
    }
    if !has_od_column {
        findings.remark("The first column is unlike the others, so it was taken for addresses or indices.");
    }
    Some(findings)
}

/// Addresses and indices that punctuation sets off: `0x10:`, `[0x0004]`, `code[1] =`, `"2":`.
pub(super) fn punctuated(text: &str) -> Option<Findings> {
    let mut findings = Findings::default();
    for line in scan::lines(text) {
        let (unmarked, is_pc) = without_arrow(line);
        if let Some((place, rest)) = index(unmarked).or_else(|| address(unmarked))
            && numbers(rest).next().is_some()
        {
            findings.blank(line.start..rest.start);
            let mut anchor = Anchor::new(line, Some(place));
            anchor.is_pc = is_pc;
            findings.anchors.push(anchor);
        }
        // Debuggers put several `[1] = …` on a line.
        for (at, _) in line.text.match_indices("] = ") {
            let before = line.text[..at].trim_end_matches(|c: char| c.is_ascii_digit());
            if before.len() < at && before.ends_with('[') {
                findings.blank(line.start + before.len() - 1..line.start + at + 3);
            }
        }
        dictionary_keys(line, &mut findings);
        // `od -An -tx1z` repeats the bytes as characters.
        if let Some((bytes, characters)) = line.split("  >").filter(|_| line.text.ends_with('<')) {
            findings.blank(bytes.end()..characters.end());
        }
    }
    Some(findings)
}

/// The keys of `{0: 255, 1: 2}` or of JSON's `{"0":255,"1":2}`, as long as they count up.
fn dictionary_keys(line: Piece, findings: &mut Findings) {
    let mut rest = line.strip("{");
    for index in 0usize.. {
        let Some((key, value)) = rest.and_then(|rest| rest.split(":")) else { break };
        if key.text.trim_matches('"').parse() != Ok(index) {
            break;
        }
        findings.blank(key.start..value.start);
        rest = value.split(",").map(|(_, rest)| rest);
    }
}

/// A last column that adds nothing: the value before it in another radix, or an address.
pub(super) fn trailing(text: &str) -> Option<Findings> {
    let lines = classified_lines(text).filter(|(_, kind, _)| *kind == Kind::Numbers).map(|(line, ..)| line);
    let pair = |line| {
        let mut row = numbers(line);
        Some((row.next()?, row.next()?)).filter(|_| row.next().is_none())
    };
    let rows: Vec<(Piece, Piece)> = lines.clone().take(SURVEYED_LINES).map(pair).collect::<Option<_>>()?;
    let dword = |number: Piece| hex_value(number.text).filter(|_| number.text.len() >= 8);
    let is_echo = |&(first, last): &(Piece, Piece)| {
        hex_value(first.text).is_some_and(|value| last.text.parse::<i64>().is_ok_and(|n| u64::from(n as u32) == value))
    };
    let counts = |step| {
        let values = || rows.iter().map(|(_, last)| Place::decimal(last.text).map(Place::values));
        let rises = |radix: usize| {
            values().zip(values().skip(1)).all(|(from, to)| {
                from.and_then(|from| from[radix]?.checked_add(step))
                    .is_some_and(|next| Some(next) == to.and_then(|to| to[radix]))
            })
        };
        rises(0) || rises(1)
    };
    let (first, last) = *rows.first()?;
    let is_address = rows.len() > 1 && (counts(1) || counts(4)) && rows.iter().any(|row| dword(row.0).is_some());
    let mut findings = Findings::default();
    // Loads of consecutive dwords count up too, but then all the rows have one encoding.
    if is_address && rows.iter().all(|row| dword(row.0).map(|word| word >> 26) == dword(first).map(|word| word >> 26)) {
        findings.remark("The second column counts up. It was read as code; if it holds addresses, take it out.");
        return Some(findings);
    }
    let is_repetition = rows.iter().all(is_echo) && dword(first).is_some() && first.text != last.text;
    if !is_address && !is_repetition {
        return None;
    }
    for (line, (_, last)) in lines.filter_map(|line| Some((line, pair(line)?))) {
        findings.blank(last.span());
        findings.anchors.extend(is_address.then(|| Anchor::new(line, Place::decimal(last.text))));
    }
    findings.remark(if is_address {
        "The second column counts up, so it was taken for addresses or indices."
    } else {
        "The second column repeats the first in decimal, so it was passed over."
    });
    Some(findings)
}

fn address(line: Piece) -> Option<(Place, Piece)> {
    if let Some((digits, rest)) = line.strip("\"").and_then(|key| key.split("\":")) {
        return Some((Place::decimal(digits.text)?, rest));
    }
    let (_, rest) = address_column(line)?;
    let digits = line.take(|byte| byte.is_ascii_alphanumeric()).0;
    // `ff:02:0e:7e` is a list, and `face: 12` is prose.
    let is_set_off = rest.start > digits.end() + 1 || rest.take(is_name_byte).0.text.len() > 2;
    let is_list = rest.take(is_name_byte).1.text.starts_with(':');
    Some((Place::hex(digits.text)?, rest)).filter(|_| is_set_off && !is_list)
}

fn index(line: Piece) -> Option<(Place, Piece)> {
    let (name, rest) = line.take(is_name_byte);
    let (digits, rest) = rest.strip("[").filter(|_| !is_number(name.text))?.split("]")?;
    let place = Place::decimal(digits.text.trim_start_matches('+'))?;
    if let Some(value) = ["=>", "=", ":"].into_iter().find_map(|sign| rest.strip(sign)) {
        return Some((place, value));
    }
    // llvm-mc puts the bytes of an instruction in brackets, and a single byte is no instruction.
    let width = |number: Piece| hex_digits(number.text).map_or(0, str::len);
    let is_like_next =
        width(digits) == 8 && hex_value(digits.text) >= Some(1 << 24) && !place.values()[0]?.is_multiple_of(4);
    let is_lone_byte = width(digits) <= 2
        && digits.text.starts_with("0x")
        && !numbers(rest).count().is_multiple_of(4)
        && numbers(rest).all(|number| width(number) <= 2);
    Some((place, rest)).filter(|_| !rest.text.starts_with(['[', ',']) && !is_like_next && !is_lone_byte)
}
