//! Reads an instruction's text as one form, slot by slot, and has the shared rules judge the result.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::cursor::{Cursor, Fault};
use super::lookup::Candidate;
use super::signature;
use crate::bits::{Span, Words};
use crate::check::{Note, Status};
use crate::codec::Site;
use crate::decode::{Half, Instruction};
use crate::suggest::nearest;
use crate::tables::{Codec, Flags, Form, Slot, Values};
use crate::target::Target;

/// A fault, and how much of the line was right before it. The form that gets furthest explains the line best.
pub(crate) struct Failure {
    pub fault: Fault,
    pub progress: usize,
}

/// The progress of a line that reads to its end. Later checks add to it.
const READ: usize = usize::MAX / 2;

#[derive(Clone)]
pub(crate) struct Encoder<'a> {
    pub target: Target,
    pub form: &'static Form,
    pub text: Cursor<'a>,
    pub words: Words,
    /// The bits that the text has set so far, to 0 or to 1.
    given: Words,
    /// Its value and its size in bytes.
    literal: Option<(u64, u8)>,
    encoding: u8,
    halves: [Half; 2],
    /// Where the operand or modifier that is being read starts.
    start: usize,
    /// Each slot that the text gave, with its place, and the sizes of its registers.
    seen: Vec<(&'static Slot, &'static Form, usize, Vec<u32>)>,
}

impl<'a> Encoder<'a> {
    pub fn new(target: Target, text: Cursor<'a>, candidate: &Candidate) -> Self {
        let (form, encoding, start) = (candidate.form, candidate.encoding, text.at);
        let (mut words, given, halves) = (Words::default(), Words::default(), [Half::ABSENT; 2]);
        target.processor().encodings()[usize::from(encoding)].guard.impose(&mut words);
        Self { target, form, text, words, given, literal: None, encoding, halves, start, seen: Vec::new() }
    }

