//! Reads numbers and expressions.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::cursor::{Cursor, Fault, Late, is_symbol_byte};
use super::term::{Open, Operator, Term, Value, evaluate};

type Names<'a> = &'a dyn Fn(&str) -> Option<i64>;
type Terms<'a> = Vec<Term<&'a str>>;

/// Brackets and signs nest no deeper, which bounds the stack.
const DEEPEST: u32 = 200;
/// A term takes a dozen times the memory of its text.
const MOST_TERMS: usize = 1 << 18;
/// Stronger than any operator, so that only one term is read.
const ONE_TERM: u8 = u8::MAX;
const RELOCATIONS: [&str; 9] =
    ["rel32@lo", "rel32@hi", "rel64", "abs32@lo", "abs32@hi", "abs64", "gotpcrel", "gotpcrel32@lo", "gotpcrel32@hi"];

/// The operator that a text starts with, its length, and its precedence, which is that of the GNU assembler.
fn operator(text: &str) -> Option<(Operator, usize, u8)> {
    Some(match text.as_bytes() {
        [b'|', b'|', ..] => (Operator::Either, 2, 1),
        [b'&', b'&', ..] => (Operator::Both, 2, 2),
        [b'=', b'=', ..] => (Operator::Equal, 2, 3),
        [b'!', b'=', ..] | [b'<', b'>', ..] => (Operator::Unequal, 2, 3),
        [b'<', b'=', ..] => (Operator::AtMost, 2, 3),
        [b'>', b'=', ..] => (Operator::AtLeast, 2, 3),
        [b'<', b'<', ..] => (Operator::ShiftLeft, 2, 6),
        [b'>', b'>', ..] => (Operator::ShiftRight, 2, 6),
        [b'<', ..] => (Operator::Less, 1, 3),
        [b'>', ..] => (Operator::Greater, 1, 3),
        [b'+', ..] => (Operator::Add, 1, 4),
        [b'-', ..] => (Operator::Subtract, 1, 4),
        [b'|', ..] => (Operator::Or, 1, 5),
        [b'!', ..] => (Operator::OrNot, 1, 5),
        [b'&', ..] => (Operator::And, 1, 5),
        [b'^', ..] => (Operator::Xor, 1, 5),
        [b'*', ..] => (Operator::Multiply, 1, 6),
        [b'/', ..] => (Operator::Divide, 1, 6),
        [b'%', ..] => (Operator::Remainder, 1, 6),
        _ => return None,
    })
}

fn function(name: &str) -> Option<Operator> {
    Some(match name {
        "max" => Operator::Max,
        "or" => Operator::Or,
        "alignto" => Operator::AlignTo,
        "extrasgprs" | "totalnumvgprs" | "occupancy" | "instprefsize" => Operator::Unsupported,
        _ => return None,
    })
}

impl<'a> Cursor<'a> {
    /// Whether an expression comes next. A word that is not a symbol so far is taken for something else.
    pub fn at_number(&mut self) -> bool {
        if self.rest().starts_with(|c: char| c.is_ascii_digit() || "-+~!(.'".contains(c)) {
            return true;
        }
        let mut ahead = *self;
        let name = ahead.name();
        let is_defined = || !matches!(self.scope.value(name), Ok(None)) || self.scope.foresee(name).is_some();
        !name.is_empty() && (ahead.eat('@') || function(name).is_some() && ahead.eat('(') || is_defined())
    }

    pub fn integer_in(&mut self, range: RangeInclusive<i64>) -> Result<i64, Fault> {
        self.integer_with(&|_| None, range)
    }

    /// An integer in whose expression some more names have values.
    pub fn integer_with(&mut self, names: Names, range: RangeInclusive<i64>) -> Result<i64, Fault> {
        let at = self.start();
        let number = self.known(names, 0, true)?.number;
        if range.contains(&number) {
            return Ok(number);
        }
        let (low, high) = range.into_inner();
        let expected = if low == high { format!("only {low}") } else { format!("{low} to {high}") };
        Err(Fault { at, message: format!("{number} is out of range: this takes {expected}") })
    }

