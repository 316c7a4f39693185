//! The slot of an operand that is a register or a constant.

use super::bits::{Span, Spans};
use super::processor::WaveSize;

pub(crate) struct RegisterSlot {
    pub code: Span,
    pub numbering: Numbering,
    /// Its registers, before `extent` has its say.
    pub count: u8,
    pub extent: Extent,
    pub ty: Type,
    pub takes: Classes,
    pub neg: Span,
    pub abs: Span,
    pub sext: Span,
    /// Set for the high half of a 16-bit operand. It can be the top bit of a VGPR's number.
    pub half: Span,
    /// Set if a vector code names accumulator registers.
    pub acc: Span,
    /// Set if an eight-bit code is a scalar one.
    pub scalar: Span,
    pub alignment: Alignment,
    pub bank: Option<Bank>,
    pub quirks: Quirks,
}

impl RegisterSlot {
    pub const VECTOR: Classes = Classes::VGPR.with(Classes::AGPR);

    #[inline]
    pub fn can_be(&self, classes: Classes) -> bool {
        self.takes.any(classes)
    }

    /// Whether the half of a 16-bit VGPR is the top bit of its number.
    #[inline]
    pub fn has_half_in_number(&self) -> bool {
        self.code.contains(self.half)
    }

    /// Narrow scalar fields leave out the low bits, which alignment makes zero.
    #[inline]
    pub fn dropped_bits(&self) -> u32 {
        7u32.saturating_sub(self.code.width.into())
    }

    /// How it reads a constant. LLVM spells one as a double for a matrix of eight registers, and as a float for four.
    #[inline]
    pub fn type_in(&self, wave: WaveSize) -> Type {
        let is_halved = wave == WaveSize::Wave64 && matches!(self.extent, Extent::PerWave);
        if is_halved && self.ty == Type::F64 { Type::F32 } else { self.ty }
    }

    /// Its registers in a wave of this size, where no field has a say.
    #[inline]
    pub fn usual_count(&self, wave: WaveSize) -> u32 {
        match wave {
            WaveSize::Wave64 if self.ty == Type::Mask => 2,
            WaveSize::Wave64 if matches!(self.extent, Extent::PerWave) => self.count.div_ceil(2).into(),
            _ => self.count.into(),
        }
    }
}

/// Where a register's number comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Numbering {
    Code,
    /// The VCC that a short form implies.
    Vcc,
    /// The code applies only if this bit is set.
    VccUnless {
        chosen: Span,
    },
    /// The code lacks the lowest bit, which is the opposite of this one.
    OtherParity {
        than: Span,
    },
}

/// What decides how many registers there are.
pub(crate) enum Extent {
    Fixed,
    /// Half as many in a wave of 64.
    PerWave,
    /// TFE adds one for the status.
    Status {
        tfe: Span,
    },
    /// The count is for elements of eight bits, and the format can make them smaller.
    Matrix {
        format: Spans,
    },
    /// One for an offset, one for an index, or two for an address; none is `off`.
    BufferAddress {
        offen: Span,
        idxen: Span,
        addr64: Span,
    },
    ImageData(ImageData),
}

pub(crate) struct ImageData {
    pub dmask: Span,
    pub d16: Span,
    pub tfe: Span,
    pub texels: Texels,
}

/// What DMASK means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Texels {
    /// Each bit is a component.
    Components,
    /// It picks one component of four texels.
    Gather,
    /// It gives the size of the values, of which the slot's count says how many there are.
    Atomic,
}

/// Where a tuple of vector registers can start, on the processors that align them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Alignment {
    /// At an even number, unless it is one register.
    ByLength,
    Even,
    Any,
}

/// Which of the four selections of `s_set_vgpr_msb` extends a VGPR's number, in the order of their bits.
#[derive(Clone, Copy)]
pub(crate) enum Bank {
    Source0,
    Source1,
    Source2,
    Result,
}

flag_set! {
    /// What a register operand may be.
    Classes(u16) {
        VGPR,
        AGPR,
        SGPR,
        M0,
        EXEC,
        NULL,
        /// The read-only `src_…` values.
        STATE,
        CONSTANT,
        LITERAL,
        LDS,
    }
}

flag_set! {
    /// What sets one register operand apart.
    Quirks(u8) {
        /// The text may give half as many registers.
        OR_HALF,
        NOT_EXEC_HI,
        /// Its code for LDS is taken from text, as LLVM does, although the processor has no such operand.
        STALE_LDS,
        /// Its constants are numbers, not the read-only values.
        NUMBERS_ONLY,
        /// It picks a lane. M0 there does not come over the constant bus.
        LANE_NUMBER,
    }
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

impl Type {
    pub fn is_16_bit(self) -> bool {
        matches!(self, Self::B16 | Self::F16 | Self::Bf16)
    }

    pub fn is_64_bit(self) -> bool {
        matches!(self, Self::B64 | Self::F64)
    }
}
