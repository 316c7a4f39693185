//! An instruction as text, and as tokens that know their fields.

mod quiet;
mod tables;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::codec::{self, Site};
use crate::decode::Instruction;
use crate::explain::Role;
use crate::tables::{Codec, Flags, NAMES, Text};
use tables::DECIMALS;

/// Appends ASCII to a buffer. Short pieces are copied at a fixed size and then cut, which avoids calls to `memcpy`.
pub(crate) struct Printer<'a> {
    out: &'a mut Vec<u8>,
    /// What `s_set_vgpr_msb` adds to the numbers of the VGPRs that are being printed.
    pub vgpr_base: u32,
}

impl<'a> Printer<'a> {
    pub fn new(out: &'a mut Vec<u8>) -> Self {
        Self { out, vgpr_base: 0 }
    }

    /// What `print` prints.
    pub fn string(print: impl FnOnce(&mut Printer)) -> String {
        let mut bytes = Vec::new();
        print(&mut Printer::new(&mut bytes));
        String::from_utf8(bytes).unwrap_or_default()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.out.len()
    }

    #[inline(always)]
    fn prefix<const N: usize>(&mut self, bytes: &[u8; N], length: usize) {
        let end = self.out.len() + length;
        self.out.extend_from_slice(bytes);
        self.out.truncate(end);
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

    fn padded_hex(&mut self, value: u64, digits: u32) {
        self.str("0x");
        if digits > 8 {
            self.prefix(&hex_digits((value >> 32) as u32, digits - 8), digits as usize - 8);
        }
        self.prefix(&hex_digits(value as u32, digits.min(8)), digits.min(8) as usize);
    }

    /// `[a,b,c]`, with the given brackets and separator.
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
fn hex_digits(value: u32, digits: u32) -> [u8; 8] {
    const ONES: u64 = 0x0101_0101_0101_0101;
    let mut spread = u64::from(value << (32 - 4 * digits));
    spread = (spread | spread << 16) & 0x0000_ffff_0000_ffff;
    spread = (spread | spread << 8) & 0x00ff_00ff_00ff_00ff;
    spread = (spread | spread << 4) & (15 * ONES);
    let letters = (spread + 6 * ONES) >> 4 & ONES;
    (spread + u64::from(b'0') * ONES + letters * u64::from(b'a' - b'9' - 1)).to_be_bytes()
}

/// What comes before the next operand.
#[derive(Clone, Copy, PartialEq)]
enum Gap {
    Space,
    Comma,
}

/// Prints a slot after its separator, or nothing. Returns where its own text starts, and the gap that follows.
fn print_slot(site: Site, gap: Gap, out: &mut Printer) -> (usize, Gap) {
    let before = out.len();
    match site.slot.codec {
        Codec::Delay if gap == Gap::Comma => out.str(" | "),
        _ if gap == Gap::Comma && site.slot.is(Flags::OPERAND) => out.str(", "),
        _ => out.byte(b' '),
    }
    let start = out.len();
    codec::print(site, out);
    if out.len() == start {
        out.out.truncate(before);
        return (start, gap);
    }
    (start, if site.slot.is(Flags::NO_COMMA) { Gap::Space } else { Gap::Comma })
}

/// A part of the text that is not punctuation.
#[derive(Clone, Copy)]
enum Piece<'a> {
    /// With the number of its half.
    Mnemonic(usize),
    Slot(Site<'a>),
    Data,
}

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TokenKind {
    /// The mnemonic, with its suffix.
    Mnemonic,
    /// A register, a constant or a symbolic operand.
    Operand,
    /// The offset of a relative branch. It is the text's last word.
    Branch,
    /// A word such as `clamp` or `offset:16`.
    Modifier,
    /// Spaces and commas.
    Punctuation,
    /// The `.long` or `.byte` line that stands for an invalid instruction.
    Data,
}

/// A piece of an instruction's text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token {
    /// The characters.
    pub text: String,
    /// What they are.
    pub kind: TokenKind,
    /// The role that colours them.
    pub role: Role,
    /// The fields that they spell, as indices into [`Instruction::fields`].
    pub fields: Vec<usize>,
}

impl Instruction {
    /// Appends the text, which is ASCII. This is the fast way to print: it allocates only to grow `out`.
    #[inline]
    pub fn write_text(&self, out: &mut Vec<u8>) {
        let start = out.len();
        if self.print_quiet(out).is_none() {
            out.truncate(start);
            self.print(&mut Printer::new(out), &|_| 0, &mut |_, _, _| {});
        }
    }

