//! `gfxlens diff`

use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use gfxlens::listing::printable;
use gfxlens_report::{Analysis, Build, Comparison, Dialect, DiffLine, DiffOptions};

use crate::args::{Diff, Format, Origin, Source};
use crate::output::put;
use crate::source::{self, with_advice};
use crate::{Outcome, json, output};

pub fn run(args: &Diff) -> Result<Outcome> {
    ensure!(args.a != Path::new("-") || args.b != Path::new("-"), "Only one of the two can be standard input.");
    let (sources, file) = ([&args.a, &args.b].map(|path| source_of(args, path)), args.output.as_deref());
    let data = [sources[0].origin.data(file)?, sources[1].origin.data(file)?];
    let names = sources.each_ref().map(|own| printable(&own.origin.name()));
    let load = |at: usize| sources[at].load(&data[at]).with_context(|| names[at].clone());
    let programs = [load(0)?, load(1)?];
    let build = |at: usize| Build::new(&programs[at]).map_err(with_advice).with_context(|| names[at].clone());
    let (a, b) = (build(0)?, build(1)?);
    let (ignores_registers, context, launch) = (args.ignore_registers, args.context, args.launch.get());
    let (mut out, mut unchanged, mut differs) = (vec![], 0, false);
    if args.format == Format::Text {
        put!(out, "A: {}\nB: {}\n", names[0], names[1]);
    }
    for comparison in a.compare(&b, DiffOptions { dialect: Dialect::Json, ignores_registers, context, launch }) {
        let (table, [_, removed, added]) = (side_by_side(&comparison.reports()), comparison.counts());
        let is_changed = removed + added > 0 || table.iter().any(|row| row[1] != row[2]);
        differs |= is_changed;
        match args.format {
            Format::Json => json::line(&mut out, &comparison),
            Format::Text if is_changed => as_text(&mut out, &comparison, table, output::is_coloured(args.color, file)),
            Format::Text => unchanged += 1,
        }
    }
    if unchanged > 0 {
        put!(out, "\n{unchanged} {} the same in both.\n", if unchanged == 1 { "function is" } else { "functions are" });
    }
    output::write_all(file, out)?;
    Ok(programs.iter().map(source::outcome).fold(Outcome::faults_if(args.check && differs), Outcome::max))
}

fn source_of(args: &Diff, path: &Path) -> Source {
    let (mcpu, mattr, preamble) = (args.mcpu.clone(), args.mattr.clone(), args.preamble.clone());
    let origin =
        Origin { file: Some(path.into()), text: None, mcpu, mattr, llvm: args.llvm, quiet: args.quiet, preamble };
    Source { origin, input: args.input, symbol: args.symbol.clone(), base: None, start: 0, length: None }
}

/// A title and the two builds' values for each fact that either has. Loops pair by their order.
fn side_by_side(reports: &[Option<Analysis>; 2]) -> Vec<Vec<String>> {
    let mut rows = vec![];
    let mut add = |title: &str, value: &dyn Fn(&Analysis) -> Option<String>| {
        let values = reports.each_ref().map(|own| own.as_ref().and_then(value));
        if values.iter().any(Option::is_some) {
            rows.push([title.into()].into_iter().chain(values.map(|own| own.unwrap_or("-".into()))).collect());
        }
    };
    let some = |count: Option<u32>| count.filter(|count| *count > 0).map(|count| count.to_string());
    add("Target", &|own| {
        let target = own.analysis.target();
        Some(format!("{} wave{}", target.processor().name(), target.wave().lanes()))
    });
    for (at, title) in ["VGPRs", "AGPRs", "SGPRs"].into_iter().enumerate() {
        add(title, &|own| some(Some(own.registers()[at])));
    }
    add("Most live", &|own| some(Some(own.analysis.peak().1)));
    add("VGPRs spilled", &|own| some(own.resources.usage.vgpr_spills));
    add("SGPRs spilled", &|own| some(own.resources.usage.sgpr_spills));
    add("Scratch bytes", &|own| some(own.resources.usage.scratch_bytes));
    add("LDS bytes", &|own| some(Some(own.resources.demand.lds_bytes)));
    add("Occupancy", &|own| Some(own.resources.occupancy.waves.to_string()));
    add("Findings", &|own| some(Some(own.analysis.findings().len() as u32)));
    add("Instructions", &|own| Some(own.analysis.mix().total().to_string()));
    for index in 0..reports.iter().flatten().map(|own| own.analysis.loops().len()).max().unwrap_or(0) {
        let mix = |own: &Analysis| own.analysis.loops().get(index).map(|own| own.mix);
        add(&format!("Loop {}", index + 1), &|own| {
            let found = own.analysis.loops().get(index)?;
            Some(format!(
                "{}{}",
                found.mix.total(),
                if found.depth > 1 { format!(" at depth {}", found.depth) } else { String::new() }
            ))
        });
        let (mut seen, classes) =
            (BTreeSet::new(), reports.iter().flatten().filter_map(mix).flat_map(|own| own.classes()));
        for (class, _) in classes.filter(|(class, _)| seen.insert(class.name())) {
            let count = |own: &Analysis| Some(mix(own)?.classes().iter().find(|own| own.0 == class)?.1.to_string());
            add(&format!("  {}", class.name()), &count);
        }
    }
    rows
}

fn as_text(out: &mut Vec<u8>, comparison: &Comparison, mut table: Vec<Vec<String>>, is_coloured: bool) {
    let names =
        comparison.reports().map(|own| own.map(|own| own.name().map_or("code".into(), |name| printable(&name))));
    let [same, removed, added] = comparison.counts();
    match names {
        [Some(a), None] => return put!(out, "\n{a} is only in A.\n"),
        [None, Some(b)] => return put!(out, "\n{b} is only in B.\n"),
        [Some(a), Some(b)] if a != b => put!(out, "\n{a} and {b}"),
        [a, _] => put!(out, "\n{}", a.unwrap_or_default()),
    }
    table.insert(0, ["", "A", "B"].map(String::from).into());
    put!(out, ": {same} the same, {removed} removed, {added} added\n{}", output::table("  ", &table));
    let hunks = comparison.hunks();
    let highest = hunks.iter().flatten().flat_map(|line| line.addresses).flatten().max().unwrap_or(0);
    let width = format!("{highest:04x}").len();
    for hunk in hunks {
        out.push(b'\n');
        for DiffLine { change, addresses, label, text, .. } in hunk {
            let (sign, colour) = match change {
                "removed" => ('-', "\x1b[31m"),
                "added" => ('+', "\x1b[32m"),
                _ => (' ', ""),
            };
            let (colour, reset) = if is_coloured && sign != ' ' { (colour, "\x1b[0m") } else { ("", "") };
            let [a, b] = addresses.map(|own| own.map_or(String::new(), |address| format!("{address:04x}")));
            let label = label.map_or(String::new(), |label| label + ": ");
            put!(out, "{colour}{sign} {a:>width$} {b:>width$}  {label}{text}{reset}\n");
        }
    }
}
