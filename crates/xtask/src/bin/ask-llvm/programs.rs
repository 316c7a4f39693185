//! The programs that answer for each version of LLVM.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use gfxlens::{Llvm, Target};

#[derive(Clone, Copy, PartialEq)]
pub enum Job {
    Assemble,
    Disassemble,
}

/// A program that reads lines on its standard input, and answers as llvm-mc does.
pub fn command(target: Target, job: Job) -> Result<Command> {
    let (cpu, wave) = (target.processor().name(), format!("+wavefrontsize{}", target.wave().lanes()));
    let features: Vec<&str> = [wave.as_str()].into_iter().chain(target.true16().then_some("+real-true16")).collect();
    let mut command;
    if target.llvm() == Llvm::V22 {
        command = Command::new("llvm-mc-22");
        command.args(["-triple=amdgcn", &format!("-mcpu={cpu}"), &format!("-mattr={}", features.join(","))]);
        command.arg(if job == Job::Assemble { "-show-encoding" } else { "-disassemble" });
    } else if job == Job::Assemble {
        command = Command::new(llvm23()?.join("bin/clang-23"));
        command.args(["-cc1as", "-triple", "amdgcn", "-target-cpu", cpu, "-filetype", "asm", "-show-encoding"]);
        command.args(features.iter().flat_map(|feature| ["-target-feature", feature])).args(["-o", "-", "-"]);
    } else {
        command = Command::new(disassembler23()?);
        command.args([cpu, &features.join(",")]);
    }
    command.env("LLVM_DISABLE_SYMBOLIZATION", "1");
    Ok(command)
}

fn llvm23() -> Result<PathBuf> {
    let folder = PathBuf::from(std::env::var_os("GFXLENS_LLVM23").unwrap_or_default());
    ensure!(
        folder.join("bin/clang-23").is_file(),
        "LLVM 23 is needed: `micromamba create -p {} -c conda-forge clang-23`, or set GFXLENS_LLVM23",
        folder.display()
    );
    Ok(folder)
}

/// That package has no llvm-mc, so `disassemble.c` is built against its library, once for each run.
fn disassembler23() -> Result<&'static Path> {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    if let Some(program) = BUILT.get() {
        return Ok(program);
    }
    let (libraries, program) = (llvm23()?.join("lib"), std::env::current_exe()?.with_file_name("disassemble-23"));
    let mut compiler = Command::new("cc");
    compiler
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/src/bin/ask-llvm/disassemble.c"))
        .arg(libraries.join("libLLVM.so.23.1"));
    compiler.args([&format!("-Wl,-rpath,{}", libraries.display()), "-Wl,--allow-shlib-undefined", "-O1", "-o"]);
    ensure!(compiler.arg(&program).status().context("cannot run cc")?.success(), "disassemble.c did not compile");
    Ok(BUILT.get_or_init(|| program))
}
