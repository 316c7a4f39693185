//! The top nine bits pick an encoding, the opcode a family of forms, and their tests one form and its length.

use core::fmt;

use super::instruction::{Instruction, Op};
use crate::isa::bits::Words;
use crate::isa::encoding::{OpcodeEntry, OpcodeTable, Route, dispatch, encodings, routes};
use crate::isa::form::{FORMS, Form, Rules};
use crate::isa::processor::Feature;
use crate::isa::slot::{Classes, Kind, Slot};
use crate::isa::target::Target;

/// The bytes that the decoder looks at in one go.
const WINDOW: usize = size_of::<Words>();

/// For each number of dwords, the mask that keeps so many.
static FIRST_DWORDS: [[u64; 4]; 8] = {
    let (mut masks, mut dwords) = ([[0; 4]; 8], 1);
    while dwords < masks.len() {
        masks[dwords] = masks[dwords - 1];
        masks[dwords][(dwords - 1) / 2] |= (u32::MAX as u64) << (32 * ((dwords - 1) % 2));
        dwords += 1;
    }
    masks
};

impl Target {
    /// The instruction at the start of `bytes`; `None` only when there are none. It never allocates.
    pub fn decode(self, bytes: &[u8]) -> Option<Instruction> {
        (!bytes.is_empty()).then(|| Decoder::new(self).decode(bytes, false))
    }

    /// The ops, the encoding and the length.
    fn search_encodings(self, words: &Words, first: u8) -> ([Op; 2], u8, u8) {
        let encodings = (0..).zip(encodings(self.processor())).skip(first.into());
        for (index, encoding) in encodings.filter(|(_, encoding)| encoding.guard.holds(words)) {
            let (x, length) = read_op(&encoding.opcodes, words, self);
            if let Some(table) = &encoding.second {
                let (y, other) = read_op(table, words, self);
                return ([x, y], index, length.max(other));
            }
            // Scales that no product follows are an instruction of their own.
            if !x.is_unknown() || encoding.is_plain {
                return ([x, Op::ABSENT], index, length);
            }
        }
        ([Op::ABSENT; 2], u8::MAX, 4)
    }

    /// Every instruction in `bytes`, in order. Their sizes add up to the length of `bytes`.
    #[inline]
    pub fn disassemble(self, bytes: &[u8]) -> Instructions<'_> {
        Instructions { decoder: Decoder::new(self), bytes, ahead: Outline::NONE }
    }
}

/// A target, with what the decoder needs of it at every instruction.
#[derive(Clone, Copy)]
pub(crate) struct Decoder {
    target: Target,
    has_long_literals: bool,
    dispatch: &'static [u8; 512],
    routes: &'static [Route; 32],
}

impl Decoder {
    #[inline]
    pub fn new(target: Target) -> Self {
        let (processor, has_long_literals) = (target.processor(), target.has(Feature::LITERAL64));
        Self { target, has_long_literals, dispatch: dispatch(processor), routes: routes(processor) }
    }

    /// The instruction at the start of `bytes`, which are not empty. Data is one dword, whatever that would decode to.
    #[inline(always)]
    pub fn decode(&self, bytes: &[u8], is_data: bool) -> Instruction {
        self.finish(bytes, if is_data { Outline::NONE } else { self.peek(bytes) }, is_data)
    }

    /// The outline of the instruction at the start of `bytes`, if the short way finds it.
    #[inline(always)]
    fn peek(&self, bytes: &[u8]) -> Outline {
        bytes.first_chunk().and_then(|whole| self.usual(whole)).unwrap_or(Outline::NONE)
    }

    /// The instruction is put together in one place, from small values. Copies of it would cost more than all the rest.
    #[inline(always)]
    fn finish(&self, bytes: &[u8], peeked: Outline, is_data: bool) -> Instruction {
        let (padded, size);
        let (window, outline) = match bytes.first_chunk().filter(|_| peeked.length != Outline::NONE.length) {
            Some(whole) => {
                size = peeked.length;
                (whole, peeked)
            }
            None => {
                padded = pad(bytes);
                let outline = if is_data { Outline::UNKNOWN } else { self.unusual(&padded, bytes.len()) };
                size = bytes.len().min(outline.length.into()) as u8;
                (&padded, outline)
            }
        };
        let Outline { ops, encoding, length } = outline;
        let (mut words, masks) = (Words::default(), &FIRST_DWORDS[usize::from(length) / 4 % 8]);
        for ((kept, all), mask) in words.bytes_mut().as_chunks_mut().0.iter_mut().zip(window.as_chunks().0).zip(masks) {
            *kept = (u64::from_le_bytes(*all) & mask).to_le_bytes();
        }
        let ops = [unpacked(ops[0]), unpacked(ops[1])];
        Instruction { words, target: self.target, size, length, encoding, ops }
    }

