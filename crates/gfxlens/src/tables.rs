//! The types of the tables that the build script makes from `spec/`, and the tables themselves.

use crate::bits::{Bits, Span, Words};
use crate::explain::Role;
use crate::target::{Processor, WaveSize};

include!(concat!(env!("OUT_DIR"), "/tables.rs"));

/// A string in the pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Text(u32);

impl Text {
    const fn new(start: u32, length: u32) -> Self {
        assert!(length < 1 << 8);
        Self(start << 8 | length)
    }

    pub fn len(self) -> usize {
        self.0 as usize & 0xff
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    pub fn as_str(self) -> &'static str {
        &STRINGS[self.0 as usize >> 8..][..self.len()]
    }

    /// `N` bytes that start with this string, if it is no longer than that.
    #[inline(always)]
    pub fn padded<const N: usize>(self) -> Option<&'static [u8; N]> {
        let start = self.0 as usize >> 8;
        STRINGS.as_bytes().get(start..start + N)?.first_chunk().filter(|_| self.len() <= N)
    }
}

/// Consecutive items of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub start: u16,
    pub length: u16,
}

impl Run {
    const fn new(start: u16, length: u16) -> Self {
        Self { start, length }
    }

    #[inline]
    pub fn of<T>(self, table: &'static [T]) -> &'static [T] {
        &table[usize::from(self.start)..usize::from(self.start) + usize::from(self.length)]
    }
}

/// A set of processors.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Processors(u64);

impl Processors {
    #[inline]
    pub fn has(self, processor: Processor) -> bool {
        self.0 >> (processor.index() & 63) & 1 == 1
    }
}

/// A capability. `spec/processors.txt` gives each a constant here.
#[derive(Clone, Copy)]
pub(crate) struct Feature(pub Processors);

pub(crate) struct GenerationDef {
    pub name: Text,
    pub title: Text,
    pub representative: u8,
}

pub(crate) struct ProcessorDef {
    pub name: Text,
    pub aliases: Text,
    pub products: Text,
    pub generation: u8,
    pub elf_machine: u8,
    /// In `DISPATCH`: for the top nine bits of a word, the first of `encodings` that can match.
    pub dispatch: u8,
    /// In `ENCODINGS`, the most specific first.
    pub encodings: Run,
}

/// Bits that must have given values in the first four dwords.
pub(crate) struct Guard {
    pub mask: [u32; 4],
    pub value: [u32; 4],
}

impl Guard {
    #[inline(always)]
    pub fn holds(&self, words: &Words) -> bool {
        let join =
            |[a, b, c, d]: [u32; 4]| u128::from(a) | u128::from(b) << 32 | u128::from(c) << 64 | u128::from(d) << 96;
        words.first_four() & join(self.mask) == join(self.value)
    }

    /// Makes it hold.
    pub fn impose(&self, words: &mut Words) {
        (0..4).for_each(|index| words.set_word(index, words.word(index) & !self.mask[index] | self.value[index]));
    }
}

pub(crate) struct Encoding {
    pub layout: u16,
    pub guard: Guard,
    pub opcodes: OpcodeTable,
    /// The Y half of a dual encoding.
    pub second: Option<OpcodeTable>,
    /// It is not dual, and its first dword selects it.
    pub is_plain: bool,
}

impl Encoding {
    pub fn layout(&self) -> &'static Layout {
        &LAYOUTS[usize::from(self.layout)]
    }

    pub fn name(&self) -> &'static str {
        self.layout().blocks().next().map_or("", |block| block.name.as_str())
    }

    pub fn tables(&self) -> impl Iterator<Item = &OpcodeTable> {
        [&self.opcodes].into_iter().chain(&self.second)
    }
}

pub(crate) struct OpcodeTable {
    pub field: [Span; 2],
    /// In `ENTRIES`, indexed by opcode.
    pub entries: Run,
    /// The family that measures an opcode without an entry.
    pub unknown: u16,
    /// Reads an opcode that is one range in the first dword; zero for the others.
    mask: u16,
}

impl OpcodeTable {
    const fn new(field: [Span; 2], entries: Run, unknown: u16) -> Self {
        let is_simple = field[1].width == 0 && field[0].low < 32;
        Self { field, entries, unknown, mask: if is_simple { (1 << field[0].width) - 1 } else { 0 } }
    }

