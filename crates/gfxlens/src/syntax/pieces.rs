//! Texts made at compile time, so that the commonest pieces print with one copy and no branch.

use crate::isa::codes::OperandCode;
use crate::isa::plan::{KEYS, Row, by_key, universal};

/// Up to 15 bytes of text, then their number.
pub(super) type Snippet = [u8; 16];

const fn with_text(mut snippet: Snippet, text: &[u8]) -> Snippet {
    let mut index = 0;
    while index < text.len() {
        snippet[snippet[15] as usize] = text[index];
        snippet[15] += 1;
        index += 1;
    }
    snippet
}

const fn with_number(snippet: Snippet, number: u32) -> Snippet {
    with_text(if number > 9 { with_number(snippet, number / 10) } else { snippet }, &[b'0' + (number % 10) as u8])
}

/// Each number below 1024, with its length in the last byte.
pub(super) static DECIMALS: [[u8; 5]; 1024] = {
    let mut table = [[0; 5]; 1024];
    let mut number = 0;
    while number < table.len() {
        let snippet = with_number([0; 16], number as u32);
        table[number] = [snippet[0], snippet[1], snippet[2], snippet[3], snippet[15]];
        number += 1;
    }
    table
};

/// An operand with the `, ` after it, or nothing if its text depends on the processor or on its type.
const fn operand(key: usize) -> Snippet {
    const EMPTY: Snippet = [0; 16];
    let count = Row::of(key).count() as u32;
    let text = match universal(key) {
        OperandCode::Integer(value) => {
            with_number(with_text(EMPTY, if value < 0 { b"-" } else { b"" }), value.unsigned_abs() as u32)
        }
        OperandCode::Float(float) if !matches!(Row::of(key), Row::Single) => {
            with_text(EMPTY, float.def().text.as_bytes())
        }
        OperandCode::Register(register) => match (register.file.prefix(), register.named(), register.number as u32) {
            (Some(prefix), _, number) if count == 1 => with_number(with_text(EMPTY, prefix.as_bytes()), number),
            (Some(prefix), _, number) => {
                let start = with_number(with_text(with_text(EMPTY, prefix.as_bytes()), b"["), number);
                with_text(with_number(with_text(start, b":"), number + count - 1), b"]")
            }
            (None, Some(named), _) if count == 1 || named.pair.as_bytes().is_empty() => {
                with_text(EMPTY, named.name.as_bytes())
            }
            (None, Some(named), _) => with_text(EMPTY, named.pair.as_bytes()),
            (None, None, _) => return EMPTY,
        },
        _ => return EMPTY,
    };
    with_text(text, b", ")
}

pub(super) static OPERANDS: [Snippet; KEYS] = by_key!(operand);
/// Apart from the texts, which can then be copied whole.
pub(super) static LENGTHS: [u8; KEYS] = by_key!(length);

const fn length(key: usize) -> u8 {
    OPERANDS[key][15]
}
