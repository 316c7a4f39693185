//! 16-bit floats, and floats as short text.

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

pub(crate) fn from_half(bits: u16) -> f64 {
    let (exponent, fraction) = (bits >> 10 & 31, u64::from(bits & 1023));
    let magnitude = match (exponent, fraction) {
        (31, 0) => f64::INFINITY,
        (31, _) => f64::NAN,
        (0, _) => fraction as f64 / 16_777_216.0,
        _ => ((fraction | 1024) << (exponent - 1)) as f64 / 16_777_216.0,
    };
    if bits >> 15 == 1 { -magnitude } else { magnitude }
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
