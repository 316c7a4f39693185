//! A button that opens a list of commands.

use super::aria;
use crate::browser;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

/// A setting at the head of a menu, which stays open when it is changed.
#[derive(Clone, PartialEq)]
pub struct Switch {
    pub label: &'static str,
    pub is_on: bool,
    pub on_toggle: Callback<()>,
}

#[derive(Properties, PartialEq)]
pub struct MenuProps {
    pub label: &'static str,
    pub items: Vec<&'static str>,
    pub switch: Option<Switch>,
    /// Gets the item's index.
    pub on_pick: Callback<usize>,
}

#[component]
pub fn Menu(props: &MenuProps) -> Html {
    let open = use_state_eq(|| false);
    let root = use_node_ref();
    use_effect_with((*open, root.clone()), |(_, root)| browser::focus(browser::find(root, ".popup button")));

    let close = {
        let (open, root) = (open.clone(), root.clone());
        move || {
            browser::focus(browser::find(&root, "button"));
            open.set(false);
        }
    };
    let onclick = {
        let (open, close, on_pick) = (open.clone(), close.clone(), props.on_pick.clone());
        move |event: MouseEvent| match browser::number_near(&event, "data-item") {
            Some(item) => {
                close();
                on_pick.emit(item);
            }
            None if browser::closest(&event, ".popup").is_some() => {}
            None => open.set(!*open),
        }
    };
    let onkeydown = move |event: KeyboardEvent| {
        let here: Element = event.target_unchecked_into();
        match event.key().as_str() {
            "Escape" => close(),
            "ArrowDown" => browser::focus(here.next_element_sibling().map(JsCast::unchecked_into)),
            "ArrowUp" => browser::focus(here.previous_element_sibling().map(JsCast::unchecked_into)),
            _ => return,
        }
        event.prevent_default();
    };
    let onfocusout = {
        let (open, root) = (open.clone(), root.clone());
        move |event| open.set(*open && !browser::focus_left(&event, &root))
    };
    let items = props.items.iter().enumerate().map(|(index, &item)| {
        html! { <button type="button" role="menuitem" tabindex="-1" data-item={index.to_string()}>{ item }</button> }
    });
    let switch = props.switch.as_ref().map(|Switch { label, is_on, on_toggle }| {
        html! { <button type="button" role="menuitemcheckbox" tabindex="-1" aria-checked={aria(*is_on)} onclick={on_toggle.reform(drop)}>{ *label }</button> }
    });
    html! {
        <div class="anchor" ref={root} {onclick} {onkeydown} {onfocusout}>
            <button type="button" class="button quiet opens" tabindex="0" aria-haspopup="menu" aria-expanded={aria(*open)}>
                { props.label }
            </button>
            if *open {
                <div class="popup menu" role="menu" aria-label={props.label}>{ switch }{ items.collect::<Html>() }</div>
            }
        </div>
    }
}
