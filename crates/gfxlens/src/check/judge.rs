//! Walks an instruction's slots for faults, applies the rules, and accounts for every other bit.

use alloc::format;
use alloc::vec::Vec;

use super::findings::{Findings, Note, NoteKind, Place, Status};
use super::rules;
use super::slots::check_slot;
use crate::decode::Instruction;
use crate::isa::bits::{Bits, MAX_DWORDS, Span, Words};
use crate::isa::codes::{OperandCode, file_size};
use crate::isa::field::{FieldDef, Role};
use crate::isa::form::Form;
use crate::isa::processor::Feature;
use crate::isa::register::{Register, RegisterFile};
use crate::isa::slot::{Classes, Slot, Type};
use crate::operand::Site;

#[derive(Clone, Copy, PartialEq)]
enum Way {
    /// Skips what a quiet instruction cannot have wrong.
    Short,
    Long,
}

impl Instruction {
    /// The gravest status among its notes. It makes no messages, so it is much faster than [`Instruction::notes`].
    pub fn status(&self) -> Status {
        self.check(None, Way::Short).status
    }

    /// The status without the notes on [filler](Note::is_filler). It is what a listing shows and counts.
    pub fn concern(&self) -> Status {
        self.check(None, Way::Short).concern
    }

    /// The same instruction with the filler that its version of LLVM writes into unused source fields.
    pub(crate) fn refilled(&self) -> Self {
        let mut words = self.words;
        for form in self.forms() {
            words.set_word(1, words.word(1) & !form.fillers | form.written_fillers(self.target.llvm()));
        }
        Self { words, ..*self }
    }

    /// What is wrong, the gravest first. It is empty exactly when the status is [`Status::Ok`].
    pub fn notes(&self) -> Vec<Note> {
        let mut notes = self.check(Some(Vec::new()), Way::Long).notes.unwrap_or_default();
        let fillers: Vec<Note> = notes.extract_if(.., |note| note.is_filler).collect();
        let graver: Vec<Note> = notes.extract_if(.., |note| note.status > Status::Note).collect();
        notes.splice(..0, graver);
        notes.extend(fillers);
        notes
    }

    /// The bits with those that the text does not carry at their usual values.
    pub(super) fn tidied(&self) -> Words {
        let Findings { carried, mut usual, .. } = self.check(None, Way::Long);
        for (index, carried) in carried.into_iter().enumerate() {
            usual.set_word(index, self.words.word(index) & carried | usual.word(index) & !carried);
        }
        usual
    }

    fn check(&self, notes: Option<Vec<Note>>, way: Way) -> Findings {
        let mut findings = Findings::new(notes);
        if !self.is_known() {
            self.check_invalid(&mut findings);
            return findings;
        }
        let mut scalars = 0;
        for form in self.forms() {
            let is_quiet = way == Way::Short && form.quiet().holds(&self.words);
            for index in 0..4 {
                let selector = form.tiling().selector.get(index).unwrap_or(&0);
                findings.carried[index] |=
                    selector | form.guard().mask[index] | if is_quiet { form.quiet().mask[index] } else { 0 };
            }
            findings.carried[1] |= form.fillers;
            findings.usual.set_word(1, form.written_fillers(self.target.llvm()));
            if !form.guard().holds(&self.words) {
                self.report_broken_guard(form, &mut findings);
            }
            let check = |slot: &'static Slot, findings: &mut Findings| {
                check_slot(Site { instruction: self, form, slot }, findings);
                u32::from(slot.is_operand() && !slot.is_result)
            };
            if !is_quiet {
                scalars += form.slots().map(|slot| check(slot, &mut findings)).sum::<u32>();
                continue;
            }
            for slot in form.loud() {
                scalars += match self.plainly_legal(slot) {
                    Some((class, code)) => {
                        findings.carry(&[code]);
                        u32::from(class == Classes::SGPR && !slot.is_result)
                    }
                    None => check(slot, &mut findings),
                };
            }
        }
        self.literal_spans().for_each(|span| findings.carry(&[span]));
        rules::check(self, scalars, &mut findings);
        self.check_unused_bits(&mut findings);
        findings
    }

    /// The class and the field of an operand of a quiet instruction, if it is of a common kind and surely legal.
    #[inline(always)]
    fn plainly_legal(&self, slot: &'static Slot) -> Option<(Classes, Span)> {
        let (code, count) = slot.direct(&self.words, self.target.wave());
        let (own, processor) = (slot.register().filter(|_| count != 0)?, self.target.processor());
        let is_aligned = count.is_power_of_two() && code & (count - 1) == 0;
        let class = match OperandCode::of(code, processor) {
            OperandCode::Register(Register { file: RegisterFile::Vector, number })
                if is_aligned || count == 2 && number < 255 && !self.target.has(Feature::ALIGNED_VGPRS) =>
            {
                Classes::VGPR
            }
            OperandCode::Register(Register { file: file @ RegisterFile::Scalar, .. })
                if is_aligned && code + count <= file_size(file, processor) =>
            {
                Classes::SGPR
            }
            OperandCode::Integer(_) if own.ty != Type::Raw32 => Classes::CONSTANT,
            _ => return None,
        };
        own.can_be(class).then_some((class, own.code))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::isa::encoding::encodings;
    use crate::isa::form::FORMS;
    use crate::isa::processor::{Generation, WaveSize};
    use crate::isa::target::Target;

    #[test]
    fn the_quiet_way_finds_what_the_long_way_does() {
        let (mut rng, mut statuses) = (fastrand::Rng::with_seed(1), [0; 4]);
        let usual = Generation::all().map(|generation| Target::new(generation.representative()));
        for target in usual.flat_map(|target| [target, target.with_wave(WaveSize::Wave64)]) {
            for encoding in encodings(target.processor()) {
                for (number, entry) in encoding.opcodes.all() {
                    for form in entry.family().forms().map(|form| &FORMS[usize::from(form)]) {
                        let mut words = Words::default();
                        // Sparse bits make aligned registers and small constants; dense ones make the faults.
                        let sparse = rng.bool();
                        words.bytes_mut().fill_with(|| rng.u8(..) & if sparse { rng.u8(..) } else { 255 });
                        [form.quiet(), form.guard(), &encoding.guard].iter().for_each(|guard| guard.impose(&mut words));
                        words.split(&encoding.opcodes.field, number);
                        let case = target.decode(words.bytes()).unwrap();
                        let [short, long] = [Way::Short, Way::Long].map(|way| case.check(None, way).status);
                        assert_eq!(short, long, "{target:?}: {case}");
                        statuses[short as usize] += 1;
                    }
                }
            }
        }
        assert!(statuses[Status::Ok as usize] > 10_000 && statuses[Status::Warning as usize] > 10_000, "{statuses:?}");
    }
}
