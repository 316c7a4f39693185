//! What is not code: an input that is read as a record, and the registers of a dump's waves.

use crate::components::{Select, ValueView, aria, count, prose, value_link, value_summary, words};
use crate::route::href;
use crate::session::{Action, Document};
use gfxlens::listing::Row;
use gfxlens::record::Value;
use gfxlens_input::{Held, Wave};
use std::rc::Rc;
use yew::prelude::*;

const MOST_SHOWN: usize = 16;

/// Each value of the input, or why there is none.
pub fn list(values: &Result<Vec<Value>, String>, on_action: &Callback<Action>) -> Html {
    let all = match values {
        Ok(all) if all.is_empty() => return html! { <p class="empty muted">{ "Type or paste its dwords." }</p> },
        Ok(all) => all,
        Err(reason) => {
            let onclick = on_action.reform(|_| Action::Interpret(None, None));
            return html! { <p class="empty" role="status">{ prose(reason) }{ " " }<button type="button" class="advice" {onclick}>{ "Read as code" }</button></p> };
        }
    };
    let views = all.iter().take(MOST_SHOWN).enumerate().map(|(index, &value)| {
        html! { <ValueView key={index} {value} on_change={on_action.reform(move |bytes| Action::Revalue(index, bytes))} /> }
    });
    html! {
        <>
            <>{ views.collect::<Html>() }</>
            if all.len() > MOST_SHOWN {
                <p class="muted">{ format!("These are the first {MOST_SHOWN} of {}. Skip leads to the others.", count(all.len(), "value")) }</p>
            }
        </>
    }
}

fn held(wave: &Wave, document: &Document, keep: fn(&Held) -> bool) -> Html {
    let all = wave.values(document.listing.code(), document.input.target).into_iter().filter(keep);
    all.map(|held| html! { <HeldValue key={held.name.clone()} held={held.clone()} /> }).collect()
}

/// Under a row's bits: the descriptors that a wave which stands there gives it, and the way into its literal.
pub fn of_row(document: &Document, row: &Row) -> Html {
    let wave = document.waves().iter().find(|wave| wave.pc == Some(row.address));
    let is_descriptor = |held: &Held| held.value.as_ref().is_ok_and(|value| value.bytes().len() > 4);
    html! {
        <>
            if let Some(wave) = wave.filter(|_| !row.instruction.descriptors().is_empty()) {
                <p class="origin">{ "In " }<code>{ &wave.name }</code>{ ", which stands here:" }</p>
                { held(wave, document, is_descriptor) }
            }
            if let Some(value) = row.instruction.literal_value() {
                <p class="origin">{ "Open the literal as: " }<a href={href(&value_link(&value))}>{ value.record().title() }</a></p>
            }
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct WavesProps {
    pub document: Rc<Document>,
    /// Of the selected row. The first wave there is shown until another is chosen.
    pub address: Option<u64>,
}

#[component]
pub fn Waves(WavesProps { document, address }: &WavesProps) -> Html {
    let (chosen, waves) = (use_state(|| None::<usize>), document.waves());
    let here = || waves.iter().position(|wave| address.is_some() && wave.pc == *address);
    let index = chosen.filter(|&index| index < waves.len()).or_else(here).unwrap_or(0);
    let options = waves.iter().enumerate().map(|(index, wave)| {
        let place = wave.pc.map(|pc| format!(" at {pc:#x}")).unwrap_or_default();
        html! { <option value={index.to_string()}>{ &wave.name }{ place }</option> }
    });
    let on_pick = move |index: String| chosen.set(index.parse().ok());
    html! {
        <div class="waves">
            <label class="setting">{ count(waves.len(), "wave") }<Select value={index.to_string()} {on_pick}>{ options.collect::<Html>() }</Select></label>
            { waves.get(index).map(|wave| held(wave, document, |_| true)) }
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct HeldProps {
    held: Held,
}

#[component]
fn HeldValue(HeldProps { held }: &HeldProps) -> Html {
    let is_open = use_state(|| false);
    let (was_open, setter) = (*is_open, is_open.setter());
    let value = match &held.value {
        Ok(value) => value,
        Err(reason) => return html! { <p class="held muted"><b>{ &held.name }</b>{ " " }{ prose(reason) }</p> },
    };
    html! {
        <div class="held">
            <div class="held-head">
                <button type="button" aria-expanded={aria(was_open)} onclick={move |_| setter.set(!was_open)}>{ &held.name }</button>
                <span class="mono muted">{ words(value.bytes()) }</span>
                <a href={href(&value_link(value))} aria-label={format!("Edit {}", held.name)}>{ "Edit" }</a>
            </div>
            if was_open { <ValueView value={*value} /> } else { { value_summary(value) } }
        </div>
    }
}
