//! Finds the initialisers in source code, and what their declarations say.

use crate::text::scan::{self, Piece, is_name_byte};
use crate::text::tokens::is_condition;

/// Names, numbers and single other characters, without comments.
#[derive(Clone)]
pub(super) struct Tokens<'a>(pub Piece<'a>);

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
                [b'#', ..] => (line_end(), is_condition(rest)),
                [b'"', ..] => (rest.text[1..].find(['"', '\n']).map_or(1, |end| end + 2), true),
                [b'-', b'0'..=b'9', ..] => (1 + rest.from(1).take(is_name_byte).0.text.len(), true),
                [b'0'..=b'9', ..] => (rest.take(|byte| is_name_byte(byte) || byte == b'\'').0.text.len(), true),
                &[first, ..] if is_name_byte(first) => (rest.take(is_name_byte).0.text.len(), true),
                _ => (rest.text.ceil_char_boundary(1), true),
            };
            self.0 = rest.from(length);
            // Nor must a comment that stands for elements.
            if is_token || scan::is_elision(rest.to(length).text) {
                return Some(rest.to(length));
            }
        }
    }
}

pub(super) struct Declaration<'a> {
    pub name: Option<&'a str>,
    pub size: Option<usize>,
    /// Whether the type is one that code never has.
    pub is_foreign: bool,
    /// Whether a type or braces make it source code, rather than a list in a line of a log.
    pub is_certain: bool,
    /// Whether it is the argument of a call, whose other arguments may give the type.
    pub is_argument: bool,
}

/// What has been read of a statement.
#[derive(Default)]
struct Statement<'a> {
    words: Vec<&'a str>,
    name: Option<&'a str>,
    is_named: bool,
    assigns: bool,
}

fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
}

impl<'a> Statement<'a> {
    /// Whether a bracket opens an initialiser, and not a subscript, a size, a block or a call.
    fn opens(&self, bracket: &str, previous: &str, mut next: Tokens) -> bool {
        let mut next = || next.next().map_or("", |token| token.text);
        let (first, second) = (next(), next());
        let is_cast = second == "(" && element_size(&[first]).is_some();
        let is_declared = bracket == "{" && previous == "=" && element_size(&self.words).is_some() && first != "}";
        if !first.starts_with(|c: char| c.is_ascii_digit() || "-({[#".contains(c)) && !is_cast && !is_declared {
            return false;
        }
        let is_typed = || element_size(&self.words).is_some();
        let is_call = || self.words.last().is_some_and(|word| word.ends_with("array") || word.ends_with("tensor"));
        match bracket {
            "{" => self.assigns || previous == "]" || is_typed(),
            "[" if is_name(previous) || previous == "]" => false,
            "[" if previous == ")" => is_typed(),
            "[" if is_cast || (previous == "," && self.type_code().is_some()) => true,
            "[" => {
                self.assigns || (previous == "(" && (is_typed() || is_call())) || (previous == ":" && self.is_quoted())
            }
            // `bytes([…])` has a call around its elements, and `f(2)` has none.
            _ if first == "[" || !self.assigns => false,
            _ if previous == "=" => second == "," || (second == ")" && first.len() >= 8),
            _ => {
                previous.ends_with("Of")
                    || (second == "," && (matches!(previous, "]" | ">") || element_size(&[previous]).is_some()))
            }
        }
    }

    /// The element size in Python's `array('I', […])`.
    fn type_code(&self) -> Option<usize> {
        match self.words[..] {
            [.., call, code] if call.ends_with("array") => {
                let sizes = [("b", 1), ("h", 2), ("i", 4), ("q", 8)];
                sizes.into_iter().find(|(name, _)| code.eq_ignore_ascii_case(name)).map(|(_, size)| size)
            }
            _ => None,
        }
    }

    fn is_quoted(&self) -> bool {
        self.name.is_some_and(|name| name.starts_with('"'))
    }

    fn declaration(&self, bracket: &str, previous: &str) -> Declaration<'a> {
        let size = self.type_code().or_else(|| element_size(&self.words));
        let is_foreign =
            self.words.iter().any(|word| matches!(*word, "struct" | "float" | "double" | "f32" | "f64" | "bool"));
        Declaration {
            name: self.name.filter(|_| self.is_named || bracket == "{").map(|name| name.trim_matches('"')),
            size,
            is_foreign,
            is_certain: size.is_some() || bracket == "{",
            is_argument: previous == "(",
        }
    }
}

fn awaits(previous: &str, next: &str) -> bool {
    matches!(next, "{" | "=") || (next == "[" && matches!(previous, "=" | "("))
}

/// Moves past the opening bracket of the next initialiser, and shows `other` each token before it.
pub(super) fn next_array<'a>(
    text: &str,
    tokens: &mut Tokens<'a>,
    other: &mut dyn FnMut(Piece<'a>),
) -> Option<Declaration<'a>> {
    let mut statement = Statement::default();
    let mut previous = tokens.0.to(0);
    while let Some(token) = tokens.next() {
        // What an earlier line says is no part of the type, unless that line awaits its bracket.
        if text[previous.end()..token.start].contains('\n') && !awaits(previous.text, token.text) {
            statement = Statement::default();
        }
        match token.text {
            "{" | "[" | "(" if statement.opens(token.text, previous.text, tokens.clone()) => {
                return Some(statement.declaration(token.text, previous.text));
            }
            "=" => (statement.is_named, statement.assigns) = (true, true),
            "[" => statement.is_named = true,
            ":" if !tokens.0.text.starts_with(':') && previous.text != ":" => statement.is_named = true,
            ";" if !statement.assigns && statement.is_named => {}
            ";" | "}" => statement = Statement::default(),
            // A key of JSON.
            key if key.len() > 2 && key.starts_with('"') && tokens.0.text.starts_with(':') => {
                statement = Statement { name: Some(key), ..Statement::default() };
            }
            word if is_name(word) && statement.words.len() < 64 => {
                statement.words.push(word);
                statement.name = if statement.is_named { statement.name } else { Some(word) };
            }
            _ => {}
        }
        other(token);
        previous = token;
    }
    None
}

/// Moves past the arguments that follow an array in a call, and returns the size that a `dtype` among them gives.
pub(super) fn trailing_size(tokens: &mut Tokens) -> Option<usize> {
    let (mut depth, mut size) = (1, None);
    let mut ahead = tokens.clone();
    for _ in 0..32 {
        match ahead.next()?.text.trim_matches(['"', '<']) {
            "(" => depth += 1,
            ")" if depth == 1 => {
                *tokens = ahead;
                break;
            }
            ")" => depth -= 1,
            "u1" | "i1" => size = Some(1),
            "u2" | "i2" => size = Some(2),
            "u4" | "i4" => size = Some(4),
            "u8" | "i8" => size = Some(8),
            word if is_name(word) => size = size.or(element_size(&[word])),
            _ => {}
        }
    }
    size
}

/// The bytes of the integer type that some words name, in any of the usual languages.
pub(super) fn element_size(words: &[&str]) -> Option<usize> {
    let size = |word: &&str| {
        let word = word.rsplit('.').next()?.trim_start_matches('_').trim_end_matches("_t").to_ascii_lowercase();
        let word = word.trim_start_matches("big").trim_end_matches("of").trim_end_matches("array");
        let signed = word.strip_prefix('u').unwrap_or(word);
        match signed.trim_start_matches("int").trim_start_matches('i') {
            "8" | "char" | "byte" | "bytes" => Some(1),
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
