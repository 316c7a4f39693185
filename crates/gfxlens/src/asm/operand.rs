//! Reads registers, constants and the modifiers around them.

use alloc::format;

use super::cursor::{Cursor, Fault};
use crate::codec::Register;
use crate::operand::{FIRST_VGPR, first_ttmp, sgpr_count, special, ttmp_count};
use crate::tables::Values;
use crate::target::Target;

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
pub(crate) struct Constant {
    pub number: Number,
    pub forced: Forced,
}

#[derive(Clone, Copy)]
pub(crate) enum Typed {
    /// With its half, if the text gives one: `true` for `.h`.
    Register(Register, Option<bool>),
    Constant(Constant),
}

pub(crate) struct Source {
    pub typed: Typed,
    pub neg: bool,
    pub abs: bool,
    pub sext: bool,
}

impl Cursor<'_> {
    /// A register or a constant, inside any of `-`, `neg()`, `||`, `abs()` and `sext()`.
    pub fn source(&mut self, target: Target) -> Result<Option<Source>, Fault> {
        let sext = self.call("sext");
        let neg_call = self.call("neg");
        // A minus before a number is that number's own.
        let minus = !neg_call && self.attempt(|text| text.eat('-') && !text.at_number());
        let (bars, abs_call) = (self.eat('|'), self.call("abs"));
        let typed = match self.register(target)? {
            Some((register, half)) => Typed::Register(register, half),
            None => match self.constant(bars)? {
                Some(constant) => Typed::Constant(constant),
                None => return Ok(None),
            },
        };
        for (is_open, close) in [(abs_call, ')'), (bars, '|'), (neg_call, ')'), (sext, ')')] {
            if is_open {
                self.expect(close)?;
            }
        }
        Ok(Some(Source { typed, neg: minus || neg_call, abs: bars || abs_call, sext }))
    }

    pub fn constant(&mut self, between_bars: bool) -> Result<Option<Constant>, Fault> {
        let wrapper =
            [("lit", Forced::Literal), ("lit64", Forced::Literal64)].into_iter().find(|(name, _)| self.call(name));
        if !self.at_number() {
            return Ok(None);
        }
        let saw_label = core::mem::take(&mut self.saw_label);
        let number = match self.float() {
            Some(value) => Number::Float(value),
            None => Number::Integer(self.integer(between_bars && wrapper.is_none())?),
        };
        // A distance between labels is always a literal, so that the size of the code does not depend on it.
        let usual = if self.saw_label { Forced::Literal } else { Forced::No };
        self.saw_label |= saw_label;
        if wrapper.is_some() {
            self.expect(')')?;
        }
        Ok(Some(Constant { number, forced: wrapper.map_or(usual, |(_, forced)| forced) }))
    }

    /// `v1`, `v1.h`, `s[4:7]`, `vcc`, or a list of consecutive registers such as `[s4,s5]`.
    pub fn register(&mut self, target: Target) -> Result<Option<(Register, Option<bool>)>, Fault> {
        let mut ahead = *self;
        let is_list = ahead.eat('[');
        let Some(mut register) = ahead.one_register(target)? else { return Ok(None) };
        while is_list && !ahead.eat(']') {
            ahead.expect(',')?;
            let at = ahead.start();
            let next = ahead
                .one_register(target)?
                .filter(|next| next.code == register.code + register.count && next.acc == register.acc);
            register.count +=
                next.ok_or(Fault { at, message: "the registers in this list must be consecutive".into() })?.count;
        }
        let half = [(".l", false), (".h", true)]
            .into_iter()
            .find(|(name, _)| ahead.attempt(|text| text.symbol().eq_ignore_ascii_case(name)));
        *self = ahead;
        Ok(Some((register, half.map(|(_, high)| high))))
    }

    fn one_register(&mut self, target: Target) -> Result<Option<Register>, Fault> {
        let (at, word) = (self.start(), self.word());
        let (file, digits) = word.split_at(word.find(|c: char| c.is_ascii_digit()).unwrap_or(word.len()));
        let files = [
            ("v", FIRST_VGPR, 256, false),
            ("s", 0, sgpr_count(target), false),
            ("a", FIRST_VGPR, 256, true),
            ("acc", FIRST_VGPR, 256, true),
            ("ttmp", first_ttmp(target), ttmp_count(target), false),
        ];
        let Some((name, base, size, acc)) = files.into_iter().find(|(name, ..)| name.eq_ignore_ascii_case(file)) else {
            return named_register(word, at, target);
        };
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
        if first >= size || base != FIRST_VGPR && last >= size {
            return Err(Fault {
                at,
                message: format!("{} has {name}0 to {name}{}", target.processor().name(), size - 1),
            });
        }
        Ok(Some(Register { code: base + first, count: last - first + 1, acc }))
    }
}

fn named_register(name: &str, at: usize, target: Target) -> Result<Option<Register>, Fault> {
    let tables = [(Values::REGISTER, 1), (Values::REGISTER_PAIR, 2)];
    for (values, count) in tables {
        if let Some(code) = values.find(target.processor(), name).filter(|code| special(*code, target).is_some()) {
            return Ok(Some(Register { code, count, acc: false }));
        }
    }
    if tables.iter().flat_map(|(values, _)| values.all()).any(|value| value.name.as_str().eq_ignore_ascii_case(name)) {
        return Err(Fault { at, message: format!("{} has no {name}", target.processor().name()) });
    }
    Ok(None)
}
