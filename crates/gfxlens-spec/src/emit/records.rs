//! The tables of the bit layouts that are not instructions.

use super::output::Output;
use crate::records::{Carrier, RecordField, Summary, is_name};
use crate::spec::Spec;
use crate::text::constant;

pub(super) fn tables(spec: &Spec, out: &mut Output) {
    let mut constants = Vec::new();
    for (index, record) in spec.records.iter().enumerate() {
        let fields = record.fields.iter().map(|own| field(own, out)).collect();
        let fields = out.run(("records", "RECORD_FIELDS", "RecordField"), fields);
        let dwords = record.dwords.iter().map(|name| out.prose(name)).collect();
        let dwords = out.run(("records", "RECORD_DWORDS", "Prose"), dwords);
        let summary = record.summary.iter().map(|own| summary(own, out)).collect();
        let summary = out.run(("records", "SUMMARIES", "Summary"), summary);
        let [name, title, doc, hwreg] =
            [&record.name, &record.title, &record.doc, &record.hwreg].map(|own| out.prose(own));
        let (set, least) = (out.set(record.set), record.least);
        let item = format!(
            "RecordDef{{name:{name},title:{title},doc:{doc},hwreg:{hwreg},processors:{set},least:{least},\
             fields:{fields},dwords:{dwords},summary:{summary}}}"
        );
        out.push(("records", "RECORDS", "RecordDef"), item);
        for Carrier { opcodes, field, condition } in &record.carriers {
            let item = format!(
                "Carrier{{record:Record({index}),opcodes:&{opcodes:?},field:{field:?},condition:{condition:?}}}"
            );
            out.push(("records", "CARRIERS", "Carrier"), item);
        }
        constants.push((constant(&record.name), format!("Self({index})"), record.title.as_str()));
    }
    out.constants("records", "Record", &constants);
}

fn field(field: &RecordField, out: &mut Output) -> String {
    let (name, doc, set) = (out.prose(&field.name), out.prose(&field.doc), out.set(field.set));
    let (high, low) = field.bits;
    let reading = out.index(("records", "READINGS", "Reading"), format!("Reading::{}", field.reading));
    format!("RecordField{{name:{name},doc:{doc},high:{high},low:{low},processors:{set},reading:{reading}}}")
}

fn summary(row: &Summary, out: &mut Output) -> String {
    let [label, condition, text] = [&row.label, &row.condition, &row.text].map(|own| out.prose(own));
    let (set, is_number) = (out.set(row.set), is_name(&row.label));
    format!("Summary{{label:{label},condition:{condition},text:{text},processors:{set},is_number:{is_number}}}")
}
