//! Picks the rules that apply to a row.

use super::row::{Draft, Instruction, Placement, Signature, check_trait};
use super::{dual, vector};
use crate::spec::Spec;
use crate::text::Fallible;

/// A signature `A // B` is A as LLVM 22 writes it and B as LLVM 23 does, which gives an opcode the forms of both.
pub(crate) fn placements(row: &Instruction) -> Fallible<Vec<Placement>> {
    let Some((older, newer)) = row.signature.split_once("//") else { return for_one_signature(row) };
    let [older, newer] = [(older, " !llvm22"), (newer, " !llvm23")].map(|(signature, rule)| {
        let mut placements = for_one_signature(&Instruction { signature, ..*row })?;
        placements.iter_mut().flat_map(|own| &mut own.forms).for_each(|form| form.tokens += rule);
        Fallible::Ok(placements)
    });
    let join = |(mut older, newer): (Placement, Placement)| {
        older.forms.extend(newer.forms);
        older
    };
    Ok(older?.into_iter().zip(newer?).map(join).collect())
}

fn for_one_signature(row: &Instruction) -> Fallible<Vec<Placement>> {
    row.traits.iter().try_for_each(|word| check_trait(row.spec, word, &[row.encoding]))?;
    let single = |tokens: String| {
        vec![row.here(vec![Draft { tokens: format!("{tokens} {}", row.trait_tokens(true)), ..Draft::default() }])]
    };
    let Some(signature) = Signature::parse(row.signature)? else {
        let mut words = row.signature.split_whitespace();
        let shape = words.next().filter(|shape| row.spec.shapes.has(shape, row.encoding));
        let shape = shape.ok_or(format!("`{}` is not a shape of {}", row.signature, row.encoding))?;
        return Ok(single(format!("{shape}({})", words.collect::<Vec<_>>().join(","))));
    };
    match row.encoding {
        "SOP1" | "SOP2" | "SOPC" => Ok(single(scalar(&signature))),
        "VOP1" | "VOP2" | "VOPC" | "VOP3" | "VOP3P" => vector::placements(row, &signature),
        "VOPD" | "VOPD3" => dual::placements(row, &signature),
        other => Err(format!("{other} takes a shape, not a signature")),
    }
}

fn scalar(signature: &Signature) -> String {
    let mut tokens: Vec<String> = signature.results.iter().map(|ty| format!("=SDST:{ty}")).collect();
    let mut fields = ["SSRC0", "SSRC1"].into_iter();
    for ty in &signature.sources {
        let field = if ty.is_literal() { None } else { fields.next() };
        tokens.push(field.map_or(format!("literal({})", ty.element), |field| format!("{field}:{ty}")));
    }
    tokens.join(" ")
}

/// The signature that gives an unknown opcode of an encoding its true length.
pub(crate) fn unknown_signature(spec: &Spec, encoding: &str) -> &'static str {
    match encoding {
        "VOP1" => "b32 <- b32",
        "VOP2" | "VOPD" | "VOPD3" => "b32 <- b32 b32",
        "VOPC" => "mask <- b32 b32",
        "VOP3" | "VOP3P" => "b32 <- b32 b32 b32",
        _ if spec.shapes.has("unknown", encoding) => "unknown",
        _ => "none",
    }
}
