//! The two halves of a dual instruction.

use super::{Instruction, Placement, Signature, is_literal};
use crate::slots::Type;

pub(super) fn placements(instruction: &Instruction, signature: &Signature) -> Vec<Placement> {
    let halves = [("x", "X", "OPX"), ("y", "Y", "OPY")].into_iter().filter(|(name, ..)| instruction.has(name, true));
    let placement = |(_, half, opcode_field)| Placement {
        opcode_field,
        ..instruction.here(vec![form(instruction, signature, half)])
    };
    halves.map(placement).collect()
}

fn form(instruction: &Instruction, signature: &Signature, half: &str) -> String {
    let long = instruction.encoding == "VOPD3";
    let vgpr = |ty: &Type| Type { class: "v".into(), ..ty.clone() };
    let parity = if half == "Y" && !long { "parity=VDSTX[0]" } else { "" };
    let mut tokens: Vec<String> =
        signature.results.iter().map(|ty| format!("=VDST{half}:{}({parity})", vgpr(ty))).collect();
    let mut index = 0;
    for ty in &signature.sources {
        let neg =
            if long && (ty.is_float() || ty.has("+neg")) { format!("neg=NEG{half}[{index}]") } else { String::new() };
        tokens.push(match index {
            _ if is_literal(ty) => format!("literal({})", ty.element),
            _ if ty.is_mask() && long => format!("VSRC{half}2:{ty}"),
            _ if ty.is_mask() => "!reads-vcc".into(),
            0 if !long && !instruction.on("literal64") => format!("SRC{half}0:{ty}+stale-lds"),
            0 => format!("SRC{half}0:{ty}({neg})"),
            _ => format!("VSRC{half}{index}:{}({neg})", vgpr(ty)),
        });
        index += usize::from(!is_literal(ty));
    }
    tokens.join(" ") + " " + &instruction.trait_tokens(true)
}
