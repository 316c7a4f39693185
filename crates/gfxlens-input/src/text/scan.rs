//! Slices of text that remember where they are, and the words and numbers in them.

use std::ops::Range;

use gfxlens::listing::printable;

/// A slice of the cleaned text.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Piece<'a> {
    pub start: usize,
    pub text: &'a str,
}

impl<'a> Piece<'a> {
    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    /// The part between two positions of the whole text.
    pub fn within(self, span: Range<usize>) -> Piece<'a> {
        self.to(span.end - self.start).from(span.start - self.start)
    }

    pub fn is_empty(self) -> bool {
        self.text.is_empty()
    }

    pub fn from(self, index: usize) -> Piece<'a> {
        Piece { start: self.start + index, text: &self.text[index..] }
    }

    pub fn to(self, index: usize) -> Piece<'a> {
        Piece { start: self.start, text: &self.text[..index] }
    }

    pub fn trim(self) -> Piece<'a> {
        let text = self.text.trim_ascii_start();
        Piece { start: self.start + self.text.len() - text.len(), text: text.trim_ascii_end() }
    }

    /// What follows a prefix in any letter case, trimmed.
    pub fn strip(self, prefix: &str) -> Option<Piece<'a>> {
        self.text.get(..prefix.len())?.eq_ignore_ascii_case(prefix).then(|| self.from(prefix.len()).trim())
    }

    /// The trimmed parts before and after the first `separator`.
    pub fn split(self, separator: &str) -> Option<(Piece<'a>, Piece<'a>)> {
        let index = self.text.find(separator)?;
        Some((self.to(index).trim(), self.from(index + separator.len()).trim()))
    }

    /// The leading bytes that pass a test, which must treat all of non-ASCII alike, and the rest.
    pub fn take(self, test: impl Fn(u8) -> bool) -> (Piece<'a>, Piece<'a>) {
        let length = self.text.bytes().position(|byte| !test(byte)).unwrap_or(self.text.len());
        (self.to(length), self.from(length))
    }

    /// The text up to the first space, and the trimmed rest.
    pub fn word(self) -> (Piece<'a>, Piece<'a>) {
        let (word, rest) = self.take(|byte| !byte.is_ascii_whitespace());
        (word, rest.trim())
    }

    /// For a message.
    pub fn quoted(self) -> String {
        let shown = self.text.floor_char_boundary(40);
        format!(
            "`{}{}`",
            printable(&self.text[..shown].replace('\t', " ")),
            if shown < self.text.len() { "…" } else { "" }
        )
    }
}

/// Every line, without its ending.
pub(crate) fn all_lines(text: &str) -> impl Iterator<Item = Piece<'_>> + Clone {
    let mut next = 0;
    text.split('\n').map(move |line| {
        let start = next;
        next = start + line.len() + 1;
        Piece { start, text: line.strip_suffix('\r').unwrap_or(line) }
    })
}

/// The lines that are not blank, trimmed.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Piece<'_>> + Clone {
    all_lines(text).map(Piece::trim).filter(|line| !line.is_empty())
}

pub(crate) fn has_content(text: &str) -> bool {
    lines(text).next().is_some()
}

pub(crate) fn is_comment(line: &str) -> bool {
    line.starts_with(['#', ';']) || line.starts_with("//")
}

pub(crate) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$')
}

