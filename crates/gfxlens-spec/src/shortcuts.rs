//! What the core's fast paths need to know in advance. None of it changes a result.

use crate::bits::{Guard, Mask, Span, mask};
use crate::codes::Codes;
use crate::forms::Form;
use crate::slots::{Kind, Presence, Register, Slot};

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

fn direct_register(slot: &Slot) -> Option<&Register> {
    slot.register().filter(|register| register.is_direct)
}

/// The bits that a slot reads in a quiet instruction.
fn slot_mask(slot: &Slot) -> Mask {
    direct_register(slot).map_or_else(|| mask(&slot.spans), |register| mask(&[register.code]))
}

/// The value at which a slot prints nothing, if it usually has it.
fn silence(slot: &Slot) -> Option<u32> {
    match (&slot.kind, slot.presence) {
        (Kind::Silent(value), Presence::Optional | Presence::Forbidden) => Some(*value),
        _ => None,
    }
}

pub(crate) fn quiet(form: &Form) -> Quiet {
    let slots = || (0..).zip(&form.slots);
    // The other half of a dual instruction reads bits that this form's slots do not name.
    let is_dual = form.layout.fields.iter().filter(|field| field.is("opcode")).count() > 1;
    if is_dual || form.slots.iter().any(|slot| slot.kind == Kind::Sprawling) {
        let modifiers: Vec<Span> =
            form.slots.iter().filter_map(direct_register).flat_map(|own| own.modifiers).collect();
        let guard = Guard { mask: mask(&modifiers), ..Guard::default() };
        return Quiet { guard, loud: slots().map(|(index, _)| 1 << index).sum() };
    }
    let selecting = form.layout.fields.iter().filter(|field| field.is("format") || field.is("opcode"));
    let fixed = selecting.fold(form.guard.mask, |all, field| union(all, mask(&field.spans)));
    let read = form.slots.iter().filter(|slot| silence(slot).is_none()).map(slot_mask).fold(fixed, union);
    let (mut quiet, mut varying) = (Quiet { guard: Guard::default(), loud: 0 }, fixed);
    varying[1] |= form.fillers;
    for (index, slot) in slots() {
        if let Some(value) = silence(slot).filter(|_| !overlap(slot_mask(slot), read)) {
            quiet.guard.require(&slot.spans, value);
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
#[derive(Debug, Default)]
#[allow(dead_code)] // It is read through `Debug`, which writes it as the core's `Direct`.
pub(crate) struct Direct {
    dword: u32,
    turn: u32,
    mask: u32,
    base: u32,
    /// Its registers in waves of 32 and of 64; none for a slot that is not direct.
    counts: [u32; 2],
}

pub(crate) fn direct(slot: &Slot, codes: &Codes) -> Direct {
    let Some(register) = direct_register(slot) else { return Direct::default() };
    let Span { low, width } = register.code;
    let (base, dropped) = match width {
        0 => (codes.first_of("Vcc"), 0),
        ..9 if register.takes.contains(&"vgpr") => (codes.first_of("Vector"), 0),
        _ => (Some(0), 7u32.saturating_sub(width)),
    };
    let Some(base) = base else { return Direct::default() };
    let counts = [register.count, if register.is_mask { 2 } else { register.count }];
    Direct { dword: low / 32, turn: low.wrapping_sub(dropped) % 32, mask: ((1 << width) - 1) << dropped, base, counts }
}

/// In the first two dwords: the bits of the fields that can ask for a literal, and the lowest bit of each.
pub(crate) fn literal_fields(sources: &[Span]) -> (u64, u64) {
    let fields = sources.iter().map(|span| ((1 << span.width) - 1) << span.low).sum();
    (fields, sources.iter().map(|span| 1 << span.low).sum())
}
