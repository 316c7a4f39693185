//! The input panel: the text or the file, how it was read, and where it lies in memory.

use super::DecodeProps;
use super::editor::Editor;
use super::{origin, typing};
use crate::components::{
    Choice, Picker, Select, TextBox, count, matches, parse_address, parse_number, prose, provenance,
};
use crate::session::file::{OpenFile, Opened};
use crate::session::{Action, Document, Purpose};
use crate::{browser, examples};
use gfxlens::record::Record;
use gfxlens_input::Shape;
use web_sys::HtmlInputElement;
use yew::prelude::*;

pub fn panel(props: &DecodeProps) -> Html {
    let (snapshot, on_action) = (&props.snapshot, &props.on_action);
    let document = &snapshot.document;
    let route = props.route.clone();
    let on_example = Callback::from(move |index| {
        examples::all().nth(index).into_iter().for_each(|example| route.push(example.link))
    });
    let on_files = props.on_files.clone();
    let on_chosen = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        on_files.emit(browser::files(input.files()));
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
                <label class="button">{ "Open" }<input type="file" multiple=true class="visually-hidden" onchange={on_chosen} /></label>
                <span class="spacer"></span>
                { button("Undo", snapshot.can_undo, || Action::Undo) }
                { button("Redo", snapshot.can_redo, || Action::Redo) }
                { button("Clear", !document.input.source.memory().is_empty(), || Action::Open(Opened::Nothing, Purpose::Fresh)) }
            </div>
            if let Some(file) = document.file() {
                { file_card(props, file) }
            } else {
                <Editor document={document.clone()} selected={snapshot.row.map(|row| row.index)} {on_action} />
            }
            { origin::included_files(document, on_action) }
            { messages(props) }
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
    let on_entry = props.on_action.reform(|entry: String| Action::Entry(entry.parse().unwrap_or(usize::MAX)));
    let entries = file.program.entries.iter().enumerate().map(|(index, entry)| {
        html! { <option value={index.to_string()}>{ &entry.id }</option> }
    });
    html! {
        <div class="card">
            <h2>{ &file.name }</h2>
            <p class="muted">{ format!("{} · {} of code", file.program.container.as_deref().unwrap_or("raw binary"), count(file.program.code.bytes.len(), "byte")) }</p>
            if let Some(entry) = file.program.entry {
                <label class="setting">{ "Target" }<Select value={entry.to_string()} on_pick={on_entry}>{ entries.collect::<Html>() }</Select></label>
            }
            if !file.functions.is_empty() {
                { function_picker(props, file) }
            }
            <div class="saving">
                <p class="muted">{ prose(&state_of_edits(&props.snapshot.document, file)) }</p>
                if !props.snapshot.document.input.patches.is_empty() && file.program.check_writable().is_ok() {
                    <button type="button" class="button" onclick={props.on_download.reform(drop)}>{ "Download" }</button>
                }
            </div>
        </div>
    }
}

