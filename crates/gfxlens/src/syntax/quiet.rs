//! The short way to the text of an instruction that uses no modifier, which most do not.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::line::{Gap, print_after_gap};
use super::pieces::{OPERANDS, Snippet};
use super::printer::{Printer, hex_digits};
use crate::decode::{Instruction, Op};
use crate::isa::codes::{FLOATS, LITERAL};
use crate::isa::form::Form;
use crate::isa::slot::{Slot, Type};
use crate::operand::Site;

/// The bytes that are set aside at once, so that the snippets need no checks of their own.
const WINDOW: usize = 96;
/// Each suffix, with its length in the last byte.
const SUFFIXES: [[u8; 8]; 5] = [*b"       \0", *b"_e32   \x04", *b"_e64   \x04", *b"_sdwa  \x05", *b"_dpp   \x04"];

#[inline(always)]
fn snippet(code: u32, count: u32) -> Option<&'static Snippet> {
    OPERANDS
        .get((count as usize).wrapping_sub(1))
        .map(|row| &row[code as usize % 512])
        .filter(|snippet| snippet[15] != 0)
}

impl Instruction {
    /// Appends the text, which is ASCII. This is the fast way to print: it allocates only to grow `out`.
    #[inline]
    pub fn write_text(&self, out: &mut Vec<u8>) {
        let start = out.len();
        if self.print_quiet(out).is_none() {
            out.truncate(start);
            self.print(&mut Printer::new(out), &mut |_, _, _| {});
        }
    }

    pub(crate) fn text(&self) -> String {
        Printer::string(|out| self.write_text(out.out))
    }

    /// The literal, if it is plainly no inline constant of the slot's type: neither small nor a power of two.
    #[inline(always)]
    fn plain_literal(&self, slot: &Slot) -> Option<u32> {
        const NOT_A_POWER: u32 = FLOATS[FLOATS.len() - 1].single;
        let is_plain = |value: &u32| (65..0xffff_fff0).contains(value) && value << 9 != 0 && *value != NOT_A_POWER;
        let is_32_bit = slot.register().is_some_and(|own| matches!(own.ty, Type::B32 | Type::F32));
        u32::try_from(self.literal()).ok().filter(|value| is_32_bit && is_plain(value))
    }

    /// `None` if it is not quiet; `out` may then have grown.
    #[inline(always)]
    fn print_quiet(&self, out: &mut Vec<u8>) -> Option<()> {
        if self.size != self.length {
            return None;
        }
        self.print_quiet_op(self.ops[0], out)?;
        if self.ops[1] == Op::ABSENT { Some(()) } else { self.print_second_op(out) }
    }

    fn print_second_op(&self, out: &mut Vec<u8>) -> Option<()> {
        out.extend_from_slice(b" :: ");
        self.print_quiet_op(self.ops[1], out)
    }

    #[inline(always)]
    fn print_quiet_op(&self, op: Op, out: &mut Vec<u8>) -> Option<()> {
        let form = op.form().filter(|form| form.quiet().holds(&self.words))?;
        let name = op.printed_name(form)?;
        let (mnemonic, suffix) = (name.padded::<32>()?, SUFFIXES.get(form.printed_suffix() as usize)?);
        let start = out.len();
        out.extend_from_slice(&[0; WINDOW]);
        let window = out.last_chunk_mut::<WINDOW>()?;
        window[..32].copy_from_slice(mnemonic);
        window[name.len()..][..8].copy_from_slice(suffix);
        // The first operand's snippet loses its comma.
        let (mut end, mut skipped) = (name.len() + usize::from(suffix[7]), 1);
        let mut slots = form.loud();
        while let Some(slot) = slots.next() {
            let (code, count) = slot.direct(&self.words, self.target.wave());
            let room = window.get_mut(end..).and_then(<[u8]>::first_chunk_mut::<15>);
            let length = match (room, snippet(code, count)) {
                (Some(room), Some(snippet)) => {
                    room.copy_from_slice(&snippet[skipped..][..15]);
                    usize::from(snippet[15]) - skipped
                }
                (Some(room), None)
                    if code == LITERAL
                        && let Some(value) = self.plain_literal(slot) =>
                {
                    let digits = value.ilog2() / 4 + 1;
                    room[..4].copy_from_slice([b", 0x", b" 0x "][skipped]);
                    room[4 - skipped..][..8].copy_from_slice(&hex_digits(value, digits));
                    4 - skipped + digits as usize
                }
                _ => {
                    out.truncate(start + end);
                    self.print_rest(form, slot, slots, if skipped == 1 { Gap::Space } else { Gap::Comma }, out);
                    return Some(());
                }
            };
            (end, skipped) = (end + length, 0);
        }
        out.truncate(start + end);
        Some(())
    }

    /// Goes on from the first slot that the table lacks.
    #[inline(never)]
    fn print_rest(
        &self,
        form: &'static Form,
        first: &'static Slot,
        mut slots: impl Iterator<Item = &'static Slot>,
        mut gap: Gap,
        out: &mut Vec<u8>,
    ) {
        let (out, mut next) = (&mut Printer::new(out), Some(first));
        while let Some(slot) = next {
            let (site, skipped) = (Site { instruction: self, form, slot }, usize::from(gap == Gap::Space));
            let (code, count) = slot.direct(&self.words, self.target.wave());
            gap = match snippet(code, count) {
                Some(snippet) => {
                    out.prefix(
                        snippet[skipped..].first_chunk::<15>().unwrap_or(&[0; 15]),
                        usize::from(snippet[15]) - skipped,
                    );
                    Gap::Comma
                }
                None if site.is_omitted() => gap,
                None => print_after_gap(site, gap, out).1,
            };
            next = slots.next();
        }
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.text())
    }
}
