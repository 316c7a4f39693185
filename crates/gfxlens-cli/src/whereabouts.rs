//! `gfxlens disasm --pc` and `--annotate`

use std::io::Write;
use std::ops::Range;

use anyhow::{Result, anyhow};
use gfxlens::listing::Listing;
use gfxlens_input::{Program, demangle};
use gfxlens_report::{Detail, Dialect, Location};

use crate::args::{Disasm, Format};
use crate::output::{self, put};
use crate::{json, source};

/// Writes rows with `write`, and adds each reference and each change of the source line as a comment.
pub fn annotated(
    program: &Program,
    (start, listing): (usize, &Listing),
    rows: Range<usize>,
    write: impl Fn(Range<usize>, &mut Vec<u8>),
    out: &mut Vec<u8>,
) {
    let line_at = |offset| program.source_line(offset).map(|own| (own.file, own.line));
    let mut written = rows.start;
    for row in listing.rows(rows.clone()).filter(|row| listing.fold_of(row).is_none()) {
        let offset = start + row.offset;
        let is_new = row.offset == 0 || listing.label(row.offset).is_some() || line_at(offset - 1) != line_at(offset);
        let (line, reference) = (line_at(offset).filter(|_| is_new), program.reference(listing, start, &row));
        if line.is_some() || reference.is_some() {
            write(written..row.index + 1, out);
            written = row.index + 1;
            out.pop();
            reference.inspect(|own| put!(out, "  ; <{}>", own.name));
            line.inspect(|(file, line)| put!(out, "  ; {}:{line}", file.rsplit(['/', '\\']).next().unwrap_or(file)));
            out.push(b'\n');
        }
    }
    write(written..rows.end, out);
}

/// Says where a program counter is, and lists the code around it.
pub fn locate(args: &Disasm, program: &Program, pc: u64) -> Result<()> {
    let location = program.locate(pc, args.load_base.unwrap_or(0)).map_err(|error| match args.load_base {
        None if program.container.is_some() => {
            anyhow!("{error} For an address in a running program, give --load-base.")
        }
        _ => error.into(),
    })?;
    let (listing, rows) = program.around(&location).map_err(source::with_advice)?;
    let around = (if args.effects { listing.with_effects() } else { listing }, rows);
    let (mut out, file) = (vec![], args.report.output.as_deref());
    if args.report.format == Format::Json {
        let detail = Detail { effects: args.effects, ..Detail::default() };
        json::line(&mut out, &Location::new(Dialect::Json, detail, program, &location, &around));
        return output::write_all(file, out);
    }
    put!(out, "; {:#x}", location.address);
    match location.symbol {
        Some(own) => put!(out, " is in {}+{:#x}\n", demangle(&own.name), location.offset - own.offset),
        None => put!(out, " is in no function\n"),
    }
    match location.source {
        Some(source) => put!(out, "; at {source}\n"),
        None if program.has_source_lines() => put!(out, "; It has no source line.\n"),
        None => put!(out, "; There are no source lines. Compile with -g for them.\n"),
    }
    let ((listing, rows), is_coloured) = (&around, output::is_coloured(args.report.color, file));
    let write = |rows, out: &mut Vec<u8>| match is_coloured {
        true => listing.write_coloured(args.style, rows, out),
        false => listing.write(args.style, rows, out),
    };
    annotated(program, (location.part.start, listing), rows.clone(), write, &mut out);
    output::write_all(file, out)
}
