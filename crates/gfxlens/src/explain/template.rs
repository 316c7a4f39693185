//! Fills in the templates of `spec/meanings.txt`, whose notation `docs/spec.md` gives.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::truth::{formula, without_third};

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
            "formula2" => out += &formula(without_third(value as u8)),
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

pub(super) fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    match names.collect::<Vec<_>>().split_last() {
        None => "none".into(),
        Some((last, [])) => (*last).into(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
    }
}
