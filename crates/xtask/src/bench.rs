//! Measures gfxlens beside LLVM 22, and prints the tables of docs/performance.md.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

use crate::shell::{cargo, command, output, root, run};
use crate::site::{self, Profile};
use crate::{kernels, npm, tools};

const REAL: [(&str, &str); 3] = [("gfx803", "gfx803"), ("gfx90a", "gfx90a:xnack-"), ("gfx1030", "gfx1030")];
const COMPILED: [&str; 2] = ["gfx1100", "gfx1250"];
/// Compiled code is repeated up to the size of the real code.
const SAMPLE_BYTES: usize = 300_000;
const PARTS: [&str; 6] = ["library", "command", "growth", "analysis", "package", "page"];

/// Code for one processor: a code object, and its raw `.text`.
struct Sample {
    processor: &'static str,
    object: PathBuf,
    text: PathBuf,
}

/// `cargo xtask bench [PART...]`
pub fn bench(chosen: &[String]) -> Result<()> {
    if let Some(unknown) = chosen.iter().find(|part| !PARTS.contains(&part.as_str())) {
        bail!("`{unknown}` is not a part of the benchmark; choose among {}", PARTS.join(", "));
    }
    let wants = |part: &str| chosen.is_empty() || chosen.iter().any(|name| name == part);
    let folder = root().join("target/bench");
    fs::create_dir_all(&folder)?;
    let rocrand = rocrand(&folder)?;
    let samples = samples(&folder)?;
    run(cargo().args(["build", "--release", "--target-dir", "target", "--bin", "gfxlens", "--example", "speed"]))?;
    if wants("library") {
        library(&folder, &samples)?;
    }
    if wants("command") {
        whole_process(&samples)?;
    }
    if wants("growth") {
        growth(&folder, &samples[2])?;
    }
    if wants("analysis") {
        analysis(&folder, &samples[2])?;
    }
    if wants("package") {
        let module = npm::build("npm/package", "")?.join("gfxlens_js_bg.wasm");
        let size = command("gzip").args(["-9", "-c"]).arg(module).output()?.stdout.len();
        println!("\nThe npm package's wasm, gzipped: {} KB", size.div_ceil(1000));
    }
    if wants("page") {
        tools::node_modules()?;
        let site = site::build(Profile::Release)?;
        run(command("node")
            .arg("tests/browser/bench.js")
            .args([&rocrand, &samples[2].text])
            .env("GFXLENS_SITE", site))?;
    }
    Ok(())
}

/// rocRAND is the real code: `$GFXLENS_ROCRAND`, or else Debian's package.
fn rocrand(folder: &Path) -> Result<PathBuf> {
    let library = folder.join("librocrand.so");
    if let Some(given) = std::env::var_os("GFXLENS_ROCRAND") {
        fs::copy(given, &library).context("cannot read $GFXLENS_ROCRAND")?;
    } else if !library.exists() {
        let script = "apt-get download librocrand1 && dpkg -x librocrand1_*.deb package \
                      && cp package/usr/lib/*/librocrand.so.1.* librocrand.so && rm -r package librocrand1_*.deb";
        run(command("sh").args(["-c", script]).current_dir(folder))
            .context("set GFXLENS_ROCRAND to a librocrand.so with code for gfx803, gfx90a and gfx1030")?;
    }
    Ok(library)
}

fn samples(folder: &Path) -> Result<Vec<Sample>> {
    let sample = |processor| Sample {
        processor,
        object: folder.join(format!("{processor}.co")),
        text: folder.join(format!("{processor}.bin")),
    };
    let extract = |sample: &Sample| {
        output(command("llvm-objcopy-22").args(["-O", "binary", "-j", ".text"]).args([&sample.object, &sample.text]))
    };
    output(command("llvm-objdump-22").args(["--offloading", "librocrand.so"]).current_dir(folder))
        .context("the benchmark needs LLVM 22: llvm-22, llvm-22-dev and clang-22")?;
    let mut samples = vec![];
    for (processor, id) in REAL {
        let mut paths = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
        let found = paths.find(|path| path.to_string_lossy().ends_with(&format!("--{id}")));
        let sample = sample(processor);
        fs::rename(found.with_context(|| format!("this rocRAND has no code for {id}"))?, &sample.object)?;
        extract(&sample)?;
        samples.push(sample);
    }
    for sample in COMPILED.map(sample) {
        let source = output(kernels::clang(sample.processor).args(["-S", "-o", "-"]))?;
        // Without alignment, so that padding, which is quick to print, is not a large share of the sample.
        let is_instruction = |line: &&str| line.starts_with('\t') && line[1..].starts_with(char::is_alphabetic);
        let lines: Vec<&str> = source.lines().filter(|line| is_instruction(line) || line.starts_with(".LBB")).collect();
        let copy = |index| lines.join("\n").replace(".LBB", &format!(".L{index}_")) + "\n";
        let copies: String = (0..SAMPLE_BYTES / (6 * lines.len())).map(copy).collect();
        let repeated = folder.join("repeated.s");
        fs::write(&repeated, copies)?;
        let flags = ["-target", "amdgcn-amd-amdhsa", &format!("-mcpu={}", sample.processor), "-c", "-o"];
        output(command("clang-22").args(flags).args([&sample.object, &repeated]))?;
        extract(&sample)?;
        samples.push(sample);
    }
    Ok(samples)
}

