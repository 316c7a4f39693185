//! `gfxlens explain`

use std::collections::HashMap;
use std::io::Write;

use anyhow::{Result, ensure};
use gfxlens::descriptor::KernelDescriptor;
use gfxlens::listing::{Listing, Row};
use gfxlens::{Bits, Field, Instruction, Role, Status, diagram};
use gfxlens_input::{Program, demangle};
use gfxlens_report::{Descriptor, Detail, Dialect};

use crate::args::{Explain, Format};
use crate::output::put;
use crate::source::{self, with_advice};
use crate::{Outcome, json, lanes, output};

pub fn run(args: &Explain) -> Result<Outcome> {
    let Explain { source, report, .. } = args;
    let data = source.origin.data(report.output.as_deref())?;
    let program = source.load(&data)?;
    if args.descriptors {
        output::write_all(report.output.as_deref(), descriptors(&program, report.format)?)?;
        return Ok(Outcome::Done);
    }
    let listings = program.listings().map_err(with_advice)?;
    program.target.inspect(|&target| source.advise(&data, &program, target));
    let is_coloured = output::is_coloured(report.color, report.output.as_deref());
    let outcome = output::stream(&listings, report, |start, listing, rows, out| {
        let mut descriptions = HashMap::new();
        for row in listing.rows(rows) {
            if report.format == Format::Json {
                json::row(
                    out,
                    Detail { fields: true, effects: args.effects, lanes: args.lanes, scalars: args.scalars },
                    listing,
                    start,
                    row,
                );
                continue;
            }
            let mnemonics: Vec<_> = row.instruction.mnemonics().collect();
            let description = descriptions.entry(mnemonics).or_insert_with(|| row.instruction.description()).as_deref();
            let effects = args.effects.then(|| row.effects_text()).flatten();
            let lanes = if args.lanes { lanes::text(&row.instruction, args.scalars) } else { String::new() };
            as_text(out, listing, &row, [description, effects.as_deref()], &lanes, is_coloured);
        }
    })?;
    Ok(outcome.max(source::outcome(&program)))
}

fn as_text(
    out: &mut Vec<u8>,
    listing: &Listing,
    row: &Row,
    summary: [Option<&str>; 2],
    lanes: &str,
    is_coloured: bool,
) {
    let instruction = &row.instruction;
    let (bold, reset) = if is_coloured { ("\x1b[1m", "\x1b[0m") } else { ("", "") };
    listing.label(row.offset).inspect(|label| put!(out, "{label}:\n"));
    put!(out, "{bold}{}{reset}\n", row.real_registers().unwrap_or_else(|| instruction.to_string()));
    if listing.is_data(row) {
        return put!(out, "{:#x}: {}  (data)\n\n", row.address, words(instruction));
    }
    let encoding = instruction.encoding().unwrap_or("no known encoding");
    put!(out, "{:#x}: {}  ({encoding})\n", row.address, words(instruction));
    summary.iter().flatten().for_each(|line| put!(out, "{line}\n"));
    listing.mark(row).inspect(|mark| put!(out, "Here: {}\n", mark.text));
    let fields = instruction.fields();
    put!(out, "\n{}\n{}{lanes}", diagram::text(&fields), field_table(&fields));
    for (index, note) in instruction.notes().iter().enumerate() {
        let gap = if index == 0 { "\n" } else { "" };
        put!(out, "{gap}{bold}{}{reset} [{}]: {}\n", note.status.name(), note.code, note.message);
    }
    fix(instruction).inspect(|fix| put!(out, "{bold}fix{reset}: {}  {fix}\n", words(fix)));
    out.push(b'\n');
}

fn fix(instruction: &Instruction) -> Option<Instruction> {
    (instruction.concern() != Status::Ok).then(|| instruction.fix()).flatten()
}

pub fn words(instruction: &Instruction) -> String {
    let (words, rest) = instruction.bytes().as_chunks();
    let words = words.iter().map(|&word| format!("{:08x}", u32::from_le_bytes(word)));
    words.chain(rest.iter().map(|byte| format!("{byte:02x}"))).collect::<Vec<_>>().join(" ")
}

fn field_table(fields: &[Field]) -> String {
    let heading = ["FIELD", "BITS", "VALUE", "MEANING"].map(String::from).to_vec();
    let row = |field: &Field| {
        vec![field.name.into(), field.bits.to_string(), format!("{:#x}", field.value), field.meaning.clone()]
    };
    output::table("  ", &[heading].into_iter().chain(fields.iter().map(row)).collect::<Vec<_>>())
}

fn descriptors(program: &Program, format: Format) -> Result<Vec<u8>> {
    let mut out = vec![];
    for (name, descriptor) in
        program.functions.iter().filter_map(|function| Some((&function.name, function.descriptor?)))
    {
        if format == Format::Json {
            json::line(&mut out, &Descriptor::new(Dialect::Json, name, &descriptor));
        } else {
            put!(out, "{}\n{}\n", demangle(name), descriptor_table(&descriptor, &descriptor.fields()));
        }
    }
    ensure!(!out.is_empty(), "The input has no kernel descriptors. HSA code objects have one for each kernel.");
    Ok(out)
}

/// A descriptor's names are too long for a diagram, so each dword heads its own rows. Unset reserved bits are left out.
fn descriptor_table(descriptor: &KernelDescriptor, fields: &[Field]) -> String {
    let mut rows = vec![];
    for (index, &word) in descriptor.bytes().as_chunks().0.iter().enumerate() {
        let base = 32 * index as u16;
        let is_shown = |field: &&Field| {
            field.bits.ranges()[0].low / 32 == base / 32 && (field.role != Role::Unused || field.value != 0)
        };
        let own: Vec<&Field> = fields.iter().filter(is_shown).collect();
        if own.len() > 1 {
            rows.push(vec![
                KernelDescriptor::dword_name(index).into(),
                String::new(),
                format!("{:#010x}", u32::from_le_bytes(word)),
            ]);
        }
        let indent = if own.len() > 1 { "  " } else { "" };
        rows.extend(own.iter().map(|field| {
            let range = field.bits.ranges()[0];
            let bits = Bits::range(range.high - base, range.low - base);
            vec![
                format!("{indent}{}", field.name),
                bits.to_string(),
                format!("{:#x}", field.value),
                field.meaning.clone(),
            ]
        }));
    }
    output::table("  ", &rows)
}
