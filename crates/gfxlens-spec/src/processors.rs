//! Generations, processors and features, and the notation for sets of processors.

use std::collections::HashMap;

use crate::text::{Error, Fallible, Line, number};

/// Processors, one bit for each in the order of the spec.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Set(pub u128);

impl Set {
    pub fn has(self, processor: usize) -> bool {
        self.0 >> processor & 1 == 1
    }
}

/// A number that differs among processors, written `gfx6-7=4 gfx8+=8`. The last set that applies wins.
#[derive(Clone, Default)]
pub(crate) struct Numbers(Vec<(Set, u32)>);

impl Numbers {
    pub fn on(&self, processor: usize) -> Option<u32> {
        self.0.iter().rfind(|(set, _)| set.has(processor)).map(|(_, number)| *number)
    }
}

/// A size or a count of the hardware.
pub(crate) struct Limit {
    pub name: String,
    pub numbers: Numbers,
    pub doc: String,
}

pub(crate) struct Generation {
    pub name: String,
    pub title: String,
    pub representative: usize,
    sets: Vec<String>,
}

pub(crate) struct Processor {
    pub name: String,
    pub generation: usize,
    pub elf_machine: u32,
    pub features: Vec<String>,
    pub aliases: String,
    pub products: String,
    /// The generic target whose code it runs.
    pub generic: Option<usize>,
}

/// A GPU that is read as its nearest processor.
pub(crate) struct Relative {
    pub names: String,
    pub processor: usize,
    pub elf_machine: Option<u32>,
    pub limits: String,
}

pub(crate) struct Feature {
    pub name: String,
    pub set: Set,
    pub doc: String,
}

#[derive(Default)]
pub(crate) struct Machines {
    pub generations: Vec<Generation>,
    pub processors: Vec<Processor>,
    pub relatives: Vec<Relative>,
    pub features: Vec<Feature>,
    pub limits: Vec<Limit>,
    /// The first and last generation of each name that a range can start or end with.
    spans: HashMap<String, (usize, usize)>,
}

impl Machines {
    pub fn parse(lines: &[Line]) -> Result<Self, Error> {
        let section = |name: &'static str| lines.iter().filter(move |line| !line.is_header && line.section == [name]);
        let mut machines = Self::default();
        for (index, line) in section("generations").enumerate() {
            let representative = section("processors").position(|row| row.column(0) == line.column(3));
            let representative = representative.ok_or_else(|| line.error("the representative is not a processor"))?;
            for name in line.words(1) {
                machines.spans.entry(name).or_insert((index, index)).1 = index;
            }
            let (name, title) = (line.column(0).into(), line.column(2).into());
            machines.generations.push(Generation { name, title, representative, sets: line.words(1) });
        }
        for line in section("processors") {
            let processor = line.read(|| machines.processor(line))?;
            if let Some(name) = processor.features.iter().find(|f| section("features").all(|row| row.column(0) != *f)) {
                return Err(line.error(format!("there is no feature `{name}`")));
            }
            machines.processors.push(processor);
        }
        for line in section("generics") {
            let generic = line.read(|| machines.index_of(line.column(0)))?;
            for name in line.words(1) {
                let member = line.read(|| machines.index_of(&name))?;
                if machines.processors[member].generic.replace(generic).is_some() {
                    return Err(line.error(format!("{name} has a generic target already")));
                }
            }
        }
        for line in section("relatives") {
            let relative = line.read(|| machines.relative(line))?;
            machines.relatives.push(relative);
        }
        for line in section("features") {
            let name = line.column(0).to_string();
            let whole = line.read(|| machines.set(line.column(1)))?;
            let set = Set(whole.0 | machines.those(|processor| processor.features.contains(&name)).0);
            machines.features.push(Feature { name, set, doc: line.column(2).into() });
        }
        for line in section("limits") {
            let numbers = line.read(|| machines.numbers(&line.words(1)))?;
            if let Some(index) = (0..machines.processors.len()).find(|index| numbers.on(*index).is_none()) {
                return Err(line.error(format!("{} has no value", machines.processors[index].name)));
            }
            machines.limits.push(Limit { name: line.column(0).into(), numbers, doc: line.column(2).into() });
        }
        Ok(machines)
    }

