//! The Decode view: input on the left, the listing on the right, the selected instruction's bits below.

mod arrows;
mod completion;
mod copying;
mod divider;
mod editor;
mod find;
mod fit;
mod geometry;
mod inspector;
mod listing;
mod origin;
mod rows;
mod source;
mod study;
mod toolbar;
mod typing;
mod values;

use crate::components::Breakdown;
use crate::route::Route;
use crate::session::{Action, Snapshot};
use crate::{browser, frame};
use divider::{Divider, Pane};
use gfxlens_input::link::Link;
use wasm_bindgen::JsCast;
use yew::prelude::*;

/// So many rows fit the least height of the listing.
const FEW_ROWS: usize = 4;

#[derive(Properties, PartialEq)]
pub struct DecodeProps {
    pub snapshot: Snapshot,
    pub route: Route,
    pub on_action: Callback<Action>,
    pub on_files: Callback<Vec<web_sys::File>>,
    pub on_download: Callback<()>,
}

/// What the parts of the view get.
#[derive(Properties, PartialEq)]
pub struct SessionProps {
    pub snapshot: Snapshot,
    pub on_action: Callback<Action>,
}

#[component]
pub fn Decode(props: &DecodeProps) -> Html {
    let (answer, on_action) = (use_state(|| None), &props.on_action);
    let on_answer = use_callback(answer.setter(), |insight, answer| answer.set(Some(insight)));
    let is_studying = props.snapshot.study.is_open;
    let snapshot = &Snapshot { insight: (*answer).clone().filter(|_| is_studying), ..props.snapshot.clone() };
    use_memo(on_action.clone(), |on_action| {
        let listen = |name, read: fn(&Event) -> Option<Action>| {
            let on_action = on_action.clone();
            let on_event = move |event: Event| {
                if let Some(action) = read(&event) {
                    event.prevent_default();
                    on_action.emit(action);
                }
            };
            browser::Listener::new(&browser::window(), name, Callback::from(on_event))
        };
        [listen("keydown", undo_key), listen("paste", stray_paste)]
    });
    let values = snapshot.document.values.as_ref();
    // A few rows leave their room to a picture. A flip that brings or ends one must not move the bits.
    let was_roomy = use_mut_ref(|| false);
    let is_roomy = *use_memo(snapshot.document.clone(), |document| {
        let mut rows = document.listing.rows(0..FEW_ROWS);
        let wants_room = *was_roomy.borrow() || !snapshot.is_edited && rows.any(|row| row.instruction.has_picture());
        *was_roomy.borrow_mut() = wants_room && document.listing.len() <= FEW_ROWS;
        *was_roomy.borrow()
    });
    let code = || {
        html! {
            <>
                <section class="panel listing-panel" aria-label="Listing">
                    <toolbar::Toolbar snapshot={snapshot.clone()} {on_action} />
                    <fit::Suggestion document={snapshot.document.clone()} {on_action} />
                    <listing::ListingView snapshot={snapshot.clone()} {on_action} />
                </section>
                <Divider pane={Pane::Inspector} />
                <inspector::Inspector snapshot={snapshot.clone()} {on_action} />
                <copying::Printout snapshot={snapshot.clone()} {on_action} />
                if let Some(row) = snapshot.row.filter(|_| is_studying) {
                    <study::Inquirer document={snapshot.document.clone()} row={row.index} study={snapshot.study.clone()} {on_answer} />
                }
            </>
        }
    };
    html! {
        <div class={classes!("decode", values.map(|_| "of-values"), is_roomy.then_some("roomy"))}>
            <h1 class="visually-hidden">{ "Decode AMD GPU machine code" }</h1>
            { source::panel(props) }
            <Divider pane={Pane::Source} />
            if let Some(values) = values {
                <section class="panel values-panel" aria-label="Values">{ values::list(values, on_action) }</section>
            } else {
                { code() }
            }
        </div>
    }
}

/// The selected instruction alone, for another site's frame.
pub fn embedded(snapshot: &Snapshot, on_action: &Callback<Action>, link: Link) -> Html {
    let (pose, on_pose) = (snapshot.pose.clone(), on_action.reform(Action::Pose));
    html! {
        <>
            <h1 class="visually-hidden">{ "An instruction's bits" }</h1>
            if let Some(values) = &snapshot.document.values {
                { values::list(values, on_action) }
            } else if let Some(row) = snapshot.row.filter(|row| pose.is_alone && row.instruction.has_picture()) {
                { inspector::picture(snapshot, row.instruction, on_action) }
            } else if let Some(row) = snapshot.row {
                <Breakdown instruction={row.instruction} on_change={inspector::on_change(snapshot, on_action)} edit={snapshot.edit.clone()} link={link.clone()} {pose} {on_pose} />
            }
            { frame::footer(Some(snapshot.row.map_or(snapshot.document.input.target, |row| row.instruction.target())), &link) }
        </>
    }
}

/// Undo and redo, from anywhere but the small text boxes, which keep the browser's own.
fn undo_key(event: &Event) -> Option<Action> {
    let event: &KeyboardEvent = event.dyn_ref()?;
    if !(event.ctrl_key() || event.meta_key()) || event.alt_key() || browser::closest(event, "input.input").is_some() {
        return None;
    }
    match event.key().as_str() {
        "z" | "Z" if !event.shift_key() => Some(Action::Undo),
        "z" | "Z" | "y" => Some(Action::Redo),
        _ => None,
    }
}

/// Text that is pasted outside any text box replaces the input.
fn stray_paste(event: &Event) -> Option<Action> {
    let is_stray = browser::closest(event, "textarea, input:not([type=file])").is_none();
    let text = is_stray.then(|| browser::pasted_text(event))?.filter(|text| !text.is_empty())?;
    Some(Action::Type(text, browser::now()))
}
