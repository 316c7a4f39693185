//! The code that is measured.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::kernels;
use crate::shell::{command, output, run};

const REAL: [(&str, &str); 3] = [("gfx803", "gfx803"), ("gfx90a", "gfx90a:xnack-"), ("gfx1030", "gfx1030")];
const COMPILED: [&str; 2] = ["gfx1100", "gfx1250"];
/// Compiled code is repeated up to the size of the real code.
const SAMPLE_BYTES: usize = 300_000;

/// Code for one processor: a code object, and its raw `.text`.
pub struct Sample {
    pub processor: &'static str,
    pub object: PathBuf,
    pub text: PathBuf,
}

/// rocRAND is the real code: `$GFXLENS_ROCRAND`, or else Debian's package.
pub fn rocrand(folder: &Path) -> Result<PathBuf> {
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

pub fn samples(folder: &Path) -> Result<Vec<Sample>> {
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
