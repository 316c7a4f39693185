//! A descriptor or a register, down to the bit: what it amounts to, its grid and its fields.

use super::field_table::{Editable, Editor};
use super::figure::Figure;
use super::{facts, target_name};
use crate::diagram::Diagram;
use crate::export::{self, Embed};
use crate::route::playground;
use gfxlens::record::Value;
use gfxlens::{Field, Role};
use gfxlens_input::link::Link;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct ValueProps {
    pub value: Value,
    /// Makes it editable. Gets its bytes as changed.
    #[prop_or_default]
    pub on_change: Option<Callback<Vec<u8>>>,
}

/// The link that opens a value in the Decode view.
pub fn value_link(value: &Value) -> Link {
    playground(value.target(), value.bytes()).with("as", value.record().name())
}

/// What a value amounts to, and what is wrong with it.
pub fn value_summary(value: &Value) -> Html {
    let warnings =
        value.warnings().into_iter().map(|text| html! { <p class="banner note status-warning">{ text }</p> });
    let summary = value.summary();
    html! { <>{ (!summary.is_empty()).then(|| facts(summary.into_iter())) }{ warnings.collect::<Html>() }</> }
}

/// The names of a record's dwords, if it has such.
pub fn dword_names(value: &Value) -> Option<Rc<[&'static str]>> {
    let record = value.record();
    record
        .dword_name(0)
        .map(|_| (0..record.size() / 4).map(|index| record.dword_name(index).unwrap_or("RESERVED")).collect())
}

#[component]
pub fn ValueView(ValueProps { value, on_change }: &ValueProps) -> Html {
    let known = use_memo(*value, |value| {
        let fields: Rc<[Field]> = value.fields().into();
        let mut diagram = Diagram::from_fields(value.bytes().len(), &fields);
        let stray = diagram.parts.iter_mut().filter(|part| part.role == Role::Unused && part.value != Some(0));
        stray.for_each(|part| part.mark = Some("noted"));
        (Rc::new(diagram), fields)
    });
    let ((diagram, fields), value) = ((*known).clone(), *value);
    let on_flip = on_change.as_ref().map(|on_change| on_change.reform(move |bit| super::flipped(value.bytes(), bit)));
    let editor = on_change
        .as_ref()
        .map(|on_change| Editor::new(Editable::Value(value), fields, super::words(value.bytes()), on_change));
    let (title, name) =
        (format!("{} ({})", value.record().title(), target_name(value.target())), value.record().title());
    let lines = value.summary().into_iter().map(|(label, text)| format!("{label}: {text}")).chain(value.warnings());
    let height = 240 + 110 * usize::from(diagram.dwords()) + 21 * diagram.parts.len();
    html! {
        <div class="breakdown descriptor value">
            <div class="breakdown-head">
                <h2>{ name }</h2>
                <span class="tools">{ export::buttons(&diagram, title, lines.collect(), Some(Embed { link: value_link(&value), height })) }</span>
                <p class="description">{ value.record().doc() }</p>
            </div>
            <div role="status">{ value_summary(&value) }</div>
            <Figure {diagram} label={format!("Bits of {name}")} {on_flip} {editor} dword_names={dword_names(&value)} />
        </div>
    }
}
