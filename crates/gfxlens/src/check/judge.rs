//! Walks an instruction's slots for faults, applies the rules, and accounts for every other bit.

use alloc::format;
use alloc::vec::Vec;

use super::findings::{Findings, Note, NoteKind, Place, Status};
use super::rules;
use super::slots::check_slot;
use crate::decode::Instruction;
use crate::isa::bits::{Bits, MAX_DWORDS, Span, Words};
use crate::isa::field::{FieldDef, Role};
use crate::isa::form::Form;
use crate::isa::slot::Kind;
use crate::operand::write_default;

impl Instruction {
    /// The gravest status among its notes. It makes no messages, so it is much faster than [`Instruction::notes`].
    #[inline]
    pub fn status(&self) -> Status {
        if self.is_plainly_legal() { Status::Ok } else { self.check(None).status }
    }

    /// The status without the notes on [filler](Note::is_filler). It is what a listing shows and counts.
    #[inline(always)]
    pub fn concern(&self) -> Status {
        if self.is_plainly_legal() { Status::Ok } else { self.check(None).concern }
    }

    /// The same instruction with the filler that its version of LLVM writes into unused source fields.
    pub(crate) fn refilled(&self) -> Self {
        let mut words = self.words;
        for form in self.forms() {
            words.set_word(1, words.word(1) & !form.fillers | form.written_fillers(self.target.llvm()));
            for slot in form.slots().filter(|slot| matches!(slot.kind, Kind::Unused { .. })) {
                write_default(slot, self.target.llvm(), &mut words);
            }
        }
        Self { words, ..*self }
    }

    /// What is wrong, the gravest first. It is empty exactly when the status is [`Status::Ok`].
    pub fn notes(&self) -> Vec<Note> {
        let mut notes = self.check(Some(Vec::new())).notes.unwrap_or_default();
        let fillers: Vec<Note> = notes.extract_if(.., |note| note.is_filler).collect();
        let graver: Vec<Note> = notes.extract_if(.., |note| note.status > Status::Note).collect();
        notes.splice(..0, graver);
        notes.extend(fillers);
        notes
    }

    /// The bits with those that the text does not carry at their usual values.
    pub(super) fn tidied(&self) -> Words {
        let Findings { carried, mut usual, .. } = self.check(None);
        for (index, carried) in carried.into_iter().enumerate() {
            usual.set_word(index, self.words.word(index) & carried | usual.word(index) & !carried);
        }
        usual
    }

    fn check(&self, notes: Option<Vec<Note>>) -> Findings {
        let mut findings = Findings::new(notes);
        if !self.is_known() {
            self.check_invalid(&mut findings);
            return findings;
        }
        let mut scalars = 0;
        for form in self.forms() {
            for index in 0..4 {
                findings.carried[index] |= form.tiling().selector.get(index).unwrap_or(&0) | form.guard().mask[index];
            }
            findings.carried[1] |= form.fillers;
            findings.usual.set_word(1, form.written_fillers(self.target.llvm()));
            if !form.guard().holds(&self.words) {
                self.report_broken_guard(form, &mut findings);
            }
            for site in self.sites_of(form) {
                check_slot(site, &mut findings);
                scalars += u32::from(site.slot.is_operand() && !site.slot.is_result);
            }
        }
        self.literal_spans().for_each(|span| findings.carry(&[span]));
        rules::check(self, scalars, &mut findings);
        self.check_unused_bits(&mut findings);
        findings
    }

    /// An opcode's only form can need a bit, as the GWS operations need GDS.
    #[cold]
    fn report_broken_guard(&self, form: &Form, findings: &mut Findings) {
        let (mut wanted, mnemonic) = (self.words, self.mnemonic().unwrap_or_default());
        form.guard().impose(&mut wanted);
        for field in self.field_defs().filter(|field| wanted.join(&field.spans) != self.words.read(&field.spans)) {
            let (name, value) = (field.name.as_str(), wanted.join(&field.spans));
            findings.add(
                NoteKind::UnsupportedForm,
                field.bits(),
                format_args!("{mnemonic} needs {name} to be {value}."),
            );
        }
    }

    /// Reports the bits that the text does not carry and that differ from what an assembler writes.
    #[inline]
    fn check_unused_bits(&self, findings: &mut Findings) {
        let mut odd = Words::default();
        for index in 0..MAX_DWORDS {
            odd.set_word(index, (self.words.word(index) ^ findings.usual.word(index)) & !findings.carried[index]);
        }
        if odd != Words::default() {
            for field in self.field_defs().filter(|field| odd.join(&field.spans) != 0) {
                self.report_unused(field, &odd, findings);
            }
        }
    }

    #[cold]
    fn report_unused(&self, field: &FieldDef, odd: &Words, findings: &mut Findings) {
        let (name, mnemonic) = (field.name.as_str(), self.mnemonic().unwrap_or_default());
        // A field that has a bit for each operand can be partly in use; then only the first stray bit is to blame.
        let whole = field.bits();
        let mut used = findings.carried;
        self.forms().for_each(|form| used[1] &= !form.fillers);
        let is_partly_used = whole.rising().any(|bit| used[usize::from(bit / 32)] >> (bit % 32) & 1 == 1);
        let stray =
            whole.rising().filter(|bit| odd.get(Span::new(*bit as u8, 1)) == 1).map(|bit| Span::new(bit as u8, 1));
        let bits = if is_partly_used { Bits::of(&stray.collect::<Vec<_>>()) } else { whole };
        let (value, usual) = (bits.read(self.bytes()), bits.read(findings.usual.bytes()));
        if field.strict && usual == 0 {
            return findings.unsupported_modifier(name, bits, mnemonic);
        }
        // A modifier that is set for nothing may be a mistake. An operand that is not read, or a bit left clear, is not.
        if !field.unspelled && field.role != Role::Unused && (field.role != Role::Modifier || usual != 0) {
            return findings.add_filler(bits, || {
                let place = Place(bits);
                format!("{name} ({place}) is {value:#x} where LLVM writes {usual:#x}. That is harmless: {mnemonic} does not use it.")
            });
        }
        findings.add_with(NoteKind::IgnoredBits, bits, || {
            let reason = if field.unspelled {
                "LLVM's syntax cannot show it".into()
            } else {
                format!("{mnemonic} does not use it")
            };
            format!("{name} ({}) is {value:#x}, but {reason}; assemblers write {usual:#x}.", Place(bits))
        });
    }
}
