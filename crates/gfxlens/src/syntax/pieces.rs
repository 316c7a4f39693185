//! Texts made at compile time, so that the commonest pieces print with one copy and no branch.

use crate::isa::codes::{CODE_MAPS, FIRST_VGPR, OperandCode};
use crate::isa::register::{Register, RegisterFile};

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

/// What a code stands for, if that is a register or an integer and the same on every processor.
const fn universal(code: usize) -> OperandCode {
    if code >= FIRST_VGPR as usize {
        return OperandCode::Register(Register::new(RegisterFile::Vector, code as u16 - FIRST_VGPR as u16));
    }
    let mut index = 1;
    while index < CODE_MAPS.len() {
        match (CODE_MAPS[0].codes[code], CODE_MAPS[index].codes[code]) {
            (OperandCode::Register(a), OperandCode::Register(b))
                if a.file as u8 == b.file as u8 && a.number == b.number => {}
            (OperandCode::Integer(a), OperandCode::Integer(b)) if a == b => {}
            _ => return OperandCode::Reserved,
        }
        index += 1;
    }
    CODE_MAPS[0].codes[code]
}

/// An operand after its `, `, or nothing if its text depends on the processor or on its type.
const fn operand(code: usize, count: u32) -> Snippet {
    let comma = with_text([0; 16], b", ");
    let register = match universal(code) {
        OperandCode::Register(register) => register,
        OperandCode::Integer(value) => {
            return with_number(with_text(comma, if value < 0 { b"-" } else { b"" }), value.unsigned_abs() as u32);
        }
        _ => return [0; 16],
    };
    match (register.file.prefix(), register.named()) {
        (Some(prefix), _) if count == 1 => with_number(with_text(comma, prefix.as_bytes()), register.number as u32),
        (Some(prefix), _) => {
            let start = with_number(with_text(with_text(comma, prefix.as_bytes()), b"["), register.number as u32);
            with_text(with_number(with_text(start, b":"), register.number as u32 + count - 1), b"]")
        }
        (None, Some(named)) if count == 1 || named.pair.as_bytes().is_empty() => {
            with_text(comma, named.name.as_bytes())
        }
        (None, Some(named)) => with_text(comma, named.pair.as_bytes()),
        (None, None) => [0; 16],
    }
}

/// Each operand code as one register, and as two.
pub(super) static OPERANDS: [[Snippet; 512]; 2] = {
    let mut table = [[[0; 16]; 512]; 2];
    let mut code = 0;
    while code < 512 {
        (table[0][code], table[1][code]) = (operand(code, 1), operand(code, 2));
        code += 1;
    }
    table
};