/// Whether the text starts as an instruction does. A mistyped mnemonic counts, so that it gets an error.
pub(crate) fn starts_with_mnemonic(text: Piece) -> bool {
    let (word, rest) = text.take(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if !rest.text.bytes().next().is_none_or(|byte| byte.is_ascii_whitespace() || b";/".contains(&byte)) {
        return false;
    }
    let has_family = word.text.find('_') == Some(1) && word.text.starts_with(['s', 'v', 'S', 'V']);
    let is_name = word.text.starts_with(char::is_alphabetic) && hex_digits(word.text).is_none();
    has_family || (is_name && gfxlens::is_mnemonic(word.text))
}

pub(crate) fn without_hex_prefix(token: &str) -> Option<&str> {
    token.strip_prefix("0x").or_else(|| token.strip_prefix("0X"))
}

/// The digits of a hex number, with or without `0x`.
pub(crate) fn hex_digits(token: &str) -> Option<&str> {
    let digits = without_hex_prefix(token).unwrap_or(token);
    (!digits.is_empty() && digits.bytes().all(|byte| DIGITS[usize::from(byte)] < 16)).then_some(digits)
}

pub(crate) fn hex_value(token: &str) -> Option<u64> {
    digits_value(without_hex_prefix(token).unwrap_or(token).as_bytes())
}

/// The value of one to sixteen hex digits.
pub(crate) fn digits_value(digits: &[u8]) -> Option<u64> {
    if !(1..=16).contains(&digits.len()) {
        return None;
    }
    let values = digits.iter().map(|&digit| DIGITS[usize::from(digit)]);
    let (value, seen) = values.fold((0, 0), |(value, seen), digit| (value << 4 | u64::from(digit), seen | digit));
    (seen < 16).then_some(value)
}

/// Each hex digit's value, and 16 for any other byte.
const DIGITS: [u8; 256] = {
    let (mut table, mut value) = ([16; 256], 0);
    while value < 16 {
        table[b"0123456789abcdef"[value] as usize] = value as u8;
        table[b"0123456789ABCDEF"[value] as usize] = value as u8;
        value += 1;
    }
    table
};

/// A number's token without an integer suffix of C or Rust.
pub(crate) fn without_suffix(token: &str) -> &str {
    if token.len() < 2 || !token.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
        return token;
    }
    let suffix = token.find(['u', 'U', 'i', 'l', 'L', 'n']).unwrap_or(token.len());
    let known = ["u", "l", "ul", "ll", "ull", "lu", "llu", "u8", "u16", "u32", "u64", "i8", "i32", "i64", "n"];
    let is_known = suffix < token.len() && known.iter().any(|known| token[suffix..].eq_ignore_ascii_case(known));
    if is_known { token[..suffix].trim_end_matches('_') } else { token }
}

/// A value that fits `size` bytes as a signed or an unsigned number.
pub(crate) fn fit(value: i128, size: usize) -> Option<u64> {
    (-(1 << (8 * size - 1))..1 << (8 * size)).contains(&value).then_some(value as u64)
}

/// Whether a token is a whole number in hex or decimal, whichever it is meant as.
pub(crate) fn is_number(token: &str) -> bool {
    let digits = without_suffix(token);
    hex_digits(digits).is_some() || digits.parse::<i64>().is_ok()
}

/// Whether the text starts with a mnemonic that some GPU has.
pub(crate) fn starts_with_known_mnemonic(text: Piece) -> bool {
    starts_with_mnemonic(text) && gfxlens::is_mnemonic(text.take(is_name_byte).0.text)
}

pub(crate) fn without_labels(mut line: Piece) -> Piece {
    while let (name, rest) = line.take(is_name_byte)
        && !name.is_empty()
        && let Some(statement) = rest.strip(":")
    {
        line = statement;
    }
    line
}

/// An address with its colon, and what follows. A debugger puts `<function+8>` between the two.
pub(crate) fn address_column(line: Piece) -> Option<(u64, Piece)> {
    let (digits, rest) = line.take(|byte| byte.is_ascii_alphanumeric());
    let address = hex_value(digits.text)?;
    let rest = rest.trim();
    Some((address, if rest.text.starts_with('<') { rest.split(">:")?.1 } else { rest.strip(":")? }))
}

/// A line without the arrow with which a debugger marks the program counter, and whether it had one.
pub(crate) fn without_arrow(line: Piece) -> (Piece, bool) {
    line.strip("=>").or(line.strip("->")).map_or((line, false), |rest| (rest, true))
}

pub(crate) fn is_ellipsis(token: &str) -> bool {
    matches!(token, ".." | "…" | "⋮" | "⋯") || (token.len() > 2 && token.bytes().all(|byte| byte == b'.'))
}

/// Whether a line or a comment only says that something is left out here: `// ...`, `<snip>`, `[12 lines omitted]`.
pub(crate) fn is_elision(text: &str) -> bool {
    if text.len() > 60 {
        return false;
    }
    let mut words =
        text.split(|c: char| c.is_whitespace() || "#;/*[]()<>,-".contains(c)).filter(|word| !word.is_empty());
    let says_so = |word: &str| {
        let known = ["snip", "snipped", "omitted", "elided", "skipped", "truncated"];
        known.iter().any(|known| word.trim_matches('.').eq_ignore_ascii_case(known))
    };
    words.clone().any(says_so) || (words.next().is_some_and(is_ellipsis) && !words.any(|word| word.len() >= 8))
}

/// The number of the line that holds a position, from 1.
pub(crate) fn line_number(text: &str, position: usize) -> usize {
    1 + text.as_bytes()[..position].iter().filter(|&&byte| byte == b'\n').count()
}
