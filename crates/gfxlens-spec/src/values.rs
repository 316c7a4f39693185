//! Tables of named values.

use crate::processors::{Machines, Set};
use crate::text::{Error, Line, expand, number};

pub(crate) struct Table {
    pub name: String,
    pub values: Vec<Value>,
    /// For each value from 0, its `key=value` words, where the table has a fifth column.
    pub facts: Vec<Vec<String>>,
}

pub(crate) struct Value {
    pub value: u32,
    pub name: String,
    pub set: Set,
    pub doc: String,
}

pub(crate) fn parse(lines: &[Line], machines: &Machines) -> Result<Vec<Table>, Error> {
    let mut tables: Vec<Table> = Vec::new();
    for line in lines {
        if line.is_header {
            tables.push(Table { name: line.section.join(" "), values: Vec::new(), facts: Vec::new() });
            continue;
        }
        let table = tables.last_mut().ok_or_else(|| line.error("a value comes before any table"))?;
        line.read(|| {
            let (set, facts) = (machines.set(line.column(1))?, line.words(4));
            for (value, name) in (number(line.column(0))?..).zip(expand(&line.words(2))?) {
                table.values.push(Value { value, name, set, doc: line.column(3).into() });
                if !facts.is_empty() && table.facts.len() != value as usize {
                    return Err("the values with facts must count up from 0".into());
                }
                table.facts.extend(Some(facts.clone()).filter(|facts| !facts.is_empty()));
            }
            Ok(())
        })?;
    }
    Ok(tables)
}
