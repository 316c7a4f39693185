//! Lists of numbers: bytes, words and continuous hex, with comments, titles and `[...]` groups.

use super::scan::{Piece, digits_value, fit, hex_digits, hex_value, lines, without_hex_prefix, without_suffix};
use super::sink::{Sink, Spelling};
use crate::Shape;

/// The tokens of a line: each bracket, and whatever stands between separators and comments.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    rest: Piece<'a>,
    in_comment: bool,
    uses_semicolons: bool,
    joins_bytes: bool,
}

fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b',' | b'\t' | b'\r' | b'{' | b'}' | b'(' | b')' | b'"' | b'\'' | b'|' | b'`')
}

fn is_token_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || !(is_separator(byte) || matches!(byte, b'[' | b']' | b'#' | b';' | b'/'))
}

/// `ff:02:0e:7e` or `FF-02-0E-7E`. Three such pairs could be a time or a date.
fn starts_with_joined_bytes(text: Piece) -> bool {
    let fits = |(index, byte): (usize, &u8)| {
        if index % 3 == 2 { *byte == text.text.as_bytes()[2] } else { byte.is_ascii_hexdigit() }
    };
    text.text.as_bytes().first_chunk::<11>().is_some_and(|head| head.iter().enumerate().all(fits))
}

impl<'a> Tokens<'a> {
    pub fn new(line: Piece<'a>) -> Tokens<'a> {
        Tokens { rest: line, in_comment: false, uses_semicolons: false, joins_bytes: false }
    }

    /// A semicolon starts a comment, unless numbers go on after it as they do in a spreadsheet's export.
    /// A single one after a space is a comment all the same: `7e0e02ff ; 00000004`.
    fn semicolon_separates(&self, follows_token: bool) -> bool {
        let is_repeated = || self.rest.from(1).trim().take(is_token_byte).1.trim().text.starts_with(';');
        if !(follows_token || self.uses_semicolons || is_repeated()) {
            return false;
        }
        let mut rest = self.rest;
        let mut next = || {
            let token;
            (token, rest) = rest.take(|byte| byte == b';' || is_separator(byte)).1.take(is_token_byte);
            token.text
        };
        let is_number = |token: &str| hex_digits(token).is_some() && (token.len() == 2 || !is_word(token));
        let (first, second) = (next(), next());
        is_number(first) && (second.is_empty() || is_number(second))
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Piece<'a>;

    fn next(&mut self) -> Option<Piece<'a>> {
        let follows_token = self.rest.text.starts_with(';');
        loop {
            if self.in_comment {
                self.rest = self.rest.split("*/")?.1;
                self.in_comment = false;
            }
            self.rest = self.rest.take(is_separator).1;
            let length = match self.rest.text.as_bytes() {
                [] | [b'#', ..] | [b'/', b'/', ..] => return None,
                [b'/', b'*', ..] => {
                    (self.rest, self.in_comment) = (self.rest.from(2), true);
                    continue;
                }
                [b';', ..] if self.semicolon_separates(follows_token) => {
                    (self.rest, self.uses_semicolons) =
                        (self.rest.take(|byte| byte == b';' || is_separator(byte)).1, true);
                    continue;
                }
                [b';', ..] => return None,
                [b'[' | b']' | b'/', ..] => 1,
                [_, _, b':' | b'-', ..] if self.joins_bytes || starts_with_joined_bytes(self.rest) => {
                    let byte = self.rest.to(2);
                    (self.rest, self.joins_bytes) = (self.rest.from(3), true);
                    return Some(byte);
                }
                _ => self.rest.take(is_token_byte).0.text.len(),
            };
            let token = self.rest.to(length);
            self.rest = self.rest.from(length);
            return Some(token);
        }
    }
}

/// What a line is, going by its tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    /// Numbers, perhaps with typos among them.
    Numbers,
    /// Words, with nothing that could be code.
    Title,
    /// Words, and numbers that could be code.
    Mixed,
}

fn is_word(token: &str) -> bool {
    !token.bytes().any(|byte| byte.is_ascii_digit())
}

pub(super) fn classify(line: Piece, tokens: Tokens) -> Kind {
    let (mut words, mut short, mut long, mut debris) = (0, 0, 0, 0);
    for token in tokens.map(|token| token.text).filter(|token| !matches!(*token, "[" | "]")) {
        let is_grouped = token.starts_with('0');
        let strays = token.bytes().filter(|&byte| !(byte.is_ascii_hexdigit() || (is_grouped && byte == b'_'))).count();
        let is_date = token.contains(['-', ':', '.']) && strays > 1;
        let is_long = token.len() >= 6 && (strays == 0 || (strays <= 2 && !is_word(token) && !is_date));
        let starts_as_word = token.starts_with(|c: char| c.is_alphabetic());
        if without_hex_prefix(token).is_some() || (is_long && (!starts_as_word || token.len() >= 8)) {
            long += 1;
        } else if strays == 0 || token.parse::<i64>().is_ok() {
            short += 1;
        } else if token.len() > 2 && (is_word(token) || strays > 1) {
            words += 1;
        } else {
            debris += 1;
        }
        if long + short > 16 + 2 * words {
            break;
        }
    }
    match (words, long) {
        (0, 0) if short + debris == 0 => Kind::Blank,
        (0, _) => Kind::Numbers,
        _ if line.text.ends_with(':') => Kind::Title,
        (_, 0) if short < 4 || short <= words => Kind::Title,
        _ if long + short > 2 * words && !line.text.contains([':', '=']) => Kind::Numbers,
        _ => Kind::Mixed,
    }
}

