//! The Rust source being written: flat arrays and pooled strings, in one section for each module of the core's `isa`.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use crate::processors::Set;

/// A `static` array: its section, its name, and the type of its items.
pub(super) type Array = (&'static str, &'static str, &'static str);

const LONGEST_SHARED: usize = 16;

#[derive(Default)]
struct Items {
    items: Vec<String>,
    /// Where each distinct run starts.
    runs: HashMap<Vec<String>, usize>,
}

#[derive(Default)]
struct Strings {
    text: String,
    offsets: HashMap<String, usize>,
}

impl Strings {
    fn add(&mut self, ty: &str, text: &str) -> String {
        let start = *self.offsets.entry(text.into()).or_insert_with(|| {
            self.text += text;
            self.text.len() - text.len()
        });
        format!("{ty}::new({start},{})", text.len())
    }
}

#[derive(Default)]
pub(super) struct Output {
    /// The 32-bit words in a set of processors.
    pub set_words: usize,
    names: Strings,
    prose: Strings,
    glosses: Strings,
    arrays: BTreeMap<Array, Items>,
    sections: BTreeMap<&'static str, String>,
}

impl Output {
    pub fn text(&mut self, text: &str) -> String {
        self.names.add("Text", text)
    }

    /// Adds a name even if it is there, and takes `room` bytes for it.
    pub fn padded_text(&mut self, text: &str, room: usize) {
        self.names.offsets.insert(text.into(), self.names.text.len());
        let _ = write!(self.names.text, "{text:room$}");
    }

    pub fn prose(&mut self, text: &str) -> String {
        self.prose.add("Prose", text)
    }

    pub fn gloss(&mut self, text: &str) -> String {
        self.glosses.add("Gloss", text)
    }

    pub fn set(&self, set: Set) -> String {
        format!(
            "Processors::new({:?})",
            (0..self.set_words).map(|word| (set.0 >> (32 * word)) as u32).collect::<Vec<_>>()
        )
    }

    pub fn push(&mut self, array: Array, item: String) {
        self.arrays.entry(array).or_default().items.push(item);
    }

    /// The index of an item, which is added unless it is there.
    pub fn index(&mut self, array: Array, item: String) -> String {
        self.start(array, vec![item]).to_string()
    }

    /// The same for consecutive items, as a `Run`.
    pub fn run(&mut self, array: Array, items: Vec<String>) -> String {
        let length = items.len();
        format!("Run::new({},{length})", self.start(array, items))
    }

    /// Where such items start. They share what they can with those before them.
    pub fn start(&mut self, array: Array, items: Vec<String>) -> usize {
        let Items { items: all, runs } = self.arrays.entry(array).or_default();
        if let Some(start) = runs.get(&items) {
            return *start;
        }
        let shared = (0..items.len()).rev().find(|length| all.ends_with(&items[..*length])).unwrap_or(0);
        let start = all.len() - shared;
        all.extend_from_slice(&items[shared..]);
        // A later run can be any start or end of a short one.
        for length in (1..items.len()).filter(|_| items.len() <= LONGEST_SHARED) {
            runs.entry(items[..length].to_vec()).or_insert(start);
            runs.entry(items[length..].to_vec()).or_insert(start + length);
        }
        runs.insert(items, start);
        start
    }

    /// Adds a whole item, such as a constant, to a section.
    pub fn item(&mut self, section: &'static str, source: &str) {
        let _ = writeln!(self.sections.entry(section).or_default(), "{source}");
    }

    /// Adds associated constants, each with its sentence. The core need not use all of them.
    pub fn constants(&mut self, section: &'static str, ty: &str, constants: &[(String, String, &str)]) {
        let each = |(name, value, doc): &(String, String, &str)| {
            format!("#[doc = {doc:?}]\npub(crate) const {name}: Self = {value};\n")
        };
        self.item(
            section,
            &format!("#[allow(dead_code)]\nimpl {ty} {{\n{}}}", constants.iter().map(each).collect::<String>()),
        );
    }

    /// One macro, which each module calls with the name of its section.
    pub fn finish(mut self) -> String {
        // The padding lets the printer copy a fixed number of bytes from any string.
        self.item("pool", &format!("static NAMES: &str = {:?};", self.names.text.clone() + &" ".repeat(64)));
        self.item("pool", &format!("static PROSE: &str = {:?};", self.prose.text));
        self.item("pool", &format!("static GLOSSES: &str = {:?};", self.glosses.text));
        for ((section, name, ty), Items { items, .. }) in std::mem::take(&mut self.arrays) {
            self.item(
                section,
                &format!("pub(crate) static {name}: [{ty}; {}] = [\n{}\n];", items.len(), items.join(",\n")),
            );
        }
        let arms: String = self.sections.iter().map(|(name, items)| format!("({name}) => {{\n{items}}};\n")).collect();
        format!("macro_rules! tables {{\n{arms}}}\n")
    }
}
