//! `gfxlens mc`: llvm-mc's flags and output, so that it can stand in for it in scripts and tests.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use gfxlens::listing::{Listing, printable};
use gfxlens::{Assembly, Instruction, Lines, Llvm, Status, Target};
use gfxlens_input::{Shape, decode_text, read_text, source_span, target_hint};

use crate::data::Data;
use crate::destination::{Destination, refuse_own_input};
use crate::flags::llvm_version;
use crate::{Outcome, asm, includes, output};

const HELP: &str = "\
Stands in for llvm-mc: assembles, or with -disassemble reads lists of bytes.

Usage: gfxlens mc -mcpu=CPU [OPTIONS] [FILE]

Options:
  -arch=amdgcn, -triple=amdgcn...  Accepted; no other architecture is
  -mcpu=CPU                        The processor
  -mattr=FEATURES                  ±wavefrontsize32, ±wavefrontsize64, ±real-true16, ±xnack
  -llvm=22, -llvm=23               The version of llvm-mc to stand in for
  -disassemble, -assemble          The direction
  -show-encoding                   Add the bytes that each line assembles to
  -filetype=asm, -filetype=null    Print the result, or only the errors
  -I FOLDER                        Look here for included files
  -defsym NAME=VALUE               Set a symbol before the first line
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
    llvm: Option<Llvm>,
    disassemble: bool,
    show_encoding: bool,
    prints_nothing: bool,
    folders: Vec<PathBuf>,
    symbols: Vec<(String, i64)>,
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
                "llvm" => options.llvm = Some(llvm_version(value()?).map_err(|why| anyhow!("-llvm: {why}."))?),
                "o" => options.output = Some(value()?.into()),
                "disassemble" | "assemble" => options.disassemble = name == "disassemble",
                "show-encoding" => options.show_encoding = true,
                "filetype" => match value()? {
                    kind @ ("asm" | "null") => options.prints_nothing = kind == "null",
                    "obj" => bail!("{} `gfxlens asm -o` writes raw bytes.", asm::NO_OBJECTS),
                    other => bail!("-filetype takes asm or null, not `{other}`."),
                },
                "I" => options.folders.push(value()?.into()),
                _ if name.starts_with('I') => options.folders.push(flag[1..].into()),
                "defsym" => {
                    options.symbols.push(includes::definition(value()?).map_err(|why| anyhow!("-defsym: {why}."))?)
                }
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
        Ok(self.llvm.map_or(target, |llvm| target.with_llvm(llvm)))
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
    let mut printer = Printer { out: None, show_encoding: options.show_encoding };
    let open = || {
        (!options.prints_nothing).then(|| Destination::open(options.output.as_deref()).map(BufWriter::new)).transpose()
    };
    let mut outcome = Outcome::Done;
    if options.disassemble {
        printer.out = open()?;
        disassemble(&name, &text, target, &mut printer)?;
    } else {
        let source = gfxlens_input::without_noise(&text);
        let mut companions = includes::companions(options.input.as_deref(), &options.folders, &options.symbols);
        companions.is_outside_hsa = !options.triple.is_empty() && !options.triple.contains("amdhsa");
        let (assembly, lines) = companions.assemble(&source, target);
        asm::report_errors(&name, &source, &assembly.errors, usize::MAX);
        assembly.remarks.iter().chain(&assembly.skipped).for_each(|note| output::say("note", note));
        outcome = Outcome::faults_if(!assembly.errors.is_empty());
        // As with `asm`, a file from an earlier run is worth more than code with a line missing.
        if outcome == Outcome::Done || options.output.as_ref().is_none_or(|path| path == "-") {
            printer.out = open()?;
            printer.assembly(&assembly, &lines, target)?;
        }
    }
    if let Some(out) = printer.out {
        out.into_inner().map_err(io::IntoInnerError::into_error)?.finish()?;
    }
    Ok(outcome)
}

struct Printer {
    out: Option<BufWriter<Destination>>,
    show_encoding: bool,
}

impl Printer {
    /// `encoded` is the instruction that the line assembles to.
    fn instruction(&mut self, instruction: &Instruction, encoded: impl FnOnce() -> Instruction) -> io::Result<()> {
        let Some(out) = &mut self.out else { return Ok(()) };
        if !self.show_encoding {
            return writeln!(out, "\t{instruction}");
        }
        let bytes: Vec<String> = encoded().bytes().iter().map(|byte| format!("{byte:#04x}")).collect();
        writeln!(out, "\t{:39} ; encoding: [{}]", instruction.to_string(), bytes.join(","))
    }

    fn line(&mut self, text: std::fmt::Arguments) -> io::Result<()> {
        self.out.as_mut().map_or(Ok(()), |out| writeln!(out, "{text}"))
    }

    fn assembly(&mut self, assembly: &Assembly, lines: &Lines, target: Target) -> io::Result<()> {
        let mut labels = assembly.labels.iter().peekable();
        for line in lines.iter() {
            while let Some(label) = labels.next_if(|label| label.offset <= line.bytes.start) {
                self.line(format_args!("{}:", printable(&label.name)))?;
            }
            let bytes = &assembly.bytes[line.bytes];
            if line.is_instruction {
                target.disassemble(bytes).try_for_each(|own| self.instruction(&own, || own))?;
            } else {
                let (words, rest) = bytes.as_chunks();
                words.iter().try_for_each(|&word| self.line(format_args!("\t.long\t{}", u32::from_le_bytes(word))))?;
                rest.iter().try_for_each(|byte| self.line(format_args!("\t.byte\t{byte}")))?;
            }
        }
        labels.try_for_each(|label| self.line(format_args!("{}:", printable(&label.name))))
    }
}

fn disassemble(name: &str, text: &str, target: Target, printer: &mut Printer) -> Result<()> {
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
            printer.instruction(&row.instruction, || row.instruction.reencoded().unwrap_or(row.instruction))?;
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
    Ok(())
}