/// Whether a mixed line above the code is a title all the same, such as `Shader at 0x7f001000`.
pub(super) fn is_numbered_title(line: Piece) -> bool {
    let numbers = Tokens::new(line).filter(|token| hex_digits(token.text).is_some_and(|_| token.text.len() >= 6));
    let words = Tokens::new(line).filter(|token| is_word(token.text) && hex_digits(token.text).is_none());
    !line.text.contains([':', '=']) && numbers.count() == 1 && words.count() >= 2
}

/// The bytes of a line that needs no closer look. A table, since digits and letters alternate unpredictably.
const IS_PLAIN: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0u8);
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_hexdigit() || matches!(byte, b' ' | b',' | b'x' | b'[' | b']');
        byte += 1;
    }
    table
};

/// Each line that has tokens, with its kind. Block comments carry over from line to line.
pub(super) fn classified_lines(text: &str) -> impl Iterator<Item = (Piece<'_>, Kind, Tokens<'_>)> {
    let mut in_comment = false;
    lines(text).filter_map(move |line| {
        let tokens = Tokens { in_comment, ..Tokens::new(line) };
        if !in_comment && line.text.bytes().all(|byte| IS_PLAIN[usize::from(byte)]) {
            return Some((line, Kind::Numbers, tokens));
        }
        let mut to_end = tokens.clone();
        to_end.by_ref().for_each(drop);
        in_comment = to_end.in_comment;
        let kind = if line.text.starts_with(';') { Kind::Blank } else { classify(line, tokens.clone()) };
        (kind != Kind::Blank).then_some((line, kind, tokens))
    })
}

/// In a text whose only numbers end one line of a log, such as `illegal encoding: 0xfc000123`, those numbers.
pub(super) fn quoted_numbers(text: &str) -> Option<Tokens<'_>> {
    let mut with_numbers = classified_lines(text).filter(|(_, kind, _)| *kind != Kind::Title);
    let (line, ..) = with_numbers.next().filter(|(_, kind, _)| *kind == Kind::Mixed)?;
    let split = line.text.rfind([':', '='])?;
    let (words, numbers) = (line.to(split), line.from(split + 1));
    let is_quote = classify(words, Tokens::new(words)) == Kind::Title
        && classify(numbers, Tokens::new(numbers)) == Kind::Numbers
        && with_numbers.next().is_none();
    is_quote.then(|| Tokens::new(numbers))
}

pub(super) fn read(text: &str, shape: Shape, sink: &mut Sink) {
    let mut reader = Reader { shape, sink, digits: None };
    if let Some(tokens) = quoted_numbers(text) {
        reader.sink.remark("The numbers at the end of a line of prose were taken for code.");
        tokens.for_each(|token| reader.token(token));
    } else {
        for (line, kind, tokens) in classified_lines(text) {
            match kind {
                Kind::Numbers => reader.line(tokens),
                Kind::Mixed if reader.sink.is_empty() && is_numbered_title(line) => reader.sink.skip(line),
                Kind::Mixed => reader.sink.reject(line, MIXED),
                _ => reader.sink.skip(line),
            }
        }
    }
    if let Some((start, count, _)) = reader.digits {
        sink.fault(start..start + 1, || format!("This dword has only {count} of its 32 binary digits."));
    }
}

pub(super) const MIXED: &str = "mixes words with numbers, so it is unclear which are code. Keep only the code, \
                                or make the line a comment with #.";

struct Reader<'a> {
    shape: Shape,
    sink: &'a mut Sink,
    /// The start, count and value of the binary digits of an unfinished dword.
    digits: Option<(usize, u32, u64)>,
}

