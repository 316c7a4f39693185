//! Small pieces: an instruction's coloured text, a status badge, a button that copies.

use super::role_class;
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
    let outcome = use_state(|| None::<(bool, Timer)>);
    let label = match *outcome {
        None => props.label.clone(),
        Some((true, _)) => "Copied".into(),
        Some((false, _)) => "The browser refused to copy".into(),
    };
    let (text, outcome) = (props.text.clone(), outcome.setter());
    let done = Callback::from(move |copied| {
        let reset = outcome.clone();
        outcome.set(Some((copied, Timer::new(1500, Callback::from(move |()| reset.set(None))))));
    });
    let onclick = move |_| browser::copy(&text.emit(()), done.clone());
    html! { <button type="button" class="button quiet" aria-live="polite" {onclick}>{ label }</button> }
}
