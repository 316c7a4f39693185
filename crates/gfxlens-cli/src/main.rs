//! The `gfxlens` command.

mod analyze;
mod args;
mod asm;
mod data;
mod destination;
mod diff;
mod disasm;
mod explain;
mod flags;
mod identify;
mod includes;
mod json;
mod link;
mod mc;
mod opcode;
mod output;
mod patch;
mod source;
mod targets;
mod usage;
mod values;
mod whereabouts;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use args::{Cli, Command};

/// How a command that ran to its end went.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Done,
    /// An assembly error, or a warning or invalid instruction under `--check`.
    Faults,
}

impl Outcome {
    fn faults_if(condition: bool) -> Outcome {
        if condition { Outcome::Faults } else { Outcome::Done }
    }
}

fn main() -> ExitCode {
    match run(Cli::parse_from(args::arguments()).command) {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::Faults) => ExitCode::from(1),
        // Whoever read the output, such as `head`, has all that it wants.
        Err(error) if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            output::say("error", &format!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

fn run(command: Command) -> Result<Outcome> {
    match command {
        Command::Disasm(args) => disasm::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Analyze(args) => analyze::run(&args),
        Command::Diff(args) => diff::run(&args),
        Command::Asm(args) => asm::run(&args),
        Command::Patch(args) => patch::run(&args),
        Command::Identify(args) => identify::run(&args),
        Command::Opcode(args) => opcode::run(&args),
        Command::Targets(args) => targets::run(&args),
        Command::Mc { arguments } => mc::run(&arguments),
        Command::Link(args) => link::run(&args),
        Command::Completions { shell } => {
            let mut script = vec![];
            clap_complete::generate(shell, &mut Cli::command(), "gfxlens", &mut script);
            io::stdout().write_all(&script)?;
            Ok(Outcome::Done)
        }
    }
}
