//! Measures gfxlens beside LLVM 22, and prints the tables of docs/performance.md.

mod growth;
mod processes;
mod samples;

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::shell::{cargo, command, output, root, run};
use crate::site::{self, Profile};
use crate::{npm, tools};
use samples::Sample;

const PARTS: [&str; 5] = ["library", "command", "growth", "package", "page"];
/// A shared machine is slow for seconds at a time, so the programs that are compared take turns.
const ROUNDS: usize = 8;

/// `cargo xtask bench [PART...]`
pub fn bench(chosen: &[String]) -> Result<()> {
    if let Some(unknown) = chosen.iter().find(|part| !PARTS.contains(&part.as_str())) {
        bail!("`{unknown}` is not a part of the benchmark; choose among {}", PARTS.join(", "));
    }
    let wants = |part: &str| chosen.is_empty() || chosen.iter().any(|name| name == part);
    let folder = root().join("target/bench");
    fs::create_dir_all(&folder)?;
    let rocrand = samples::rocrand(&folder)?;
    let samples = samples::samples(&folder)?;
    run(cargo().args(["build", "--release", "--target-dir", "target", "--bin", "gfxlens", "--example", "speed"]))?;
    if wants("library") {
        library(&folder, &samples)?;
    }
    if wants("command") {
        processes::compare(&folder, &samples)?;
    }
    if wants("growth") {
        growth::measure(&folder, &samples[2])?;
    }
    if wants("package") {
        package(&samples)?;
    }
    if wants("page") {
        tools::node_modules()?;
        let site = site::build(Profile::Release)?;
        run(command("node")
            .arg("tests/browser/bench.js")
            .args([&rocrand, &samples[2].text, &samples[1].text])
            .env("GFXLENS_SITE", site))?;
    }
    Ok(())
}

/// Runs programs that print two numbers, in turn and several times. Gives the least of each number.
fn least_numbers<const N: usize>(mut programs: [Command; N], sample: &Sample) -> Result<[(f64, f64); N]> {
    programs.iter_mut().for_each(|program| _ = program.arg(sample.processor).arg(&sample.text));
    let mut least = [(f64::MAX, f64::MAX); N];
    for _ in 0..ROUNDS {
        for (program, least) in programs.iter_mut().zip(&mut least) {
            let line = output(program)?;
            let (first, second) = line.trim().split_once(' ').context("expected two numbers")?;
            *least = (least.0.min(first.parse()?), least.1.min(second.parse()?));
        }
    }
    Ok(least)
}

fn node(script: &str, package: &Path) -> Command {
    let mut node = command("node");
    node.arg(script).arg(package);
    node
}

fn library(folder: &Path, samples: &[Sample]) -> Result<()> {
    let llvm = folder.join("llvm");
    let flags = output(command("llvm-config-22").args(["--cflags", "--ldflags", "--libs"]))?;
    run(command("clang-22").args(["-O2", "bench/llvm.c", "-o"]).arg(&llvm).args(flags.split_whitespace()))?;
    let package = npm::build("bench/package", "bench")?;
    println!("\n| Code | Instructions | LLVM, ns | Text, ns | In WebAssembly, ns | Registers, ns |");
    println!("| --- | --- | --- | --- | --- | --- |");
    for sample in samples {
        // Each program prints the number of instructions, and the nanoseconds of its fastest pass.
        let speed = |work| {
            let mut speed = command(root().join("target/release/examples/speed"));
            speed.arg(work);
            speed
        };
        let programs = [command(&llvm), speed("text"), node("bench/wasm.js", &package), speed("registers")];
        // LLVM refuses a few instructions and reads their second dwords too, so its own count is a little higher.
        let [(_, theirs), (count, text), (_, wasm), (_, registers)] = least_numbers(programs, sample)?;
        let cells = [text, wasm, registers].map(|time| format!("{:.0} ({:.1}×)", time / count, theirs / time));
        println!("| {} | {count} | {:.0} | {} |", sample.processor, theirs / count, cells.join(" | "));
    }
    Ok(())
}

fn package(samples: &[Sample]) -> Result<()> {
    let package = npm::build("npm/package", "")?;
    let size = command("gzip").args(["-9", "-c"]).arg(package.join("gfxlens_js_bg.wasm")).output()?.stdout.len();
    println!("\nThe npm package's wasm, gzipped: {} KB", size.div_ceil(1000));
    println!("\n| Code | disassemble(), ms | explain(), ms |\n| --- | --- | --- |");
    for sample in samples {
        let [(plain, explained)] = least_numbers([node("bench/explain.js", &package)], sample)?;
        println!(
            "| {} | {:.0} | {:.0} ({:.1} times) |",
            sample.processor,
            plain / 1e6,
            explained / 1e6,
            explained / plain
        );
    }
    Ok(())
}
