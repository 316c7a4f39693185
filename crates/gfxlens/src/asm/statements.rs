//! Splits a source into the statements that make code, leaving out comments, other sections and metadata.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::syntax::cursor::{Cursor, Fault, Symbols};

pub(super) enum Kind {
    Label(String),
    /// `name = value`, or a directive that means the same; `at` is where the value starts.
    Assignment(String),
    /// An instruction, or a directive that makes bytes.
    Code,
    Fault(String),
}

pub(super) struct Statement<'a> {
    /// From 1.
    pub line: usize,
    /// The whole line, with its comments blanked.
    pub text: Cow<'a, str>,
    pub at: usize,
    pub kind: Kind,
}

#[derive(Default)]
pub(super) struct Statements<'a> {
    pub list: Vec<Statement<'a>>,
    /// What was left out, each kind once.
    pub skipped: Vec<String>,
    is_in_comment: bool,
    is_outside_code: bool,
    /// What `.popsection` and `.previous` return to.
    earlier_sections: Vec<bool>,
    /// The directive that ends the block being skipped.
    block_end: Option<&'static str>,
}

/// Blocks that hold no code: their first and last directive, and what they are. The unnamed ones are errors.
const BLOCKS: &[(&str, &str, &str)] = &[
    (".amdhsa_kernel", ".end_amdhsa_kernel", "kernel descriptors"),
    (".amdgpu_metadata", ".end_amdgpu_metadata", "metadata"),
    (".amdgpu_pal_metadata", ".end_amdgpu_pal_metadata", "metadata"),
    (".amd_amdgpu_hsa_metadata", ".end_amd_amdgpu_hsa_metadata", "metadata"),
    (".amd_kernel_code_t", ".end_amd_kernel_code_t", "kernel descriptors"),
    (".macro", ".endm", ""),
    (".rept", ".endr", ""),
    (".irp", ".endr", ""),
    (".irpc", ".endr", ""),
    (".if", ".endif", ""),
    (".ifdef", ".endif", ""),
    (".ifndef", ".endif", ""),
];

/// Directives about symbols, debugging and the target, which make no bytes of code.
const SILENT: &[&str] = &[
    ".globl",
    ".global",
    ".local",
    ".weak",
    ".hidden",
    ".protected",
    ".internal",
    ".type",
    ".size",
    ".file",
    ".loc",
    ".ident",
    ".comm",
    ".end",
];
const SILENT_PREFIXES: &[&str] = &[".cfi_", ".addrsig", ".amdgcn_", ".amdhsa_", ".amdgpu_", ".amd_", ".hsa_"];

impl<'a> Statements<'a> {
    pub fn parse(source: &'a str) -> Self {
        let mut statements = Self::default();
        for (line, text) in (1..).zip(source.trim_start_matches('\u{feff}').lines()) {
            let text = statements.without_comments(text);
            statements.add_line(line, &text);
        }
        statements
    }

    fn without_comments(&mut self, line: &'a str) -> Cow<'a, str> {
        let mut text = Cow::Borrowed(line);
        let (mut at, mut is_in_string) = (0, false);
        while let Some(rest) = line.as_bytes().get(at..).filter(|rest| !rest.is_empty()) {
            if self.is_in_comment {
                let end = line[at..].find("*/");
                let length = end.map_or(rest.len(), |end| end + 2);
                text.to_mut().replace_range(at..at + length, &" ".repeat(length));
                (self.is_in_comment, at) = (end.is_none(), at + length);
                continue;
            }
            match rest {
                [b'"', ..] => is_in_string = !is_in_string,
                _ if is_in_string => {}
                [b'/', b'*', ..] => {
                    text.to_mut().replace_range(at..at + 2, "  ");
                    (self.is_in_comment, at) = (true, at + 1);
                }
                [b';' | b'#', ..] | [b'/', b'/', ..] => break,
                _ => {}
            }
            at += 1;
        }
        match text {
            Cow::Borrowed(text) => text[..at].into(),
            Cow::Owned(text) => String::from(&text[..at]).into(),
        }
    }

    fn skip(&mut self, what: &str) {
        if !self.skipped.iter().any(|own| own == what) && self.skipped.len() < 16 {
            self.skipped.push(what.into());
        }
    }

    #[allow(clippy::ptr_arg)] // The statements keep the `Cow` itself.
    fn add_line(&mut self, line: usize, text: &Cow<'a, str>) {
        let none = Symbols::new();
        let mut cursor = Cursor::new(text, 0, &none, 0);
        while !cursor.rest().is_empty() {
            let (start, name) = (cursor.start(), cursor.symbol());
            if let Some(end) = self.block_end {
                self.block_end = Some(end).filter(|end| !name.starts_with(end));
                return;
            }
            let is_label = !name.is_empty() && cursor.eat(':');
            let found = match name {
                _ if is_label => Ok(Some((start, Kind::Label(name.into())))),
                _ if !name.is_empty() && cursor.eat('=') => Ok(Some((cursor.at, Kind::Assignment(name.into())))),
                _ => self.directive(&name.to_ascii_lowercase(), start, &mut cursor),
            };
            let statement = found.unwrap_or_else(|Fault { at, message }| Some((at, Kind::Fault(message))));
            let is_wanted = |(_, kind): &(usize, Kind)| {
                !self.is_outside_code || matches!(kind, Kind::Assignment(_) | Kind::Fault(_))
            };
            if let Some((at, kind)) = statement.filter(is_wanted) {
                // A label needs no text, and a line can hold any number of them.
                self.list.push(Statement { line, text: if is_label { "".into() } else { text.clone() }, at, kind });
            }
            if !is_label {
                return;
            }
        }
    }

    fn directive(&mut self, name: &str, at: usize, cursor: &mut Cursor) -> Result<Option<(usize, Kind)>, Fault> {
        if let Some(&(_, end, what)) = BLOCKS.iter().find(|(start, ..)| *start == name) {
            self.block_end = Some(end);
            if what.is_empty() {
                let message = format!(
                    "macros, repeats and conditions are not supported, so the lines from {name} to {end} are left out"
                );
                return Err(Fault { at, message });
            }
            self.skip(what);
            return Ok(None);
        }
        match name {
            ".set" | ".equ" | ".equiv" => {
                let symbol = cursor.symbol();
                return cursor.expect(',').map(|_| Some((cursor.at, Kind::Assignment(symbol.into()))));
            }
            ".section" | ".pushsection" => {
                cursor.eat('"');
                self.enter(cursor.rest().split([',', '"', ' ', '\t']).next().unwrap_or_default());
            }
            ".text" | ".data" | ".rodata" | ".bss" => self.enter(name),
            ".popsection" | ".previous" => self.is_outside_code = self.earlier_sections.pop().unwrap_or_default(),
            _ if SILENT.contains(&name) || SILENT_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) => {}
            _ => return Ok(Some((at, Kind::Code))),
        }
        Ok(None)
    }

    fn enter(&mut self, section: &str) {
        self.earlier_sections.push(self.is_outside_code);
        self.is_outside_code = section != ".text" && !section.starts_with(".text.");
        if self.is_outside_code {
            self.skip(&format!("section {section}"));
        }
    }
}
