//! Asks clang for the occupancy of kernels of many sizes, and writes its answers for the core's test.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell::{command, output, root};
use crate::tools;

const HEADER: &str = "\
# clang's `; Occupancy:`, written by `cargo xtask occupancy`. A paragraph names targets as LLVM/PROCESSOR/LANES/MODE,
# and then gives their answers as VGPRS,AGPRS,SGPRS,LDS,WORKGROUP=WAVES. VGPRS is the metadata's count, and
# SGPRS the descriptor's before it is rounded up.
";

/// What a kernel is made to use: VGPRs, AGPRs, SGPRs, bytes of LDS, and work-items.
type Case = [u32; 5];

fn cases(processor: &str) -> Vec<Case> {
    let vgprs =
        [24, 25, 29, 33, 41, 48, 49, 57, 64, 65, 73, 81, 84, 85, 96, 97, 121, 128, 129, 145, 169, 193, 217, 256];
    let sgprs = [42, 48, 49, 56, 57, 64, 65, 72, 73, 80, 81, 88, 89, 96, 97, 100, 102];
    let mut cases: Vec<Case> = vgprs.map(|count| [count, 0, 8, 0, 256]).into();
    let most_sgprs = if ["gfx802", "gfx805"].contains(&processor) { 96 } else { u32::MAX };
    cases.extend(sgprs.into_iter().filter(|count| *count <= most_sgprs).map(|count| [8, 0, count, 0, 256]));
    cases.extend([1, 64, 96, 128, 192, 320, 448, 768, 1024].map(|size| [8, 0, 8, 0, size]));
    for size in [64, 192, 256, 1024] {
        cases.extend([1640, 3270, 6553, 8192, 10_900, 13_100, 21_800, 32_768].map(|lds| [8, 0, 8, lds, size]));
    }
    cases.extend([[70, 0, 90, 9000, 128], [130, 0, 30, 20_000, 64], [100, 0, 60, 5000, 512]]);
    if !processor.starts_with("gfx6") {
        cases.extend([32_769, 43_690, 54_600, 65_536].map(|lds| [8, 0, 8, lds, 256]));
    }
    if ["gfx908", "gfx90a", "gfx942", "gfx9-4", "gfx950"].iter().any(|name| processor.starts_with(name)) {
        cases.extend([[8, 65, 8, 0, 256], [61, 3, 8, 0, 256], [128, 129, 8, 0, 256], [256, 242, 8, 0, 256]]);
    }
    if processor.starts_with("gfx125") || processor.starts_with("gfx12-5") {
        cases.extend([257, 337, 512, 513, 1024].map(|count| [count, 0, 8, 0, 128]));
        cases.extend([20_500, 36_000, 46_000, 108_600, 163_840, 327_680].map(|lds| [8, 0, 8, lds, 128]));
    }
    cases
}

fn source(cases: &[Case], features: &str) -> String {
    let kernel = |(index, [vgprs, agprs, sgprs, lds, size]): (usize, &Case)| {
        let last = [('v', vgprs), ('a', agprs), ('s', sgprs)].into_iter().filter(|(_, count)| **count > 0);
        let clobbers: Vec<String> = last.map(|(file, count)| format!("~{{{file}{}}}", count - 1)).collect();
        format!(
            "define amdgpu_kernel void @k{index}() \"amdgpu-flat-work-group-size\"=\"{size},{size}\" \
             \"amdgpu-lds-size\"=\"{lds}\" \"amdgpu-no-implicitarg-ptr\" \"target-features\"=\"{features}\" {{\n\
             call void asm sideeffect \"\", \"{}\"()\nret void\n}}\n",
            clobbers.join(",")
        )
    };
    cases.iter().enumerate().map(kernel).collect()
}

/// The answers in clang's output, a few to a line.
fn answers(assembly: &str, cases: &[Case]) -> Result<String> {
    let values = |key: &str| -> Vec<&str> {
        let value = |line| Some(str::split_once(line, key)?.1.trim());
        assembly.lines().filter_map(value).collect()
    };
    let [waves, vgprs, sgprs] = ["; Occupancy:", " .vgpr_count:", "; NumSGPRsForWavesPerEU:"].map(values);
    ensure!([&waves, &vgprs, &sgprs].iter().all(|all| all.len() == cases.len()), "clang left out some kernels");
    let answer = |(index, [_, agprs, _, lds, size]): (usize, &Case)| {
        format!("{},{agprs},{},{lds},{size}={}", vgprs[index], sgprs[index], waves[index])
    };
    Ok(wrapped(&cases.iter().enumerate().map(answer).collect::<Vec<_>>()))
}

fn wrapped(words: &[String]) -> String {
    words.chunks(6).map(|line| line.join(" ") + "\n").collect()
}

fn processors(mut clang: Command) -> Result<Vec<String>> {
    let listed = clang.args(["-target", "amdgcn-amd-amdhsa", "-nogpulib", "--print-supported-cpus"]).output();
    let listed = listed.context("cannot start clang")?;
    let text = String::from_utf8_lossy(&[listed.stdout, listed.stderr].concat()).into_owned();
    Ok(text.lines().map(str::trim).filter(|name| name.starts_with("gfx")).map(String::from).collect())
}

/// `cargo xtask occupancy`
pub fn regenerate(_: &[String]) -> Result<()> {
    let (scratch, mut groups) = (root().join("target/occupancy.ll"), BTreeMap::<String, Vec<String>>::new());
    for (llvm, clang) in [(22, "clang-22".into()), (23, tools::llvm23()?.join("bin/clang-23"))] {
        for processor in processors(command(&clang))? {
            let modes: &[(u32, &str)] = match &processor[..5] {
                _ if processor.starts_with("gfx125") || processor.starts_with("gfx12-5") => &[(32, "cu")],
                "gfx10" | "gfx11" | "gfx12" | "gfx13" => &[(32, "wgp"), (64, "wgp"), (32, "cu"), (64, "cu")],
                _ => &[(64, "cu")],
            };
            for &(lanes, mode) in modes {
                let (cases, sign) = (cases(&processor), if mode == "cu" { '+' } else { '-' });
                fs::write(&scratch, source(&cases, &format!("+wavefrontsize{lanes},{sign}cumode")))?;
                let flags = ["-target", "amdgcn-amd-amdhsa", "-nogpulib", "-w", "-S", "-o", "-"];
                let assembly = output(command(&clang).args(flags).arg(format!("-mcpu={processor}")).arg(&scratch))?;
                groups
                    .entry(answers(&assembly, &cases)?)
                    .or_default()
                    .push(format!("{llvm}/{processor}/{lanes}/{mode}"));
            }
        }
    }
    let mut groups: Vec<_> = groups.into_iter().map(|(answers, targets)| (targets, answers)).collect();
    groups.sort();
    let mut text = String::from(HEADER);
    groups.iter().try_for_each(|(targets, answers)| write!(text, "\n{}{answers}", wrapped(targets)))?;
    Ok(fs::write(root().join("crates/gfxlens/tests/occupancy.txt"), text)?)
}
