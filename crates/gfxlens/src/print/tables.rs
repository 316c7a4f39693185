//! Texts made at compile time, so that the commonest pieces print with one copy and no branch.

use crate::operand::{COMMON_SGPRS, FIRST_VGPR, integer};
use crate::tables::Values;

/// Up to 15 bytes of text, then their number.
pub(super) type Piece = [u8; 16];

const fn with_text(mut piece: Piece, text: &[u8]) -> Piece {
    let mut index = 0;
    while index < text.len() {
        piece[piece[15] as usize] = text[index];
        piece[15] += 1;
        index += 1;
    }
    piece
}

const fn with_number(piece: Piece, number: u32) -> Piece {
    with_text(if number > 9 { with_number(piece, number / 10) } else { piece }, &[b'0' + (number % 10) as u8])
}

/// Each number below 1024, with its length in the last byte.
pub(super) static DECIMALS: [[u8; 5]; 1024] = {
    let mut table = [[0; 5]; 1024];
    let mut number = 0;
    while number < table.len() {
        let piece = with_number([0; 16], number as u32);
        table[number] = [piece[0], piece[1], piece[2], piece[3], piece[15]];
        number += 1;
    }
    table
};

/// An operand after its `, `, or nothing if its text depends on the processor or on its type.
const fn operand(code: u32, count: u32) -> Piece {
    let comma = with_text([0; 16], b", ");
    let (file, first) = if code >= FIRST_VGPR { (b'v', code - FIRST_VGPR) } else { (b's', code) };
    let names = if count == 1 { Values::REGISTER } else { Values::REGISTER_PAIR };
    if let Some(value) = integer(code) {
        with_number(with_text(comma, if value < 0 { b"-" } else { b"" }), value.unsigned_abs())
    } else if code >= COMMON_SGPRS && code < FIRST_VGPR {
        if let Some(name) = names.universal(code as u16) { with_text(comma, name) } else { [0; 16] }
    } else if count == 1 {
        with_number(with_text(comma, &[file]), first)
    } else {
        let start = with_number(with_text(comma, &[file, b'[']), first);
        with_text(with_number(with_text(start, b":"), first + count - 1), b"]")
    }
}

/// Each operand code as one register, and as two.
pub(super) static OPERANDS: [[Piece; 512]; 2] = {
    let mut table = [[[0; 16]; 512]; 2];
    let mut code = 0;
    while code < 512 {
        (table[0][code], table[1][code]) = (operand(code as u32, 1), operand(code as u32, 2));
        code += 1;
    }
    table
};
