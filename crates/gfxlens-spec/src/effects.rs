//! What one form does: a list of plain effect tokens, checked and tied to the form's operands.

use std::collections::BTreeSet;

use crate::bits::Guard;
use crate::encodings::Layout;
use crate::slots::Slot;
use crate::text::{Fallible, call, number};

/// Each word for a unit, and its variant of the core's `Class`.
const UNITS: [(&str, &str); 9] = [
    ("salu", "ScalarAlu"),
    ("valu", "VectorAlu"),
    ("matrix", "Matrix"),
    ("smem", "ScalarMemory"),
    ("vmem", "VectorMemory"),
    ("lds", "Lds"),
    ("export", "Export"),
    ("wait", "Wait"),
    ("control", "Control"),
];
const FLOWS: [&str; 4] = ["branch", "jump", "call", "end"];
pub(crate) const COUNTERS: &str = "vm vs lgkm exp load store sample bvh km ds async tensor x";

/// The implicit registers: each one's variant of `RegisterFile`, and its size in waves of 32 and of 64.
const IMPLICIT: [(&str, &str, [u32; 2]); 7] = [
    ("scc", "Scc", [1, 1]),
    ("m0", "M0", [1, 1]),
    ("vcc", "Vcc", [1, 2]),
    ("exec", "Exec", [1, 2]),
    ("exec32", "Exec", [1, 1]),
    ("exec64", "Exec", [2, 2]),
    ("flat_scratch", "FlatScratch", [2, 2]),
];

/// The variants of the core's `Access`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Access {
    Read,
    Write,
    ReadWrite,
    PartialWrite,
}

/// How an operand in the text is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Usage {
    pub access: Access,
    /// Which of its registers are written, as a variant of the core's `Portion`.
    pub portion: &'static str,
    /// M0 is added to its number.
    pub is_indexed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Implicit {
    pub file: &'static str,
    pub counts: [u32; 2],
    pub access: Access,
}

/// The effects of a form while `guard` holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Effects {
    pub guard: Guard,
    /// A variant of the core's `Class`; empty until a token names the unit.
    pub class: &'static str,
    /// Empty where the next instruction follows.
    pub flow: &'static str,
    pub counters: BTreeSet<&'static str>,
    /// One for each operand.
    pub usages: Vec<Usage>,
    pub implicit: Vec<Implicit>,
}

impl Effects {
    /// `None` if a test among the tokens can never hold in this form.
    pub fn build(tokens: &[String], layout: &Layout, form: &Guard, slots: &[Slot]) -> Fallible<Option<Self>> {
        let operands: Vec<&Slot> = slots.iter().filter(|slot| slot.is_operand()).collect();
        let usual = |slot: &&Slot| Usage {
            access: if slot.is_result { Access::Write } else { Access::Read },
            portion: "All",
            is_indexed: false,
        };
        let mut effects = Self { usages: operands.iter().map(usual).collect(), ..Self::default() };
        for token in tokens {
            let (verb, names) = call(token);
            if let Some((field, value)) = token.split_once('=') {
                let (spans, value) = (layout.resolve(field)?, number(value)?);
                if spans.is_empty() && value != 0 {
                    return Ok(None);
                }
                effects.guard.require(&spans, value);
            } else if names.is_empty() {
                effects.add_word(verb)?;
            }
            for name in names {
                if verb == "raises" {
                    let counter = COUNTERS.split(' ').find(|own| *own == name);
                    effects.counters.insert(counter.ok_or(format!("there is no counter `{name}`"))?);
                } else if name.starts_with(char::is_uppercase) {
                    let spans = layout.resolve(name)?;
                    let is_there = |slot: &Slot| {
                        slot.spans.first().is_some_and(|main| spans.iter().any(|span| span.contains(*main)))
                    };
                    for (usage, _) in effects.usages.iter_mut().zip(&operands).filter(|(_, slot)| is_there(slot)) {
                        usage.change(verb)?;
                    }
                } else {
                    effects.add_implicit(verb, name)?;
                }
            }
        }
        Ok(Some(effects).filter(|effects| effects.guard.agrees(form)))
    }

    pub fn reads(&self, file: &str) -> bool {
        self.implicit.iter().any(|own| own.file == file && own.access != Access::Write)
    }

    fn add_word(&mut self, word: &str) -> Fallible<()> {
        match (UNITS.iter().find(|(name, _)| *name == word), FLOWS.iter().find(|name| **name == word)) {
            (Some((_, class)), _) => self.class = class,
            (_, Some(flow)) => self.flow = flow,
            _ => return Err(format!("`{word}` is not an effect")),
        }
        Ok(())
    }

    fn add_implicit(&mut self, verb: &str, name: &str) -> Fallible<()> {
        let found = IMPLICIT.iter().find(|(own, ..)| *own == name);
        let &(_, file, counts) = found.ok_or(format!("`{name}` is not an implicit register"))?;
        if verb == "ignores" {
            self.implicit.retain(|own| own.file != file);
            return Ok(());
        }
        let access = access(verb)?;
        match self.implicit.iter_mut().find(|own| own.file == file) {
            Some(own) => {
                *own = Implicit { file, counts, access: if own.access == access { access } else { Access::ReadWrite } }
            }
            None => self.implicit.push(Implicit { file, counts, access }),
        }
        Ok(())
    }
}

impl Usage {
    fn change(&mut self, verb: &str) -> Fallible<()> {
        match verb {
            // The register that the text names is written only while M0 is 0.
            "indexes" if self.access == Access::Write => (self.access, self.is_indexed) = (Access::PartialWrite, true),
            "indexes" => self.is_indexed = true,
            "returns-half" => (self.access, self.portion) = (Access::ReadWrite, "LowerHalf"),
            "returns-ray" => (self.access, self.portion) = (Access::ReadWrite, "Ray"),
            // What is read whole gains nothing from being kept in part.
            "merges" if self.access == Access::ReadWrite => {}
            _ => self.access = access(verb)?,
        }
        Ok(())
    }
}

fn access(verb: &str) -> Fallible<Access> {
    match verb {
        "reads" => Ok(Access::Read),
        "writes" => Ok(Access::Write),
        "updates" => Ok(Access::ReadWrite),
        "merges" => Ok(Access::PartialWrite),
        _ => Err(format!("`{verb}` is not an effect")),
    }
}
