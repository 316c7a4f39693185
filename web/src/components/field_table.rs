//! The table of a diagram's fields: name, bits, value and meaning.

use super::{Select, TextBox, breakable, parse_number, role_class};
use crate::diagram::{Diagram, Part};
use gfxlens::record::Value;
use gfxlens::{Choice, Field, Instruction};
use std::rc::Rc;
use yew::prelude::*;

/// What a table's fields belong to.
#[derive(Clone, Copy, PartialEq)]
pub enum Editable {
    Instruction(Instruction),
    Value(Value),
}

impl Editable {
    fn has_choices(&self, field: &Field) -> bool {
        match self {
            Editable::Instruction(own) => own.has_choices(field),
            Editable::Value(own) => own.has_choices(field),
        }
    }

    fn choices(&self, field: &Field) -> Vec<Choice> {
        match self {
            Editable::Instruction(own) => own.choices(field),
            Editable::Value(own) => own.choices(field),
        }
    }

    fn bytes(&self) -> &[u8] {
        match self {
            Editable::Instruction(own) => own.bytes(),
            Editable::Value(own) => own.bytes(),
        }
    }
}

/// What makes a table's values editable.
#[derive(Clone, PartialEq)]
pub struct Editor {
    editable: Editable,
    fields: Rc<[Field]>,
    subject: AttrValue,
    /// Gets a part's index and its new value.
    on_set: Callback<(usize, u64)>,
}

impl Editor {
    /// `fields` are in the order of the diagram's parts. `subject` tells what is edited from others of its kind, so
    /// that nothing typed for one shows up in another.
    pub fn new(editable: Editable, fields: Rc<[Field]>, subject: String, on_change: &Callback<Vec<u8>>) -> Editor {
        let own = fields.clone();
        let on_set = on_change.reform(move |(part, value): (usize, u64)| {
            let mut bytes = editable.bytes().to_vec();
            own[part].bits.write(&mut bytes, value);
            bytes
        });
        Editor { editable, fields, subject: subject.into(), on_set }
    }
}

pub struct FieldTable<'a> {
    pub diagram: &'a Diagram,
    pub lit: &'a [usize],
    pub editor: Option<&'a Editor>,
}

impl FieldTable<'_> {
    pub fn view(&self) -> Html {
        let has_values = self.diagram.parts.iter().any(|part| part.value.is_some());
        let heads = ["Field", "Bits", "Value", "Meaning"].map(|head| html! { <th scope="col">{ head }</th> });
        let rows = self.diagram.parts.iter().enumerate().map(|(index, part)| self.row(index, part));
        html! {
            <table class={classes!("table", "fields", (!has_values).then_some("no-values"))}>
                <thead><tr>{ Html::from_iter(heads) }</tr></thead>
                <tbody>{ for rows }</tbody>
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
                let meaning = if editor.editable.has_choices(field) {
                    html! { <FieldMenu editable={editor.editable} field={field.clone()} on_set={on_set.clone()} /> }
                } else {
                    part.meaning.clone().into()
                };
                (value_box(part, &editor.subject, on_set), meaning)
            }
        };
        let class = classes!(role_class(part.role), part.mark, self.lit.contains(&index).then_some("lit"));
        // A row keeps its element, and so the focus, when an edit adds or removes others.
        let namesakes = self.diagram.parts[..index].iter().filter(|other| other.name == part.name).count();
        html! {
            <tr key={format!("{} {namesakes}", part.name)} {class} data-parts={index.to_string()} tabindex={self.editor.is_none().then_some("0")}>
                <th scope="row">{ breakable(&part.name) }</th>
                <td>{ breakable(&part.bits.to_string()) }</td>
                <td>{ value }</td>
                <td>{ meaning }</td>
            </tr>
        }
    }
}

fn value_box(part: &Part, subject: &AttrValue, on_set: Callback<u64>) -> Html {
    let largest = u64::MAX >> 64u32.saturating_sub(part.bits.width());
    let name = part.name.clone();
    let on_commit = Callback::from(move |text: String| {
        let value = parse_number(&text).filter(|&value| value <= largest);
        value.map(|value| on_set.emit(value)).ok_or_else(|| format!("{name} holds a number from 0 to {largest:#x}."))
    });
    html! { <TextBox class="inline" label={format!("Value of {}", part.name)} value={part.value_text()} {subject} {on_commit} /> }
}

#[derive(Properties, PartialEq)]
struct FieldMenuProps {
    editable: Editable,
    field: Field,
    on_set: Callback<u64>,
}

/// A field's named values. Finding them means decoding up to a thousand, so that waits until the menu is in use.
#[component]
fn FieldMenu(FieldMenuProps { editable, field, on_set }: &FieldMenuProps) -> Html {
    let (is_pointed_at, has_focus) = (use_state_eq(|| false), use_state_eq(|| false));
    let others = use_memo((*editable, field.bits, *is_pointed_at || *has_focus), |&(_, _, is_in_use)| {
        if is_in_use { editable.choices(field) } else { Vec::new() }
    });
    let current = field.value;
    let option = |value: u64, label: &str| html! { <option key={value} value={value.to_string()}>{ label }</option> };
    // The current value stands in its place in the list, with what it means here.
    let some = |keep: fn(&u64, &u64) -> bool| others.iter().filter(move |choice| keep(&choice.value, &current));
    let draw = |choice: &Choice| option(choice.value, &choice.label);
    let options = some(u64::lt).map(draw).chain([option(current, &field.meaning)]).chain(some(u64::gt).map(draw));
    let on_pick = on_set.reform(move |value: String| value.parse().unwrap_or(current));
    let [point, focus] = [&is_pointed_at, &has_focus].map(|state| {
        let setter = state.setter();
        Callback::from(move |is_on| setter.set(is_on))
    });
    html! {
        <div
            onpointerover={point.reform(|_| true)}
            onpointerout={point.reform(|_| false)}
            onfocusin={focus.reform(|_| true)}
            onfocusout={focus.reform(|_| false)}
        >
            <Select class="inline" label={format!("Choose {}", field.name)} value={current.to_string()} {on_pick}>{ for options }</Select>
        </div>
    }
}
