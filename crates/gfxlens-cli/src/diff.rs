//! `gfxlens diff`

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use gfxlens::listing::printable;
use gfxlens_report::{Build, Comparison, Dialect, DiffLine, DiffOptions};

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
        let (table, [_, removed, added]) = (comparison.table(), comparison.counts());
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
    put!(out, ": {same} the same, {removed} removed, {added} added\n{}", gfxlens::diagram::table("  ", &table));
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
