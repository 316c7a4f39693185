//! Arrays in source code (C, Rust, Python, Java) and the assembler's data directives.

use super::detect::without_labels;
use super::scan::{self, Piece, fit, is_name_byte, without_suffix};
use super::sink::{Sink, Spelling};

/// The element size and operands of a line such as `.long 1, 2`.
pub(super) fn directive(statement: Piece) -> Option<(usize, Piece)> {
    let (name, operands) = statement.strip(".")?.word();
    let size = match name.text.to_ascii_lowercase().as_str() {
        "byte" => 1,
        "short" | "2byte" => 2,
        "long" | "int" | "4byte" => 4,
        "quad" | "8byte" => 8,
        _ => return None,
    };
    Some((size, operands))
}

/// Names, numbers and single other characters, without comments and strings.
#[derive(Clone)]
struct Tokens<'a>(Piece<'a>);

impl<'a> Iterator for Tokens<'a> {
    type Item = Piece<'a>;

    fn next(&mut self) -> Option<Piece<'a>> {
        loop {
            let rest = self.0.take(|byte| byte.is_ascii_whitespace()).1;
            let line_end = || rest.text.find('\n').unwrap_or(rest.text.len());
            let (length, is_token) = match rest.text.as_bytes() {
                [] => return None,
                [b'/', b'*', ..] => (rest.text[2..].find("*/").map_or(rest.text.len(), |end| end + 4), false),
                [b'/', b'/', ..] => (line_end(), false),
                // A condition decides which elements exist, so it must not pass for a comment.
                [b'#', ..] => (line_end(), rest.strip("#if").is_some()),
                [b'-', b'0'..=b'9', ..] => (1 + rest.from(1).take(is_name_byte).0.text.len(), true),
                [b'0'..=b'9', ..] => (rest.take(|byte| is_name_byte(byte) || byte == b'\'').0.text.len(), true),
                &[first, ..] if is_name_byte(first) => (rest.take(is_name_byte).0.text.len(), true),
                _ => (rest.text.ceil_char_boundary(1), true),
            };
            self.0 = rest.from(length);
            if is_token {
                return Some(rest.to(length));
            }
        }
    }
}

struct Declaration<'a> {
    name: Option<&'a str>,
    size: Option<usize>,
}

/// Moves past the opening bracket of the next initialiser.
fn next_array<'a>(text: &str, tokens: &mut Tokens<'a>) -> Option<Declaration<'a>> {
    let (mut words, mut name, mut is_named, mut assigns) = (Vec::<&str>::new(), None, false, false);
    let mut previous = tokens.0.to(0);
    while let Some(token) = tokens.next() {
        // What an earlier line says is no part of the type, unless that line awaits its bracket.
        if text[previous.span().end..token.start].contains('\n') && !matches!(token.text, "{" | "[" | "=") {
            (words, is_named, assigns) = (vec![], false, false);
        }
        let is_next = |test: fn(&str) -> bool| tokens.clone().next().is_some_and(|next| test(next.text));
        let has_elements = || is_next(|next| next.starts_with(|c: char| c.is_ascii_digit() || "-({[".contains(c)));
        match token.text {
            "{" | "[" | "(" if (assigns || (previous.text == "]" && token.text == "{")) && has_elements() => {
                // `new int[4] {…}` has a size before its elements, and `bytes([…])` a call around them.
                let is_size = token.text == "[" && tokens.clone().nth(2).is_some_and(|after| after.text == "{");
                if !is_size && (token.text != "(" || !is_next(|next| next == "[")) {
                    return Some(Declaration { name, size: element_size(&words) });
                }
            }
            "=" => (is_named, assigns) = (true, true),
            "[" => is_named = true,
            ":" if !tokens.0.text.starts_with(':') && previous.text != ":" => is_named = true,
            ";" if !assigns && is_named => {}
            ";" | "}" => (words, is_named, assigns) = (vec![], false, false),
            word if word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') && words.len() < 64 => {
                words.push(word);
                name = if is_named { name } else { Some(word) };
            }
            _ => {}
        }
        previous = token;
    }
    None
}

fn element_size(words: &[&str]) -> Option<usize> {
    let size = |word: &&str| {
        let word = word.trim_start_matches('_').trim_end_matches("_t").to_ascii_lowercase();
        let signed = word.strip_prefix('u').unwrap_or(&word);
        match signed.trim_start_matches("int").trim_start_matches('i') {
            "8" | "char" | "byte" | "bytes" | "bytearray" => Some(1),
            "16" | "short" => Some(2),
            "32" | "dword" => Some(4),
            "64" | "qword" => Some(8),
            _ => None,
        }
    };
    let count = |wanted: &[&str]| words.iter().filter(|word| wanted.contains(word)).count();
    // A lone `long` is 32 bits on Windows and 64 elsewhere, so the numbers decide.
    let plain = match count(&["long"]) {
        0 => (count(&["int", "uint", "unsigned", "UINT"]) > 0).then_some(4),
        longs => (longs > 1).then_some(8),
    };
    words.iter().find_map(size).or(plain)
}

