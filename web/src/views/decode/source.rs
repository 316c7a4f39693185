//! The input panel: the text or the file, how it was read, and where it lies in memory.

use super::DecodeProps;
use super::editor::Editor;
use super::typing;
use crate::browser::{self, value_of};
use crate::components::{Choice, Picker, count, matches, parse_address, parse_number, prose};
use crate::examples;
use crate::session::file::{OpenFile, Opened};
use crate::session::{Action, Document};
use gfxlens_input::Shape;
use std::rc::Rc;
use web_sys::HtmlInputElement;
use yew::prelude::*;

pub fn panel(props: &DecodeProps) -> Html {
    let (snapshot, on_action) = (&props.snapshot, &props.on_action);
    let document = &snapshot.document;
    let route = props.route.clone();
    let on_example = Callback::from(move |index| {
        examples::all().nth(index).into_iter().for_each(|example| route.push(example.link))
    });
    let on_file = props.on_file.clone();
    let on_chosen = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            on_file.emit((file, None));
        }
        // Or choosing the same file again would not be a change.
        input.set_value("");
    };
    let button = |label: &'static str, is_enabled: bool, action: fn() -> Action| {
        html! { <button type="button" class="button quiet" disabled={!is_enabled} onclick={on_action.reform(move |_| action())}>{ label }</button> }
    };
    html! {
        <section class="panel source-panel" aria-label="Input">
            <div class="panel-head">
                <Picker name="Examples" placeholder="Search the examples" search={|query: String| find_examples(&query)} current={None} on_pick={on_example}>
                    { "Examples" }
                </Picker>
                <label class="button">{ "Open" }<input type="file" class="visually-hidden" onchange={on_chosen} /></label>
                <span class="spacer"></span>
                { button("Undo", snapshot.can_undo, || Action::Undo) }
                { button("Redo", snapshot.can_redo, || Action::Redo) }
                { button("Clear", !document.input.source.memory().is_empty(), || Action::Open(Opened::Text(String::new()))) }
            </div>
            if let Some(file) = document.file() {
                { file_card(props, file) }
            } else {
                <Editor document={document.clone()} selected={snapshot.row.map(|row| row.index)} {on_action} />
            }
            { messages(document) }
            { settings(document, on_action) }
        </section>
    }
}

fn find_examples(query: &str) -> Vec<Choice> {
    let choices = examples::all().enumerate().map(|(id, example)| {
        let generation = example.generation().map_or("", |generation| generation.title());
        let detail = format!("{generation} · {}", example.link.get("gpu").unwrap_or_default());
        Choice { id, group: example.group.to_owned(), name: example.title.to_owned(), detail }
    });
    choices.filter(|choice| matches(query, &format!("{} {}", choice.name, choice.detail))).collect()
}

fn file_card(props: &DecodeProps, file: &OpenFile) -> Html {
    let (on_file, handle) = (props.on_file.clone(), file.handle.clone());
    let on_entry =
        move |event: Event| handle.iter().for_each(|file| on_file.emit((file.clone(), value_of(&event).parse().ok())));
    let entries = file.program.entries.iter().enumerate().map(|(index, entry)| {
        html! { <option value={index.to_string()}>{ &entry.id }</option> }
    });
    let is_patched = !props.snapshot.document.input.patches.is_empty();
    html! {
        <div class="card">
            <h2>{ &file.name }</h2>
            <p class="muted">{ format!("{} · {} of code", file.program.container.as_deref().unwrap_or("raw binary"), count(file.program.code.bytes.len(), "byte")) }</p>
            if let Some(entry) = file.program.entry {
                <label class="setting">{ "Target" }<Select value={entry.to_string()} onchange={on_entry}>{ entries.collect::<Html>() }</Select></label>
            }
            if !file.functions.is_empty() {
                { function_picker(props, file) }
            }
            <p class="muted">
                { if is_patched { "You are editing a copy. The file is unchanged." } else { "The file stays in your browser." } }
            </p>
        </div>
    }
}

fn function_picker(props: &DecodeProps, file: &OpenFile) -> Html {
    let document = props.snapshot.document.clone();
    let current = props.snapshot.row.and_then(|row| props.snapshot.document.function_at(row.offset));
    let search = {
        let document = document.clone();
        move |query: String| document.file().map(|file| find_functions(file, &query)).unwrap_or_default()
    };
    let on_pick = props.on_action.reform(move |index: usize| {
        let start = document.file().map_or(0, |file| file.functions[index].bytes.start);
        Action::Jump(start.saturating_sub(document.input.start))
    });
    let name = current.map_or("Choose a function", |(_, function)| &function.demangled);
    html! {
        <div class="setting">
            { count(file.functions.len(), "function") }
            <Picker name="Functions" placeholder="Search kernels and functions" {search} current={current.map(|(index, _)| index)} {on_pick}>
                <span class="mono">{ name }</span>
            </Picker>
        </div>
    }
}

