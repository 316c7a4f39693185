//! Reads an instruction's text as one form, slot by slot, and has the shared rules judge the result.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::lookup::{self, Candidate};
use crate::check::{Note, Status};
use crate::decode::{Instruction, Op};
use crate::isa::encoding::encodings;
use crate::isa::form::{Form, Rules, Suffix};
use crate::isa::slot::{Classes, Kind, Numbering, Presence, Quirks, SLOTS, Slot};
use crate::isa::target::Target;
use crate::operand::{Draft, Operand, Site};
use crate::syntax::cursor::{Cursor, Fault};
use crate::syntax::{Reader, parse_early_format, parse_slot, signature};

/// A fault, and how much of the line was right before it. The form that gets furthest explains the line best.
pub(crate) struct Failure {
    pub fault: Fault,
    pub progress: usize,
}

/// The progress of a line that reads to its end. Later checks add to it.
const READ: usize = usize::MAX / 2;

pub(crate) struct Encoder<'a, 'b> {
    pub reader: Reader<'a>,
    draft: Draft,
    encoding: u8,
    ops: [Op; 2],
    given: &'b mut Vec<Given>,
    /// Most failures are only a wrong guess at the form, and their words would be wasted.
    explains: bool,
}

/// A value that the text gave.
pub(crate) struct Given {
    form: &'static Form,
    slot: &'static Slot,
    pub operand: Operand,
    at: usize,
}

impl<'a, 'b> Encoder<'a, 'b> {
    pub fn new(
        target: Target,
        text: Cursor<'a>,
        candidate: &Candidate,
        given: &'b mut Vec<Given>,
        explains: bool,
    ) -> Self {
        given.clear();
        let (Candidate { form, encoding, is_dual, .. }, mut draft) = (*candidate, Draft::new(target.processor()));
        encodings(target.processor())[usize::from(encoding)].guard.impose(&mut draft.words);
        let reader = Reader { text, target, form, is_dual, start: text.at };
        Self { reader, draft, encoding, ops: [Op::ABSENT; 2], given, explains }
    }

    /// Reads the operands and modifiers of one operation, up to the end of the line or to `::`.
    pub fn read_op(&mut self, candidate: &Candidate) -> Result<(), Failure> {
        self.reader.form = candidate.form;
        self.ops[candidate.operation] = candidate.op;
        self.draft.words.split(&candidate.field, candidate.opcode);
        candidate.write_defaults(self.reader.target.llvm(), &mut self.draft.words);
        let read = self.read_operands(candidate).and_then(|()| self.read_modifiers(candidate));
        read.map_err(|fault| Failure { progress: fault.at, fault })
    }

    /// Moves to the next operand or modifier, and says whether there is one.
    fn advance(&mut self) -> bool {
        let text = &mut self.reader.text;
        text.eat(',');
        let rest = text.rest();
        self.reader.start = text.at;
        !(rest.is_empty() || rest.starts_with("::"))
    }

    /// `Ok(false)` says that the text is not this slot's. Nothing has changed then, or after an error.
    fn read_slot(&mut self, slot: &'static Slot) -> Result<bool, Fault> {
        self.read_with(slot, parse_slot)
    }

    fn read_with(
        &mut self,
        slot: &'static Slot,
        parse: impl Fn(&Slot, &mut Reader) -> Result<Option<Operand>, Fault>,
    ) -> Result<bool, Fault> {
        let mut reader = self.reader;
        let Some(operand) = parse(slot, &mut reader)? else { return Ok(false) };
        let mut draft = self.draft;
        if let Err(misfit) = draft.write(slot, operand) {
            return reader.misfit(misfit).map_or(Ok(false), Err);
        }
        self.given.push(Given { form: reader.form, slot, operand, at: reader.start });
        (self.reader, self.draft) = (reader, draft);
        Ok(true)
    }

