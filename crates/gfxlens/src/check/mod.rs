//! What is wrong with an instruction. The decoder is lenient; this is the step that judges, for it and the assembler.

mod fix;
mod rules;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use crate::bits::{Bits, MAX_DWORDS, Span, Words};
use crate::codec::{Site, literal_spans};
use crate::decode::Instruction;
use crate::operand::{COMMON_SGPRS, FIRST_VGPR, integer};
use crate::tables::{Feature, FieldDef, Flags, Form, Slot, Type};
use crate::target::{Generation, Target};

/// How far an instruction can be trusted, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Status {
    /// Legal, and the text assembles back to these bytes.
    Ok,
    /// Legal, but the text does not carry every bit.
    Note,
    /// The instruction is known, but it breaks a rule of this processor.
    Warning,
    /// No instruction: the encoding or opcode is unknown, or the input ends early.
    Invalid,
}

impl Status {
    /// `ok`, `note`, `warning` or `invalid`.
    pub fn name(self) -> &'static str {
        ["ok", "note", "warning", "invalid"][self as usize]
    }
}

/// One thing that is wrong, or odd.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// A stable name for the kind of fault, such as `ignored-bits`.
    pub code: &'static str,
    /// How grave it is.
    pub status: Status,
    /// What is wrong, in a sentence or two.
    pub message: String,
    /// The bits at fault.
    pub bits: Bits,
}

macro_rules! codes {
    ($($code:ident $name:literal $status:ident,)*) => {
        /// `docs/notes.md` describes each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Code { $($code,)* }

        pub(crate) const CODES: &[(&str, Status)] = &[$(($name, Status::$status),)*];
    };
}

codes! {
    IgnoredBits "ignored-bits" Note,
    NotCanonical "not-canonical" Note,
    ReservedOperand "reserved-operand" Warning,
    UnavailableOperand "unavailable-operand" Warning,
    WrongRegisterClass "wrong-register-class" Warning,
    MisalignedTuple "misaligned-tuple" Warning,
    TupleOutOfRange "tuple-out-of-range" Warning,
    LiteralNotAllowed "literal-not-allowed" Warning,
    UnsupportedModifier "unsupported-modifier" Warning,
    UnsupportedForm "unsupported-form" Warning,
    ReservedValue "reserved-value" Warning,
    OffsetRange "offset-range" Warning,
    ConstantBus "constant-bus" Warning,
    OperandOverlap "operand-overlap" Warning,
    DualBank "dual-bank" Warning,
    DualWaveSize "dual-wave-size" Warning,
    ImageMask "image-mask" Warning,
    ImageAddress "image-address" Warning,
    ImageDimension "image-dimension" Warning,
    UnknownOpcode "unknown-opcode" Invalid,
    UnknownEncoding "unknown-encoding" Invalid,
    Truncated "truncated" Invalid,
}

/// Collects what the checks find. Messages are made only when someone wants them.
pub(crate) struct Findings {
    status: Status,
    notes: Option<Vec<Note>>,
    /// The bits that the text carries.
    carried: [u32; MAX_DWORDS],
    /// What assemblers write in the others.
    usual: Words,
}

impl Findings {
    #[inline]
    pub fn carry(&mut self, spans: &[Span]) {
        for span in spans {
            self.carried[usize::from(span.low / 32).min(MAX_DWORDS - 1)] |= span.max() << (span.low % 32);
        }
    }

    pub fn expect(&mut self, spans: &[Span], value: u32) {
        self.usual.split(spans, value);
    }

    #[cold]
    pub fn add(&mut self, code: Code, bits: Bits, message: fmt::Arguments) {
        self.add_with(code, bits, || message.to_string());
    }

    pub fn add_with(&mut self, code: Code, bits: Bits, message: impl FnOnce() -> String) {
        let (code, status) = CODES[code as usize];
        self.status = self.status.max(status);
        // A second fault in the same bits is a consequence of the first.
        if let Some(notes) =
            self.notes.as_mut().filter(|notes| !notes.iter().any(|note| note.status == status && note.bits == bits))
        {
            notes.push(Note { code, status, message: message(), bits });
        }
    }

    pub fn unsupported_modifier(&mut self, field: &str, bits: Bits, mnemonic: &str) {
        self.add_with(Code::UnsupportedModifier, bits, || {
            format!("{field} ({}) is set, but {mnemonic} has no {} here.", Place(bits), field.to_ascii_lowercase())
        });
    }

