//! Compiles tests/kernels with LLVM 22, whose output the tests of the assembler and the file readers expect.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::shell::{command, output, root, run};

/// A name, a processor, and more flags.
const BUILDS: [(&str, &str, &[&str]); 5] = [
    ("gfx700", "gfx700", &[]),
    ("gfx942", "gfx942:xnack-", &[]),
    ("gfx1030-wave64", "gfx1030", &["-mwavefrontsize64"]),
    ("gfx1100", "gfx1100", &[]),
    ("gfx1200", "gfx1200", &[]),
];

/// clang, set to compile the kernels for a processor.
pub fn clang(processor: &str) -> Command {
    let mut clang = command("clang-22");
    clang.args(["-target", "amdgcn-amd-amdhsa", "-nogpulib", "-O2", "-fno-ident", &format!("-mcpu={processor}")]);
    clang.arg(root().join("tests/kernels/kernels.cl"));
    clang
}

/// `cargo xtask kernels`
pub fn regenerate(_: &[String]) -> Result<()> {
    let built = root().join("tests/kernels/built");
    fs::create_dir_all(&built)?;
    for (name, processor, flags) in BUILDS {
        let object = format!("{name}.o");
        run(clang(processor).args(flags).args(["-S", "-o", &format!("{name}.s")]).current_dir(&built))?;
        run(clang(processor).args(flags).args(["-c", "-o", &object]).current_dir(&built))?;
        // LLVM cannot disassemble gfx7, and takes the wave size from its flags alone.
        let features = match processor {
            "gfx700" => continue,
            "gfx1030" => "--mattr=+wavefrontsize64",
            "gfx1100" | "gfx1200" => "--mattr=+real-true16",
            _ => "--mattr=",
        };
        let listing = output(command("llvm-objdump-22").args(["-dz", features, &object]).current_dir(&built))?;
        fs::write(built.join(format!("{name}.objdump")), listing)?;
    }
    let mesa = ["-target", "amdgcn-mesa-mesa3d", "-mwavefrontsize64", "-c", "-o", "mesa.o"];
    run(clang("gfx1030").args(mesa).current_dir(&built))?;
    containers(&built)?;
    small_files(&built)?;
    source_lines(&built)
}

/// `lines.cl` as assembly, as an object with a section for each function, and linked with its DWARF compressed; and
/// llvm-symbolizer's function and line for each dword of the linked functions.
fn source_lines(built: &Path) -> Result<()> {
    let flags = "-target amdgcn-amd-amdhsa -nogpulib -mcpu=gfx942 -O2 -g -fno-ident -ffunction-sections \
        -fdebug-compilation-dir=/src kernels/lines.cl";
    for (kind, name) in [("-S", "lines.s"), ("-c", "lines.o")] {
        let mut clang = command("clang-22");
        run(clang.args(flags.split(' ')).args([kind, "-o"]).arg(built.join(name)).current_dir(root().join("tests")))?;
    }
    let flags = ["-shared", "--compress-debug-sections=zlib", "lines.o", "-o", "lines.co"];
    run(command("ld.lld-22").args(flags).current_dir(built))?;
    let mut addresses = vec![];
    for line in output(command("llvm-nm-22").args(["-nS", "-td", "lines.co"]).current_dir(built))?.lines() {
        if let [start, size, "t" | "T", _] = line.split(' ').collect::<Vec<_>>()[..] {
            let (start, size): (u64, u64) = (start.parse()?, size.parse()?);
            addresses.extend((start..start + size).step_by(4).map(|address| format!("{address:#x}")));
        }
    }
    let flags = ["--no-inlines", "--addresses", "--obj=lines.co"];
    let answers = output(command("llvm-symbolizer-22").args(flags).args(addresses).current_dir(built))?;
    let lines: String = answers.split_terminator("\n\n").map(|answer| answer.replace('\n', " ") + "\n").collect();
    Ok(fs::write(built.join("lines.symbolized"), lines)?)
}

/// A linked code object, a compressed bundle with it and another, and a host library that holds the bundle twice.
fn containers(built: &Path) -> Result<()> {
    run(command("ld.lld-22").args(["-shared", "-s", "gfx1100.o", "-o", "gfx1100.co"]).current_dir(built))?;
    let targets =
        "host-x86_64-unknown-linux-gnu,hipv4-amdgcn-amd-amdhsa--gfx942:xnack-,hipv4-amdgcn-amd-amdhsa--gfx1100";
    let inputs = ["--input=/dev/null", "--input=gfx942.o", "--input=gfx1100.co"];
    let flags = ["--type=o", "--compress", "--output=zstd.hipfb", &format!("--targets={targets}")];
    run(command("clang-offload-bundler-22").args(flags).args(inputs).current_dir(built))?;
    let source = root().join("target/host.s");
    fs::write(&source, ".section .hip_fatbin,\"a\"\n.incbin \"zstd.hipfb\"\n.p2align 8\n.incbin \"zstd.hipfb\"\n")?;
    let flags = ["-triple=x86_64-linux-gnu", "-filetype=obj", "-o", "host.o"];
    run(command("llvm-mc-22").args(flags).arg(source).current_dir(built))
}

/// A code object with data in it, the same inside each kind of container, one with relocations, and a PAL pipeline.
fn small_files(built: &Path) -> Result<()> {
    let scratch = root().join("target/kernels");
    fs::create_dir_all(&scratch)?;
    fs::write(scratch.join("windows.s"), ".section .hip_fatbin,\"dr\"\n.incbin \"zstd.hipfb\"\n")?;
    fs::write(scratch.join("empty.s"), "")?;
    let scratch = scratch.strip_prefix(root())?.display();
    let steps = [
        "llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx11-generic -filetype=obj ../table.s -o table.o".into(),
        "llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx90a -filetype=obj ../call.s -o call.o".into(),
        "llc-22 -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -filetype=obj ../stages.ll -o stages.o".into(),
        "llvm-offload-binary-22 --image=file=table.o,triple=amdgcn-amd-amdhsa,arch=gfx11-generic -o table.offload"
            .into(),
        format!("llvm-mc-22 -triple=x86_64-windows-msvc -filetype=obj ../../../{scratch}/windows.s -o windows.obj"),
        "lld-link-22 /dll /noentry /noimplib /timestamp:0 windows.obj /out:windows.dll".into(),
        format!(
            "llvm-mc-22 -triple=x86_64-linux-gnu -filetype=obj ../../../{scratch}/empty.s -o ../../../{scratch}/empty.o"
        ),
        format!("llvm-ar-22 rcD library.a ../../../{scratch}/empty.o table.o stages.o"),
    ];
    steps.iter().try_for_each(|step: &String| {
        let mut words = step.split(' ');
        run(command(words.next().unwrap_or_default()).args(words).current_dir(built))
    })
}
