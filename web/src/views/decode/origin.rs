//! The way back from a row to the lines of assembly that made it, and the files that the source includes.

use super::typing;
use crate::route::{href, playground};
use crate::session::{Action, Document};
use gfxlens::Place;
use gfxlens::listing::Row;
use std::rc::Rc;
use yew::prelude::*;

/// "line 3 of wait.inc"
fn name_of(place: &Place) -> String {
    format!("line {}{}", place.line, place.file.as_ref().map(|file| format!(" of {file}")).unwrap_or_default())
}

/// For the listing: where a macro, a repeat or an included file has a row's statement.
pub fn remark(document: &Document, row: &Row) -> Option<String> {
    let (call, place) = document.expansion(row)?;
    Some(match place.file.is_none() && place.line == call {
        true => format!("from line {call}"),
        false => format!("from line {call}, written at {}", name_of(&place)),
    })
}

/// For the bits of such a row: the statement, buttons that go to it and to its call, and why it cannot be edited.
pub fn trail(document: &Rc<Document>, row: &Row) -> Option<Html> {
    let (call, place) = document.expansion(row)?;
    let go_to = |line: usize, label: String| {
        let document = document.clone();
        let onclick = move |_| {
            document.text().zip(document.line_span(line)).iter().for_each(|(text, span)| typing::select(text, span));
        };
        html! { <button type="button" class="advice" {onclick}>{ label }</button> }
    };
    let written = if place.file.is_some() { name_of(&place).into() } else { go_to(place.line, name_of(&place)) };
    let copy = href(&playground(row.instruction.target(), row.instruction.bytes()));
    Some(html! {
        <p class="origin">
            if place.file.is_some() || place.line != call {
                { go_to(call, format!("Line {call}")) }{ " makes this from " }
            } else {
                { "This is repeated from " }
            }
            { written }{ ": " }<code>{ document.statement_at(&place) }</code>
            { ". Change it there, or " }<a href={copy}>{ "edit a copy" }</a>{ "." }
        </p>
    })
}

/// The line of source that the compiler made a row from.
pub fn source_line(document: &Document, row: &Row) -> Option<Html> {
    Some(html! { <p class="origin">{ "Compiled from " }<code>{ document.source_line(row)? }</code></p> })
}

/// The included files, each with a button that takes it away.
pub fn included_files(document: &Document, on_action: &Callback<Action>) -> Option<Html> {
    let files = document.input.includes.files();
    let items = files.iter().map(|(name, _)| {
        let own = name.clone();
        let onclick = on_action.reform(move |_| Action::Exclude(own.clone()));
        html! {
            <span class="chip" key={name.as_str()}>
                { name }<button type="button" aria-label={format!("Remove {name}")} {onclick}>{ "×" }</button>
            </span>
        }
    });
    (!files.is_empty()).then(
        || html! { <div class="included"><span class="muted">{ "Includes" }</span>{ items.collect::<Html>() }</div> },
    )
}
