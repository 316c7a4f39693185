//! Which lane each lane of a cross-lane instruction reads.

use alloc::vec::Vec;

use crate::decode::Instruction;
use crate::isa::lanes::{self, Dpp, Permute};
use crate::operand::{Constant, Operand, Swizzle};

const ROW: u32 = 16;
const BANK: u32 = 4;
const HALF: u32 = 32;

/// Where a lane gets its value from, while every lane is enabled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LaneSource {
    /// This lane of the first source.
    Lane(u8),
    /// Its lane is out of range and `bound_ctrl` is set, so it computes with 0.
    Zero,
    /// It keeps its old result: its lane is out of range, or it takes no part in a swap.
    Kept,
    /// `row_mask` or `bank_mask` leaves it out.
    Masked,
    /// It depends on scalars that were not given, or that have no defined result.
    Unknown,
}

impl LaneSource {
    /// `lane`, `zero`, `kept`, `masked` or `unknown`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lane(_) => "lane",
            Self::Zero => "zero",
            Self::Kept => "kept",
            Self::Masked => "masked",
            Self::Unknown => "unknown",
        }
    }
}

impl Instruction {
    /// For DPP, DPP8, `ds_swizzle_b32` and the `permlane` family: the source of each lane of the wave.
    ///
    /// `scalars` are the values of a `permlane`'s two scalar sources, where those are registers. A swap is shown for
    /// its first operand. `None` if the control is reserved, or if a VGPR has the pattern.
    ///
    /// ```
    /// use gfxlens::LaneSource::{Kept, Lane};
    ///
    /// let target = gfxlens::Target::parse("gfx1030")?;
    /// let shift = target.decode(&target.assemble("v_mov_b32 v0, v1 row_shr:1").bytes).unwrap();
    /// assert_eq!(shift.lanes(None).unwrap()[..3], [Kept, Lane(0), Lane(1)]);
    /// # Ok::<(), gfxlens::TargetError>(())
    /// ```
    pub fn lanes(&self, scalars: Option<[u32; 2]>) -> Option<Vec<LaneSource>> {
        let count = self.target.wave().lanes();
        let Some(permute) = lanes::permute(self.opcode()?) else { return self.dpp_lanes(count) };
        let scalar = |index: usize| match self.operands().nth(2 + index)?.operand {
            Operand::Constant { constant: Constant::Integer(value), .. } => Some(i32::from(value).cast_unsigned()),
            Operand::Constant { constant: Constant::Literal(value), .. } => Some(value),
            _ => Some(scalars?[index]),
        };
        let scalars = scalar(0).zip(scalar(1));
        let source = |lane| match permute {
            Permute::Swizzle => from(self.swizzled(lane)),
            Permute::OtherHalf if count > HALF => from(lane ^ HALF),
            Permute::OtherHalf => LaneSource::Kept,
            Permute::SwapRows | Permute::SwapHalves => {
                let distance = if matches!(permute, Permute::SwapRows) { ROW } else { HALF };
                if lane & distance == 0 { LaneSource::Kept } else { from(lane - distance) }
            }
            _ => scalars.and_then(|scalars| selected(permute, lane, count, scalars)).map_or(LaneSource::Unknown, from),
        };
        Some((0..count).map(source).collect())
    }

    fn dpp_lanes(&self, count: u32) -> Option<Vec<LaneSource>> {
        if let Some(Operand::EightLanes(lanes)) = self.modifier("dpp8") {
            return Some((0..count).map(|lane| from(among(&lanes, lane))).collect());
        }
        let (rows, banks, is_zeroed) =
            (self.field_value("ROW_MASK")?, self.field_value("BANK_MASK")?, self.field_value("BC")?);
        let control = self.modifiers().find(|own| own.site.field() == "DPP_CTRL")?.value;
        let source = |lane: u32| {
            let read = match control {
                Operand::QuadLanes(lanes) => Some(among(&lanes, lane)),
                Operand::Named { value, name: Some(_) } => shifted(lanes::dpp(value)?, lane, count),
                _ => return None,
            };
            Some(match read {
                _ if rows >> (lane / ROW) & banks >> (lane % ROW / BANK) & 1 == 0 => LaneSource::Masked,
                Some(read) => from(read),
                None if is_zeroed == 1 => LaneSource::Zero,
                None => LaneSource::Kept,
            })
        };
        (0..count).map(source).collect()
    }

