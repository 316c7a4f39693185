//! `gfxlens disasm`

use anyhow::{Result, bail};
use gfxlens_input::{Entry, Function, demangle};
use serde_json::json;

use crate::args::{Disasm, Format};
use crate::source::{Loaded, Opened, no_target};
use crate::{Outcome, json, output};

pub fn run(args: &Disasm) -> Result<Outcome> {
    let Disasm { source, report, .. } = args;
    let data = source.origin.data(report.output.as_deref())?;
    let opened = source.open(&data)?;
    if args.list {
        output::write_all(report.output.as_deref(), list(args, &opened)?)?;
        return Ok(Outcome::Done);
    }
    let loaded = source.load(&opened)?;
    let target = loaded.target.ok_or_else(no_target)?;
    source.advise(&loaded, target);
    let is_coloured = output::is_coloured(report.color, report.output.as_deref());
    let outcome = output::stream(&loaded.listings(target), report, |base, listing, rows, out| match report.format {
        Format::Json => listing.rows(rows).for_each(|row| {
            json::open_row(out, listing, &row, base);
            out.extend_from_slice(b"}\n");
        }),
        Format::Text if is_coloured => listing.write_coloured(args.style, rows, out),
        Format::Text => listing.write(args.style, rows, out),
    })?;
    Ok(outcome.max(loaded.outcome))
}

fn list(args: &Disasm, opened: &Opened) -> Result<String> {
    let Opened::Container(container) = opened else {
        bail!("--list needs a code object, an offload bundle or a HIP program or library.");
    };
    let matching = args.source.matching_entries(container)?;
    if matching.len() > 1 {
        let entries = matching.into_iter().map(|index| &container.entries()[index]);
        return Ok(list_targets(entries, args.report.format));
    }
    Ok(list_functions(&args.source.load(opened)?, args.report.format))
}

fn list_targets<'a>(entries: impl Iterator<Item = &'a Entry>, format: Format) -> String {
    let generation = |entry: &Entry| entry.target.map(|target| target.processor().generation().title());
    if format == Format::Json {
        let object = |entry: &Entry| json!({"target": entry.id, "generation": generation(entry), "size": entry.size});
        return entries.map(|entry| format!("{}\n", object(entry))).collect();
    }
    let row = |entry: &Entry| vec![entry.id.clone(), generation(entry).unwrap_or("-").into(), entry.size.to_string()];
    let heading = ["TARGET", "GENERATION", "BYTES"].map(String::from).to_vec();
    output::table("", &[heading].into_iter().chain(entries.map(row)).collect::<Vec<_>>())
}

fn list_functions(loaded: &Loaded, format: Format) -> String {
    let processor = loaded.target.map(|target| target.processor().name());
    let object = |function: &Function| {
        let descriptor = function.descriptor;
        json!({
            "address": format!("{:#x}", loaded.code.address_of(function.bytes.start)),
            "size": function.bytes.len(),
            "processor": processor,
            "wave": descriptor.map(|own| own.wave().lanes()),
            "vgprs": descriptor.map(|own| own.vgprs()),
            "sgprs": descriptor.and_then(|own| own.sgprs()),
            "lds": descriptor.map(|own| own.lds_bytes()),
            "scratch": descriptor.map(|own| own.scratch_bytes()),
            "name": demangle(&function.name),
            "symbol": function.name,
        })
    };
    let objects = loaded.functions.iter().map(object);
    if format == Format::Json {
        return objects.map(|object| format!("{object}\n")).collect();
    }
    let columns = ["address", "size", "processor", "wave", "vgprs", "sgprs", "lds", "scratch", "name"];
    let cell = |value: &serde_json::Value| match value {
        serde_json::Value::Null => "-".into(),
        value => value.as_str().map_or_else(|| value.to_string(), String::from),
    };
    let rows = objects.map(|object| columns.map(|column| cell(&object[column])).to_vec());
    output::table("", &[columns.map(str::to_uppercase).to_vec()].into_iter().chain(rows).collect::<Vec<_>>())
}
