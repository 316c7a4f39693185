//! Instructions on which the tests hold each short way to its long one.

use alloc::vec::Vec;

use super::Instruction;
use crate::isa::bits::Words;
use crate::isa::encoding::encodings;
use crate::isa::form::FORMS;
use crate::isa::processor::{Generation, WaveSize};
use crate::isa::target::Target;

/// The codes at which the tables change their answers, and literals that are or are not inline constants.
const CODES: [u32; 16] = [0, 100, 101, 102, 106, 107, 124, 125, 126, 127, 128, 242, 248, 254, 255, 511];
const LITERALS: [u32; 8] = [0, 64, 65, 0x3f80_0000, 0x4f80_0000, 0x3e22_f983, 0xffff_fff0, 0xffff_ffef];

/// Each form of each generation, quiet but for some input modifiers, with several sets of operands.
pub(crate) fn quiet_cases() -> impl Iterator<Item = Instruction> {
    let (mut rng, mut cases) = (fastrand::Rng::with_seed(1), Vec::new());
    let usual = Generation::all().map(|generation| Target::new(generation.representative()));
    for target in usual.flat_map(|target| [target, target.with_wave(WaveSize::Wave64)]) {
        for encoding in encodings(target.processor()) {
            for (number, entry) in encoding.opcodes.all() {
                for form in entry.family.forms().flat_map(|form| [&FORMS[usize::from(form)]; 3]) {
                    let mut words = Words::default();
                    // Sparse bits make aligned registers and small constants; dense ones make the faults.
                    let sparse = rng.bool();
                    words.bytes_mut().fill_with(|| rng.u8(..) & if sparse { rng.u8(..) } else { 255 });
                    for slot in form.slots().filter_map(|slot| slot.register()) {
                        CODES.get(rng.usize(..48)).inspect(|code| words.set(slot.code, **code));
                    }
                    LITERALS
                        .get(rng.usize(..16))
                        .inspect(|own| words.set_word(form.plan().literal_index.into(), **own));
                    [&form.plan().quiet, form.guard(), &encoding.guard].iter().for_each(|own| own.impose(&mut words));
                    let modifiers = if rng.u8(..3) == 0 { form.plan().modifiers & rng.u64(..) } else { 0 };
                    (0..2).for_each(|at| words.set_word(at, words.word(at) | (modifiers >> (32 * at)) as u32));
                    words.split(&encoding.opcodes.field, number);
                    cases.extend(target.decode(words.bytes()));
                }
            }
        }
    }
    cases.into_iter()
}
