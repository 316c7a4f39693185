//! Which bytes and halves of its operands an instruction reads and writes: SDWA, `op_sel` and packed math.

use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;

use crate::decode::Instruction;
use crate::isa::bits::BitRange;
use crate::isa::lanes::{self, Halves};
use crate::isa::slot::{Kind, Type};
use crate::operand::{Half, Operand, UsedOperand};

const DWORD: u16 = 32;
const HALF: u16 = 16;
const BYTE: u16 = 8;

/// One operation on parts of the operands. Packed math has two: the low one, then the high one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selection {
    /// What it reads of each source.
    pub sources: Vec<Slice>,
    /// Where its result goes. A comparison has none.
    pub result: Option<Slice>,
}

/// Some bits of an operand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slice {
    /// Its place among [`Instruction::operands`].
    pub operand: usize,
    /// The operand's registers or constant.
    pub text: String,
    /// The bits of the whole operand: 32 or 64.
    pub width: u16,
    /// The bits that are read or written.
    pub bits: BitRange,
    /// A source is negated.
    pub is_negated: bool,
    /// How a source is widened, or what becomes of a result's other bits. `None` where nothing says so.
    pub fill: Option<Fill>,
}

/// What stands in the bits beside a [`Slice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fill {
    /// Zeros.
    Zeros,
    /// Its sign above it, and zeros below.
    Sign,
    /// What the register held.
    Kept,
}

impl Fill {
    /// `zeros`, `sign` or `kept`.
    pub fn name(self) -> &'static str {
        ["zeros", "sign", "kept"][self as usize]
    }
}

type Placed<'a> = (usize, UsedOperand<'a>);

impl Instruction {
    /// For SDWA, packed math, and 16-bit operands that can be either half of a register: which bits go where.
    ///
    /// It is empty for other instructions, and where a selection is reserved.
    pub fn selections(&self) -> Vec<Selection> {
        let is_data = |(_, used): &Placed| type_of(used).is_some_and(|ty| ty != Type::Mask) && used.operation == 0;
        let is_result = |(_, used): &Placed| used.site.is_some_and(|site| site.slot.is_result);
        let (results, sources): (Vec<Placed>, Vec<Placed>) =
            self.operands().enumerate().filter(is_data).partition(is_result);
        let has = |keyword| self.sites().any(|site| site.keyword() == keyword);
        let all = match (self.opcode().and_then(lanes::halves), results.first()) {
            (_, result) if has("src0_sel") => self.sub_dword(&sources, result).map(|only| vec![only]),
            (None, result) => self.halves(&sources, result).map(|only| vec![only]),
            (Some(pattern), Some(result)) if has("op_sel_hi") => self.packed(pattern, &sources, result),
            _ => None,
        };
        all.unwrap_or_default()
    }

    fn sub_dword(&self, sources: &[Placed], result: Option<&Placed>) -> Option<Selection> {
        let value =
            |name| if let Some(Operand::Named { value, .. }) = self.modifier(name) { Some(value) } else { None };
        let selected = |placed: &Placed, name| match value(name).map_or(6, |value| value as u16) {
            byte @ 0..4 => Some(slice(placed, BYTE, byte)),
            half @ 4..6 => Some(slice(placed, HALF, half - 4)),
            6 => Some(whole(placed)),
            _ => None,
        };
        let filled = |slice: Slice, fill| Slice {
            fill: (slice.bits.high - slice.bits.low + 1 < slice.width).then_some(fill),
            ..slice
        };
        let source = |(placed, name): (&Placed, _)| {
            let fill = if placed.1.operand.modifiers().sext { Fill::Sign } else { Fill::Zeros };
            Some(filled(selected(placed, name)?, fill))
        };
        let fill = *[Fill::Zeros, Fill::Sign, Fill::Kept]
            .get(self.field_value("DST_U").filter(|_| value("dst_sel").is_some()).unwrap_or(0) as usize)?;
        let result = match result {
            Some(placed) => Some(filled(selected(placed, "dst_sel")?, fill)),
            None => None,
        };
        Some(Selection {
            sources: sources.iter().zip(["src0_sel", "src1_sel"]).map(source).collect::<Option<_>>()?,
            result,
        })
    }

