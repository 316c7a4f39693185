//! The operand codes 0 to 511: which are registers and which constants, and what the constants are.

use crate::tables::{Feature, Flags, Type, Value, Values};
use crate::target::Target;

pub(crate) const VCC: u32 = 106;
/// The SGPRs that every processor has.
pub(crate) const COMMON_SGPRS: u32 = 102;
const LAST_TTMP: u32 = 123;
const EXEC: u32 = 126;
const ZERO: u32 = 128;
const MINUS_ONE: u32 = 193;
const FIRST_FLOAT: u32 = 240;
const INVERSE_TWO_PI: u32 = 248;
pub(crate) const LDS: u32 = 254;
pub(crate) const LITERAL64: u32 = 254;
pub(crate) const LITERAL: u32 = 255;
pub(crate) const FIRST_VGPR: u32 = 256;
const XNACK_MASK: u32 = 104;

/// What an operand code stands for on a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operand {
    Sgpr(u32),
    Ttmp(u32),
    Vgpr(u32),
    Integer(i32),
    /// An index into `FLOATS`.
    Float(usize),
    Literal,
    Literal64,
    /// A register with a name of its own, or a reserved code.
    Special,
}

pub(crate) fn sgpr_count(target: Target) -> u32 {
    COMMON_SGPRS + 2 * u32::from(target.has(Feature::SGPRS_104)) + 2 * u32::from(target.has(Feature::SGPRS_106))
}

pub(crate) fn first_ttmp(target: Target) -> u32 {
    if target.has(Feature::TTMPS_16) { 108 } else { 112 }
}

pub(crate) fn ttmp_count(target: Target) -> u32 {
    LAST_TTMP + 1 - first_ttmp(target)
}

pub(crate) fn m0(target: Target) -> u32 {
    124 + u32::from(target.has(Feature::NULL_BEFORE_M0))
}

/// The inline integer that a code stands for.
#[inline(always)]
pub(crate) const fn integer(code: u32) -> Option<i32> {
    match code {
        ZERO..MINUS_ONE => Some((code - ZERO) as i32),
        MINUS_ONE..=208 => Some(-1 - (code - MINUS_ONE) as i32),
        _ => None,
    }
}

impl Operand {
    #[inline]
    pub fn of(code: u32, target: Target) -> Self {
        match code {
            FIRST_VGPR.. => Self::Vgpr(code - FIRST_VGPR),
            ..COMMON_SGPRS => Self::Sgpr(code),
            _ if let Some(value) = integer(code) => Self::Integer(value),
            LITERAL => Self::Literal,
            FIRST_FLOAT..INVERSE_TWO_PI => Self::Float((code - FIRST_FLOAT) as usize),
            INVERSE_TWO_PI if target.has(Feature::INVERSE_TWO_PI) => Self::Float(8),
            LITERAL64 if target.has(Feature::LITERAL64) => Self::Literal64,
            _ if code < sgpr_count(target) => Self::Sgpr(code),
            _ if (first_ttmp(target)..=LAST_TTMP).contains(&code) => Self::Ttmp(code - first_ttmp(target)),
            _ => Self::Special,
        }
    }

    pub fn is_constant(self) -> bool {
        matches!(self, Self::Integer(_) | Self::Float(_) | Self::Literal | Self::Literal64)
    }
}

/// The named register with this code, if the target has one.
pub(crate) fn special(code: u32, target: Target) -> Option<&'static Value> {
    let is_off = code & !1 == XNACK_MASK && target.has(Feature::XNACK) && !target.xnack();
    Values::REGISTER.get(target.processor(), code).filter(|_| !is_off)
}

/// The flag that a slot needs in order to take a named register.
pub(crate) fn special_class(code: u32, target: Target) -> Flags {
    match code {
        124 | 125 if code == m0(target) => Flags::M0,
        124 | 125 => Flags::NULL,
        EXEC | 127 => Flags::EXEC,
        LDS => Flags::LDS,
        ZERO.. => Flags::STATE,
        _ => Flags::SGPR,
    }
}

/// An inline float: its text, and its bits in each format.
pub(crate) struct Float {
    pub text: &'static str,
    pub half: u16,
    pub single: u32,
    pub double: u64,
}

const fn float(text: &'static str, half: u16, value: f32) -> Float {
    Float { text, half, single: value.to_bits(), double: (value as f64).to_bits() }
}

pub(crate) static FLOATS: [Float; 9] = [
    float("0.5", 0x3800, 0.5),
    float("-0.5", 0xb800, -0.5),
    float("1.0", 0x3c00, 1.0),
    float("-1.0", 0xbc00, -1.0),
    float("2.0", 0x4000, 2.0),
    float("-2.0", 0xc000, -2.0),
    float("4.0", 0x4400, 4.0),
    float("-4.0", 0xc400, -4.0),
    Float { text: "0.15915494", half: 0x3118, single: 0x3e22_f983, double: 0x3fc4_5f30_6dc9_c882 },
];

impl Type {
    pub fn is_16_bit(self) -> bool {
        matches!(self, Self::B16 | Self::F16 | Self::Bf16)
    }

    pub fn is_64_bit(self) -> bool {
        matches!(self, Self::B64 | Self::F64)
    }
}

/// The code of the inline constant that gives an operand of this type these bits.
pub(crate) fn inline_code(bits: u64, ty: Type, target: Target) -> Option<u32> {
    let (bits, integer) = match ty {
        Type::B64 | Type::F64 => (bits, bits as i64),
        Type::F16 | Type::Bf16 => (bits & 0xffff, (bits as i16).into()),
        Type::SplatF16 if target.has(Feature::TRUE16) => {
            if bits >> 16 == bits & 0xffff {
                (bits & 0xffff, (bits as i16).into())
            } else {
                (0, (bits as i32).into())
            }
        }
        _ => (bits & 0xffff_ffff, (bits as i32).into()),
    };
    let position = || match ty {
        Type::B64 | Type::F64 => FLOATS.iter().position(|float| float.double == bits),
        Type::F16 | Type::PackedF16 | Type::SplatF16 => FLOATS.iter().position(|float| float.half as u64 == bits),
        Type::Bf16 | Type::PackedBf16 => FLOATS.iter().position(|float| (float.single >> 16) as u64 == bits),
        _ => FLOATS.iter().position(|float| float.single as u64 == bits),
    };
    match integer {
        0..=64 => Some(ZERO + integer as u32),
        -16..0 => Some(MINUS_ONE + (-1 - integer) as u32),
        _ => {
            let code = FIRST_FLOAT + position()? as u32;
            (code != INVERSE_TWO_PI || target.has(Feature::INVERSE_TWO_PI)).then_some(code)
        }
    }
}
