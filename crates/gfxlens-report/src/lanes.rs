//! The lanes that a cross-lane instruction reads, the places of a matrix product's elements, the bytes and halves
//! that are picked, and truth tables.

use gfxlens::{Fill, Instruction, LaneSource, Matrix};
use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::dialect::optional;

pub(crate) fn add<O: SerializeStruct>(
    object: &mut O,
    instruction: &Instruction,
    scalars: Option<[u32; 2]>,
) -> Result<(), O::Error> {
    optional(object, "lanes", instruction.lanes(scalars).map(|all| all.into_iter().map(Source).collect::<Vec<_>>()))?;
    optional(object, "matrices", Some(instruction.matrices()).filter(|all| !all.is_empty()).map(Matrices))?;
    let selection = |own: gfxlens::Selection| Selection {
        sources: own.sources.into_iter().map(Slice::from).collect(),
        result: own.result.map(Slice::from),
    };
    let selections: Vec<_> = instruction.selections().into_iter().map(selection).collect();
    optional(object, "selections", Some(selections).filter(|all| !all.is_empty()))?;
    optional(object, "truth", instruction.truth_table().map(|own| Truth { table: own.table, formula: own.formula }))
}

#[derive(serde::Serialize)]
struct Truth {
    table: u8,
    formula: String,
}

#[derive(serde::Serialize)]
struct Selection {
    sources: Vec<Slice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Slice>,
}

#[derive(serde::Serialize)]
struct Slice {
    operand: usize,
    text: String,
    bits: [u16; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    neg: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fill: Option<&'static str>,
}

impl From<gfxlens::Slice> for Slice {
    fn from(own: gfxlens::Slice) -> Slice {
        let (neg, fill) = (own.is_negated.then_some(true), own.fill.map(Fill::name));
        Slice { operand: own.operand, text: own.text, bits: [own.bits.high, own.bits.low], neg, fill }
    }
}

/// A lane's number, or a word.
struct Source(LaneSource);

impl Serialize for Source {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            LaneSource::Lane(lane) => serializer.serialize_u8(lane),
            other => serializer.serialize_str(other.name()),
        }
    }
}

struct Matrices(Vec<Matrix>);

impl Serialize for Matrices {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Matrices", self.0.len())?;
        for matrix in &self.0 {
            let places =
                matrix.elements.iter().map(|own| [own.block, own.row, own.column, own.register, own.lane, own.bit]);
            object.serialize_field(matrix.name, &places.collect::<Vec<_>>())?;
        }
        object.end()
    }
}
