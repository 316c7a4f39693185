//! Floats of 16 bits and fewer, and floats as short text.

use alloc::format;
use alloc::string::String;

/// The bits of `value` as a 16-bit float with so many bits of fraction, rounded to even; `None` if it is too large.
pub(crate) fn narrow(value: f64, fraction_bits: u32) -> Option<u16> {
    let bias = (1 << (14 - fraction_bits)) - 1;
    let bits = value.to_bits();
    let exponent = (bits >> 52 & 0x7ff) as i32 - 1023 + bias;
    let significand = bits & ((1 << 52) - 1) | 1 << 52;
    // A result below the smallest normal number loses one more bit for each step down.
    let dropped = (52 - fraction_bits + (1 - exponent).max(0) as u32).min(63);
    let rounded = (significand + (1 << (dropped - 1)) - 1 + (significand >> dropped & 1)) >> dropped;
    let magnitude = rounded + (((exponent - 1).max(0) as u64) << fraction_bits);
    (magnitude >> fraction_bits <= 2 * bias as u64).then_some(magnitude as u16 | ((bits >> 63) as u16) << 15)
}

/// A binary float of up to 16 bits.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Format {
    pub exponent_bits: u8,
    pub fraction_bits: u8,
    pub bias: u8,
    pub specials: Specials,
}

/// The bits that are not numbers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Specials {
    /// The highest exponent is for infinity and NaN.
    Ieee,
    /// Only the highest exponent with the highest fraction is NaN.
    Finite,
    /// What would be -0 is NaN.
    Fnuz,
    Numbers,
}

impl Format {
    pub const HALF: Self = Self { exponent_bits: 5, fraction_bits: 10, bias: 15, specials: Specials::Ieee };

    /// The bit above the exponent, if `bits` has one, is the sign.
    pub fn value(self, bits: u16) -> f64 {
        let (one, top) = (1 << self.fraction_bits, (1 << self.exponent_bits) - 1);
        let (fraction, exponent) = (bits % one, (bits / one) & top);
        let is_negative = bits / one > top;
        let power = |exponent: u16| f64::from_bits(u64::from(1023 + exponent - u16::from(self.bias)) << 52);
        let magnitude = match self.specials {
            Specials::Ieee if exponent == top && fraction == 0 => f64::INFINITY,
            Specials::Ieee if exponent == top => f64::NAN,
            Specials::Finite if exponent == top && fraction == one - 1 => f64::NAN,
            Specials::Fnuz if is_negative && exponent == 0 && fraction == 0 => f64::NAN,
            _ => f64::from(fraction + if exponent == 0 { 0 } else { one }) / f64::from(one) * power(exponent.max(1)),
        };
        if is_negative { -magnitude } else { magnitude }
    }
}

pub(crate) fn from_half(bits: u16) -> f64 {
    Format::HALF.value(bits)
}

/// A float rounded to so many digits, with an exponent where it is very large or very small.
pub(crate) fn text(value: f64, digits: usize) -> String {
    let rounded: f64 = format!("{value:.0$e}", digits - 1).parse().unwrap_or(value);
    match rounded.abs() {
        f64::INFINITY => String::from(if value < 0.0 { "-infinity" } else { "infinity" }),
        size if size >= 10u64.pow(digits as u32) as f64 => format!("{rounded:e}"),
        _ => format!("{rounded:?}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_finite_half_survives_a_round_trip() {
        for bits in (0..=u16::MAX).filter(|bits| bits >> 10 & 31 != 31) {
            assert_eq!(narrow(from_half(bits), 10), Some(bits), "{bits:#x}");
        }
    }

    #[test]
    fn narrowing_rounds_to_even_and_refuses_overflow() {
        let halves = [2049.0, 2051.0, 65519.0, 65520.0, 1e-30].map(|value| narrow(value, 10));
        assert_eq!(halves, [Some(0x6800), Some(0x6802), Some(0x7bff), None, Some(0)]);
        assert_eq!(narrow(1.5, 7), Some(0x3fc0));
    }

    #[test]
    fn text_is_short() {
        let values = [f64::from(0.3f32), -1.0, 255.5, 0.00125, 9.999_999_99, 4_294_967_296.0, 1.5e-20, -0.0, f64::NAN];
        assert_eq!(
            values.map(|value| text(value, 7)),
            ["0.3", "-1.0", "255.5", "0.00125", "10.0", "4.294967e9", "1.5e-20", "-0.0", "NaN"]
        );
    }
}
