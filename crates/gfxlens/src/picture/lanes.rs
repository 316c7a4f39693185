//! The lane map: a strip of source lanes above a strip of the lanes that read them.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;

use super::canvas::{Area, Canvas, HUES, Shade};
use crate::decode::Instruction;
use crate::diagram::table;
use crate::explain::LaneSource;
use crate::isa::field::Role;

pub(super) const ROW: usize = 16;
const BANK: usize = 4;
const CELL_HEIGHT: usize = 22;
/// Between the two strips.
const SPAN: usize = 44;
const TICK: usize = 13;

/// Its sign in a picture and in text, and what it means for a lane.
fn legend(source: LaneSource) -> (&'static str, &'static str, &'static str) {
    match source {
        LaneSource::Zero => ("=0", "z", "is out of range, and reads 0"),
        LaneSource::Kept => ("–", "-", "keeps its old result"),
        LaneSource::Masked => ("×", "x", "is masked, and is not written"),
        _ => ("?", "?", "depends on the scalar sources"),
    }
}

fn number(source: &LaneSource) -> Option<usize> {
    if let LaneSource::Lane(lane) = source { Some(usize::from(*lane)) } else { None }
}

pub(super) fn lane_names(row: usize) -> String {
    format!("lanes {}-{}", row * ROW, row * ROW + ROW - 1)
}

/// The box of the lane that is `place` from the left of a strip, with gaps between banks and rows.
pub(super) fn lane_area(canvas: &Canvas, place: usize, y: usize) -> Area {
    let width = if canvas.is_narrow { 21 } else { 25 };
    Area { x: 2 + place * width + place / BANK * 3 + place / ROW * 12, y, width, height: CELL_HEIGHT }
}

/// How many lanes stand side by side.
pub(super) fn strip_length(canvas: &Canvas) -> usize {
    if canvas.is_narrow { ROW } else { 2 * ROW }
}

pub(super) fn draw(canvas: &mut Canvas, instruction: &Instruction, scalars: Option<[u32; 2]>) {
    let Some(sources) = instruction.lanes(scalars) else { return };
    let read = instruction.sites().find(|site| site.slot.is_operand() && !site.slot.is_result);
    let operand = read.or(instruction.sites().nth(1)).map(|site| site.bare_text()).unwrap_or_default();
    let mut y = canvas.heading(&format!("The lane of {operand} that each lane reads"));
    let length = strip_length(canvas);
    for (first, readers) in (0..).step_by(length).zip(sources.chunks(length)) {
        Band { sources: &sources, operand: &operand, first, readers }.draw(canvas, y);
        y = canvas.height + 6;
    }
    let kinds = [LaneSource::Kept, LaneSource::Unknown, LaneSource::Masked, LaneSource::Zero];
    let legends: Vec<_> = kinds.into_iter().filter(|kind| sources.contains(kind)).map(legend).collect();
    legends.iter().for_each(|(sign, _, meaning)| canvas.remark(&format!("{sign} {meaning}")));

    let cell = |source: &LaneSource| {
        format!("{:>2}", number(source).map_or(legend(*source).1.into(), |lane| lane.to_string()))
    };
    let bank = |bank: &[LaneSource]| bank.iter().map(cell).collect::<Vec<_>>().join(" ");
    let line = |(index, row): (usize, &[LaneSource])| {
        [lane_names(index)].into_iter().chain(row.chunks(BANK).map(bank)).collect()
    };
    let rows: Vec<Vec<String>> = sources.chunks(ROW).enumerate().map(line).collect();
    canvas.text += &format!("\nThe lane that each lane reads:\n{}", table("  ", &rows));
    canvas.text.extend(legends.iter().map(|(_, sign, meaning)| format!("  {sign} {meaning}\n")));
}

/// The lanes from `first` on that stand side by side.
struct Band<'a> {
    sources: &'a [LaneSource],
    operand: &'a str,
    first: usize,
    readers: &'a [LaneSource],
}

impl Band<'_> {
    fn draw(&self, canvas: &mut Canvas, y: usize) {
        let (length, operand) = (self.readers.len(), self.operand);
        // The upper strip has the lanes that most of these read, which need not be their own.
        let strips = (0..self.sources.len()).step_by(length);
        let reads =
            |start: usize| self.readers.iter().filter_map(number).filter(|lane| lane - lane % length == start).count();
        let shown = strips.max_by_key(|&start| (reads(start), start == self.first)).unwrap_or(0);
        let (top, bottom) = (y + TICK, y + TICK + CELL_HEIGHT + SPAN);
        for place in (0..length).step_by(ROW) {
            let area = Area { width: 76, height: TICK, ..lane_area(canvas, place, y) };
            canvas.tick(area, &format!("{operand}, row {}", (shown + place) / ROW));
        }
        for (place, lane) in (shown..shown + length).enumerate() {
            let (area, tie) = (lane_area(canvas, place, top), ("from", [lane as u32, 0, 0]));
            let readers = (0..self.sources.len()).filter(|&other| number(&self.sources[other]) == Some(lane));
            let readers: Vec<usize> = readers.collect();
            let shade = if readers.is_empty() { Shade::Empty } else { Shade::Light };
            canvas.cell(area, hue(lane), shade, &lane.to_string());
            let sentence = match &readers[..] {
                [] => format!("No lane reads lane {lane} of {operand}."),
                [only] => format!("Lane {lane} of {operand} goes to lane {only}."),
                many => format!("Lane {lane} of {operand} goes to {} lanes, from lane {} on.", many.len(), many[0]),
            };
            let lights = readers.iter().map(|&reader| ("to", [reader as u32, 0, 0])).collect();
            let name =
                if shown == self.first { format!("source{lane}") } else { format!("source{lane}.{}", self.first) };
            canvas.spot(area, name, sentence, vec![tie], lights);
        }
        for (place, source) in self.readers.iter().enumerate() {
            let (lane, area) = (self.first + place, lane_area(canvas, place, bottom));
            let tie = ("to", [lane as u32, 0, 0]);
            canvas.tick(Area { y: bottom + CELL_HEIGHT, height: TICK, ..area }, &lane.to_string());
            let Some(read) = number(source) else {
                let (sign, _, meaning) = legend(*source);
                let (role, shade) = if *source == LaneSource::Zero {
                    (Role::Literal, Shade::Deep)
                } else {
                    (Role::Unused, Shade::Empty)
                };
                canvas.cell(area, role, shade, sign);
                canvas.spot(area, format!("lane{lane}"), format!("Lane {lane} {meaning}."), vec![], vec![]);
                continue;
            };
            canvas.cell(area, hue(read), Shade::Deep, &read.to_string());
            // A lane that is not in the upper strip gets an arrow from nowhere.
            let stub = Area { y: bottom - SPAN / 3, height: 0, ..area };
            let from = read
                .checked_sub(shown)
                .filter(|&place| place < length)
                .map_or(stub, |place| lane_area(canvas, place, top));
            canvas.arrow(from, area, hue(read), tie);
            let sentence = format!("Lane {lane} reads lane {read} of {operand}.");
            canvas.spot(area, format!("lane{lane}"), sentence, vec![tie], vec![tie, ("from", [read as u32, 0, 0])]);
        }
    }
}

fn hue(lane: usize) -> Role {
    HUES[lane % ROW / BANK]
}
