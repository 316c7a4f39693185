//! The tables of waits and hazards. A program that does not analyse code does not carry them.

use super::output::Output;
use crate::spec::Spec;
use crate::text::constant;

pub(super) fn tables(spec: &Spec, out: &mut Output) {
    let (all, mut masks) = (&spec.scheduling, vec![0u64; spec.rows.len()]);
    let mut constants = Vec::new();
    for (bit, (name, rows)) in all.groups.iter().enumerate() {
        rows.iter().for_each(|row| masks[*row] |= 1 << bit);
        constants.push((constant(name), format!("Self(1<<{bit})"), name.as_str()));
    }
    out.constants("scheduling", "Groups", &constants);
    for mask in masks {
        let index = out.index(("scheduling", "GROUP_SETS", "Groups"), format!("Groups({mask})"));
        out.push(("scheduling", "OPCODE_GROUPS", "u8"), index);
    }
    for (rows, set, waits) in &all.waits {
        out.push(("scheduling", "WAITS", "Fact<&[Wait]>"), format!("(&{rows:?},{},{waits})", out.set(*set)));
    }
    for (rows, set, passes) in &all.passes {
        out.push(("scheduling", "PASSES", "Fact<[u8; 2]>"), format!("(&{rows:?},{},{passes:?})", out.set(*set)));
    }
    for (set, rest) in &all.hazards {
        out.push(("scheduling", "HAZARDS", "Hazard"), format!("Hazard{{processors:{},{rest}}}", out.set(*set)));
    }
}