fn state_of_edits(document: &Document, file: &OpenFile) -> String {
    let is_edited = |entry: Option<usize>| document.input.patches.iter().any(|patch| patch.entry() == entry);
    let others = file
        .program
        .entries
        .iter()
        .enumerate()
        .filter(|&(index, _)| Some(index) != file.program.entry && is_edited(Some(index)));
    let others: Vec<&str> = others.map(|(_, entry)| entry.id.as_str()).collect();
    let kept =
        if others.is_empty() { String::new() } else { format!(" Your edits to {} are kept.", others.join(", ")) };
    let own = match file.program.check_writable() {
        _ if !is_edited(file.program.entry) => "The file stays in your browser.".to_owned(),
        Ok(()) => "You are editing a copy.".to_owned(),
        Err(reason) => format!("This edit cannot be saved. {reason}"),
    };
    own + &kept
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
fn messages(props: &DecodeProps) -> Html {
    let document = &props.snapshot.document;
    let problems = document.problems.iter().map(|problem| {
        let (document, span) = (document.clone(), problem.span.clone());
        let onclick = move |_| typing::select(document.text().map_or("", |text| text), &span);
        html! {
            <li class="problem status-invalid">
                <button type="button" {onclick}>{ format!("Line {}, column {}", problem.line, problem.column) }</button>
                { " " }{ advised(&problem.message, &props.on_action) }
            </li>
        }
    });
    let provenance = provenance(document.input.target.processor());
    let remarks = props
        .snapshot
        .edit_remark
        .iter()
        .chain(&document.remarks)
        .chain(&provenance)
        .map(|remark| advised(remark, &props.on_action));
    let remarks =
        container_offer(props).into_iter().chain(remarks).map(|remark| html! { <li class="remark">{ remark }</li> });
    let items: Vec<Html> = problems.chain(remarks).collect();
    let is_empty = items.is_empty();
    html! {
        <ul id="messages" class="messages" aria-label="About the input" aria-live="polite" tabindex={(!is_empty).then_some("0")}>
            { Html::from_iter(items) }
        </ul>
    }
}

/// A message, with a button in place of the command line's advice to read it another way, or from a later start.
fn advised(message: &str, on_action: &Callback<Action>) -> Html {
    let (sentence, shape) = Shape::split_advice(message);
    let (sentence, start) = gfxlens_input::split_start(sentence);
    let button = |label: String, onclick: Callback<MouseEvent>| html! { <>{ " " }<button type="button" class="advice" {onclick}>{ label }</button></> };
    let read_as = shape.map(|shape| {
        button(format!("Read as {}", shape.title()), on_action.reform(move |_| Action::ReadAs(Some(shape))))
    });
    let skip = start
        .map(|start| start as usize)
        .map(|start| button(format!("Skip {}", count(start, "byte")), on_action.reform(move |_| Action::Start(start))));
    let (sentence, record) = gfxlens_input::split_record(sentence);
    let value = record
        .map(|record| button("Read as one".into(), on_action.reform(move |_| Action::Interpret(Some(record), None))));
    html! { <>{ prose(sentence) }{ read_as }{ skip }{ value }</> }
}

/// For a text that spells a container. It waits to be asked, since a link to the text must keep showing its bytes.
fn container_offer(props: &DecodeProps) -> Option<Html> {
    let (document, on_files) = (props.snapshot.document.clone(), props.on_files.clone());
    let is_offered = document.spells_container && document.input.start == 0;
    let onclick =
        move |_| on_files.emit(Vec::from_iter(browser::file_of("Pasted bytes", &document.listing.code().bytes)));
    is_offered.then(|| html! { <>{ "These bytes are a whole file, with headers round its code. " }<button type="button" class="advice" {onclick}>{ "Open as a file" }</button></> })
}

fn settings(document: &Document, on_action: &Callback<Action>) -> Html {
    let on_base = number_field(on_action, |text| match text {
        "" => Ok(Action::Base(None)),
        _ => parse_address(text).map(|base| Action::Base(Some(base))).ok_or("Give an address in hex, such as 0x1000."),
    });
    let on_start = number_field(on_action, |text| {
        let start = if text.is_empty() { Some(0) } else { parse_number(text) };
        start
            .map(|start| Action::Start(start.try_into().unwrap_or(usize::MAX)))
            .ok_or("Give a number of bytes, such as 8 or 0x100.")
    });
    let subject = AttrValue::from(document.input.serial.to_string());
    html! {
        <div class="settings">
            if document.file().is_none_or(|file| file.program.container.is_none()) {
                { shape_menu(document, on_action) }
            }
            <label class="setting address-setting">
                <span>{ "Base" }</span>
                <TextBox class="input mono base" label="Base" value={format!("{:#x}", document.base)} subject={&subject} on_commit={on_base} />
            </label>
            <label class="setting" title="Bytes to skip, for a window that starts inside an instruction">
                { "Skip" }
                <TextBox class="input mono skip" label="Skip" value={document.input.start.to_string()} {subject} on_commit={on_start} />
            </label>
        </div>
    }
}

fn number_field(
    on_action: &Callback<Action>,
    read: fn(&str) -> Result<Action, &'static str>,
) -> Callback<String, Result<(), String>> {
    let on_action = on_action.clone();
    Callback::from(move |text: String| read(text.trim()).map(|action| on_action.emit(action)).map_err(str::to_owned))
}

/// The shapes of a text, and the records that any bytes can be.
fn shape_menu(document: &Document, on_action: &Callback<Action>) -> Html {
    let (input, is_blank) = (&document.input, document.text().is_some_and(|text| text.trim().is_empty()));
    let chosen = input.record.map(Record::name).or(document.shape.filter(|_| input.shape_is_chosen).map(Shape::name));
    let detected = match document.shape {
        None => "raw code".to_owned(),
        Some(shape) if chosen.is_none() && !is_blank => format!("{} (detected)", shape.title()),
        Some(_) => "whatever fits".to_owned(),
    };
    let option = |name: &'static str, title: &'static str| html! { <option value={name}>{ title }</option> };
    let shapes =
        Shape::ALL.iter().filter(|_| document.shape.is_some()).map(|shape| option(shape.name(), shape.title()));
    let records =
        Record::all().filter(|&record| record.exists_on(input.target.processor()) || input.record == Some(record));
    let on_pick = on_action.reform(|name: String| Action::Interpret(Record::find(&name), Shape::find(&name)));
    html! {
        <label class="setting shape">
            <span>{ "Read as" }</span>
            <Select value={chosen.unwrap_or_default()} {on_pick}>
                <option value="">{ detected }</option>
                { shapes.collect::<Html>() }
                <optgroup label="Not code">{ records.map(|record| option(record.name(), record.title())).collect::<Html>() }</optgroup>
            </Select>
        </label>
    }
}
