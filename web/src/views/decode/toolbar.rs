//! The listing's toolbar: status counts, find, go to, folding and copying.

use super::SessionProps;
use crate::browser::{self, Timer, value_of};
use crate::components::{Menu, aria, count, parse_address};
use crate::session::{Action, Document, Snapshot};
use gfxlens::Status;
use gfxlens::listing::{Row, Style};
use gfxlens_input::Export;
use std::ops::Range;
use yew::prelude::*;

/// Statuses are counted this many rows at a time, for at most this many milliseconds between frames.
const SLICE_ROWS: usize = 512;
const SLICE_TIME: f64 = 5.0;

const STYLES: [(&str, Style); 4] = [
    ("Text", Style::Columns),
    ("Assembly that assembles back", Style::Plain),
    ("llvm-objdump style", Style::Objdump),
    ("Mesa ACO style", Style::Aco),
];

pub enum Message {
    Count,
    /// Goes to the next row with a status, or with Shift to the one before.
    Next(Status, MouseEvent),
    Find(KeyboardEvent),
    GoTo(KeyboardEvent),
    Copy(usize),
    Say(&'static str),
}

#[derive(Default)]
pub struct Toolbar {
    /// Each row's status, as far as counting has come.
    statuses: Vec<Status>,
    totals: [usize; 4],
    counting: Option<Timer>,
    said: &'static str,
    saying: Option<Timer>,
}

impl Component for Toolbar {
    type Message = Message;
    type Properties = SessionProps;

    fn create(context: &Context<Self>) -> Toolbar {
        let mut toolbar = Toolbar::default();
        toolbar.count(context);
        toolbar
    }

