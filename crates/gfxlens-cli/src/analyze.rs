//! `gfxlens analyze`

use std::io::Write;

use anyhow::Result;
use gfxlens::analysis::{Analysis, functions};
use gfxlens::listing::{Listing, printable};
use gfxlens_report::{Analysis as Report, Dialect};

use crate::args::{AnalysisFormat, Analyze};
use crate::output::put;
use crate::source::{self, with_advice};
use crate::{Outcome, json, output};

/// A graph shows so many instructions of a block, so that Graphviz can still draw it.
const DRAWN_ROWS: usize = 40;

pub fn run(args: &Analyze) -> Result<Outcome> {
    let data = args.source.origin.data(args.output.as_deref())?;
    let program = args.source.load(&data)?;
    program.target.inspect(|&target| args.source.advise(&data, &program, target));
    let (mut out, mut has_findings) = (vec![], false);
    for (start, listing) in program.listings().map_err(with_advice)? {
        for function in functions(&listing) {
            let analysis = Analysis::new(&listing, &function);
            let report = Report::new(Dialect::Json, &program, start, &analysis, args.launch.get());
            has_findings |= !analysis.findings().is_empty();
            match args.format {
                AnalysisFormat::Text => as_text(&mut out, &listing, &report),
                AnalysisFormat::Json => json::line(&mut out, &report),
                AnalysisFormat::Dot => as_graph(&mut out, &listing, &report),
            }
        }
    }
    output::write_all(args.output.as_deref(), out)?;
    Ok(Outcome::faults_if(args.check && has_findings).max(source::outcome(&program)))
}

fn title(report: &Report) -> String {
    report.name().map_or("code".into(), |name| printable(&name))
}

/// `BB3 (0x1a40)`, or just the address.
fn place(listing: &Listing, row: usize) -> String {
    let Some(row) = listing.row(row) else { return String::new() };
    let label = listing.label(row.offset).filter(|label| label.len() <= 24);
    label.map_or_else(|| format!("{:#x}", row.address), |label| format!("{label} ({:#x})", row.address))
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn as_text(out: &mut Vec<u8>, listing: &Listing, report: &Report) {
    let (analysis, gap) = (report.analysis, if out.is_empty() { "" } else { "\n" });
    let (target, blocks, (peak, live)) = (analysis.target(), analysis.blocks(), analysis.peak());
    let start = analysis.address(analysis.function().rows.start).unwrap_or_default();
    put!(out, "{gap}{} at {start:#x}: {}, wave{}\n", title(report), target.processor().name(), target.wave().lanes());
    let size = format!("{} in {}", counted(analysis.mix().total(), "instruction"), counted(blocks.len(), "block"));
    let [vgprs, agprs, sgprs] = report.registers();
    let agprs = if agprs == 0 { String::new() } else { format!(", {agprs} AGPRs") };
    let mut rows = vec![
        vec!["Code".into(), format!("{size}: {}", analysis.mix())],
        vec![
            "Registers".into(),
            format!("{vgprs} VGPRs{agprs}, {sgprs} SGPRs; at most {live} live, at {}", place(listing, peak)),
        ],
    ];
    rows.extend(resources(report));
    for own in analysis.loops() {
        let (indent, header) = ("  ".repeat(own.depth.min(16) - 1), place(listing, blocks[own.header].rows.start));
        let size = format!("{}, {} bytes", counted(own.mix.total(), "instruction"), own.size);
        rows.push(vec!["Loop".into(), format!("{indent}{header}: {size}: {}", own.mix)]);
    }
    for own in analysis.unknowns() {
        let more = if own.count > 1 { format!(" and {} more", own.count - 1) } else { String::new() };
        rows.push(vec!["Unknown".into(), format!("{}{more}: {}", place(listing, own.row), own.message)]);
    }
    let none = if analysis.checks_hazards() {
        "no missing wait, no hazard"
    } else {
        "no missing wait; hazards are not checked on this generation"
    };
    let count = analysis.findings().len();
    rows.push(vec!["Findings".into(), if count == 0 { none.into() } else { count.to_string() }]);
    put!(out, "{}", gfxlens::diagram::table("  ", &rows));
    for finding in analysis.findings() {
        put!(out, "\n  {}: {}\n", finding.code, finding.message);
        for row in [finding.cause, finding.row].into_iter().filter_map(|row| listing.row(row)) {
            put!(out, "    {:#x}: {}\n", row.address, row.instruction);
        }
    }
}

fn resources(report: &Report) -> Vec<Vec<String>> {
    let own = &report.resources;
    let (usage, occupancy) = (own.usage, &own.occupancy);
    let amounts = [
        (usage.vgpr_spills, "VGPRs spilled"),
        (usage.sgpr_spills, "SGPRs spilled"),
        (usage.scratch_bytes, "bytes of scratch"),
        (Some(own.demand.lds_bytes), "bytes of LDS"),
    ];
    let amount = |(count, what): (Option<u32>, &str)| Some(format!("{} {what}", count.filter(|count| *count > 0)?));
    let arguments = report.arguments().map(|(offset, name)| format!("{offset:#x} {name}"));
    let mut waves = format!(
        "{} of {} waves for each SIMD, in workgroups of {}",
        occupancy.waves, occupancy.most, own.demand.workgroup_size
    );
    for (index, limit) in occupancy.limits.iter().enumerate() {
        waves += &format!("{} {limit}", if index == 0 { "; limited by" } else { " and by" });
    }
    let rows = [
        ("Memory", amounts.into_iter().filter_map(amount).collect::<Vec<_>>().join(", ")),
        ("Arguments", arguments.collect::<Vec<_>>().join(", ")),
        ("Occupancy", waves),
    ];
    let rows = rows.into_iter().chain(own.remarks.iter().map(|remark| ("", remark.clone())));
    rows.filter(|(_, text)| !text.is_empty()).map(|(title, text)| vec![title.into(), text]).collect()
}

fn as_graph(out: &mut Vec<u8>, listing: &Listing, report: &Report) {
    let escaped = |text: String| text.replace('\\', "\\\\").replace('"', "\\\"");
    let (analysis, blocks) = (report.analysis, report.analysis.blocks());
    put!(out, "digraph \"{}\" {{\n  node [shape=box, fontname=monospace];\n", escaped(title(report)));
    for (index, block) in blocks.iter().enumerate() {
        let depth = Some(analysis.depth(block)).filter(|&depth| depth > 0);
        let heading =
            place(listing, block.rows.start) + &depth.map_or(String::new(), |depth| format!(", loop depth {depth}"));
        let texts = listing.rows(block.rows.clone()).take(DRAWN_ROWS).map(|row| format!("  {}", row.instruction));
        let rest = block.rows.len().checked_sub(DRAWN_ROWS + 1).map(|more| format!("  and {} more", more + 1));
        let label: String = [heading].into_iter().chain(texts).chain(rest).map(|line| escaped(line) + "\\l").collect();
        put!(out, "  b{index} [label=\"{label}\"{}];\n", if depth.is_some() { ", penwidth=2" } else { "" });
        block.successors.iter().for_each(|next| put!(out, "  b{index} -> b{next};\n"));
        block.exits.iter().for_each(|exit| put!(out, "  b{index} -> \"{exit:#x}\" [style=dashed];\n"));
    }
    put!(out, "}}\n");
}