    fn read_operands(&mut self, candidate: &Candidate) -> Result<(), Fault> {
        let Reader { form, target, .. } = self.reader;
        let format = form.slots().find(|slot| matches!(slot.kind, Kind::Format { .. } | Kind::SplitFormat { .. }));
        let mut omits_vcc = None;
        for slot in form.slots().filter(|slot| slot.is_operand()) {
            let mut is_missing = !self.advance();
            if let Some(format) = format.filter(|format| !self.has_seen(format))
                && self.read_with(format, parse_early_format)?
            {
                is_missing = !self.advance();
            }
            let read = if is_missing { Ok(false) } else { self.read_slot(slot) };
            let is_vcc = slot.register().is_some_and(|own| own.numbering == Numbering::Vcc);
            // A carry in and a carry out are left out together, or not at all.
            let is_absent = !matches!(read, Ok(true));
            if is_vcc && candidate.may_omit_vcc(target) && *omits_vcc.get_or_insert(is_absent) && is_absent {
                continue;
            } else if is_vcc && omits_vcc == Some(true) {
                return Err(self.reader.fault("with this carry in, the carry out has to be written too"));
            } else if read? || slot.presence == Presence::OmittableOperand {
                continue;
            } else if !self.explains {
                return Err(self.reader.fault(""));
            }
            let problem = if is_missing {
                "an operand is missing".into()
            } else {
                format!("expected {}", signature::expected(slot, target))
            };
            return Err(self
                .reader
                .fault(format!("{problem}; the operands are: {}", signature::operands(target, form))));
        }
        Ok(())
    }

    fn read_modifiers(&mut self, candidate: &Candidate) -> Result<(), Fault> {
        'words: while self.advance() {
            for slot in self.reader.form.slots().filter(|slot| !slot.is_operand()) {
                let is_repeat = self.has_seen(slot);
                match self.read_slot(slot)? {
                    true if is_repeat => return Err(self.reader.fault("this modifier is given twice")),
                    true => continue 'words,
                    false => {}
                }
            }
            if self.skip_idle_modifier() {
                continue;
            } else if !self.explains {
                return Err(self.reader.fault(""));
            }
            let word = self.reader.text.rest().split([' ', '\t', ',', ':', '(']).next().unwrap_or_default();
            let mnemonic = candidate.mnemonic();
            let known = lookup::modifiers(self.reader.target.processor(), mnemonic);
            let is_known = known.iter().any(|own| own.split([':', '(']).next() == Some(word));
            let operands = signature::operands(self.reader.target, candidate.form);
            let operand = self.reader.text.source(self.reader.target, None);
            return Err(self.reader.fault(match operand {
                Ok(Some(_)) if operands.is_empty() => format!("{mnemonic} has no operands"),
                Ok(Some(_)) => format!("this is one operand too many; the operands are: {operands}"),
                _ if is_known => {
                    format!("`{word}` belongs to another form of {mnemonic}, which does not fit the rest of the line")
                }
                _ if known.is_empty() => format!("`{word}` does not belong here: {mnemonic} has no modifiers"),
                _ => format!(
                    "`{word}` is not a modifier of {mnemonic} on {}, which has: {}",
                    self.reader.target.processor().name(),
                    known.join(" ")
                ),
            }));
        }
        Ok(())
    }

    /// LLVM takes `offset:0` on a flat access from before there were offsets, and `nodlc` where there is no `dlc`.
    fn skip_idle_modifier(&mut self) -> bool {
        let Reader { text, form, .. } = &mut self.reader;
        let is_flag =
            |name: &str| SLOTS.iter().any(|own| matches!(own.kind, Kind::Flag { .. }) && own.keyword.as_str() == name);
        let has_hints = form.suffix == Suffix::None
            && form.slots().any(|own| matches!(own.kind, Kind::Flag { .. } | Kind::Hint { .. }));
        let is_zero_offset = |text: &mut Cursor| text.keyword("offset") && text.integer_in(0..=0).is_ok();
        form.rules.any(Rules::ZERO_OFFSET) && text.attempt(is_zero_offset)
            || has_hints && text.attempt(|text| text.word().strip_prefix("no").is_some_and(is_flag))
    }

    fn has_seen(&self, slot: &'static Slot) -> bool {
        self.given.iter().any(|given| core::ptr::eq(given.slot, slot))
    }

    /// The instruction, if it is whole and breaks no rule. `at` is where its mnemonic starts.
    pub fn finish(self, at: usize) -> Result<Instruction, Failure> {
        let fail = |stage: usize, at, message| Failure { fault: Fault { at, message }, progress: READ + stage };
        let Reader { form, target, text, .. } = self.reader;
        if let Some(slot) = form.slots().find(|slot| slot.presence == Presence::Required && !self.has_seen(slot)) {
            return Err(fail(0, text.at, format!("this needs {}", signature::modifier(slot))));
        }
        let (base, (value, literal_size), mut words) =
            (form.size().base, self.draft.literal.unwrap_or_default(), self.draft.words);
        words.set_word(usize::from(base / 4), value as u32);
        words.set_word(usize::from(base / 4) + 1, (value >> 32) as u32);
        let size = base + literal_size;
        let instruction = Instruction { words, target, size, length: size, encoding: self.encoding, ops: self.ops };
        if let Some(message) = broken_guard(&instruction, form) {
            return Err(fail(1, at, message));
        }
        if let Some((given, message)) =
            self.given.iter().find_map(|given| Some((given, given.wrong_size(&instruction)?)))
        {
            return Err(fail(2, given.at, message));
        }
        // A form that is not the first choice for these bits, such as a longer list of addresses, is no answer.
        let decoded = target.decode(instruction.bytes()).filter(|decoded| decoded.is_known() && decoded.size == size);
        let blamed = |note: &Note| self.given.iter().find(|given| given.slot.main().bits().overlaps(&note.bits));
        // The one reserved code that text can give is LDS in a pair, which LLVM's assembler takes.
        let is_tolerated =
            |note: &Note| blamed(note).is_some_and(|given| matches!(given.operand, Operand::Reserved { .. }));
        // Bits that the text asks for and the hardware ignores would make other code than was written.
        let is_refused = |note: &Note| match note.status {
            Status::Note => form.rules.any(Rules::LOW_SCALARS) && note.code == "ignored-bits",
            _ => !is_tolerated(note),
        };
        if instruction.status() != Status::Ok
            && let Some(note) = instruction.notes().into_iter().find(is_refused)
        {
            return Err(fail(3, blamed(&note).map_or(at, |given| given.at), note.message));
        }
        decoded.ok_or_else(|| fail(1, at, "these operands cannot be encoded together".into()))
    }
}

