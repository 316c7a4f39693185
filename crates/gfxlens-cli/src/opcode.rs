//! `gfxlens opcode`

use std::io::Write;

use anyhow::{Result, bail};
use gfxlens::atlas::{Entry, Form, Index, first_dword, span};
use gfxlens::listing::printable;
use gfxlens::{Generation, Target};
use gfxlens_input::{Choices, OpenError};
use serde::Serialize;

use crate::args::{Format, Opcode};
use crate::explain::words;
use crate::output::put;
use crate::{Outcome, json, output};

pub fn run(args: &Opcode) -> Result<Outcome> {
    let mut choices = Choices::default();
    (choices.gpu, choices.attributes, choices.llvm) = (Some(args.mcpu.clone()), args.mattr.clone(), args.llvm);
    let (target, query) = (choices.target(None)?.ok_or(OpenError::NoTarget)?, args.query.join(" "));
    let index = Index::new(target);
    let found = index.search(&query);
    if found.is_empty() {
        let note = first_dword(&query, target).and_then(|instruction| instruction.notes().into_iter().next());
        let nothing = || format!("No instruction of {} matches `{}`.", target.processor().name(), printable(&query));
        bail!(note.map_or_else(nothing, |note| note.message));
    }
    let is_named = found[0].operation.names().contains(&query.to_ascii_lowercase().as_str());
    let text = match args.format {
        Format::Json => json::lines(found.into_iter().map(Found::new)),
        Format::Text if is_named => in_full(found[0], target),
        Format::Text if found.len() <= 2 => {
            found.iter().map(|entry| in_full(entry, target)).collect::<Vec<_>>().join(&b'\n')
        }
        Format::Text => gfxlens::diagram::table("", &found.into_iter().map(in_brief).collect::<Vec<_>>()).into(),
    };
    output::write_all(None, text)?;
    Ok(Outcome::Done)
}

/// `SOP1 68 (0x44)`
fn number(form: &Form) -> String {
    format!("{} {} ({:#x})", form.label(), form.opcode(), form.opcode())
}

fn in_brief(entry: &Entry) -> Vec<String> {
    vec![entry.mnemonic.into(), entry.forms.first().map_or("not here".into(), number), entry.description.clone()]
}

fn in_full(entry: &Entry, target: Target) -> Vec<u8> {
    let (mut out, gpu) = (vec![], target.processor().name());
    put!(out, "{}\n{}\n\n", entry.mnemonic, entry.description);
    let with_example = |form: &Form| vec![number(form), words(form.example().bytes()), form.example().to_string()];
    match entry.forms.iter().map(with_example).collect::<Vec<_>>() {
        rows if rows.is_empty() => put!(out, "{gpu} does not have it.\n"),
        rows => put!(out, "On {gpu}:\n{}", gfxlens::diagram::table("  ", &rows)),
    }
    put!(out, "\nBy generation:\n{}", gfxlens::diagram::table("  ", &history(entry)));
    out
}

/// The shortest form on each generation that has the instruction. Generations that agree share a row.
fn history(entry: &Entry) -> Vec<Vec<String>> {
    let mut groups: Vec<(Vec<Generation>, [String; 2])> = vec![];
    for generation in Generation::all() {
        let Some(form) = entry.operation.forms_in(generation).into_iter().next() else { continue };
        let cells = [number(&form), form.mnemonic().into()];
        match groups.iter_mut().find(|(_, own)| *own == cells) {
            Some((generations, _)) => generations.push(generation),
            None => groups.push((vec![generation], cells)),
        }
    }
    groups.into_iter().map(|(generations, [number, name])| vec![span(&generations), number, name]).collect()
}

#[derive(Serialize)]
struct Found<'a> {
    mnemonic: &'a str,
    names: &'a [&'static str],
    description: &'a str,
    forms: Vec<FoundForm>,
    generations: Vec<&'static str>,
}

#[derive(Serialize)]
struct FoundForm {
    encoding: &'static str,
    extension: Option<&'static str>,
    opcode: u32,
    example: String,
}

impl Found<'_> {
    fn new(entry: &Entry) -> Found<'_> {
        let form = |form: &Form| FoundForm {
            encoding: form.encoding(),
            extension: form.extension(),
            opcode: form.opcode(),
            example: form.example().to_string(),
        };
        Found {
            mnemonic: entry.mnemonic,
            names: entry.operation.names(),
            description: &entry.description,
            forms: entry.forms.iter().map(form).collect(),
            generations: entry.operation.generations().into_iter().map(Generation::name).collect(),
        }
    }
}