    #[inline(always)]
    pub fn opcode(&self, words: &Words) -> u32 {
        if self.mask == 0 {
            words.join(&self.field)
        } else {
            words.word(0) >> (self.field[0].low % 32) & u32::from(self.mask)
        }
    }

    #[inline]
    pub fn entry(&self, opcode: u32) -> Option<Entry> {
        let entry = ENTRIES
            .get(usize::from(self.entries.start) + opcode as usize)
            .filter(|_| opcode < self.entries.length.into());
        entry.copied().filter(|entry| entry.name != Entry::NONE.name)
    }

    /// Each opcode that has an instruction.
    pub fn all(&self) -> impl Iterator<Item = (u32, Entry)> + use<> {
        (0..).zip(self.entries.of(&ENTRIES).iter().copied()).filter(|(_, entry)| entry.name != Entry::NONE.name)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    /// In `NAMES`.
    pub name: u16,
    /// In `FAMILIES`.
    pub family: u16,
}

impl Entry {
    pub const NONE: Self = Self { name: u16::MAX, family: 0 };

    /// Indices into `FORMS`, in the order that the decoder tries them.
    #[inline]
    pub fn forms(self) -> core::ops::Range<u16> {
        let run = FAMILIES[usize::from(self.family)].forms;
        run.start..run.start + run.length
    }

    /// The first form whose test holds, with its size. Where none does, the last one shows what is wrong.
    #[inline(always)]
    pub fn form_for(self, words: &Words) -> (u16, &'static Size) {
        let Family { forms, unusual, size } = FAMILIES[usize::from(self.family)];
        if GUARDS[usize::from(unusual)].holds(words) {
            return self.search_forms(words);
        }
        (forms.start + forms.length - 1, &SIZES[usize::from(size)])
    }

    fn search_forms(self, words: &Words) -> (u16, &'static Size) {
        let form =
            self.forms().find(|form| FORMS[usize::from(*form)].guard().holds(words)).unwrap_or(self.forms().end - 1);
        (form, FORMS[usize::from(form)].size())
    }
}

/// The forms of an opcode.
#[derive(Clone, Copy)]
pub(crate) struct Family {
    forms: Run,
    /// In `GUARDS`: fails for most instructions that have the last form, and for no others.
    unusual: u16,
    /// In `SIZES`, that of the last form.
    size: u8,
}

/// A mnemonic of a row of the spec. `NAMES` is sorted by text; a row has one for each name that it has had.
pub(crate) struct Name {
    pub text: Text,
    pub row: u16,
}

pub(crate) struct Alias {
    pub alias: Text,
    pub name: Text,
    pub processors: Processors,
}

/// One way to write an opcode: its fields, and the slots that turn them into text.
pub(crate) struct Form {
    slots: Run,
    /// One bit for each slot that is loud.
    loud: u32,
    layout: u16,
    guard: u16,
    quiet: u16,
    size: u8,
    pub suffix: Suffix,
    pub rules: Rules,
}

impl Form {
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
    pub fn layout(&self) -> &'static Layout {
        &LAYOUTS[usize::from(self.layout)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BlockKind {
    Encoding,
    /// Gives some bits other names for some opcodes.
    Overlay,
    /// Splits SIMM16.
    Immediate,
    /// Adds dwords.
    Extension,
}

/// A bracketed block of the spec's encodings.
pub(crate) struct Block {
    pub kind: BlockKind,
    pub name: Text,
    #[allow(dead_code)]
    pub doc: Text,
}

pub(crate) struct Layout {
    blocks: Run,
    fields: Run,
    /// The bits that select the encoding and the opcode.
    pub selector: [u32; 3],
    pub dwords: u8,
}

impl Layout {
    /// The encoding, then what is applied to it.
    pub fn blocks(&self) -> impl Iterator<Item = &'static Block> + use<> {
        self.blocks.of(&LAYOUT_BLOCKS).iter().map(|index| &BLOCKS[usize::from(*index)])
    }

    /// They cover each bit once, and are ordered by dword, high bits first.
    pub fn fields(&self) -> impl Iterator<Item = &'static FieldDef> + use<> {
        self.fields.of(&LAYOUT_FIELDS).iter().map(|index| &FIELDS[usize::from(*index)])
    }
}

pub(crate) struct FieldDef {
    pub name: Text,
    pub doc: Text,
    pub spans: [Span; 3],
    pub role: Role,
    /// Setting it on an opcode that lacks it breaks a rule, rather than being ignored.
    pub strict: bool,
    /// The hardware reads it, but LLVM's syntax may have no word for it.
    pub unspelled: bool,
}

impl FieldDef {
    pub fn bits(&self) -> Bits {
        Bits::of(&self.spans)
    }
}

/// A piece of an instruction's text. The codec says what each of `args` is.
pub(crate) struct Slot {
    pub codec: Codec,
    pub ty: Type,
    /// Registers in an operand, entries in a list, or addresses that an image can name.
    pub count: u8,
    pub flags: Flags,
    pub keyword: Text,
    pub values: Values,
    pub default: u16,
    pub args: [Span; 7],
    direct: Direct,
}

/// The short way from a field to its operand.
struct Direct {
    mask: u16,
    base: u16,
    dword: u8,
    turn: u8,
    /// Registers in waves of 32 and of 64; none if the slot has no short way.
    counts: [u8; 2],
}

impl Slot {
    /// In a quiet instruction: the operand's code and its number of registers, or 0 registers if the codec must say.
    #[inline(always)]
    pub fn direct(&self, words: &Words, wave: WaveSize) -> (u32, u32) {
        let Direct { mask, base, dword, turn, counts } = &self.direct;
        let field = words.word((*dword).into()).rotate_right((*turn).into()) & u32::from(*mask);
        (field + u32::from(*base), counts[wave as usize].into())
    }