    fn changed(&mut self, context: &Context<Self>, old: &SessionProps) -> bool {
        if old.snapshot.document != context.props().snapshot.document {
            *self = Toolbar::default();
            self.count(context);
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let SessionProps { snapshot, on_action } = context.props();
        let listing = &snapshot.document.listing;
        match message {
            Message::Count => {
                let before = (self.totals.map(|total| total > 0), self.statuses.len() >> 16);
                self.count(context);
                return self.counting.is_none()
                    || before != (self.totals.map(|total| total > 0), self.statuses.len() >> 16);
            }
            Message::Next(status, event) => {
                let found =
                    onwards(snapshot, event.shift_key()).find(|&index| self.statuses.get(index) == Some(&status));
                if let Some(row) = found.and_then(|index| listing.row(index)) {
                    on_action.emit(Action::Select(row.offset));
                }
            }
            Message::Find(event) => match find(snapshot, &value_of(&event), event.shift_key()) {
                Some(offset) => on_action.emit(Action::Select(offset)),
                None => browser::object(&event, "No instruction or label has this text."),
            },
            Message::GoTo(event) => match go_to(&snapshot.document, &value_of(&event)) {
                Ok(offset) => on_action.emit(Action::Jump(offset)),
                Err(reason) => browser::object(&event, &reason),
            },
            Message::Copy(item) => {
                let text = match STYLES.get(item) {
                    Some(&(_, style)) => listing.to_text(style),
                    None => gfxlens_input::export(listing.code(), listing.target(), Export::ALL[item - STYLES.len()]),
                };
                let report = |copied| Message::Say(if copied { "Copied" } else { "The browser refused to copy" });
                browser::copy(&text, context.link().callback(report));
            }
            Message::Say(text) => {
                self.said = text;
                self.saying =
                    (!text.is_empty()).then(|| Timer::new(2000, context.link().callback(|()| Message::Say(""))));
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (SessionProps { snapshot, on_action }, scope) = (context.props(), context.link());
        let tallies = [(Status::Invalid, "invalid word"), (Status::Warning, "warning"), (Status::Note, "note")];
        let tallies = tallies.into_iter().filter(|(status, _)| self.totals[*status as usize] > 0).map(|(status, noun)| {
            let class = format!("badge status status-{}", status.name());
            let onclick = scope.callback(move |event| Message::Next(status, event));
            html! { <button type="button" {class} title="Go to the next" {onclick}>{ count(self.totals[status as usize], noun) }</button> }
        });
        let search = |label: &'static str, message: fn(KeyboardEvent) -> Message| {
            let onkeydown =
                scope.batch_callback(move |event: KeyboardEvent| (event.key() == "Enter").then(|| message(event)));
            html! { <input class="input" aria-label={label} placeholder={label} spellcheck="false" enterkeyhint="search" {onkeydown} oninput={browser::withdraw_objection} /> }
        };
        let toggle = |label: &'static str, is_on: bool, action: fn() -> Action| {
            html! { <button type="button" class="button quiet" aria-pressed={aria(is_on)} onclick={on_action.reform(move |_| action())}>{ label }</button> }
        };
        let items: Vec<_> = STYLES.iter().map(|style| style.0).chain(Export::ALL.map(Export::title)).collect();
        html! {
            <div class="panel-head toolbar">
                <span class="total">{ count(snapshot.document.listing.len(), "instruction") }</span>
                { tallies.collect::<Html>() }
                <span class="spacer muted" role="status">{ if self.counting.is_some() { "checking…" } else { self.said } }</span>
                <div class="finders">
                    { search("Find text", Message::Find) }
                    { search("Go to address", Message::GoTo) }
                </div>
                <div class="switches">
                    { toggle("Fold runs", snapshot.folded, || Action::ToggleFolded) }
                    { toggle("Expand all", snapshot.expanded, || Action::ToggleExpanded) }
                    <Menu label="Copy as" {items} on_pick={scope.callback(Message::Copy)} />
                </div>
            </div>
        }
    }
}

impl Toolbar {
    fn count(&mut self, context: &Context<Self>) {
        let listing = &context.props().snapshot.document.listing;
        let deadline = browser::now() + SLICE_TIME;
        while self.statuses.len() < listing.len() && browser::now() < deadline {
            for row in listing.rows(self.statuses.len()..self.statuses.len() + SLICE_ROWS) {
                let status = super::rows::status_of(listing, &row);
                self.totals[status as usize] += 1;
                self.statuses.push(status);
            }
        }
        let is_done = self.statuses.len() == listing.len();
        self.counting = (!is_done).then(|| Timer::new(0, context.link().callback(|()| Message::Count)));
    }
}

/// Every row's index, starting next to the selected one and wrapping round to it.
fn onwards(snapshot: &Snapshot, is_backwards: bool) -> impl Iterator<Item = usize> {
    let (here, total) = (snapshot.row.map_or(0, |row| row.index), snapshot.document.listing.len());
    (1..=total).map(move |step| (here + if is_backwards { total - step } else { step }) % total)
}

/// The offset of the next row whose text, words or label has the query in it.
fn find(snapshot: &Snapshot, query: &str, is_backwards: bool) -> Option<usize> {
    let listing = &snapshot.document.listing;
    let query = query.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase();
    let word = u32::from_str_radix(&query, 16).ok().filter(|_| query.len() == 8);
    let has_query =
        |text: &[u8]| text.windows(query.len().max(1)).any(|window| window.eq_ignore_ascii_case(query.as_bytes()));
    let mut text = Vec::new();
    let mut fits = |row: &Row| {
        text.clear();
        row.instruction.write_text(&mut text);
        has_query(&text)
            || row.instruction.words().any(|other| Some(other) == word)
            || listing.label(row.offset).is_some_and(|label| has_query(label.as_bytes()))
    };
    let (here, total) = (snapshot.row?.index, listing.len());
    let found = if is_backwards {
        // Rows are quick only in order, so the search steps back by slices.
        let slices = |rows: Range<usize>| {
            rows.clone().step_by(SLICE_ROWS).rev().map(move |start| start..rows.end.min(start + SLICE_ROWS))
        };
        slices(0..here).chain(slices(here..total)).find_map(|rows| listing.rows(rows).filter(&mut fits).last())
    } else {
        listing.rows(here + 1..total).chain(listing.rows(0..here + 1)).find(fits)
    };
    found.map(|row| row.offset)
}

fn go_to(document: &Document, text: &str) -> Result<usize, String> {
    let code = document.listing.code();
    let address = parse_address(text).ok_or("Give an address in hex, such as 0x40.")?;
    code.offset_of(address).ok_or_else(|| {
        let (first, last) = (code.address_of(0), code.address_of(code.bytes.len().saturating_sub(1)));
        format!("There is no code at {address:#x}. It runs from {first:#x} to {last:#x}.")
    })
}
