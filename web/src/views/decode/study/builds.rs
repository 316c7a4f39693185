//! The selected function beside its like in another build.

use crate::analyst::Difference;
use crate::components::{aria, prose};
use crate::container::FILE_LIMIT;
use crate::session::{Action, Document, Study};
use std::cell::Cell;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct BuildsProps {
    pub file: web_sys::File,
    /// What the worker has.
    pub document: Rc<Document>,
    pub row: usize,
    pub study: Study,
    pub on_action: Callback<Action>,
}

#[component]
pub fn Builds(BuildsProps { file, document, row, study, on_action }: &BuildsProps) -> Html {
    let difference = use_state(|| None::<Result<Difference, String>>);
    let show = difference.setter();
    use_effect_with((file.clone(), document.clone(), *row, study.clone()), move |(file, _, row, study)| {
        let (file, question, is_wanted) = (file.clone(), study.question(*row), Rc::new(Cell::new(true)));
        let withdrawn = is_wanted.clone();
        wasm_bindgen_futures::spawn_local(async move {
            let answer = match file.size() > FILE_LIMIT as f64 {
                true => Err(format!("The page takes files of up to {} MiB.", FILE_LIMIT >> 20)),
                false => question.compare_with(&file).await,
            };
            if is_wanted.get() {
                show.set(Some(answer.map_err(|cause| format!("Cannot compare with {}. {cause}", file.name()))));
            }
        });
        move || withdrawn.set(false)
    });
    let Difference { summary, table, hunks } = match &*difference {
        None => return html! { <p class="empty muted" role="status">{ "Comparing…" }</p> },
        Some(Err(error)) => return html! { <p class="banner status-invalid" role="alert">{ prose(error) }</p> },
        Some(Ok(difference)) => difference,
    };
    let facts = table.iter().map(|row| {
        let class = (row[1] != row[2]).then_some("changed");
        html! { <tr {class}><th scope="row">{ &row[0] }</th><td>{ &row[1] }</td><td>{ &row[2] }</td></tr> }
    });
    let line = |[change, a, b, text]: &[String; 4]| {
        html! { <div class={change.clone()}><span class="muted">{ format!("{a:>6} {b:>6}  ") }</span>{ text }</div> }
    };
    let hunks = hunks.iter().map(|hunk| html! { <div class="hunk">{ hunk.iter().map(line).collect::<Html>() }</div> });
    let toggled = Study { ignores_registers: !study.ignores_registers, ..study.clone() };
    html! {
        <div class="builds">
            <table class="table">
                <thead><tr><th>{ "Build" }</th><th>{ "Open" }</th><th>{ file.name() }</th></tr></thead>
                <tbody>{ facts.collect::<Html>() }</tbody>
            </table>
            <div>
                <div class="study-head">
                    <p role="status">{ prose(summary) }</p>
                    <button type="button" class="button quiet" aria-pressed={aria(study.ignores_registers)} onclick={on_action.reform(move |_| Action::Study(toggled.clone()))}>{ "Ignore register numbers" }</button>
                </div>
                <div class="hunks mono" role="group" aria-label="Changed instructions" tabindex="0">{ hunks.collect::<Html>() }</div>
            </div>
        </div>
    }
}
