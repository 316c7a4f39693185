//! The typed values that an instruction's bits stand for.

use super::swizzle::Swizzle;
use crate::isa::codes::{INLINE_INTEGERS, InlineFloat};
use crate::isa::processor::Feature;
use crate::isa::register::{RegisterFile, Registers};
use crate::isa::slot::Type;
use crate::isa::target::Target;

/// The value of an operand or of a modifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operand {
    /// One register or several.
    Registers {
        /// Which.
        registers: Registers,
        /// For a 16-bit operand that can be either half of a VGPR: which.
        half: Option<Half>,
        /// What is done to the value before it is used.
        modifiers: InputModifiers,
    },
    /// A constant in a register's place.
    Constant {
        /// Which.
        constant: Constant,
        /// What is done to the value before it is used.
        modifiers: InputModifiers,
    },
    /// An operand code that stands for nothing here. The instruction has a note on it.
    Reserved {
        /// The code.
        code: u8,
        /// The modifiers that are set for it.
        modifiers: InputModifiers,
    },
    /// `off`: no register.
    Off,
    /// The VGPRs of an image's or a ray's address.
    Address(Address),
    /// A number in the instruction's own bits, such as an offset.
    Immediate(i32),
    /// A relative branch: the dwords from the next instruction to its target.
    Branch(i16),
    /// A modifier that is on or off, such as `clamp`.
    Flag(bool),
    /// A value from a table, such as a scope, an export's target or a DPP control.
    Named {
        /// The field's value.
        value: u32,
        /// Its name, unless it is reserved.
        name: Option<&'static str>,
    },
    /// One bit for each operand, as in `op_sel:[1,0,0]`.
    PerOperand {
        /// Bit 0 is the first operand's.
        bits: u8,
        /// How many operands the list has.
        count: u8,
    },
    /// A counter of a wait: how many operations may be left, or `None` for no wait.
    Wait(Option<u8>),
    /// `attr3.x`
    Attribute {
        /// The attribute's number.
        attribute: u8,
        /// 0 to 3, for x to w.
        component: u8,
    },
    /// Some bits of a hardware register.
    HardwareRegister {
        /// The register's number.
        id: u8,
        /// The lowest bit.
        offset: u8,
        /// How many bits.
        size: u8,
    },
    /// A message. The last two are 0 where it has no such part.
    Message {
        /// The message's number.
        message: u8,
        /// Its operation.
        operation: u8,
        /// The geometry stream.
        stream: u8,
    },
    /// The operand of `s_version`.
    Version {
        /// The version's number.
        version: u8,
        /// W64, W32 and MDP, in that order.
        flags: [bool; 3],
    },
    /// `quad_perm`: the lane that each of four reads.
    QuadLanes([u8; 4]),
    /// `dpp8`: the lane that each of eight reads.
    EightLanes([u8; 8]),
    /// The pattern of `ds_swizzle_b32`.
    Swizzle(Swizzle),
    /// The format of a typed buffer access before gfx10.
    SplitFormat {
        /// DFMT.
        data: u8,
        /// NFMT.
        number: u8,
    },
}

impl Operand {
    /// A name for the variant, in lower case with hyphens: `registers`, `hardware-register`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Registers { .. } => "registers",
            Self::Constant { .. } => "constant",
            Self::Reserved { .. } => "reserved",
            Self::Off => "off",
            Self::Address(_) => "address",
            Self::Immediate(_) => "immediate",
            Self::Branch(_) => "branch",
            Self::Flag(_) => "flag",
            Self::Named { .. } => "named",
            Self::PerOperand { .. } => "per-operand",
            Self::Wait(_) => "wait",
            Self::Attribute { .. } => "attribute",
            Self::HardwareRegister { .. } => "hardware-register",
            Self::Message { .. } => "message",
            Self::Version { .. } => "version",
            Self::QuadLanes(_) => "quad-lanes",
            Self::EightLanes(_) => "eight-lanes",
            Self::Swizzle(_) => "swizzle",
            Self::SplitFormat { .. } => "split-format",
        }
    }

    /// Its registers, if it is [`Operand::Registers`].
    #[inline]
    pub fn registers(&self) -> Option<Registers> {
        if let Self::Registers { registers, .. } = self { Some(*registers) } else { None }
    }

    /// Its input modifiers. Only registers and constants have any.
    #[inline]
    pub fn modifiers(&self) -> InputModifiers {
        match self {
            Self::Registers { modifiers, .. } | Self::Constant { modifiers, .. } | Self::Reserved { modifiers, .. } => {
                *modifiers
            }
            _ => InputModifiers::default(),
        }
    }

    /// Whole registers, without modifiers.
    #[inline]
    pub(crate) fn plain(registers: Registers) -> Self {
        Self::Registers { registers, half: None, modifiers: InputModifiers::default() }
    }

    /// A value to write, whose name does not matter.
    pub(crate) fn unnamed(value: u32) -> Self {
        Self::Named { value, name: None }
    }

    /// Its vector or accumulator registers.
    #[inline]
    pub(crate) fn lane_registers(&self) -> Option<Registers> {
        self.registers().filter(|registers| registers.file.is_per_lane())
    }

    pub(crate) fn is_literal(&self) -> bool {
        matches!(self, Self::Constant { constant, .. } if !constant.is_inline())
    }
}

/// A 16-bit half of a VGPR.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Half {
    /// Bits 15:0, written `.l`.
    Low,
    /// Bits 31:16, written `.h`.
    High,
}

/// What is done to a source before it is used. The absolute value is taken before the negation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct InputModifiers {
    /// It is negated.
    pub neg: bool,
    /// Its absolute value is taken.
    pub abs: bool,
    /// The sign of the part that SDWA selects is extended.
    pub sext: bool,
}

/// A constant operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Constant {
    /// An integer from -16 to 64, in the operand code.
    Integer(i8),
    /// A float in the operand code.
    Float(InlineFloat),
    /// The dword after the instruction. A double has it as its upper half.
    Literal(u32),
    /// The two dwords after the instruction.
    Literal64(u64),
    /// The code asks for a literal where none is allowed, and the input ends before it.
    MissingLiteral,
}

impl Constant {
    /// Whether it is in the operand code, and not a literal.
    pub fn is_inline(self) -> bool {
        matches!(self, Self::Integer(_) | Self::Float(_))
    }

    /// The inline constant that gives an operand of this type these bits.
    pub(crate) fn inline(bits: u64, ty: Type, target: Target) -> Option<Self> {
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
        if INLINE_INTEGERS.contains(&integer) {
            return Some(Self::Integer(integer as i8));
        }
        InlineFloat::with_bits(bits, ty, target.processor()).map(Self::Float)
    }
}

/// The parts of an image's or a ray's address: one tuple of VGPRs, or several.
///
/// Before gfx10 the resource decides how long an image's address is, and this is the least that the opcode takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Address {
    firsts: [u8; Address::MOST_PARTS],
    counts: [u8; Address::MOST_PARTS],
    length: u8,
}

impl Address {
    pub(crate) const MOST_PARTS: usize = 13;

    /// The parts, in order.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = Registers> + use<> {
        let Self { firsts, counts, length } = *self;
        (0..usize::from(length))
            .map(move |index| Registers::new(RegisterFile::Vector, firsts[index].into(), counts[index]))
    }

    pub(crate) fn push(&mut self, first: u32, count: u32) {
        let index = usize::from(self.length);
        (self.firsts[index], self.counts[index]) = (first as u8, count as u8);
        self.length += 1;
    }
}
