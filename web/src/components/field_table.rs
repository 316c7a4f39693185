//! The table of a diagram's fields: name, bits, value and meaning.

use super::{parse_number, role_class};
use crate::browser::{self, value_of};
use crate::diagram::{Diagram, Part};
use gfxlens::{Choice, Field, Instruction};
use std::rc::Rc;
use yew::prelude::*;

/// What makes a table's values editable.
#[derive(Clone, PartialEq)]
pub struct Editor {
    pub instruction: Instruction,
    /// The instruction's fields, in the order of the diagram's parts.
    pub fields: Rc<[Field]>,
    /// Gets a part's index and its new value.
    pub on_set: Callback<(usize, u64)>,
}

impl Editor {
    /// The named values of a part. Finding them means decoding each one.
    pub fn choices(&self, part: usize) -> Vec<Choice> {
        self.fields.get(part).map(|field| self.instruction.choices(field)).unwrap_or_default()
    }
}

pub struct FieldTable<'a> {
    pub diagram: &'a Diagram,
    pub lit: &'a [usize],
    pub editor: Option<&'a Editor>,
    /// The part whose menu is filled. A menu can have a thousand entries, so the others hold only their value.
    pub open: Option<usize>,
    pub choices: &'a [Choice],
}

impl FieldTable<'_> {
    pub fn view(&self) -> Html {
        let has_values = self.diagram.parts.iter().any(|part| part.value.is_some());
        let heads = ["Field", "Bits", "Value", "Meaning"].map(|head| html! { <th scope="col">{ head }</th> });
        let rows = self.diagram.parts.iter().enumerate().map(|(index, part)| self.row(index, part));
        html! {
            <table class={classes!("table", "fields", (!has_values).then_some("no-values"))}>
                <thead><tr>{ Html::from_iter(heads) }</tr></thead>
                <tbody>{ rows.collect::<Html>() }</tbody>
            </table>
        }
    }

    fn row(&self, index: usize, part: &Part) -> Html {
        let (value, meaning) = match self.editor {
            None if part.value.is_none() && part.meaning.is_empty() => (Html::default(), part.doc.clone().into()),
            None => (part.value_text().into(), part.meaning.clone().into()),
            Some(editor) => {
                let on_set = editor.on_set.reform(move |value| (index, value));
                let field = &editor.fields[index];
                let meaning = if editor.instruction.has_choices(field) {
                    let others = if self.open == Some(index) { self.choices } else { &[] };
                    menu(part, others, on_set.clone())
                } else {
                    part.meaning.clone().into()
                };
                (value_box(part, on_set), meaning)
            }
        };
        let class = classes!(role_class(part.role), part.mark, self.lit.contains(&index).then_some("lit"));
        html! {
            <tr {class} data-parts={index.to_string()} tabindex={self.editor.is_none().then_some("0")}>
                <th scope="row">{ &part.name }</th>
                <td>{ part.bits.to_string() }</td>
                <td>{ value }</td>
                <td>{ meaning }</td>
            </tr>
        }
    }
}

fn value_box(part: &Part, on_set: Callback<u64>) -> Html {
    let largest = u64::MAX >> 64u32.saturating_sub(part.bits.width());
    let name = part.name.clone();
    let onchange = move |event: Event| match parse_number(&value_of(&event)).filter(|&value| value <= largest) {
        Some(value) => on_set.emit(value),
        None => browser::object(&event, &format!("{name} holds a number from 0 to {largest:#x}.")),
    };
    let label = format!("Value of {}", part.name);
    let value = part.value_text();
    let size = value.len().max(4).to_string();
    html! { <input class="inline" aria-label={label} spellcheck="false" {size} {value} {onchange} oninput={browser::withdraw_objection} /> }
}

fn menu(part: &Part, others: &[Choice], on_set: Callback<u64>) -> Html {
    let current = part.value.unwrap_or_default();
    let option = |value: u64, label: &str| {
        let key = value.to_string();
        html! { <option key={key.as_str()} value={key.clone()} selected={value == current}>{ label }</option> }
    };
    // The current value stands in its place in the list, with what it means here.
    let some = |keep: fn(&u64, &u64) -> bool| others.iter().filter(move |choice| keep(&choice.value, &current));
    let draw = |choice: &Choice| option(choice.value, &choice.label);
    let options = some(u64::lt).map(draw).chain([option(current, &part.meaning)]).chain(some(u64::gt).map(draw));
    let onchange = move |event: Event| on_set.emit(value_of(&event).parse().unwrap_or(current));
    html! {
        <select class="inline" aria-label={format!("Choose {}", part.name)} {onchange}>{ options.collect::<Html>() }</select>
    }
}