fn library(folder: &Path, samples: &[Sample]) -> Result<()> {
    let llvm = folder.join("llvm");
    let flags = output(command("llvm-config-22").args(["--cflags", "--ldflags", "--libs"]))?;
    run(command("clang-22").args(["-O2", "bench/llvm.c", "-o"]).arg(&llvm).args(flags.split_whitespace()))?;
    let package = npm::build("bench/package", "bench")?;
    println!("\n| Code | Instructions | LLVM, ns | gfxlens, ns | Ratio | WebAssembly, ns | Ratio |");
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    for Sample { processor, text, .. } in samples {
        // Each program prints the number of instructions, and the nanoseconds of its fastest pass.
        let measure = |program: &mut Command| -> Result<(f64, f64)> {
            let line = output(program.arg(processor).arg(text))?;
            let (count, time) = line.trim().split_once(' ').context("expected a count and a time")?;
            Ok((count.parse()?, time.parse()?))
        };
        let (_, theirs) = measure(&mut command(&llvm))?;
        let (count, native) = measure(&mut command(root().join("target/release/examples/speed")))?;
        let (_, wasm) = measure(command("node").arg("bench/wasm.js").arg(&package))?;
        // LLVM refuses a few instructions and reads their second dwords too, so its own count is a little higher.
        let [theirs, native, wasm] = [theirs, native, wasm].map(|time| time / count);
        let ratios = (theirs / native, theirs / wasm);
        println!(
            "| {processor} | {count} | {theirs:.0} | {native:.0} | {:.1}× | {wasm:.0} | {:.1}× |",
            ratios.0, ratios.1
        );
    }
    Ok(())
}

fn gfxlens(subcommand: &str) -> Command {
    let mut gfxlens = command(root().join("target/release/gfxlens"));
    gfxlens.args([subcommand, "--quiet"]);
    gfxlens
}

/// Milliseconds from start to exit, with the output going to a file.
fn time(program: &mut Command) -> Result<f64> {
    let listing = fs::File::create(root().join("target/bench/listing.txt"))?;
    let start = Instant::now();
    ensure!(program.stdout(listing).status()?.success(), "{program:?} failed");
    Ok(start.elapsed().as_secs_f64() * 1000.0)
}

fn whole_process(samples: &[Sample]) -> Result<()> {
    println!("\n| Code | llvm-objdump -d, ms | gfxlens disasm, ms | Ratio |\n| --- | --- | --- | --- |");
    for Sample { processor, object, .. } in samples {
        let (mut theirs, mut ours) = (f64::MAX, f64::MAX);
        for _ in 0..10 {
            theirs = theirs.min(time(command("llvm-objdump-22").arg("-d").arg(object))?);
            ours = ours.min(time(gfxlens("disasm").arg(object))?);
        }
        println!("| {processor} | {theirs:.0} | {ours:.1} | {:.1}× |", theirs / ours);
    }
    Ok(())
}

fn growth(folder: &Path, sample: &Sample) -> Result<()> {
    let mcpu = format!("--mcpu={}", sample.processor);
    let code = fs::read(&sample.text)?;
    let words: String = code.as_chunks().0.iter().map(|&word| format!("{:08x}\n", u32::from_le_bytes(word))).collect();
    let listing = output(command("llvm-objdump-22").arg("-d").arg(&sample.object))?;
    println!("\n| Input | Size, MB | Time, ms | Peak memory, MB |\n| --- | --- | --- | --- |");
    let inputs =
        [("Raw code", &code[..], 10), ("Hex words", words.as_bytes(), 6), ("objdump listing", listing.as_bytes(), 6)];
    for (name, unit, megabytes) in inputs {
        for factor in [1, 10] {
            let content = unit.repeat(factor * (megabytes * 1_000_000 / unit.len()).max(1));
            print_cost(name, gfxlens("disasm").arg(&mcpu), folder, &content)?;
        }
    }
    Ok(())
}

fn analysis(folder: &Path, sample: &Sample) -> Result<()> {
    let (mut theirs, mut ours) = (f64::MAX, f64::MAX);
    for _ in 0..10 {
        theirs = theirs.min(time(command("llvm-objdump-22").arg("-d").arg(&sample.object))?);
        ours = ours.min(time(gfxlens("analyze").arg("--format=json").arg(&sample.object))?);
    }
    println!("\nllvm-objdump -d: {theirs:.0} ms; gfxlens analyze: {ours:.0} ms");
    println!("\n| Input | Size, MB | Time, ms | Peak memory, MB |\n| --- | --- | --- | --- |");
    // Raw code has no symbols, so all of it is one function.
    let code = fs::read(&sample.text)?;
    for copies in [3, 30] {
        let mcpu = format!("--mcpu={}", sample.processor);
        print_cost("One function", gfxlens("analyze").arg(mcpu), folder, &code.repeat(copies))?;
    }
    Ok(())
}

/// Prints a row with the fastest of three runs on `content`, and the peak memory.
fn print_cost(name: &str, program: &Command, folder: &Path, content: &[u8]) -> Result<()> {
    let (input, peak) = (folder.join("large"), folder.join("peak.txt"));
    fs::write(&input, content)?;
    let mut measured = command("time");
    measured.args(["-f", "%M", "-o"]).arg(&peak).arg(program.get_program()).args(program.get_args());
    measured.arg(&input).stdout(Stdio::null());
    let mut fastest = f64::MAX;
    for _ in 0..3 {
        let start = Instant::now();
        ensure!(measured.status().context("GNU time is needed")?.success(), "gfxlens failed on {name}");
        fastest = fastest.min(start.elapsed().as_secs_f64() * 1000.0);
    }
    let peak = fs::read_to_string(peak)?.trim().parse::<f64>()? * 1024.0 / 1e6;
    println!("| {name} | {:.0} | {fastest:.0} | {peak:.0} |", content.len() as f64 / 1e6);
    Ok(fs::remove_file(input)?)
}
