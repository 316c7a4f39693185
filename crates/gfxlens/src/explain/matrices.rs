//! Where each element of a matrix product's operands lies.

use alloc::vec::Vec;

use crate::decode::Instruction;
use crate::isa::lanes::{self, Formula, Product};
use crate::isa::processor::WaveSize;
use crate::isa::register::Registers;
use crate::operand::Operand;

const REGISTER_BITS: u32 = 32;

/// The rows or columns that lie side by side in the lanes of a WMMA.
const TILE: u32 = 16;

/// A sparse matrix keeps [`KEPT`] elements of every `GROUP`.
const GROUP: u32 = 4;
const KEPT: u32 = 2;

/// An operand of D = A × B + C.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Matrix {
    /// `A`, `B`, `C` or `D`.
    pub name: &'static str,
    /// Its operand.
    pub registers: Registers,
    /// How many independent products there are.
    pub blocks: u32,
    /// The rows of each block.
    pub rows: u32,
    /// The columns of each block.
    pub columns: u32,
    /// The size of an element.
    pub bits: u32,
    /// Of every four elements of a row, only two are stored. All four then have the place of those two.
    pub is_sparse: bool,
    /// An element that several lanes hold comes once for each.
    pub elements: Vec<Element>,
}

/// An element of a matrix, and its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Element {
    /// Its block.
    pub block: u32,
    /// Its row.
    pub row: u32,
    /// Its column.
    pub column: u32,
    /// The register of its lowest bit, from the operand's first. It can run on into the next.
    pub register: u32,
    /// Its lane.
    pub lane: u32,
    /// Its lowest bit.
    pub bit: u32,
}

/// How one matrix is dealt. Its elements lie side by side *across* the lanes, and `depth` along the other side.
#[derive(Clone, Copy)]
struct Deal {
    depth: u32,
    /// The room that an element takes.
    bits: u32,
    /// The neighbours along the depth that stay in one lane.
    run: u32,
    /// How many of those across, of the blocks and of the runs go to lanes of their own, in that order.
    spread: [u32; 3],
}

impl Deal {
    /// The lane, and the bit among the lane's registers.
    fn place(&self, block: u32, across: u32, deep: u32) -> (u32, u32) {
        let ([width, blocks, runs], run) = (self.spread, deep / self.run);
        let lane = across % width + width * (block % blocks + blocks * (run % runs));
        let item = deep % self.run + self.run * (run / runs) + self.depth / runs * (block / blocks + across / width);
        (lane, item * self.bits)
    }
}

impl Instruction {
    /// For MFMA, SMFMAC, WMMA and SWMMAC: A, B, C and D, as CBSZ, ABID, BLGP and OPSEL have them read.
    ///
    /// One is left out if its operand is a constant, or if those fields have a value that the product does not take.
    pub fn matrices(&self) -> Vec<Matrix> {
        let product = self.opcode().and_then(|opcode| lanes::product(opcode, self.target.processor()));
        let all = product.into_iter().flat_map(|(product, shape)| (0..4).map(move |index| (product, shape, index)));
        all.filter_map(|(product, shape, index)| self.matrix(product, shape, index)).collect()
    }