impl Reader<'_> {
    /// Takes the run of well-formed numbers that is nearly every line in one pass, and the rest token by token.
    fn line(&mut self, mut tokens: Tokens) {
        let size = match self.shape {
            Shape::Words => 4,
            Shape::Bytes => 1,
            _ => 0,
        };
        while size > 0 && !tokens.in_comment {
            let rest = tokens.rest.take(|byte| byte == b' ' || byte == b',').1;
            let prefix = if rest.text.starts_with("0x") { 2 } else { 0 };
            let end = prefix + 2 * size;
            let is_whole = matches!(rest.text.as_bytes().get(end), None | Some(b' ' | b','));
            let Some(value) = rest.text.as_bytes().get(prefix..end).filter(|_| is_whole).and_then(digits_value) else {
                break;
            };
            self.sink.value(rest.start..rest.start + end, Spelling::Hex, value, size);
            tokens.rest = rest.from(end);
        }
        tokens.for_each(|token| self.token(token));
    }

    fn token(&mut self, token: Piece) {
        if matches!(token.text, "[" | "]") {
            return self.sink.boundary();
        }
        let is_bare = token.text.as_bytes().last().is_some_and(u8::is_ascii_hexdigit) && !token.text.contains('u');
        let number = if is_bare { token } else { token.to(without_suffix(token.text).len()) };
        match self.shape {
            Shape::Binary => self.binary(token),
            Shape::Hex => memory_order(number, self.sink),
            Shape::Decimal => self.decimal(number, 1),
            Shape::DecimalWords => self.decimal(number, 4),
            Shape::Bytes => self.hex(number, 1),
            Shape::Halfwords => self.hex(number, 2),
            Shape::Qwords => self.hex(number, 8),
            _ => self.hex(number, 4),
        }
    }

    fn hex(&mut self, token: Piece, size: usize) {
        let Some(digits) = hex_digits(token.text) else {
            let grouped = without_hex_prefix(token.text).and_then(|digits| hex_value(&digits.replace('_', "")));
            return match grouped.and_then(|value| fit(value.into(), size)) {
                Some(value) => self.sink.value(token.span(), Spelling::Hex, value, size),
                None => not_hex(token, self.sink),
            };
        };
        let is_prefixed = digits.len() < token.text.len();
        let width = 2 * size;
        if digits.len() <= width {
            // Without `0x`, a short word has more likely lost a digit than its leading zeros.
            if digits.len() < width && size > 1 && !is_prefixed && digits != "0" {
                self.sink.reject(token, &format!("has fewer than {width} digits. If it is whole, put 0x before it."));
            }
            self.sink.value(token.span(), Spelling::Hex, hex_value(digits).unwrap_or(0), size);
        } else if !digits.len().is_multiple_of(width) || (is_prefixed && size < 4) {
            self.sink.reject(token, &format!("has {} digits, but a value here has {width}.", digits.len()));
        } else if is_prefixed {
            let pairs = (0..digits.len()).step_by(2).rev();
            let bytes: Vec<u8> = pairs.map(|at| hex_value(&digits[at..at + 2]).unwrap_or(0) as u8).collect();
            self.sink.push(token.span(), Spelling::Hex, &bytes);
        } else {
            (0..digits.len()).step_by(width).for_each(|at| self.hex(token.from(at).to(width), size));
        }
    }

    fn decimal(&mut self, token: Piece, size: usize) {
        let (value, spelling) = match without_hex_prefix(token.text) {
            Some(_) => (hex_value(token.text).map(i128::from), Spelling::Hex),
            None => (token.text.parse().ok(), Spelling::Decimal),
        };
        let could_be_octal = spelling == Spelling::Decimal && token.text.starts_with('0') && value > Some(7);
        match value.map(|value| fit(value, size)) {
            None => self.sink.reject(token, "is neither a decimal number nor 0x and hex digits."),
            Some(None) => self.sink.reject(token, &format!("does not fit in {} bits.", 8 * size)),
            Some(_) if could_be_octal => self.sink.reject(token, "could be octal, decimal or hex. Write it with 0x."),
            Some(Some(value)) => self.sink.value(token.span(), spelling, value, size),
        }
    }

    fn binary(&mut self, token: Piece) {
        let Some(digits) = binary_digits(token) else { return self.sink.reject(token, "is not a binary number.") };
        for (at, digit) in digits.span().zip(digits.text.bytes()).filter(|&(_, digit)| digit != b'_') {
            let (start, count, value) = self.digits.take().unwrap_or((at, 0, 0));
            let value = value << 1 | u64::from(digit & 1);
            if count == 31 {
                self.sink.value(start..at + 1, Spelling::Binary, value, 4);
            } else {
                self.digits = Some((start, count + 1, value));
            }
        }
    }
}

pub(super) fn binary_digits(token: Piece) -> Option<Piece> {
    let digits = token.strip("0b").unwrap_or(token);
    digits.text.bytes().all(|byte| matches!(byte, b'0' | b'1' | b'_')).then_some(digits)
}

fn not_hex(token: Piece, sink: &mut Sink) {
    let digits = without_hex_prefix(token.text).unwrap_or(token.text);
    match digits.chars().find(|c| !c.is_ascii_hexdigit()) {
        Some(stray) => sink.reject(token, &format!("is not a hex number: {stray:?} is not a hex digit.")),
        None => sink.reject(token, "has no digits."),
    }
}

/// Reads pairs of digits. A bad pair is left out and the others are kept, since one token may be the whole text.
pub(super) fn memory_order(token: Piece, sink: &mut Sink) {
    let digits = token.strip("0x").unwrap_or(token);
    if digits.is_empty() || !digits.text.is_ascii() {
        return not_hex(token, sink);
    }
    for at in (0..digits.text.len()).step_by(2) {
        let pair = digits.from(at).to(2.min(digits.text.len() - at));
        match digits_value(pair.text.as_bytes()) {
            None => not_hex(pair, sink),
            Some(_) if pair.text.len() == 1 => sink.reject(pair, "is half a byte: the number of digits is odd."),
            Some(value) => sink.value(pair.span(), Spelling::Memory, value, 1),
        }
    }
}
