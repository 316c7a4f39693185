//! Forms: the ways in which an opcode can be encoded and written.

use core::ops::Range;

use super::bits::{Guard, Words};
use super::field::{TILINGS, Tiling};
use super::pool::Run;
use super::slot::{SLOTS, Slot};
use super::target::Llvm;

tables!(forms);

/// The forms of an opcode.
pub(crate) struct Family {
    forms: Run,
    /// In `GUARDS`: fails for most instructions that have the last form, and for no others.
    unusual: u16,
    /// In `SIZES`, that of the last form.
    size: u8,
}

impl Family {
    /// Indices into `FORMS`, in the order that the decoder tries them.
    #[inline]
    pub fn forms(&self) -> Range<u16> {
        self.forms.start..self.forms.start + self.forms.length
    }

    /// The first form whose test holds, with its size. Where none does, the last one shows what is wrong.
    #[inline(always)]
    pub fn form_for(&self, words: &Words, llvm: Llvm) -> (u16, &'static Size) {
        if GUARDS[usize::from(self.unusual)].holds(words) {
            return self.search_forms(words, llvm);
        }
        (self.forms().end - 1, &SIZES[usize::from(self.size)])
    }

    fn search_forms(&self, words: &Words, llvm: Llvm) -> (u16, &'static Size) {
        let fits = |form: &Form| form.is_of(llvm) && form.guard().holds(words);
        let form = self.forms().find(|form| fits(&FORMS[usize::from(*form)])).unwrap_or(self.forms().end - 1);
        (form, FORMS[usize::from(form)].size())
    }
}

/// One way to write an opcode: its fields, and the slots that turn them into text.
pub(crate) struct Form {
    slots: Run,
    /// One bit for each slot that is loud.
    loud: u32,
    tiling: u16,
    guard: u16,
    quiet: u16,
    size: u8,
    pub suffix: Suffix,
    pub rules: Rules,
    /// In the second dword: the bit that LLVM 23 sets, and 22 does not, in each source field that is not in use.
    pub fillers: u32,
}

impl Form {
    /// Whether this version of LLVM prints it. Either one reads it.
    pub fn is_of(&self, llvm: Llvm) -> bool {
        !self.rules.any(if llvm == Llvm::V22 { Rules::LLVM23 } else { Rules::LLVM22 })
    }

    pub fn prefers_long(&self, llvm: Llvm) -> bool {
        llvm == Llvm::V22 && self.rules.any(Rules::PREFERS_LONG)
    }

    /// The fillers that this version's assembler writes.
    pub fn written_fillers(&self, llvm: Llvm) -> u32 {
        if llvm == Llvm::V22 || self.rules.any(Rules::ZERO_FILLED) { 0 } else { self.fillers }
    }

    #[inline]
    pub fn slots(&self) -> impl Iterator<Item = &'static Slot> + Clone + use<> {
        self.slots.of(&FORM_SLOTS).iter().map(|index| &SLOTS[usize::from(*index)])
    }

    #[inline(always)]
    pub fn printed_suffix(&self) -> Suffix {
        if self.rules.any(Rules::NO_SUFFIX) { Suffix::None } else { self.suffix }
    }

    /// Holds when no modifier is in use and no unused bit is set, as in most instructions.
    #[inline(always)]
    pub fn quiet(&self) -> &'static Guard {
        &GUARDS[usize::from(self.quiet)]
    }

    /// The only slots that print or can be wrong while `quiet` holds.
    #[inline(always)]
    pub fn loud(&self) -> impl Iterator<Item = &'static Slot> + use<> {
        let (mut left, first) = (self.loud, usize::from(self.slots.start));
        core::iter::from_fn(move || {
            let index = core::num::NonZeroU32::new(left)?.trailing_zeros() as usize;
            left &= left - 1;
            Some(&SLOTS[usize::from(FORM_SLOTS[first + index])])
        })
    }

    #[inline]
    pub fn tiling(&self) -> &'static Tiling {
        &TILINGS[usize::from(self.tiling)]
    }

    #[inline]
    pub fn guard(&self) -> &'static Guard {
        &GUARDS[usize::from(self.guard)]
    }

    #[inline]
    pub fn size(&self) -> &'static Size {
        &SIZES[usize::from(self.size)]
    }
}

/// What decides an instruction's length, in bytes.
pub(crate) struct Size {
    pub base: u8,
    /// A literal that is always there.
    pub literal: u8,
    // Masks over the first two dwords, of the fields that can ask for one: their top bits, the others, and the lowest.
    tops: u64,
    others: u64,
    lowest: u64,
}

impl Size {
    const fn new(base: u8, literal: u8, fields: u64, lowest: u64) -> Self {
        let tops = fields & !((fields & !lowest) >> 1);
        Self { base, literal, tops, others: fields & !tops, lowest }
    }

    /// Whether any of those fields holds `code`. A field that differs from it carries into its top bit, or has that set.
    #[inline(always)]
    pub fn has_code(&self, words: &Words, code: u32) -> bool {
        let difference = words.first_four() as u64 ^ self.lowest.wrapping_mul(code.into());
        (((difference & self.others) + self.others) | difference) & self.tops != self.tops
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Suffix {
    None,
    E32,
    E64,
    Sdwa,
    Dpp,
    E64Dpp,
}

impl Suffix {
    pub fn text(self) -> &'static str {
        ["", "_e32", "_e64", "_sdwa", "_dpp", "_e64_dpp"][self as usize]
    }
}

flag_set! {
    /// A form's `!words`, and what the builder derives from its slots and effects.
    Rules(u32) {
        NO_SUFFIX,
        /// The encoding can express it, but the opcode has no such form.
        UNSUPPORTED,
        /// A way to type the instruction that the decoder never picks.
        INPUT_ONLY,
        PADDING,
        SETS_VGPR_MSB,
        /// Reads one scalar value at most, whatever the processor allows.
        ONE_SCALAR,
        /// A large result is matrix C itself, or apart from it.
        APART_FROM_C,
        /// LLVM 22 picks VOPD3 for a pair with this as X wherever it can. LLVM checks no banks there.
        PREFERS_LONG,
        /// SDWA cannot select a part of the result, which is a source too.
        WHOLE_RESULT,
        MOVES,
        /// DPP on 64-bit operands can only broadcast a lane.
        BROADCAST_ONLY,
        /// A packed 32-bit operation cannot pick the high half of a scalar source.
        LOW_SCALARS,
        /// A long form whose text, unless it needs the room, is also that of a short one.
        SHORT_TWIN,
        /// It has no offset, and its text can still say `offset:0`.
        ZERO_OFFSET,
        /// Only LLVM 22 prints this form.
        LLVM22,
        /// Only LLVM 23 does.
        LLVM23,
        /// It is written with the opcode's first name.
        OLDER_NAME,
        /// LLVM 23 too leaves its unused source fields zero.
        ZERO_FILLED,
        /// It runs only in waves of 32 lanes.
        WAVE32,
        /// Only a matrix of 4-bit floats can have scales that are not powers of two.
        SCALE_FORMATS,
        /// AMD documents it, and LLVM lacks it.
        AMD_ONLY,
        /// Derived: it has the offset of a relative branch.
        BRANCHES,
        /// Derived: VCC comes over the constant bus, although no operand names it.
        READS_VCC,
        /// Derived: so does M0.
        READS_M0,
    }
}
