//! The nearest encoding that has nothing wrong with it.

use alloc::vec::Vec;

use super::Status;
use crate::bits::{Bits, Words};
use crate::decode::Instruction;
use crate::operand::FIRST_VGPR;
use crate::tables::Rules;

/// A field up to this wide is tried at every value; a wider one only one flip away, and at zero.
const SEARCHED_WIDTH: u32 = 9;

impl Instruction {
    /// The nearest encoding of the same instruction whose status is `Ok`, if this one's is not and one is found.
    ///
    /// Its size can differ. Notes are mended one by one, each by changing the fewest of the bits that it blames.
    pub fn fix(&self) -> Option<Self> {
        let mut current = Some(*self).filter(|own| own.is_known() && own.status() != Status::Ok)?;
        // Each step leaves fewer notes, so this ends.
        while current.status() != Status::Ok {
            current = current.mend_one()?;
        }
        Some(current)
    }

    /// What the text assembles to, where it does.
    pub fn reencoded(&self) -> Option<Self> {
        match self.status() {
            Status::Ok => Some(*self),
            Status::Invalid => None,
            _ => self.target.assemble_instruction(&self.text()),
        }
    }

    fn mend_one(&self) -> Option<Self> {
        let notes = self.notes();
        let is_better = |other: &Self| other.mnemonics().eq(self.mnemonics()) && other.notes().len() < notes.len();
        let decode = |words: Words| self.target.decode(words.bytes());
        let same_text = decode(self.tidied()).filter(is_better).or_else(|| self.reencoded().filter(is_better));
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
        let mut sources =
            self.layout_fields().filter(|field| field.name.as_str() == "SRC0").map(|field| field.spans[0]);
        let (marker, real, mut words) = (sources.next()?, sources.next()?, self.words);
        words.set(marker, FIRST_VGPR + words.get(real));
        self.target.decode(words.bytes()).filter(|_| self.forms().any(|form| form.rules.any(Rules::UNSUPPORTED)))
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
