//! Tables of named values.

use crate::processors::{Machines, Set};
use crate::text::{Error, Fallible, Line, number};

pub(crate) struct Table {
    pub name: String,
    pub values: Vec<Value>,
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
            tables.push(Table { name: line.section.join(" "), values: Vec::new() });
            continue;
        }
        let table = tables.last_mut().ok_or_else(|| line.error("a value comes before any table"))?;
        line.read(|| {
            let set = machines.set(line.column(1))?;
            let names = line.words(2).iter().map(|word| expand(word)).collect::<Fallible<Vec<_>>>()?.concat();
            for (value, name) in (number(line.column(0))?..).zip(names) {
                table.values.push(Value { value, name, set, doc: line.column(3).into() });
            }
            Ok(())
        })?;
    }
    Ok(tables)
}

/// The names that `a{1..3}` or `a{X,Y}` stands for.
fn expand(word: &str) -> Fallible<Vec<String>> {
    let Some((stem, endings)) = word.strip_suffix('}').and_then(|word| word.split_once('{')) else {
        return Ok(vec![word.into()]);
    };
    Ok(match endings.split_once("..") {
        Some((first, last)) => (number(first)?..=number(last)?).map(|index| format!("{stem}{index}")).collect(),
        None => endings.split(',').map(|ending| format!("{stem}{ending}")).collect(),
    })
}
