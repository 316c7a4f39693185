//! `gfxlens explain`

use std::io::Write;

use anyhow::Result;
use gfxlens::listing::{Listing, Row};
use gfxlens::picture::{self, Picture};
use gfxlens::{Field, Instruction, Status, diagram};
use gfxlens_report::{Descriptions, Detail};

use crate::args::{Explain, Format};
use crate::output::put;
use crate::source::{self, with_advice};
use crate::{Outcome, json, output, values};

pub fn run(args: &Explain) -> Result<Outcome> {
    let Explain { source, report, .. } = args;
    let data = source.origin.data(report.output.as_deref())?;
    let program = match args.record {
        // Registers can be shown although the code beside them is missing or damaged.
        _ if args.waves => source.open(&data).map_err(with_advice)?,
        record => source.accept(source.open_with(&data, |choices| choices.record = record))?,
    };
    let other = match args.record {
        Some(record) => Some(values::values(&program, record, report.format)?),
        None if args.waves => Some((values::waves(&program, report.format)?, false)),
        None if args.descriptors => Some((values::descriptors(&program, report.format)?, false)),
        None => None,
    };
    if let Some((text, has_warning)) = other {
        output::write_all(report.output.as_deref(), text)?;
        return Ok(Outcome::faults_if(has_warning && report.check));
    }
    if !program.waves.is_empty() {
        source.origin.remark("The input has the registers of waves too, which --waves explains.");
    }
    let listings = program.listings().map_err(with_advice)?;
    program.target.inspect(|&target| source.advise(&data, &program, target));
    let is_coloured = output::is_coloured(report.color, report.output.as_deref());
    let mut options = picture::Options::default();
    options.scalars = args.scalars;
    let outcome = output::stream(&listings, report, |start, listing, rows, out| {
        let descriptions = Descriptions::default();
        for row in listing.rows(rows) {
            if report.format == Format::Json {
                json::row(
                    out,
                    Detail {
                        fields: Some(&descriptions),
                        effects: args.effects,
                        lanes: args.lanes,
                        scalars: args.scalars,
                    },
                    listing,
                    start,
                    row,
                );
                continue;
            }
            let description = descriptions.of(&row.instruction);
            let effects = args.effects.then(|| row.effects_text()).flatten();
            let picture = args.lanes.then(|| Picture::of(&row.instruction, options)).flatten();
            let lanes = picture.as_ref().map_or("", Picture::to_text);
            as_text(out, listing, &row, [description.as_deref(), effects.as_deref()], lanes, is_coloured);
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
        return put!(out, "{:#x}: {}  (data)\n\n", row.address, words(instruction.bytes()));
    }
    let encoding = instruction.encoding().unwrap_or("no known encoding");
    put!(out, "{:#x}: {}  ({encoding})\n", row.address, words(instruction.bytes()));
    summary.iter().flatten().for_each(|line| put!(out, "{line}\n"));
    listing.mark(row).inspect(|mark| put!(out, "Here: {}\n", mark.text));
    let fields = instruction.fields();
    put!(out, "\n{}\n{}{lanes}", diagram::text(&fields), field_table(&fields));
    for (index, note) in instruction.notes().iter().enumerate() {
        let gap = if index == 0 { "\n" } else { "" };
        put!(out, "{gap}{bold}{}{reset} [{}]: {}\n", note.status.name(), note.code, note.message);
    }
    fix(instruction).inspect(|fix| put!(out, "{bold}fix{reset}: {}  {fix}\n", words(fix.bytes())));
    out.push(b'\n');
}

fn fix(instruction: &Instruction) -> Option<Instruction> {
    (instruction.concern() != Status::Ok).then(|| instruction.fix()).flatten()
}

pub fn words(bytes: &[u8]) -> String {
    let (words, rest) = bytes.as_chunks();
    let words = words.iter().map(|&word| format!("{:08x}", u32::from_le_bytes(word)));
    words.chain(rest.iter().map(|byte| format!("{byte:02x}"))).collect::<Vec<_>>().join(" ")
}

fn field_table(fields: &[Field]) -> String {
    let heading = ["FIELD", "BITS", "VALUE", "MEANING"].map(String::from).to_vec();
    let row = |field: &Field| {
        vec![field.name.into(), field.bits.to_string(), format!("{:#x}", field.value), field.meaning.clone()]
    };
    diagram::table("  ", &[heading].into_iter().chain(fields.iter().map(row)).collect::<Vec<_>>())
}
