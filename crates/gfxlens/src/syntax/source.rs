//! Reads registers, constants and the modifiers around them.

use alloc::format;

use super::cursor::{Cursor, Fault};
use crate::isa::codes::{file_size, is_available};
use crate::isa::register::{NAMED_REGISTERS, RegisterFile, Registers};
use crate::isa::target::Target;
use crate::operand::{Half, InputModifiers};

const PREFIXES: [(&str, RegisterFile); 5] = [
    ("v", RegisterFile::Vector),
    ("s", RegisterFile::Scalar),
    ("a", RegisterFile::Accumulator),
    ("acc", RegisterFile::Accumulator),
    ("ttmp", RegisterFile::Trap),
];

/// Holds a literal's place until its value is known. No other operand is likely to share it.
const STAND_IN: i64 = 0x5a17_c3e9;

#[derive(Clone, Copy)]
pub(crate) enum Number {
    Integer(i64),
    Float(f64),
}

/// Whether the text insists on a literal.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Forced {
    No,
    Literal,
    Literal64,
}

#[derive(Clone, Copy)]
pub(crate) struct TypedConstant {
    pub number: Number,
    pub forced: Forced,
}

#[derive(Clone, Copy)]
pub(crate) enum Typed {
    /// With its half, if the text gives one.
    Registers(Registers, Option<Half>),
    Constant(TypedConstant),
}

pub(crate) struct Source {
    pub typed: Typed,
    pub modifiers: InputModifiers,
}