impl Given {
    /// Compares how many registers the text gave with how many the finished bits stand for.
    fn wrong_size(&self, instruction: &Instruction) -> Option<String> {
        let site = Site { instruction, form: self.form, slot: self.slot };
        let (slot, typed) = match (&self.slot.kind, self.operand) {
            (Kind::Register(slot), Operand::Off) => (slot, 0),
            // `null` and the read-only values have any size.
            (Kind::Register(slot), Operand::Registers { registers, .. })
                if !registers.file.class().any(Classes::NULL.with(Classes::STATE)) =>
            {
                (slot, registers.count)
            }
            (Kind::Address(slot), Operand::Address(typed)) if !slot.is_open() => {
                let Some(Operand::Address(wanted)) = site.read() else { return None };
                let [typed, wanted] = [typed, wanted].map(|own| own.parts().map(|part| part.count).collect::<Vec<_>>());
                return (typed != wanted).then(|| signature::wrong_size(self.slot, &typed, &wanted));
            }
            _ => return None,
        };
        let wanted = site.register_count(slot) as u8;
        let fits = typed == wanted || slot.quirks.any(Quirks::OR_HALF) && typed == wanted / 2;
        (!fits).then(|| signature::wrong_size(self.slot, &[typed], &[wanted]))
    }
}

/// A form can depend on a modifier, as an atomic's result does on `glc`.
fn broken_guard(instruction: &Instruction, form: &'static Form) -> Option<String> {
    if form.guard().holds(&instruction.words) {
        return None;
    }
    let mut wanted = instruction.words;
    form.guard().impose(&mut wanted);
    let site = instruction.sites_of(form).find(|site| site.slot.has_part(|span| wanted.get(span) != site.get(span)))?;
    let name = signature::modifier(site.slot);
    Some(match (&site.slot.kind, site.read()) {
        (Kind::Hint { .. }, _) => "an atomic has a result exactly when its th: asks it to return one".into(),
        (_, Some(Operand::Flag(true))) => format!("with {name}, this instruction has other operands"),
        _ => format!("with these operands, this instruction needs {name}"),
    })
}
