//! `gfxlens patch`

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use gfxlens::listing::{Listing, Style};
use gfxlens_input::{Choices, Input, OpenError, Program, decode_text, open, without_noise};

use crate::args::Patch;
use crate::data::Data;
use crate::destination::{Destination, refuse_own_input};
use crate::source::with_advice;
use crate::{Outcome, asm, includes, output};

pub fn run(args: &Patch) -> Result<Outcome> {
    ensure!(args.output != Path::new("-") || !io::stdout().is_terminal(), "The result is binary. Give -o a file.");
    for input in args.source.iter().chain([&args.file]) {
        refuse_own_input(Some(input), Some(&args.output))?;
    }
    let data = Data::read(Some(&args.file))?;
    let mut choices = Choices::default();
    (choices.gpu, choices.attributes, choices.llvm) = (args.mcpu.clone(), args.mattr.clone(), args.llvm);
    (choices.read_as, choices.symbol, choices.base) = (args.input, args.symbol.clone(), args.base);
    let program = open(Input::File(&data), &choices).map_err(with_advice)?;
    program.check_writable()?;
    let target = program.target.ok_or_else(|| with_advice(OpenError::NoTarget))?;

    let written = match &args.text {
        Some(text) => Data::Read(text.clone().into_bytes()),
        None => Data::read(args.source.as_deref())?,
    };
    let text = decode_text(&written)?;
    let source = without_noise(&text);
    let companions = includes::companions(args.source.as_deref(), &args.preamble.folders, &args.preamble.symbols);
    if let Some(other) = args.at.as_hex.filter(|other| program.code.offset_of(*other).is_some()) {
        let at = args.at.value;
        output::say("note", &format!("--at={at} is decimal, {at:#x}. For a listing's address, write --at={other:#x}."));
    }
    let patch = program.patch(args.at.value, &source, &companions)?;
    if !patch.errors.is_empty() {
        let name = args.source.as_ref().map_or("<text>".into(), |path| path.display().to_string());
        asm::report_errors(&name, &source, &patch.errors, asm::MOST_SHOWN);
        return Ok(Outcome::Faults);
    }

    let mut file = data.to_vec();
    program.write_back(&mut file, patch.offset, &patch.bytes)?;
    let mut out = Destination::open(Some(&args.output))?;
    out.allow_running_like(&args.file)?;
    out.write_all(&file)?;
    out.finish()?;
    if !args.quiet {
        program.remarks.iter().chain(&patch.remarks).for_each(|remark| output::say("note", remark));
        output::say("note", &summary(&program, target, &patch));
    }
    Ok(Outcome::Done)
}

/// Where the file changed, and the instructions before and after.
fn summary(program: &Program, target: gfxlens::Target, patch: &gfxlens_input::Patch) -> String {
    const MOST_ROWS: usize = 20;
    let (size, place) = (patch.bytes.len(), program.file_offset(patch.offset).unwrap_or_default());
    let mut text = format!("Replaced {size} bytes at offset {place:#x} of the file.");
    let kernel = program.code.symbols.iter().rfind(|symbol| symbol.offset <= patch.offset && symbol.wave.is_some());
    let target = kernel.and_then(|symbol| symbol.wave).map_or(target, |wave| target.with_wave(wave));
    for (sign, bytes) in [('-', &program.code.bytes[patch.offset..][..size]), ('+', &patch.bytes)] {
        let listing = Listing::new(gfxlens::listing::Code::new(bytes, program.code.address_of(patch.offset)), target);
        let mut rows = vec![];
        listing.write(Style::Columns, 0..MOST_ROWS, &mut rows);
        rows.extend_from_slice(if listing.len() > MOST_ROWS { "…".as_bytes() } else { &[] });
        text.extend(String::from_utf8_lossy(&rows).lines().map(|row| format!("\n{sign} {row}")));
    }
    text
}
