//! Reads the words of one line.

use alloc::format;
use alloc::string::String;

use super::term::Scope;

/// What is wrong with a line, and at which byte of it.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub at: usize,
    pub message: String,
}

/// An expression whose value has to wait for the end of the source.
#[derive(Clone, Copy)]
pub(crate) struct Late<'a> {
    pub at: usize,
    pub text: &'a str,
}

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    text: &'a str,
    pub at: usize,
    pub scope: &'a dyn Scope,
    pub late: Option<Late<'a>>,
}

/// For each byte: 2 if a word can have it, and 1 if only a symbol can.
static RANKS: [u8; 256] = {
    let (mut ranks, mut byte) = ([0; 256], 0u8);
    while byte.is_ascii() {
        ranks[byte as usize] = match byte {
            b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'_' => 2,
            b'.' | b'$' | b'?' => 1,
            _ => 0,
        };
        byte += 1;
    }
    ranks
};

fn is_word_byte(byte: u8) -> bool {
    RANKS[usize::from(byte)] == 2
}

pub(crate) fn is_symbol_byte(byte: u8) -> bool {
    RANKS[usize::from(byte)] != 0
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, at: usize, scope: &'a dyn Scope) -> Self {
        Self { text, at, scope, late: None }
    }

    /// Skips spaces, and returns what is left.
    #[inline]
    pub fn rest(&mut self) -> &'a str {
        self.peek();
        &self.text[self.at..]
    }

    /// Skips spaces, and returns the next byte; 0 at the end.
    #[inline(always)]
    pub fn peek(&mut self) -> u8 {
        match self.text.as_bytes().get(self.at) {
            Some(&byte) if byte.is_ascii_graphic() => byte,
            Some(b' ')
                if let Some(&byte) = self.text.as_bytes().get(self.at + 1).filter(|own| own.is_ascii_graphic()) =>
            {
                self.at += 1;
                byte
            }
            Some(_) => self.skip_spaces(),
            None => 0,
        }
    }

    fn skip_spaces(&mut self) -> u8 {
        let rest = self.text[self.at..].trim_ascii_start();
        let rest =
            if rest.bytes().next().is_some_and(|byte| !byte.is_ascii_graphic()) { rest.trim_start() } else { rest };
        self.at = self.text.len() - rest.len();
        rest.bytes().next().unwrap_or(0)
    }

    /// What has been read since a place.
    pub fn since(&self, start: usize) -> &'a str {
        &self.text[start..self.at]
    }

    pub fn expect_end(&mut self) -> Result<(), Fault> {
        if self.rest().is_empty() { Ok(()) } else { Err(self.fault("expected the end of the line")) }
    }

    /// Where the next thing starts.
    #[inline]
    pub fn start(&mut self) -> usize {
        self.peek();
        self.at
    }

    pub fn fault(&mut self, message: impl Into<String>) -> Fault {
        Fault { at: self.start(), message: message.into() }
    }

    /// Runs `read`, and stays in place if it finds nothing.
    pub fn attempt(&mut self, read: impl FnOnce(&mut Self) -> bool) -> bool {
        let mut ahead = *self;
        let found = read(&mut ahead);
        *self = if found { ahead } else { *self };
        found
    }

    /// Takes an ASCII character.
    #[inline]
    pub fn eat(&mut self, symbol: char) -> bool {
        // Adding the comparison's result to `at` is miscompiled by Rust 1.95: rust-lang/rust#158206.
        if self.peek() != symbol as u8 {
            return false;
        }
        self.at += 1;
        true
    }

    pub fn expect(&mut self, symbol: char) -> Result<bool, Fault> {
        if self.eat(symbol) { Ok(true) } else { Err(self.fault(format!("expected `{symbol}`"))) }
    }

    pub fn take_while(&mut self, belongs: impl Fn(u8) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.bytes().take_while(|byte| belongs(*byte)).count();
        self.at += length;
        &rest[..length]
    }

    /// Letters, digits and underscores; empty if none come next.
    pub fn word(&mut self) -> &'a str {
        self.take_while(is_word_byte)
    }

    /// A label's or a directive's name.
    pub fn symbol(&mut self) -> &'a str {
        self.take_while(is_symbol_byte)
    }

    #[inline]
    pub fn eat_word(&mut self, word: &str) -> bool {
        self.may_start_with(word) && self.attempt(|text| text.word().eq_ignore_ascii_case(word))
    }

    /// A quick look at two letters, which is all that most wrong guesses need.
    #[inline(always)]
    pub fn may_start_with(mut self, word: &str) -> bool {
        let fits = |index: usize, byte: u8| word.as_bytes().get(index).is_none_or(|own| (own ^ byte) & !0x20 == 0);
        fits(0, self.peek()) && fits(1, self.text.as_bytes().get(self.at + 1).copied().unwrap_or(0))
    }

    /// Takes `keyword:`. An empty keyword is always there.
    pub fn keyword(&mut self, keyword: &str) -> bool {
        keyword.is_empty()
            || self.may_start_with(keyword) && self.attempt(|text| text.eat_word(keyword) && text.eat(':'))
    }

    /// Takes `name(`.
    #[inline]
    pub fn call(&mut self, name: &str) -> bool {
        self.may_start_with(name) && self.attempt(|text| text.eat_word(name) && text.eat('('))
    }

    /// What is between double quotes, with its escapes as they are.
    pub fn quoted(&mut self) -> Option<&'a str> {
        let rest = self.rest();
        let length = quoted_length(rest.as_bytes())?;
        self.at += length;
        Some(&rest[1..length - 1])
    }

    /// A symbol's name, which can be in quotes.
    pub fn name(&mut self) -> &'a str {
        self.quoted().unwrap_or_else(|| self.symbol())
    }
}

/// The length, with both quotes, of the string that a text starts with.
pub(crate) fn quoted_length(text: &[u8]) -> Option<usize> {
    let (inside, mut at) = (text.strip_prefix(b"\"")?, 0);
    loop {
        at += match inside.get(at)? {
            b'"' => return Some(at + 2),
            b'\\' => 2,
            _ => 1,
        };
    }
}
