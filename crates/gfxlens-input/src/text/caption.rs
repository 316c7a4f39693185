//! Compares what a listing calls an instruction with what its bytes are.

use gfxlens::{Generation, Instruction, Target, WaveSize};

use super::comments;
use super::scan::{self, Piece, is_name_byte, starts_with_known_mnemonic};
use super::sink::Sink;

/// Lines in another syntax have to be assembled, which is too slow for all of a large listing.
const MOST_ASSEMBLED: usize = 2000;

/// A caption as one statement: without its comments, and without the punctuation of a CSV file's two cells.
pub(crate) fn statement(caption: Piece) -> String {
    let code = comments::removed(caption.text);
    let code = code.split_once(" <").map_or(&*code, |(before, _)| before);
    let (mnemonic, operands) = Piece { start: 0, text: code.trim() }.take(is_name_byte);
    let operands = operands.text.trim_matches(|c: char| c.is_whitespace() || ",\"`".contains(c));
    let operands = operands.strip_prefix("| ").unwrap_or(operands).trim_start_matches([' ', '`']);
    format!("{} {operands}", mnemonic.text).trim_end().into()
}

/// An instruction's text without the suffix that names its encoding, which not every tool prints.
fn plain(text: &str) -> (&str, &str) {
    let (mnemonic, operands) = text.split_once(' ').unwrap_or((text, ""));
    let suffixes = ["_dpp", "_sdwa", "_e32", "_e64"];
    (suffixes.iter().fold(mnemonic, |name, suffix| name.strip_suffix(suffix).unwrap_or(name)), operands)
}

/// Whether a statement is what the bytes decode to. Where it does not assemble, its mnemonic has to do.
fn agrees(statement: &str, bytes: &[u8], target: Target) -> bool {
    let waves = [WaveSize::Wave32, WaveSize::Wave64].into_iter().filter(|&wave| target.processor().supports(wave));
    let mut verdict = None;
    for target in waves.map(|wave| target.with_wave(wave)) {
        let Some(actual) = target.decode(bytes) else { return true };
        let assembly = target.assemble(statement);
        let text = |instruction: Instruction| instruction.to_string().replace("lit(", "").replace(')', "");
        if let Some(meant) = target.decode(&assembly.bytes).filter(|_| assembly.errors.is_empty()) {
            if bytes.starts_with(&assembly.bytes) || plain(&text(meant)) == plain(&text(actual)) {
                return true;
            }
            verdict = Some(false);
        }
    }
    verdict.unwrap_or_else(|| {
        let name = target.decode(bytes).and_then(|actual| actual.mnemonic()).unwrap_or_default();
        plain(statement).0.eq_ignore_ascii_case(plain(name).0)
    })
}

/// Remarks on the lines whose text and bytes disagree.
pub(super) fn check(text: &str, target: Target, sink: &mut Sink) {
    let (mut first, mut count, mut assembled) = (None, 0, 0);
    let mut printed = vec![];
    let whole = Piece { start: 0, text };
    for caption in &sink.captions {
        let (piece, bytes) =
            (whole.within(caption.span.clone()), sink.bytes().get(caption.offset..).unwrap_or_default());
        let Some(actual) = target.decode(bytes) else { continue };
        printed.clear();
        actual.write_text(&mut printed);
        if piece.text.as_bytes() == printed || assembled == MOST_ASSEMBLED {
            continue;
        }
        let statement = statement(piece);
        if statement.as_bytes() != printed && starts_with_known_mnemonic(Piece { start: 0, text: &statement }) {
            assembled += 1;
            if !agrees(&statement, bytes, target) {
                count += 1;
                first.get_or_insert((piece.start, statement, actual, bytes));
            }
        }
    }
    let Some((start, statement, actual, bytes)) = first else { return };
    let quoted = |text: &str| Piece { start: 0, text }.quoted();
    let more = match count - 1 {
        0 => String::new(),
        1 => " and one more".into(),
        more => format!(" and {more} more"),
    };
    let mut others = Generation::all().map(|generation| generation.representative());
    let fitting = others.find(|&processor| agrees(&statement, bytes, Target::new(processor)));
    let way_out = fitting.map_or("The bytes were read.".into(), |other| format!("On {} they agree.", other.name()));
    let remark = format!(
        "The text and the bytes disagree on line {}{more}: it says {}, but on {} its bytes are {}. {way_out}",
        scan::line_number(text, start),
        quoted(&statement),
        target.processor().name(),
        quoted(&actual.to_string()),
    );
    sink.remark(&remark);
}
