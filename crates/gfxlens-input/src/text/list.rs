//! Lists of numbers: bytes, words and continuous hex, with comments, titles and `[...]` groups.

use super::anchor::Anchors;
use super::scan::{
    Piece, digits_value, fit, hex_digits, hex_value, is_ellipsis, starts_with_known_mnemonic, without_hex_prefix,
    without_suffix,
};
use super::sink::{Sink, Spelling};
use super::tokens::{CONDITION, Kind, MIXED, Tokens, classified_lines, is_numbered_title};
use super::wrap::Wraps;
use crate::Shape;

pub(super) fn read(text: &str, shape: Shape, anchors: &mut Anchors, sink: &mut Sink) {
    let numbers = classified_lines(text).filter(|(_, kind, _)| *kind == Kind::Numbers).flat_map(|line| line.2.values());
    let is_byte = |token: Piece| hex_digits(token.text).is_some_and(|digits| digits.len() <= 2);
    let has_bytes = shape == Shape::Bytes && numbers.take(64).any(is_byte);
    let mut reader = Reader { shape, sink, digits: None, has_bytes };
    let mut wraps = Wraps::new(text, shape);
    for (line, kind, tokens) in classified_lines(text) {
        anchors.reach(line.start, reader.sink.len());
        match kind {
            Kind::Numbers => {
                wraps.line(line);
                reader.line(tokens);
            }
            Kind::Elision => reader.sink.gap(line),
            // A header's guard stands before all the code.
            Kind::Condition if reader.sink.is_empty() && line.text.starts_with("#ifndef") => {}
            Kind::Condition => reader.sink.reject(line, CONDITION),
            _ if starts_with_known_mnemonic(line) => reader.sink.remark("Instructions without bytes were passed over."),
            Kind::Mixed if reader.sink.is_empty() && is_numbered_title(line) => reader.sink.skip(line),
            Kind::Mixed => reader.sink.reject(line, MIXED),
            _ => reader.sink.skip(line),
        }
    }
    if let Some((start, count, _)) = reader.digits {
        sink.fault(start..start + 1, || format!("This dword has only {count} of its 32 binary digits."));
    }
    wraps.finish(sink);
}

/// What `printf("%02x")` makes of a negative `char`.
pub(super) fn is_sign_extended(token: &str) -> bool {
    hex_digits(token).is_some_and(|digits| digits.len() == 8) && hex_value(token) >= Some(0xffff_ff80)
}

struct Reader<'a> {
    shape: Shape,
    sink: &'a mut Sink,
    /// The start, count and value of the binary digits of an unfinished dword.
    digits: Option<(usize, u32, u64)>,
    /// Whether a number has been seen that only a list of bytes would have.
    has_bytes: bool,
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
        if is_ellipsis(token.text) {
            return self.sink.gap(token);
        }
        let is_bare = token.text.as_bytes().last().is_some_and(u8::is_ascii_hexdigit) && !token.text.contains('u');
        let number = if is_bare { token } else { token.to(without_suffix(token.text).len()) };
        match self.shape {
            Shape::Binary => self.binary(token),
            Shape::Hex => memory_order(number, self.sink),
            Shape::Decimal => self.decimal(number, 1),
            Shape::DecimalWords => self.decimal(number, 4),
            Shape::Bytes if self.has_bytes && is_sign_extended(number.text) => {
                self.sink.remark("Numbers such as ffffff80 were read as one byte, which printf widened with its sign.");
                self.sink.value(number.span(), Spelling::Hex, hex_value(number.text).unwrap_or(0), 1);
            }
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
