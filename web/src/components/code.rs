//! Small pieces: an instruction's coloured text, a status badge, a button that copies.

use super::{Uncopied, role_class};
use crate::browser::{self, Timer};
use gfxlens::{Instruction, Status, Token, TokenKind};
use yew::prelude::*;

/// Coloured text. `special` may draw a token in its own way.
pub fn tokens(instruction: &Instruction, special: &dyn Fn(&Token) -> Option<Html>) -> Html {
    let draw = |token: Token| match special(&token) {
        Some(drawn) => drawn,
        None if token.kind == TokenKind::Punctuation => token.text.into(),
        None => html! { <span class={classes!("token", role_class(token.role))}>{ token.text }</span> },
    };
    instruction.tokens().into_iter().map(draw).collect()
}

#[derive(Properties, PartialEq)]
pub struct CodeProps {
    pub instruction: Instruction,
}

/// An instruction's text, coloured by role.
#[component]
pub fn Code(props: &CodeProps) -> Html {
    html! { <code class="code">{ tokens(&props.instruction, &|_| None) }</code> }
}

/// A message, with what it has between backticks set as code.
pub fn prose(message: &str) -> Html {
    if message.matches('`').count() % 2 == 1 {
        return message.into();
    }
    let piece = |(index, text): (usize, &str)| {
        if index % 2 == 1 {
            html! { <code>{ text }</code> }
        } else {
            text.into()
        }
    };
    message.split('`').enumerate().map(piece).collect()
}

/// A name or a list that may break across lines, but only between its parts.
pub fn breakable(name: &str) -> Html {
    let part = |(index, part): (usize, &str)| html! { <>if index > 0 { <wbr /> }{ part }</> };
    name.split_inclusive(['_', ',']).enumerate().map(part).collect()
}

/// Figures with their names, in a row.
pub fn facts<'a>(facts: impl Iterator<Item = (&'a str, String)>) -> Html {
    let facts = facts.map(|(name, value)| html! { <div><dt>{ name }</dt><dd>{ value }</dd></div> });
    html! { <dl class="facts">{ facts.collect::<Html>() }</dl> }
}

/// A status in words, with its sign and colour.
pub fn status_badge(status: Status) -> Html {
    html! { <span class={format!("badge status status-{}", status.name())}>{ status.name() }</span> }
}

#[derive(Properties, PartialEq)]
pub struct CopyButtonProps {
    pub label: AttrValue,
    /// Makes the text, when it is wanted.
    pub text: Callback<(), String>,
}

/// A button that copies text and says how that went.
#[component]
pub fn CopyButton(props: &CopyButtonProps) -> Html {
    let copied = use_state(|| None::<Timer>);
    let refused = use_state(|| None::<AttrValue>);
    let (text, set_copied, set_refused) = (props.text.clone(), copied.setter(), refused.setter());
    let onclick = move |_| {
        let (text, set_copied, set_refused) = (AttrValue::from(text.emit(())), set_copied.clone(), set_refused.clone());
        let kept = text.clone();
        let done = Callback::from(move |is_copied: bool| {
            let later = set_copied.clone();
            set_copied.set(is_copied.then(|| Timer::new(1500, Callback::from(move |()| later.set(None)))));
            set_refused.set((!is_copied).then(|| kept.clone()));
        });
        browser::copy(&text, done);
    };
    let set_refused = refused.setter();
    html! {
        <span class="anchor">
            <button type="button" class="button quiet" aria-live="polite" {onclick}>
                { if copied.is_some() { "Copied".into() } else { props.label.clone() } }
            </button>
            if let Some(text) = &*refused {
                <span class="popup report wide" onfocusout={move |_| set_refused.set(None)}><Uncopied {text} /></span>
            }
        </span>
    }
}
