//! What the core's fast paths need to know in advance. None of it changes a result.

use crate::encodings::{Mask, Span, mask};
use crate::forms::{Form, Guard};
use crate::slots::Slot;

/// Most instructions use no modifier. One test finds those, and then only the loud slots need a visit.
pub(crate) struct Quiet {
    /// Holds when every bit outside the loud slots has its usual value.
    pub guard: Guard,
    /// One bit for each slot.
    pub loud: u32,
}

fn overlap(a: Mask, b: Mask) -> bool {
    a.iter().zip(b).any(|(a, b)| a & b != 0)
}

fn union(a: Mask, b: Mask) -> Mask {
    std::array::from_fn(|index| a[index] | b[index])
}

fn present(spans: &[Span]) -> Vec<Span> {
    spans.iter().copied().filter(|span| span.width > 0).collect()
}

/// Whether, without input modifiers, the slot's first field alone gives its operand.
fn is_direct(slot: &Slot) -> bool {
    // A register slot's arguments are its code, three input modifiers, and three that change what the code means.
    let is_plain =
        || present(&slot.args[4..]).is_empty() && !["agpr", "per-wave", "even"].iter().any(|flag| slot.is(flag));
    slot.codec == "Vcc" || slot.codec == "Register" && is_plain()
}

/// The bits that a slot reads in a quiet instruction.
fn slot_mask(slot: &Slot) -> Mask {
    mask(&present(if is_direct(slot) { &slot.args[..slot.args.len().min(1)] } else { &slot.args }))
}

/// Whether a slot prints nothing at its default, and usually has it.
fn is_silent(slot: &Slot) -> bool {
    let is_short = slot.args.iter().map(|span| span.width).sum::<u32>() <= 4;
    let is_optional = !["operand", "always", "required"].iter().any(|flag| slot.is(flag));
    is_optional && (matches!(slot.codec, "Flag" | "Named" | "BitList" | "Unused") || slot.codec == "Number" && is_short)
}

pub(crate) fn quiet(form: &Form) -> Quiet {
    let slots = || (0..).zip(&form.slots);
    // These read bits that are not among their arguments, as does the other half of a dual instruction.
    let is_dual = form.layout.fields.iter().filter(|field| field.is("opcode")).count() > 1;
    if is_dual || form.slots.iter().any(|slot| matches!(slot.codec, "Lanes" | "ImageAddress" | "RayAddress")) {
        let modifiers = form
            .slots
            .iter()
            .filter(|slot| is_direct(slot))
            .map(|slot| present(slot.args.get(1..).unwrap_or_default()));
        let guard = Guard { mask: mask(&modifiers.collect::<Vec<_>>().concat()), ..Guard::default() };
        return Quiet { guard, loud: slots().map(|(index, _)| 1 << index).sum() };
    }
    let selecting = form.layout.fields.iter().filter(|field| field.is("format") || field.is("opcode"));
    let fixed = selecting.fold(form.guard.mask, |all, field| union(all, mask(&field.spans)));
    let read = form.slots.iter().filter(|slot| !is_silent(slot)).map(slot_mask).fold(fixed, union);
    let (mut quiet, mut varying) = (Quiet { guard: Guard::default(), loud: 0 }, fixed);
    for (index, slot) in slots() {
        if is_silent(slot) && !overlap(slot_mask(slot), read) {
            quiet.guard.require(
                &present(&slot.args),
                if slot.codec == "BitList" { slot.default * u32::MAX } else { slot.default },
            );
        } else {
            quiet.loud |= 1 << index;
            varying = union(varying, slot_mask(slot));
        }
    }
    quiet.guard.mask =
        std::array::from_fn(|index| if index < form.layout.dwords as usize { !varying[index] } else { 0 });
    quiet
}

/// A test that holds whenever that of any form but the last does. Where it fails, the last form is the one.
pub(crate) fn any_but_last(family: &[Form]) -> Guard {
    let guards = family[..family.len() - 1].iter().map(|form| form.guard);
    let never = Guard { mask: Mask::default(), value: [1, 0, 0, 0, 0] };
    let shared = guards.reduce(|a, b| {
        let mask: Mask =
            std::array::from_fn(|index| a.mask[index] & b.mask[index] & !(a.value[index] ^ b.value[index]));
        Guard { mask, value: std::array::from_fn(|index| a.value[index] & mask[index]) }
    });
    shared.unwrap_or(never)
}

/// How a direct slot's bits become its operand's code: `(dword.rotate_right(turn) & mask) + base`.
#[derive(Default)]
pub(crate) struct Direct {
    pub dword: u32,
    pub turn: u32,
    pub mask: u32,
    pub base: u32,
    /// Its registers in waves of 32 and of 64; none for a slot that is not direct.
    pub counts: [u32; 2],
}

pub(crate) fn direct(slot: &Slot) -> Direct {
    const VCC: u32 = 106;
    const FIRST_VGPR: u32 = 256;
    match slot.args.first() {
        _ if !is_direct(slot) => Direct::default(),
        None => Direct { base: VCC, counts: [1, 2], ..Direct::default() },
        Some(&Span { low, width }) => {
            let (base, dropped) =
                if slot.is("vgpr") && width < 9 { (FIRST_VGPR, 0) } else { (0, 7u32.saturating_sub(width)) };
            let counts = [slot.count, if slot.ty == "Mask" { 2 } else { slot.count }];
            Direct {
                dword: low / 32,
                turn: low.wrapping_sub(dropped) % 32,
                mask: ((1 << width) - 1) << dropped,
                base,
                counts,
            }
        }
    }
}

/// In the first two dwords: the bits of the fields that can ask for a literal, and the lowest bit of each.
pub(crate) fn literal_fields(sources: &[Span]) -> (u64, u64) {
    let fields = sources.iter().map(|span| ((1 << span.width) - 1) << span.low).sum();
    (fields, sources.iter().map(|span| 1 << span.low).sum())
}
