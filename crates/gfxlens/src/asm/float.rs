//! Reads a decimal number as the nearest double.
//!
//! `str::parse` gives the same results, but its table of powers is 4% of the WebAssembly download.

use alloc::vec::Vec;

/// Digits past these cannot change the rounding, but for whether any is not zero.
const MOST_DIGITS: usize = 800;

/// Takes what `f64::from_str` takes, less `inf` and `nan`.
pub(super) fn parse(text: &str) -> Option<f64> {
    let (is_negative, text) = split_sign(text);
    let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let (is_small, exponent) = split_sign(exponent);
    let all_digits = [whole, fraction, exponent].iter().all(|part| part.bytes().all(|byte| byte.is_ascii_digit()));
    if !all_digits || exponent.is_empty() || whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let exponent = exponent.bytes().fold(0, |sum: i64, digit| (sum * 10 + i64::from(digit - b'0')).min(1 << 40));
    let significant = whole.bytes().chain(fraction.bytes()).map(|digit| digit - b'0').skip_while(|&digit| digit == 0);
    let magnitude =
        significant.clone().count() as i64 - fraction.len() as i64 + if is_small { -exponent } else { exponent };

    let mut digits: Vec<u8> = significant.clone().take(MOST_DIGITS).collect();
    digits.extend(significant.skip(MOST_DIGITS).find(|&digit| digit != 0));
    digits.reverse();
    let value = match magnitude {
        _ if digits.is_empty() => 0.0,
        ..-330 => 0.0,
        310.. => f64::INFINITY,
        _ => nearest(digits, magnitude),
    };
    Some(if is_negative { -value } else { value })
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['+', '-']).unwrap_or(text))
}

/// The double nearest to 0.DIGITS × 10^`magnitude`. The digits come lowest first.
fn nearest(mut digits: Vec<u8>, magnitude: i64) -> f64 {
    // Scale by 2^shift, exactly, so that the whole part has some 64 bits. Halving is times 5, with the point moved.
    let shift = 64 - magnitude * 3322 / 1000;
    let places = digits.len() as i64 - magnitude - shift.min(0);
    let (base, mut left) = (if shift < 0 { 5u64 } else { 2 }, shift.unsigned_abs() as u32);
    while left > 0 {
        let step = left.min(24);
        multiply(&mut digits, base.pow(step));
        left -= step;
    }
    let (fraction, whole) = digits.split_at(places.max(0) as usize);
    let whole = whole.iter().rfold(0, |sum, &digit| sum * 10 + u128::from(digit)) * 10u128.pow((-places).max(0) as u32);
    let scaled = whole | u128::from(fraction.iter().any(|&digit| digit != 0));

    // Keep 53 bits, or fewer for a subnormal, and round a tie to even. A carry rightly runs into the exponent.
    let dropped = (i64::from(scaled.ilog2()) - 52).max(shift - 1074);
    let rounded = (scaled + (1 << (dropped - 1)) - 1 + (scaled >> dropped & 1)) >> dropped;
    let bits = (((dropped - shift + 1074) as u64) << 52) + rounded as u64;
    f64::from_bits(bits.min(f64::INFINITY.to_bits()))
}

fn multiply(digits: &mut Vec<u8>, factor: u64) {
    let mut carry = 0;
    for digit in digits.iter_mut() {
        carry += u64::from(*digit) * factor;
        (*digit, carry) = ((carry % 10) as u8, carry / 10);
    }
    while carry > 0 {
        digits.push((carry % 10) as u8);
        carry /= 10;
    }
}

#[cfg(test)]
mod tests {
    use alloc::format;

    fn agrees(text: &str) {
        assert_eq!(super::parse(text).map(f64::to_bits), text.parse().ok().map(f64::to_bits), "{text}");
    }

    #[test]
    fn edge_cases_agree_with_the_standard_library() {
        let texts = "0.0 -0.0 +1. .5 1E3 1e+3 007.100 0e999 1e-400 1e400 1e99999999999999999999 . e1 1e 1e+ --1.0 1.2.3 1e1.5 1_0.0 \
            9007199254740993.0 9007199254740995.0 9007199254740993.00000000001 1.7976931348623157e308 1.7976931348623159e308 \
            9.99e308 4.9e-324 2.4703282292062327e-324 2.4703282292062328e-324 2.2250738585072011e-308 1e-331 9e-330";
        texts.split_whitespace().chain([""]).for_each(agrees);
        agrees(&format!("9007199254740993.{}1", "0".repeat(2000)));
        agrees(&format!("0.{}1e2001", "0".repeat(2000)));
    }

    #[test]
    fn seeded_doubles_of_every_size_agree_with_the_standard_library() {
        let mut state = 1u64;
        for round in 0..6000 {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            let value = f64::from_bits(state);
            if value.is_finite() {
                agrees(&format!("{value:.0$e}", round % 30));
            }
        }
    }
}
