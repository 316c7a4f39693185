//! Records: bit layouts that are not instructions, such as descriptors and hardware registers.

use crate::encodings::Block;
use crate::meanings::opcodes;
use crate::opcodes::Row;
use crate::processors::{Machines, Set};
use crate::text::{Error, Fallible, Line, call, constant, expand, number, variant};
use crate::values::Table;

/// What a record's rows can name.
#[derive(Clone, Copy)]
pub(crate) struct Known<'a> {
    pub machines: &'a Machines,
    pub tables: &'a [Table],
    pub blocks: &'a [Block],
    pub rows: &'a [Row],
}

pub(crate) struct Record {
    pub name: String,
    /// The name of each dword; empty where it has none.
    pub dwords: Vec<String>,
    /// The dwords of its short form, or of its only one.
    pub least: u32,
    pub title: String,
    pub set: Set,
    pub doc: String,
    /// Its name in `hwreg()`, if it has one.
    pub hwreg: String,
    pub fields: Vec<RecordField>,
    pub carriers: Vec<Carrier>,
    pub summary: Vec<Summary>,
}

#[derive(Clone)]
pub(crate) struct RecordField {
    pub name: String,
    /// The highest and the lowest bit, counted across the record.
    pub bits: (u32, u32),
    pub set: Set,
    /// A variant of the core's `Reading`.
    pub reading: String,
    pub doc: String,
}

/// An operand that holds the record: its rows, its field, and a field that must be set.
pub(crate) struct Carrier {
    pub opcodes: Vec<usize>,
    pub field: String,
    pub condition: String,
}

pub(crate) struct Summary {
    pub label: String,
    pub set: Set,
    pub condition: String,
    pub text: String,
}

pub(crate) fn parse(lines: &[Line], known: Known) -> Result<Vec<Record>, Error> {
    let mut records = Vec::<Record>::new();
    for line in lines {
        let words: Vec<&str> = line.section.iter().map(String::as_str).collect();
        line.read(|| match (&words[..], line.is_header, records.split_last_mut()) {
            (["record", name, sizes @ ..], true, _) => Record::new(name, sizes).map(|new| records.push(new)),
            (["record", ..], false, Some((record, _))) => record.describe(line, known),
            (["dword", numbers, name], true, Some((record, _))) => record.name_dwords(numbers, name),
            (["same", name, dword], true, Some((record, earlier))) => record.copy(earlier, name, number(dword)?),
            (["bits" | "carriers" | "summary"], true, Some(_)) => Ok(()),
            (["dword", numbers, _], false, Some((record, _))) => {
                record.add_fields(line, 32 * number(numbers.split(',').next().unwrap_or_default())?, known)
            }
            (["bits"], false, Some((record, _))) => record.add_fields(line, 0, known),
            (["carriers"], false, Some((record, _))) => record.add_carriers(line, known),
            (["summary"], false, Some((record, _))) => record.add_summary(line, known),
            _ => Err("expected `[record NAME DWORDS]`, then its dwords or bits, carriers and summary".into()),
        })?;
    }
    Ok(records)
}

impl Record {
    fn new(name: &str, sizes: &[&str]) -> Fallible<Self> {
        let (most, least) = sizes.first().zip(sizes.last()).ok_or("a record needs its number of dwords")?;
        Ok(Self {
            name: name.into(),
            dwords: vec![String::new(); number(most)? as usize],
            least: number(least)?,
            title: String::new(),
            set: Set(0),
            doc: String::new(),
            hwreg: String::new(),
            fields: Vec::new(),
            carriers: Vec::new(),
            summary: Vec::new(),
        })
    }

    fn describe(&mut self, line: &Line, known: Known) -> Fallible<()> {
        [self.title, self.doc, self.hwreg] = [0, 2, 3].map(|column| line.column(column).into());
        self.set = known.machines.set(line.column(1))?;
        let mut names = known.tables.iter().flat_map(|table| &table.values);
        if !self.hwreg.is_empty() && !names.any(|own| own.name == self.hwreg) {
            return Err(format!("there is no hardware register `{}`", self.hwreg));
        }
        Ok(())
    }

    fn name_dwords(&mut self, numbers: &str, name: &str) -> Fallible<()> {
        for index in numbers.split(',') {
            *self.dwords.get_mut(number(index)? as usize).ok_or("the record is not that long")? = name.into();
        }
        Ok(())
    }

    /// Takes the fields of one dword of another record.
    fn copy(&mut self, earlier: &[Record], name: &str, dword: u32) -> Fallible<()> {
        let other = earlier.iter().find(|own| own.name == name).ok_or(format!("there is no record `{name}`"))?;
        let inside = other.fields.iter().filter(|own| own.bits.0 / 32 == dword && own.bits.1 / 32 == dword);
        self.fields.extend(inside.map(|own| RecordField { bits: (own.bits.0 % 32, own.bits.1 % 32), ..own.clone() }));
        Ok(())
    }

