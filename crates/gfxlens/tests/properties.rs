//! What holds for any bytes on every target. The inputs are seeded: random dwords, and legal code with bits flipped.

use fastrand::Rng;
use gfxlens::{Instruction, Llvm, Processor, Status, Target, WaveSize};

fn targets() -> Vec<Target> {
    let modes =
        |target: Target| [target, target.with_wave(WaveSize::Wave64), target.with_true16(false).with_llvm(Llvm::V23)];
    let mut targets: Vec<Target> = Processor::all().map(Target::new).flat_map(modes).collect();
    let mut seen = std::collections::HashSet::new();
    targets.retain(|target| seen.insert(*target));
    targets
}

/// Random dwords seldom make a legal instruction, so most cases are a fixed one with a few bits flipped.
fn instructions(target: Target, count: usize) -> Vec<Instruction> {
    let mut rng = Rng::with_seed(u64::from(target.processor().elf_machine()) + u64::from(target.wave().lanes()) * 256);
    let mut bytes = [0; Instruction::MAX_SIZE];
    let next = |index: usize| {
        if index.is_multiple_of(4) {
            let sparse = [rng.u128(..), rng.u128(..) & rng.u128(..) & rng.u128(..)][index / 4 % 2];
            bytes[..16].copy_from_slice(&sparse.to_le_bytes());
            bytes[3] = if rng.bool() { rng.u8(0xc0..) } else { rng.u8(..) };
        }
        let instruction = target.decode(&bytes).unwrap();
        if let Some(fixed) = Some(instruction).filter(|_| index.is_multiple_of(4)).and_then(|own| own.reencoded()) {
            bytes[..fixed.size()].copy_from_slice(fixed.bytes());
        }
        let bit = rng.usize(..instruction.size() * 8);
        bytes[bit / 8] ^= 1 << (bit % 8);
        instruction
    };
    (0..count).map(next).collect()
}

#[test]
fn sizes_add_up_to_the_input() {
    let mut rng = Rng::with_seed(1);
    for target in targets() {
        for length in (0..24).chain([1001]) {
            let input: Vec<u8> = (0..length).map(|_| rng.u8(..)).collect();
            let output: Vec<u8> =
                target.disassemble(&input).flat_map(|instruction| instruction.bytes().to_vec()).collect();
            assert_eq!(output, input, "{target:?}");
        }
    }
}

#[test]
fn fields_tile_every_instruction_and_every_cut_of_it() {
    for target in targets() {
        for (index, whole) in instructions(target, 120).into_iter().enumerate() {
            let cut = target.decode(&whole.bytes()[..1 + index % whole.size()]).unwrap();
            for instruction in [whole, cut] {
                let mut covered = vec![0; instruction.size() * 8];
                for field in instruction.fields() {
                    assert!(!field.meaning.is_empty() && !field.doc.is_empty(), "{field:?}");
                    field
                        .bits
                        .ranges()
                        .iter()
                        .flat_map(|range| range.low..=range.high)
                        .for_each(|bit| covered[usize::from(bit)] += 1);
                }
                assert!(covered.iter().all(|count| *count == 1), "{target:?} {:02x?}", instruction.bytes());
            }
        }
    }
}

#[test]
fn tokens_spell_the_text_that_the_fast_path_prints() {
    for target in targets() {
        for instruction in instructions(target, 120) {
            let joined: String = instruction.tokens().into_iter().map(|token| token.text).collect();
            assert_eq!(joined, instruction.to_string(), "{target:?}");
        }
    }
}

#[test]
fn status_ok_means_that_the_text_assembles_back() {
    for target in targets() {
        let legal: Vec<Instruction> =
            instructions(target, 600).into_iter().filter(|case| case.status() == Status::Ok).collect();
        assert!(legal.len() > 100, "{target:?} has only {} legal cases", legal.len());
        let assembly = target.assemble(&legal.iter().map(|case| format!("{case}\n")).collect::<String>());
        assert_eq!(assembly.errors.first().map(|error| (legal[error.line - 1].to_string(), error)), None, "{target:?}");
        for (line, case) in assembly.lines.iter().zip(&legal) {
            assert_eq!(&assembly.bytes[line.bytes.clone()], case.reencoded().unwrap().bytes(), "{target:?}: {case}");
            // Only the 0x80 in a source field of the second dword can differ.
            let changed = case.words().zip(case.reencoded().unwrap().words().collect::<Vec<_>>()).map(|(a, b)| a ^ b);
            assert!(changed.zip([0, 0x0201_0080, 0, 0, 0]).all(|(bits, fillers)| bits & !fillers == 0), "{case}");
        }
    }
}

#[test]
fn notes_agree_with_the_status_and_a_fix_has_none() {
    for target in targets() {
        for instruction in instructions(target, 40) {
            let notes = instruction.notes();
            assert_eq!(notes.iter().map(|note| note.status).max().unwrap_or(Status::Ok), instruction.status());
            assert!(
                notes
                    .iter()
                    .flat_map(|note| note.bits.ranges())
                    .all(|range| usize::from(range.high) < instruction.size() * 8)
            );
            if let Some(fixed) = instruction.fix() {
                assert_eq!((fixed.status(), fixed.mnemonic()), (Status::Ok, instruction.mnemonic()));
            }
        }
    }
}