    pub fn is_dual(&self) -> bool {
        self.target.processor().encodings()[usize::from(self.encoding)].is_dual()
    }

    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault { at: self.start, message: message.into() }
    }

    /// Sets some bits, unless the text has already said otherwise. It returns `true`, which is what `parse` returns.
    pub fn put(&mut self, span: Span, value: u32) -> Result<bool, Fault> {
        if (self.words.get(span) ^ value) & self.given.get(span) != 0 {
            return Err(self.fault("this contradicts an earlier part of the instruction"));
        }
        self.words.set(span, value);
        self.given.set(span, u32::MAX);
        Ok(true)
    }

    /// Sets a value that lies in several spans, the most significant first.
    pub fn put_joined(&mut self, spans: &[Span], value: u32) -> Result<bool, Fault> {
        let mut parts = Words::default();
        parts.split(spans, value);
        spans.iter().try_fold(true, |_, span| self.put(*span, parts.get(*span)))
    }

    pub fn literal(&mut self, value: u64, size: u8) -> Result<(), Fault> {
        let literal = self.literal.get_or_insert((value, size));
        literal.1 = literal.1.max(size);
        if literal.0 != value {
            return Err(self.fault("an instruction has room for one literal, and this is a second value"));
        }
        Ok(())
    }

    /// Notes how many registers the text gave, to be compared once the modifiers that decide it are known.
    pub fn expect_sizes(&mut self, slot: &'static Slot, sizes: Vec<u32>) {
        self.seen.push((slot, self.form, self.start, sizes));
    }

    /// A name from a table, such as `DWORD` or `row_shl:1`. Unless `is_certain`, a word of another kind gives `None`.
    pub fn named(&mut self, values: Values, is_certain: bool) -> Result<Option<u32>, Fault> {
        let (processor, at, word) = (self.target.processor(), self.text.start(), self.text.word());
        let stem = |name: &'static str| name.split(':').next().unwrap_or(name);
        let relative =
            values.all().iter().map(|value| value.name.as_str()).find(|name| stem(name).eq_ignore_ascii_case(word));
        let name = match relative {
            None if !is_certain => return Ok(None),
            Some(name) if name.contains(':') => {
                format!("{word}:{}", self.text.expect(':').and_then(|_| self.text.integer(false))?)
            }
            _ => word.into(),
        };
        values.find(processor, &name).map(Some).ok_or_else(|| {
            let names = || values.on(processor).map(|value| value.name.as_str());
            let hint = match nearest(&name, names()) {
                Some(near) => format!("did you mean {near}?"),
                None => format!("it takes names such as {}", names().take(3).collect::<Vec<_>>().join(", ")),
            };
            Fault { at, message: format!("`{name}` is not a value of this on {}; {hint}", processor.name()) }
        })
    }

    /// Reads the operands and modifiers of one half, up to the end of the line or to `::`.
    pub fn read_half(&mut self, candidate: &Candidate) -> Result<(), Failure> {
        self.form = candidate.form;
        self.halves[candidate.half] = candidate.identity;
        self.words.split(&candidate.field, candidate.opcode);
        candidate.write_defaults(&mut self.words);
        let read = self.read_operands(candidate).and_then(|()| self.read_modifiers(candidate));
        read.map_err(|fault| Failure { progress: fault.at, fault })
    }

    fn is_at_end(&mut self) -> bool {
        self.text.rest().is_empty() || self.text.rest().starts_with("::")
    }

    fn read_slot(&mut self, slot: &'static Slot) -> Result<bool, Fault> {
        let before = self.text;
        let found = slot.codec.coder().parse(slot, self)?;
        if found {
            self.expect_sizes(slot, Vec::new());
        } else {
            self.text = before;
        }
        Ok(found)
    }

    fn read_operands(&mut self, candidate: &Candidate) -> Result<(), Fault> {
        for slot in self.form.slots().filter(|slot| slot.is(Flags::OPERAND)) {
            self.text.eat(',');
            self.start = self.text.start();
            let (is_missing, before) = (self.is_at_end(), self.clone());
            let read = if is_missing { Ok(false) } else { self.read_slot(slot) };
            // As in LLVM, the VCC that a short form implies can be left out, unless it is a carry.
            if slot.codec == Codec::Vcc
                && !matches!(read, Ok(true))
                && self.form.slots().filter(|own| own.codec == Codec::Vcc).count() == 1
                && candidate.may_omit_vcc()
            {
                *self = before;
            } else if !(read? || (slot.codec == Codec::Number && slot.is(Flags::OMITTABLE))) {
                let problem = if is_missing {
                    "an operand is missing".into()
                } else {
                    format!("expected {}", signature::expected(slot, self.target))
                };
                return Err(
                    self.fault(format!("{problem}; the operands are: {}", signature::operands(self.target, candidate)))
                );
            }
        }
        Ok(())
    }

    fn read_modifiers(&mut self, candidate: &Candidate) -> Result<(), Fault> {
        'words: loop {
            self.text.eat(',');
            self.start = self.text.start();
            if self.is_at_end() {
                return Ok(());
            }
            for slot in self.form.slots().filter(|slot| !slot.is(Flags::OPERAND)) {
                let is_repeat = self.has_seen(slot);
                match self.read_slot(slot)? {
                    true if is_repeat => return Err(self.fault("this modifier is given twice")),
                    true => continue 'words,
                    false => {}
                }
            }
            let word = self.text.rest().split([' ', '\t', ',', ':', '(']).next().unwrap_or_default();
            let (mnemonic, known) = (candidate.mnemonic(), signature::modifiers(self.form));
            let operands = signature::operands(self.target, candidate);
            let operand = self.text.source(self.target);
            return Err(self.fault(match operand {
                Ok(Some(_)) if operands.is_empty() => format!("{mnemonic} has no operands"),
                Ok(Some(_)) => format!("this is one operand too many; the operands are: {operands}"),
                _ if known.is_empty() => format!("`{word}` does not belong here: {mnemonic} has no modifiers"),
                _ => format!(
                    "`{word}` is not a modifier of {mnemonic} on {}, which has: {}",
                    self.target.processor().name(),
                    known.join(" ")
                ),
            }));
        }
    }

    fn has_seen(&self, slot: &'static Slot) -> bool {
        self.seen.iter().any(|(seen, ..)| core::ptr::eq(*seen, slot))
    }

    /// The instruction, if it is whole and breaks no rule. `at` is where its mnemonic starts.
    pub fn finish(mut self, at: usize) -> Result<Instruction, Failure> {
        let fail = |stage: usize, at, message| Failure { fault: Fault { at, message }, progress: READ + stage };
        if let Some(slot) = self.form.slots().find(|slot| slot.is(Flags::REQUIRED) && !self.has_seen(slot)) {
            return Err(fail(0, self.text.at, format!("this needs {}", signature::modifier(slot))));
        }
        let base = self.form.size().base;
        let (value, literal_size) = self.literal.unwrap_or_default();
        self.words.set_word(usize::from(base / 4), value as u32);
        self.words.set_word(usize::from(base / 4) + 1, (value >> 32) as u32);
        let (words, target, size) = (self.words, self.target, base + literal_size);
        let instruction =
            Instruction { words, target, size, length: size, encoding: self.encoding, halves: self.halves };
        if let Some(message) = self.broken_guard(&instruction) {
            return Err(fail(1, at, message));
        }
        for (slot, form, at, typed) in self.seen.iter().filter(|(.., sizes)| !sizes.is_empty()) {
            let wanted = slot.codec.coder().sizes(Site { instruction: &instruction, form, slot }).unwrap_or_default();
            let is_half = slot.is(Flags::OR_HALF) && *typed == [wanted[0] / 2];
            if *typed != wanted && !is_half {
                return Err(fail(2, *at, signature::wrong_size(slot, typed, &wanted)));
            }
        }
        // A form that is not the first choice for these bits, such as a longer list of addresses, is no answer.
        let decoded = target.decode(instruction.bytes()).filter(|decoded| decoded.is_known() && decoded.size == size);
        let is_tolerated =
            |note: &Note| instruction.sites().any(|site| site.is_stale_lds() && site.bits(0) == note.bits);
        if instruction.status() >= Status::Warning
            && let Some(note) =
                instruction.notes().into_iter().find(|note| note.status >= Status::Warning && !is_tolerated(note))
        {
            let blamed = self.seen.iter().find(|(slot, ..)| slot.args[0].bits().overlaps(&note.bits));
            return Err(fail(3, blamed.map_or(at, |(_, _, at, _)| *at), note.message));
        }
        decoded.ok_or_else(|| fail(1, at, "these operands cannot be encoded together".into()))
    }

    /// A form can depend on a modifier, as an atomic's result does on `glc`.
    fn broken_guard(&self, instruction: &Instruction) -> Option<String> {
        let mut wanted = self.words;
        self.form.guard().impose(&mut wanted);
        let differs = |span: &Span| wanted.get(*span) != self.words.get(*span);
        let site = instruction.sites_of(self.form).find(|site| site.slot.args.iter().any(differs))?;
        let name = signature::modifier(site.slot);
        Some(match site.slot.codec {
            Codec::Hint => "an atomic has a result exactly when its th: asks it to return one".into(),
            Codec::Flag if site.is_set(0) => format!("with {name}, this instruction has other operands"),
            _ => format!("with these operands, this instruction needs {name}"),
        })
    }
}
