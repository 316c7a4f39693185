//! The operand codes 0 to 511: which are registers and which constants, and what the constants are.

use super::pool::Text;
use super::processor::{Feature, Processor};
use super::register::{Register, RegisterFile};
use super::slot::Type;
use super::target::Target;

tables!(codes);

/// What an operand code stands for on a processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OperandCode {
    Register(Register),
    Integer(i8),
    Float(InlineFloat),
    Literal,
    Literal64,
    Reserved,
}

/// The codes below the VGPRs, on the processors that agree on them.
pub(crate) struct CodeMap {
    pub codes: [OperandCode; FIRST_VGPR as usize],
    sgprs: u8,
    ttmps: u8,
}

#[inline(always)]
fn map(processor: Processor) -> &'static CodeMap {
    &CODE_MAPS[usize::from(PROCESSOR_CODES[processor.index()])]
}

impl OperandCode {
    #[inline(always)]
    pub fn of(code: u32, processor: Processor) -> Self {
        match code.checked_sub(FIRST_VGPR) {
            Some(number) => Self::Register(Register::new(RegisterFile::Vector, number as u16)),
            None => map(processor).codes[code as usize],
        }
    }

    /// The scalar code that stands for this on a processor.
    pub fn code(self, processor: Processor) -> Option<u32> {
        let CodeMap { codes, sgprs, .. } = map(processor);
        // The search starts near the place that every processor so far gives it.
        let start = match self {
            Self::Register(Register { file: RegisterFile::Scalar, number }) => number.into(),
            Self::Register(_) => usize::from(*sgprs),
            Self::Integer(value) => codes.len() / 2 + usize::from(value.unsigned_abs()),
            _ => codes.len() - 16,
        };
        (start..codes.len()).chain(0..codes.len()).find(|code| codes[*code] == self).map(|code| code as u32)
    }

    /// The same on the first processor that has it.
    pub fn code_anywhere(self) -> Option<u32> {
        Processor::all().find_map(|processor| self.code(processor))
    }

    /// The named register that a reserved code is on other processors, those of the same generation first.
    pub fn elsewhere(code: u32, processor: Processor) -> Option<Register> {
        processor.generation().processors().chain(Processor::all()).find_map(|other| match Self::of(code, other) {
            Self::Register(register) if register.named().is_some() => Some(register),
            _ => None,
        })
    }
}

/// Whether a target has a register. Its processor can have one that the target's modes take away.
pub(crate) fn is_available(register: Register, target: Target) -> bool {
    let is_off = register.file == RegisterFile::XnackMask && target.has(Feature::XNACK) && !target.xnack();
    !is_off && OperandCode::Register(register).code(target.processor()).is_some()
}

/// How many registers of a numbered file an operand code can name.
#[inline]
pub(crate) fn file_size(file: RegisterFile, processor: Processor) -> u32 {
    match file {
        RegisterFile::Scalar => map(processor).sgprs.into(),
        RegisterFile::Trap => map(processor).ttmps.into(),
        _ => FIRST_VGPR,
    }
}

pub(crate) struct FloatDef {
    pub text: Text,
    /// As a 64-bit operand.
    pub long_text: Text,
    half: u16,
    bfloat: u16,
    pub single: u32,
    double: u64,
}

/// One of the floats that have an operand code: ±0.5, ±1, ±2, ±4 and 1/(2π).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InlineFloat(u8);

impl InlineFloat {
    /// Its bits as a 16-bit float.
    pub fn f16_bits(self) -> u16 {
        self.def().half
    }

    /// Its bits as a bfloat16.
    pub fn bf16_bits(self) -> u16 {
        self.def().bfloat
    }

    /// Its value as a 32-bit operand.
    pub fn f32(self) -> f32 {
        f32::from_bits(self.def().single)
    }

    /// Its value as a 64-bit operand.
    pub fn f64(self) -> f64 {
        f64::from_bits(self.def().double)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..FLOATS.len() as u8).map(Self)
    }

    pub(crate) const fn def(self) -> &'static FloatDef {
        &FLOATS[self.0 as usize]
    }

    /// The one that gives an operand of this type these bits, if the processor has it.
    pub(crate) fn with_bits(bits: u64, ty: Type, processor: Processor) -> Option<Self> {
        let own = |float: &Self| match ty {
            Type::B64 | Type::F64 => float.def().double,
            Type::F16 | Type::PackedF16 | Type::SplatF16 => float.f16_bits().into(),
            Type::Bf16 | Type::PackedBf16 => float.bf16_bits().into(),
            _ => float.def().single.into(),
        };
        Self::all()
            .find(|float| own(float) == bits)
            .filter(|float| OperandCode::Float(*float).code(processor).is_some())
    }
}
