//! Times decoding raw code, for `cargo xtask bench`: `speed text|registers CPU FILE`.
//! Prints the number of instructions, and the nanoseconds of the fastest pass.

use std::hint::black_box;
use std::time::Instant;

use gfxlens::{Instruction, Target};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, work, processor, file] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: speed text|registers CPU FILE".into());
    };
    let (target, code, mut text) = (Target::parse(processor)?, std::fs::read(file)?, Vec::new());
    let time = if work == "text" {
        fastest(target, &code, |instruction| {
            text.clear();
            instruction.write_text(&mut text);
            black_box(&text);
        })
    } else {
        fastest(target, &code, |instruction| {
            black_box(instruction.reads().ranges());
            black_box(instruction.writes().ranges());
        })
    };
    println!("{} {time}", target.disassemble(&code).count());
    Ok(())
}

#[inline(never)]
fn fastest(target: Target, code: &[u8], mut work: impl FnMut(&Instruction)) -> u128 {
    let pass = |_| {
        let start = Instant::now();
        for instruction in target.disassemble(black_box(code)) {
            work(&instruction);
        }
        start.elapsed().as_nanos()
    };
    (0..150).map(pass).min().unwrap_or_default()
}
