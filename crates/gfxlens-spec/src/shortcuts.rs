//! What the core's fast paths need to know in advance. None of it changes a result.

use crate::bits::{Guard, Mask, Span, mask};
use crate::codes::Codes;
use crate::forms::Form;
use crate::slots::{Kind, Nature, Presence, Register, Slot};
use crate::text::flags;

/// Most instructions use no modifier. One test finds those, and then only the loud slots need a visit.
pub(crate) struct Quiet {
    /// Holds when every bit outside the loud slots has its usual value.
    pub guard: Guard,
    /// One bit for each slot.
    pub loud: u32,
}

pub(crate) const NEVER: Guard = Guard { mask: [0; 5], value: [1, 0, 0, 0, 0] };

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

/// Its slots read more bits than they name. The other half of a dual instruction does.
fn is_sprawling(form: &Form) -> bool {
    let is_dual = form.layout.fields.iter().filter(|field| field.is("opcode")).count() > 1;
    is_dual || form.slots.iter().any(|slot| slot.kind == Kind::Sprawling)
}

pub(crate) fn quiet(form: &Form) -> Quiet {
    let Quiet { guard, loud } = without_modifiers(form);
    // The short way takes the name as it is, and the first loud slots for the operands.
    let is_unusual = form.rules.iter().any(|rule| rule == "older-name")
        || !form.slots.is_sorted_by_key(|slot| !slot.is_operand())
        || !guard.agrees(&form.guard);
    let both = Guard { mask: union(guard.mask, form.guard.mask), value: union(guard.value, form.guard.value) };
    Quiet { guard: if is_unusual { NEVER } else { both }, loud }
}