    /// The text in pieces, each tied to the fields that it spells.
    pub fn tokens(&self) -> Vec<Token> {
        let mut pieces = Vec::new();
        let text =
            Printer::string(|out| self.print(out, &|_| 0, &mut |piece, start, end| pieces.push((piece, start, end))));
        let fields = self.fields();
        let opcodes: Vec<usize> = (0..fields.len()).filter(|index| fields[*index].role == Role::Opcode).collect();
        let mut tokens = Vec::new();
        let mut done = 0;
        for (piece, start, end) in pieces {
            if start > done {
                let (kind, role) = (TokenKind::Punctuation, Role::Unused);
                tokens.push(Token { text: text[done..start].into(), kind, role, fields: Vec::new() });
            }
            let (kind, role, fields) = match piece {
                Piece::Data => (TokenKind::Data, Role::Unused, (0..fields.len()).collect()),
                Piece::Mnemonic(half) => {
                    (TokenKind::Mnemonic, Role::Opcode, opcodes.get(half).copied().into_iter().collect())
                }
                Piece::Slot(site) => {
                    let kind = match site.slot.codec {
                        Codec::Branch => TokenKind::Branch,
                        _ if site.slot.is(Flags::OPERAND) => TokenKind::Operand,
                        _ => TokenKind::Modifier,
                    };
                    let spelled: Vec<usize> =
                        (0..fields.len()).filter(|index| site.spells(&fields[*index].bits)).collect();
                    let main = spelled.iter().map(|index| &fields[*index]).find(|field| site.is_mainly(&field.bits));
                    (kind, main.map_or(site.role(), |field| field.role), spelled)
                }
            };
            tokens.push(Token { text: text[start..end].into(), kind, role, fields });
            done = end;
        }
        tokens
    }

    /// The text with the real numbers of its VGPRs, if `s_set_vgpr_msb` has made a selection that changes any.
    ///
    /// Two bits of `msb` each, from the lowest, extend the first, second and third source and the result.
    pub fn text_with_vgpr_msb(&self, msb: u8) -> Option<String> {
        let base = |site: Site| site.msb_operand().map_or(0, |operand| u32::from(msb >> (2 * operand) & 3) * 256);
        let real = Printer::string(|out| self.print(out, &base, &mut |_, _, _| {}));
        (real != self.text()).then_some(real)
    }

    pub(crate) fn text(&self) -> String {
        Printer::string(|out| self.write_text(out.out))
    }

    fn print<'a>(
        &'a self,
        out: &mut Printer,
        vgpr_base: &dyn Fn(Site) -> u32,
        mark: &mut dyn FnMut(Piece<'a>, usize, usize),
    ) {
        if !self.is_known() {
            let start = out.len();
            self.print_data(out);
            return mark(Piece::Data, start, out.len());
        }
        for (index, half) in self.halves.into_iter().enumerate() {
            let Some(form) = half.form() else { break };
            out.str(if index > 0 { " :: " } else { "" });
            let start = out.len();
            out.text(NAMES[usize::from(half.name)].text);
            out.str(form.printed_suffix().text());
            mark(Piece::Mnemonic(index), start, out.len());
            let mut gap = Gap::Space;
            for site in self.sites_of(form).filter(|site| !site.is_plainly_silent()) {
                out.vgpr_base = vgpr_base(site);
                let start;
                (start, gap) = print_slot(site, gap, out);
                if start < out.len() {
                    mark(Piece::Slot(site), start, out.len());
                }
            }
        }
    }

    #[cold]
    fn print_data(&self, out: &mut Printer) {
        let (directive, size) = if self.size.is_multiple_of(4) { (".long ", 4) } else { (".byte ", 1) };
        for (index, item) in self.bytes().chunks(size).enumerate() {
            out.str(if index == 0 { directive } else { ", " });
            out.padded_hex(item.iter().rev().fold(0, |value, byte| value << 8 | u64::from(*byte)), 2 * size as u32);
        }
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.text())
    }
}
