//! Reads the words and numbers of one line.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use core::ops::RangeInclusive;

/// What is wrong with a line, and at which byte of it.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub at: usize,
    pub message: String,
}

/// An integer, and how it depends on labels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Value {
    pub number: i64,
    /// 1 for an address, 0 for a plain number or for the distance between two labels.
    pub labels: i64,
}

pub(crate) type Symbols = BTreeMap<String, Value>;
type Names<'a> = &'a dyn Fn(&str) -> Option<i64>;

/// Brackets and signs nest no deeper, which bounds the stack.
const DEEPEST: u32 = 64;

/// Binary operators with their precedence, which is that of the GNU assembler. Longer spellings come first.
const OPERATORS: [(&str, u8); 10] =
    [("<<", 3), (">>", 3), ("*", 3), ("/", 3), ("%", 3), ("|", 2), ("&", 2), ("^", 2), ("+", 1), ("-", 1)];

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    text: &'a str,
    pub at: usize,
    symbols: &'a Symbols,
    /// The offset of the line's first byte of code.
    here: usize,
    /// Whether anything read so far depends on a label.
    pub saw_label: bool,
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

pub(crate) fn is_symbol_byte(byte: u8) -> bool {
    is_word_byte(byte) || byte == b'.' || byte == b'$'
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, at: usize, symbols: &'a Symbols, here: usize) -> Self {
        Self { text, at, symbols, here, saw_label: false }
    }

    /// Skips spaces, and returns what is left.
    pub fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    /// Where the next thing starts.
    pub fn start(&mut self) -> usize {
        self.rest();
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

    pub fn eat(&mut self, symbol: char) -> bool {
        let found = self.rest().starts_with(symbol);
        self.at += usize::from(found);
        found
    }

    pub fn expect(&mut self, symbol: char) -> Result<bool, Fault> {
        if self.eat(symbol) { Ok(true) } else { Err(self.fault(format!("expected `{symbol}`"))) }
    }

    fn take_while(&mut self, belongs: impl Fn(u8) -> bool) -> &'a str {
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

    pub fn eat_word(&mut self, word: &str) -> bool {
        self.attempt(|text| text.word().eq_ignore_ascii_case(word))
    }

    /// Takes `keyword:`. An empty keyword is always there.
    pub fn keyword(&mut self, keyword: &str) -> bool {
        keyword.is_empty() || self.attempt(|text| text.eat_word(keyword) && text.eat(':'))
    }

    /// Takes `name(`.
    pub fn call(&mut self, name: &str) -> bool {
        self.attempt(|text| text.eat_word(name) && text.eat('('))
    }

    /// Whether an expression comes next.
    pub fn at_number(&mut self) -> bool {
        let starts = self.rest().starts_with(|c: char| c.is_ascii_digit() || "-+~(.".contains(c));
        let name = { *self }.symbol();
        starts || self.symbols.contains_key(name) || self.rest()[name.len()..].starts_with('@')
    }

    pub fn integer_in(&mut self, range: RangeInclusive<i64>) -> Result<i64, Fault> {
        self.integer_with(&|_| None, range)
    }

    /// An integer in whose expression some more names have values.
    pub fn integer_with(&mut self, names: Names, range: RangeInclusive<i64>) -> Result<i64, Fault> {
        let at = self.start();
        let number = Self::absolute(at, self.binary(names, 0, 0)?)?;
        if range.contains(&number) {
            return Ok(number);
        }
        let (low, high) = range.into_inner();
        let expected = if low == high { format!("only {low}") } else { format!("{low} to {high}") };
        Err(Fault { at, message: format!("{number} is out of range: this takes {expected}") })
    }

    /// An integer; `term` stops before any operator, for use between the bars of an absolute value.
    pub fn integer(&mut self, term: bool) -> Result<i64, Fault> {
        let at = self.start();
        Self::absolute(at, self.binary(&|_| None, if term { u8::MAX } else { 0 }, 0)?)
    }

    pub fn expression(&mut self) -> Result<Value, Fault> {
        self.binary(&|_| None, 0, 0)
    }

    fn absolute(at: usize, value: Value) -> Result<i64, Fault> {
        let message = "the address of a label needs a relocation, and relocations are not supported";
        if value.labels == 0 { Ok(value.number) } else { Err(Fault { at, message: message.into() }) }
    }

    /// A label, or a number of dwords from the next instruction.
    pub fn branch_offset(&mut self) -> Result<u16, Fault> {
        let (at, value) = (self.start(), self.expression()?);
        let bytes = value.number.wrapping_sub(self.here as i64 + 4);
        let message = match value.labels {
            0 if (-0x8000..=0xffff).contains(&value.number) => return Ok(value.number as u16),
            0 => "a branch offset has 16 bits",
            _ if bytes % 4 != 0 => "the target is not a whole number of dwords away",
            _ => match i16::try_from(bytes / 4) {
                Ok(dwords) => return Ok(dwords as u16),
                Err(_) => "the target is too far: a branch reaches 32,767 dwords each way",
            },
        };
        Err(Fault { at, message: message.into() })
    }

    fn binary(&mut self, names: Names, weakest: u8, depth: u32) -> Result<Value, Fault> {
        let mut left = self.unary(names, depth)?;
        loop {
            let rest = self.rest();
            let Some(&(operator, strength)) =
                OPERATORS.iter().find(|(text, strength)| *strength > weakest && rest.starts_with(text))
            else {
                return Ok(left);
            };
            let at = self.at;
            self.at += operator.len();
            let right = self.binary(names, strength, depth + 1)?;
            let (a, b) = (left.number, right.number);
            let labels = match operator {
                "+" => left.labels + right.labels,
                "-" => left.labels - right.labels,
                _ => Self::absolute(at, left).and(Self::absolute(at, right)).map(|_| 0)?,
            };
            let number = match operator {
                "+" => Some(a.wrapping_add(b)),
                "-" => Some(a.wrapping_sub(b)),
                "*" => Some(a.wrapping_mul(b)),
                "/" => a.checked_div(b),
                "%" => a.checked_rem(b),
                "<<" => u32::try_from(b).ok().and_then(|b| a.checked_shl(b)),
                ">>" => u32::try_from(b).ok().and_then(|b| (a as u64).checked_shr(b)).map(|shifted| shifted as i64),
                "|" => Some(a | b),
                "&" => Some(a & b),
                _ => Some(a ^ b),
            };
            left = Value {
                number: number.ok_or_else(|| Fault { at, message: format!("{a} {operator} {b} has no value") })?,
                labels,
            };
        }
    }

    fn unary(&mut self, names: Names, depth: u32) -> Result<Value, Fault> {
        if depth > DEEPEST {
            return Err(self.fault("this expression is nested too deeply"));
        }
        if self.eat('(') {
            let value = self.binary(names, 0, depth + 1)?;
            return self.expect(')').map(|_| value);
        }
        if let Some(sign) = ['-', '~', '+'].into_iter().find(|sign| self.eat(*sign)) {
            let value = self.unary(names, depth + 1)?;
            let number = if sign == '-' { value.number.wrapping_neg() } else { !value.number };
            return Ok(if sign == '+' { value } else { Value { number, labels: -value.labels } });
        }
        let (at, name) = (self.start(), self.symbol());
        let value = match name {
            _ if self.rest().starts_with('@') => {
                Err(format!("`{name}@…` asks for a relocation, and relocations are not supported"))
            }
            "" => Err("expected a number".into()),
            "." => Ok(Value { number: self.here as i64, labels: 1 }),
            _ if name.starts_with(|c: char| c.is_ascii_digit()) => parse_integer(name)
                .map(|number| Value { number, labels: 0 })
                .ok_or_else(|| format!("`{name}` is not an integer of up to 64 bits")),
            _ => {
                let own = names(name).map(|number| Value { number, labels: 0 });
                own.or(self.symbols.get(name).copied()).ok_or_else(|| format!("`{name}` is not defined"))
            }
        };
        self.saw_label |= value.as_ref().is_ok_and(|value| value.labels != 0);
        value.map_err(|message| Fault { at, message })
    }

    /// A number with a point or an exponent.
    pub fn float(&mut self) -> Option<f64> {
        let rest = self.rest();
        let bytes = rest.as_bytes();
        let is_sign = |index: usize| {
            b"+-".contains(&bytes[index]) && (index == 0 || bytes[index - 1].eq_ignore_ascii_case(&b'e'))
        };
        let length = (0..bytes.len()).take_while(|index| is_symbol_byte(bytes[*index]) || is_sign(*index)).count();
        let text = &rest[..length];
        let is_float = text.contains(['.', 'e', 'E']) && text.contains(|c: char| c.is_ascii_digit());
        let value = text.parse().ok().filter(|_| is_float)?;
        self.at += length;
        Some(value)
    }
}

/// Decimal, `0x` for hex, `0b` for binary, and a leading 0 for octal.
fn parse_integer(text: &str) -> Option<i64> {
    let (digits, radix) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&text[2..], 16),
        [b'0', b'b' | b'B', ..] => (&text[2..], 2),
        [b'0', _, ..] => (&text[1..], 8),
        _ => (text, 10),
    };
    u64::from_str_radix(digits, radix).ok().map(|value| value as i64)
}
