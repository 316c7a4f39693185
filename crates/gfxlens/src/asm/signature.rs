//! A form's operands and modifiers in words, for completions and errors.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::lookup::Candidate;
use crate::codec::describe_register;
use crate::tables::{Codec, Flags, Form, Slot, Type};
use crate::target::{Target, WaveSize};

/// Such as `vdst:v, src0:f32, src1:f32`: each operand's field, and its registers or the type of its value.
pub(crate) fn operands(target: Target, candidate: &Candidate) -> String {
    let slots = candidate.form.slots().filter(|slot| slot.is(Flags::OPERAND));
    slots.map(|slot| operand(slot, candidate.form, target)).collect::<Vec<_>>().join(", ")
}

fn operand(slot: &Slot, form: &Form, target: Target) -> String {
    let field = form.layout().fields().find(|field| field.bits().overlaps(&slot.args[0].bits()));
    let name = field.map_or("", |field| field.name.as_str()).to_ascii_lowercase();
    let is_wave64 = target.wave() == WaveSize::Wave64;
    let count = match slot.ty {
        Type::Mask if is_wave64 => 2,
        _ if is_wave64 && slot.is(Flags::PER_WAVE) => slot.count.div_ceil(2),
        _ => slot.count,
    };
    let file = if slot.is(Flags::VGPR) {
        "v"
    } else if slot.is(Flags::AGPR) {
        "a"
    } else {
        "s"
    };
    match slot.codec {
        Codec::Vcc => describe_register(slot, target),
        Codec::Word => slot.keyword.as_str().into(),
        Codec::Literal => "literal".into(),
        Codec::Branch => "label".into(),
        Codec::Attribute => "attrN.c".into(),
        Codec::HardwareRegister => "hwreg(id, offset, size)".into(),
        Codec::Message => "sendmsg(message)".into(),
        Codec::IndexMode => "gpr_idx(operands)".into(),
        Codec::BufferAddress | Codec::Export => format!("{name}:v|off"),
        Codec::ImageData | Codec::ImageAddress | Codec::RayAddress => format!("{name}:v[…]"),
        _ if !slot.codec.is_register() => name,
        _ if slot.is(Flags::CONSTANT) && count <= 2 => format!("{name}:{}", type_name(slot.ty)),
        _ if count == 1 => format!("{name}:{file}"),
        _ => format!("{name}:{file}[{count}]"),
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

/// What an operand must be.
pub(super) fn expected(slot: &Slot, target: Target) -> String {
    match slot.codec {
        Codec::Word => slot.keyword.as_str().into(),
        Codec::BufferAddress | Codec::Export => "a VGPR or off".into(),
        Codec::ImageData | Codec::ImageAddress | Codec::RayAddress => "VGPRs".into(),
        Codec::Attribute => "an attribute such as attr0.x".into(),
        Codec::HardwareRegister => "hwreg(…) or a number".into(),
        Codec::Message => "sendmsg(…) or a number".into(),
        Codec::IndexMode => "gpr_idx(…) or a number".into(),
        codec if codec.is_register() => describe_register(slot, target).trim_end_matches(',').into(),
        _ => "a number".into(),
    }
}

pub(super) fn modifier(slot: &Slot) -> String {
    let keyword = slot.keyword.as_str();
    match slot.codec {
        Codec::Flag => keyword.into(),
        Codec::Counter | Codec::Delay => format!("{keyword}(…)"),
        Codec::DppControl => "quad_perm:[…]|row_…".into(),
        Codec::Named if keyword.is_empty() => "mul:2|mul:4|div:2".into(),
        _ if keyword.is_empty() => "a number".into(),
        _ => format!("{keyword}:…"),
    }
}

pub(super) fn modifiers(form: &Form) -> Vec<String> {
    let is_typed = |slot: &&Slot| {
        !slot.is(Flags::OPERAND.with(Flags::FORBIDDEN)) && !matches!(slot.codec, Codec::Unused | Codec::Alternative)
    };
    form.slots().filter(is_typed).map(modifier).collect()
}

pub(super) fn wrong_size(slot: &Slot, typed: &[u32], wanted: &[u32]) -> String {
    let words = |sizes: &[u32]| match sizes {
        [0] => "off".into(),
        [1] => "one register".into(),
        [count] => format!("{count} registers"),
        _ => format!("a list of {} parts, of {sizes:?} registers", sizes.len()),
    };
    let reason = match slot.codec {
        Codec::BufferAddress => ", given idxen, offen and addr64",
        Codec::ImageData => ", given dmask, d16 and tfe",
        Codec::ImageAddress | Codec::RayAddress => ", given dim and a16",
        Codec::StatusRegister => ", given tfe",
        Codec::MatrixRegister => ", given the matrix's format",
        _ if slot.ty == Type::Mask || slot.codec == Codec::Vcc => " at this wave size",
        _ => "",
    };
    format!("this operand must be {}{reason}, not {}", words(wanted), words(typed))
}
