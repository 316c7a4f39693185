#![allow(dead_code)] // Each test file uses some of these.

use gfxlens::{Instruction, Target};

/// `gfx1030`, `gfx1030/64` for wave64, and either with `@23` for that version of LLVM.
pub fn target(name: &str) -> Target {
    if let Some(name) = name.strip_suffix("@23") {
        return target(name).with_llvm(gfxlens::Llvm::V23);
    }
    let (cpu, attributes) = name.strip_suffix("/64").map_or((name, ""), |cpu| (cpu, "+wavefrontsize64"));
    Target::parse(cpu).unwrap().with_attributes(attributes).unwrap()
}

pub fn bytes(words: &str) -> Vec<u8> {
    words.split_whitespace().flat_map(|word| u32::from_str_radix(word, 16).unwrap().to_le_bytes()).collect()
}

pub fn words(bytes: &[u8]) -> String {
    let word = |bytes: &[u8]| bytes.iter().rev().map(|byte| format!("{byte:02x}")).collect::<String>();
    bytes.chunks(4).map(word).collect::<Vec<_>>().join(" ")
}

pub fn decode(cpu: &str, words: &str) -> Instruction {
    target(cpu).decode(&bytes(words)).unwrap()
}

/// The instruction that a text assembles to.
pub fn instruction(cpu: &str, text: &str) -> Instruction {
    let assembly = target(cpu).assemble(text);
    assert_eq!(assembly.errors, [], "{text}");
    target(cpu).decode(&assembly.bytes).unwrap()
}