    /// An integer; `term` stops before any operator, for use between the bars of an absolute value.
    pub fn integer(&mut self, term: bool) -> Result<i64, Fault> {
        Ok(self.distance(term)?.number)
    }

    /// The same, and whether it depends on labels.
    pub fn distance(&mut self, term: bool) -> Result<Value, Fault> {
        self.known(&|_| None, if term { ONE_TERM } else { 0 }, true)
    }

    /// An integer that owes nothing to later lines, as a condition must be.
    pub fn settled(&mut self) -> Result<i64, Fault> {
        Ok(self.known(&|_| None, 0, false)?.number)
    }

    fn known(&mut self, names: Names, weakest: u8, looks_ahead: bool) -> Result<Value, Fault> {
        if let Some(number) = self.lone_integer() {
            return Ok(Value::plain(number));
        }
        let (at, scope, mut terms, mut missing) = (self.start(), self.scope, Vec::new(), None);
        self.binary(weakest, 0, &mut terms)?;
        let value = evaluate(&terms, |name| {
            let own = names(name).map(Value::plain).or(scope.value(name)?);
            let found = own.or_else(|| looks_ahead.then(|| scope.foresee(name)).flatten());
            missing = missing.or(found.is_none_or(|value| value.open != Open::No).then_some((name, found.is_some())));
            Ok(found)
        });
        let message = match (value, missing) {
            (Err(message), _) => message,
            (Ok(value), _) if value.open == Open::No && value.labels == 0 => return Ok(value),
            (_, Some((name, false))) => format!("`{name}` is not defined before this line"),
            (_, Some((name, true))) => format!("`{name}` depends on a symbol that is not defined before this line"),
            _ => "an address needs a relocation, which only a 32-bit literal or data can have".into(),
        };
        Err(Fault { at, message })
    }

    /// A plain number, or else `None`, with the expression left in `late` for the end of the source.
    pub fn now_or_late(&mut self) -> Result<Option<i64>, Fault> {
        if let Some(number) = self.lone_integer() {
            return Ok(Some(number));
        }
        let (at, terms) = (self.start(), self.terms()?);
        let value = evaluate(&terms, |name| self.scope.value(name)).map_err(|message| Fault { at, message })?;
        if value.is_plain() {
            return Ok(Some(value.number));
        }
        let late = Late { at, text: self.since(at).trim_end() };
        match self.late.replace(late) {
            Some(earlier) if earlier.text != late.text => {
                Err(Fault { at, message: "an instruction has room for one literal, and this is a second value".into() })
            }
            _ => Ok(None),
        }
    }

    /// A number of dwords from the next instruction, or 0 for a label, whose distance is filled in later.
    pub fn branch_offset(&mut self) -> Result<u16, Fault> {
        let at = self.start();
        match self.now_or_late()?.unwrap_or(0) {
            number @ -0x8000..=0xffff => Ok(number as u16),
            _ => Err(Fault { at, message: "a branch offset has 16 bits".into() }),
        }
    }

    /// Nearly every expression is one number, which needs no list of terms.
    fn lone_integer(&mut self) -> Option<i64> {
        let mut ahead = *self;
        let number = parse_integer(ahead.symbol()).filter(|_| operator(ahead.rest()).is_none())?;
        *self = ahead;
        Some(number)
    }

