//! The tables of lane patterns and matrix layouts. A program that does not ask for them does not carry them.

use super::output::Output;
use crate::spec::Spec;

pub(super) fn tables(spec: &Spec, out: &mut Output) {
    for (first, pattern) in &spec.lanes.dpp {
        out.push(("lanes", "DPP", "(u32, Dpp)"), format!("({first},Dpp::{pattern})"));
    }
    for (rows, pattern) in &spec.lanes.permutes {
        out.push(("lanes", "PERMUTES", "(&[u16], Permute)"), format!("(&{rows:?},Permute::{pattern})"));
    }
    for (rows, pattern) in &spec.lanes.halves {
        out.push(("lanes", "HALVES", "(&[u16], Halves)"), format!("(&{rows:?},Halves::{pattern})"));
    }
    for (rows, set, product) in &spec.lanes.products {
        out.push(("lanes", "PRODUCTS", "Fact<Product>"), format!("(&{rows:?},{},{product})", out.set(*set)));
    }
    for (row, shape) in &spec.lanes.shapes {
        out.push(("lanes", "SHAPES", "(u16, [u8; 3])"), format!("({row},{shape:?})"));
    }
}
