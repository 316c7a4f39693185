//! The line format that all of the spec's files share: `[sections]`, `|` columns and `#` comments.

use std::fmt;

/// One file of the spec.
#[derive(Clone, Debug)]
pub struct Source {
    /// Its path inside the spec's folder, which says what it holds.
    pub name: String,
    /// Its contents.
    pub text: String,
}

impl Source {
    /// Whether [`format`](crate::format) applies. In the descriptions, `|` is part of a pattern.
    pub fn has_columns(&self) -> bool {
        !self.name.starts_with("descriptions/")
    }
}

/// A fault in the spec, with the file and line where it has them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// A fault whose place the caller knows.
pub(crate) type Fallible<T> = Result<T, String>;

#[derive(Clone, Debug)]
pub(crate) struct Line {
    place: String,
    /// The words in the brackets of the last section header.
    pub section: Vec<String>,
    /// What follows those brackets.
    pub section_text: String,
    pub is_header: bool,
    /// The line without its header's brackets, with its indented continuations.
    text: String,
}

impl Line {
    /// A column's text, empty where the line has fewer.
    pub fn column(&self, index: usize) -> &str {
        self.text.split('|').nth(index).unwrap_or("").trim()
    }

    pub fn words(&self, index: usize) -> Vec<String> {
        self.column(index).split_whitespace().map(String::from).collect()
    }

    pub fn all_words(&self) -> impl Iterator<Item = &str> {
        self.text.split_whitespace()
    }

    pub fn error(&self, message: impl fmt::Display) -> Error {
        Error(format!("{}: {message}", self.place))
    }

    /// Runs `read`, and blames this line for what it finds.
    pub fn read<T>(&self, read: impl FnOnce() -> Fallible<T>) -> Result<T, Error> {
        read().map_err(|message| self.error(message))
    }
}

pub(crate) fn lines<'a>(sources: impl Iterator<Item = &'a Source>) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for source in sources {
        let (mut section, mut section_text) = (Vec::new(), String::new());
        for (index, text) in source.text.lines().enumerate() {
            if text.trim().is_empty() || text.starts_with('#') {
                continue;
            }
            if let Some(last) = lines.last_mut().filter(|_| text.starts_with(' ')) {
                last.text = format!("{} {}", last.text, text.trim());
                continue;
            }
            let header = text.strip_prefix('[').and_then(|rest| rest.split_once(']'));
            if let Some((words, rest)) = header {
                (section, section_text) = (words.split_whitespace().map(String::from).collect(), rest.into());
            }
            lines.push(Line {
                place: format!("{}:{}", source.name, index + 1),
                section: section.clone(),
                section_text: section_text.clone(),
                is_header: header.is_some(),
                text: header.map_or(text, |(_, rest)| rest).to_string(),
            });
        }
    }
    lines
}

pub(crate) fn number(text: &str) -> Fallible<u32> {
    let (digits, radix) = match text.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0b", digits)) => (digits, 2),
        _ => (text, 10),
    };
    u32::from_str_radix(digits, radix).map_err(|_| format!("`{text}` is not a number"))
}

/// Splits `name(a,b(c,d))` into its name and arguments.
pub(crate) fn call(token: &str) -> (&str, Vec<&str>) {
    let Some((name, inside)) = token.strip_suffix(')').and_then(|token| token.split_once('(')) else {
        return (token, Vec::new());
    };
    let mut depth = 0;
    let arguments = inside.split(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth == 0
    });
    (name, arguments.collect())
}

/// Some names as a value of one of the core's sets of flags.
pub(crate) fn flags<'a>(ty: &str, names: impl Iterator<Item = &'a str>) -> String {
    names.fold(format!("{ty}::NONE"), |all, name| format!("{all}.with({ty}::{})", constant(name)))
}

/// `flat-scratch` as the variant `FlatScratch`.
pub(crate) fn variant(name: &str) -> String {
    name.split(['-', '_'])
        .map(|word| word.split_at(word.len().min(1)))
        .map(|(first, rest)| first.to_uppercase() + rest)
        .collect()
}

/// The names that `a{1..3}` or `a{X,Y}` stands for.
pub(crate) fn expand(words: &[String]) -> Fallible<Vec<String>> {
    let one = |word: &String| -> Fallible<Vec<String>> {
        let Some((stem, endings)) = word.strip_suffix('}').and_then(|word| word.split_once('{')) else {
            return Ok(vec![word.clone()]);
        };
        Ok(match endings.split_once("..") {
            Some((first, last)) => (number(first)?..=number(last)?).map(|index| format!("{stem}{index}")).collect(),
            None => endings.split(',').map(|ending| format!("{stem}{ending}")).collect(),
        })
    };
    Ok(words.iter().map(one).collect::<Fallible<Vec<_>>>()?.concat())
}

/// `two-scalars` as the constant `TWO_SCALARS`.
pub(crate) fn constant(name: &str) -> String {
    name.to_uppercase().replace('-', "_")
}
