//! Makes instructions from the spec: an example of every form, and from each a random walk through its fields.

use fastrand::Rng;
use gfxlens::atlas::{self, Form};
use gfxlens::{Bits, Instruction, Role, Status, Target};

/// Operand codes at which something changes: the ends of each file, the named registers, constants and markers.
const EDGES: &[u64] = &[
    0, 100, 101, 102, 104, 105, 106, 107, 108, 112, 120, 123, 124, 125, 126, 127, 128, 129, 192, 193, 208, 230, 235,
    239, 240, 242, 247, 248, 251, 253, 254, 255, 255, 255, 256, 383, 384, 510, 511,
];
/// Literals that are inline constants in some type, and the ends of ranges.
const LITERALS: &[u64] = &[
    0,
    1,
    64,
    65,
    0x3118,
    0x3c00,
    0x3e22,
    0x3f80,
    0xffff,
    0x1_0001,
    0x3c00_3c00,
    0x3e22_f983,
    0x3f80_0000,
    0x3ff0_0000,
    0x7fff_ffff,
    0x8000_0000,
    0xffff_fff0,
    0xffff_ffff,
    0x3ff0_0000_0000_0000,
    0x1234_5678_0000_0000,
    u64::MAX - 16,
];

/// An example of every opcode of a target with each of its extensions, with the fillers that its assembler writes.
pub fn examples(target: Target) -> Vec<Instruction> {
    let mut forms: Vec<Form> = Vec::new();
    for form in atlas::layouts(target).iter().flat_map(atlas::Layout::forms) {
        if !forms.contains(&form) {
            forms.push(form);
        }
    }
    forms.iter().map(|form| as_assembled(form.example())).collect()
}

/// The same instruction as its text assembles, if that is the same but for its fillers.
pub fn as_assembled(case: Instruction) -> Instruction {
    let again = case.target().decode(&case.target().assemble(&case.to_string()).bytes);
    again.filter(|again| case.status() == Status::Ok && again.size() == case.size()).unwrap_or(case)
}

/// A walk that moves only to legal instructions, so that it stays where most neighbours are legal too.
pub struct Walk {
    start: Instruction,
    here: Instruction,
    fields: Vec<(Bits, Role)>,
}

impl Walk {
    pub fn new(start: Instruction) -> Self {
        Self { start, here: start, fields: Vec::new() }
    }

    /// A neighbour, legal or not, with one or two fields changed.
    pub fn step(&mut self, rng: &mut Rng) -> Instruction {
        if self.fields.is_empty() {
            self.fields = self.here.fields().iter().map(|field| (field.bits, field.role)).collect();
        }
        let mut bytes = [0; Instruction::MAX_SIZE];
        Bits::range(self.here.size() as u16 * 8 + 63, self.here.size() as u16 * 8).write(&mut bytes, literal(rng));
        bytes[..self.here.size()].copy_from_slice(self.here.bytes());
        for _ in 0..rng.usize(1..=2) {
            // Now and then the opcode changes, which finds those that the spec lacks, or a field that should be unused.
            let any = rng.u8(..12) == 0;
            let usual = |(_, role): &&(Bits, Role)| any || !matches!(role, Role::Format | Role::Opcode | Role::Unused);
            if let Some((bits, _)) = rng.choice(self.fields.iter().filter(usual).collect::<Vec<_>>()) {
                let value = value(bits, &bytes, rng);
                bits.write(&mut bytes, value);
            }
        }
        let next = self.here.target().decode(&bytes).unwrap_or(self.here);
        let is_same_kind = next.mnemonic() == self.start.mnemonic() && next.encoding() == self.start.encoding();
        let there = if rng.u8(..40) == 0 {
            self.start
        } else if is_same_kind && next.status() == Status::Ok {
            next
        } else {
            self.here
        };
        if there.size() != self.here.size() || there == self.start || rng.u8(..16) == 0 {
            self.fields.clear();
        }
        self.here = there;
        next
    }
}

fn literal(rng: &mut Rng) -> u64 {
    match rng.u8(..4) {
        0 => LITERALS[rng.usize(..LITERALS.len())],
        1 => rng.u16(..).into(),
        2 => rng.u32(..).into(),
        _ => rng.u64(..),
    }
}

fn value(bits: &Bits, bytes: &[u8], rng: &mut Rng) -> u64 {
    match (bits.width(), rng.u8(..4)) {
        (32.., _) => literal(rng),
        (7..=9, 0) => EDGES[rng.usize(..EDGES.len())],
        (7..=9, 1) => rng.u64(..) & !3 | 256,
        (width, 2) => bits.read(bytes) ^ 1 << rng.u32(..width),
        (10.., 0) => rng.u64(..) & rng.u64(..) & rng.u64(..),
        _ => rng.u64(..),
    }
}