    #[inline]
    pub fn is(&self, flags: Flags) -> bool {
        self.flags.any(flags)
    }
}

/// `codec/mod.rs` maps each to its code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Codec {
    Register,
    StatusRegister,
    MatrixRegister,
    DualResult,
    CompareResult,
    BufferAddress,
    ImageData,
    Vcc,
    Alternative,
    Attribute,
    BitList,
    Branch,
    Counter,
    Delay,
    DppControl,
    Export,
    Flag,
    Format,
    HardwareRegister,
    Hint,
    ImageAddress,
    IndexMode,
    Lanes,
    Literal,
    Message,
    Named,
    Number,
    RayAddress,
    SplitFormat,
    Swizzle,
    Unused,
    Version,
    Word,
}

/// How an operand reads a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    B16,
    F16,
    Bf16,
    B32,
    F32,
    B64,
    F64,
    PackedB16,
    PackedF16,
    PackedBf16,
    PackedB32,
    PackedF32,
    /// Two halves that an inline constant fills alike.
    SplatF16,
    /// 32 bits for which LLVM's assembler never picks an inline constant.
    Raw32,
    /// One bit for each lane.
    Mask,
}

/// A table of named values. `spec/values.txt` gives each a constant here.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Values(Run);

pub(crate) struct Value {
    pub value: u16,
    pub name: Text,
    pub doc: Text,
    processors: Processors,
}

impl Values {
    /// The name that a value has on every processor, for tables that are made at compile time.
    pub const fn universal(self, value: u16) -> Option<&'static [u8]> {
        let mut index = self.0.start as usize;
        while index < (self.0.start + self.0.length) as usize {
            let own = &VALUES[index];
            if own.value == value && own.processors.0.count_ones() as usize == PROCESSORS.len() {
                return Some(
                    STRINGS.as_bytes().split_at(own.name.0 as usize >> 8).1.split_at(own.name.0 as usize & 0xff).0,
                );
            }
            index += 1;
        }
        None
    }

    /// Those of every processor.
    pub fn all(self) -> &'static [Value] {
        self.0.of(&VALUES)
    }

    pub fn on(self, processor: Processor) -> impl Iterator<Item = &'static Value> {
        self.all().iter().filter(move |value| value.processors.has(processor))
    }

    #[inline]
    pub fn get(self, processor: Processor, value: u32) -> Option<&'static Value> {
        self.all().iter().find(|own| u32::from(own.value) == value && own.processors.has(processor))
    }

    pub fn find(self, processor: Processor, name: &str) -> Option<u32> {
        self.on(processor).find(|own| own.name.as_str().eq_ignore_ascii_case(name)).map(|own| own.value.into())
    }
}

