//! The operand codes: which register or constant each stands for.

use crate::processors::{Machines, Set};
use crate::text::{Error, Fallible, Line, expand, number, variant};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// A variant of the core's `RegisterFile`, and the number in it.
    Register(String, u32),
    Integer(i32),
    /// An index into `Codes::floats`.
    Float(usize),
    Literal,
    Literal64,
}

/// A register that is written by a name of its own.
#[derive(PartialEq)]
pub(crate) struct Named {
    pub file: String,
    pub number: u32,
    pub name: String,
    /// With the register after it.
    pub pair: String,
    pub alias: String,
    pub doc: String,
}

pub(crate) struct Float {
    /// As a 32-bit and as a 64-bit operand.
    pub texts: [String; 2],
    /// As a half, a bfloat16, a float and a double.
    pub bits: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Codes {
    pub all: Vec<(u32, Set, Meaning)>,
    pub named: Vec<Named>,
    pub floats: Vec<Float>,
}

impl Codes {
    pub fn parse(lines: &[Line], machines: &Machines) -> Result<Self, Error> {
        let mut codes = Self::default();
        for line in lines.iter().filter(|line| !line.is_header) {
            line.read(|| codes.add_line(line, machines))?;
        }
        Ok(codes)
    }

    fn add_line(&mut self, line: &Line, machines: &Machines) -> Fallible<()> {
        let (first, set) = (number(line.column(0))?, machines.set(line.column(1))?);
        let meanings = match (line.section.join(" ").as_str(), line.column(2)) {
            ("registers", _) => self.registers(line)?,
            ("integers", range) => integers(range).ok_or(format!("`{range}` is not a range such as 0..64"))?,
            ("floats", _) => vec![self.float(line)?],
            ("literals", "32") => vec![Meaning::Literal],
            ("literals", "64") => vec![Meaning::Literal64],
            _ => return Err("expected a row of [registers], [integers], [floats] or [literals]".into()),
        };
        for (code, meaning) in (first..).zip(meanings) {
            if self.all.iter().any(|(other, others, _)| *other == code && others.0 & set.0 != 0) {
                return Err(format!("code {code} has two meanings on some processor"));
            }
            self.all.push((code, set, meaning));
        }
        Ok(())
    }

    fn registers(&mut self, line: &Line) -> Fallible<Vec<Meaning>> {
        let (file, first) = line.column(2).split_once(' ').unwrap_or((line.column(2), "0"));
        let (file, first, names, aliases) = (variant(file), number(first)?, expand(&line.words(3))?, line.words(5));
        // The registers of the numbered files need no sentence, and no name but their number.
        for (index, name) in names.iter().enumerate().filter(|_| !line.column(6).is_empty()) {
            let pair = if index == 0 { line.column(4) } else { "" }.into();
            let (alias, doc) = (aliases.get(index).cloned().unwrap_or_default(), line.column(6).into());
            let named =
                Named { file: file.clone(), number: first + index as u32, name: name.clone(), pair, alias, doc };
            if !self.named.contains(&named) {
                self.named.push(named);
            }
        }
        Ok((first..).take(names.len()).map(|number| Meaning::Register(file.clone(), number)).collect())
    }

    fn float(&mut self, line: &Line) -> Fallible<Meaning> {
        let (texts, bits) = (line.words(2), line.words(3));
        let (Some(short), Some(long), 4) = (texts.first(), texts.last(), bits.len()) else {
            return Err("a float needs its text, and its bits in four formats".into());
        };
        self.floats.push(Float { texts: [short.clone(), long.clone()], bits });
        Ok(Meaning::Float(self.floats.len() - 1))
    }

    pub fn on(&self, code: u32, processor: usize) -> Option<&Meaning> {
        self.all.iter().find(|(own, set, _)| *own == code && set.has(processor)).map(|(.., meaning)| meaning)
    }

    /// The code that stands for this wherever one does.
    pub fn fixed(&self, meaning: &Meaning) -> Option<u32> {
        let mut codes = self.all.iter().filter(|(.., own)| own == meaning).map(|(code, ..)| *code);
        codes.next().filter(|first| codes.all(|code| code == *first))
    }

    /// The same for the first register of a file.
    pub fn first_of(&self, file: &str) -> Option<u32> {
        self.fixed(&Meaning::Register(file.into(), 0))
    }
}

/// `0..64` or `-1..-16`, in that order.
fn integers(range: &str) -> Option<Vec<Meaning>> {
    let (first, last) = range.split_once("..")?;
    let (first, last): (i32, i32) = (first.parse().ok()?, last.parse().ok()?);
    Some((0..=(last - first).abs()).map(|step| Meaning::Integer(first + step * (last - first).signum())).collect())
}
