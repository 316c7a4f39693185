//! The rows of instructions, and the aliases that the assembler takes.

use crate::processors::{Machines, Set};
use crate::text::{Error, Fallible, Line, number};

/// A column of the form `usual ; set: other ; …`, in which the last clause that applies wins.
pub(crate) struct Varying(Vec<(Set, String)>);

impl Varying {
    fn parse(text: &str, machines: &Machines) -> Fallible<Self> {
        let clause = |(index, clause): (usize, &str)| {
            let (set, value) = if index == 0 { Some(("all", clause)) } else { clause.split_once(':') }
                .ok_or(format!("`{}` needs a set and a colon", clause.trim()))?;
            Ok((machines.set(set.trim())?, value.trim().to_string()))
        };
        text.split(';').enumerate().map(clause).collect::<Fallible<_>>().map(Self)
    }

    pub fn on(&self, processor: usize) -> &str {
        self.0.iter().rfind(|(set, _)| set.has(processor)).map_or("", |(_, value)| value)
    }

    pub fn values(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(_, value)| value.as_str())
    }
}

pub(crate) struct Number {
    pub set: Set,
    /// The encodings to try; a processor has one of them.
    pub encodings: Vec<String>,
    pub opcode: u32,
    /// A trait that this number alone has.
    pub own_trait: Option<String>,
}

pub(crate) struct Row {
    pub line: Line,
    pub name: Varying,
    pub signature: Varying,
    pub numbers: Vec<Number>,
    pub traits: Vec<(Set, String)>,
    /// Those of its section, then its own.
    effects: Vec<(Set, String)>,
}

impl Row {
    pub fn traits(&self, processor: usize) -> Vec<String> {
        words_on(&self.traits, processor)
    }

    pub fn effects(&self, processor: usize) -> Vec<String> {
        words_on(&self.effects, processor)
    }
}

fn words_on(words: &[(Set, String)], processor: usize) -> Vec<String> {
    words.iter().filter(|(set, _)| set.has(processor)).map(|(_, word)| word.clone()).collect()
}

/// Words that each hold everywhere, or for the set after their `@`.
fn words_with_sets(text: &str, machines: &Machines) -> Fallible<Vec<(Set, String)>> {
    let split = text.split_whitespace().map(|word| word.split_once('@').unwrap_or((word, "all")));
    split.map(|(word, set)| Ok((machines.set(set)?, word.into()))).collect()
}

pub(crate) fn parse(lines: &[Line], machines: &Machines) -> Result<Vec<Row>, Error> {
    lines.iter().filter(|line| !line.is_header).map(|line| line.read(|| row(line, machines))).collect()
}

fn row(line: &Line, machines: &Machines) -> Fallible<Row> {
    let mut numbers = Vec::new();
    for word in line.words(2) {
        let (set, opcode) = word.split_once('=').ok_or(format!("expected `set=opcode`, not `{word}`"))?;
        let (encodings, opcode) = match opcode.split_once(':') {
            Some((encoding, opcode)) => (vec![encoding.into()], opcode),
            None => (line.section.clone(), opcode),
        };
        let (opcode, own_trait) =
            opcode.split_once('+').map_or((opcode, None), |(opcode, own)| (opcode, Some(own.into())));
        numbers.push(Number { set: machines.set(set)?, encodings, opcode: number(opcode)?, own_trait });
    }
    let traits = words_with_sets(line.column(3), machines)?;
    let effects = words_with_sets(&format!("{} {}", line.section_text, line.column(4)), machines)?;
    let (name, signature) = (Varying::parse(line.column(0), machines)?, Varying::parse(line.column(1), machines)?);
    Ok(Row { line: line.clone(), name, signature, numbers, traits, effects })
}

pub(crate) struct Alias {
    pub line: Line,
    pub alias: String,
    pub name: String,
    pub set: Set,
}

pub(crate) fn parse_aliases(lines: &[Line], machines: &Machines) -> Result<Vec<Alias>, Error> {
    let alias = |line: &Line| {
        let set = line.read(|| machines.set(line.column(2)))?;
        Ok(Alias { line: line.clone(), alias: line.column(0).into(), name: line.column(1).into(), set })
    };
    lines.iter().map(alias).collect()
}
