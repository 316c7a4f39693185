//! The two halves of a dual instruction.

use super::row::{Capabilities, Draft, Instruction, Placement, Signature, Trait};
use crate::slots::Type;
use crate::text::Fallible;

pub(super) fn placements(row: &Instruction, signature: &Signature) -> Fallible<Vec<Placement>> {
    let can = Capabilities::of(row)?;
    let halves = [(Trait::X, "X"), (Trait::Y, "Y")].into_iter().enumerate().filter(|(_, (own, _))| row.has(*own, true));
    Ok(halves
        .map(|(table, (_, half))| Placement { table, ..row.here(vec![form(row, signature, half, &can)]) })
        .collect())
}

fn form(row: &Instruction, signature: &Signature, half: &str, can: &Capabilities) -> Draft {
    let long = row.encoding == "VOPD3";
    let vgpr = |ty: &Type| Type { class: "v".into(), ..ty.clone() };
    let parity = if half == "Y" && !long { "parity=VDSTX[0]" } else { "" };
    let mut tokens: Vec<String> =
        signature.results.iter().map(|ty| format!("=VDST{half}:{}({parity})", vgpr(ty))).collect();
    let mut index = 0;
    for ty in &signature.sources {
        let neg =
            if long && (ty.is_float() || ty.has("+neg")) { format!("neg=NEG{half}[{index}]") } else { String::new() };
        tokens.push(match index {
            _ if ty.is_literal() => format!("literal({})", ty.element),
            _ if ty.is_mask() && long => format!("VSRC{half}2:{ty}"),
            _ if ty.is_mask() => String::new(),
            0 if !long && !can.literal64 => format!("SRC{half}0:{ty}+stale-lds"),
            0 => format!("SRC{half}0:{ty}({neg})"),
            _ => format!("VSRC{half}{index}:{}({neg})", vgpr(ty)),
        });
        index += usize::from(!ty.is_literal());
    }
    let effects = if !long && signature.sources.iter().any(Type::is_mask) { "reads(vcc)" } else { "" };
    Draft { tokens: tokens.join(" ") + " " + &row.trait_tokens(true), effects: effects.into() }
}