    /// The hardware reads more of the offset than its text shows.
    fn swizzled(&self, lane: u32) -> u32 {
        let [low, high] = ["OFFSET0", "OFFSET1"].map(|name| self.field_value(name).unwrap_or(0));
        let (own, mask) = (lane % HALF, low % HALF);
        let read = match Swizzle::of(high << 8 | low, self.target) {
            Swizzle::Fft(_) => own.reverse_bits() >> (u32::BITS - HALF.ilog2()) >> mask.count_ones() | own & mask,
            Swizzle::Rotate { right, lanes } => {
                let amount = if right { HALF - u32::from(lanes) } else { lanes.into() };
                own & mask | ((own + amount) % HALF) & !mask
            }
            Swizzle::Masks { and, or, xor } => (own & u32::from(and) | u32::from(or)) ^ u32::from(xor),
            Swizzle::Quad(_) | Swizzle::Unnamed(_) => own - own % BANK + (low >> (2 * (own % BANK)) & 3),
        };
        lane - own + read
    }

    pub(super) fn modifier(&self, name: &str) -> Option<Operand> {
        self.modifiers().find(|own| own.name == name).map(|own| own.value)
    }

    pub(super) fn field_value(&self, name: &str) -> Option<u32> {
        self.field_defs().find(|field| field.name.as_str() == name).map(|field| self.words.read(&field.spans))
    }
}

fn from(lane: u32) -> LaneSource {
    LaneSource::Lane(lane as u8)
}

/// A pattern that repeats in groups of its own length.
fn among(lanes: &[u8], lane: u32) -> u32 {
    let place = lane % lanes.len() as u32;
    lane - place + u32::from(lanes[place as usize])
}

/// `None` where the lane is out of range.
fn shifted((pattern, amount): (Dpp, u32), lane: u32, count: u32) -> Option<u32> {
    let (row, own) = (lane - lane % ROW, lane % ROW);
    match pattern {
        Dpp::RowLeft => (own + amount < ROW).then_some(lane + amount),
        Dpp::RowRight => own.checked_sub(amount).map(|read| row + read),
        Dpp::RowRotate => Some(row + (own + ROW - amount) % ROW),
        Dpp::WaveLeft => (lane + 1 < count).then_some(lane + 1),
        Dpp::WaveRotateLeft => Some((lane + 1) % count),
        Dpp::WaveRight => lane.checked_sub(1),
        Dpp::WaveRotateRight => Some((lane + count - 1) % count),
        Dpp::RowMirror => Some(lane ^ (ROW - 1)),
        Dpp::HalfMirror => Some(lane ^ (ROW / 2 - 1)),
        Dpp::LastOfRow => row.checked_sub(1),
        Dpp::LastOfHalf => (lane >= HALF).then_some(HALF - 1),
        Dpp::RowShare => Some(row + amount),
        Dpp::RowXor => Some(lane ^ amount),
    }
}

/// The patterns that two scalars give. `None` where the width of a group is none that a wave divides into.
fn selected(permute: Permute, lane: u32, count: u32, (first, second): (u32, u32)) -> Option<u32> {
    let select = ((u64::from(second) << 32 | u64::from(first)) >> (4 * (lane % ROW))) as u32 % ROW;
    let group = || (second.is_power_of_two() && second <= count).then(|| (lane - lane % second, lane % second));
    match permute {
        Permute::Select => Some(lane - lane % ROW + select),
        Permute::SelectAcross => Some(((lane - lane % ROW) ^ ROW) + select),
        Permute::GroupShare => group().map(|(base, _)| base + first % second),
        Permute::GroupUp => group().map(|(_, own)| if own < first { lane } else { lane - first }),
        Permute::GroupDown => group().map(|(_, own)| if first < second - own { lane + first } else { lane }),
        _ => group().map(|(base, _)| if first < count && lane ^ first < base + second { lane ^ first } else { lane }),
    }
}
