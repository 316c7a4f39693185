//! A, B, C and D as grids, in which each element shows the lane that holds it.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;

use super::canvas::{Area, CHARACTER, Canvas, HUES, LINE, Shade, Tie};
use super::lanes::{ROW, lane_area, lane_names, strip_length};
use crate::decode::Instruction;
use crate::diagram::table;
use crate::explain::{Element, Matrix};
use crate::isa::field::Role;
use crate::isa::lanes::product;

const DWORD: u32 = 32;
/// Between matrices, and between the blocks of one.
const GAP: usize = 24;
const BLOCK_GAP: usize = 8;
const TICK: usize = 13;
const CHIP: Area = Area { x: 0, y: 0, width: 32, height: 18 };

pub(super) fn draw(canvas: &mut Canvas, instruction: &Instruction) {
    if instruction.opcode().and_then(|opcode| product(opcode, instruction.target().processor())).is_none() {
        return;
    }
    let (matrices, lanes) = (instruction.matrices(), instruction.target().wave().lanes() as usize);
    let y = canvas.heading("D = A × B + C, and the lane that holds each element");
    let length = strip_length(canvas);
    for lane in 0..lanes {
        let area = lane_area(canvas, lane % length, y + lane / length * 25);
        canvas.cell(area, HUES[lane / ROW], Shade::Light, &lane.to_string());
        if canvas.is_sketch {
            continue;
        }
        let count = |own: &Matrix| {
            format!("{} of {}", own.elements.iter().filter(|own| own.lane as usize == lane).count(), own.name)
        };
        let sentence =
            format!("Lane {lane} holds these elements: {}.", matrices.iter().map(count).collect::<Vec<_>>().join(", "));
        let number = [lane as u32, 0, 0];
        canvas.spot(area, format!("lane{lane}"), sentence, vec![("lane", number)], vec![("in lane", number)]);
    }

    let (mut x, mut y) = (2, canvas.height + 12);
    for (index, matrix) in (0..).zip(&matrices) {
        let grid = Grid::new(matrix, index, canvas.room());
        if x > 2 && x + grid.width() > canvas.room() {
            (x, y) = (2, canvas.height + 12);
        }
        grid.draw(canvas, x, y);
        x += grid.width() + GAP;
        if !canvas.is_sketch {
            canvas.text += &text(matrix, lanes);
        }
    }
    canvas.remark("Each row of 16 lanes has a colour, and the shade changes from one register to the next.");
    for matrix in &matrices {
        let copies = matrix.elements.len() as u32 / (matrix.blocks * matrix.rows * matrix.columns);
        if copies > 1 {
            canvas.remark(&format!("{} lies in {copies} copies, one in each 16 lanes.", matrix.name));
        } else if matrix.is_sparse {
            canvas.remark("Of each four elements in a row of A, two are stored, and the indices say which.");
        }
    }
    for name in ["A", "B", "C"].into_iter().filter(|name| matrices.iter().all(|own| own.name != *name)) {
        let reason = if name == "C" {
            "it is a constant"
        } else {
            "CBSZ, ABID or BLGP has a value that this product does not take"
        };
        canvas.remark(&format!("{name} is left out: {reason}."));
        canvas.text += &format!("\n{name} is left out: {reason}.\n");
    }
}

struct Grid<'a> {
    matrix: &'a Matrix,
    index: u32,
    /// The width and the height of an element.
    step: (usize, usize),
    /// How many blocks stand side by side.
    across: usize,
}

impl<'a> Grid<'a> {
    fn new(matrix: &'a Matrix, index: u32, room: usize) -> Self {
        // Along a long K, the elements that share a register share a box.
        let shared = ((DWORD / matrix.bits).max(1) << u32::from(matrix.is_sparse)) as usize;
        let step = |count: u32, is_along_k: bool| match count {
            ..=16 => 17,
            _ if is_along_k => 16usize.div_ceil(shared).max(4),
            _ => 14,
        };
        let step = (step(matrix.columns, matrix.name == "A"), step(matrix.rows, matrix.name == "B"));
        let block = matrix.columns as usize * step.0 + BLOCK_GAP;
        Self { matrix, index, step, across: (1 << (room / block).max(1).ilog2()).min(matrix.blocks as usize) }
    }

