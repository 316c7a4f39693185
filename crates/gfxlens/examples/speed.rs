//! Times decoding and printing raw code, for `cargo xtask bench`: `speed CPU FILE`.
//! Prints the number of instructions, and the nanoseconds of the fastest pass.

use std::hint::black_box;
use std::time::Instant;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, processor, file] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: speed CPU FILE".into());
    };
    let (target, code) = (gfxlens::Target::parse(processor)?, std::fs::read(file)?);
    let (mut text, mut fastest) = (Vec::new(), u128::MAX);
    for _ in 0..150 {
        let start = Instant::now();
        for instruction in target.disassemble(black_box(&code)) {
            text.clear();
            instruction.write_text(&mut text);
            black_box(&text);
        }
        fastest = fastest.min(start.elapsed().as_nanos());
    }
    println!("{} {fastest}", target.disassemble(&code).count());
    Ok(())
}
