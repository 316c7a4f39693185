//! The offset of `ds_swizzle_b32`, read as the pattern that it stands for.

use crate::isa::processor::Feature;
use crate::isa::target::Target;

/// Which lane each lane of `ds_swizzle_b32` reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Swizzle {
    /// The exchange of one step of an FFT, with its mask.
    Fft(u8),
    /// A rotation.
    Rotate {
        /// Whether it goes to the right.
        right: bool,
        /// By how many lanes.
        lanes: u8,
    },
    /// The lane that each of four reads.
    Quad([u8; 4]),
    /// In each group of 32, a lane reads lane `(own & and | or) ^ xor`.
    Masks {
        /// The bits of its own number that it keeps.
        and: u8,
        /// The bits that it sets.
        or: u8,
        /// The bits that it then flips.
        xor: u8,
    },
    /// An offset that assembly has no pattern for.
    Unnamed(u16),
}

/// Four lane numbers of two bits each, the first from the lowest bits.
pub(super) fn unpack_quad(value: u32) -> [u8; 4] {
    [0, 2, 4, 6].map(|shift| (value >> shift & 3) as u8)
}

pub(super) fn pack_quad(lanes: [u8; 4]) -> u32 {
    lanes.iter().rfold(0, |value, lane| value << 2 | u32::from(*lane))
}

impl Swizzle {
    pub(crate) const ALL_LANES: u8 = 31;

    pub(crate) fn of(value: u32, target: Target) -> Self {
        let (can_rotate, five_bits) =
            (target.has(Feature::SWIZZLE_ROTATE), |shift: u32| (value >> shift) as u8 & Self::ALL_LANES);
        match value {
            0xe000.. if can_rotate => Self::Fft(five_bits(0)),
            0xc000.. if can_rotate => Self::Rotate { right: value >> 10 & 1 == 1, lanes: five_bits(5) },
            0x8000..=0x80ff => Self::Quad(unpack_quad(value)),
            0x8100.. => Self::Unnamed(value as u16),
            _ => Self::Masks { and: five_bits(0), or: five_bits(5), xor: five_bits(10) },
        }
    }

    /// The offset that assemblers write for the pattern.
    pub(crate) fn offset(self) -> u32 {
        match self {
            Self::Fft(mask) => 0xe000 | u32::from(mask),
            Self::Rotate { right, lanes } => 0xc000 | u32::from(right) << 10 | u32::from(lanes) << 5,
            Self::Quad(lanes) => 0x8000 | pack_quad(lanes),
            Self::Masks { and, or, xor } => {
                let [and, or, xor] = [and, or, xor].map(u32::from);
                let kept = and & !or;
                kept | ((or ^ xor) & !kept) << 5 | (xor & kept) << 10
            }
            Self::Unnamed(value) => value.into(),
        }
    }
}
