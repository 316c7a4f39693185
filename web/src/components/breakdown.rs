//! One instruction, down to the bit: its text, grid, fields and notes, and the means to change it.

use super::field_table::Editor;
use super::figure::{Extras, Figure, Spot};
use super::{Code, role_class, status_badge, tokens};
use crate::diagram::Diagram;
use gfxlens::{Bits, Instruction, Status, Token};
use gfxlens_input::link::Link;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone, Properties, PartialEq)]
pub struct BreakdownProps {
    pub instruction: Instruction,
    /// Makes it editable. Gets the bytes that replace the instruction's.
    #[prop_or_default]
    pub on_change: Option<Callback<Vec<u8>>>,
    #[prop_or(true)]
    pub table: bool,
    /// Where this breakdown can be seen again.
    #[prop_or_default]
    pub link: Option<Link>,
    /// The bytes after the instruction, which a flip may draw into it. Zeros are assumed without them.
    #[prop_or_default]
    pub following: Option<Vec<u8>>,
    /// Shown under the notes.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Breakdown(props: &BreakdownProps) -> Html {
    let instruction = props.instruction;
    let known =
        use_memo(instruction, |instruction| (Rc::new(Diagram::of(instruction)), Rc::from(instruction.fields())));
    let (diagram, fields) = (*known).clone();

    let on_flip = props.on_change.as_ref().map(|on_change| on_change.reform(move |bit| flipped(&instruction, bit)));
    let editor = props.on_change.as_ref().map(|on_change| {
        let diagram = diagram.clone();
        let on_set = on_change.reform(move |(part, value): (usize, u64)| {
            let mut bytes = instruction.bytes().to_vec();
            diagram.parts[part].bits.write(&mut bytes, value);
            bytes
        });
        Editor { instruction, fields, on_set }
    });
    let extras = {
        let (props, diagram) = (props.clone(), diagram.clone());
        Callback::from(move |spot: Spot| Extras {
            head: head(&props, &diagram, &spot),
            preview: spot.bit.and_then(|bit| preview(&props, bit)).unwrap_or_default(),
            below: html! { <>{ notes(&props, &diagram) }{ props.children.clone() }</> },
        })
    };
    let label = format!("Bits of {instruction}");
    html! { <div class="breakdown"><Figure {diagram} {label} table={props.table} {on_flip} {editor} {extras} /></div> }
}

/// An instruction's bytes with one bit flipped.
pub fn flipped(instruction: &Instruction, bit: u16) -> Vec<u8> {
    let mut bytes = instruction.bytes().to_vec();
    if let Some(byte) = bytes.get_mut(usize::from(bit / 8)) {
        *byte ^= 1 << (bit % 8);
    }
    bytes
}

fn part_list(parts: impl Iterator<Item = usize>) -> String {
    parts.map(|part| part.to_string()).collect::<Vec<_>>().join(" ")
}

fn head(props: &BreakdownProps, diagram: &Rc<Diagram>, spot: &Spot) -> Html {
    let instruction = &props.instruction;
    let linked = |token: &Token| {
        let lit = token.fields.iter().any(|field| spot.parts.contains(field)).then_some("lit");
        let (class, parts) = (classes!("token", role_class(token.role), lit), part_list(token.fields.iter().copied()));
        (!parts.is_empty()).then(|| html! { <span {class} data-parts={parts} tabindex="0">{ &token.text }</span> })
    };
    let title = format!("{instruction} ({})", instruction.target().processor().name());
    html! {
        <div class="breakdown-head">
            <code class="code">{ tokens(instruction, &linked) }</code>
            if let Some(encoding) = instruction.encoding() {
                <span class="badge encoding">{ encoding }</span>
            }
            { status_badge(instruction.status()) }
            <span class="tools">{ crate::export::buttons(diagram, title, props.link.clone()) }</span>
            <p class="description">{ instruction.mnemonics().filter_map(gfxlens::describe).collect::<Vec<_>>().join(" ") }</p>
        </div>
    }
}

/// What flipping a bit would give.
fn preview(props: &BreakdownProps, bit: u16) -> Option<Html> {
    props.on_change.as_ref()?;
    let mut bytes = flipped(&props.instruction, bit);
    bytes.extend(props.following.as_deref().unwrap_or(&[0; Instruction::MAX_SIZE]));
    let instruction = props.instruction.target().decode(&bytes)?;
    let status = instruction.status();
    Some(html! {
        <p class="preview">
            <span class="muted">{ format!("Flip bit {bit} →") }</span>
            <Code {instruction} />
            { (status != Status::Ok).then(|| status_badge(status)) }
        </p>
    })
}

fn notes(props: &BreakdownProps, diagram: &Diagram) -> Html {
    let blamed =
        |bits: &Bits| part_list((0..diagram.parts.len()).filter(|&part| diagram.parts[part].bits.overlaps(bits)));
    let notes = props.instruction.notes().into_iter().map(|note| {
        html! {
            <p class={format!("banner note status-{}", note.status.name())} data-parts={blamed(&note.bits)}>
                <span>{ note.message }</span><span class="note-code">{ note.code }</span>
            </p>
        }
    });
    let fix = props.instruction.fix().map(|instruction| {
        let apply = props.on_change.as_ref().map(|on_change| on_change.reform(move |_| instruction.bytes().to_vec()));
        html! {
            <p class="fix">
                if let Some(onclick) = apply {
                    <button type="button" class="button primary" {onclick}>{ "Apply fix" }</button>
                } else {
                    <span class="muted">{ "Nearest valid:" }</span>
                }
                <Code {instruction} />
                <span class="mono muted">{ super::words(instruction.bytes()) }</span>
            </p>
        }
    });
    notes.chain(fix).collect()
}
