//! The top nine bits pick an encoding, the opcode a family of forms, and their tests one form and its length.

use super::instruction::{Instruction, Op};
use crate::isa::bits::Words;
use crate::isa::codes::{LITERAL, LITERAL64};
use crate::isa::encoding::{OpcodeEntry, OpcodeTable, encodings, first_candidate};
use crate::isa::processor::Feature;
use crate::isa::slot::{Classes, Kind, Slot};
use crate::isa::target::Target;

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
        Some(Instruction { length: 4, encoding: u8::MAX, ops: [Op::ABSENT; 2], ..instruction })
    }

    #[inline(always)]
    fn decode_whole(self, bytes: &[u8; Instruction::MAX_SIZE]) -> Instruction {
        let mut words = Words::default();
        words.bytes_mut()[..Instruction::MAX_SIZE].copy_from_slice(bytes);
        let (encoding, ops, length) = self.identify(&words);
        let kept = words.first_four() & FIRST_DWORDS[usize::from(length / 4 - 1).min(3)];
        words.bytes_mut()[..16].copy_from_slice(&kept.to_le_bytes());
        words.set_word(4, if length > 16 { words.word(4) } else { 0 });
        Instruction { words, target: self, size: length, length, encoding, ops }
    }

    /// Near the end of the input, where the instruction may be cut short.
    #[cold]
    fn decode_end(self, bytes: &[u8]) -> Option<Instruction> {
        let mut padded = [0; Instruction::MAX_SIZE];
        padded[..bytes.len()].copy_from_slice(bytes);
        let mut instruction = self.decode(&padded)?;
        if bytes.len() < 4 {
            (instruction.length, instruction.encoding, instruction.ops) = (4, u8::MAX, [Op::ABSENT; 2]);
        } else if bytes.len() < instruction.size() {
            drop_illegal_literal(&mut instruction);
        }
        instruction.size = instruction.length.min(bytes.len() as u8);
        Some(instruction).filter(|_| !bytes.is_empty())
    }

    /// The encoding, the ops and the length.
    #[inline(always)]
    fn identify(self, words: &Words) -> (u8, [Op; 2], u8) {
        let first = first_candidate(self.processor(), words.word(0));
        match encodings(self.processor()).get(usize::from(first)) {
            Some(encoding)
                if encoding.is_plain && encoding.guard.value[0] == words.word(0) & encoding.guard.mask[0] =>
            {
                let (x, base, literal) = read_op(&encoding.opcodes, words, self);
                (first, [x, Op::ABSENT], base + literal)
            }
            _ => self.search_encodings(words, first),
        }
    }

    #[inline(never)]
    fn search_encodings(self, words: &Words, first: u8) -> (u8, [Op; 2], u8) {
        let encodings = (0..).zip(encodings(self.processor())).skip(first.into());
        for (index, encoding) in encodings.filter(|(_, encoding)| encoding.guard.holds(words)) {
            let (x, base, literal) = read_op(&encoding.opcodes, words, self);
            if let Some(table) = &encoding.second {
                let (y, _, other) = read_op(table, words, self);
                return (index, [x, y], base + literal.max(other));
            }
            // Scales that no product follows are an instruction of their own.
            if !x.is_unknown() || encoding.is_plain {
                return (index, [x, Op::ABSENT], base + literal);
            }
        }
        (u8::MAX, [Op::ABSENT; 2], 4)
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

/// Also returns the bytes before the literal, and those of the literal.
#[inline(always)]
fn read_op(table: &OpcodeTable, words: &Words, target: Target) -> (Op, u8, u8) {
    let entry = table.entry(table.opcode(words)).unwrap_or(OpcodeEntry { family: table.unknown, ..OpcodeEntry::NONE });
    let (form, size) = entry.family().form_for(words, target.llvm());
    let is_long = target.has(Feature::LITERAL64) && size.has_code(words, LITERAL64);
    let asked = if is_long { 8 } else { 4 * u8::from(size.has_code(words, LITERAL)) };
    (Op { name: entry.name, form }, size.base, size.literal.max(asked))
}

/// A literal that is not allowed is shown if it is there, but the input is not short for lacking it.
#[cold]
fn drop_illegal_literal(instruction: &mut Instruction) {
    let is_allowed = |slot: &Slot| {
        matches!(slot.kind, Kind::Literal { .. }) || slot.register().is_some_and(|own| own.can_be(Classes::LITERAL))
    };
    if !instruction.forms().flat_map(|form| form.slots()).any(is_allowed) {
        instruction.length = instruction.base_size();
        // Any part of it that is there belongs to what follows.
        instruction.words.bytes_mut()[usize::from(instruction.length)..].fill(0);
    }
}