    fn processor(&self, line: &Line) -> Fallible<Processor> {
        if self.processors.len() == u128::BITS as usize {
            return Err("a set holds at most 128 processors".into());
        }
        let generation = self.generations.iter().position(|generation| generation.name == line.column(1));
        Ok(Processor {
            name: line.column(0).into(),
            generation: generation.ok_or(format!("there is no generation `{}`", line.column(1)))?,
            elf_machine: number(line.column(2))?,
            features: line.words(3),
            aliases: line.column(4).into(),
            products: line.column(5).into(),
            generic: None,
        })
    }

    fn relative(&self, line: &Line) -> Fallible<Relative> {
        Ok(Relative {
            names: line.column(0).into(),
            processor: self.index_of(line.column(1))?,
            elf_machine: Some(line.column(2)).filter(|text| !text.is_empty()).map(number).transpose()?,
            limits: line.column(3).into(),
        })
    }

    fn index_of(&self, name: &str) -> Fallible<usize> {
        self.processors.iter().position(|own| own.name == name).ok_or(format!("there is no processor `{name}`"))
    }

    fn those(&self, test: impl Fn(&Processor) -> bool) -> Set {
        Set(self.processors.iter().enumerate().map(|(index, processor)| u128::from(test(processor)) << index).sum())
    }

    /// Reads a set: terms joined by `,`, where `!` takes a term away and `&` intersects two.
    pub fn set(&self, text: &str) -> Fallible<Set> {
        let mut set = 0;
        for term in text.split(',').filter(|term| !term.is_empty()) {
            let mut members = u128::MAX;
            for factor in term.trim_start_matches('!').split('&') {
                members &= self.factor(factor).ok_or(format!("`{factor}` is not a set of processors"))?.0;
            }
            set = if term.starts_with('!') { set & !members } else { set | members };
        }
        Ok(Set(set))
    }

    pub fn numbers(&self, words: &[String]) -> Fallible<Numbers> {
        let pair = |word: &String| {
            let (set, value) = word.split_once('=').ok_or(format!("expected `set=number`, not `{word}`"))?;
            Ok((self.set(set)?, number(value)?))
        };
        words.iter().map(pair).collect::<Fallible<_>>().map(Numbers)
    }

    /// Whether a processor has a feature that the rules ask for.
    pub fn has(&self, feature: &str, processor: usize) -> Fallible<bool> {
        let found = self.features.iter().find(|own| own.name == feature);
        found.map(|own| own.set.has(processor)).ok_or(format!("there is no feature `{feature}`"))
    }

    fn factor(&self, text: &str) -> Option<Set> {
        if let Some(feature) = self.features.iter().find(|feature| feature.name == text) {
            return Some(feature.set);
        }
        let span = |name: &str| self.spans.get(name).or_else(|| self.spans.get(&format!("gfx{name}"))).copied();
        let (first, last) = if text == "all" {
            (0, usize::MAX)
        } else if let Some(from) = text.strip_suffix('+') {
            // CDNA is a branch: nothing after it descends from it.
            let first = span(from)?.0;
            let branches = self.generations[first].sets.iter().any(|name| name == "cdna");
            (first, if branches { span("cdna")?.1 } else { usize::MAX })
        } else if let Some((from, to)) = text.split_once('-') {
            Some((span(from)?.0, span(to)?.1)).filter(|(first, last)| first <= last)?
        } else {
            *self.spans.get(text)?
        };
        Some(self.those(|processor| (first..=last).contains(&processor.generation)))
    }

    /// The first processor that no set can tell from this one.
    pub fn first_alike(&self, processor: usize) -> usize {
        let key = |processor: &Processor| (processor.generation, processor.features.clone());
        self.processors.iter().position(|other| key(other) == key(&self.processors[processor])).unwrap_or(processor)
    }
}
