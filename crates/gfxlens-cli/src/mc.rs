//! `gfxlens mc`: llvm-mc's flags and output, so that it can stand in for it in scripts and tests.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use gfxlens::listing::Listing;
use gfxlens::{Instruction, Status, Target};
use gfxlens_input::{Shape, decode_text, read_text, source_span, target_hint};

use crate::data::Data;
use crate::destination::refuse_own_input;
use crate::output::put;
use crate::{Outcome, asm, output};

const HELP: &str = "\
Stands in for llvm-mc: assembles, or with -disassemble reads lists of bytes.

Usage: gfxlens mc -mcpu=CPU [OPTIONS] [FILE]

Options:
  -arch=amdgcn, -triple=amdgcn...  Accepted; no other architecture is
  -mcpu=CPU                        The processor
  -mattr=FEATURES                  ±wavefrontsize32, ±wavefrontsize64, ±real-true16, ±xnack
  -disassemble, -assemble          The direction
  -show-encoding                   Add the bytes that each line assembles to
  -o FILE                          Write to this file

Example:
  echo 0x01,0x03,0x04,0x7e | gfxlens mc -arch=amdgcn -mcpu=tonga -disassemble -show-encoding
";

/// Finding an instruction's line takes a pass over the input, so only the first warnings get one.
const LOCATED_WARNINGS: usize = 20;

#[derive(Default)]
struct Options {
    triple: String,
    mcpu: Option<String>,
    mattr: Vec<String>,
    disassemble: bool,
    show_encoding: bool,
    help: bool,
    input: Option<PathBuf>,
    output: Option<PathBuf>,
}

impl Options {
    /// LLVM's options take one dash or two, and a value after `=` or as the next argument.
    fn parse(arguments: &[String]) -> Result<Options> {
        let mut options = Options::default();
        let mut arguments = arguments.iter();
        while let Some(argument) = arguments.next() {
            if argument == "-" || !argument.starts_with('-') {
                ensure!(options.input.replace(argument.into()).is_none(), "mc takes one input file.");
                continue;
            }
            let flag = argument.trim_start_matches('-');
            let (name, attached) = flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
            let mut value =
                || attached.or_else(|| Some(arguments.next()?)).with_context(|| format!("-{name} needs a value."));
            match name {
                "arch" | "triple" => options.triple = value()?.into(),
                "mcpu" => options.mcpu = Some(value()?.into()),
                "mattr" => options.mattr.extend(value()?.split(',').map(str::to_ascii_lowercase)),
                "o" => options.output = Some(value()?.into()),
                "disassemble" | "assemble" => options.disassemble = name == "disassemble",
                "show-encoding" => options.show_encoding = true,
                "filetype" => ensure!(value()? == "asm", "mc writes only text. `gfxlens asm -o` writes raw bytes."),
                "h" | "help" => options.help = true,
                _ => bail!("mc does not know `{argument}`. `gfxlens mc -help` lists what it takes."),
            }
        }
        Ok(options)
    }

    fn target(&self) -> Result<Target> {
        let triple = &self.triple;
        let is_ours = triple.is_empty() || triple.starts_with("amdgcn") || triple.starts_with("amdgpu");
        ensure!(is_ours, "`{triple}` is not amdgcn, the only architecture that gfxlens knows.");
        let mut target = match &self.mcpu {
            Some(name) => Target::parse(name)?,
            None => target_hint(triple).context("mc needs -mcpu. `gfxlens targets` lists the processors.")?,
        };
        for attribute in self.mattr.iter().filter(|attribute| !attribute.is_empty()) {
            match target.with_attributes(attribute) {
                Ok(changed) => target = changed,
                Err(error) => output::say("warning", &format!("{attribute} is ignored. {error}")),
            }
        }
        Ok(target)
    }
}

