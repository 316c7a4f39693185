//! Statuses and notes, and the collector that the checks report to.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use crate::isa::bits::{Bits, MAX_DWORDS, Span, Words};
use crate::operand::Site;

/// How far an instruction can be trusted, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Status {
    /// Legal, and the text assembles back to these bytes, but for the filler that versions of LLVM differ in.
    Ok,
    /// Legal, but the text does not carry every bit, or LLVM does not have the opcode.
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
    /// It only says that a field which the opcode does not use is filled in another way than LLVM fills it.
    pub is_filler: bool,
}

macro_rules! codes {
    ($($code:ident $name:literal $status:ident,)*) => {
        /// `docs/notes.md` describes each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum NoteKind { $($code,)* }

        pub(crate) const CODES: &[(&str, Status)] = &[$(($name, Status::$status),)*];
    };
}

codes! {
    IgnoredBits "ignored-bits" Note,
    NotCanonical "not-canonical" Note,
    NotInLlvm "not-in-llvm" Note,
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
    pub status: Status,
    /// The same without the notes on filler.
    pub concern: Status,
    pub notes: Option<Vec<Note>>,
    /// The bits that the text carries.
    pub carried: [u32; MAX_DWORDS],
    /// What assemblers write in the others.
    pub usual: Words,
}

impl Findings {
    pub fn new(notes: Option<Vec<Note>>) -> Self {
        Self { status: Status::Ok, concern: Status::Ok, notes, carried: [0; MAX_DWORDS], usual: Words::default() }
    }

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
    pub fn add(&mut self, kind: NoteKind, bits: Bits, message: fmt::Arguments) {
        self.add_with(kind, bits, || message.to_string());
    }

    pub fn add_with(&mut self, kind: NoteKind, bits: Bits, message: impl FnOnce() -> String) {
        self.concern = self.concern.max(CODES[kind as usize].1);
        self.record(kind, bits, false, message);
    }

    pub fn add_filler(&mut self, bits: Bits, message: impl FnOnce() -> String) {
        self.record(NoteKind::IgnoredBits, bits, true, message);
    }

    fn record(&mut self, kind: NoteKind, bits: Bits, is_filler: bool, message: impl FnOnce() -> String) {
        let (code, status) = CODES[kind as usize];
        self.status = self.status.max(status);
        // A second fault in the same bits is a consequence of the first.
        if let Some(notes) =
            self.notes.as_mut().filter(|notes| !notes.iter().any(|note| note.status == status && note.bits == bits))
        {
            notes.push(Note { code, status, message: message(), bits, is_filler });
        }
    }

    pub fn unsupported_modifier(&mut self, field: &str, bits: Bits, mnemonic: &str) {
        self.add_with(NoteKind::UnsupportedModifier, bits, || {
            format!("{field} ({}) is set, but {mnemonic} has no {} here.", Place(bits), field.to_ascii_lowercase())
        });
    }

    #[cold]
    pub fn reserved_value(&mut self, site: Site, bits: Bits, value: u32) {
        let field = site.field_at(bits);
        let gpu = site.target().processor().name();
        self.add(
            NoteKind::ReservedValue,
            bits,
            format_args!("{field} is {value:#x}, which has no meaning there on {gpu}."),
        );
    }
}

/// `bit 15` or `bits 8:0`.
pub(super) struct Place(pub Bits);

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "bit{} {}", if self.0.width() == 1 { "" } else { "s" }, self.0)
    }
}
