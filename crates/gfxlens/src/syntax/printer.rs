//! Appends the pieces of a text to a buffer, quickly.

use alloc::string::String;
use alloc::vec::Vec;

use super::pieces::DECIMALS;
use crate::isa::pool::Text;

/// How to write the VGPRs that a selection of `s_set_vgpr_msb` moves.
#[derive(Clone, Copy)]
pub(super) enum Banks {
    Encoded,
    Real(u8),
    /// `v1 /*v257*/`
    Annotated(u8),
}

/// Appends ASCII to a buffer. Short pieces are copied at a fixed size and then cut, which avoids calls to `memcpy`.
pub(crate) struct Printer<'a> {
    pub(super) out: &'a mut Vec<u8>,
    pub(super) banks: Banks,
}

impl<'a> Printer<'a> {
    pub fn new(out: &'a mut Vec<u8>) -> Self {
        Self { out, banks: Banks::Encoded }
    }

    /// What `print` prints.
    pub fn string(print: impl FnOnce(&mut Printer)) -> String {
        let mut bytes = Vec::with_capacity(96);
        print(&mut Printer::new(&mut bytes));
        String::from_utf8(bytes).unwrap_or_default()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.out.len()
    }

    #[inline(always)]
    pub(super) fn prefix<const N: usize>(&mut self, bytes: &[u8; N], length: usize) {
        let end = self.out.len() + length;
        self.out.extend_from_slice(bytes);
        self.out.truncate(end);
    }

    /// `, ` or a space.
    #[inline(always)]
    pub fn separator(&mut self, has_comma: bool) {
        self.prefix(if has_comma { b", " } else { b"  " }, 1 + usize::from(has_comma));
    }

    #[inline]
    pub fn byte(&mut self, byte: u8) {
        self.out.push(byte);
    }

    #[inline]
    pub fn str(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    #[inline(always)]
    pub fn text(&mut self, text: Text) {
        match text.padded::<32>() {
            Some(bytes) => self.prefix(bytes, text.len()),
            None => self.long_text(text),
        }
    }

    #[cold]
    fn long_text(&mut self, text: Text) {
        self.str(text.as_str());
    }

    #[inline]
    pub fn decimal(&mut self, value: u32) {
        match DECIMALS.get(value as usize) {
            Some(digits) => self.prefix(digits, digits[4].into()),
            None => self.long_decimal(value),
        }
    }

    fn long_decimal(&mut self, value: u32) {
        self.decimal(value / 1000);
        self.out.extend_from_slice(&[100, 10, 1].map(|place| b'0' + (value / place % 10) as u8));
    }

    #[inline]
    pub fn signed(&mut self, value: i32) {
        if value < 0 {
            self.byte(b'-');
        }
        self.decimal(value.unsigned_abs());
    }

    pub fn hex(&mut self, value: u64) {
        self.padded_hex(value, (value | 1).ilog2() / 4 + 1);
    }

    pub fn padded_hex(&mut self, value: u64, digits: u32) {
        self.str("0x");
        if digits > 8 {
            self.prefix(&hex_digits((value >> 32) as u32, digits - 8), digits as usize - 8);
        }
        self.prefix(&hex_digits(value as u32, digits.min(8)), digits.min(8) as usize);
    }

    /// `[a,b,c]`, with the given brackets and separator.
    #[inline(always)]
    pub fn list(&mut self, open: &str, values: impl Iterator<Item = u32>, close: u8) {
        self.str(open);
        for (index, value) in values.enumerate() {
            if index > 0 {
                self.byte(b',');
            }
            self.decimal(value);
        }
        self.byte(close);
    }
}

/// The last `digits` hex digits, and then filler. It spreads the nibbles over eight bytes, and converts them all at once.
#[inline(always)]
pub(super) fn hex_digits(value: u32, digits: u32) -> [u8; 8] {
    const ONES: u64 = 0x0101_0101_0101_0101;
    let mut spread = u64::from(value << (32 - 4 * digits));
    spread = (spread | spread << 16) & 0x0000_ffff_0000_ffff;
    spread = (spread | spread << 8) & 0x00ff_00ff_00ff_00ff;
    spread = (spread | spread << 4) & (15 * ONES);
    let letters = (spread + 6 * ONES) >> 4 & ONES;
    (spread + u64::from(b'0') * ONES + letters * u64::from(b'a' - b'9' - 1)).to_be_bytes()
}