    pub fn terms(&mut self) -> Result<Terms<'a>, Fault> {
        let mut terms = Vec::new();
        self.binary(0, 0, &mut terms)?;
        self.relocation(&mut terms).map(|()| terms)
    }

    /// `@rel32@lo` or the like, after a symbol or a whole expression.
    fn relocation(&mut self, terms: &mut Terms<'a>) -> Result<(), Fault> {
        let at = self.start();
        if self.eat('@') {
            let kind = self.take_while(|byte| is_symbol_byte(byte) || byte == b'@');
            if !RELOCATIONS.iter().any(|own| own.eq_ignore_ascii_case(kind)) {
                let message = format!("`@{kind}` is not one of the relocations: {}", RELOCATIONS.join(", "));
                return Err(Fault { at, message });
            }
            terms.push(Term::Relocated);
        }
        Ok(())
    }

    fn binary(&mut self, weakest: u8, depth: u32, terms: &mut Terms<'a>) -> Result<(), Fault> {
        self.unary(depth, terms)?;
        while let Some((operator, length, strength)) = operator(self.rest()).filter(|(.., own)| *own > weakest) {
            self.at += length;
            self.binary(strength, depth + 1, terms)?;
            terms.push(Term::Operator(operator));
        }
        Ok(())
    }

    fn unary(&mut self, depth: u32, terms: &mut Terms<'a>) -> Result<(), Fault> {
        if depth > DEEPEST {
            return Err(self.fault("this expression is nested too deeply"));
        } else if terms.len() > MOST_TERMS {
            return Err(self.fault("this expression is too long"));
        }
        let Some(sign) = ['(', '[', '-', '+', '~', '!'].into_iter().find(|sign| self.eat(*sign)) else {
            return self.primary(depth, terms);
        };
        if let '(' | '[' = sign {
            self.binary(0, depth + 1, terms)?;
            return self.expect(if sign == '(' { ')' } else { ']' }).map(drop);
        }
        terms.push(Term::Number(0));
        self.unary(depth + 1, terms)?;
        match sign {
            '-' => terms.push(Term::Operator(Operator::Negate)),
            '+' => terms.push(Term::Operator(Operator::Add)),
            '~' => terms.push(Term::Operator(Operator::OrNot)),
            _ => terms.extend([Term::Operator(Operator::Equal), Term::Number(1), Term::Operator(Operator::And)]),
        }
        Ok(())
    }

    fn primary(&mut self, depth: u32, terms: &mut Terms<'a>) -> Result<(), Fault> {
        let at = self.start();
        // In an expression, a float stands for the bits of its double.
        if let Some(number) = self.character().or_else(|| self.float().map(|float| float.to_bits() as i64)) {
            terms.push(Term::Number(number));
            return Ok(());
        }
        let name = self.name();
        let is_local = name.strip_suffix(['b', 'f']).is_some_and(|stem| stem.bytes().all(|byte| byte.is_ascii_digit()));
        if name.is_empty() {
            return Err(Fault { at, message: "expected a number".into() });
        } else if name.starts_with(|c: char| c.is_ascii_digit()) && !is_local {
            let fault = || Fault { at, message: format!("`{name}` is not an integer of up to 64 bits") };
            terms.push(Term::Number(parse_integer(name).ok_or_else(fault)?));
        } else if let Some(operator) = function(name).filter(|_| self.eat('(')) {
            self.binary(0, depth + 1, terms)?;
            while self.eat(',') {
                self.binary(0, depth + 1, terms)?;
                terms.push(Term::Operator(operator));
            }
            self.expect(')')?;
        } else {
            terms.push(Term::Symbol(name));
            self.relocation(terms)?;
        }
        Ok(())
    }

    /// `'a'` or `'\n'`
    fn character(&mut self) -> Option<i64> {
        let (byte, length) = match *self.rest().as_bytes() {
            [b'\'', b'\\', escaped, b'\'', ..] => (control_character(escaped).unwrap_or(escaped), 4),
            [b'\'', byte, b'\'', ..] => (byte, 3),
            _ => return None,
        };
        self.at += length;
        Some(byte.into())
    }

    /// A number with a point or an exponent.
    pub fn float(&mut self) -> Option<f64> {
        let mut ahead = *self;
        let is_negative = ahead.eat('-');
        ahead.attempt(|text| !is_negative && text.eat('+'));
        let rest = ahead.rest();
        let bytes = rest.as_bytes();
        let is_hex = matches!(bytes, [b'0', b'x' | b'X', ..]);
        let exponent = if is_hex { b'p' } else { b'e' };
        if !matches!(bytes, [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]) {
            return None;
        }
        let is_sign = |index: usize| b"+-".contains(&bytes[index]) && bytes[index - 1].eq_ignore_ascii_case(&exponent);
        let text = &rest[..(0..bytes.len()).take_while(|at| is_symbol_byte(bytes[*at]) || is_sign(*at)).count()];
        if !text.bytes().any(|byte| byte == b'.' || byte.eq_ignore_ascii_case(&exponent)) {
            return None;
        }
        let value = if is_hex { parse_hex_float(&text[2..])? } else { text.parse().ok()? };
        self.at = ahead.at + text.len();
        Some(if is_negative { -value } else { value })
    }

    /// An integer of up to 128 bits, which no expression can have.
    pub fn wide_integer(&mut self) -> Result<u128, Fault> {
        let fault = self.fault("expected an integer of up to 128 bits");
        parse_wide_integer(self.symbol()).ok_or(fault)
    }

    /// The bytes of a string in quotes.
    pub fn string(&mut self) -> Result<Vec<u8>, Fault> {
        let text = self.quoted().ok_or_else(|| self.fault("expected a string in double quotes"))?;
        let (mut bytes, mut rest) = (Vec::new(), text);
        while let Some((before, after)) = rest.split_once('\\') {
            bytes.extend_from_slice(before.as_bytes());
            let (skip, radix, most) = if after.starts_with(['x', 'X']) { (1, 16, usize::MAX) } else { (0, 8, 3) };
            let digits = after[skip..].chars().take(most).map_while(|digit| digit.to_digit(radix));
            let (count, value) =
                digits.fold((0, 0u32), |(count, value), digit| (count + 1, value.wrapping_mul(radix) | digit));
            let plain = after
                .bytes()
                .next()
                .and_then(|byte| control_character(byte).or(b"\\\"".contains(&byte).then_some(byte)));
            let (byte, length) = match plain {
                _ if count > 0 => (value as u8, skip + count),
                Some(byte) => (byte, 1),
                None => return Err(self.fault("this string has an escape that does not exist")),
            };
            bytes.push(byte);
            rest = &after[length..];
        }
        bytes.extend_from_slice(rest.as_bytes());
        Ok(bytes)
    }

    pub fn string_text(&mut self) -> Result<String, Fault> {
        Ok(String::from_utf8_lossy(&self.string()?).into_owned())
    }
}

