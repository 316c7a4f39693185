//! Bytes to an [`Instruction`]: which forms they have, and how long they are. Nothing here judges legality.

use crate::bits::{MAX_DWORDS, Words};
use crate::codec::Site;
use crate::operand::{LITERAL, LITERAL64};
use crate::tables::{
    Codec, DISPATCH, ENCODINGS, Encoding, Entry, FORMS, Feature, Flags, Form, NAMES, OpcodeTable, Rules,
};
use crate::target::Target;

/// One decoded instruction, or the bytes that stand where none could be decoded.
///
/// It is displayed as its text, in LLVM's syntax.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Instruction {
    pub(crate) words: Words,
    pub(crate) target: Target,
    /// The bytes that it has, which are fewer than `length` when the input ends early.
    pub(crate) size: u8,
    pub(crate) length: u8,
    /// Among the processor's encodings; past their end when none fits.
    pub(crate) encoding: u8,
    /// The second is absent except in a dual instruction.
    pub(crate) halves: [Half; 2],
}

/// An opcode in one of its forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Half {
    /// In `NAMES`, or past its end for an unknown opcode.
    pub name: u16,
    /// In `FORMS`.
    pub form: u16,
}

impl Half {
    pub const ABSENT: Self = Self { name: u16::MAX, form: u16::MAX };

    #[inline]
    pub fn form(self) -> Option<&'static Form> {
        FORMS.get(usize::from(self.form))
    }

    pub fn mnemonic(self) -> Option<&'static str> {
        NAMES.get(usize::from(self.name)).map(|name| name.text.as_str())
    }

    #[inline]
    fn is_unknown(self) -> bool {
        self.name == Entry::NONE.name && self != Self::ABSENT
    }

    /// Also returns the bytes before the literal, and those of the literal.
    #[inline(always)]
    fn read(table: &OpcodeTable, words: &Words, target: Target) -> (Self, u8, u8) {
        let entry = table.entry(table.opcode(words)).unwrap_or(Entry { family: table.unknown, ..Entry::NONE });
        let (form, size) = entry.form_for(words);
        let is_long = target.has(Feature::LITERAL64) && size.has_code(words, LITERAL64);
        let asked = if is_long { 8 } else { 4 * u8::from(size.has_code(words, LITERAL)) };
        (Self { name: entry.name, form }, size.base, size.literal.max(asked))
    }
}

/// For each number of dwords, the mask that keeps so many of the first four.
const FIRST_DWORDS: [u128; 4] = [u128::MAX >> 96, u128::MAX >> 64, u128::MAX >> 32, u128::MAX];

impl Target {
    /// The instruction at the start of `bytes`; `None` only when there are none. It never allocates.
    pub fn decode(self, bytes: &[u8]) -> Option<Instruction> {
        self.disassemble(bytes).next()
    }

    /// The first dword of `bytes`, or all if they are fewer, as data whatever it would decode to.
    #[cold]
    pub(crate) fn decode_as_data(self, bytes: &[u8]) -> Option<Instruction> {
        let instruction = self.decode(&bytes[..bytes.len().min(4)])?;
        Some(Instruction { length: 4, encoding: u8::MAX, halves: [Half::ABSENT; 2], ..instruction })
    }

    #[inline(always)]
    fn decode_whole(self, bytes: &[u8; Instruction::MAX_SIZE]) -> Instruction {
        let mut words = Words::default();
        words.bytes_mut()[..Instruction::MAX_SIZE].copy_from_slice(bytes);
        let (encoding, halves, length) = self.identify(&words);
        let kept = words.first_four() & FIRST_DWORDS[usize::from(length / 4 - 1).min(3)];
        words.bytes_mut()[..16].copy_from_slice(&kept.to_le_bytes());
        words.set_word(4, if length > 16 { words.word(4) } else { 0 });
        Instruction { words, target: self, size: length, length, encoding, halves }
    }

    /// Near the end of the input, where the instruction may be cut short.
    #[cold]
    fn decode_end(self, bytes: &[u8]) -> Option<Instruction> {
        let mut padded = [0; Instruction::MAX_SIZE];
        padded[..bytes.len()].copy_from_slice(bytes);
        let mut instruction = self.decode(&padded)?;
        if bytes.len() < 4 {
            (instruction.length, instruction.encoding, instruction.halves) = (4, u8::MAX, [Half::ABSENT; 2]);
        } else if bytes.len() < instruction.size() {
            instruction.drop_illegal_literal();
        }
        instruction.size = instruction.length.min(bytes.len() as u8);
        Some(instruction).filter(|_| !bytes.is_empty())
    }

    /// The encoding, the halves and the length.
    #[inline(always)]
    fn identify(self, words: &Words) -> (u8, [Half; 2], u8) {
        let processor = self.processor().def();
        let first = DISPATCH[usize::from(processor.dispatch)][words.word(0) as usize >> 23];
        match processor.encodings.of(&ENCODINGS).get(usize::from(first)) {
            Some(encoding)
                if encoding.is_plain && encoding.guard.value[0] == words.word(0) & encoding.guard.mask[0] =>
            {
                let (x, base, literal) = Half::read(&encoding.opcodes, words, self);
                (first, [x, Half::ABSENT], base + literal)
            }
            _ => self.search_encodings(words, first),
        }
    }

