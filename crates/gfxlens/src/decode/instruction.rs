//! A decoded instruction, and what can be said of it without reading its operands.

use crate::isa::bits::{Bits, MAX_DWORDS, Span, Words};
use crate::isa::encoding::{Encoding, OpcodeEntry, encodings};
use crate::isa::field::FieldDef;
use crate::isa::form::{FORMS, Form, Rules};
use crate::isa::opcode::{Name, Opcode};
use crate::isa::pool::Text;
use crate::isa::target::Target;

/// One decoded instruction, or the bytes that stand where none could be decoded.
///
/// It is displayed as its text, in LLVM's syntax.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, align(16))]
pub struct Instruction {
    pub(crate) words: Words,
    /// The second is absent except in a dual instruction.
    pub(crate) ops: [Op; 2],
    pub(crate) target: Target,
    /// The bytes that it has, which are fewer than `length` when the input ends early.
    pub(crate) size: u8,
    pub(crate) length: u8,
    /// Among the processor's encodings; past their end when none fits.
    pub(crate) encoding: u8,
}

/// An opcode in one of its forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Op {
    /// A [`Name`], or past the last for an unknown opcode.
    pub name: u16,
    /// In `FORMS`.
    pub form: u16,
}

impl Op {
    pub const ABSENT: Self = Self { name: u16::MAX, form: u16::MAX };

    #[inline]
    pub fn form(self) -> Option<&'static Form> {
        FORMS.get(usize::from(self.form))
    }

    pub fn mnemonic(self) -> Option<&'static str> {
        Name::get(self.name).map(|name| name.as_str())
    }

    /// The name in its text.
    #[inline(always)]
    pub fn printed_name(self, form: &Form) -> Option<Text> {
        let name = Name::get(self.name)?;
        Some(if form.rules.any(Rules::OLDER_NAME) { name.opcode().text() } else { name.text() })
    }

    #[inline]
    pub fn is_unknown(self) -> bool {
        self.name == OpcodeEntry::NONE.name && self != Self::ABSENT
    }
}

impl Instruction {
    /// The most bytes that an instruction has.
    pub const MAX_SIZE: usize = MAX_DWORDS * 4;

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
        self.ops.iter().filter(|_| self.is_known()).filter_map(|op| op.mnemonic())
    }

    /// What it is, whatever its processor calls it; `None` for an invalid instruction.
    /// A dual instruction gives that of its X half.
    #[inline]
    pub fn opcode(&self) -> Option<Opcode> {
        self.opcodes().next()
    }

    /// The opcode, or both of a dual instruction.
    #[inline]
    pub fn opcodes(&self) -> impl Iterator<Item = Opcode> + '_ {
        self.ops.iter().filter(|_| self.is_known()).filter_map(|op| Some(Name::get(op.name)?.opcode()))
    }

    /// The name of its encoding, such as `VOP3`, where that is known.
    pub fn encoding(&self) -> Option<&'static str> {
        self.encoding_def().map(Encoding::name)
    }

    /// For a relative branch or call: the bytes from the start of this instruction to its target.
    #[inline]
    pub fn branch_distance(&self) -> Option<i32> {
        self.follows(Rules::BRANCHES).then(|| 4 + 4 * i32::from(self.words.word(0) as i16))
    }

    /// Whether it is what tools pad code with: `s_code_end`, `s_nop 0` or a zero dword.
    #[inline]
    pub fn is_padding(&self) -> bool {
        let word = self.words.word(0);
        self.size == 4 && (word == 0 || self.follows(Rules::PADDING) && word as u16 == 0)
    }

    /// For `s_set_vgpr_msb`: the selection that it makes. See [`Instruction::text_with_vgpr_msb`].
    #[inline]
    pub fn sets_vgpr_msb(&self) -> Option<u8> {
        self.follows(Rules::SETS_VGPR_MSB).then_some(self.words.word(0) as u8)
    }

    /// Whether it is whole, and has an opcode of this processor.
    #[inline]
    pub(crate) fn is_known(&self) -> bool {
        self.size == self.length && self.ops[0].name != OpcodeEntry::NONE.name && !self.ops[1].is_unknown()
    }

    #[inline]
    pub(crate) fn follows(&self, rules: Rules) -> bool {
        self.ops[0].form().is_some_and(|form| form.rules.any(rules)) && self.is_known()
    }

    pub(crate) fn encoding_def(&self) -> Option<&'static Encoding> {
        encodings(self.target.processor()).get(usize::from(self.encoding))
    }

    #[inline]
    pub(crate) fn forms(&self) -> impl Iterator<Item = &'static Form> + use<> {
        self.ops.into_iter().map_while(Op::form)
    }

    /// The fields of its encoding and its extension. The literal is not among them.
    pub(crate) fn field_defs(&self) -> impl Iterator<Item = &'static FieldDef> + use<> {
        self.ops[0].form().into_iter().flat_map(|form| form.tiling().fields())
    }

    /// The dwords of the literal, which the caller knows to be there.
    #[inline]
    pub(crate) fn literal(&self) -> u64 {
        let index = usize::from(self.base_size() / 4);
        u64::from(self.words.word(index)) | u64::from(self.words.word(index + 1)) << 32
    }

    pub(crate) fn has_literal(&self) -> bool {
        self.length > self.base_size()
    }

    pub(crate) fn literal_bits(&self) -> Bits {
        Bits::range(u16::from(self.length) * 8 - 1, u16::from(self.base_size()) * 8)
    }

    pub(crate) fn literal_spans(&self) -> impl Iterator<Item = Span> + use<> {
        (self.base_size()..self.length).step_by(4).map(|byte| Span::new(byte * 8, 32))
    }

    /// The bytes before the literal.
    #[inline]
    pub(crate) fn base_size(&self) -> u8 {
        self.ops[0].form().map_or(4, |form| form.size().base)
    }
}
