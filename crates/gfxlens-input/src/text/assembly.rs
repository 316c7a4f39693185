//! Assembly text, through the assembler.

use gfxlens::Target;
use gfxlens::listing::printable;

use super::anchor::Anchors;
use super::scan::{self, Piece, without_labels};
use super::sink::{Sink, Spelling};
use crate::Companions;
use crate::links::Relocation;

pub(super) fn read(text: &str, target: Target, companions: &Companions, anchors: &mut Anchors, sink: &mut Sink) {
    let (assembly, lines) = companions.assemble(text, target);
    let starts: Vec<u32> = scan::all_lines(text).map(|line| line.start as u32).collect();
    let line = |number: usize| {
        let start = starts.get(number.wrapping_sub(1)).map_or(text.len(), |start| *start as usize);
        Piece { start, ..scan::all_lines(&text[start..]).next().unwrap_or_default() }
    };
    sink.fill(assembly.bytes);
    for assembled in lines.iter() {
        anchors.reach(line(assembled.line).trim().start, assembled.bytes.start);
        if sink.watches(&assembled.bytes) {
            let spelling = if assembled.origin.is_some() { Spelling::Expansion } else { Spelling::Statement };
            sink.cell_of(statement(line(assembled.line)).span(), assembled.bytes, spelling);
        }
    }
    for place in &assembly.relocations {
        // The text of a macro's statement is not at hand.
        let written = lines.at(place.start).filter(|own| own.origin.is_none()).map(|own| statement(line(own.line)));
        let operand = written.and_then(|own| own.text.split(',').rfind(|operand| operand.contains('@')));
        let expression = printable(operand.map_or("a symbol", str::trim));
        sink.relocations.push(Relocation { offset: place.start, expression });
    }
    sink.relocations.sort_by_cached_key(|own| own.offset);
    sink.lines = lines;
    for label in &assembly.labels {
        sink.label(&label.name, label.offset);
    }
    for error in assembly.errors {
        let line = line(error.line);
        let at = line.text.char_indices().nth(error.column.saturating_sub(1)).map_or(line.text.len(), |(at, _)| at);
        let culprit = line.from(at).take(|byte| !byte.is_ascii_whitespace() && byte != b',').0;
        sink.fault(culprit.span(), || error.message);
    }
    assembly.remarks.iter().chain(&assembly.skipped).for_each(|remark| sink.remark(remark));
}

/// A line without its labels and its comment.
fn statement(line: Piece) -> Piece {
    let mut text = without_labels(line.trim());
    while let Some((_, after)) = text.strip("/*").and_then(|comment| comment.split("*/")) {
        text = without_labels(after);
    }
    [";", "//", "/*", "#"].into_iter().fold(text, |text, opener| text.split(opener).map_or(text, |(before, _)| before))
}
