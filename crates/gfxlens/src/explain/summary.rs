//! What a value amounts to, worked out by the rows of its record's `[summary]`.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::record::{RESERVED, Value};
use super::template::listed;
use crate::isa::record::{Record, Summary};
use crate::isa::target::Target;
use crate::syntax::cursor::Cursor;
use crate::syntax::term::NoSymbols;

/// The label of the rows that say what is wrong.
const WARNING: &str = "Warning";
/// The number that is not zero where a value is like those that drivers and compilers make.
const LIKELY: &str = "LIKELY";

impl Value {
    /// Its address, size, format and the like, each with a label.
    pub fn summary(&self) -> Vec<(&'static str, String)> {
        let rows = self.rows().into_iter().filter(|row| row.label.as_str() != WARNING);
        rows.map(|row| (row.label.as_str(), self.filled(row.text.as_str())))
            .filter(|(_, text)| !text.is_empty())
            .collect()
    }

    /// A sentence on each thing that is wrong with it.
    pub fn warnings(&self) -> Vec<String> {
        let stated = self.rows().into_iter().filter(|row| row.label.as_str() == WARNING);
        let mut all: Vec<String> = stated.map(|row| row.text.as_str().into()).collect();
        let (fields, processor) = (self.fields(), self.target().processor().name());
        let stray = fields.iter().filter(|field| field.name == "RESERVED" && field.value != 0);
        let stray: Vec<String> = stray.map(|field| field.bits.to_string()).collect();
        if !stray.is_empty() {
            all.push(format!(
                "Bits that {processor} does not use are set, in {}.",
                listed(stray.iter().map(String::as_str))
            ));
        }
        let unnamed = fields.iter().filter(|field| field.meaning == RESERVED && self.has_choices(field));
        all.extend(
            unnamed.map(|field| format!("{} is {}, which has no name on {processor}.", field.name, field.value)),
        );
        all
    }

    /// The descriptor that these bytes look like, if they look like one.
    pub fn guess(bytes: &[u8], target: Target) -> Option<Self> {
        let mut values =
            Record::all().filter(|own| own.size() == bytes.len()).filter_map(|own| Self::new(own, bytes, target));
        values.find(|value| value.number(LIKELY).is_some_and(|number| number != 0) && value.warnings().is_empty())
    }

    /// The rows of text that apply.
    fn rows(&self) -> Vec<&'static Summary> {
        let mut rows: Vec<&Summary> = Vec::new();
        for row in self.record().summary(self.target().processor()).filter(|row| !row.is_number) {
            if rows.iter().all(|other| other.label != row.label) && self.applies(row) {
                rows.push(row);
            }
        }
        rows
    }

    fn applies(&self, row: &Summary) -> bool {
        row.condition.as_str().is_empty() || self.evaluate(row.condition.as_str()) != 0
    }

    /// A field, or a number that the summary derives. The fields that a short form lacks are zero.
    fn number(&self, name: &str) -> Option<i64> {
        let (record, processor) = (self.record(), self.target().processor());
        let field = record.fields(processor).find(|field| field.name.as_str() == name);
        field.map(|field| self.read(field).cast_signed()).or_else(|| {
            let row = record.summary(processor).find(|row| row.label.as_str() == name && self.applies(row))?;
            Some(self.evaluate(row.text.as_str()))
        })
    }

    fn evaluate(&self, expression: &str) -> i64 {
        let number =
            Cursor::new(expression, 0, &NoSymbols).integer_with(&|name| self.number(name), i64::MIN..=i64::MAX);
        debug_assert!(number.is_ok(), "{expression}");
        number.unwrap_or(0)
    }

    fn filled(&self, text: &str) -> String {
        let mut pieces = text.split('{');
        let mut out = String::from(pieces.next().unwrap_or_default());
        for (inside, after) in pieces.filter_map(|piece| piece.split_once('}')) {
            let meaning =
                |name| self.named_fields().find(|field| field.name.as_str() == name).map(|own| self.explain(own));
            out += &match (inside.strip_suffix('?'), inside.strip_prefix("hex ")) {
                (Some(name), _) => meaning(name).map(|field| field.meaning).unwrap_or_default(),
                (_, Some(expression)) => format!("{:#x}", self.evaluate(expression)),
                _ if inside == "flags" => {
                    let set = self.named_fields().filter(|field| field.reading().is_flag() && self.read(field) != 0);
                    set.map(|field| field.name.as_str()).collect::<Vec<_>>().join(", ")
                }
                _ => self.evaluate(inside).to_string(),
            };
            out += after;
        }
        out
    }
}
