//! String literals: `b'\xff\x02'`, C strings, and hex in `bytes.fromhex("…")`.

use super::list::memory_order;
use super::scan::{self, Piece, hex_value};
use super::sink::{Sink, Spelling};
use super::tokens::{CONDITION, is_condition};

fn holds_hex(text: &str) -> bool {
    text.contains("fromhex(") || text.contains("unhexlify(")
}

pub(super) fn detect(text: &str) -> bool {
    let mut lines = scan::lines(text).filter(|line| !scan::is_comment(line.text));
    holds_hex(text) || (text.contains('\\') && lines.any(|line| has_escape(line.text)))
}

/// `\xff` or `\377`. A Windows path may have `\x64` or `\2026`, but then it has a drive too.
fn has_escape(line: &str) -> bool {
    let is_escape = |rest: &str| match rest.as_bytes() {
        [b'x', high, low, ..] => high.is_ascii_hexdigit() && low.is_ascii_hexdigit(),
        [b'0'..=b'3', b'0'..=b'7', b'0'..=b'7', ..] => line.contains('"'),
        _ => false,
    };
    let count = line.split('\\').skip(1).filter(|rest| is_escape(rest)).take(2).count();
    count > usize::from(line.contains(":\\"))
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
                    literal_bytes(body, sink);
                }
                length
            }
            b'\\' if rest.text.starts_with("\\x") => {
                literal_bytes(line().trim(), sink);
                line().text.len()
            }
            b'.' if rest.text.starts_with("...") => {
                sink.gap(rest.to(3));
                3
            }
            b'<' if rest.strip("<repeats ").or(rest.strip("<incomplete ")).is_some() => {
                sink.reject(
                    rest.take(|byte| byte == b'<' || byte.is_ascii_alphabetic()).0,
                    "is gdb's shorthand. Print the code with `x/wx` or `p/x`.",
                );
                1
            }
            b'#' if is_condition(line()) && !sink.is_empty() => {
                sink.reject(line().trim(), CONDITION);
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

fn literal_bytes(body: Piece, sink: &mut Sink) {
    if body.text.contains("...") {
        sink.remark("The `...` in the string was read as three dots. If it stands for more, bytes are missing there.");
    }
    let mut put = |piece: Piece, value: Option<u64>| match value {
        Some(value) => sink.value(piece.span(), Spelling::Escape, value, 1),
        None => sink.reject(piece, "does not stand for a byte."),
    };
    if !is_quoted_twice(body.text) {
        return escapes(body, &mut put);
    }
    // The first pass gives the inner literal, and where each of its characters came from.
    let (mut inner, mut starts) = (String::new(), vec![]);
    escapes(body, &mut |piece, value| {
        inner.push(value.map(|value| value as u8).filter(u8::is_ascii).map_or('?', char::from));
        starts.push(piece.start);
    });
    starts.push(body.end());
    let inner = Piece { start: 0, text: &inner };
    let is_wrapped = inner.text.len() > 2 && (inner.text.starts_with("b'") || inner.text.starts_with("b\""));
    let inner = if is_wrapped { inner.to(inner.text.len() - 1).from(2) } else { inner };
    escapes(inner, &mut |piece, value| put(body.within(starts[piece.start]..starts[piece.end()]), value));
    sink.remark("The string is quoted twice, as in JSON, so its escapes were undone twice.");
}

/// Whether every `\x` has a second backslash before it, which code would not have by chance.
fn is_quoted_twice(body: &str) -> bool {
    let mut escapes = body.match_indices("\\x").peekable();
    body.is_ascii()
        && escapes.peek().is_some()
        && escapes.all(|(at, _)| body[..at].ends_with('\\'))
        && (body.starts_with("b'") || body.starts_with("b\\\"") || body.matches("\\x").nth(1).is_some())
}

/// Gives each character or escape with its byte, if it has one.
fn escapes(mut rest: Piece, put: &mut dyn FnMut(Piece, Option<u64>)) {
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
        put(rest.to(length), value);
        rest = rest.from(length);
    }
}
