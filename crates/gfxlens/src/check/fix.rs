//! The nearest encoding that has nothing wrong with it.

use alloc::vec::Vec;

use super::findings::Status;
use crate::decode::Instruction;
use crate::isa::bits::{Bits, Words};
use crate::isa::codes::FIRST_VGPR;
use crate::isa::form::Rules;
use crate::isa::slot::Slot;

/// A field up to this wide is tried at every value; a wider one only one flip away, and at zero.
const SEARCHED_WIDTH: u32 = 9;

impl Instruction {
    /// Mends the notes one by one. `reencoded` says what an instruction's text assembles to.
    pub(crate) fn mended(&self, reencoded: fn(&Self) -> Option<Self>) -> Option<Self> {
        let mut current = Some(*self).filter(|own| own.is_known() && own.status() != Status::Ok)?;
        // Each step leaves fewer notes, so this ends.
        while current.status() != Status::Ok {
            current = current.mend_one(reencoded)?;
        }
        Some(current)
    }

    fn mend_one(&self, reencoded: fn(&Self) -> Option<Self>) -> Option<Self> {
        let notes = self.notes();
        let is_better = |other: &Self| other.mnemonics().eq(self.mnemonics()) && other.notes().len() < notes.len();
        let decode = |words: Words| self.target.decode(words.bytes());
        let same_text = decode(self.tidied()).filter(is_better).or_else(|| reencoded(self).filter(is_better));
        same_text.or_else(|| self.without_extension().filter(is_better)).or_else(|| {
            notes.iter().find_map(|note| {
                let changed = |value| {
                    let mut words = self.words;
                    note.bits.write(words.bytes_mut(), value);
                    decode(words)
                };
                self.values_near(note.bits)
                    .into_iter()
                    .filter_map(changed)
                    .find(|other| other.size <= self.size && is_better(other))
            })
        })
    }

    /// For SDWA or DPP on an opcode that has neither: the plain form, with the VGPR that the extension names.
    fn without_extension(&self) -> Option<Self> {
        let form = self.forms().find(|form| form.rules.any(Rules::UNSUPPORTED))?;
        let source = form.slots().find(|slot| slot.is_operand() && !slot.is_result).and_then(Slot::register)?;
        let mut words = self.words;
        words.set(form.tiling().marker, FIRST_VGPR + words.get(source.code));
        self.target.decode(words.bytes())
    }

    /// Other values for some bits, the fewest flips away first, and among those the lowest flips first.
    fn values_near(&self, bits: Bits) -> Vec<u64> {
        let (own, width) = (bits.read(self.bytes()), bits.width().min(63));
        if width > SEARCHED_WIDTH {
            return [0].into_iter().chain((0..width).map(|bit| own ^ 1 << bit)).collect();
        }
        let with_flips = |flips| (0..1u64 << width).filter(move |mask| mask.count_ones() == flips);
        (1..=width).flat_map(with_flips).map(|mask| own ^ mask).collect()
    }
}