    fn title(&self) -> String {
        let Matrix { name, registers, blocks, rows, columns, bits, elements, .. } = self.matrix;
        let blocks = if *blocks > 1 { format!("{blocks} blocks of ") } else { String::new() };
        let is_half = self.stored_bits() < DWORD && elements.iter().all(|own| own.bit == elements[0].bit);
        let size = if is_half {
            format!("bits {}:{}", elements[0].bit + bits - 1, elements[0].bit)
        } else {
            format!("{bits} bits")
        };
        format!("{name} in {registers}: {blocks}{rows}×{columns}, {size}")
    }

    fn block_size(&self) -> (usize, usize) {
        (self.matrix.columns as usize * self.step.0 + BLOCK_GAP, self.matrix.rows as usize * self.step.1 + TICK + 2)
    }

    fn width(&self) -> usize {
        (self.across * self.block_size().0 - BLOCK_GAP).max(self.title().chars().count() * CHARACTER)
    }

    fn draw(&self, canvas: &mut Canvas, x: usize, y: usize) {
        let (matrix, (width, height)) = (self.matrix, self.block_size());
        canvas.caption(x, y, &self.title());
        let chips = (self.width() / CHIP.width).max(1);
        for (place, register) in matrix.registers.iter().enumerate() {
            let area =
                Area { x: x + place % chips * CHIP.width, y: y + LINE + 2 + place / chips * CHIP.height, ..CHIP };
            let number = [self.index, place as u32, 0];
            canvas.cell(area, Role::Format, self.shade(place as u32), &register.to_string());
            let count = matrix.elements.iter().filter(|own| self.registers(own).contains(&number[1])).count();
            let sentence = format!("{register} holds {count} elements of {}, across all lanes.", matrix.name);
            canvas.spot(
                area,
                format!("{}.r{place}", matrix.name),
                sentence,
                vec![("register", number)],
                vec![("in register", number)],
            );
        }
        let top = y + LINE + 4 + usize::from(matrix.registers.count).div_ceil(chips) * CHIP.height;
        let places: Vec<&[Element]> =
            matrix.elements.chunk_by(|a, b| (a.block, a.row, a.column) == (b.block, b.row, b.column)).collect();
        for (block, places) in places.chunks((matrix.rows * matrix.columns) as usize).enumerate() {
            let (x, y) = (x + block % self.across * width, top + block / self.across * height);
            if matrix.blocks > 1 {
                canvas.tick(Area { x, y, width: width - BLOCK_GAP, height: TICK }, &block.to_string());
            }
            self.draw_block(canvas, places, x, y + if matrix.blocks > 1 { TICK } else { 4 });
        }
    }

    /// `places` has, row by row, the places of each element.
    fn draw_block(&self, canvas: &mut Canvas, places: &[&[Element]], x: usize, y: usize) {
        let (width, height) = self.step;
        let area = |own: &Element| Area {
            x: x + own.column as usize * width,
            y: y + own.row as usize * height,
            width,
            height,
        };
        let (stride, is_tall) = (self.matrix.columns as usize, height < 14);
        let holder = |at: usize| places.get(at).map(|own| (own[0].lane, own[0].register));
        for (at, own) in places.iter().enumerate() {
            let (first, next) = (&own[0], if is_tall { stride } else { 1 });
            let is_beside =
                |other: usize| (is_tall || width < 14 && other / stride == at / stride) && holder(other) == holder(at);
            if !at.checked_sub(next).is_some_and(is_beside) {
                let run = 1 + (at + next..).step_by(next).take_while(|&other| is_beside(other)).count();
                let (width, height) = if is_tall { (width, height * run) } else { (width * run, height) };
                let (role, shade) = (HUES[first.lane as usize / ROW], self.shade(first.register));
                canvas.cell(Area { width, height, ..area(first) }, role, shade, &first.lane.to_string());
            }
            if !canvas.is_sketch {
                self.add_spot(canvas, area(first), own);
            }
        }
    }

