//! Whole processes of the command, beside LLVM's.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::samples::Sample;
use crate::shell::{command, output, root};

const RUNS: usize = 20;

pub fn gfxlens(subcommand: &str) -> Command {
    let mut gfxlens = command(root().join("target/release/gfxlens"));
    gfxlens.args([subcommand, "--quiet"]);
    gfxlens
}

pub fn compare(folder: &Path, samples: &[Sample]) -> Result<()> {
    println!("\n| Code | llvm-objdump -d, ms | disasm, ms | analyze, ms | llvm-mc, ms | asm, ms |");
    println!("| --- | --- | --- | --- | --- | --- |");
    let (source, bytes) = (folder.join("plain.s"), folder.join("assembled"));
    for Sample { processor, object, .. } in samples {
        fs::write(&source, output(gfxlens("disasm").arg("--style=plain").arg(object))?)?;
        let flags = ["-triple=amdgcn", &format!("-mcpu={processor}"), "-filetype=obj", "-o"];
        let mut programs =
            [command("llvm-objdump-22"), gfxlens("disasm"), gfxlens("analyze"), command("llvm-mc-22"), gfxlens("asm")];
        let [objdump, disasm, analyze, mc, asm] = &mut programs;
        objdump.arg("-d").arg(object);
        disasm.arg(object);
        analyze.arg("--format=json").arg(object);
        mc.args(flags).args([&bytes, &source]);
        // llvm-mc leaves the halves of registers off unless it is asked. Older processors have none.
        mc.args(fs::read_to_string(&source)?.contains(".l").then_some("-mattr=+real-true16"));
        asm.arg("-o").args([&bytes, &source]);
        let mut times = [f64::MAX; 5];
        for _ in 0..RUNS {
            for (program, fastest) in programs.iter_mut().zip(&mut times) {
                *fastest = fastest.min(time(program, folder)?);
            }
        }
        let [objdump, disasm, analyze, mc, asm] = times;
        let beside = |theirs: f64, ours: f64| format!("{ours:.1} ({:.1}×)", theirs / ours);
        let (disasm, analyze, asm) = (beside(objdump, disasm), beside(objdump, analyze), beside(mc, asm));
        println!("| {processor} | {objdump:.0} | {disasm} | {analyze} | {mc:.0} | {asm} |");
    }
    Ok(())
}

/// Milliseconds from start to exit, with the output going to a file.
fn time(program: &mut Command, folder: &Path) -> Result<f64> {
    // Freeing the last run's output is no part of this one.
    let _ = fs::remove_file(folder.join("assembled"));
    let listing = fs::File::create(folder.join("listing.txt"))?;
    let start = Instant::now();
    ensure!(program.stdout(listing).status()?.success(), "{program:?} failed");
    Ok(start.elapsed().as_secs_f64() * 1000.0)
}
