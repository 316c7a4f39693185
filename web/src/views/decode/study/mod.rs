//! The Analysis tab: the selected function's resources, findings, registers, waits, loops and blocks.

mod builds;
mod graph;
mod inquirer;

pub use inquirer::Inquirer;

use super::{SessionProps, rows};
use crate::analyst::{Finding, Loop};
use crate::browser;
use crate::components::{TextBox, aria, count, facts, prose};
use crate::session::{Action, Insight, Snapshot, Study};
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// A list shows so many entries, and says how many more there are.
const MOST_LISTED: usize = 100;

#[component]
pub fn Panel(SessionProps { snapshot, on_action }: &SessionProps) -> Html {
    let other = use_state(|| None::<web_sys::File>);
    let insight = match &snapshot.insight {
        None => return html! { <p class="empty muted" role="status">{ "Analysing…" }</p> },
        Some(Err(error)) => return html! { <p class="banner status-note" role="status">{ prose(error) }</p> },
        Some(Ok(insight)) => insight,
    };
    let (set_other, close) = (other.setter(), other.setter());
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        set_other.set(browser::files(input.files()).pop());
        input.set_value("");
    };
    let (parts, overview) = (Parts { snapshot, insight, on_action }, &insight.overview);
    let block = snapshot.row.and_then(|row| overview.blocks.iter().position(|own| own.rows.contains(&row.index)));
    html! {
        <div class="study" aria-busy={aria(insight.document != snapshot.document)}>
            <div class="study-head">
                <h2 title={overview.name.clone()}>{ &overview.name }</h2>
                if other.is_some() {
                    <button type="button" class="button quiet" onclick={move |_| close.set(None)}>{ "Stop comparing" }</button>
                }
                <label class="button quiet">{ "Compare with a file…" }<input type="file" class="visually-hidden" {onchange} /></label>
            </div>
            if let Some(file) = &*other {
                <builds::Builds file={file.clone()} document={insight.document.clone()} row={overview.rows.start} study={snapshot.study.clone()} {on_action} />
            } else {
                <div class="study-columns" onclick={parts.on_click()}>
                    <div>{ parts.findings() }{ parts.resources() }</div>
                    <div>{ parts.selection() }</div>
                    <div>
                        { parts.loops() }
                        <graph::Graph insight={insight.clone()} {block} />
                    </div>
                </div>
            }
        </div>
    }
}

struct Parts<'a> {
    snapshot: &'a Snapshot,
    insight: &'a Insight,
    on_action: &'a Callback<Action>,
}

fn list<T>(class: &'static str, entries: &[T], draw: impl Fn(&T) -> Html) -> Html {
    let more = entries.len().checked_sub(MOST_LISTED + 1).map(|more| format!("and {} more", more + 1));
    let drawn = entries.iter().take(MOST_LISTED).map(draw).chain(more.map(Html::from));
    html! { <ul {class}>{ drawn.map(|entry| html! { <li>{ entry }</li> }).collect::<Html>() }</ul> }
}

/// A row's label, or else its address.
fn name_of(insight: &Insight, row: usize) -> String {
    let Some(row) = insight.document.listing.row(row) else { return String::new() };
    let label = rows::label(&insight.document, row.offset).filter(|_| row.index != insight.overview.rows.start);
    label.unwrap_or_else(|| format!("{:#x}", row.address))
}

