//! The types of the tables that the build script makes from `spec/`, and the tables themselves.

mod words;

pub(crate) use words::{Codec, Flags, Rules, Type};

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
    /// Whether it holds two operations.
    pub fn is_dual(&self) -> bool {
        self.second.is_some()
    }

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
