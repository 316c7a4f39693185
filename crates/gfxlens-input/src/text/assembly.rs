//! Assembly text, through the assembler.

use gfxlens::Target;

use super::anchor::Anchors;
use super::scan::{self, Piece, without_labels};
use super::sink::{Sink, Spelling};

pub(super) fn read(text: &str, target: Target, anchors: &mut Anchors, sink: &mut Sink) {
    let assembly = target.assemble(text);
    let lines: Vec<Piece> = scan::all_lines(text).collect();
    let line = |number: usize| lines.get(number.wrapping_sub(1)).copied().unwrap_or_default();
    for assembled in &assembly.lines {
        sink.push(0..0, Spelling::Caption, assembly.bytes.get(sink.len()..assembled.bytes.start).unwrap_or_default());
        anchors.reach(line(assembled.line).trim().start, sink.len());
        sink.push(
            statement(line(assembled.line)).span(),
            Spelling::Statement,
            &assembly.bytes[assembled.bytes.clone()],
        );
    }
    sink.push(0..0, Spelling::Caption, &assembly.bytes[sink.len()..]);
    sink.cells.retain(|cell| cell.spelling == Spelling::Statement);
    for label in &assembly.labels {
        sink.label(&label.name, label.offset);
    }
    for error in assembly.errors {
        let line = line(error.line);
        let at = line.text.char_indices().nth(error.column.saturating_sub(1)).map_or(line.text.len(), |(at, _)| at);
        let culprit = line.from(at).take(|byte| !byte.is_ascii_whitespace() && byte != b',').0;
        sink.fault(culprit.span(), || error.message);
    }
    assembly.skipped.inspect(|note| sink.remark(note));
}

/// A line without its labels and its comment.
fn statement(line: Piece) -> Piece {
    let mut text = without_labels(line.trim());
    while let Some((_, after)) = text.strip("/*").and_then(|comment| comment.split("*/")) {
        text = without_labels(after);
    }
    [";", "//", "/*", "#"].into_iter().fold(text, |text, opener| text.split(opener).map_or(text, |(before, _)| before))
}