    fn halves(&self, sources: &[Placed], result: Option<&Placed>) -> Option<Selection> {
        let list = self.sites().find_map(|site| match &site.slot.kind {
            Kind::BitList(list) if list.picks_halves => Some(list),
            _ => None,
        });
        let is_high = |(_, used): &Placed, entry: usize| match (used.operand, list) {
            (Operand::Registers { half: Some(half), .. }, _) => Some(half == Half::High),
            (_, Some(list)) if type_of(used).is_some_and(Type::is_16_bit) => {
                Some(self.words.get(*list.bits.get(entry)?) == 1)
            }
            _ => type_of(used)
                .and_then(|_| used.site?.slot.register())
                .filter(|slot| slot.half.is_present())
                .map(|slot| self.words.get(slot.half) == 1),
        };
        let part = |placed, entry| {
            is_high(placed, entry).map_or_else(|| whole(placed), |is_high| slice(placed, HALF, is_high.into()))
        };
        let result = result.map(|placed| {
            let own = part(placed, list.map_or(0, |list| usize::from(list.count) - 1));
            Slice {
                fill: (own.bits.high - own.bits.low < HALF && placed.1.access.reads()).then_some(Fill::Kept),
                ..own
            }
        });
        let sources: Vec<Slice> = sources.iter().enumerate().map(|(entry, placed)| part(placed, entry)).collect();
        let has_halves = sources.iter().chain(&result).any(|own| own.bits.high - own.bits.low < HALF);
        (has_halves && self.class() == Some(crate::isa::effects::Class::VectorAlu))
            .then_some(Selection { sources, result })
    }

    fn packed(&self, pattern: Halves, sources: &[Placed], result: &Placed) -> Option<Vec<Selection>> {
        let [low, high, neg_low, neg_high] =
            ["OPSEL", "OPSEL_HI", "NEG", "NEG_HI"].map(|name| self.field_value(name).unwrap_or(0));
        let (size, bit) = (whole(result).width / 2, |bits: u32, index: usize| (bits >> index & 1) as u16);
        let half = |picks, negations, index: usize| Slice {
            width: 2 * size,
            is_negated: bit(negations, index) == 1,
            ..slice(&sources[index], size, bit(picks, index))
        };
        let into = |index, sources| Selection { sources, result: Some(slice(result, size, index)) };
        let all = |picks, negations| (0..sources.len()).map(|index| half(picks, negations, index)).collect();
        let mixed = |result| {
            let source = |(index, placed)| {
                if bit(high, index) == 1 { slice(placed, HALF, bit(low, index)) } else { whole(placed) }
            };
            vec![Selection { sources: sources.iter().enumerate().map(source).collect(), result: Some(result) }]
        };
        Some(match pattern {
            Halves::Packed => vec![into(0, all(low, neg_low)), into(1, all(high, neg_high))],
            Halves::Gathered => vec![into(0, vec![half(low, 0, 0)]), into(1, vec![half(low, 0, 1)])],
            Halves::Mixed => mixed(whole(result)),
            Halves::MixedLow | Halves::MixedHigh => {
                mixed(Slice { fill: Some(Fill::Kept), ..slice(result, HALF, (pattern == Halves::MixedHigh).into()) })
            }
            Halves::Other => return None,
        })
    }
}

fn type_of(used: &UsedOperand) -> Option<Type> {
    Some(used.site?.slot.register()?.ty)
}

fn whole(placed: &Placed) -> Slice {
    let dwords = placed.1.operand.registers().map_or(1, |registers| registers.count.min(2));
    slice(placed, DWORD * u16::from(dwords), 0)
}

/// Part `index` of an operand, of those that have `size` bits.
fn slice((operand, used): &Placed, size: u16, index: u16) -> Slice {
    let registers = used.operand.registers();
    let text = registers.map(|own| own.to_string()).or_else(|| Some(used.site?.bare_text())).unwrap_or_default();
    let width = DWORD * u16::from(registers.map_or(1, |registers| registers.count.min(2)));
    let bits = BitRange { high: size * index + size - 1, low: size * index };
    Slice { operand: *operand, text, width, bits, is_negated: used.operand.modifiers().neg, fill: None }
}
