//! Shapes and named effects: lists of tokens with parameters and alternatives, and their expansion.

use std::collections::HashMap;

use crate::encodings::Block;
use crate::processors::{Machines, Set};
use crate::text::{Error, Line, call};

struct Alternative {
    encodings: Vec<String>,
    set: Set,
    tokens: Vec<String>,
}

pub(crate) struct Shapes(HashMap<String, Vec<Alternative>>);

impl Shapes {
    pub fn parse(lines: &[Line], machines: &Machines) -> Result<Self, Error> {
        let mut shapes: HashMap<String, Vec<Alternative>> = HashMap::new();
        for line in lines.iter().filter(|line| !line.is_header) {
            let set = line.read(|| machines.set(line.column(1)))?;
            let alternative = Alternative { encodings: line.section.clone(), set, tokens: line.words(2) };
            shapes.entry(line.column(0).into()).or_default().push(alternative);
        }
        Ok(Self(shapes))
    }

    fn lines<'a>(&'a self, name: &str, encoding: &'a str) -> impl Iterator<Item = &'a Alternative> {
        let applies = move |line: &&Alternative| line.encodings.iter().any(|name| name == encoding || name == "*");
        self.0.get(name).into_iter().flatten().filter(applies)
    }

    pub fn has(&self, name: &str, encoding: &str) -> bool {
        self.lines(name, encoding).next().is_some()
    }

    /// Whether any shape has a modifier with this keyword.
    pub fn has_keyword(&self, keyword: &str) -> bool {
        self.0.values().flatten().flat_map(|line| &line.tokens).any(|token| call(token).1.first() == Some(&keyword))
    }

    /// Every way to replace the shapes among `tokens` with plain tokens, in the spec's order.
    pub fn expand(&self, tokens: &[String], encoding: &str, processor: usize) -> Vec<Vec<String>> {
        let mut results = vec![Vec::new()];
        for token in tokens.iter().filter(|token| !token.is_empty()) {
            let endings = self.expand_one(token, encoding, processor);
            let joined = |start: &Vec<String>| endings.iter().map(|end| [&start[..], end].concat()).collect::<Vec<_>>();
            results = results.iter().flat_map(joined).collect();
        }
        results
    }

    fn expand_one(&self, token: &str, encoding: &str, processor: usize) -> Vec<Vec<String>> {
        let (name, arguments) = call(token);
        // A shape may share its name with a kind of slot, which always has a field among its arguments.
        let names_field = |argument: &&str| {
            argument.starts_with(char::is_uppercase)
                && !argument.split('[').next().is_some_and(|name| name.contains(':'))
        };
        let is_slot = crate::slots::is_kind(name) && arguments.iter().any(names_field);
        if is_slot || !self.has(name, encoding) {
            return vec![vec![token.into()]];
        }
        let mut results = Vec::new();
        for line in self.lines(name, encoding).filter(|line| line.set.has(processor)) {
            let body: Vec<String> = line.tokens.iter().map(|token| substitute(token, &arguments)).collect();
            results.extend(self.expand(&body, encoding, processor));
        }
        if results.is_empty() { vec![Vec::new()] } else { results }
    }
}

/// A slot whose field a processor lacks is left out, so a misspelt field has to be caught here.
pub(crate) fn check_fields(lines: &[Line], column: usize, blocks: &[Block]) -> Result<(), Error> {
    for line in lines {
        let tokens =
            line.words(column).into_iter().filter(|token| !token.starts_with(['+', '~'])).collect::<Vec<_>>().join(" ");
        let words = tokens.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$');
        let mut names =
            words.filter(|word| word.starts_with(char::is_uppercase) && !word.contains('$') && *word != "MARKER");
        if let Some(name) = names.find(|name| !blocks.iter().any(|block| block.has_field(name))) {
            return Err(line.error(format!("no encoding has a field {name}")));
        }
    }
    Ok(())
}

/// Fills in `$1`, `$2`… and `$*`. An operand whose type is left out vanishes.
fn substitute(token: &str, arguments: &[&str]) -> String {
    let mut token = token.replace("$*", &arguments.join(","));
    for index in 0..4 {
        let (parameter, argument) = (format!("${}", index + 1), arguments.get(index).copied().unwrap_or(""));
        if argument.is_empty() && token.contains(&format!(":{parameter}")) {
            return String::new();
        }
        token = token.replace(&parameter, argument);
    }
    token
}
