//! Taking the listing out of the page: to the clipboard, or on paper.

use super::SessionProps;
use crate::browser::{self, Listener, Timer};
use crate::components::{Menu, Switch, Uncopied, count};
use crate::session::Snapshot;
use gfxlens::listing::{Listing, Style};
use gfxlens_input::Export;
use std::ops::Range;
use yew::prelude::*;

const STYLES: [(&str, Style); 4] = [
    ("Text", Style::Columns),
    ("Assembly that assembles back", Style::Plain),
    ("llvm-objdump style", Style::Objdump),
    ("Mesa ACO style", Style::Aco),
];

const EXPORTS: [(&str, Export); 4] =
    [("Bytes", Export::Bytes), ("Dwords", Export::Words), ("C array", Export::CArray), (".long lines", Export::Long)];

/// About twenty pages.
const MOST_PRINTED: usize = 1500;

enum Outcome {
    Copied(#[allow(dead_code, reason = "it runs until it is dropped")] Timer),
    /// The input has this many errors, and code may be missing at each.
    Incomplete(usize),
    Refused(AttrValue),
}

#[component]
pub fn CopyMenu(SessionProps { snapshot, .. }: &SessionProps) -> Html {
    let outcome = use_state(|| None::<Outcome>);
    let wants_part = use_state(|| false);
    let setter = outcome.setter();
    use_effect_with(snapshot.document.clone(), move |_| setter.set(None));

    let part = selected_part(snapshot);
    let switch = part.clone().map(|(_, label)| {
        let (is_on, setter) = (*wants_part, wants_part.setter());
        Switch { label, is_on, on_toggle: Callback::from(move |()| setter.set(!is_on)) }
    });
    let bytes = part.filter(|_| *wants_part).map(|(bytes, _)| bytes);
    let (document, setter) = (snapshot.document.clone(), outcome.setter());
    let on_pick = move |item: usize| {
        let listing = &document.listing;
        let part = bytes.clone().map(|bytes| Listing::new(listing.code().slice(bytes), listing.target()));
        let text = AttrValue::from(written(part.as_ref().unwrap_or(listing), item));
        let (setter, errors, copy) = (setter.clone(), document.problems.len(), text.clone());
        let report = move |is_copied| {
            let later = setter.clone();
            setter.set(Some(match (is_copied, errors) {
                (false, _) => Outcome::Refused(copy.clone()),
                (true, 0) => Outcome::Copied(Timer::new(2000, Callback::from(move |()| later.set(None)))),
                (true, _) => Outcome::Incomplete(errors),
            }));
        };
        browser::copy(&text, Callback::from(report));
    };

    let setter = outcome.setter();
    let dismiss =
        html! { <button type="button" class="button quiet" onclick={move |_| setter.set(None)}>{ "Dismiss" }</button> };
    let report = outcome.as_ref().map(|outcome| match outcome {
        Outcome::Copied(_) => html! { <div class="popup report">{ "Copied" }</div> },
        Outcome::Incomplete(errors) => {
            let warning =
                format!("The copy is incomplete: it leaves out the code of {} in the input.", count(*errors, "error"));
            html! { <div class="popup report wide"><p class="banner status-warning">{ warning }</p>{ dismiss }</div> }
        }
        Outcome::Refused(text) => html! { <div class="popup report wide"><Uncopied {text} />{ dismiss }</div> },
    });
    let items: Vec<_> = STYLES.iter().map(|style| style.0).chain(EXPORTS.map(|export| export.0)).collect();
    html! { <div class="anchor"><Menu label="Copy as" {items} {switch} {on_pick} /><div role="status">{ report }</div></div> }
}

fn written(listing: &Listing, item: usize) -> String {
    match STYLES.get(item) {
        Some(&(_, style)) => listing.to_text(style),
        None => gfxlens_input::export(listing.code(), listing.target(), EXPORTS[item - STYLES.len()].1),
    }
}

/// The function that holds the selection, or else its region if there are several, and what to call that choice.
fn selected_part(snapshot: &Snapshot) -> Option<(Range<usize>, &'static str)> {
    let (document, offset) = (&snapshot.document, snapshot.row?.offset);
    let regions = &document.listing.code().regions;
    let region = || regions.iter().find(|region| regions.len() > 1 && region.bytes.contains(&offset));
    let function = document.function_bytes(offset).map(|bytes| (bytes, "Only the selected function"));
    function.or_else(|| Some((region()?.bytes.clone(), "Only the selected region")))
}

/// The listing as text, for paper: the one on the screen has only the rows in view. It is filled when printing starts.
#[component]
pub fn Printout(SessionProps { snapshot, .. }: &SessionProps) -> Html {
    let node = use_node_ref();
    use_effect_with((snapshot.clone(), node.clone()), |(snapshot, node)| {
        let (snapshot, node) = (snapshot.clone(), node.clone());
        let fill = Callback::from(move |event: Event| {
            let text = (event.type_() == "beforeprint").then(|| printed(&snapshot));
            node.get().iter().for_each(|node| node.set_text_content(text.as_deref()));
        });
        let listeners = ["beforeprint", "afterprint"].map(|name| Listener::new(&browser::window(), name, fill.clone()));
        move || drop(listeners)
    });
    html! { <pre class="printout" ref={node}></pre> }
}

fn printed(snapshot: &Snapshot) -> String {
    let (listing, selected) = (&snapshot.document.listing, snapshot.row.map_or(0, |row| row.index));
    let first = selected.saturating_sub(MOST_PRINTED / 4).min(listing.len().saturating_sub(MOST_PRINTED));
    let mut text = Vec::new();
    if listing.len() > MOST_PRINTED {
        let total = count(listing.len(), "instruction");
        text.extend(format!("; Of {total}, the {MOST_PRINTED} round the selected one.\n").bytes());
    }
    listing.write(Style::Columns, first..first + MOST_PRINTED, &mut text);
    String::from_utf8_lossy(&text).into_owned()
}