    #[cold]
    pub fn reserved_value(&mut self, site: Site, bits: Bits, value: u32) {
        let field = site
            .form
            .layout()
            .fields()
            .find(|field| field.bits().overlaps(&bits))
            .map_or("", |field| field.name.as_str());
        let gpu = site.target().processor().name();
        self.add(
            Code::ReservedValue,
            bits,
            format_args!("{field} is {value:#x}, which has no meaning there on {gpu}."),
        );
    }
}

/// `bit 15` or `bits 8:0`.
struct Place(Bits);

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "bit{} {}", if self.0.width() == 1 { "" } else { "s" }, self.0)
    }
}

impl Instruction {
    /// The gravest status among its notes. It makes no messages, so it is much faster than [`Instruction::notes`].
    pub fn status(&self) -> Status {
        self.check(None).status
    }

    /// What is wrong, the gravest first. It is empty exactly when the status is [`Status::Ok`].
    pub fn notes(&self) -> Vec<Note> {
        let mut notes = self.check(Some(Vec::new())).notes.unwrap_or_default();
        let graver: Vec<Note> = notes.extract_if(.., |note| note.status > Status::Note).collect();
        notes.splice(..0, graver);
        notes
    }

    /// The bits with those that the text does not carry at their usual values.
    pub(crate) fn tidied(&self) -> Words {
        let Findings { carried, mut usual, .. } = self.check(None);
        for (index, carried) in carried.into_iter().enumerate() {
            usual.set_word(index, self.words.word(index) & carried | usual.word(index) & !carried);
        }
        usual
    }

