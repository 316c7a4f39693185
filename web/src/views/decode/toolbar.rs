//! The listing's toolbar: status counts, find, go to, folding and copying.

use super::copying::CopyMenu;
use super::{SessionProps, find};
use crate::browser::{self, Timer, value_of};
use crate::components::{aria, count};
use crate::session::Action;
use gfxlens::Status;
use yew::prelude::*;

/// Statuses are counted this many rows at a time, for at most this many milliseconds between frames.
const SLICE_ROWS: usize = 512;
const SLICE_TIME: f64 = 5.0;

pub enum Message {
    Count,
    /// Goes to the next row with a status, or with Shift to the one before.
    Next(Status, MouseEvent),
    /// The same, for the rows at which waves stood.
    NextMark(MouseEvent),
    Find(KeyboardEvent),
    GoTo(KeyboardEvent),
}

#[derive(Default)]
pub struct Toolbar {
    /// Each row's status, as far as counting has come.
    statuses: Vec<Status>,
    totals: [usize; 4],
    counting: Option<Timer>,
    marked_rows: usize,
}

impl Component for Toolbar {
    type Message = Message;
    type Properties = SessionProps;

    fn create(context: &Context<Self>) -> Toolbar {
        Toolbar::new(context)
    }

    fn changed(&mut self, context: &Context<Self>, old: &SessionProps) -> bool {
        if old.snapshot.document != context.props().snapshot.document {
            *self = Toolbar::new(context);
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
                    find::onwards(snapshot, event.shift_key()).find(|&index| self.statuses.get(index) == Some(&status));
                if let Some(row) = found.and_then(|index| listing.row(index)) {
                    on_action.emit(Action::Select(row.offset));
                }
            }
            Message::NextMark(event) => {
                find::next_marked(snapshot, event.shift_key())
                    .into_iter()
                    .for_each(|offset| on_action.emit(Action::Select(offset)));
            }
            Message::Find(event) => match find::text(snapshot, &value_of(&event), event.shift_key()) {
                Some(offset) => on_action.emit(Action::Select(offset)),
                None => browser::object(&event, "No instruction or label has this text."),
            },
            Message::GoTo(event) => match find::address(&snapshot.document, &value_of(&event)) {
                Ok(offset) => on_action.emit(Action::Jump(offset)),
                Err(reason) => browser::object(&event, &reason),
            },
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (SessionProps { snapshot, on_action }, scope) = (context.props(), context.link());
        let tallies = [(Status::Invalid, "invalid word"), (Status::Warning, "warning"), (Status::Note, "note")];
        let tallies = tallies.into_iter().filter(|(status, _)| self.totals[*status as usize] > 0).map(|(status, noun)| {
            let class = format!("badge status status-{}", status.name());
            let onclick = scope.callback(move |event| Message::Next(status, event));
            html! { <button key={noun} type="button" {class} title="Go to the next" {onclick}>{ count(self.totals[status as usize], noun) }</button> }
        });
        let search = |label: &'static str, message: fn(KeyboardEvent) -> Message| {
            let onkeydown =
                scope.batch_callback(move |event: KeyboardEvent| (event.key() == "Enter").then(|| message(event)));
            html! { <input class="input" aria-label={label} placeholder={label} spellcheck="false" enterkeyhint="search" {onkeydown} oninput={|event: InputEvent| browser::withdraw_objection(&event)} onblur={|event: FocusEvent| browser::withdraw_objection(&event)} /> }
        };
        let toggle = |label: &'static str, is_on: bool, action: fn() -> Action| {
            html! { <button type="button" class="button quiet" aria-pressed={aria(is_on)} onclick={on_action.reform(move |_| action())}>{ label }</button> }
        };
        html! {
            <div class="panel-head toolbar">
                <span class="total">{ count(snapshot.document.listing.len(), "instruction") }</span>
                if self.marked_rows > 0 {
                    <button type="button" class="badge pc" title="Go to the next" onclick={scope.callback(Message::NextMark)}>{ count(self.marked_rows, "PC") }</button>
                }
                { tallies.collect::<Html>() }
                <span class="spacer muted" role="status">{ self.counting.as_ref().map(|_| "checking…") }</span>
                <div class="finders">
                    { search("Find text", Message::Find) }
                    { search("Go to address", Message::GoTo) }
                </div>
                <div class="switches">
                    { toggle("Fold runs", snapshot.folded, || Action::ToggleFolded) }
                    { toggle("Expand all", snapshot.expanded, || Action::ToggleExpanded) }
                    <CopyMenu snapshot={snapshot.clone()} {on_action} />
                </div>
            </div>
        }
    }
}

impl Toolbar {
    fn new(context: &Context<Self>) -> Toolbar {
        let marked_rows = find::marked_rows(&context.props().snapshot.document).len();
        let mut toolbar = Toolbar { marked_rows, ..Toolbar::default() };
        toolbar.count(context);
        toolbar
    }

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