fn without_modifiers(form: &Form) -> Quiet {
    let slots = || (0..).zip(&form.slots);
    if is_sprawling(form) {
        let registers = form.slots.iter().filter_map(direct_register);
        let modifiers: Vec<Span> = registers.flat_map(|own| own.modifiers.into_iter().chain([own.acc])).collect();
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

/// In the first two dwords: the bits that are input modifiers of loud operands, and mean nothing else.
pub(crate) fn input_modifiers(form: &Form, loud: u32) -> u64 {
    let (mut modifiers, mut others) = (Mask::default(), form.guard.mask);
    for (index, slot) in form.slots.iter().enumerate() {
        match direct_register(slot).filter(|_| loud >> index & 1 == 1) {
            Some(register) => modifiers = union(modifiers, mask(&register.modifiers)),
            None => others = union(others, mask(&slot.spans)),
        }
    }
    (0..2).map(|index| u64::from(modifiers[index] & !others[index]) << (32 * index)).sum()
}

/// The index of the last form that the decoder can pick. Those after one without a test are only ways to type it.
pub(crate) fn usual_form(family: &[Form]) -> usize {
    let is_versioned = |form: &Form| form.rules.iter().any(|rule| rule == "llvm22" || rule == "llvm23");
    family.iter().position(|form| form.guard == Guard::default() && !is_versioned(form)).unwrap_or(family.len() - 1)
}

/// A test that holds whenever that of any of these forms does.
pub(crate) fn any_of(forms: &[Form]) -> Guard {
    let guards = forms.iter().map(|form| form.guard);
    let shared = guards.reduce(|a, b| {
        let mask: Mask =
            std::array::from_fn(|index| a.mask[index] & b.mask[index] & !(a.value[index] ^ b.value[index]));
        Guard { mask, value: std::array::from_fn(|index| a.value[index] & mask[index]) }
    });
    shared.unwrap_or(NEVER)
}

/// The rules that the short way of checking knows, or that are no matter of legality.
const SIMPLE_RULES: &str = "no-suffix padding sets-vgpr-msb one-scalar prefers-long moves llvm22 llvm23 zero-filled \
    zero-offset branches";

/// Whether its operands alone decide if a quiet instruction is legal.
pub(crate) fn is_simple(form: &Form) -> bool {
    !is_sprawling(form) && form.rules.iter().all(|rule| SIMPLE_RULES.split(' ').any(|own| own == rule))
}

/// The core's `Pick`: `(dword.rotate_right(turn) & mask) + base`, with a base for each size of wave.
fn pick(field: Span, dropped: u32, bases: [String; 2]) -> String {
    format!(
        "Pick{{mask:{},bases:[{}],dword:{},turn:{}}}",
        ((1 << field.width) - 1) << dropped,
        bases.map(|base| format!("({base}) as u16")).join(","),
        field.low / 32,
        field.low.wrapping_sub(dropped) % 32,
    )
}

/// The pick that gives these keys whatever the bits are.
pub(crate) fn fixed_pick(keys: [impl ToString; 2]) -> String {
    pick(Span::default(), 0, keys.map(|key| key.to_string()))
}

/// The variant of the core's `Row` for so many registers.
fn row(count: u32) -> Option<&'static str> {
    [(1, "Single"), (2, "Pair"), (4, "Quad")].into_iter().find(|(own, _)| *own == count).map(|(_, row)| row)
}

/// The pick of a register's code.
fn code_pick(register: &Register, rows: [Option<&str>; 2], codes: &Codes) -> Option<String> {
    let (base, dropped) = match register.code.width {
        0 => (codes.first_of("Vcc")?, 0),
        ..9 if register.takes.contains(&"vgpr") => (codes.first_of("Vector")?, 0),
        width => (0, 7u32.saturating_sub(width)),
    };
    Some(pick(register.code, dropped, [rows[0]?, rows[1]?].map(|row| format!("Row::{row}.key({base})"))))
}

/// The picks whose keys give the registers of an operand. `None` if only the long way knows them.
pub(crate) fn register_picks(slot: &Slot, codes: &Codes) -> Option<Vec<String>> {
    let Some(register) = slot.register() else { return (slot.nature != Nature::Registers).then(Vec::new) };
    let switch = |bit: &Span| (bit.width == 1).then(|| pick(*bit, 0, ["SWITCH_KEY"; 2].map(String::from)));
    register.switches.iter().map(switch).chain([code_pick(register, register.usual_counts?.map(row), codes)]).collect()
}

/// A loud slot as the core's `Direct`.
pub(crate) fn direct(form: &Form, slot: &Slot, codes: &Codes) -> String {
    let write = |pick: String, takes: &[&str]| {
        let is_vector = form.suffix != "None" && !slot.is_result;
        let on_bus = flags("Sorts", ["sgpr", "exec", "literal"].into_iter().filter(|_| is_vector));
        format!("Direct{{pick:{pick},takes:{},on_bus:{on_bus}}}", flags("Sorts", takes.iter().copied()))
    };
    let fixed = |key: &str, takes: &[&str]| write(fixed_pick([key; 2]), takes);
    let unknown = || fixed("UNKNOWN_KEY", &[]);
    let Some(register) = direct_register(slot) else {
        return match slot.nature {
            Nature::Registers => unknown(),
            Nature::PlainLiteral => fixed("LITERAL_KEY", &["literal"]),
            Nature::AlwaysLegal if slot.presence != Presence::Forbidden => fixed("INERT_KEY", &["inert"]),
            _ => fixed("INERT_KEY", &[]),
        };
    };
    let row = |count| if count == 1 && register.is_number { Some("Number") } else { row(count) };
    let Some(pick) = register.usual_counts.and_then(|counts| code_pick(register, counts.map(row), codes)) else {
        return unknown();
    };
    let has = |class| register.takes.contains(&class);
    let takes = [
        ("vgpr", has("vgpr")),
        ("odd-vgpr", has("vgpr")),
        ("sgpr", has("sgpr") || register.code.width == 0),
        ("exec", has("exec")),
        ("constant", has("constant") && !register.is_raw),
        ("literal", has("literal")),
    ];
    let takes: Vec<&str> = takes.into_iter().filter(|(_, is_taken)| *is_taken).map(|(sort, _)| sort).collect();
    write(pick, &takes)
}

/// In the first two dwords: the bits of the fields that can ask for a literal, and the lowest bit of each.
pub(crate) fn literal_fields(sources: &[Span]) -> (u64, u64) {
    let fields = sources.iter().map(|span| ((1 << span.width) - 1) << span.low).sum();
    (fields, sources.iter().map(|span| 1 << span.low).sum())
}
