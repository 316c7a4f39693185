//! What logs, editors and lists put before every line, whatever the line holds.

use super::column::could_be_code;
use super::sheet::Findings;
use crate::text::directive::uses_numbered_labels;
use crate::text::scan::{self, Piece, hex_digits};
use crate::text::tokens::{Kind, Tokens, classify, is_plain};

/// A margin shows within so many lines, or the text has none.
const SEARCHED_LINES: usize = 200;
const LEVELS: [&str; 7] = ["TRACE", "DEBUG", "INFO", "WARN", "WARNING", "ERROR", "FATAL"];

/// Times, levels and channels: `[  12.345678]`, `2026-03-01T12:30:00Z`, `[Render] <Critical>`.
pub(super) fn stamps(text: &str) -> Option<Findings> {
    scan::lines(text).take(SEARCHED_LINES).find_map(after_stamp)?;
    let mut findings = Findings::default();
    for line in scan::lines(text) {
        let rest = std::iter::successors(Some(line), |&rest| after_stamp(rest)).last().unwrap_or(line);
        findings.blank(line.start..rest.start);
    }
    Some(findings)
}

fn after_stamp(line: Piece) -> Option<Piece> {
    let head = line.to(line.text.floor_char_boundary(80));
    let (stamp, length) = match line.text.as_bytes().first()? {
        b'[' => head.text.find(']').map(|end| (head.to(end).from(1).trim(), end + 1))?,
        b'<' => head.text.find("> ").map(|end| (head.to(end).from(1), end + 1))?,
        _ => {
            let (word, rest) = head.word();
            let is_stamp = is_time(word.text) || LEVELS.contains(&word.text.trim_end_matches(':'));
            let length = if is_stamp { word.text.len() } else { device_end(rest)? - line.start };
            return Some(line.from(length).trim()).filter(|rest| !rest.is_empty());
        }
    };
    let is_name =
        |word: &str| word.len() >= 3 && hex_digits(word).is_none() && !word.starts_with(|c: char| c.is_ascii_digit());
    let words = || stamp.text.split(|c: char| !c.is_ascii_alphanumeric());
    let has_code = words().any(|word| word.len() >= 8 && hex_digits(word).is_some())
        || words().filter(|word| word.len() == 2 && hex_digits(word).is_some()).count() >= 4
        || stamp.text.contains("0x");
    let is_channel = words().any(is_name) && !has_code && !scan::is_elision(stamp.text);
    let is_stamp = is_channel || is_seconds(stamp.text) || stamp.text.split(' ').any(is_time);
    let rest = line.from(length).trim();
    Some(rest.strip(":").unwrap_or(rest)).filter(|rest| is_stamp && !rest.is_empty())
}

fn is_seconds(text: &str) -> bool {
    let is_decimal = |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    text.split_once('.').is_some_and(|(whole, part)| is_decimal(whole) && is_decimal(part))
}

/// Whether a text starts as a pattern does, in which `0` is any decimal digit and `f` any hex digit.
fn starts_like(text: &str, pattern: &str) -> bool {
    let fits = |(byte, wanted): (u8, u8)| match wanted {
        b'0' => byte.is_ascii_digit(),
        b'f' => byte.is_ascii_hexdigit(),
        _ => byte == wanted,
    };
    text.len() >= pattern.len() && text.bytes().zip(pattern.bytes()).all(fits)
}

/// A date or a time of day. A fourth pair of digits would make it a list of bytes.
fn is_time(word: &str) -> bool {
    starts_like(word, "0000-00-00") || (starts_like(word, "00:00:00") && !starts_like(word, "00:00:00:f"))
}

/// Where the PCI address ends that the kernel logs after a driver's name.
fn device_end(rest: Piece) -> Option<usize> {
    let pattern = "ffff:ff:ff.f:";
    starts_like(rest.text, pattern).then_some(rest.start + pattern.len())
}

/// How a line's number is set off from it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Separator {
    /// Right-aligned and before a tab, as by `cat -n` and `nl`.
    Tab,
    /// `12: `, which may as well be an address.
    Colon,
    /// grep's `12:`, or `12.` and `12)`.
    Mark,
    /// As numbers are from each other.
    Space,
}

struct Numbered<'a> {
    number: u64,
    separator: Separator,
    line: Piece<'a>,
    rest: Piece<'a>,
}