impl Parts<'_> {
    /// Every button with `data-go` goes to that row.
    fn on_click(&self) -> Callback<MouseEvent> {
        let (document, on_action) = (self.insight.document.clone(), self.on_action.clone());
        Callback::from(move |event: MouseEvent| {
            if let Some(row) = browser::number_near(&event, "data-go").and_then(|row| document.listing.row(row)) {
                on_action.emit(Action::Jump(row.offset));
            }
        })
    }

    fn go(&self, row: usize, label: String) -> Html {
        html! { <button type="button" class="advice" data-go={row.to_string()}>{ label }</button> }
    }

    /// A row's address and text, as a button that goes there.
    fn instruction(&self, index: usize) -> Html {
        let Some(row) = self.insight.document.listing.row(index) else { return Html::default() };
        html! {
            <button type="button" class="relative mono" data-go={index.to_string()}>
                <span class="muted">{ format!("{:04x} ", row.address) }</span>{ row.instruction.to_string() }
            </button>
        }
    }

    fn change(&self, edit: impl FnOnce(&mut Study)) -> Callback<MouseEvent> {
        let mut study = self.snapshot.study.clone();
        edit(&mut study);
        self.on_action.reform(move |_| Action::Study(study.clone()))
    }

    fn setting(&self, key: &'static str, label: &'static str, value: Option<String>, hint: String) -> Html {
        let (study, on_action) = (self.snapshot.study.clone(), self.on_action.clone());
        let on_commit = Callback::from(move |text: String| {
            let mut study = study.clone();
            study.set(key, &text).map(|()| on_action.emit(Action::Study(study)))
        });
        html! {
            <label class="setting">
                { label }<TextBox class="input mono" {label} value={value.unwrap_or_default()} placeholder={AttrValue::from(hint)} {on_commit} />
            </label>
        }
    }

    fn findings(&self) -> Html {
        let overview = &self.insight.overview;
        let finding = |Finding { title, row, cause, message }: &Finding| {
            html! {
                <div class="banner status-warning">
                    <b>{ title }</b>{ " " }{ prose(message) }{ self.instruction(*cause) }{ self.instruction(*row) }
                </div>
            }
        };
        let verdict = match (overview.findings.is_empty(), overview.checks_hazards) {
            (true, true) => "No missing wait and no hazard.",
            (true, false) => "No missing wait. Hazards are not checked on this generation.",
            (false, true) => "",
            (false, false) => "Hazards are not checked on this generation.",
        };
        let unknown = |(row, message): &(usize, String)| html! { <>{ self.go(*row, name_of(self.insight, *row)) }{ " " }{ message }</> };
        html! {
            <>
                <h3>{ "Findings" }</h3>
                if !self.insight.document.problems.is_empty() {
                    <p class="banner status-invalid">{ "The input has errors, so code may be missing here." }</p>
                }
                { list("findings", &overview.findings, finding) }
                <p>{ verdict }</p>
                { list("muted", &overview.unknowns, unknown) }
            </>
        }
    }

    fn resources(&self) -> Html {
        let (focus, study) = (&self.insight.focus, &self.snapshot.study);
        let argument = |(offset, name): &(u32, String)| format!("{offset:#04x} {name}").into();
        let (size, added) = (study.workgroup_size, Some(study.lds_bytes).filter(|&bytes| bytes > 0));
        html! {
            <>
                <h3>{ "Resources" }</h3>
                { facts(focus.facts.iter().map(|(name, value)| (name.as_str(), value.clone()))) }
                <div class="launch">
                    { self.setting("workgroup", "Workgroup size", size.map(|size| size.to_string()), focus.workgroup_size.to_string()) }
                    { self.setting("lds", "LDS at launch", added.map(|bytes| bytes.to_string()), "0".into()) }
                </div>
                <p class="muted">{ focus.remarks.join(" ") }</p>
                if !focus.arguments.is_empty() {
                    <details><summary>{ count(focus.arguments.len(), "argument") }</summary>{ list("mono", &focus.arguments, argument) }</details>
                }
            </>
        }
    }

    fn selection(&self) -> Html {
        let (overview, chosen) = (&self.insight.overview, self.snapshot.study.register);
        let Some(row) = self.snapshot.row else { return Html::default() };
        let mut registers: Vec<_> = row.banked().writes().iter().collect();
        let read: Vec<_> = row.banked().reads().iter().filter(|own| !registers.contains(own)).collect();
        registers.extend(read);
        let chips = registers.into_iter().map(|register| {
            let is_chosen = chosen == Some(register);
            let onclick = self.change(|study| study.register = (!is_chosen).then_some(register));
            html! { <button key={register.to_string()} type="button" class="chip" aria-pressed={aria(is_chosen)} {onclick}>{ register.to_string() }</button> }
        });
        let relatives = self.insight.focus.relatives.iter().map(|(heading, rows)| {
            html! {
                <div role="group" aria-label={heading.clone()}>
                    <h4>{ heading }{ if rows.is_empty() { " nothing in this function." } else { "" } }</h4>
                    { list("", rows, |&row| self.instruction(row)) }
                </div>
            }
        });
        let most = overview.live_at(overview.peak).unwrap_or(0);
        html! {
            <>
                <h3>{ "Selected instruction" }</h3>
                <p>
                    { overview.live_at(row.index).map(|live| format!("{} live before it. ", count(live.into(), "vector register"))) }
                    { self.go(overview.peak, format!("The peak is {most}")) }{ "." }
                </p>
                <div class="registers">
                    { self.setting("reg", "Follow a register", chosen.map(|register| register.to_string()), "v0".into()) }
                    <div>{ chips.collect::<Html>() }</div>
                </div>
                { relatives.collect::<Html>() }
            </>
        }
    }

    fn loops(&self) -> Html {
        let (overview, listing) = (&self.insight.overview, &self.insight.document.listing);
        let one_loop = |own: &Loop| {
            let is_folded = self.snapshot.study.folded_loops.contains(&own.header);
            let header = listing.index_at(own.header).unwrap_or(0);
            let name = name_of(self.insight, header);
            let onclick = self.change(|study| match is_folded {
                true => study.folded_loops.retain(|&offset| offset != own.header),
                false => study.folded_loops.push(own.header),
            });
            html! {
                <div class="loop" style={format!("--depth:{}", own.depth.min(6) - 1)}>
                    <span>{ self.go(header, name.clone()) }{ format!(" {}: ", count(own.instructions, "instruction")) }<span class="muted">{ &own.mix }</span></span>
                    <button type="button" class="button quiet" aria-label={format!("Fold {name}")} aria-pressed={aria(is_folded)} data-go={own.rows.start.to_string()} {onclick}>{ "Fold" }</button>
                </div>
            }
        };
        html! {
            <>
                <h3>{ format!("{}, {}", count(overview.loops.len(), "loop"), count(overview.blocks.len(), "block")) }</h3>
                <p>{ format!("{}: ", count(overview.rows.len(), "instruction")) }<span class="muted">{ &overview.mix }</span></p>
                { list("", &overview.loops, one_loop) }
            </>
        }
    }
}
