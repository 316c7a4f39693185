//! The sources as strips of bytes, with arrows from the parts that are picked, through the operation, to the result.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::canvas::{Area, CHARACTER, Canvas, HUES, LINE, Shade, Tie};
use crate::decode::Instruction;
use crate::explain::{Fill, Selection, Slice};
use crate::isa::field::Role;

const HEIGHT: usize = 24;
const GAP: usize = 14;
const SPAN: usize = 40;

pub(super) fn draw(canvas: &mut Canvas, instruction: &Instruction) {
    let all = instruction.selections();
    let mut operands: Vec<&Slice> = Vec::new();
    for slice in all.iter().flat_map(|own| &own.sources) {
        if operands.iter().all(|other| other.operand != slice.operand) {
            operands.push(slice);
        }
    }
    let (Some(mnemonic), false) = (instruction.mnemonic(), operands.is_empty()) else { return };
    let top = canvas.heading("The bits that it takes from each source, and where the result goes");
    let strip = ((canvas.room() + GAP) / operands.len() - GAP).min(208) / 4 * 4;
    let width = (operands.len() * (strip + GAP) - GAP).max(all.len() * 130);
    let centred = |own: usize, y| Area { x: 2 + width.saturating_sub(own) / 2, y, width: own, height: HEIGHT };
    let (middle, sentences): (_, Vec<String>) =
        (top + LINE + HEIGHT + SPAN, all.iter().map(|own| sentence(own, mnemonic)).collect());

    // The low operation stands on the right, above the low bits.
    let names = if all.len() == 1 { vec![mnemonic] } else { vec!["low", "high"] };
    let step = if all.len() == 1 { mnemonic.len() * CHARACTER + 16 } else { strip / 2 };
    let operation = |index: usize| {
        let whole = centred(step * all.len(), middle);
        Area { x: whole.x + (all.len() - 1 - index) * step + 4, width: step - 8, ..whole }
    };
    for (index, name) in names.iter().enumerate() {
        canvas.cell(operation(index), HUES[index], Shade::Light, name);
        canvas.spot(
            operation(index),
            format!("operation{index}"),
            sentences[index].clone(),
            vec![tie(index)],
            vec![tie(index)],
        );
    }
    let left = centred(operands.len() * (strip + GAP) - GAP, top).x;
    for (place, operand) in operands.iter().enumerate() {
        let area = Area { x: left + place * (strip + GAP), y: top + LINE, width: strip, height: HEIGHT };
        canvas.caption(area.x, top, &operand.text);
        let uses = all.iter().enumerate().flat_map(|(index, own)| own.sources.iter().map(move |slice| (index, slice)));
        let uses: Vec<_> = uses.filter(|(_, slice)| slice.operand == operand.operand).collect();
        for (index, part) in draw_operand(canvas, area, &uses, &sentences, false) {
            canvas.arrow(part, operation(index), HUES[index], tie(index));
        }
    }
    let results: Vec<_> =
        all.iter().enumerate().filter_map(|(index, own)| Some((index, own.result.as_ref()?))).collect();
    if let Some((_, result)) = results.first() {
        let area = centred(strip, middle + HEIGHT + SPAN * 3 / 4);
        for (index, part) in draw_operand(canvas, area, &results, &sentences, true) {
            canvas.arrow(operation(index), part, HUES[index], tie(index));
        }
        canvas.caption(area.x, area.y + HEIGHT, &result.text);
    }
    sentences.iter().for_each(|sentence| canvas.remark(sentence));
    canvas.text += "\nThe bits that it reads and writes:\n";
    canvas.text.extend(sentences.iter().map(|sentence| format!("  {sentence}\n")));
}

fn tie(operation: usize) -> Tie {
    ("operation", [operation as u32, 0, 0])
}

/// Draws an operand in parts as large as those that are used, high bits first. Returns the area of each use.
fn draw_operand(
    canvas: &mut Canvas,
    area: Area,
    uses: &[(usize, &Slice)],
    sentences: &[String],
    is_result: bool,
) -> Vec<(usize, Area)> {
    let Slice { operand, text, width: total, bits, fill, .. } = uses[0].1;
    let (size, mut areas) = (bits.high - bits.low + 1, Vec::new());
    for low in (0..*total).step_by(size.into()) {
        let width = area.width * usize::from(size) / usize::from(*total);
        let (part, high) =
            (Area { x: area.x + area.width - width * usize::from(low / size + 1), width, ..area }, low + size - 1);
        let users: Vec<_> = uses.iter().filter(|(_, slice)| slice.bits.low == low).collect();
        let Some((first, _)) = users.first() else {
            let word = match fill.filter(|_| is_result) {
                Some(Fill::Sign) if low > bits.low => "sign".into(),
                Some(Fill::Zeros | Fill::Sign) => "0".into(),
                Some(Fill::Kept) => "kept".into(),
                None => format!("{high}:{low}"),
            };
            canvas.cell(part, Role::Unused, Shade::Empty, &word);
            continue;
        };
        let sign = if users.iter().all(|(_, slice)| slice.is_negated) { "-" } else { "" };
        let role = if users.len() == 1 { HUES[*first] } else { Role::Format };
        canvas.cell(part, role, Shade::Deep, &format!("{sign}{high}:{low}"));
        let ties: Vec<Tie> = users.iter().map(|(index, _)| tie(*index)).collect();
        let said: Vec<&str> = users.iter().map(|(index, _)| sentences[*index].as_str()).collect();
        canvas.spot(
            part,
            format!("bits{operand}.{low}"),
            format!("Bits {high}:{low} of {text}. {}", said.join(" ")),
            ties.clone(),
            ties,
        );
        areas.extend(users.iter().map(|(index, _)| (*index, part)));
    }
    areas
}

/// "v0[15:0] is made from v1[31:16], -v2[15:0]; its other bits are kept."
fn sentence(selection: &Selection, mnemonic: &str) -> String {
    let part = |slice: &Slice| match slice.bits.high - slice.bits.low + 1 == slice.width {
        true => slice.text.clone(),
        false => format!("{}[{}:{}]", slice.text, slice.bits.high, slice.bits.low),
    };
    let source = |slice: &Slice| {
        let text = if slice.fill == Some(Fill::Sign) { format!("sext({})", part(slice)) } else { part(slice) };
        if slice.is_negated { format!("-{text}") } else { text }
    };
    let sources = selection.sources.iter().map(source).collect::<Vec<_>>().join(", ");
    let Some(result) = &selection.result else { return format!("{mnemonic} takes {sources}.") };
    let rest = match result.fill {
        Some(Fill::Zeros) => "; its other bits become 0",
        Some(Fill::Sign) => "; the bits above get its sign, and those below 0",
        Some(Fill::Kept) => "; its other bits are kept",
        None => "",
    };
    format!("{} is made from {sources}{rest}.", part(result))
}
