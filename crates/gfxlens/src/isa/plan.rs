//! The short way through an instruction that uses no modifier, which most do not. None of it changes a result.
//!
//! An operand's bits give a **key** in a few steps. Printing, checking and the effects each have a table by key, and take
//! the long way where that has no answer.

use super::bits::{Guard, Words};
use super::codes::{CODE_MAPS, FIRST_VGPR, FLOATS, LITERAL, OperandCode};
use super::pool::Run;
use super::processor::WaveSize;
use super::register::{Register, RegisterFile, Registers};
use super::suffix::Suffix;

tables!(plans);

/// What the forms with one layout of operands share.
pub(crate) struct Plan {
    /// Holds when the form's own test does, no modifier is in use and no unused bit is set.
    pub quiet: Guard,
    /// In the first two dwords, the bits that only put `-`, `|` or `sext` around an operand.
    pub modifiers: u64,
    /// The suffix and a space, with their length in the last byte.
    pub suffix: [u8; 12],
    /// One bit for each slot that is loud: it prints, or can be wrong, while `quiet` holds.
    pub loud: u32,
    directs: Run,
    /// The dword at which a literal would start.
    pub literal_index: u8,
    /// No rule spans its operands but that of the constant bus.
    pub is_simple: bool,
}

impl Plan {
    /// Whether `quiet` would hold without the input modifiers.
    #[inline(always)]
    pub fn is_nearly_quiet(&self, words: &Words) -> bool {
        self.quiet.holds_for(words.first_four() & !u128::from(self.modifiers))
    }

    /// One for each loud slot. The operands come first.
    #[inline(always)]
    pub fn directs(&self) -> &'static [Direct] {
        self.directs.of(&DIRECTS)
    }
}

const fn piece(suffix: Suffix) -> [u8; 12] {
    let (mut piece, text) = ([b' '; 12], suffix.text().as_bytes());
    piece.split_at_mut(text.len()).0.copy_from_slice(text);
    piece[11] = text.len() as u8 + 1;
    piece
}

/// From a field's bits to a key.
pub(crate) struct Pick {
    mask: u16,
    /// In waves of 32 and of 64.
    bases: [u16; 2],
    dword: u8,
    turn: u8,
}

impl Pick {
    #[inline(always)]
    pub fn key(&self, words: &Words, wave: WaveSize) -> usize {
        let field = words.word(self.dword.into()).rotate_right(self.turn.into()) & u32::from(self.mask);
        (field + u32::from(self.bases[wave as usize])) as usize
    }
}

/// A loud slot.
pub(crate) struct Direct {
    pick: Pick,
    /// What is surely legal in the slot.
    pub takes: Sorts,
    /// Of those, what comes over the constant bus there.
    pub on_bus: Sorts,
}

impl Direct {
    #[inline(always)]
    pub fn key(&self, words: &Words, wave: WaveSize) -> usize {
        self.pick.key(words, wave) % KEYS
    }
}

flag_set! {
    /// The commonest sorts of operand.
    Sorts(u8) {
        VGPR,
        /// A tuple of VGPRs that starts at an odd number.
        ODD_VGPR,
        /// Aligned SGPRs, or VCC.
        SGPR,
        EXEC,
        CONSTANT,
        /// The literal of a 32-bit operand, whose value is still to be looked at.
        LITERAL,
        /// Not a register or a constant, and legal with any bits: an offset, a counter, `off`.
        INERT,
    }
}

/// A key is an operand code, plus 512 times one of these rows.
#[derive(Clone, Copy)]
pub(crate) enum Row {
    Single,
    Pair,
    /// One register of 32-bit numbers, whose floats and literals have one spelling.
    Number,
    Quad,
}

const CODES: usize = 512;
pub(crate) const KEYS: usize = 4 * CODES;
pub(crate) const LITERAL_KEY: usize = Row::Number.key(LITERAL);
/// The key of every slot that names no register.
pub(crate) const INERT_KEY: usize = Row::Single.key(LITERAL);
/// The key of every slot whose registers only the long way knows.
pub(crate) const UNKNOWN_KEY: usize = Row::Quad.key(LITERAL);
/// Only the effects have keys past `KEYS`. A bit that changes an operand's registers has this one while it is clear, and
/// the next while it is set.
pub(crate) const SWITCH_KEY: usize = KEYS;
/// Those of `IMPLIED`, the registers that no operand names, start here.
pub(crate) const FIRST_IMPLIED_KEY: usize = SWITCH_KEY + 2;

impl Row {
    const fn key(self, code: u32) -> usize {
        self as usize * CODES + code as usize
    }

    pub const fn of(key: usize) -> Self {
        [Self::Single, Self::Pair, Self::Number, Self::Quad][key / CODES]
    }

    pub const fn count(self) -> u8 {
        [1, 2, 1, 4][self as usize]
    }
}

/// What a key's code stands for, if that is the same on every processor.
pub(crate) const fn universal(key: usize) -> OperandCode {
    let code = key % CODES;
    if code >= FIRST_VGPR as usize {
        return OperandCode::Register(Register::new(RegisterFile::Vector, code as u16 - FIRST_VGPR as u16));
    }
    let mut index = 1;
    while index < CODE_MAPS.len() {
        match (CODE_MAPS[0].codes[code], CODE_MAPS[index].codes[code]) {
            (OperandCode::Register(a), OperandCode::Register(b))
                if a.file as u8 == b.file as u8 && a.number == b.number => {}
            (OperandCode::Integer(a), OperandCode::Integer(b)) if a == b => {}
            (OperandCode::Float(_), OperandCode::Float(_)) | (OperandCode::Literal, OperandCode::Literal) => {}
            _ => return OperandCode::Reserved,
        }
        index += 1;
    }
    CODE_MAPS[0].codes[code]
}

/// Whether a literal of a 32-bit operand is no inline constant on any processor.
#[inline(always)]
pub(crate) fn is_plain_literal(value: u32) -> bool {
    // All inline floats but the last are powers of two.
    let may_be_float = value << 9 == 0 || value == FLOATS[FLOATS.len() - 1].single;
    (65..0xffff_fff0).contains(&value) && !(may_be_float && FLOATS.iter().any(|float| float.single == value))
}

/// A table with an entry for each key, made at compile time.
macro_rules! by_key {
    ($entry:ident) => {
        by_key!($entry, $crate::isa::plan::KEYS)
    };
    ($entry:ident, $keys:expr) => {{
        let (mut table, mut key) = ([$entry(0); $keys], 1);
        while key < table.len() {
            table[key] = $entry(key);
            key += 1;
        }
        table
    }};
}
pub(crate) use by_key;
