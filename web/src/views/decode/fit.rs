//! "Which GPU is this?": other readings of an instruction, the ranking of processors, and the suggestion.

use crate::browser::Timer;
use crate::components::{Code, count, retarget, status_badge};
use crate::session::{Action, Document};
use gfxlens::{Generation, Processor, Status, Target, identify};
use gfxlens_input::Shape;
use std::rc::Rc;
use yew::prelude::*;

/// Trying every processor is too slow for each key press, so it waits for a pause of this many milliseconds.
const PAUSE: i32 = 250;

#[derive(Properties, PartialEq)]
pub struct FitProps {
    pub document: Rc<Document>,
    pub on_action: Callback<Action>,
}

/// Offers another processor or byte order when that fits far better. It never switches by itself.
#[component]
pub fn Suggestion(FitProps { document, on_action }: &FitProps) -> Html {
    let found = use_state(|| None::<(Rc<Document>, identify::Suggestion)>);
    let dismissed = use_state(|| None);
    let setter = found.setter();
    use_memo(document.clone(), move |document| {
        let document = document.clone();
        let look = move |()| {
            let suggest = || identify::suggest(document.listing.code(), document.input.target);
            let suggestion = if document.is_certain { None } else { suggest() };
            setter.set(suggestion.map(|suggestion| (document.clone(), suggestion)));
        };
        Timer::new(PAUSE, Callback::from(look))
    });
    let target = document.input.target;
    let is_current = |(about, _): &&(Rc<Document>, _)| about.input.target == target && about.shape == document.shape;
    let Some((_, suggestion)) = found.as_ref().filter(is_current) else { return Html::default() };

    let (processor, swap_bytes) = (suggestion.processor, suggestion.swap_bytes);
    // What was turned down stays away while the user goes on editing.
    let offer = Some((target, processor, swap_bytes));
    if *dismissed == offer {
        return Html::default();
    }
    let is_other = processor != target.processor();
    let label = match (swap_bytes, is_other) {
        (true, true) => format!("Swap bytes and switch to {}", processor.name()),
        (true, false) => "Swap bytes".to_owned(),
        (false, _) => format!("Switch to {}", processor.name()),
    };
    let (on_action, setter) = (on_action.clone(), found.setter());
    let dismiss = move |_| dismissed.set(offer);
    let accept = move |_| {
        setter.set(None);
        if swap_bytes {
            on_action.emit(Action::SwapBytes);
        }
        if is_other {
            on_action.emit(Action::Target(retarget(target, processor)));
        }
    };
    html! {
        <div class="banner status-note suggestion" role="status">
            <span>{ &suggestion.message }</span>
            <button type="button" class="button primary" onclick={accept}>{ label }</button>
            <button type="button" class="button quiet" onclick={dismiss}>{ "Dismiss" }</button>
        </div>
    }
}

fn switch(
    on_action: &Callback<Action>,
    from: Target,
    processor: Processor,
    label: &'static str,
    is_current: bool,
) -> Html {
    let onclick = on_action.reform(move |_| Action::Target(retarget(from, processor)));
    html! { <button type="button" class="chip" aria-current={is_current.then_some("true")} title={format!("Switch to {}", processor.name())} {onclick}>{ label }</button> }
}

/// These bytes as each generation reads them.
pub fn readings(bytes: &[u8], target: Target, on_action: &Callback<Action>) -> Html {
    let chip = |&generation: &Generation| {
        let is_current = generation == target.processor().generation();
        let processor = if is_current { target.processor() } else { generation.representative() };
        switch(on_action, target, processor, generation.name(), is_current)
    };
    let rows = identify::readings(bytes).into_iter().map(|reading| {
        let status = reading.instruction.concern();
        html! {
            <tr>
                <td>{ reading.generations.iter().map(chip).collect::<Html>() }</td>
                <td><Code instruction={reading.instruction} />{ " " }{ (status != Status::Ok).then(|| status_badge(status)) }</td>
            </tr>
        }
    });
    table("readings", &["Generation", "Reads the selected bytes as"], rows.collect())
}

/// The processors that fit the whole input, best first.
#[component]
pub fn Ranking(FitProps { document, on_action }: &FitProps) -> Html {
    let target = document.input.target;
    let chip = |&processor: &Processor| {
        switch(on_action, target, processor, processor.name(), processor == target.processor())
    };
    let row = |percent: usize, processors: &[Processor], faults: String| {
        html! {
            <tr>
                <td><span class="score" style={format!("--score:{percent}%")}>{ format!("{percent}%") }</span></td>
                <td>{ processors.iter().map(chip).collect::<Html>() }</td>
                <td>{ if faults.is_empty() { "none".to_owned() } else { faults } }</td>
            </tr>
        }
    };
    let rows = match document.text().filter(|_| document.shape == Some(Shape::Assembly)) {
        Some(text) => Html::from_iter(
            gfxlens_input::rank_assembly(text, target, &document.input.includes.companions()).into_iter().map(|fit| {
                let faults =
                    if fit.errors > 0 { format!("{} refused", count(fit.errors, "line")) } else { String::new() };
                row(100 * fit.instructions / (fit.instructions + fit.errors).max(1), &fit.processors, faults)
            }),
        ),
        None => Html::from_iter(identify::rank(document.listing.code()).into_iter().map(|fit| {
            let faults = [(fit.invalid, "invalid word"), (fit.warnings, "warning"), (fit.notes, "note")];
            let faults: Vec<_> =
                faults.into_iter().filter(|fault| fault.0 > 0).map(|(total, noun)| count(total, noun)).collect();
            row(fit.score as usize / 10, &fit.processors, faults.join(", "))
        })),
    };
    table("ranking", &["Fit", "Processors, for the whole input", "Faults"], rows)
}

fn table(name: &'static str, heads: &[&'static str], rows: Html) -> Html {
    let heads = heads.iter().map(|&head| html! { <th scope="col">{ head }</th> });
    html! { <table class={classes!("table", name)}><thead><tr>{ heads.collect::<Html>() }</tr></thead><tbody>{ rows }</tbody></table> }
}
