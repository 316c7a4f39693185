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
    /// Stands under the grid and all that goes with it.
    #[prop_or_default]
    pub children: Html,
}

#[derive(Clone, Default, PartialEq)]
struct State {
    spot: Spot,
    /// The spot is where the focus is, and not where the pointer is.
    is_focus: bool,
    /// The bit that was visited last.
    cursor: Option<u16>,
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
        move |_| flipped.take().and_then(|bit| cell(&root, bit)).iter().for_each(browser::focus_in_place)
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
            let is_focus = event.type_().starts_with("focus");
            let spot = match event.type_().as_str() {
                // A tap points at its target first, and only then takes the focus from the last one.
                "focusout" if !state.is_focus => return,
                "mouseleave" | "focusout" => Spot::default(),
                _ => Spot::of(&event),
            };
            state.set(State { cursor: spot.bit.or(state.cursor), is_focus, spot });
        })
    };
    let (on_mouse, on_focus) = (visit.reform(MouseEvent::into), visit.reform(FocusEvent::into));
    let on_flip = props.on_flip.clone().unwrap_or_default().reform(move |bit| *flipped.borrow_mut().insert(bit));
    // A finger cannot point, so its first tap on a bit only shows what the bit does.
    let only_points = use_mut_ref(|| false);
    let onpointerdown = {
        let only_points = only_points.clone();
        move |event: PointerEvent| {
            *only_points.borrow_mut() =
                event.pointer_type() == "touch" && browser::closest(&event, ".bit:focus").is_none();
        }
    };
    let onclick = on_flip.filter_reform(move |event: MouseEvent| bit_of(&event).filter(|_| !only_points.take()));
    let onkeydown = {
        let (root, columns, bits) = (root.clone(), grid.columns(), diagram.bits);
        move |event: KeyboardEvent| {
            let Some(bit) = bit_of(&event) else { return };
            if matches!(event.key().as_str(), " " | "Enter") {
                on_flip.emit(bit);
            } else if let Some(next) = step(bit, &event.key(), columns, bits) {
                browser::focus(cell(&root, next));
            } else {
                return;
            }
            event.prevent_default();
        }
    };

    let extras = props.extras.as_ref().map(|extras| extras.emit(spot.clone())).unwrap_or_default();
    let table = FieldTable { diagram, lit: &spot.parts, editor: props.editor.as_ref() };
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
                    <div class="grid" onclick={move |event| { onclick.emit(event); }} {onpointerdown} {onkeydown}>
                        { (0..diagram.dwords()).map(|dword| grid.dword(dword)).collect::<Html>() }
                    </div>
                    <div class="figure-below">{ extras.below }</div>
                    <div class="readout">{ readout(props, &spot) }{ extras.preview }</div>
                    { props.children.clone() }
                </div>
                if props.table {
                    <div class="figure-table">{ table.view() }</div>
                }
            </div>
        </div>
    }
}

fn cell(root: &NodeRef, bit: u16) -> Option<web_sys::HtmlElement> {
    browser::find(root, &format!("[data-bit='{bit}']"))
}

/// Says what the lit field is, or how to use the figure.
fn readout(props: &FigureProps, spot: &Spot) -> Html {
    let Some(part) = spot.parts.first().and_then(|&index| props.diagram.parts.get(index)) else {
        let [click, tap] = match props.on_flip {
            Some(_) => [" Click a bit, or press Space on it, to flip it.", " Tap a bit twice to flip it."],
            None => ["", ""],
        };
        return html! {
            <p class="muted hint">
                <span class="for-pointer">{ "Point at a field to see what it does." }{ click }</span>
                <span class="for-touch">{ "Tap a field to see what it does." }{ tap }</span>
            </p>
        };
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
