//! Records: bit layouts that are not instructions, such as the kernel descriptor.

use crate::processors::{Machines, Set};
use crate::text::{Error, Fallible, Line, call, constant, number};
use crate::values::Table;

pub(crate) struct Record {
    pub name: String,
    /// The name of each dword.
    pub dwords: Vec<String>,
    pub fields: Vec<RecordField>,
}

pub(crate) struct RecordField {
    pub name: String,
    /// The highest and the lowest bit, counted across the record.
    pub bits: (u32, u32),
    pub set: Set,
    /// A variant of the core's `Reading`.
    pub reading: String,
    pub doc: String,
}

pub(crate) fn parse(lines: &[Line], machines: &Machines, tables: &[Table]) -> Result<Vec<Record>, Error> {
    let (mut records, mut base) = (Vec::<Record>::new(), 0);
    for line in lines {
        let words: Vec<&str> = line.section.iter().map(String::as_str).collect();
        line.read(|| {
            if let (true, ["record", name, dwords]) = (line.is_header, &words[..]) {
                let dwords = vec!["RESERVED".into(); number(dwords)? as usize];
                records.push(Record { name: name.to_string(), dwords, fields: Vec::new() });
                return Ok(());
            }
            let (Some(record), ["dword", numbers, name]) = (records.last_mut(), &words[..]) else {
                return Err("expected `[record NAME DWORDS]`, then `[dword NUMBERS NAME]`".into());
            };
            if !line.is_header {
                return record.add_field(line, base, machines, tables);
            }
            let numbers = numbers.split(',').map(number).collect::<Fallible<Vec<_>>>()?;
            base = 32 * numbers[0];
            for number in numbers {
                *record.dwords.get_mut(number as usize).ok_or("the record is not that long")? = name.to_string();
            }
            Ok(())
        })?;
    }
    Ok(records)
}

impl Record {
    fn add_field(&mut self, line: &Line, base: u32, machines: &Machines, tables: &[Table]) -> Fallible<()> {
        for word in line.words(1) {
            let (set, bits) = word.split_once('=').unwrap_or(("all", &word));
            let (high, low) = bits.split_once(':').unwrap_or((bits, bits));
            let (set, high, low) = (machines.set(set)?, base + number(high)?, base + number(low)?);
            if high < low || high as usize >= 32 * self.dwords.len() || line.column(3).is_empty() {
                return Err("a field needs a range of the record's bits, and a sentence".into());
            }
            let overlaps =
                |other: &&RecordField| other.set.0 & set.0 != 0 && other.bits.1 <= high && low <= other.bits.0;
            if let Some(other) = self.fields.iter().find(overlaps) {
                return Err(format!("it shares bits with {} on some processor", other.name));
            }
            let (name, doc) = (line.column(0).into(), line.column(3).into());
            self.fields.push(RecordField {
                name,
                bits: (high, low),
                set,
                reading: reading(line.column(2), tables)?,
                doc,
            });
        }
        Ok(())
    }
}

fn reading(text: &str, tables: &[Table]) -> Fallible<String> {
    let (name, arguments) = call(text);
    let option = |key: &str, usual: u32| {
        arguments.iter().find_map(|word| word.strip_prefix(key)?.strip_prefix('=')).map_or(Ok(usual), number)
    };
    Ok(match (name, arguments.first()) {
        (
            "flag" | "number" | "vgprs" | "sgprs" | "distance" | "wave32" | "wgp-mode" | "dynamic-stack" | "zero"
            | "ignored",
            None,
        ) => crate::text::variant(name),
        ("count", Some(unit)) => {
            format!("Count{{bias:{},scale:{},unit:{unit:?}}}", option("bias", 0)?, option("scale", 1)?)
        }
        ("named", Some(table)) if tables.iter().any(|own| own.name == *table) => {
            format!("Named(Values::{})", constant(table))
        }
        _ => return Err(format!("`{text}` is not a way to read a field")),
    })
}
