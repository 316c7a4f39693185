//! The short way to the text of an instruction that uses no modifier, which most do not.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::line::{Gap, print_after_gap};
use super::numbers::{print_keyword, print_number};
use super::pieces::{LENGTHS, OPERANDS};
use super::printer::{Printer, hex_digits};
use crate::decode::{Instruction, Op};
use crate::isa::form::Form;
use crate::isa::opcode::Name;
use crate::isa::plan::{LITERAL_KEY, is_plain_literal};
use crate::isa::pool::Text;
use crate::isa::slot::{Kind, Presence, RegisterSlot};
use crate::operand::Site;

/// Pieces start below this, so that they need no checks of their own. A longer text takes the long way.
const ROOM: usize = 64;
const WINDOW: usize = ROOM + 16;

impl Instruction {
    /// Appends the text, which is ASCII. This is the fast way to print: it allocates only to grow `out`.
    #[inline(always)]
    pub fn write_text(&self, out: &mut Vec<u8>) {
        let start = out.len();
        if self.size != self.length || self.print_quiet(self.ops[0], out).is_none() {
            self.print_anew(start, out);
        } else if self.ops[1] != Op::ABSENT {
            self.print_second_op(start, out);
        }
    }

    #[inline(never)]
    pub(crate) fn text(&self) -> String {
        Printer::string(|out| self.write_text(out.out))
    }

    #[inline(never)]
    fn print_anew(&self, start: usize, out: &mut Vec<u8>) {
        out.truncate(start);
        self.print(&mut Printer::new(out), &mut |_, _, _| {});
    }

    #[inline(never)]
    fn print_second_op(&self, start: usize, out: &mut Vec<u8>) {
        out.extend_from_slice(b" :: ");
        if self.print_quiet(self.ops[1], out).is_none() {
            self.print_anew(start, out);
        }
    }

    /// `None` if it is not quiet; `out` may then have grown.
    #[inline(always)]
    fn print_quiet(&self, op: Op, out: &mut Vec<u8>) -> Option<()> {
        let form = op.form()?;
        let (plan, name) = (form.plan(), Name::get(op.name)?.text());
        if !plan.quiet.holds(&self.words) {
            return self.print_nearly_quiet(name, form, out);
        }
        let (mnemonic, start) = (name.padded::<32>()?, out.len());
        out.extend_from_slice(&[0; WINDOW]);
        let window = out.last_chunk_mut::<WINDOW>()?;
        window[..32].copy_from_slice(mnemonic);
        window[name.len()..][..12].copy_from_slice(&plan.suffix);
        // Each piece ends in a separator: a space, and after an operand a comma too.
        let (mut end, directs) = (name.len() + usize::from(plan.suffix[11]), plan.directs());
        for (done, direct) in directs.iter().enumerate() {
            let key = direct.key(&self.words, self.target.wave);
            let room = window[end % ROOM..].first_chunk_mut::<16>()?;
            *room = OPERANDS[key];
            end += usize::from(LENGTHS[key]);
            if LENGTHS[key] != 0 {
                continue;
            }
            let value = self.words.word(plan.literal_index.into());
            if key == LITERAL_KEY && is_plain_literal(value) && self.length == 4 * plan.literal_index + 4 {
                let digits = value.ilog2() as usize / 4 + 1;
                room[..2].copy_from_slice(b"0x");
                room[2..10].copy_from_slice(&hex_digits(value, digits as u32));
                room[2 + digits..][..2].copy_from_slice(b", ");
                end += digits + 4;
            } else {
                out.truncate(start + end - 1 - usize::from(done > 0));
                return if end < ROOM { self.print_rest(form, done, false, out) } else { None };
            }
        }
        out.truncate(start + end - 1 - usize::from(!directs.is_empty()));
        (end < ROOM).then_some(())
    }

    #[inline(never)]
    fn print_nearly_quiet(&self, name: Text, form: &'static Form, out: &mut Vec<u8>) -> Option<()> {
        let plan = Some(form.plan()).filter(|plan| plan.is_nearly_quiet(&self.words))?;
        let printer = &mut Printer::new(out);
        printer.text(name);
        printer.prefix(&plan.suffix, usize::from(plan.suffix[11]) - 1);
        self.print_rest(form, 0, true, out)
    }

    /// Goes on from the first loud slot that the table lacks.
    #[inline(never)]
    fn print_rest(&self, form: &'static Form, done: usize, has_modifiers: bool, out: &mut Vec<u8>) -> Option<()> {
        let (out, mut gap) = (&mut Printer::new(out), if done == 0 { Gap::Space } else { Gap::Comma });
        for (slot, direct) in form.loud(done).zip(form.plan().directs().get(done..)?) {
            let key = direct.key(&self.words, self.target.wave);
            let site = Site { instruction: self, form, slot };
            let is_modified = |own: &RegisterSlot| site.is_set(own.neg) | site.is_set(own.abs) | site.is_set(own.sext);
            match &slot.kind {
                _ if LENGTHS[key] != 0 && !(has_modifiers && slot.register().is_some_and(is_modified)) => {
                    out.separator(gap == Gap::Comma);
                    out.prefix(&OPERANDS[key], usize::from(LENGTHS[key]) - 2);
                }
                Kind::Counter { field } if slot.presence == Presence::Optional => {
                    let left = self.words.read(field);
                    if left == field.max() {
                        continue;
                    }
                    out.byte(b' ');
                    out.text(slot.keyword);
                    out.list("(", [left].into_iter(), b')');
                }
                Kind::Number(own) if !slot.no_comma => {
                    if site.is_omitted() {
                        continue;
                    }
                    out.separator(gap == Gap::Comma && slot.is_operand());
                    print_keyword(slot, out);
                    print_number(own, site.read_number(own), out);
                }
                _ => {
                    gap = if site.is_omitted() { gap } else { print_after_gap(site, gap, out).1 };
                    continue;
                }
            }
            gap = Gap::Comma;
        }
        // A wait for nothing shows all of its counters.
        (gap == Gap::Comma).then_some(())
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.text())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_way_prints_what_the_long_way_does() {
        for case in crate::decode::quiet_cases() {
            assert_eq!(case.text(), Printer::string(|out| case.print_anew(0, out.out)), "{:?}", case.target);
        }
    }
}
