//! One instruction, down to the bit: its text, grid, fields and notes, and the means to change it.

use super::field_table::{Editable, Editor};
use super::figure::{Extras, Figure, Spot};
use super::{Code, Picture, flipped, provenance, role_class, status_badge, target_name, tokens};
use crate::diagram::Diagram;
use crate::export::{self, Embed};
use crate::pose::Pose;
use gfxlens::{Bits, Instruction, Status, Token};
use gfxlens_input::InstructionEdit;
use gfxlens_input::link::Link;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone, Properties, PartialEq)]
pub struct BreakdownProps {
    pub instruction: Instruction,
    /// Makes it editable. Gets the instruction's bytes as changed, which may now ask for more dwords or for fewer.
    #[prop_or_default]
    pub on_change: Option<Callback<Vec<u8>>>,
    #[prop_or(true)]
    pub table: bool,
    /// Off where finding the fix is the reader's task.
    #[prop_or(true)]
    pub shows_fix: bool,
    /// Where this breakdown can be seen again.
    #[prop_or_default]
    pub link: Option<Link>,
    /// The edits so far, which know the dwords that a flip would bring back.
    #[prop_or_default]
    pub edit: Option<InstructionEdit>,
    /// Tells it from an equal instruction elsewhere.
    #[prop_or_default]
    pub place: usize,
    /// What is chosen in its picture, if it has one.
    pub pose: Pose,
    pub on_pose: Callback<Pose>,
    /// Shown under the notes.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Breakdown(props: &BreakdownProps) -> Html {
    let instruction = props.instruction;
    let known = use_memo(instruction, |instruction| {
        let fields: Rc<[_]> = instruction.fields().into();
        (Rc::new(Diagram::of(instruction, &fields)), fields, instruction.has_picture())
    });
    let (diagram, fields, has_picture) = (*known).clone();

    let on_flip =
        props.on_change.as_ref().map(|on_change| on_change.reform(move |bit| flipped(instruction.bytes(), bit)));
    let editor = props.on_change.as_ref().map(|on_change| {
        Editor::new(Editable::Instruction(instruction), fields, format!("{} {instruction}", props.place), on_change)
    });
    let picture = html! {
        if has_picture { <Picture {instruction} pose={props.pose.clone()} on_pose={&props.on_pose} /> }
    };
    let extras = {
        let (props, diagram) = (props.clone(), diagram.clone());
        Callback::from(move |spot: Spot| Extras {
            head: head(&props, &diagram, &spot),
            preview: spot.bit.and_then(|bit| preview(&props, bit)).unwrap_or_default(),
            below: html! { <>{ notes(&props, &diagram) }{ props.children.clone() }</> },
        })
    };
    let label = format!("Bits of {instruction}");
    html! { <div class="breakdown"><Figure {diagram} {label} table={props.table} {on_flip} {editor} {extras}>{ picture }</Figure></div> }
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
    let title = format!("{instruction} ({})", target_name(instruction.target()));
    let notes = note_lines(props);
    let embed = props.link.clone().map(|link| Embed { link, height: height(&title, diagram, &notes) });
    html! {
        <div class="breakdown-head">
            <code class="code">{ tokens(instruction, &linked) }</code>
            if let Some(encoding) = instruction.encoding() {
                <span class="badge encoding">{ encoding }</span>
            }
            if instruction.concern() == instruction.status() {
                { status_badge(instruction.status()) }
            } else {
                <span class="badge status harmless">{ instruction.status().name() }</span>
            }
            <span class="tools">{ export::buttons(diagram, title, notes, embed) }</span>
            <p class="description">{ instruction.description() }</p>
        </div>
    }
}

/// The notes and the fix, for a figure that leaves the page.
fn note_lines(props: &BreakdownProps) -> Vec<String> {
    let notes = props.instruction.notes().into_iter().map(|note| format!("{}: {}", note.status.name(), note.message));
    let fix = fix(props).map(|fix| format!("Nearest valid: {fix} ({})", super::words(fix.bytes())));
    notes.chain(fix).chain(provenance(props.instruction.target().processor())).collect()
}

/// Other filler in a field that is not used would be no fix.
fn fix(BreakdownProps { instruction, shows_fix, .. }: &BreakdownProps) -> Option<Instruction> {
    (*shows_fix && instruction.concern() != Status::Ok).then(|| instruction.fix())?
}

/// About how many pixels a breakdown takes in a frame.
fn height(title: &str, diagram: &Diagram, notes: &[String]) -> usize {
    let notes: usize = notes.iter().map(|note| 20 + 19 * note.len().div_ceil(90)).sum();
    170 + 28 * title.len().div_ceil(70) + 81 * usize::from(diagram.dwords()) + notes + 21 * diagram.parts.len()
}

/// What flipping a bit would give.
fn preview(props: &BreakdownProps, bit: u16) -> Option<Html> {
    props.on_change.as_ref()?;
    let mut edit = props.edit.clone().unwrap_or_else(|| InstructionEdit::new(props.instruction));
    let bytes = edit.change(&flipped(props.instruction.bytes(), bit));
    let instruction = props.instruction.target().decode(&bytes)?;
    let status = instruction.concern();
    Some(html! {
        <p class="preview">
            <span class="muted">{ format!("Flip bit {bit} →") }</span>
            <Code {instruction} />
            { (status != Status::Ok).then(|| status_badge(status)) }
            <span class="muted for-touch">{ "Tap it again to flip it." }</span>
        </p>
    })
}

fn notes(props: &BreakdownProps, diagram: &Diagram) -> Html {
    let blamed =
        |bits: &Bits| part_list((0..diagram.parts.len()).filter(|&part| diagram.parts[part].bits.overlaps(bits)));
    let notes = props.instruction.notes().into_iter().map(|note| {
        let class = if note.is_filler {
            "harmless-note".to_owned()
        } else {
            format!("banner note status-{}", note.status.name())
        };
        html! {
            <p {class} data-parts={blamed(&note.bits)}>
                <span>{ note.message }</span>if !note.is_filler { <span class="note-code">{ note.code }</span> }
            </p>
        }
    });
    let fix = fix(props).map(|instruction| {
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
    html! { <div class="notes">{ notes.collect::<Html>() }{ fix }</div> }
}
