//! String literals: `b'\xff\x02'`, C strings, and hex in `bytes.fromhex("…")`.

use super::list::memory_order;
use super::scan::{self, Piece, hex_value};
use super::sink::{Sink, Spelling};

fn holds_hex(text: &str) -> bool {
    text.contains("fromhex(") || text.contains("unhexlify(")
}

pub(super) fn detect(text: &str) -> bool {
    let mut lines = scan::lines(text).filter(|line| !scan::is_comment(line.text));
    let is_escape = |(at, _)| text.get(at + 2..at + 4).is_some_and(|pair| hex_value(pair).is_some());
    holds_hex(text) || (text.match_indices("\\x").any(is_escape) && lines.any(|line| line.text.contains("\\x")))
}

pub(super) fn read(text: &str, sink: &mut Sink) {
    let is_hex = holds_hex(text);
    let mut rest = Piece { start: 0, text };
    // Whether the last literal was code: one without escapes is code only where it continues another.
    let mut continues = false;
    let mut word = "";
    while let Some(&first) = rest.text.as_bytes().first() {
        let line = || rest.take(|byte| byte != b'\n').0;
        let length = match first {
            b'"' | b'\'' if word.is_empty() || word.eq_ignore_ascii_case("b") => {
                let (body, length) = literal(rest, sink);
                continues |= is_hex || !word.is_empty() || body.text.contains('\\');
                if is_hex {
                    hex(body, sink);
                } else if continues {
                    escapes(body, sink);
                }
                length
            }
            b'\\' if rest.text.starts_with("\\x") => {
                escapes(line().trim(), sink);
                line().text.len()
            }
            b'#' => line().text.len(),
            b'/' if rest.text.starts_with("//") => line().text.len(),
            b'/' if rest.text.starts_with("/*") => rest.text.find("*/").unwrap_or(rest.text.len()),
            _ if first.is_ascii_alphanumeric() => {
                word = rest.take(|byte| byte.is_ascii_alphanumeric()).0.text;
                rest = rest.from(word.len());
                continue;
            }
            _ => {
                continues &= !matches!(first, b';' | b')' | b'=' | b',');
                rest.text.ceil_char_boundary(1)
            }
        };
        (word, rest) = ("", rest.from(length));
    }
}

/// The inside of the literal that a text starts with, and the literal's length.
fn literal<'a>(text: Piece<'a>, sink: &mut Sink) -> (Piece<'a>, usize) {
    let is_triple = text.text.starts_with("\"\"\"") || text.text.starts_with("'''");
    let quote = &text.text.as_bytes()[..if is_triple { 3 } else { 1 }];
    let bytes = text.text.as_bytes();
    let mut end = quote.len();
    while end < bytes.len() && (is_triple || bytes[end] != b'\n') {
        if bytes[end..].starts_with(quote) {
            return (text.to(end).from(quote.len()), end + quote.len());
        }
        end += if bytes[end] == b'\\' { 2 } else { 1 };
    }
    let open = text.to(end.min(bytes.len()));
    if open.text.contains('\\') || open.text.bytes().skip(1).take(8).all(|byte| byte.is_ascii_hexdigit()) {
        sink.reject(open, "has no closing quote.");
    }
    (open.to(0), open.text.len())
}

fn hex(body: Piece, sink: &mut Sink) {
    let mut rest = body.trim();
    while !rest.is_empty() {
        let digits;
        (digits, rest) = rest.word();
        memory_order(digits, sink);
    }
}

fn escapes(mut rest: Piece, sink: &mut Sink) {
    while !rest.is_empty() {
        let (length, value) = match rest.text.as_bytes() {
            [b'\\', b'\n', ..] | [b'\\', b'\r', b'\n', ..] => {
                rest = rest.take(|byte| byte != b'\n').1.from(1);
                continue;
            }
            [b'\\', b'x' | b'X', ..] => {
                let digits = rest.from(2).text.bytes().take(2).take_while(u8::is_ascii_hexdigit).count();
                (2 + digits, hex_value(&rest.text[2..2 + digits]))
            }
            [b'\\', b'0'..=b'7', ..] => {
                let digits = rest.from(1).text.bytes().take(3).take_while(|byte| matches!(byte, b'0'..=b'7')).count();
                (1 + digits, u64::from_str_radix(&rest.text[1..=digits], 8).ok().filter(|&value| value < 256))
            }
            [b'\\', name, ..] => {
                let index = b"abfnrtv\\'\"?".iter().position(|known| known == name);
                (rest.text.ceil_char_boundary(2), index.map(|index| b"\x07\x08\x0c\n\r\t\x0b\\'\"?"[index].into()))
            }
            bytes => (rest.text.ceil_char_boundary(1), Some(bytes[0].into()).filter(|_| bytes[0].is_ascii())),
        };
        match value {
            Some(value) => sink.value(rest.to(length).span(), Spelling::Escape, value, 1),
            None => sink.reject(rest.to(length), "does not stand for a byte."),
        }
        rest = rest.from(length);
    }
}
