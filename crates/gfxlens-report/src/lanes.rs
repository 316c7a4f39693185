//! The lanes that a cross-lane instruction reads, and the places of a matrix product's elements.

use gfxlens::{Instruction, LaneSource, Matrix};
use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::dialect::optional;

pub(crate) fn add<O: SerializeStruct>(
    object: &mut O,
    instruction: &Instruction,
    scalars: Option<[u32; 2]>,
) -> Result<(), O::Error> {
    optional(object, "lanes", instruction.lanes(scalars).map(|all| all.into_iter().map(Source).collect::<Vec<_>>()))?;
    optional(object, "matrices", Some(instruction.matrices()).filter(|all| !all.is_empty()).map(Matrices))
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
