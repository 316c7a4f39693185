//! A diagram as a bit grid and a field table that light each other up.
//!
//! Any element inside a figure can join in: `data-parts="2 5"` lights those parts when it is pointed at or focused.

use super::field_table::{Editor, FieldTable};
use super::grid::Grid;
use crate::browser::{self, attribute_near, number_near, use_narrow};
use crate::diagram::Diagram;
use std::rc::Rc;
use yew::prelude::*;

/// What the pointer or the keyboard is on.
#[derive(Clone, Default, PartialEq)]
pub struct Spot {
    pub parts: Vec<usize>,
    pub bit: Option<u16>,
}

impl Spot {
    fn of(event: &Event) -> Spot {
        let parts = attribute_near(event, "data-parts").unwrap_or_default();
        Spot { parts: parts.split(' ').filter_map(|part| part.parse().ok()).collect(), bit: bit_of(event) }
    }
}

fn bit_of(event: &Event) -> Option<u16> {
    number_near(event, "data-bit").map(|bit| bit as u16)
}

/// What the owner of a figure draws in it, for the current spot.
#[derive(Default)]
pub struct Extras {
    pub head: Html,
    /// Stands in the line under the grid.
    pub preview: Html,
    pub below: Html,
}

#[derive(Properties, PartialEq)]
pub struct FigureProps {
    pub diagram: Rc<Diagram>,
    pub label: AttrValue,
    #[prop_or(true)]
    pub table: bool,
    /// Makes the cells buttons. Gets a bit's number.
    #[prop_or_default]
    pub on_flip: Option<Callback<u16>>,
    #[prop_or_default]
    pub editor: Option<Editor>,
    #[prop_or_default]
    pub extras: Option<Callback<Spot, Extras>>,
    /// Names each dword, in place of its number.
    #[prop_or_default]
    pub dword_names: Option<Rc<[&'static str]>>,
}

#[derive(Clone, Default, PartialEq)]
struct State {
    spot: Spot,
    /// The bit and the table row that were visited last.
    cursor: Option<u16>,
    open: Option<usize>,
}

#[component]
pub fn Figure(props: &FigureProps) -> Html {
    let state = use_state_eq(State::default);
    let root = use_node_ref();
    let diagram = &*props.diagram;
    let first_bit = diagram.bits.min(32).saturating_sub(1);
    let cursor = state.cursor.filter(|&bit| bit < diagram.bits).unwrap_or(first_bit);
    // A flip can give a bit to another field, and move its cell to another element.
    let mut spot = state.spot.clone();
    if let Some(bit) = spot.bit {
        spot.parts = diagram.parts.iter().position(|part| part.bits.contains(bit)).into_iter().collect();
    }
    let flipped = use_mut_ref(|| None::<u16>);
    use_effect_with(props.diagram.clone(), {
        let (flipped, root) = (flipped.clone(), root.clone());
        move |_| flipped.take().into_iter().for_each(|bit| focus_bit(&root, bit))
    });
    let grid = Grid {
        diagram,
        narrow: use_narrow(),
        lit: &spot.parts,
        cursor: props.on_flip.as_ref().map(|_| cursor),
        dword_names: props.dword_names.as_deref(),
    };

    let visit = {
        let state = state.clone();
        Callback::from(move |event: Event| {
            let is_leaving = matches!(event.type_().as_str(), "mouseleave" | "focusout");
            let spot = if is_leaving { Spot::default() } else { Spot::of(&event) };
            // A menu that has focus keeps its entries while the pointer wanders.
            let is_choosing = browser::closest(&event, ".figure:has(select:focus)").is_some();
            let row = spot.parts.first().copied().filter(|_| browser::closest(&event, "tr").is_some());
            let open = match event.type_().as_str() {
                "focusin" => row,
                _ if is_choosing => state.open,
                _ => row,
            };
            state.set(State { cursor: spot.bit.or(state.cursor), open, spot });
        })
    };
    let (on_mouse, on_focus) = (visit.reform(MouseEvent::into), visit.reform(FocusEvent::into));
    let on_flip = props.on_flip.clone().unwrap_or_default().reform(move |bit| *flipped.borrow_mut().insert(bit));
    let onclick = on_flip.filter_reform(|event: MouseEvent| bit_of(&event));
    let onkeydown = {
        let (root, columns, bits) = (root.clone(), grid.columns(), diagram.bits);
        move |event: KeyboardEvent| {
            let Some(bit) = bit_of(&event) else { return };
            if matches!(event.key().as_str(), " " | "Enter") {
                on_flip.emit(bit);
            } else if let Some(next) = step(bit, &event.key(), columns, bits) {
                focus_bit(&root, next);
            } else {
                return;
            }
            event.prevent_default();
        }
    };

    // A menu is filled only while its row is in use, so that typing in the input does not pay for it.
    let open = state.open;
    let choices = use_memo((props.editor.as_ref().map(|editor| editor.instruction), open), |_| {
        props.editor.as_ref().zip(open).map(|(editor, part)| editor.choices(part)).unwrap_or_default()
    });
    let extras = props.extras.as_ref().map(|extras| extras.emit(spot.clone())).unwrap_or_default();
    let table = FieldTable { diagram, lit: &spot.parts, editor: props.editor.as_ref(), open, choices: &choices };
    html! {
        <div
            ref={root}
            class={classes!("figure", props.table.then_some("with-table"))}
            role="group"
            aria-label={&props.label}
            onmouseover={&on_mouse}
            onmouseleave={on_mouse}
            onfocusin={&on_focus}
            onfocusout={on_focus}
        >
            { extras.head }
            <div class="figure-body">
                <div class="figure-bits">
                    <div class="grid" onclick={move |event| { onclick.emit(event); }} {onkeydown}>
                        { (0..diagram.dwords()).map(|dword| grid.dword(dword)).collect::<Html>() }
                    </div>
                    <div class="figure-below">{ extras.below }</div>
                    <div class="readout">{ readout(props, &spot) }{ extras.preview }</div>
                </div>
                if props.table {
                    <div class="figure-table">{ table.view() }</div>
                }
            </div>
        </div>
    }
}

fn focus_bit(root: &NodeRef, bit: u16) {
    browser::focus(browser::find(root, &format!("[data-bit='{bit}']")));
}

/// Says what the lit field is, or how to use the figure.
fn readout(props: &FigureProps, spot: &Spot) -> Html {
    let Some(part) = spot.parts.first().and_then(|&index| props.diagram.parts.get(index)) else {
        let hint = if props.on_flip.is_some() { " Click a bit, or press Space on it, to flip it." } else { "" };
        return html! { <p class="muted hint">{ "Point at a field to see what it does." }{ hint }</p> };
    };
    html! { <p><b class={super::role_class(part.role)}>{ part.summary() }</b>{ " " }{ &part.doc }</p> }
}

/// The bit that a key moves to. Cells are read like text: each dword from its high bit down.
fn step(bit: u16, key: &str, columns: u16, bits: u16) -> Option<u16> {
    let place = bit ^ 31;
    let next = match key {
        "ArrowLeft" => place.saturating_sub(1),
        "ArrowRight" => place + 1,
        "ArrowUp" => place.checked_sub(columns).unwrap_or(place),
        "ArrowDown" => place + columns,
        "Home" => place - place % columns,
        "End" => place - place % columns + columns - 1,
        _ => return None,
    } ^ 31;
    Some(if next < bits { next } else { bit })
}
