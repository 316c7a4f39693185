//! The data and the addresses of image instructions, whose sizes follow from other fields.

use super::value::Address;
use crate::decode::Instruction;
use crate::isa::processor::Feature;
use crate::isa::slot::{AddressSlot, Contents, ImageData, ImageParts, RayParts, Texels};
use crate::isa::values::{DIM_FACTS, DimFacts};

pub(crate) fn image_data_size(data: &ImageData, instruction: &Instruction) -> u32 {
    let words = &instruction.words;
    let components = if data.texels == Texels::Gather { 4 } else { words.get(data.dmask).count_ones().max(1) };
    let is_packed = words.get(data.d16) != 0 && !instruction.target.has(Feature::UNPACKED_D16);
    words.get(data.tfe) + if is_packed { components.div_ceil(2) } else { components }
}

/// An address as its fields hold it.
pub(crate) struct AddressShape {
    pub address: Address,
    /// The fields that it needs, which can be more than there are.
    pub wanted_fields: usize,
}

impl AddressShape {
    pub fn of(slot: &AddressSlot, instruction: &Instruction) -> Self {
        let (words, fields) = (&instruction.words, usize::from(slot.fields));
        let has_tuples = instruction.target.has(Feature::PARTIAL_NSA);
        let a16 = words.get(slot.a16) != 0;
        // Each value of an image's address is one register. Those of a ray's are tuples, where a field can name one.
        let (tuples, total) = match slot.contents {
            Contents::Ray(parts) => {
                (Some(ray_values(parts, a16)).filter(|_| has_tuples), ray_values(parts, a16).iter().sum())
            }
            Contents::Image { parts, .. } if slot.is_open() => {
                (None, extras(parts) + count(parts, ImageParts::GRADIENTS) + 1)
            }
            Contents::Image { dim, parts } => (None, Self::image_size(parts, &DIM_FACTS[words.get(dim) as usize], a16)),
        };
        let values = tuples.map_or(total as usize, |tuples| tuples.iter().filter(|size| **size > 0).count());
        let (mut address, mut left) = (Address::default(), total);
        for (index, span) in slot.spans().enumerate().take(values.max(1)) {
            let count = match tuples {
                // LLVM has no tuples of 13 to 15 registers.
                _ if fields == 1 => Some(total).filter(|total| *total <= 12).unwrap_or(16),
                _ if index + 1 == fields && has_tuples => left,
                Some(tuples) => tuples[index],
                None => 1,
            };
            address.push(words.get(span), count);
            left = left.saturating_sub(count);
        }
        Self { address, wanted_fields: if has_tuples || fields == 1 { values.min(fields) } else { values } }
    }

    /// The registers of an image's address.
    pub fn image_size(parts: ImageParts, dim: &DimFacts, a16: bool) -> u32 {
        let components = count(parts, ImageParts::COORDINATES) * dim.coordinates + count(parts, ImageParts::LEVEL);
        let gradients = if parts.any(ImageParts::G16) { dim.gradients.next_multiple_of(2) } else { 2 * dim.gradients };
        extras(parts)
            + count(parts, ImageParts::GRADIENTS) * gradients
            + if a16 { components.div_ceil(2) } else { components }
    }
}

fn count(parts: ImageParts, part: ImageParts) -> u32 {
    parts.any(part).into()
}

/// The values that come before the gradients and coordinates.
fn extras(parts: ImageParts) -> u32 {
    [ImageParts::OFFSET, ImageParts::BIAS, ImageParts::COMPARE].into_iter().map(|part| count(parts, part)).sum()
}

/// The sizes of the node, the extent, the origin, the direction, and its inverse or the index of a child.
fn ray_values(parts: RayParts, a16: bool) -> [u32; 5] {
    let count = |part| u32::from(parts.any(part));
    let last = if parts.any(RayParts::INSTANCE) { 1 + count(RayParts::DUAL) } else { 3 * u32::from(!a16) };
    [1 + count(RayParts::WIDE_NODE), 1 + count(RayParts::INSTANCE), 3, 3, last]
}
