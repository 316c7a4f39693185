//! Forms: the ways in which an opcode can be encoded and written.

use core::ops::{Deref, Range};

use super::bits::{Guard, Words};
use super::codes::{LITERAL, LITERAL64};
use super::field::{TILINGS, Tiling};
use super::plan::{PLANS, Plan};
use super::pool::Run;
use super::slot::{SLOTS, Slot};
pub(crate) use super::suffix::Suffix;
use super::target::Llvm;

tables!(forms);

/// The forms of an opcode, by the index in `FORMS` of the usual one: the last that the decoder can pick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Family(pub u16);

/// What the usual form of a family knows of it. `KIN` runs beside `FORMS`, and has zeros for the other forms.
pub(crate) struct Kin {
    /// How many forms come before it, and how many after.
    before: u8,
    after: u8,
    /// In `SIZES`.
    size: u8,
}

impl Family {
    /// Indices into `FORMS`, in the order that the decoder tries them.
    #[inline]
    pub fn forms(self) -> Range<u16> {
        let Kin { before, after, .. } = KIN[usize::from(self.0)];
        self.0 - u16::from(before)..self.0 + u16::from(after) + 1
    }

    /// The usual form and its size, if the first two dwords show that it is the one.
    #[inline(always)]
    pub fn usual_form(self, first_two: u64) -> Option<(u16, &'static Size)> {
        let size = SIZES.get(usize::from(KIN.get(usize::from(self.0))?.size))?;
        (first_two & size.unusual[0] != size.unusual[1]).then_some((self.0, size))
    }

    /// The first form whose test holds, with its size. Where none does, the usual one shows what is wrong.
    #[inline]
    pub fn search_forms(self, words: &Words, llvm: Llvm) -> (u16, &'static Size) {
        let fits = |form: &Form| form.guard().holds(words) && form.is_of(llvm);
        let form = self.forms().find(|form| fits(&FORMS[usize::from(*form)])).unwrap_or(self.0);
        (form, FORMS[usize::from(form)].size())
    }
}

/// One way to write an opcode: its fields, and the slots that turn them into text.
pub(crate) struct Form {
    /// In `FORM_SLOTS`.
    first_slot: u16,
    plan: u16,
    traits: u16,
}

impl Deref for Form {
    type Target = Traits;

    #[inline(always)]
    fn deref(&self) -> &Traits {
        &TRAITS[usize::from(self.traits)]
    }
}

/// The rest of a form, which it shares with ten others on average.
pub(crate) struct Traits {
    slot_count: u8,
    tiling: u16,
    guard: u16,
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
        Run::new(self.first_slot, self.slot_count.into())
            .of(&FORM_SLOTS)
            .iter()
            .map(|index| &SLOTS[usize::from(*index)])
    }

    #[inline(always)]
    pub fn plan(&self) -> &'static Plan {
        &PLANS[usize::from(self.plan)]
    }

    /// The plan's loud slots, but for the first `skipped`.
    #[inline(always)]
    pub fn loud(&self, skipped: usize) -> impl Iterator<Item = &'static Slot> + use<> {
        let mut left = (0..skipped).fold(self.plan().loud, |left, _| left & left.wrapping_sub(1));
        let first = usize::from(self.first_slot);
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
#[repr(align(64))]
pub(crate) struct Size {
    pub base: u8,
    /// A literal that is always there.
    pub literal: u8,
    // Masks over the first two dwords, of the fields that can ask for one: their top bits, the others, and the lowest.
    tops: u64,
    others: u64,
    lowest: u64,
    /// Those fields, each with the code of the literal.
    literals: u64,
    /// The length without a literal that is asked for, and what one adds.
    lengths: [u8; 2],
    /// A mask and a value for those dwords. They fit all that have another form than their family's usual one, and few others.
    unusual: [u64; 2],
}

impl Size {
    const fn new(base: u8, literal: u8, fields: u64, lowest: u64, unusual: [u64; 2]) -> Self {
        let tops = fields & !((fields & !lowest) >> 1);
        let lengths = [base + literal, 4u8.saturating_sub(literal)];
        Self {
            base,
            literal,
            tops,
            others: fields & !tops,
            lowest,
            literals: lowest * LITERAL as u64,
            lengths,
            unusual,
        }
    }

    /// The length of an instruction with these first two dwords.
    #[inline(always)]
    pub fn length(&self, first_two: u64, has_long_literals: bool) -> u8 {
        if has_long_literals && self.has_any(first_two, self.lowest * u64::from(LITERAL64)) {
            return self.base + 8;
        }
        self.lengths[0] + self.lengths[1] * u8::from(self.has_any(first_two, self.literals))
    }

    /// Whether any of those fields is as in `codes`. One that differs carries into its top bit, or has that set.
    #[inline(always)]
    fn has_any(&self, first_two: u64, codes: u64) -> bool {
        let difference = first_two ^ codes;
        (((difference & self.others) + self.others) | difference) & self.tops != self.tops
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