    #[inline(never)]
    fn search_encodings(self, words: &Words, first: u8) -> (u8, [Half; 2], u8) {
        let encodings = (0..).zip(self.processor().encodings()).skip(first.into());
        for (index, encoding) in encodings.filter(|(_, encoding)| encoding.guard.holds(words)) {
            let (x, base, literal) = Half::read(&encoding.opcodes, words, self);
            if let Some(table) = &encoding.second {
                let (y, _, other) = Half::read(table, words, self);
                return (index, [x, y], base + literal.max(other));
            }
            // Scales that no product follows are an instruction of their own.
            if !x.is_unknown() || encoding.is_plain {
                return (index, [x, Half::ABSENT], base + literal);
            }
        }
        (u8::MAX, [Half::ABSENT; 2], 4)
    }

    /// Every instruction in `bytes`, in order. Their sizes add up to the length of `bytes`.
    pub fn disassemble(self, bytes: &[u8]) -> Instructions<'_> {
        Instructions { target: self, bytes }
    }
}

/// The iterator of [`Target::disassemble`].
#[derive(Clone, Debug)]
pub struct Instructions<'a> {
    target: Target,
    bytes: &'a [u8],
}

impl Iterator for Instructions<'_> {
    type Item = Instruction;

    #[inline(always)]
    fn next(&mut self) -> Option<Instruction> {
        let instruction = match self.bytes.first_chunk() {
            Some(whole) => self.target.decode_whole(whole),
            None => self.target.decode_end(self.bytes)?,
        };
        self.bytes = &self.bytes[instruction.size()..];
        Some(instruction)
    }
}

impl Instruction {
    /// The most bytes that an instruction has.
    pub const MAX_SIZE: usize = MAX_DWORDS * 4;

    /// A literal that is not allowed is shown if it is there, but the input is not short for lacking it.
    #[cold]
    fn drop_illegal_literal(&mut self) {
        let is_allowed = |site: Site| site.slot.codec == Codec::Literal || site.slot.is(Flags::LITERAL);
        if !self.sites().any(is_allowed) {
            self.length = self.base_size();
            // Any part of it that is there belongs to what follows.
            self.words.bytes_mut()[usize::from(self.length)..].fill(0);
        }
    }

    /// The target that it was decoded for.
    pub fn target(&self) -> Target {
        self.target
    }

    /// Its length in bytes.
    #[inline]
    pub fn size(&self) -> usize {
        self.size.into()
    }

    /// Its bytes, in memory order.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.words.bytes()[..self.size()]
    }

    /// Its whole dwords.
    pub fn words(&self) -> impl Iterator<Item = u32> + '_ {
        (0..self.size() / 4).map(|index| self.words.word(index))
    }

    /// The mnemonic without a suffix such as `_e32`, or `None` for an invalid instruction.
    /// A dual instruction gives that of its X half.
    pub fn mnemonic(&self) -> Option<&'static str> {
        self.mnemonics().next()
    }

    /// The mnemonic, or both of a dual instruction.
    pub fn mnemonics(&self) -> impl Iterator<Item = &'static str> + '_ {
        self.halves.iter().filter(|_| self.is_known()).filter_map(|half| half.mnemonic())
    }

    /// The name of its encoding, such as `VOP3`, where that is known.
    pub fn encoding(&self) -> Option<&'static str> {
        self.encoding_def().map(Encoding::name)
    }

    /// For a relative branch or call: the bytes from the start of this instruction to its target.
    pub fn branch_distance(&self) -> Option<i32> {
        self.follows(Rules::BRANCHES).then(|| 4 + 4 * i32::from(self.words.word(0) as i16))
    }

    /// Whether it is `s_endpgm` or one of its kin.
    pub fn ends_program(&self) -> bool {
        self.follows(Rules::ENDS_PROGRAM)
    }

    /// Whether it is what tools pad code with: `s_code_end`, `s_nop 0` or a zero dword.
    pub fn is_padding(&self) -> bool {
        let word = self.words.word(0);
        self.size == 4 && (word == 0 || self.follows(Rules::PADDING) && word as u16 == 0)
    }

    /// For `s_set_vgpr_msb`: the selection that it makes. See [`Instruction::text_with_vgpr_msb`].
    pub fn sets_vgpr_msb(&self) -> Option<u8> {
        self.follows(Rules::SETS_VGPR_MSB).then_some(self.words.word(0) as u8)
    }

    /// Whether it is whole, and has an opcode of this processor.
    #[inline]
    pub(crate) fn is_known(&self) -> bool {
        self.size == self.length && self.halves[0].name != Entry::NONE.name && !self.halves[1].is_unknown()
    }

    #[inline]
    fn follows(&self, rules: Rules) -> bool {
        self.halves[0].form().is_some_and(|form| form.rules.any(rules)) && self.is_known()
    }

    pub(crate) fn encoding_def(&self) -> Option<&'static Encoding> {
        self.target.processor().encodings().get(usize::from(self.encoding))
    }

    #[inline]
    pub(crate) fn forms(&self) -> impl Iterator<Item = &'static Form> + use<> {
        self.halves.into_iter().map_while(Half::form)
    }

    /// Every slot of both halves.
    pub(crate) fn sites(&self) -> impl Iterator<Item = Site<'_>> {
        self.forms().flat_map(|form| self.sites_of(form))
    }

    #[inline]
    pub(crate) fn sites_of(&self, form: &'static Form) -> impl Iterator<Item = Site<'_>> + Clone {
        form.slots().map(move |slot| Site { instruction: self, form, slot })
    }

    /// The bytes before the literal.
    #[inline]
    pub(crate) fn base_size(&self) -> u8 {
        self.halves[0].form().map_or(4, |form| form.size().base)
    }
}