fn find_functions(file: &OpenFile, query: &str) -> Vec<Choice> {
    let mut found = Vec::new();
    for (group, is_kernel) in [("Kernels", true), ("Functions", false)] {
        for (id, function) in file.functions.iter().enumerate() {
            if function.descriptor.is_some() == is_kernel
                && (matches(query, &function.demangled) || matches(query, &function.symbol))
            {
                let detail = count(function.bytes.len(), "byte");
                found.push(Choice { id, group: group.to_owned(), name: function.demangled.clone(), detail });
            }
        }
    }
    found
}

/// Typos, each a button that goes to its place, and what the reader has to say.
fn messages(document: &Rc<Document>) -> Html {
    let problems = document.problems.iter().map(|problem| {
        let (document, span) = (document.clone(), problem.span.clone());
        let onclick = move |_| typing::select(document.text().map_or("", |text| text), &span);
        html! {
            <li class="problem status-invalid">
                <button type="button" {onclick}>{ format!("Line {}, column {}", problem.line, problem.column) }</button>
                { " " }{ prose(&problem.message) }
            </li>
        }
    });
    let remarks = document.remarks.iter().map(|remark| html! { <li class="remark">{ prose(remark) }</li> });
    let is_empty = document.problems.is_empty() && document.remarks.is_empty();
    html! {
        <ul id="messages" class="messages" aria-label="About the input" aria-live="polite" tabindex={(!is_empty).then_some("0")}>
            { problems.chain(remarks).collect::<Html>() }
        </ul>
    }
}

fn settings(document: &Document, on_action: &Callback<Action>) -> Html {
    let on_base = number_field(on_action, |text| match text {
        "" => Ok(Action::Base(None)),
        _ => parse_address(text).map(|base| Action::Base(Some(base))).ok_or("Give an address in hex, such as 0x1000."),
    });
    let on_start = number_field(on_action, |text| {
        let start = if text.is_empty() { Some(0) } else { parse_number(text) };
        start.map(|start| Action::Start(start.try_into().unwrap_or(usize::MAX))).ok_or("Give a number of bytes.")
    });
    html! {
        <div class="settings">
            if let Some(shape) = document.shape {
                { shape_menu(document, shape, on_action) }
            }
            <label class="setting">
                <span>{ "Base" }</span>
                <input class="input mono base" spellcheck="false" value={format!("{:#x}", document.base)} onchange={on_base} oninput={browser::withdraw_objection} />
            </label>
            <label class="setting" title="Bytes to skip, for a window that starts inside an instruction">
                { "Skip" }
                <input class="input mono skip" type="number" min="0" value={document.input.start.to_string()} onchange={on_start} oninput={browser::withdraw_objection} />
            </label>
        </div>
    }
}

fn number_field(on_action: &Callback<Action>, read: fn(&str) -> Result<Action, &'static str>) -> Callback<Event> {
    let on_action = on_action.clone();
    Callback::from(move |event: Event| match read(value_of(&event).trim()) {
        Ok(action) => on_action.emit(action),
        Err(reason) => browser::object(&event, reason),
    })
}

fn shape_menu(document: &Document, shape: Shape, on_action: &Callback<Action>) -> Html {
    let is_chosen = document.input.shape_is_chosen;
    let is_blank = document.text().is_some_and(|text| text.trim().is_empty());
    let detected =
        if is_chosen || is_blank { "whatever fits".to_owned() } else { format!("{} (detected)", shape.title()) };
    let options = Shape::ALL.iter().map(|other| html! { <option value={other.name()}>{ other.title() }</option> });
    let onchange = on_action.reform(|event: Event| Action::ReadAs(Shape::find(&value_of(&event))));
    html! {
        <label class="setting shape">
            <span>{ "Read as" }</span>
            <Select value={if is_chosen { shape.name() } else { "" }} {onchange}>
                <option value="">{ detected }</option>
                { options.collect::<Html>() }
            </Select>
        </label>
    }
}

#[derive(Properties, PartialEq)]
struct SelectProps {
    value: AttrValue,
    onchange: Callback<Event>,
    children: Html,
}

/// A menu that shows `value` whatever the user last chose. The `selected` attribute stops working once they have.
#[component]
fn Select(props: &SelectProps) -> Html {
    let node = use_node_ref();
    let (menu, value) = (node.clone(), props.value.clone());
    use_effect(move || menu.cast::<web_sys::HtmlSelectElement>().into_iter().for_each(|menu| menu.set_value(&value)));
    html! { <select ref={node} class="input" onchange={&props.onchange}>{ props.children.clone() }</select> }
}
