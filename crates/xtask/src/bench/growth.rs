//! The time and the memory of each command, on an input and on ten times as much.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::processes::gfxlens;
use super::samples::Sample;
use crate::shell::{command, output, root};

pub fn measure(folder: &Path, sample: &Sample) -> Result<()> {
    let code = fs::read(&sample.text)?;
    let words: String = code.as_chunks().0.iter().map(|&word| format!("{:08x}\n", u32::from_le_bytes(word))).collect();
    let listing = output(command("llvm-objdump-22").arg("-d").arg(&sample.object))?;
    // Labels cannot be repeated, so the branches get their numbers.
    let statements = listing.lines().filter_map(|line| line.strip_prefix('\t')?.split_once("//"));
    let source: String = statements.map(|(statement, _)| format!("{}\n", statement.trim_end())).collect();
    let (words, listing, source) = (words.as_bytes(), listing.as_bytes(), source.as_bytes());

    // INPUT and OUTPUT stand for files. Raw code has no symbols, so all of it is one function.
    let cases: [(&str, &str, &[u8], usize); 11] = [
        ("disasm INPUT", "raw code", &code, 32),
        ("disasm INPUT", "hex words", words, 8),
        ("disasm INPUT", "an objdump listing", listing, 1),
        ("explain INPUT", "raw code", &code, 1),
        ("analyze INPUT", "raw code", &code, 3),
        ("diff INPUT INPUT", "raw code", &code, 1),
        ("asm INPUT -o OUTPUT", "assembly", source, 3),
        ("mc -show-encoding INPUT", "assembly", source, 3),
        ("patch INPUT --at=0x0 -x s_endpgm -o OUTPUT", "raw code", &code, 32),
        ("identify INPUT", "raw code", &code, 32),
        ("link INPUT", "hex words", &words[..9 * 2500], 1),
    ];
    println!("\n| Command | Input | MB | ms | Peak MB | Ten times the input: ms | Peak MB |");
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    let (input, written) = (folder.join("large"), folder.join("written"));
    for (line, kind, unit, copies) in cases {
        let (name, rest) = line.split_once(' ').unwrap_or_default();
        let mut program = if name == "mc" { command(root().join("target/release/gfxlens")) } else { gfxlens(name) };
        program.args((name == "mc").then_some(name)).arg(format!("--mcpu={}", sample.processor));
        program.args(rest.split(' ').map(|word| match word {
            "INPUT" => input.as_os_str(),
            "OUTPUT" => written.as_os_str(),
            _ => word.as_ref(),
        }));
        print!("| `{name}` | {kind} | {:.2} |", (unit.len() * copies) as f64 / 1e6);
        for factor in [1, 10] {
            fs::write(&input, unit.repeat(copies * factor))?;
            let (time, peak) = cost(&program, folder).with_context(|| format!("cannot measure `{line}`"))?;
            print!(" {time:.0} | {peak:.0} |");
        }
        println!();
    }
    Ok(fs::remove_file(input)?)
}

/// The milliseconds of the fastest of three runs, and the peak memory in MB.
fn cost(program: &Command, folder: &Path) -> Result<(f64, f64)> {
    let (peak, mut measured, mut fastest) = (folder.join("peak.txt"), command("time"), f64::MAX);
    measured.args(["-f", "%M", "-o"]).arg(&peak).arg(program.get_program()).args(program.get_args());
    for _ in 0..3 {
        let start = Instant::now();
        let ended = measured.stdout(Stdio::null()).stderr(Stdio::piped()).output().context("GNU time is needed")?;
        ensure!(ended.status.success(), "{}", String::from_utf8_lossy(&ended.stderr));
        fastest = fastest.min(start.elapsed().as_secs_f64() * 1000.0);
    }
    Ok((fastest, fs::read_to_string(peak)?.trim().parse::<f64>()? * 1024.0 / 1e6))
}
