//! Ranges of an instruction's bits, and tests on them.

use std::fmt;

use crate::text::{Fallible, number};

/// Adjacent bits inside one dword. It is displayed as the core's `Span`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub low: u32,
    pub width: u32,
}

impl Span {
    /// `31:26`, or `15`.
    pub fn parse(text: &str) -> Fallible<Self> {
        let (high, low) = text.split_once(':').unwrap_or((text, text));
        let (high, low) = (number(high)?, number(low)?);
        if high < low || high / 32 != low / 32 || high >= 160 {
            return Err(format!("`{text}` is not a range of bits inside one dword"));
        }
        Ok(Self { low, width: high - low + 1 })
    }

    pub fn contains(self, other: Self) -> bool {
        other.width > 0 && self.low <= other.low && other.low + other.width <= self.low + self.width
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Span::new({},{})", self.low, self.width)
    }
}

/// The parts of one number, as the core's `Spans`.
pub(crate) fn joined(spans: &[Span]) -> Fallible<String> {
    let [a, b, c] = [0, 1, 2].map(|index| spans.get(index).copied().unwrap_or_default());
    if spans.len() > 3 { Err("a number has at most three parts".into()) } else { Ok(format!("Spans([{a},{b},{c}])")) }
}

pub(crate) fn each_bit(spans: &[Span]) -> impl Iterator<Item = u32> + '_ {
    spans.iter().flat_map(|span| span.low..span.low + span.width)
}

/// One flag for each bit of the longest instruction.
pub(crate) type Mask = [u32; 5];

pub(crate) fn mask(spans: &[Span]) -> Mask {
    place(spans, u32::MAX)
}

/// The bits of an instruction whose `spans`, most significant first, hold `value`. All ones fills any number of bits.
fn place(spans: &[Span], value: u32) -> Mask {
    let (mut words, mut rest) = (Mask::default(), value);
    for span in spans.iter().rev().filter(|span| span.width > 0) {
        words[span.low as usize / 32] |= (rest & (u32::MAX >> (32 - span.width))) << (span.low % 32);
        rest = if value == u32::MAX { value } else { rest.checked_shr(span.width).unwrap_or(0) };
    }
    words
}

/// The bits that must hold for a form or an encoding to apply. It is displayed as the core's `Guard`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Guard {
    pub mask: Mask,
    pub value: Mask,
}

impl Guard {
    pub fn require(&mut self, spans: &[Span], value: u32) {
        for (index, (mask, value)) in mask(spans).into_iter().zip(place(spans, value)).enumerate() {
            self.mask[index] |= mask;
            self.value[index] |= value;
        }
    }

    /// Whether both can hold at once.
    pub fn agrees(&self, other: &Self) -> bool {
        (0..self.mask.len())
            .all(|index| (self.value[index] ^ other.value[index]) & self.mask[index] & other.mask[index] == 0)
    }
}

impl fmt::Display for Guard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Guard{{mask:{:?},value:{:?}}}", &self.mask[..4], &self.value[..4])
    }
}