macro_rules! flag_set {
    ($(#[$doc:meta])* $name:ident($bits:ty) { $($(#[$flag_doc:meta])* $flag:ident = $bit:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct $name($bits);

        impl $name {
            pub const NONE: Self = Self(0);
            $($(#[$flag_doc])* pub const $flag: Self = Self(1 << $bit);)*

            pub const fn with(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }

            #[inline]
            pub fn any(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }
        }
    };
}

flag_set! {
    /// A slot's `+words`. Those that no one codec uses together share a bit.
    Flags(u32) {
        OPERAND = 0,
        WRITTEN = 1,
        NO_COMMA = 2,
        /// The text must give it.
        REQUIRED = 3,
        /// Printed so that the text shows it, although the opcode lacks it.
        FORBIDDEN = 4,
        /// Printed at its default too.
        ALWAYS = 5,

        // What a register operand may be.
        VGPR = 6,
        AGPR = 7,
        SGPR = 8,
        M0 = 9,
        EXEC = 10,
        NULL = 11,
        /// The read-only `src_…` values.
        STATE = 12,
        CONSTANT = 13,
        LITERAL = 14,
        LDS = 15,
        /// Half as many registers in a wave of 64.
        PER_WAVE = 16,
        /// Aligned like a tuple, although it is one register.
        EVEN = 17,
        /// Exempt from the alignment of tuples.
        ODD = 18,
        /// The text may give half as many registers.
        OR_HALF = 19,
        /// `s_set_vgpr_msb` does not apply.
        LOW_BANK = 20,
        NOT_EXEC_HI = 21,
        /// Its code for LDS is taken from text, as LLVM does, although the processor has no such operand.
        STALE_LDS = 22,
        /// Its constants are numbers, not the read-only values.
        NUMBERS_ONLY = 23,

        // Numbers.
        HEX = 21,
        SIGNED = 22,
        /// Decimal as far as inline constants go, then hex.
        INLINE = 23,
        /// Decimal up to 10, then hex.
        SMALL_DECIMAL = 24,
        /// Printed unsigned, but the text may be negative.
        SIGNED_INPUT = 25,
        NEVER_NEGATIVE = 26,
        /// Before gfx11, the value 0 sets the bit too.
        ANY_IS_SET = 27,

        /// A reserved value prints as the name of 0, as in LLVM.
        ZERO_IF_RESERVED = 28,
        /// An operand that is 0 when the text leaves it out.
        OMITTABLE = 29,

        // Images, rays and exports. `OFFSET` also marks SMRD's literal.
        OFFSET = 21,
        BIAS = 22,
        COMPARE = 23,
        GRADIENTS = 24,
        G16 = 25,
        COORDINATES = 26,
        LEVEL = 27,
        GATHER = 28,
        ATOMIC = 29,
        WIDE_NODE = 28,
        INSTANCE = 29,
        DUAL = 30,
        SAMPLED = 31,
        /// The second of a compressed export's two mentions of a register.
        ECHO = 28,
    }
}

flag_set! {
    /// A form's `!words`.
    Rules(u32) {
        NO_SUFFIX = 0,
        /// The encoding can express it, but the opcode has no such form.
        UNSUPPORTED = 1,
        /// A way to type the instruction that the decoder never picks.
        INPUT_ONLY = 2,
        ENDS_PROGRAM = 3,
        PADDING = 4,
        SETS_VGPR_MSB = 5,
        READS_VCC = 6,
        READS_M0 = 7,
        /// Reads one scalar value at most, whatever the processor allows.
        ONE_SCALAR = 8,
        /// M0 as the lane number is not read over the constant bus.
        WRITES_LANE = 9,
        /// A large result is matrix C itself, or apart from it.
        APART_FROM_C = 11,
        /// LLVM's assembler picks VOPD3 for a pair with this as X wherever it can, and checks no banks there.
        PREFERS_LONG = 10,
        /// The result is a source too.
        ACCUMULATES = 12,
        MOVES = 13,
        /// DPP on 64-bit operands can only broadcast a lane.
        BROADCAST_ONLY = 14,
        MULTISAMPLE = 15,
        /// A packed 32-bit operation cannot pick the high half of a scalar source.
        LOW_SCALARS = 16,
        BRANCHES = 17,
        /// A long form whose text, unless it needs the room, is also that of a short one.
        SHORT_TWIN = 18,
    }
}