    /// A name such as `BYTE{0..3}` stands for fields that follow each other.
    fn add_fields(&mut self, line: &Line, base: u32, known: Known) -> Fallible<()> {
        for (index, name) in (0..).zip(expand(&line.words(0))?) {
            for word in line.words(1) {
                let (set, bits) = word.split_once('=').unwrap_or(("all", &word));
                let (high, low) = bits.split_once(':').unwrap_or((bits, bits));
                let (high, low) = (number(high)?, number(low)?);
                let width = (high + 1).saturating_sub(low);
                let (set, shift) = (Set(known.machines.set(set)?.0 & self.set.0), base + index * width);
                let (bits, doc) = ((high + shift, low + shift), line.column(3).to_owned());
                if !(1..=64).contains(&width) || bits.0 as usize >= 32 * self.dwords.len() || doc.is_empty() {
                    return Err("a field needs a range of the record's bits, and a sentence".into());
                }
                let overlaps =
                    |other: &&RecordField| other.set.0 & set.0 != 0 && other.bits.1 <= bits.0 && bits.1 <= other.bits.0;
                if let Some(other) = self.fields.iter().find(overlaps) {
                    return Err(format!("it shares bits with {} on some processor", other.name));
                }
                let reading = reading(line.column(2), width, known.tables)?;
                self.fields.push(RecordField { name: name.clone(), bits, set, reading, doc });
            }
        }
        Ok(())
    }

    fn add_carriers(&mut self, line: &Line, known: Known) -> Fallible<()> {
        let is_missing = |name: &String| !known.blocks.iter().any(|block| block.has_field(name));
        if let Some(name) = line.words(1).into_iter().chain(line.words(2)).find(is_missing) {
            return Err(format!("no encoding has a field {name}"));
        }
        let (opcodes, condition) = (opcodes(&line.words(0), known.rows)?, line.column(2));
        let carrier = |field| Carrier { opcodes: opcodes.clone(), field, condition: condition.into() };
        self.carriers.extend(line.words(1).into_iter().map(carrier));
        Ok(())
    }

    fn add_summary(&mut self, line: &Line, known: Known) -> Fallible<()> {
        let [label, condition, text] = [0, 2, 3].map(|column| line.column(column).to_owned());
        let set = Set(known.machines.set(line.column(1))?.0 & self.set.0);
        let inside = text.split('{').skip(1).filter_map(|piece| Some(piece.split_once('}')?.0));
        let expressions = inside.chain([condition.as_str()]).chain(is_name(&label).then_some(text.as_str()));
        let words = expressions.flat_map(|own| own.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'));
        for name in words.filter(|word| is_name(word)) {
            let fields = self.fields.iter().filter(|own| own.name == name).map(|own| own.set);
            let derived = self.summary.iter().filter(|own| own.label == name).map(|own| own.set);
            if set.0 & !fields.chain(derived).fold(0, |all, own| all | own.0) != 0 {
                return Err(format!("some of these processors have no `{name}`"));
            }
        }
        self.summary.push(Summary { label, set, condition, text });
        Ok(())
    }
}

/// Whether a word is in capitals, as the names of fields and of derived numbers are.
pub(crate) fn is_name(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && !word.contains(|c: char| c.is_lowercase() || c == ' ')
}

fn reading(text: &str, width: u32, tables: &[Table]) -> Fallible<String> {
    if text.starts_with('"') {
        return Ok(format!("Says({text})"));
    }
    let (name, arguments) = call(text);
    let option = |key: &str| arguments.iter().find_map(|word| word.strip_prefix(key)?.strip_prefix('='));
    let table = |name: &&str| match tables.iter().any(|own| own.name == *name) {
        true => Ok(format!("Values::{}", constant(name))),
        false => Err(format!("there is no table `{name}`")),
    };
    Ok(match (name, &arguments[..]) {
        (
            "flag" | "number" | "vgprs" | "sgprs" | "distance" | "wave32" | "wgp-mode" | "dynamic-stack" | "zero"
            | "ignored",
            [],
        ) => variant(name),
        ("count", [unit, ..]) => {
            let (bias, scale) = (option("bias").map_or(Ok(0), number)?, option("scale").map_or(Ok(1), number)?);
            format!("Count{{bias:{bias},scale:{scale},unit:{unit:?}}}")
        }
        ("named", [_, ..]) => {
            let all = arguments.iter().filter(|word| !word.contains('=')).map(table).collect::<Fallible<Vec<_>>>()?;
            format!("Named{{tables:&[{}],prefix:{:?}}}", all.join(","), option("after").unwrap_or_default())
        }
        ("set", [name]) => format!("Set({})", table(name)?),
        ("fixed", [fraction] | [fraction, "signed"]) => {
            format!("Fixed{{fraction_bits:{},is_signed:{}}}", number(fraction)?, arguments.len() == 2)
        }
        ("float", [exponent, bias, specials] | [exponent, bias, specials, "unsigned"]) => {
            let (exponent, bias, specials) = (number(exponent)?, number(bias)?, variant(specials));
            let fraction = width.saturating_sub(exponent + u32::from(arguments.len() == 3));
            format!(
                "Float(Format{{exponent_bits:{exponent},fraction_bits:{fraction},bias:{bias},specials:Specials::{specials}}})"
            )
        }
        _ => return Err(format!("`{text}` is not a way to read a field")),
    })
}