impl Cursor<'_> {
    /// A register or a constant, inside any of `-`, `neg()`, `||`, `abs()` and `sext()`.
    /// `waits` is the literal that an expression gets whose value comes later, if the operand can have one.
    pub fn source(&mut self, target: Target, waits: Option<Forced>) -> Result<Option<Source>, Fault> {
        let sext = self.call("sext");
        let neg_call = self.call("neg");
        // A minus before a number is that number's own. A register wins over a symbol of its name.
        let is_operand = |mut text: Self| {
            text.eat('|') || text.call("abs") || text.call("lit") || !matches!(text.register(target), Ok(None))
        };
        let minus = !neg_call && self.attempt(|text| text.eat('-') && is_operand(*text));
        let (bars, abs_call) = (self.eat('|'), self.call("abs"));
        let typed = match self.register(target)? {
            Some((register, half)) => Typed::Registers(register, half),
            None => match self.constant(bars, waits.filter(|_| !(sext || neg_call || minus || bars || abs_call)))? {
                Some(constant) => Typed::Constant(constant),
                None => return Ok(None),
            },
        };
        for (is_open, close) in [(abs_call, ')'), (bars, '|'), (neg_call, ')'), (sext, ')')] {
            if is_open {
                self.expect(close)?;
            }
        }
        Ok(Some(Source { typed, modifiers: InputModifiers { neg: minus || neg_call, abs: bars || abs_call, sext } }))
    }

    /// The short way to the commonest operands: `v1` or `s[4:7]`, in range and before a comma or the end.
    #[inline]
    pub(super) fn plain_register(&mut self, target: Target) -> Option<Registers> {
        let text = self.rest().as_bytes();
        let file = match text.first()? {
            b'v' => RegisterFile::Vector,
            b's' => RegisterFile::Scalar,
            _ => return None,
        };
        let (first, last, end) = if text.get(1) == Some(&b'[') {
            let (first, colon) = number(text, 2).filter(|(_, end)| text.get(*end) == Some(&b':'))?;
            let (last, bracket) = number(text, colon + 1).filter(|(_, end)| text.get(*end) == Some(&b']'))?;
            (first, last, bracket + 1)
        } else {
            number(text, 1).map(|(number, end)| (number, number, end))?
        };
        let fits = (first..first + 32).contains(&last) && u32::from(last) < file_size(file, target.processor());
        (fits && matches!(text.get(end), None | Some(b','))).then(|| {
            self.at += end;
            Registers::new(file, first, (last - first + 1) as u8)
        })
    }

    pub fn constant(&mut self, between_bars: bool, waits: Option<Forced>) -> Result<Option<TypedConstant>, Fault> {
        let wrapper =
            [("lit", Forced::Literal), ("lit64", Forced::Literal64)].into_iter().find(|(name, _)| self.call(name));
        if !(waits.is_some() && self.at_symbol() || self.at_number()) {
            return Ok(None);
        }
        // What depends on labels is always a literal, so that the size of the code does not depend on it.
        let (number, usual) = match (self.float(), waits) {
            (Some(value), _) => (Number::Float(value), Forced::No),
            (None, Some(literal)) => match self.now_or_late()? {
                Some(number) => (Number::Integer(number), Forced::No),
                None => (Number::Integer(STAND_IN), literal),
            },
            (None, None) => {
                let value = self.distance(between_bars && wrapper.is_none())?;
                (Number::Integer(value.number), if value.is_placed { Forced::Literal } else { Forced::No })
            }
        };
        if wrapper.is_some() {
            self.expect(')')?;
        }
        Ok(Some(TypedConstant { number, forced: wrapper.map_or(usual, |(_, forced)| forced) }))
    }

    /// Whether a word comes next that could be a symbol of another file, and is not shaped like a modifier.
    fn at_symbol(mut self) -> bool {
        let name = self.name();
        !name.is_empty() && name != "off" && !self.rest().starts_with([':', '(', '['])
    }

    /// `v1`, `v1.h`, `s[4:7]`, `vcc`, or a list of consecutive registers such as `[s4,s5]`.
    pub(super) fn register(&mut self, target: Target) -> Result<Option<(Registers, Option<Half>)>, Fault> {
        let mut ahead = *self;
        let is_list = ahead.eat('[');
        let Some(mut registers) = ahead.one_register(target)? else { return Ok(None) };
        while is_list && !ahead.eat(']') {
            ahead.expect(',')?;
            let at = ahead.start();
            let next =
                ahead.one_register(target)?.filter(|next| next.file == registers.file && next.first == registers.end());
            let count = next.and_then(|next| registers.count.checked_add(next.count));
            registers.count =
                count.ok_or(Fault { at, message: "the registers in this list must be consecutive".into() })?;
        }
        let halves = [(".l", Half::Low), (".h", Half::High)];
        let half = halves.into_iter().find(|(name, _)| {
            ahead.may_start_with(name) && ahead.attempt(|text| text.symbol().eq_ignore_ascii_case(name))
        });
        // `v0.x` can be a symbol.
        if half.is_none() && ahead.rest().starts_with(['.', '$']) && { *self }.at_number() {
            return Ok(None);
        }
        *self = ahead;
        Ok(Some((registers, half.map(|(_, half)| half))))
    }

    fn one_register(&mut self, target: Target) -> Result<Option<Registers>, Fault> {
        let (at, word) = (self.start(), self.word());
        if !word.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return Ok(None);
        }
        let (prefix, digits) = word.split_at(word.find(|c: char| c.is_ascii_digit()).unwrap_or(word.len()));
        let Some((name, file)) = PREFIXES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(prefix)) else {
            let is_symbol =
                word.contains(|c: char| c.is_ascii_uppercase()) && matches!(self.scope.value(word), Ok(Some(_)));
            return if is_symbol { Ok(None) } else { named_register(word, at, target) };
        };
        // LLVM's registers are in lower case, which leaves names such as `S1` to symbols.
        if name != prefix && matches!(self.scope.value(word), Ok(Some(_))) && !digits.is_empty() {
            return Ok(None);
        }
        let (first, last) = match digits.parse::<u32>() {
            Ok(number) => (number, number),
            Err(_) if digits.is_empty() && self.eat('[') => {
                let first = self.integer_in(0..=1023)?;
                let last = if self.eat(':') { self.integer_in(first..=first + 31)? } else { first };
                self.expect(']')?;
                (first as u32, last as u32)
            }
            Err(_) => return Ok(None),
        };
        // How far a tuple of vector registers may run is for the shared rules to say.
        let size = file_size(file, target.processor());
        if first >= size || !file.is_per_lane() && last >= size {
            return Err(Fault {
                at,
                message: format!("{} has {name}0 to {name}{}", target.processor().name(), size - 1),
            });
        }
        Ok(Some(Registers::new(file, first as u16, (last - first + 1) as u8)))
    }
}

fn named_register(name: &str, at: usize, target: Target) -> Result<Option<Registers>, Fault> {
    let found = NAMED_REGISTERS.iter().find_map(|own| {
        let mut names = [(own.name, 1), (own.alias, 1), (own.pair, 2)].into_iter().filter(|(text, _)| !text.is_empty());
        names
            .find(|(text, _)| text.len() == name.len() && text.as_str().eq_ignore_ascii_case(name))
            .map(|(_, count)| (own.register, count))
    });
    match found {
        Some((register, count)) if is_available(register, target) => {
            Ok(Some(Registers::new(register.file, register.number, count)))
        }
        Some(_) => Err(Fault { at, message: format!("{} has no {name}", target.processor().name()) }),
        None => Ok(None),
    }
}

/// Up to three digits at a place, and where they end. An octal number's leading 0 is taken alone.
fn number(text: &[u8], at: usize) -> Option<(u16, usize)> {
    let digits = text.get(at..)?.iter().take(if text.get(at) == Some(&b'0') { 1 } else { 3 });
    let each = |(value, end): (u16, usize), digit: &u8| (value * 10 + u16::from(digit - b'0'), end + 1);
    Some(digits.take_while(|byte| byte.is_ascii_digit()).fold((0, at), each)).filter(|(_, end)| *end > at)
}
