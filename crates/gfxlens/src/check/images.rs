//! What can be wrong with the data and the address of an image instruction.

use super::findings::{Findings, NoteKind};
use super::registers::check_vector;
use crate::isa::slot::{AddressSlot, Alignment, Contents, ImageData, ImageParts, Texels};
use crate::isa::values::DIM_FACTS;
use crate::operand::{AddressShape, Site, image_data_size};

/// `values` is how many an atomic takes.
pub(super) fn check_data(site: Site, data: &ImageData, values: u32, findings: &mut Findings) {
    let mask = site.get(data.dmask);
    let is_atomic_size = || (values..=2 * values + 1).contains(&image_data_size(data, site.instruction));
    if data.texels == Texels::Gather && mask.count_ones() != 1 {
        let mnemonic = site.mnemonic();
        let message =
            format_args!("DMASK is {mask:#x}, but {mnemonic} reads one component of four texels: set exactly one bit.");
        findings.add(NoteKind::ImageMask, data.dmask.bits(), message);
    } else if data.texels == Texels::Atomic && !(matches!(mask, 1 | 3 | 15) && is_atomic_size()) {
        let (mnemonic, narrow, wide) = (site.mnemonic(), (1 << values) - 1, (1 << (2 * values)) - 1);
        let message = format_args!(
            "DMASK is {mask:#x}, but {mnemonic} needs {narrow:#x} for 32-bit data or {wide:#x} for 64-bit data."
        );
        findings.add(NoteKind::ImageMask, data.dmask.bits(), message);
    }
}

pub(super) fn check_address(site: Site, slot: &AddressSlot, findings: &mut Findings) {
    let AddressShape { address, wanted_fields: wanted } = AddressShape::of(slot, site.instruction);
    for (span, part) in slot.spans().zip(address.parts()) {
        findings.carry(&[span]);
        check_vector(site, part, Alignment::ByLength, span, findings);
    }
    let (fields, nsa) = (usize::from(slot.fields), site.form.tiling().marker);
    if is_too_long(site, slot) {
        let message = format_args!("With this DIM the address is longer than any that {} takes.", site.mnemonic());
        findings.add(NoteKind::ImageDimension, slot.dim().bits(), message);
    } else if wanted > fields {
        let message = format_args!("The address has {wanted} registers, but NSA leaves room for {fields}.");
        findings.add(NoteKind::ImageAddress, nsa.bits(), message);
    } else if nsa.is_present() && wanted + 3 < fields {
        let message =
            format_args!("NSA adds a dword that the address does not reach, so the text assembles to a shorter form.");
        findings.add(NoteKind::IgnoredBits, nsa.bits(), message);
    }
    if let Contents::Image { dim, parts } = slot.contents
        && parts.any(ImageParts::MULTISAMPLE)
        && !DIM_FACTS[site.get(dim) as usize].is_multisample
    {
        let message = format_args!("{} needs one of the two MSAA values in DIM.", site.mnemonic());
        findings.add(NoteKind::ImageDimension, dim.bits(), message);
    }
}

/// An array of multisample images has neither samplers nor levels, so opcodes with those have no room for its address.
fn is_too_long(site: Site, slot: &AddressSlot) -> bool {
    let Contents::Image { dim, parts } = slot.contents else { return false };
    let own = AddressShape::image_size(parts, &DIM_FACTS[site.get(dim) as usize], site.is_set(slot.a16));
    let longest = || {
        DIM_FACTS.iter().filter(|dim| !dim.is_multisample).map(|dim| AddressShape::image_size(parts, dim, false)).max()
    };
    // A single tuple may always be as long as the next of 4 and 8 registers.
    let is_round = slot.fields == 1 && own.is_multiple_of(4);
    parts.any(ImageParts::SAMPLED.with(ImageParts::LEVEL)) && Some(own) > longest() && !is_round
}