pub fn run(arguments: &[String]) -> Result<Outcome> {
    let options = Options::parse(arguments)?;
    if options.help {
        output::write_all(None, HELP)?;
        return Ok(Outcome::Done);
    }
    let target = options.target()?;
    refuse_own_input(options.input.as_deref(), options.output.as_deref())?;
    let data = Data::read(options.input.as_deref())?;
    let text = decode_text(&data)?;
    let file = options.input.as_ref().filter(|&path| path != "-");
    let name = file.map_or("<stdin>".into(), |path| path.display().to_string());
    let mut printer = Printer { out: vec![], show_encoding: options.show_encoding };
    let outcome = match options.disassemble {
        true => disassemble(&name, &text, target, &mut printer)?,
        false => assemble(&name, &text, target, &mut printer),
    };
    // As with `asm`, a file from an earlier run is worth more than code with a line missing.
    if outcome == Outcome::Done || options.output.as_ref().is_none_or(|path| path == "-") {
        output::write_all(options.output.as_deref(), printer.out)?;
    }
    Ok(outcome)
}

struct Printer {
    out: Vec<u8>,
    show_encoding: bool,
}

impl Printer {
    fn instruction(&mut self, instruction: &Instruction) {
        if !self.show_encoding {
            return put!(self.out, "\t{instruction}\n");
        }
        let reencoded = (instruction.status() != Status::Ok).then(|| instruction.reencoded()).flatten();
        let bytes: Vec<String> =
            reencoded.unwrap_or(*instruction).bytes().iter().map(|byte| format!("{byte:#04x}")).collect();
        put!(self.out, "\t{:39} ; encoding: [{}]\n", instruction.to_string(), bytes.join(","));
    }
}

fn disassemble(name: &str, text: &str, target: Target, printer: &mut Printer) -> Result<Outcome> {
    let reading = read_text(text, Some(Shape::Decimal), target);
    let has_input = text.lines().any(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'));
    if has_input && !reading.problems.is_empty() {
        for problem in &reading.problems {
            output::say(&format!("{name}:{}:{}: error", problem.line, problem.column), &problem.message);
        }
        bail!("mc -disassemble reads lists of bytes. `gfxlens disasm` takes other shapes.");
    }
    reading.remarks.iter().for_each(|remark| output::say("warning", remark));
    let listing = Listing::new(reading.code, target);
    let mut warnings = 0;
    for row in listing.rows(0..listing.len()) {
        let status = row.instruction.status();
        if status != Status::Invalid {
            printer.instruction(&row.instruction);
        }
        if status >= Status::Warning {
            warnings += 1;
            let span = (warnings <= LOCATED_WARNINGS)
                .then(|| source_span(text, Shape::Decimal, target, row.offset..row.offset + 1));
            let place = match span.flatten().map(|span| &text[..span.start]) {
                Some(before) => {
                    let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
                    format!("{}:{column}", before.matches('\n').count() + 1)
                }
                None => format!("byte {}", row.offset),
            };
            let notes = row.instruction.notes().into_iter().filter(|note| note.status == status);
            let cause = notes.map(|note| note.message).collect::<Vec<_>>().join(" ");
            let kind = if status == Status::Invalid { "invalid instruction encoding: " } else { "" };
            output::say(&format!("{name}:{place}: warning"), &format!("{kind}{cause}"));
        }
    }
    Ok(Outcome::Done)
}

fn assemble(name: &str, text: &str, target: Target, printer: &mut Printer) -> Outcome {
    let source = gfxlens_input::without_noise(text);
    let assembly = target.assemble(&source);
    asm::report_errors(name, &source, &assembly.errors);
    assembly.skipped.as_ref().inspect(|note| output::say("note", note));
    let mut labels = assembly.labels.iter().peekable();
    for line in &assembly.lines {
        while let Some(label) = labels.next_if(|label| label.offset <= line.bytes.start) {
            put!(printer.out, "{}:\n", label.name);
        }
        let bytes = &assembly.bytes[line.bytes.clone()];
        if line.is_instruction {
            target.disassemble(bytes).for_each(|instruction| printer.instruction(&instruction));
        } else {
            let (words, rest) = bytes.as_chunks();
            words.iter().for_each(|&word| put!(printer.out, "\t.long\t{}\n", u32::from_le_bytes(word)));
            rest.iter().for_each(|byte| put!(printer.out, "\t.byte\t{byte}\n"));
        }
    }
    labels.for_each(|label| put!(printer.out, "{}:\n", label.name));
    Outcome::faults_if(!assembly.errors.is_empty())
}
