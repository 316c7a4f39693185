//! The tokens of a line of numbers, and what kind of line they make it.

use super::scan::{Piece, hex_digits, is_elision, is_ellipsis, lines, without_hex_prefix};

pub(crate) const MIXED: &str = "mixes words with numbers, so it is unclear which are code. Keep only the code, \
                                or make the line a comment with #.";
pub(crate) const CONDITION: &str = "is a condition, which is not evaluated. Keep only the numbers that it selects.";

/// The tokens of a line: each bracket, and whatever stands between separators and comments.
#[derive(Clone)]
pub(crate) struct Tokens<'a> {
    pub rest: Piece<'a>,
    pub in_comment: bool,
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

    /// The tokens without brackets and ellipses.
    pub fn values(self) -> impl Iterator<Item = Piece<'a>> + Clone {
        self.filter(|token| !matches!(token.text, "[" | "]") && !is_ellipsis(token.text))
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
                // Someone's `<-- here`.
                [b'<', b'-' | b'=' | b'<', ..] => return None,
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
                // Python prints what `hexlify` returns as `b'ff02'`.
                [b'b', b'\'' | b'"', next, ..] if next.is_ascii_hexdigit() => {
                    self.rest = self.rest.from(1);
                    continue;
                }
                [_, _, b':' | b'-', ..] if self.joins_bytes || starts_with_joined_bytes(self.rest) => {
                    let byte = self.rest.to(2);
                    (self.rest, self.joins_bytes) = (self.rest.from(3), true);
                    return Some(byte);
                }
                _ => self.rest.take(is_token_byte).0.text.len(),
            };
            let token = self.rest.to(length);
            self.rest = self.rest.from(length);
            // Node ends a long array with `... 12 more items`.
            if is_ellipsis(token.text) && self.rest.trim().word().1.text.starts_with("more ") {
                self.rest = self.rest.from(self.rest.text.len());
            }
            return Some(token);
        }
    }
}

/// What a line is, going by its tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Blank,
    /// Numbers, perhaps with typos among them.
    Numbers,
    /// Words, with nothing that could be code.
    Title,
    /// Words, and numbers that could be code.
    Mixed,
    /// A sign that lines are left out.
    Elision,
    /// `#if` and its like, which decide whether the lines after them exist.
    Condition,
}

pub(crate) fn is_word(token: &str) -> bool {
    !token.bytes().any(|byte| byte.is_ascii_digit())
}

pub(crate) fn classify(line: Piece, tokens: Tokens) -> Kind {
    let (mut words, mut short, mut long, mut debris) = (0, 0, 0, 0);
    for token in tokens.map(|token| token.text).filter(|token| !matches!(*token, "[" | "]")) {
        let is_grouped = token.starts_with('0');
        let strays = token.bytes().filter(|&byte| !(byte.is_ascii_hexdigit() || (is_grouped && byte == b'_'))).count();
        let is_date = token.contains(['-', ':', '.']) && strays > 1;
        let is_long = token.len() >= 6 && (strays == 0 || (strays <= 2 && !is_word(token) && !is_date));
        let starts_as_word = token.starts_with(|c: char| c.is_alphabetic());
        if without_hex_prefix(token).is_some() || (is_long && (!starts_as_word || token.len() >= 8)) {
            long += 1;
        } else if strays == 0 || token.parse::<i64>().is_ok() || is_ellipsis(token) {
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
pub(crate) fn is_numbered_title(line: Piece) -> bool {
    let numbers = Tokens::new(line).filter(|token| hex_digits(token.text).is_some_and(|_| token.text.len() >= 6));
    let words = Tokens::new(line).filter(|token| is_word(token.text) && hex_digits(token.text).is_none());
    !line.text.contains([':', '=']) && numbers.count() == 1 && words.count() >= 2
}

/// The bytes of a line that needs no closer look. A table, since digits and letters alternate unpredictably.
const IS_PLAIN: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0u8);
    while byte.is_ascii() {
        table[byte as usize] =
            byte.is_ascii_hexdigit() || matches!(byte, b' ' | b',' | b'x' | b'[' | b']' | b'\r' | b'\n');
        byte += 1;
    }
    table
};

/// Whether a text has nothing but digits and the simplest separators.
pub(crate) fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| IS_PLAIN[usize::from(byte)])
}

/// Whether it is plain and has no brackets either, so that it can hold no stamp, mark or comment.
pub(crate) fn is_bare(text: &str) -> bool {
    text.bytes().all(|byte| IS_PLAIN[usize::from(byte)] && byte != b'[')
}

pub(crate) fn is_condition(line: Piece) -> bool {
    let name = line.text.strip_prefix('#').and_then(|rest| rest.split(|c: char| !c.is_ascii_alphabetic()).next());
    matches!(name, Some("if" | "ifdef" | "ifndef" | "elif" | "else"))
}

/// Each line that has tokens, with its kind. Block comments carry over from line to line.
pub(crate) fn classified_lines(text: &str) -> impl Iterator<Item = (Piece<'_>, Kind, Tokens<'_>)> + Clone {
    let mut in_comment = false;
    lines(text).filter_map(move |line| {
        let tokens = Tokens { in_comment, ..Tokens::new(line) };
        if !in_comment && is_plain(line.text) {
            return Some((line, Kind::Numbers, tokens));
        }
        let mut to_end = tokens.clone();
        to_end.by_ref().for_each(drop);
        in_comment = to_end.in_comment;
        // A compiler points at a column of the line above.
        let is_pointer = line.text.starts_with('^') && line.text.bytes().all(|byte| matches!(byte, b'^' | b'~'));
        let kind =
            match if line.text.starts_with(';') || is_pointer { Kind::Blank } else { classify(line, tokens.clone()) } {
                kind if tokens.in_comment => kind,
                Kind::Blank if is_condition(line) => Kind::Condition,
                Kind::Blank | Kind::Title if is_elision(line.text) => Kind::Elision,
                kind => kind,
            };
        (kind != Kind::Blank).then_some((line, kind, tokens))
    })
}