    /// `index` counts from A to D.
    fn matrix(&self, product: &Product, [m, n, k]: [u32; 3], index: usize) -> Option<Matrix> {
        let operand = [1, 2, if product.sparse { 0 } else { 3 }, 0][index];
        let registers_of = |own: &Instruction, operand: usize| own.operands().nth(operand)?.operand.registers();
        let (registers, is_sparse) = (registers_of(self, operand)?, product.sparse && index == 0);
        let (rows, columns) = [(m, k), (k, n), (m, n), (m, n)][index];
        let (across, depth) = if index == 0 { (m, if is_sparse { k / GROUP * KEPT } else { k }) } else { (n, rows) };

        // Tiles are laid out for 32 lanes. The sizes of the operands tell those of the elements, and the blocks.
        let wave = if product.formula == Formula::Tiles { WaveSize::Wave32 } else { self.target.wave() };
        let (basis, lanes) = (self.target.with_wave(wave).decode(self.bytes())?, wave.lanes());
        let lane_bits = |operand| Some(u32::from(registers_of(&basis, operand)?.count) * REGISTER_BITS);
        let result_bits = REGISTER_BITS << u32::from(product.doubles);
        let blocks = if product.formula == Formula::Blocks { lane_bits(0)? * lanes / result_bits / (m * n) } else { 1 };
        let is_copied = product.formula == Formula::Copies && index < 2;
        let (width, holders) =
            (if product.formula == Formula::Blocks { across } else { TILE }, if is_copied { TILE } else { lanes });
        let bits = lane_bits(operand)? * holders / (blocks * across * depth);
        let (run, side_by_side) = match product.runs.get(index) {
            Some(runs) => {
                let longest = runs.iter().find(|(own, _)| *own == bits).map_or(u32::MAX, |(_, run)| *run);
                ((depth * width * blocks / holders).min(longest), blocks)
            }
            None => (product.rows, (lanes * product.rows / (m * n)).max(1)),
        };
        let deal = Deal { depth, bits, run, spread: [width, side_by_side, holders / width / side_by_side] };

        let moved = self.broadcast(product, index, blocks)?;
        let is_half = product.halves && index >= 2;
        let is_high =
            is_half && matches!(self.modifier("op_sel"), Some(Operand::PerOperand { bits, .. }) if bits & 4 != 0);
        let own_bits = u32::from(registers.count) * REGISTER_BITS;
        let mut elements = Vec::new();
        for (block, row, column) in
            (0..blocks * rows * columns).map(|at| (at / (rows * columns), at / columns % rows, at % columns))
        {
            let (across, deep) = if index == 0 { (row, column) } else { (column, row) };
            let (lane, bit) =
                deal.place(moved.block(block), across, if is_sparse { deep / GROUP * KEPT } else { deep });
            let (lane, bit) =
                (moved.lane(lane) + bit / own_bits * lanes, bit % own_bits + u32::from(is_high) * bits / 2);
            let copies = (lane..lanes.max(lane + 1)).step_by(holders as usize);
            let (register, bit) = (bit / REGISTER_BITS, bit % REGISTER_BITS);
            elements.extend(copies.map(|lane| Element { block, row, column, register, lane, bit }));
        }
        let (name, bits) = (["A", "B", "C", "D"][index], if is_half { bits / 2 } else { bits });
        Some(Matrix { name, registers, blocks, rows, columns, bits, is_sparse, elements })
    }

    /// The block and then the lane that are read in place of an element's own. `None` where that is not defined.
    fn broadcast(&self, product: &Product, index: usize, blocks: u32) -> Option<Broadcast> {
        let field =
            |name, own| self.field_value(name).filter(|_| index == own && (product.broadcasts || product.fixed));
        let [size, chosen, pattern] =
            [field("CBSZ", 0), field("ABID", 0), field("BLGP", 1)].map(|own| own.unwrap_or(0));
        let (group, lanes) = (1 << size, self.target.wave().lanes());
        let (period, first, rotation) = match pattern {
            0 => (lanes, 0, 0),
            half @ (1 | 2) => (lanes / 2, lanes / 2 * (half - 1), 0),
            3 => (lanes, 0, lanes / 4),
            quarter => (lanes / 4, lanes / 4 * (quarter - 4), 0),
        };
        let is_defined = group <= blocks && chosen < group && (pattern == 0 || !product.fixed);
        is_defined.then_some(Broadcast { group, chosen, period, first, rotation })
    }
}

/// Each `group` of neighbouring blocks reads its `chosen` one. Lanes are rotated, and then repeat with a `period`.
struct Broadcast {
    group: u32,
    chosen: u32,
    period: u32,
    first: u32,
    rotation: u32,
}

impl Broadcast {
    fn block(&self, block: u32) -> u32 {
        block - block % self.group + self.chosen
    }

    fn lane(&self, lane: u32) -> u32 {
        (lane + self.rotation) % self.period + self.first
    }
}
