//! `gfxlens disasm`

use anyhow::{Result, ensure};
use gfxlens_input::OpenError;
use gfxlens_report::{Detail, Dialect, Entry, Function, Row};
use serde::Serialize;
use serde_json::Value;

use crate::args::{Disasm, Format};
use crate::data::Data;
use crate::source::{self, with_advice};
use crate::{Outcome, json, output, whereabouts};

pub fn run(args: &Disasm) -> Result<Outcome> {
    let Disasm { source, report, .. } = args;
    let has_room = report.format == Format::Json || args.style.shows_effects();
    for (flag, is_given) in [("effects", args.effects), ("annotate", args.annotate), ("pc", args.pc.is_some())] {
        ensure!(has_room || !is_given, "--{flag} needs --style=columns, --style=plain or --format=json.");
    }
    let data = source.origin.data(report.output.as_deref())?;
    if args.list {
        output::write_all(report.output.as_deref(), list(args, &data)?)?;
        return Ok(Outcome::Done);
    }
    let wants_lines = args.annotate || args.pc.is_some();
    let program = source.accept(source.open_with(&data, |choices| choices.skips_dwarf = !wants_lines))?;
    if let Some(pc) = args.pc {
        whereabouts::locate(args, &program, pc)?;
        return Ok(source::outcome(&program));
    }
    let listings = program.listings().map_err(with_advice)?.into_iter().map(|(start, listing)| {
        let listing = if args.fold { listing.folded() } else { listing };
        (start, if args.effects { listing.with_effects() } else { listing })
    });
    let listings: Vec<_> = listings.collect();
    program.target.inspect(|&target| source.advise(&data, &program, target));
    let is_coloured = output::is_coloured(report.color, report.output.as_deref());
    let outcome = output::stream(&listings, report, |start, listing, rows, out| match report.format {
        Format::Json => {
            let shown =
                listing.rows(rows).filter(|row| listing.fold_of(row).is_none_or(|fold| fold.start == row.index));
            let detail = Detail { effects: args.effects, ..Detail::default() };
            let (dialect, annotations) = (Dialect::Json, args.annotate.then_some(&program));
            shown.for_each(|row| json::line(out, &Row { dialect, detail, listing, start, row, annotations }));
        }
        Format::Text => {
            let write = |rows, out: &mut Vec<u8>| match is_coloured {
                true => listing.write_coloured(args.style, rows, out),
                false => listing.write(args.style, rows, out),
            };
            if args.annotate {
                whereabouts::annotated(&program, (start, listing), rows, write, out)
            } else {
                write(rows, out)
            }
        }
    })?;
    Ok(outcome.max(source::outcome(&program)))
}

/// VGPRS and SGPRS are the allocation. The exact counts come after the columns that scripts know by their places.
const FUNCTION_COLUMNS: [(&str, &str); 13] = [
    ("ADDRESS", "/address"),
    ("SIZE", "/size"),
    ("PROCESSOR", "/processor"),
    ("WAVE", "/wave"),
    ("VGPRS", "/vgprs"),
    ("SGPRS", "/sgprs"),
    ("LDS", "/lds"),
    ("SCRATCH", "/scratch"),
    ("STACK", "/stack"),
    ("V-USED", "/used/vgprs"),
    ("A-USED", "/used/agprs"),
    ("S-USED", "/used/sgprs"),
    ("NAME", "/name"),
];

fn list(args: &Disasm, data: &Data) -> Result<Vec<u8>> {
    const NEEDS_CONTAINER: &str = "--list needs a code object, an offload bundle or a HIP program or library.";
    let format = args.report.format;
    let opened = args.source.open(data);
    if let Err(OpenError::SeveralEntries(entries)) = &opened {
        let columns = [("TARGET", "/target"), ("GENERATION", "/generation"), ("BYTES", "/size")];
        return records(entries.iter().map(Entry::from), format, &columns);
    }
    ensure!(opened.as_ref().map_or(true, |program| program.container.is_some()), NEEDS_CONTAINER);
    let program = args.source.accept(opened)?;
    records(Function::all(Dialect::Json, &program), format, &FUNCTION_COLUMNS)
}

/// As JSON, or as a table of some of its keys, each under a title.
fn records(
    records: impl IntoIterator<Item = impl Serialize>,
    format: Format,
    columns: &[(&str, &str)],
) -> Result<Vec<u8>> {
    if format == Format::Json {
        return Ok(json::lines(records));
    }
    let cell = |value: &Value| match value {
        Value::Null => "-".into(),
        value => value.as_str().map_or_else(|| value.to_string(), String::from),
    };
    let mut rows = vec![columns.iter().map(|(title, _)| title.to_string()).collect()];
    for record in records {
        let object = serde_json::to_value(record)?;
        rows.push(columns.iter().map(|(_, key)| cell(object.pointer(key).unwrap_or(&Value::Null))).collect());
    }
    Ok(gfxlens::diagram::table("", &rows).into())
}
