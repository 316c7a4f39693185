//! Compiled code as LLVM listed it, and a seeded way to pick from it.

use gfxlens::Target;

const KERNELS: [(&str, &str); 4] = [
    ("gfx942", include_str!("../../../../tests/kernels/built/gfx942.objdump")),
    ("gfx1030", include_str!("../../../../tests/kernels/built/gfx1030-wave64.objdump")),
    ("gfx1100", include_str!("../../../../tests/kernels/built/gfx1100.objdump")),
    ("gfx1200", include_str!("../../../../tests/kernels/built/gfx1200.objdump")),
];

pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

/// The bytes of each instruction in llvm-objdump's listing, without the padding.
fn instructions(listing: &str) -> Vec<Vec<u8>> {
    let words = |line: &str| {
        let words = line.split_once("// ")?.1.split(' ').skip(1).map_while(|word| u32::from_str_radix(word, 16).ok());
        Some(words.flat_map(u32::to_le_bytes).collect())
    };
    listing.lines().filter(|line| !line.contains("s_code_end") && !line.contains("s_nop")).filter_map(words).collect()
}

/// Each target with its instructions.
pub fn kernels() -> [(Target, Vec<Vec<u8>>); 4] {
    KERNELS.map(|(name, listing)| (Target::parse(name).unwrap(), instructions(listing)))
}