impl<'a> Numbered<'a> {
    fn parse(raw: Piece<'a>) -> Option<Numbered<'a>> {
        let line = raw.trim();
        let (digits, after) = line.take(|byte| byte.is_ascii_digit());
        let number = digits.text.parse().ok().filter(|_| digits.text.len() < 8)?;
        let is_aligned = digits.end() - raw.start == 6 && line.start > raw.start;
        let (separator, length) = match after.text.as_bytes() {
            [b'\t', ..] | [] if is_aligned => (Separator::Tab, 0),
            [b':', ..] if starts_like(line.text, "ff:ff:ff:ff") => return None,
            [b':', b' ' | b'\t', ..] => (Separator::Colon, 1),
            [b':' | b')', ..] | [b'.', b' ' | b'\t', ..] => (Separator::Mark, 1),
            _ if after.trim().text.starts_with('│') => {
                (Separator::Mark, after.trim().start - after.start + '│'.len_utf8())
            }
            [] | [b' ' | b'\t', ..] => (Separator::Space, 0),
            _ => return None,
        };
        let rest = after.from(length).trim();
        let rest = rest.strip("|").filter(|_| separator == Separator::Space).unwrap_or(rest);
        Some(Numbered { number, separator, line, rest })
    }

    /// Whether it is a line's number even with no other line to go by.
    fn stands_out(&self) -> bool {
        let is_decimal = self.rest.text.bytes().all(|byte| byte.is_ascii_digit() || b" ,\t-".contains(&byte));
        let has_wide_numbers = self.rest.text.split([' ', ',', '\t']).any(|number| number.len() > 4);
        match self.separator {
            Separator::Tab => true,
            Separator::Colon => false,
            Separator::Mark => self.number == 1 && !scan::starts_with_mnemonic(self.rest),
            Separator::Space => {
                self.number == 1 && !(is_decimal && has_wide_numbers && !self.rest.text.starts_with('0'))
            }
        }
    }
}

/// A first column that counts the lines.
pub(super) fn line_numbers(text: &str) -> Option<Findings> {
    let mut findings = Findings::default();
    let mut rows: Vec<Numbered> = vec![];
    let (mut distance, mut has_ended) = (0, false);
    for (index, line) in scan::all_lines(text).enumerate() {
        distance += 1;
        match Numbered::parse(line) {
            _ if line.trim().is_empty() => {}
            Some(row) if !has_ended => {
                let step = rows.last().map_or(Some(1), |last| row.number.checked_sub(last.number))?;
                // `nl` does not count blank lines.
                if step != 1 && step != distance {
                    (step > 0 && row.separator == Separator::Tab).then_some(())?;
                    findings.remark("The line numbers skip, so lines may be missing between those that were read.");
                }
                rows.push(row);
                distance = 0;
            }
            // Titles may stand above and below.
            None if (index < SEARCHED_LINES || !rows.is_empty())
                && classify(line.trim(), Tokens::new(line.trim())) != Kind::Numbers =>
            {
                has_ended = !rows.is_empty();
            }
            _ => return None,
        }
    }
    let all = |separator| rows.iter().all(|row| row.separator == separator);
    if rows.is_empty() || (rows.len() == 1 && !rows[0].stands_out()) {
        return None;
    }
    // Before numbers alone, the column is read as addresses, and in a source it can be labels.
    if all(Separator::Colon) && (rows.iter().all(|row| is_plain(row.rest.text)) || uses_numbered_labels(text)) {
        return None;
    }
    if rows.iter().any(|row| row.separator == Separator::Space) {
        if could_be_code(rows.iter().map(|row| row.line)) || rows.iter().all(|row| row.rest.is_empty()) {
            return None;
        }
        findings.remark("The first column counts up, so it was taken for line numbers.");
    }
    rows.iter().for_each(|row| findings.blank(row.line.start..row.rest.start));
    Some(findings)
}

/// The bullet of a list in Markdown or YAML, if every line of numbers has it.
pub(super) fn bullets(text: &str) -> Option<Findings> {
    let lines = scan::lines(text).skip_while(|line| line.text.ends_with(':'));
    let bullet = lines.clone().next()?.word().0.text;
    // One star alone is umr's program counter.
    if !matches!(bullet, "-" | "•" | "*") || (bullet == "*" && lines.clone().nth(1).is_none()) {
        return None;
    }
    let mut findings = Findings::default();
    for line in lines {
        findings.blank(Some(line.word().0).filter(|word| word.text == bullet)?.span());
    }
    Some(findings)
}