/// The tokens up to the bracket that closes an initialiser, without punctuation and casts.
fn elements<'a>(tokens: &mut Tokens<'a>) -> impl Iterator<Item = Piece<'a>> {
    let (mut depth, mut previous) = (1usize, "");
    std::iter::from_fn(move || {
        while depth > 0 {
            let token = tokens.next()?;
            let is_cast = std::mem::replace(&mut previous, token.text) == "(" && element_size(&[token.text]).is_some();
            match token.text {
                "{" | "[" | "(" => depth += 1,
                "}" | "]" | ")" => depth -= 1,
                "," | "\\" => {}
                _ if is_cast => {}
                _ => return Some(token),
            }
        }
        None
    })
}

fn number(token: &str) -> Option<(i128, Spelling)> {
    if let Some(value) = scan::without_hex_prefix(token).and(scan::hex_value(token)) {
        return Some((value.into(), Spelling::Hex));
    }
    let plain = token.replace(['_', '\''], "").to_ascii_lowercase();
    let (sign, magnitude) = plain.strip_prefix('-').map_or((1, plain.as_str()), |magnitude| (-1, magnitude));
    let prefixes = [("0x", 16), ("0b", 2), ("0o", 8), ("0", 8), ("", 10)];
    let with_prefix = |(prefix, radix)| Some((magnitude.strip_prefix(prefix).filter(|rest| !rest.is_empty())?, radix));
    let (digits, radix) = prefixes.into_iter().find_map(with_prefix)?;
    let value = i128::from(u64::from_str_radix(digits, radix).ok()?);
    Some((sign * value, if radix == 16 { Spelling::Hex } else { Spelling::Decimal }))
}

/// The size that an untyped array's numbers suggest.
fn apparent_size<'a>(elements: impl Iterator<Item = Piece<'a>>) -> usize {
    let size = |element: Piece| {
        let token = without_suffix(element.text);
        match scan::without_hex_prefix(token) {
            Some(digits) => digits.replace(['_', '\''], "").len().div_ceil(2).next_power_of_two().min(8),
            None => {
                number(token).map_or(1, |(value, _)| [1, 4].into_iter().find(|&n| fit(value, n).is_some()).unwrap_or(8))
            }
        }
    };
    elements.map(size).max().unwrap_or(1)
}

fn push(element: Piece, size: usize, sink: &mut Sink) {
    let token = element.to(without_suffix(element.text).len());
    match number(token.text).map(|(value, spelling)| (fit(value, size), spelling)) {
        Some((Some(value), spelling)) => sink.value(token.span(), spelling, value, size),
        Some((None, _)) => sink.reject(element, &format!("does not fit the array's {}-bit elements.", 8 * size)),
        None => sink.reject(element, "is not a number. Macros, conditions and expressions are not evaluated."),
    }
}

pub(super) fn detect(text: &str) -> bool {
    (text.contains('=') || text.contains('{')) && next_array(text, &mut Tokens(Piece { start: 0, text })).is_some()
}

pub(super) fn read(text: &str, sink: &mut Sink) {
    if scan::lines(text).any(|line| directive(without_labels(line)).is_some()) {
        return read_directives(text, sink);
    }
    let mut tokens = Tokens(Piece { start: 0, text });
    while let Some(Declaration { name, size }) = next_array(text, &mut tokens) {
        let size = size.unwrap_or_else(|| apparent_size(elements(&mut tokens.clone())));
        sink.region(name, 0);
        elements(&mut tokens).for_each(|element| push(element, size, sink));
    }
}

fn read_directives(text: &str, sink: &mut Sink) {
    use super::list::{Kind, MIXED, Tokens as ListTokens, classified_lines};
    for (line, kind, _) in classified_lines(text) {
        let statement = without_labels(line);
        for name in line.to(statement.start - line.start).text.split(':').filter(|name| !name.trim().is_empty()) {
            sink.label(name.trim(), sink.len());
        }
        match directive(statement) {
            Some((size, operands)) => ListTokens::new(operands).for_each(|element| push(element, size, sink)),
            None if statement.is_empty() || statement.text.starts_with('.') => {}
            None if kind == Kind::Title => sink.skip(line),
            None => sink.reject(line, MIXED),
        }
    }
}
