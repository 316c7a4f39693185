//! The chores that question llvm-mc 22: `cargo xtask differential` and `cargo xtask vectors`.

mod differential;
mod faults;
mod generate;
mod llvm;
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
        _ => bail!("expected `differential [CPU...] [--seed N] [--count N]` or `vectors`"),
    }
}

/// The dwords of some bytes, as listings show them.
fn words(bytes: &[u8]) -> String {
    let word = |bytes: &[u8]| bytes.iter().rev().map(|byte| format!("{byte:02x}")).collect::<String>();
    bytes.chunks(4).map(word).collect::<Vec<_>>().join(" ")
}
