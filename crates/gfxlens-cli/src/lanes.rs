//! The tables of `explain --lanes`.

use std::collections::BTreeSet;

use gfxlens::{Element, Instruction, LaneSource, Matrix};

use crate::output::table;

const ROW: usize = 16;

/// Empty for an instruction that keeps to its own lanes.
pub fn text(instruction: &Instruction, scalars: Option<[u32; 2]>) -> String {
    let lanes = instruction.target().wave().lanes() as usize;
    let matrices = instruction.matrices().into_iter().map(|own| matrix(&own, lanes));
    instruction.lanes(scalars).map(|own| sources(&own)).into_iter().chain(matrices).collect()
}

fn lane_names(row: usize) -> String {
    format!("lanes {}-{}", row * ROW, row * ROW + ROW - 1)
}

fn sources(sources: &[LaneSource]) -> String {
    let mut legend = BTreeSet::new();
    let mut cell = |source: &LaneSource| {
        let (sign, meaning) = match source {
            LaneSource::Lane(lane) => return format!("{lane:>2}"),
            LaneSource::Zero => ('z', "is out of range, and reads 0"),
            LaneSource::Kept => ('-', "keeps its old result"),
            LaneSource::Masked => ('x', "is masked, and is not written"),
            _ => ('?', "depends on the scalar sources: give them with --scalars"),
        };
        legend.insert(format!("  {sign} {meaning}\n"));
        format!(" {sign}")
    };
    let mut bank = |bank: &[LaneSource]| bank.iter().map(&mut cell).collect::<Vec<_>>().join(" ");
    let rows = sources.chunks(ROW).enumerate();
    let rows: Vec<Vec<String>> = rows
        .map(|(index, row)| [lane_names(index)].into_iter().chain(row.chunks(4).map(&mut bank)).collect())
        .collect();
    format!("\nThe lane that each lane reads:\n{}{}", table("  ", &rows), String::from_iter(legend))
}

/// A row for each register and a column for each 16 lanes, with the elements that start there.
fn matrix(matrix: &Matrix, lanes: usize) -> String {
    let Matrix { name, registers, blocks, rows, columns, bits, .. } = matrix;
    let cell = |register: usize, row: usize| {
        let here = || {
            matrix
                .elements
                .iter()
                .filter(move |own| (own.register as usize, own.lane as usize / ROW) == (register, row))
        };
        let span = |index: fn(&Element) -> u32| {
            let all = Vec::from_iter(BTreeSet::from_iter(here().map(index)));
            let runs = all.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
                [first, .., last] => format!("{first}-{last}"),
                _ => run[0].to_string(),
            });
            Some(format!("[{}]", runs.reduce(|all, run| all + "," + &run)?))
        };
        let spans = [span(|own| own.block).filter(|_| *blocks > 1), span(|own| own.row), span(|own| own.column)];
        spans.into_iter().flatten().reduce(|all, next| all + &next).unwrap_or("-".into())
    };
    let heading = [String::new()].into_iter().chain((0..lanes / ROW).map(lane_names)).collect();
    let starts = registers.iter().enumerate().step_by(bits.div_ceil(32) as usize);
    let lines = starts.map(|(index, own)| {
        [own.to_string()].into_iter().chain((0..lanes / ROW).map(|row| cell(index, row))).collect()
    });
    let blocks = if *blocks > 1 { format!("[{blocks}]") } else { String::new() };
    let sparse = if matrix.is_sparse { ", of which two in four are stored" } else { "" };
    let table = table("  ", &[heading].into_iter().chain(lines).collect::<Vec<_>>());
    format!("\n{name}{blocks}[{rows}][{columns}] in {registers}, elements of {bits} bits{sparse}:\n{table}")
}
