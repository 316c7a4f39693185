//! The short way to the text of an instruction that uses no modifier, which most do not.

use alloc::vec::Vec;

use super::tables::{OPERANDS, Piece};
use super::{Gap, Printer, hex_digits, print_slot};
use crate::codec::{Register, Site};
use crate::decode::{Half, Instruction};
use crate::operand::LITERAL;
use crate::tables::{Form, NAMES, Slot};

/// The bytes that are set aside at once, so that the pieces need no checks of their own.
const WINDOW: usize = 96;
/// Each suffix, with its length in the last byte.
const SUFFIXES: [[u8; 8]; 5] = [*b"       \0", *b"_e32   \x04", *b"_e64   \x04", *b"_sdwa  \x05", *b"_dpp   \x04"];

#[inline(always)]
fn piece(code: u32, count: u32) -> Option<&'static Piece> {
    OPERANDS.get((count as usize).wrapping_sub(1)).map(|row| &row[code as usize % 512]).filter(|piece| piece[15] != 0)
}

impl Instruction {
    /// `None` if it is not quiet; `out` may then have grown.
    #[inline(always)]
    pub(super) fn print_quiet(&self, out: &mut Vec<u8>) -> Option<()> {
        if self.size != self.length {
            return None;
        }
        self.print_quiet_half(self.halves[0], out)?;
        if self.halves[1] == Half::ABSENT { Some(()) } else { self.print_second_half(out) }
    }

    fn print_second_half(&self, out: &mut Vec<u8>) -> Option<()> {
        out.extend_from_slice(b" :: ");
        self.print_quiet_half(self.halves[1], out)
    }

    #[inline(always)]
    fn print_quiet_half(&self, half: Half, out: &mut Vec<u8>) -> Option<()> {
        let (form, name) =
            (half.form().filter(|form| form.quiet().holds(&self.words))?, NAMES.get(usize::from(half.name))?.text);
        let (mnemonic, suffix) = (name.padded::<32>()?, SUFFIXES.get(form.printed_suffix() as usize)?);
        let start = out.len();
        out.extend_from_slice(&[0; WINDOW]);
        let window = out.last_chunk_mut::<WINDOW>()?;
        window[..32].copy_from_slice(mnemonic);
        window[name.len()..][..8].copy_from_slice(suffix);
        // The first operand's piece loses its comma.
        let (mut end, mut skipped) = (name.len() + usize::from(suffix[7]), 1);
        let mut slots = form.loud();
        while let Some(slot) = slots.next() {
            let (code, count) = slot.direct(&self.words, self.target.wave());
            let room = window.get_mut(end..).and_then(<[u8]>::first_chunk_mut::<15>);
            let length = match (room, piece(code, count)) {
                (Some(room), Some(piece)) => {
                    room.copy_from_slice(&piece[skipped..][..15]);
                    usize::from(piece[15]) - skipped
                }
                (Some(room), None)
                    if code == LITERAL
                        && let Some(value) = self.plain_literal(slot.ty) =>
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
            gap = match piece(code, count) {
                Some(piece) => {
                    out.prefix(
                        piece[skipped..].first_chunk::<15>().unwrap_or(&[0; 15]),
                        usize::from(piece[15]) - skipped,
                    );
                    Gap::Comma
                }
                None if count == 0 && site.is_plainly_silent() => gap,
                None if count == 0 => print_slot(site, gap, out).1,
                None => {
                    out.prefix([b", ", b"  "][skipped], 2 - skipped);
                    Register { code, count, acc: false }.print(site, out);
                    Gap::Comma
                }
            };
            next = slots.next();
        }
    }
}
