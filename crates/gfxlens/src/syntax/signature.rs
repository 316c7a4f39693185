//! A form's operands and modifiers in words, for completions and errors.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::isa::form::Form;
use crate::isa::processor::WaveSize;
use crate::isa::slot::{Classes, Extent, Kind, Numbering, Presence, Quirks, RegisterSlot, Slot, Type};
use crate::isa::target::Target;

/// Such as `vdst:v, src0:f32, src1:f32`: each operand's field, and its registers or the type of its value.
pub(crate) fn operands(target: Target, form: &Form) -> String {
    let slots = form.slots().filter(|slot| slot.is_operand());
    slots.map(|slot| operand(slot, form, target)).collect::<Vec<_>>().join(", ")
}

fn operand(slot: &Slot, form: &Form, target: Target) -> String {
    let name = form.tiling().field_at(slot.main().bits()).map_or("", |field| field.name.as_str()).to_ascii_lowercase();
    match &slot.kind {
        Kind::Register(own) if own.numbering == Numbering::Vcc => accepted(own, target),
        Kind::Register(RegisterSlot { extent: Extent::BufferAddress { .. }, .. }) | Kind::Export { .. } => {
            format!("{name}:v|off")
        }
        Kind::Register(RegisterSlot { extent: Extent::ImageData(_), .. }) | Kind::Address(_) => format!("{name}:v[…]"),
        Kind::Register(own) => format!("{name}:{}", register_type(own, target)),
        Kind::Off { .. } => "off".into(),
        Kind::Literal { .. } => "literal".into(),
        Kind::Branch { .. } => "label".into(),
        Kind::Attribute { .. } => "attrN.c".into(),
        Kind::HardwareRegister { .. } => "hwreg(id, offset, size)".into(),
        Kind::Message { .. } => "sendmsg(message)".into(),
        Kind::IndexMode { .. } => "gpr_idx(operands)".into(),
        _ => name,
    }
}

fn register_type(slot: &RegisterSlot, target: Target) -> String {
    let files = [(Classes::VGPR, "v"), (Classes::AGPR, "a")];
    let file = files.into_iter().find(|(class, _)| slot.can_be(*class)).map_or("s", |(_, file)| file);
    match slot.usual_count(target.wave()) {
        ..=2 if slot.can_be(Classes::CONSTANT) => type_name(slot.ty).into(),
        1 => file.into(),
        count => format!("{file}[{count}]"),
    }
}

fn type_name(ty: Type) -> &'static str {
    match ty {
        Type::B16 => "b16",
        Type::F16 => "f16",
        Type::Bf16 => "bf16",
        Type::B32 | Type::Raw32 | Type::Mask => "b32",
        Type::F32 => "f32",
        Type::B64 => "b64",
        Type::F64 => "f64",
        Type::PackedB16 => "2×b16",
        Type::PackedF16 | Type::SplatF16 => "2×f16",
        Type::PackedBf16 => "2×bf16",
        Type::PackedB32 => "2×b32",
        Type::PackedF32 => "2×f32",
    }
}

/// What a register slot takes, in words.
pub(crate) fn accepted(slot: &RegisterSlot, target: Target) -> String {
    if slot.numbering == Numbering::Vcc {
        return if target.wave() == WaveSize::Wave32 { "vcc_lo" } else { "vcc" }.into();
    }
    let kinds = [
        (slot.can_be(Classes::VGPR), "a VGPR"),
        (slot.can_be(Classes::AGPR) || slot.acc.is_present(), "an accumulator register"),
        (slot.can_be(Classes::SGPR), "a scalar register"),
        (slot.can_be(Classes::M0) && !slot.can_be(Classes::SGPR), "m0"),
        (slot.can_be(Classes::NULL) && !slot.can_be(Classes::SGPR), "null"),
        (slot.can_be(Classes::CONSTANT), "an inline constant"),
        (slot.can_be(Classes::LITERAL), "a literal"),
    ];
    let lacks = [(Classes::M0, "m0"), (Classes::EXEC, "exec"), (Classes::NULL, "null")]
        .map(|(flag, name)| (slot.can_be(Classes::SGPR) && !slot.can_be(flag), name));
    let lacks = [&lacks[..], &[(slot.quirks.any(Quirks::NOT_EXEC_HI), "exec_hi")]].concat();
    let join =
        |items: &[(bool, &str)]| items.iter().filter(|item| item.0).map(|item| item.1).collect::<Vec<_>>().join(" or ");
    let (kinds, lacks) = (join(&kinds), join(&lacks));
    if lacks.is_empty() { kinds } else { format!("{kinds}, but not {lacks},") }
}

/// What any operand must be.
pub(crate) fn expected(slot: &Slot, target: Target) -> String {
    match &slot.kind {
        Kind::Register(RegisterSlot { extent: Extent::BufferAddress { .. }, .. }) | Kind::Export { .. } => {
            "a VGPR or off".into()
        }
        Kind::Register(RegisterSlot { extent: Extent::ImageData(_), .. }) | Kind::Address(_) => "VGPRs".into(),
        Kind::Register(own) => accepted(own, target).trim_end_matches(',').into(),
        Kind::Off { .. } => "off".into(),
        Kind::Attribute { .. } => "an attribute such as attr0.x".into(),
        Kind::HardwareRegister { .. } => "hwreg(…) or a number".into(),
        Kind::Message { .. } => "sendmsg(…) or a number".into(),
        Kind::IndexMode { .. } => "gpr_idx(…) or a number".into(),
        _ => "a number".into(),
    }
}

pub(crate) fn modifier(slot: &Slot) -> String {
    let keyword = slot.keyword.as_str();
    match slot.kind {
        Kind::Flag { .. } => keyword.into(),
        Kind::Counter { .. } | Kind::Delay { .. } => format!("{keyword}(…)"),
        Kind::DppControl { .. } => "quad_perm:[…]|row_…".into(),
        Kind::Named(_) if keyword.is_empty() => "mul:2|mul:4|div:2".into(),
        _ if keyword.is_empty() => "a number".into(),
        _ => format!("{keyword}:…"),
    }
}

pub(crate) fn modifiers(form: &Form) -> Vec<String> {
    let is_typed = |slot: &&Slot| {
        !slot.is_operand()
            && slot.presence != Presence::Forbidden
            && !matches!(slot.kind, Kind::Unused { .. } | Kind::Alternative { .. })
    };
    form.slots().filter(is_typed).map(modifier).collect()
}

pub(crate) fn wrong_size(slot: &Slot, typed: &[u8], wanted: &[u8]) -> String {
    let words = |sizes: &[u8]| match sizes {
        [0] => "off".into(),
        [1] => "one register".into(),
        [count] => format!("{count} registers"),
        _ => format!("a list of {} parts, of {sizes:?} registers", sizes.len()),
    };
    let reason = match (&slot.kind, slot.register().map(|own| &own.extent)) {
        (Kind::Address(_), _) => ", given dim and a16",
        (_, Some(Extent::BufferAddress { .. })) => ", given idxen, offen and addr64",
        (_, Some(Extent::ImageData(_))) => ", given dmask, d16 and tfe",
        (_, Some(Extent::Status { .. })) => ", given tfe",
        (_, Some(Extent::Matrix { .. })) => ", given the matrix's format",
        (Kind::Register(own), _) if own.ty == Type::Mask => " at this wave size",
        _ => "",
    };
    format!("this operand must be {}{reason}, not {}", words(wanted), words(typed))
}