fn control_character(letter: u8) -> Option<u8> {
    b"btnfr".iter().position(|own| *own == letter).map(|index| b"\x08\t\n\x0c\r"[index])
}

/// Decimal, `0x` for hex, `0b` for binary, and a leading 0 for octal. C's suffixes mean nothing.
fn parse_integer(text: &str) -> Option<i64> {
    let (digits, radix) = digits_of(text);
    u64::from_str_radix(digits, radix).ok().map(|value| value as i64)
}

fn parse_wide_integer(text: &str) -> Option<u128> {
    let (digits, radix) = digits_of(text);
    u128::from_str_radix(digits, radix).ok()
}

fn digits_of(text: &str) -> (&str, u32) {
    let text = text.trim_end_matches(['l', 'L']);
    let text = text.strip_suffix(['u', 'U']).unwrap_or(text);
    match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&text[2..], 16),
        [b'0', b'b' | b'B', ..] => (&text[2..], 2),
        [b'0', _, ..] => (&text[1..], 8),
        _ => (text, 10),
    }
}

/// `1.8p1`, after its `0x`.
fn parse_hex_float(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once(['p', 'P'])?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mut digits = whole.chars().chain(fraction.chars());
    let mantissa = digits.try_fold(0u128, |sum, digit| Some(sum.checked_mul(16)? | u128::from(digit.to_digit(16)?)))?;
    let exponent = i64::from(exponent.parse::<i16>().ok()?) - 4 * fraction.len() as i64;
    let step = if exponent < 0 { 0.5 } else { 2.0 };
    Some((0..exponent.abs().min(2200)).fold(mantissa as f64, |value, _| value * step))
}
