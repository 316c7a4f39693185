//! A whole instruction as text, the long way: slot by slot.

use alloc::string::String;
use core::fmt;

use super::printer::{Banks, Printer};
use super::slot::{print_slot, print_value};
use crate::decode::Instruction;
use crate::isa::slot::Kind;
use crate::isa::target::Llvm;
use crate::operand::{Modifier, Site, UsedOperand};

/// What comes before the next operand.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gap {
    Space,
    Comma,
}

/// Prints a slot after its separator. Returns where its own text starts, and the gap that follows.
pub(super) fn print_after_gap(site: Site, gap: Gap, out: &mut Printer) -> (usize, Gap) {
    match site.slot.kind {
        Kind::Delay { .. } if gap == Gap::Comma => out.str(" | "),
        _ => out.separator(gap == Gap::Comma && site.slot.is_operand()),
    }
    let start = out.len();
    print_slot(site, out);
    (start, if site.slot.no_comma && site.target().llvm() == Llvm::V22 { Gap::Space } else { Gap::Comma })
}

/// A part of the text that is not punctuation.
#[derive(Clone, Copy)]
pub(crate) enum Piece<'a> {
    /// With the number of its operation.
    Mnemonic(usize),
    Slot(Site<'a>),
    Data,
}

impl Instruction {
    /// The text with the real numbers of its VGPRs, if `s_set_vgpr_msb` has made a selection that changes any.
    ///
    /// Two bits of `msb` each, from the lowest, extend the first, second and third source and the result.
    pub fn text_with_vgpr_msb(&self, msb: u8) -> Option<String> {
        self.text_with_banks(msb, Banks::Real(msb))
    }

    /// The same with each real register after the encoded one: `v1 /*v257*/`.
    pub(crate) fn annotated_text(&self, msb: u8) -> Option<String> {
        self.text_with_banks(msb, Banks::Annotated(msb))
    }

    fn text_with_banks(&self, msb: u8, banks: Banks) -> Option<String> {
        let mut pairs = self.operands().zip(self.with_vgpr_msb(msb).operands());
        pairs.any(|(encoded, real)| encoded.operand != real.operand).then(|| {
            Printer::string(|out| {
                out.banks = banks;
                self.print(out, &mut |_, _, _| {});
            })
        })
    }

    /// Tells `mark` where each piece starts and ends.
    pub(crate) fn print<'a>(&'a self, out: &mut Printer, mark: &mut dyn FnMut(Piece<'a>, usize, usize)) {
        if !self.is_known() {
            let start = out.len();
            self.print_data(out);
            return mark(Piece::Data, start, out.len());
        }
        for (index, op) in self.ops.into_iter().enumerate() {
            let Some((form, name)) = op.form().and_then(|form| Some((form, op.printed_name(form)?))) else { break };
            if index > 0 {
                out.str(" :: ");
            }
            let start = out.len();
            out.text(name);
            out.prefix(&form.plan().suffix, usize::from(form.plan().suffix[11]) - 1);
            mark(Piece::Mnemonic(index), start, out.len());
            let mut gap = Gap::Space;
            for site in self.sites_of(form).filter(|site| !site.is_omitted()) {
                let start;
                (start, gap) = print_after_gap(site, gap, out);
                mark(Piece::Slot(site), start, out.len());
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

impl fmt::Display for UsedOperand<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.site, self.operand.registers()) {
            (Some(site), _) => f.pad(&Printer::string(|out| print_value(site, self.operand, out))),
            (None, implicit) => implicit.map_or(Ok(()), |registers| registers.fmt(f)),
        }
    }
}

impl fmt::Display for Modifier<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.site.text())
    }
}
