//! The views that the header's tabs lead to.

mod compare;
pub mod decode;
mod encodings;
mod learn;
mod live;
mod opcodes;
mod records;
mod reference;

use crate::route::{Route, View};
use yew::prelude::*;

/// Any view but Decode.
pub fn reference_view(route: Route) -> Html {
    match route.view {
        View::Decode => Html::default(),
        View::Encodings => html! { <encodings::Encodings {route} /> },
        View::Opcodes => html! { <opcodes::Opcodes {route} /> },
        View::Compare => html! { <compare::Compare {route} /> },
        View::Learn => html! { <learn::Learn {route} /> },
    }
}
