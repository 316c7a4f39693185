//! The arguments of one slot. Its kind takes those that it knows, and any that are left are a fault.

use crate::bits::Span;
use crate::encodings::Layout;
use crate::text::{Fallible, constant, number};

pub(super) struct Arguments<'a> {
    pub keyword: &'a str,
    /// The bits of each field that is named, in order; none for `_`, and for a field that the layout lacks.
    fields: std::vec::IntoIter<Vec<Span>>,
    /// `+word` and `key=value`.
    options: Vec<&'a str>,
    /// Every bit that has been taken.
    pub taken: Vec<Span>,
    layout: &'a Layout,
}

impl<'a> Arguments<'a> {
    /// `None` where the layout lacks the first field, and the slot with it.
    pub fn parse(words: &[&'a str], layout: &'a Layout) -> Fallible<Option<Self>> {
        let (mut keyword, mut fields, mut options) = ("", Vec::new(), Vec::new());
        for &word in words.iter().filter(|word| !word.is_empty()) {
            if word.starts_with('+') || word.contains('=') {
                options.push(word);
            } else if word.starts_with(char::is_lowercase) {
                keyword = word;
            } else {
                let spans = layout.resolve(word)?;
                if spans.is_empty() && fields.is_empty() && word != "_" {
                    return Ok(None);
                }
                fields.push(spans);
            }
        }
        Ok(Some(Self { keyword, fields: fields.into_iter(), options, taken: Vec::new(), layout }))
    }

    /// The next field, which is one range of bits or absent.
    pub fn span(&mut self) -> Fallible<Span> {
        let spans = self.fields.next().unwrap_or_default();
        self.one(spans)
    }

    /// All the fields that are left, as the parts of one number.
    pub fn joined(&mut self) -> Vec<Span> {
        let spans: Vec<Span> = self.fields.by_ref().flatten().collect();
        self.taken.extend(&spans);
        spans
    }

    pub fn fields_left(&self) -> usize {
        self.fields.len()
    }

    /// The field of `key=FIELD`, which is one range of bits or absent.
    pub fn keyed(&mut self, key: &str) -> Fallible<Span> {
        let spans = self.value(key).map_or(Ok(Vec::new()), |field| self.layout.resolve(field))?;
        self.one(spans)
    }

    /// The same for a field of any number of ranges.
    pub fn keyed_parts(&mut self, key: &str) -> Fallible<Vec<Span>> {
        let spans = self.value(key).map_or(Ok(Vec::new()), |field| self.layout.resolve(field))?;
        self.taken.extend(&spans);
        Ok(spans)
    }

    /// Whether `+word` is there.
    pub fn has(&mut self, word: &str) -> bool {
        self.options.extract_if(.., |own| own.strip_prefix('+') == Some(word)).count() > 0
    }

    /// What the first of these `+words` stands for, or else `usual`.
    pub fn choice<T: Copy>(&mut self, choices: &[(&str, T)], usual: T) -> T {
        choices.iter().find(|(word, _)| self.has(word)).map_or(usual, |(_, value)| *value)
    }

    /// Those of the `+words` that are there, as one of the core's sets of flags.
    pub fn flags(&mut self, ty: &str, words: &[&str]) -> String {
        crate::text::flags(ty, words.iter().copied().filter(|word| self.has(word)))
    }

    /// The number of `key=N`, or 0.
    pub fn number(&mut self, key: &str) -> Fallible<u32> {
        self.value(key).map_or(Ok(0), number)
    }

    /// The core's constant for `table=NAME`.
    pub fn table(&mut self, tables: &[crate::values::Table]) -> Fallible<String> {
        let name = self.value("table").ok_or("this slot needs `table=`")?;
        let is_known = tables.iter().any(|table| table.name == name);
        is_known
            .then(|| format!("Values::{}", constant(name)))
            .ok_or(format!("there is no table of values named `{name}`"))
    }

    pub fn value(&mut self, key: &str) -> Option<&'a str> {
        let index = self.options.iter().position(|own| own.split_once('=').is_some_and(|(own, _)| own == key))?;
        self.options.remove(index).split_once('=').map(|(_, value)| value)
    }

    /// Fails if the kind has left anything.
    pub fn finish(self, kind: &str) -> Fallible<Vec<Span>> {
        match self.options.first() {
            Some(option) => Err(format!("`{option}` is not an option of {kind}")),
            None if self.fields.len() > 0 => Err(format!("{kind} has too many fields")),
            None => Ok(self.taken),
        }
    }

    fn one(&mut self, spans: Vec<Span>) -> Fallible<Span> {
        if spans.len() > 1 {
            return Err("this part of a slot must be one range of bits".into());
        }
        self.taken.extend(&spans);
        Ok(spans.first().copied().unwrap_or_default())
    }
}
