//! Text boxes and menus that keep what the user is doing to them while the page is drawn again.

use crate::browser::{self, value_of};
use web_sys::{HtmlInputElement, HtmlSelectElement, HtmlTextAreaElement};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct TextBoxProps {
    pub class: &'static str,
    pub label: AttrValue,
    pub value: AttrValue,
    /// What the value belongs to. With another subject, what was typed and any objection to it go.
    #[prop_or_default]
    pub subject: AttrValue,
    #[prop_or("text")]
    pub kind: &'static str,
    #[prop_or_default]
    pub placeholder: Option<AttrValue>,
    /// Gets the text after each key.
    #[prop_or_default]
    pub on_input: Callback<String>,
    /// Gets the text on Enter or on leaving the box, and may object to it.
    #[prop_or_default]
    pub on_commit: Option<Callback<String, Result<(), String>>>,
}

/// A text box that takes `value` only when that changes. Yew would put it back at every drawing.
#[component]
pub fn TextBox(props: &TextBoxProps) -> Html {
    let node = use_node_ref();
    // Texts that were typed and may yet come back as `value`, by when more keys can have followed.
    let typed = use_mut_ref(Vec::<String>::new);
    let commits = use_state(|| 0u32);
    let reset = {
        let (node, typed, value) = (node.clone(), typed.clone(), props.value.clone());
        move || {
            typed.borrow_mut().clear();
            // Setting either has the browser style the box again, even if nothing changes.
            let differs = |input: &HtmlInputElement| input.value() != *value || !input.check_validity();
            if let Some(input) = node.cast::<HtmlInputElement>().filter(differs) {
                input.set_value(&value);
                input.set_custom_validity("");
            }
        }
    };
    use_effect_with((props.value.clone(), props.subject.clone(), *commits), {
        let (typed, reset) = (typed.clone(), reset.clone());
        move |(value, ..)| {
            let echo = typed.borrow().iter().position(|text| text == value.as_str());
            match echo {
                Some(index) => drop(typed.borrow_mut().drain(..=index)),
                None => reset(),
            }
        }
    });
    let oninput = {
        let (on_input, is_live) = (props.on_input.clone(), props.on_commit.is_none());
        move |event: InputEvent| {
            let text = value_of(&event);
            typed.borrow_mut().extend(is_live.then(|| text.clone()));
            browser::withdraw_objection(&event);
            on_input.emit(text);
        }
    };
    let onchange = props.on_commit.clone().map(|on_commit| {
        Callback::from(move |event: Event| match on_commit.emit(value_of(&event)) {
            Ok(()) => commits.set(commits.wrapping_add(1)),
            Err(reason) => browser::object(&event, &reason),
        })
    });
    let can_cancel = props.on_commit.is_some();
    let onkeydown =
        move |event: KeyboardEvent| (can_cancel && event.key() == "Escape").then(&reset).unwrap_or_default();
    html! {
        <input
            ref={node}
            type={props.kind}
            class={props.class}
            aria-label={&props.label}
            placeholder={&props.placeholder}
            size={props.value.len().max(4).to_string()}
            spellcheck="false"
            autocapitalize="off"
            autocomplete="off"
            {oninput}
            {onchange}
            {onkeydown}
        />
    }
}

#[derive(Properties, PartialEq)]
pub struct SelectProps {
    #[prop_or("input")]
    pub class: &'static str,
    #[prop_or_default]
    pub label: Option<AttrValue>,
    pub value: AttrValue,
    pub on_pick: Callback<String>,
    pub children: Html,
}

/// A menu that shows `value` whatever the user last chose. The `selected` attribute stops working once they have.
#[component]
pub fn Select(props: &SelectProps) -> Html {
    let node = use_node_ref();
    let (menu, value) = (node.clone(), props.value.clone());
    use_effect(move || {
        if let Some(menu) = menu.cast::<HtmlSelectElement>().filter(|menu| menu.value() != *value) {
            menu.set_value(&value);
        }
    });
    // A choice that is refused changes no property, and must be taken back all the same.
    let (on_pick, redraw) = (props.on_pick.clone(), use_force_update());
    let onchange = move |event: Event| {
        on_pick.emit(value_of(&event));
        redraw.force_update();
    };
    html! { <select ref={node} class={props.class} aria-label={&props.label} {onchange}>{ props.children.clone() }</select> }
}

#[derive(Properties, PartialEq)]
pub struct UncopiedProps {
    pub text: AttrValue,
}

/// Text that the browser would not put on the clipboard, selected so that the user can.
#[component]
pub fn Uncopied(UncopiedProps { text }: &UncopiedProps) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), text.clone()), |(node, _)| {
        if let Some(area) = node.cast::<HtmlTextAreaElement>() {
            let _ = area.focus();
            area.select();
        }
    });
    html! {
        <label class="uncopied">
            { "The browser refused to copy. Copy it from here:" }
            <textarea ref={node} class="input mono" rows="2" readonly=true value={text} />
        </label>
    }
}