    /// The size of the instruction at the start of `bytes`, if it is quick to tell that it follows none of `rules`.
    #[inline(always)]
    pub fn skim(&self, bytes: &[u8], rules: Rules) -> Option<usize> {
        let Outline { ops, length, .. } = self.usual(bytes.first_chunk()?)?;
        (!FORMS.get(ops[0] as usize >> 16)?.rules.any(rules)).then_some(length.into())
    }

    /// The short way, for a known opcode of a plain encoding in its usual form.
    #[inline(always)]
    fn usual(&self, bytes: &[u8; WINDOW]) -> Option<Outline> {
        let first_two = u64::from_le_bytes(bytes.as_chunks().0[0]);
        let encoding = self.dispatch[first_two as u32 as usize >> 23];
        let (name, family) = self.routes[usize::from(encoding) % 32].follow(first_two as u32)?;
        let (form, size) = family.usual_form(first_two)?;
        Some(Outline::new([Op { name, form }, Op::ABSENT], encoding, size.length(first_two, self.has_long_literals)))
    }

    /// `left` is the number of bytes that the input has.
    #[inline(never)]
    fn unusual(self, bytes: &[u8; WINDOW], left: usize) -> Outline {
        if let Some(usual) = self.usual(bytes).filter(|own| usize::from(own.length) <= left) {
            return usual;
        }
        let words = Words::of(bytes);
        let (ops, encoding, length) = self.target.search_encodings(&words, self.dispatch[words.word(0) as usize >> 23]);
        // A literal that is not allowed is shown if it is there, but the input is not short for lacking it.
        let is_allowed = |slot: &Slot| {
            matches!(slot.kind, Kind::Literal { .. }) || slot.register().is_some_and(|own| own.can_be(Classes::LITERAL))
        };
        match ops[0].form().filter(|_| left >= 4) {
            None => Outline::UNKNOWN,
            Some(form)
                if left < length.into()
                    && !ops.into_iter().map_while(Op::form).flat_map(Form::slots).any(is_allowed) =>
            {
                Outline::new(ops, encoding, form.size().base)
            }
            Some(_) => Outline::new(ops, encoding, length),
        }
    }
}

impl fmt::Debug for Decoder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.target.fmt(f)
    }
}

#[inline(never)]
fn pad(bytes: &[u8]) -> [u8; WINDOW] {
    bytes.first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; WINDOW];
        padded[..bytes.len()].copy_from_slice(bytes);
        padded
    })
}

/// What an instruction is, without its bits.
#[derive(Clone, Copy, Debug)]
struct Outline {
    /// Each as one number, which stays in a register.
    ops: [u32; 2],
    encoding: u8,
    length: u8,
}

impl Outline {
    const UNKNOWN: Self = Self { ops: [u32::MAX; 2], encoding: u8::MAX, length: 4 };
    const NONE: Self = Self { length: 0, ..Self::UNKNOWN };

    #[inline(always)]
    fn new(ops: [Op; 2], encoding: u8, length: u8) -> Self {
        Self { ops: [packed(ops[0]), packed(ops[1])], encoding, length }
    }
}

// These are called for each op by name. A caller that is compiled for size would not inline an array's `map`.
#[inline(always)]
fn packed(op: Op) -> u32 {
    u32::from(op.name) | u32::from(op.form) << 16
}

#[inline(always)]
fn unpacked(op: u32) -> Op {
    Op { name: op as u16, form: (op >> 16) as u16 }
}

/// The iterator of [`Target::disassemble`].
#[derive(Clone, Debug)]
pub struct Instructions<'a> {
    decoder: Decoder,
    bytes: &'a [u8],
    /// Of the next instruction. Finding it is a chain of loads, which then runs beside the caller's work on this one.
    ahead: Outline,
}

impl Iterator for Instructions<'_> {
    type Item = Instruction;

    #[inline(always)]
    fn next(&mut self) -> Option<Instruction> {
        if self.bytes.is_empty() {
            return None;
        }
        let instruction = self.decoder.finish(self.bytes, self.ahead, false);
        self.bytes = &self.bytes[instruction.size()..];
        self.ahead = self.decoder.peek(self.bytes);
        Some(instruction)
    }
}

/// Also returns the length that it asks for.
fn read_op(table: &OpcodeTable, words: &Words, target: Target) -> (Op, u8) {
    let entry = table.entry(table.opcode(words)).unwrap_or(OpcodeEntry { family: table.unknown, ..OpcodeEntry::NONE });
    let (form, size) = entry.family.search_forms(words, target.llvm());
    (Op { name: entry.name, form }, size.length(words.first_two(), target.has(Feature::LITERAL64)))
}
