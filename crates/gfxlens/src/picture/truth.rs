//! The truth table of `bitop3`, laid out so that its last row is the number in the instruction.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;

use super::canvas::{Area, CHARACTER, Canvas, Shade};
use crate::decode::Instruction;
use crate::diagram::table;
use crate::explain::TruthTable;
use crate::isa::field::Role;

const CELL: usize = 26;

pub(super) fn draw(canvas: &mut Canvas, instruction: &Instruction) {
    let Some(TruthTable { sources, table: bits, formula }) = instruction.truth_table() else { return };
    let formula =
        sources.iter().enumerate().fold(formula, |text, (index, name)| text.replace(&format!("S{index}"), name));
    let top = canvas.heading(&format!("Each bit of the result is {formula}")) + CELL / 2;
    // Without a third source, only the even bits count.
    let columns: Vec<u8> = (0..8).rev().filter(|column| sources.len() == 3 || column % 2 == 0).collect();
    let names: Vec<&str> = sources.iter().map(String::as_str).chain(["result"]).collect();
    let left = names.iter().map(|name| name.len()).max().unwrap_or(0) * CHARACTER + 10;
    let digit =
        |row: usize, column: u8| if row == sources.len() { bits >> column & 1 } else { column >> (2 - row) & 1 };
    let row_top = |row: usize| top + row * CELL + if row == sources.len() { 6 } else { 0 };
    names.iter().enumerate().for_each(|(row, name)| canvas.caption(0, row_top(row) + 5, name));
    for (place, &column) in columns.iter().enumerate() {
        let area = |row| Area { x: left + place * (CELL + 6), y: row_top(row), width: CELL + 6, height: CELL };
        canvas.tick(Area { y: top - CELL / 2, height: CELL / 2, ..area(0) }, &format!("bit {column}"));
        for row in 0..names.len() {
            let role = if row == sources.len() { Role::Destination } else { Role::Source };
            let shade = if digit(row, column) == 1 { Shade::Deep } else { Shade::Empty };
            canvas.cell(area(row), role, shade, &digit(row, column).to_string());
        }
        let inputs: Vec<String> =
            sources.iter().enumerate().map(|(row, name)| format!("{name} has {}", digit(row, column))).collect();
        let sentence = format!(
            "Where {}, the result has {}: bit {column} of the table.",
            inputs.join(" and "),
            bits >> column & 1
        );
        let whole = Area { height: row_top(sources.len()) + CELL - top, ..area(0) };
        canvas.spot(whole, format!("case{column}"), sentence, vec![], vec![]);
    }
    let line = |(row, name): (usize, &&str)| {
        [name.to_string()].into_iter().chain(columns.iter().map(|&column| digit(row, column).to_string())).collect()
    };
    let rows: Vec<Vec<String>> = names.iter().enumerate().map(line).collect();
    canvas.text += &format!("\nEach bit of the result is {formula}:\n{}", table("  ", &rows));
}
