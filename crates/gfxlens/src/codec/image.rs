//! The data and the addresses of image instructions, whose sizes follow from other fields.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Coder, Register, Site};
use crate::asm::{Encoder, Fault};
use crate::bits::Span;
use crate::check::{Code, Findings};
use crate::operand::FIRST_VGPR;
use crate::print::Printer;
use crate::tables::{Codec, Feature, Flags, Slot};

// The arguments of the data.
const DMASK: usize = 1;
const D16: usize = 2;
const TFE: usize = 3;

pub(super) fn data_size(site: Site) -> u32 {
    let components = if site.slot.is(Flags::GATHER) { 4 } else { site.arg(DMASK).count_ones().max(1) };
    let is_packed = site.is_set(D16) && !site.target().has(Feature::UNPACKED_D16);
    site.arg(TFE) + if is_packed { components.div_ceil(2) } else { components }
}

pub(super) fn check_data(site: Site, findings: &mut Findings) {
    let (mask, operands) = (site.arg(DMASK), u32::from(site.slot.count));
    if site.slot.is(Flags::GATHER) && mask.count_ones() != 1 {
        let message = format_args!(
            "DMASK is {mask:#x}, but {} reads one component of four texels: set exactly one bit.",
            site.mnemonic()
        );
        findings.add(Code::ImageMask, site.bits(DMASK), message);
    }
    let (narrow, wide) = ((1 << operands) - 1, (1 << (2 * operands)) - 1);
    if site.slot.is(Flags::ATOMIC)
        && !(matches!(mask, 1 | 3 | 15) && (operands..=2 * operands + 1).contains(&data_size(site)))
    {
        let message = format_args!(
            "DMASK is {mask:#x}, but {} needs {narrow:#x} for 32-bit data or {wide:#x} for 64-bit data.",
            site.mnemonic()
        );
        findings.add(Code::ImageMask, site.bits(DMASK), message);
    }
}

// The arguments of an address.
const FIRST: usize = 0;
const DIM: usize = 1;
const A16: usize = 2;
const SECOND: usize = 3;
/// A fifth field that does not follow the fourth.
const FIFTH: usize = 4;

/// For each value of DIM: how many coordinates an image has, and how many of them have gradients.
const DIMENSIONS: [(u32, u32); 8] = [(1, 1), (2, 2), (3, 3), (3, 2), (2, 1), (3, 2), (3, 2), (4, 2)];

const VOLUME: u32 = 2;

pub(crate) fn is_multisample(dim: u32) -> bool {
    dim >= 6
}

/// The fields that can each name a part of the address.
pub(super) fn address_spans(slot: &Slot) -> Vec<Span> {
    let span = |index| match index {
        0 => slot.args[FIRST],
        4 if slot.args[FIFTH].is_present() => slot.args[FIFTH],
        _ => slot.args[SECOND].nth(index - 1),
    };
    (0..slot.count.into()).map(span).collect()
}

/// The sizes of the values that an address holds, in order.
fn values(site: Site) -> Vec<u32> {
    let (slot, a16) = (site.slot, site.is_set(A16));
    let count = |flag| u32::from(slot.is(flag));
    if slot.codec == Codec::RayAddress {
        // The node, the extent, the origin, the direction, and its inverse or the index of a child.
        let mut values = [1 + count(Flags::WIDE_NODE), 1 + count(Flags::INSTANCE), 3, 3].to_vec();
        values.extend(if slot.is(Flags::INSTANCE) { Some(1 + count(Flags::DUAL)) } else { Some(3).filter(|_| !a16) });
        return values;
    }
    if !slot.args[DIM].is_present() {
        // The resource decides the size, so LLVM shows the least that the opcode can have.
        return [extras(slot) + count(Flags::GRADIENTS) + 1].into();
    }
    alloc::vec![1; address_size(slot, DIMENSIONS[site.arg(DIM) as usize], a16) as usize]
}

fn address_size(slot: &Slot, (coordinates, axes): (u32, u32), a16: bool) -> u32 {
    let count = |flag| u32::from(slot.is(flag));
    let components = count(Flags::COORDINATES) * coordinates + count(Flags::LEVEL);
    let gradients = count(Flags::GRADIENTS) * if slot.is(Flags::G16) { axes.next_multiple_of(2) } else { 2 * axes };
    extras(slot) + gradients + if a16 { components.div_ceil(2) } else { components }
}

/// The values that come before the gradients and coordinates.
fn extras(slot: &Slot) -> u32 {
    [Flags::OFFSET, Flags::BIAS, Flags::COMPARE].into_iter().map(|flag| u32::from(slot.is(flag))).sum()
}

