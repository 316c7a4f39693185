//! The chores that question LLVM: `cargo xtask differential` and `cargo xtask vectors`.

mod compare;
mod differential;
mod faults;
mod generate;
mod llvm;
mod notation;
mod programs;
mod vectors;

use std::process::ExitCode;

use anyhow::{Result, bail};

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.split_first() {
        Some((chore, rest)) if chore == "differential" => differential::run(rest),
        Some((chore, [])) if chore == "vectors" => vectors::write(),
        _ => bail!("expected `differential [CPU...] [--llvm N] [--seed N] [--count N]` or `vectors`"),
    }
}
