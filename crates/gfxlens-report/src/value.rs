//! Descriptors and registers, alone or in the waves of a dump.

use gfxlens::record;
use gfxlens_input::Program;
use serde::Serialize;

use crate::dialect::{Bytes, Dialect, Wide};
use crate::row::Field;

/// A value of a record, field by field.
#[derive(Serialize)]
pub struct Value<'a> {
    record: &'static str,
    title: &'static str,
    bytes: Bytes<'a>,
    summary: Vec<Line>,
    warnings: Vec<String>,
    fields: Vec<Field>,
}

#[derive(Serialize)]
struct Line {
    label: &'static str,
    text: String,
}

impl<'a> Value<'a> {
    /// What there is to say of it.
    pub fn new(dialect: Dialect, value: &'a record::Value) -> Value<'a> {
        Value {
            record: value.record().name(),
            title: value.record().title(),
            bytes: Bytes(dialect, value.bytes()),
            summary: value.summary().into_iter().map(|(label, text)| Line { label, text }).collect(),
            warnings: value.warnings(),
            fields: Field::all(dialect, value.fields()),
        }
    }
}

/// A wave of a dump.
#[derive(Serialize)]
pub struct Wave<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pc: Option<Wide>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    values: Vec<Held>,
}

struct Held(Dialect, gfxlens_input::Held);

impl Serialize for Held {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let mut object = serializer.serialize_struct("Held", 2)?;
        object.serialize_field("name", &self.1.name)?;
        match &self.1.value {
            Ok(value) => object.serialize_field("value", &Value::new(self.0, value))?,
            Err(reason) => object.serialize_field("missing", reason)?,
        }
        object.end()
    }
}

impl<'a> Wave<'a> {
    /// One of a program's waves, read for a target.
    pub fn new(
        dialect: Dialect,
        wave: &'a gfxlens_input::Wave,
        program: &Program,
        target: gfxlens::Target,
    ) -> Wave<'a> {
        Wave {
            name: &wave.name,
            pc: wave.pc.map(|pc| Wide(dialect, pc)),
            text: wave.instruction(&program.code, target).map(|instruction| instruction.to_string()),
            values: wave.values(&program.code, target).into_iter().map(|held| Held(dialect, held)).collect(),
        }
    }
}