/// An array of multisample images has neither samplers nor levels, so opcodes with those have no room for its address.
fn is_too_long(site: Site) -> bool {
    let slot = site.slot;
    let is_limited = slot.is(Flags::SAMPLED.with(Flags::LEVEL));
    let size = |dim: u32, a16| address_size(slot, DIMENSIONS[dim as usize], a16);
    let own = size(site.arg(DIM), site.is_set(A16));
    // A single tuple may always be as long as the next of 4 and 8 registers.
    let is_round = slot.count == 1 && own % 4 == 0;
    slot.codec == Codec::ImageAddress && is_limited && own > size(VOLUME, false) && !is_round
}

/// How many registers each field names, and how many fields the address wants.
fn parts(site: Site) -> (Vec<u32>, usize) {
    let (mut values, fields) = (values(site), usize::from(site.slot.count));
    let total: u32 = values.iter().sum();
    let has_tuples = site.target().has(Feature::PARTIAL_NSA);
    if fields == 1 {
        // LLVM has no tuples of 13 to 15 registers.
        return ([if total > 12 { 16 } else { total }].into(), 1);
    } else if !has_tuples {
        values = alloc::vec![1; total as usize];
    }
    let wanted = values.len();
    if wanted > fields {
        let rest = values.drain(fields - 1..).sum();
        values.push(if has_tuples { rest } else { 1 });
    }
    (values, if has_tuples { wanted.min(fields) } else { wanted })
}

fn registers(site: Site) -> impl Iterator<Item = (Span, Register)> {
    let pairs = address_spans(site.slot).into_iter().zip(parts(site).0);
    pairs.map(move |(span, count)| (span, Register::vgprs(site.instruction.words.get(span), count)))
}

/// The fields of the last dword that an address of this form must reach; none where the fields are always there.
fn least_fields(site: Site) -> usize {
    let is_extension = site.form.layout().blocks().count() > 1;
    if is_extension { usize::from(site.slot.count) - 3 } else { 0 }
}

pub(super) struct Address;

impl Coder for Address {
    fn print(&self, site: Site, out: &mut Printer) {
        let registers: Vec<_> = registers(site).collect();
        let is_list = registers.len() > 1;
        for (index, (_, register)) in registers.into_iter().enumerate() {
            out.str(if index > 0 {
                ", "
            } else if is_list {
                "["
            } else {
                ""
            });
            register.print(site, out);
        }
        out.str(if is_list { "]" } else { "" });
    }

    fn check(&self, site: Site, findings: &mut Findings) {
        for (span, register) in registers(site) {
            findings.carry(&[span]);
            register.check_vector(site, span, findings);
        }
        let (wanted, fields) = (parts(site).1, usize::from(site.slot.count));
        let nsa = site
            .form
            .layout()
            .fields()
            .find(|field| field.name.as_str() == "NSA")
            .map(|field| field.bits())
            .unwrap_or_default();
        if is_too_long(site) {
            let message = format_args!("With this DIM the address is longer than any that {} takes.", site.mnemonic());
            findings.add(Code::ImageDimension, site.bits(DIM), message);
        } else if wanted > fields {
            let message = format_args!("The address has {wanted} registers, but NSA leaves room for {fields}.");
            findings.add(Code::ImageAddress, nsa, message);
        } else if wanted < least_fields(site) {
            let message = format_args!(
                "NSA adds a dword that the address does not reach, so the text assembles to a shorter form."
            );
            findings.add(Code::IgnoredBits, nsa, message);
        }
    }

    fn parse(&self, slot: &'static Slot, encoder: &mut Encoder) -> Result<bool, Fault> {
        let (spans, mut sizes) = (address_spans(slot), Vec::new());
        let is_list = (spans.len() > 1 || slot.args[A16].is_present()) && encoder.text.eat('[');
        for span in &spans {
            let register = encoder.text.register(encoder.target)?.map(|(register, _)| register);
            let Some(register) = register.filter(|register| register.code >= FIRST_VGPR && !register.acc) else {
                return Ok(false);
            };
            encoder.put(*span, register.code - FIRST_VGPR)?;
            sizes.push(register.count);
            if !is_list || sizes.len() == spans.len() || !encoder.text.eat(',') {
                break;
            }
        }
        // Without DIM nothing in the instruction says how large the address is.
        if slot.args[DIM].is_present() || slot.codec == Codec::RayAddress {
            encoder.expect_sizes(slot, sizes);
        }
        if is_list { encoder.text.expect(']') } else { Ok(true) }
    }

    fn meaning(&self, site: Site, arg: usize) -> String {
        let is_open = site.slot.codec == Codec::ImageAddress && !site.slot.args[DIM].is_present();
        let text = registers(site).nth(arg).map(|(_, register)| register.text(site)).unwrap_or_default();
        if is_open { format!("{text}, and as many more as the image needs") } else { text }
    }

    fn sizes(&self, site: Site) -> Option<Vec<u32>> {
        Some(parts(site).0)
    }
}