    fn check(&self, notes: Option<Vec<Note>>) -> Findings {
        let mut findings = Findings { status: Status::Ok, notes, carried: [0; MAX_DWORDS], usual: Words::default() };
        if !self.is_known() {
            self.check_invalid(&mut findings);
            return findings;
        }
        let mut scalars = 0;
        for form in self.forms() {
            let is_quiet = form.quiet().holds(&self.words);
            for index in 0..4 {
                let selector = form.layout().selector.get(index).unwrap_or(&0);
                findings.carried[index] |=
                    selector | form.guard().mask[index] | if is_quiet { form.quiet().mask[index] } else { 0 };
            }
            if !form.guard().holds(&self.words) {
                self.report_broken_guard(form, &mut findings);
            }
            let check = |slot: &'static Slot, findings: &mut Findings| {
                slot.codec.coder().check(Site { instruction: self, form, slot }, findings);
                u32::from(slot.is(Flags::OPERAND) && !slot.is(Flags::WRITTEN))
            };
            if !is_quiet {
                scalars += form.slots().map(|slot| check(slot, &mut findings)).sum::<u32>();
                continue;
            }
            for slot in form.loud() {
                scalars += match self.plainly_legal(slot) {
                    Some(class) => {
                        findings.carry(&slot.args[..1]);
                        u32::from(class == Flags::SGPR && !slot.is(Flags::WRITTEN))
                    }
                    None => check(slot, &mut findings),
                };
            }
        }
        literal_spans(self).for_each(|span| findings.carry(&[span]));
        rules::check(self, scalars, &mut findings);
        self.check_unused_bits(&mut findings);
        findings
    }

    /// The class of an operand of a quiet instruction, if it is of a common kind and surely legal.
    #[inline(always)]
    fn plainly_legal(&self, slot: &'static Slot) -> Option<Flags> {
        let (code, count) = slot.direct(&self.words, self.target.wave());
        let is_aligned = count.is_power_of_two() && code & (count - 1) == 0;
        let class = match code {
            _ if count == 0 => return None,
            FIRST_VGPR.. if is_aligned || count == 2 && code < 511 && !self.target.has(Feature::ALIGNED_VGPRS) => {
                Flags::VGPR
            }
            _ if code + count <= COMMON_SGPRS && is_aligned => Flags::SGPR,
            _ if integer(code).is_some() && slot.ty != Type::Raw32 => Flags::CONSTANT,
            _ => return None,
        };
        Some(class).filter(|class| slot.is(*class))
    }

    /// An opcode's only form can need a bit, as the GWS operations need GDS.
    #[cold]
    fn report_broken_guard(&self, form: &Form, findings: &mut Findings) {
        let (mut wanted, mnemonic) = (self.words, self.mnemonic().unwrap_or_default());
        form.guard().impose(&mut wanted);
        for field in self.layout_fields().filter(|field| wanted.join(&field.spans) != self.words.join(&field.spans)) {
            let (name, value) = (field.name.as_str(), wanted.join(&field.spans));
            findings.add(Code::UnsupportedForm, field.bits(), format_args!("{mnemonic} needs {name} to be {value}."));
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
            for field in self.layout_fields().filter(|field| odd.join(&field.spans) != 0) {
                self.report_unused(field, &odd, findings);
            }
        }
    }

    #[cold]
    fn report_unused(&self, field: &FieldDef, odd: &Words, findings: &mut Findings) {
        let (name, mnemonic) = (field.name.as_str(), self.mnemonic().unwrap_or_default());
        // A field that has a bit for each operand can be partly in use; then only the first stray bit is to blame.
        let whole = field.bits();
        let is_partly_used = whole.rising().any(|bit| findings.carried[usize::from(bit / 32)] >> (bit % 32) & 1 == 1);
        let stray =
            whole.rising().filter(|bit| odd.get(Span::new(*bit as u8, 1)) == 1).map(|bit| Span::new(bit as u8, 1));
        let bits = if is_partly_used { Bits::of(&stray.collect::<Vec<_>>()) } else { whole };
        let (value, usual) = (bits.read(self.bytes()), bits.read(findings.usual.bytes()));
        if field.strict && usual == 0 {
            return findings.unsupported_modifier(name, bits, mnemonic);
        }
        findings.add_with(Code::IgnoredBits, bits, || {
            let reason = if field.unspelled {
                "LLVM's syntax cannot show it".into()
            } else {
                format!("{mnemonic} does not use it")
            };
            format!("{name} ({}) is {value:#x}, but {reason}; assemblers write {usual:#x}.", Place(bits))
        });
    }

    #[cold]
    fn check_invalid(&self, findings: &mut Findings) {
        let gpu = self.target.processor().name();
        if self.size < self.length {
            let (size, length, missing) = (self.size, self.length, self.length - self.size);
            let what = self.halves[0].mnemonic().or(self.encoding()).unwrap_or("an instruction");
            let at_least = if size < self.base_size() { "at least " } else { "" };
            let verb = if missing == 1 { "byte is" } else { "bytes are" };
            let message = format_args!(
                "The input ends after {size} of the {length} bytes of {what}: {at_least}{missing} {verb} missing."
            );
            return findings.add(Code::Truncated, Bits::range(u16::from(size) * 8 - 1, 0), message);
        }
        let Some(encoding) = self.encoding_def() else {
            let message = format_args!("No encoding of {gpu} starts with the bits {:06b}.", self.words.word(0) >> 26);
            return findings.add(Code::UnknownEncoding, Bits::range(31, 26), message);
        };
        for (index, table) in
            encoding.tables().enumerate().filter(|(index, _)| self.halves[*index].mnemonic().is_none())
        {
            findings.add_with(Code::UnknownOpcode, Bits::of(&table.field), || {
                let opcode = self.words.join(&table.field);
                format!("{} has no opcode {opcode:#x} on {gpu}.{}", encoding.name(), self.readings_elsewhere(index))
            });
        }
    }

    /// Names the processors on which the same bytes are an instruction of the same encoding.
    fn readings_elsewhere(&self, half: usize) -> String {
        let mut readings: Vec<(&str, Vec<&str>)> = Vec::new();
        for generation in Generation::all() {
            let reading = |processor| {
                let other = Target::new(processor)
                    .decode(self.words.bytes())
                    .filter(|other| other.encoding() == self.encoding());
                other.and_then(|other| other.halves[half].mnemonic())
            };
            let real = || generation.processors().filter(|processor| !processor.has(Feature::GENERIC));
            let is_uniform = real().all(|processor| reading(processor) == reading(generation.representative()));
            for processor in real().take(if is_uniform { 1 } else { usize::MAX }) {
                let Some(mnemonic) = reading(processor) else { continue };
                let place = if is_uniform { generation.name() } else { processor.name() };
                match readings.iter_mut().find(|(name, _)| *name == mnemonic) {
                    Some((_, places)) => places.push(place),
                    None => readings.push((mnemonic, [place].into())),
                }
            }
        }
        let sentence = |(mnemonic, places): &(&str, Vec<&str>)| format!(" It is {mnemonic} on {}.", places.join(", "));
        if readings.is_empty() {
            " No other processor has it either.".into()
        } else {
            readings.iter().map(sentence).collect()
        }
    }
}
