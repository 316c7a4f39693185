//! Fills in the templates of `spec/meanings.txt`, whose notation `docs/spec.md` gives.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

/// `template` with each `{…}` replaced by what it takes from `value`.
pub(super) fn fill(template: &str, value: i64) -> String {
    let (mut pieces, mut last) = (template.split('{'), value);
    let mut out = String::from(pieces.next().unwrap_or_default());
    for (inside, after) in pieces.filter_map(|piece| piece.split_once('}')) {
        let (expression, list) = inside.split_once(' ').unwrap_or((inside, ""));
        let names = list.split('/');
        match expression {
            "s" => out += if last == 1 { "" } else { "s" },
            "set" => out += &listed(names.enumerate().filter(|(bit, _)| value >> bit & 1 == 1).map(|(_, name)| name)),
            "formula" => out += &formula(value as u8),
            // With S2 at zero only the even bits of the table count.
            "formula2" => out += &formula((value as u8 & 0x55) * 3),
            "signed" => out += &(value as i16).to_string(),
            "hex" => out += &format!("{:#x}", evaluate(list, value)),
            _ if list.is_empty() => {
                last = evaluate(expression, value);
                out += &last.to_string();
            }
            _ => out += names.clone().nth(evaluate(expression, value) as usize).unwrap_or("reserved"),
        }
        out += after;
    }
    out
}

/// `5:0+1*64`: some bits or the whole value, then sums, products and shifts of 1 from left to right.
fn evaluate(expression: &str, value: i64) -> i64 {
    let number = |text: &str| text.parse::<i64>().unwrap_or(0);
    let (bits, mut rest) = expression.split_at(expression.find(['+', '*', '^']).unwrap_or(expression.len()));
    let mut result = match bits.split_once(':') {
        Some((high, low)) => (value & ((2 << number(high)) - 1)) >> number(low),
        None => value,
    };
    while let Some((operator, after)) = rest.split_at_checked(1) {
        let (operand, after) = after.split_at(after.find(['+', '*', '^']).unwrap_or(after.len()));
        rest = after;
        result = match operator {
            "+" => result + number(operand),
            "*" => result * number(operand),
            _ => 1 << result,
        };
    }
    result
}

fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    match names.collect::<Vec<_>>().split_last() {
        None => "none".into(),
        Some((last, [])) => (*last).into(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
    }
}

/// A short expression in C's notation for a truth table whose bit 4·S0 + 2·S1 + S2 is the result.
fn formula(table: u8) -> String {
    let nested = |table| Some(formula(table)).map(|text| if text.contains(' ') { format!("({text})") } else { text });
    let split_on = |(name, mask, shift): (&str, u8, u8)| {
        // The tables with this source clear and with it set.
        let (clear, set) = (table & !mask | (table & !mask) << shift, table & mask | (table & mask) >> shift);
        Some(match (clear, set) {
            _ if clear == set => return None,
            (0, 0xff) => name.into(),
            (0xff, 0) => format!("~{name}"),
            (0, _) => format!("{name} & {}", nested(set)?),
            (_, 0) => format!("~{name} & {}", nested(clear)?),
            (_, 0xff) => format!("{name} | {}", nested(clear)?),
            (0xff, _) => format!("~{name} | {}", nested(set)?),
            _ if clear == !set => format!("{name} ^ {}", nested(clear)?),
            _ => format!("({name} & {}) | (~{name} & {})", nested(set)?, nested(clear)?),
        })
    };
    let candidates = [("S0", 0xf0, 4), ("S1", 0xcc, 2), ("S2", 0xaa, 1)].into_iter().filter_map(split_on);
    candidates.min_by_key(String::len).unwrap_or_else(|| if table == 0 { "0" } else { "~0" }.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Evaluates one operand, with the usual tables of the three sources.
    fn operand(text: &mut &[u8]) -> u8 {
        let (first, rest) = text.split_first().unwrap();
        *text = rest;
        match first {
            b'~' => !operand(text),
            b'0' => 0,
            b'S' => [0xf0, 0xcc, 0xaa][usize::from(text.split_off_first().unwrap() - b'0')],
            _ => {
                let inner = expression(text);
                assert_eq!(text.split_off_first(), Some(&b')'));
                inner
            }
        }
    }

    fn expression(text: &mut &[u8]) -> u8 {
        let left = operand(text);
        let [b' ', operator, b' ', rest @ ..] = *text else { return left };
        *text = rest;
        match (operator, operand(text)) {
            (b'&', right) => left & right,
            (b'|', right) => left | right,
            (_, right) => left ^ right,
        }
    }

    #[test]
    fn each_formula_gives_back_its_table() {
        for table in 0..=255 {
            let text = formula(table);
            let mut rest = text.as_bytes();
            assert_eq!((expression(&mut rest), rest), (table, &[][..]), "{text}");
        }
        assert_eq!(formula(0x96), "S0 ^ (S1 ^ S2)");
    }
}