    fn add_spot(&self, canvas: &mut Canvas, area: Area, places: &[Element]) {
        let (Matrix { name, registers, blocks, .. }, own) = (self.matrix, &places[0]);
        let Element { block, row, column, bit, .. } = *own;
        let with = |lane: &'static str, register: &'static str| -> Vec<Tie> {
            let lanes = places.iter().map(|own| (lane, [own.lane, 0, 0]));
            lanes.chain(self.registers(own).map(|number| (register, [self.index, number, 0]))).collect()
        };
        let (mut ties, mut lights) = (with("in lane", "in register"), with("lane", "register"));
        let parts = [("A", [block, row, 0]), ("B", [block, 0, column]), ("C", [block, row, column])];
        ties.extend(parts.iter().filter(|(part, _)| part == name));
        let mut made = String::new();
        if *name == "D" {
            lights.extend(parts);
            made = format!(" It is row {row} of A times column {column} of B, plus C.");
        }
        let (first, last) = self.registers(own).into_inner();
        let held =
            crate::Registers { first: registers.first + first as u16, count: (last - first + 1) as u8, ..*registers };
        let lanes = places.iter().map(|own| own.lane.to_string()).collect::<Vec<_>>().join(" and ");
        let (within, id) = if *blocks > 1 {
            (format!(" of block {block}"), format!("{name}{block}"))
        } else {
            (String::new(), (*name).into())
        };
        let (verb, high) =
            (if self.matrix.is_sparse { "is, if it is stored, in" } else { "is in" }, bit + self.stored_bits() - 1);
        let sentence = format!("{name}[{row}][{column}]{within} {verb} {held}, lane {lanes}, bits {high}:{bit}.{made}");
        canvas.spot(area, format!("{id}.{row}.{column}"), sentence, ties, lights);
    }

    /// The bits of an element, or of the pair that is stored of a sparse group.
    fn stored_bits(&self) -> u32 {
        self.matrix.bits << u32::from(self.matrix.is_sparse)
    }

    fn registers(&self, element: &Element) -> core::ops::RangeInclusive<u32> {
        element.register..=element.register + (element.bit + self.stored_bits() - 1) / DWORD
    }

    fn shade(&self, register: u32) -> Shade {
        if (register / self.matrix.bits.div_ceil(DWORD)).is_multiple_of(2) { Shade::Light } else { Shade::Deep }
    }
}

/// A row for each register and a column for each 16 lanes, with the elements that start there.
fn text(matrix: &Matrix, lanes: usize) -> String {
    let Matrix { name, registers, blocks, rows, columns, bits, .. } = matrix;
    let cell = |register: usize, row: usize| {
        let is_here = |own: &&Element| (own.register as usize, own.lane as usize / ROW) == (register, row);
        let here: Vec<&Element> = matrix.elements.iter().filter(is_here).collect();
        let span = |count: u32, index: fn(&Element) -> u32| {
            let all: Vec<u32> = (0..count).filter(|&number| here.iter().any(|own| index(own) == number)).collect();
            let runs = all.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
                [first, .., last] => format!("{first}-{last}"),
                _ => run[0].to_string(),
            });
            Some(format!("[{}]", runs.reduce(|all, run| all + "," + &run)?))
        };
        let block = span(*blocks, |own| own.block).filter(|_| *blocks > 1);
        let spans = [block, span(*rows, |own| own.row), span(*columns, |own| own.column)];
        spans.into_iter().flatten().reduce(|all, next| all + &next).unwrap_or("-".into())
    };
    let heading = [String::new()].into_iter().chain((0..lanes / ROW).map(lane_names)).collect();
    let starts = registers.iter().enumerate().step_by(bits.div_ceil(DWORD) as usize);
    let lines = starts.map(|(index, own)| {
        [own.to_string()].into_iter().chain((0..lanes / ROW).map(|row| cell(index, row))).collect()
    });
    let blocks = if *blocks > 1 { format!("[{blocks}]") } else { String::new() };
    let sparse = if matrix.is_sparse { ", of which two in four are stored" } else { "" };
    let table = table("  ", &[heading].into_iter().chain(lines).collect::<Vec<_>>());
    format!("\n{name}{blocks}[{rows}][{columns}] in {registers}, elements of {bits} bits{sparse}:\n{table}")
}
