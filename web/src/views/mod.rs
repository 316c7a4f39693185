//! The views that the header's tabs lead to.

pub mod decode;

use crate::route::Route;
use yew::prelude::*;

/// Any view but Decode.
pub fn reference_view(route: Route) -> Html {
    html! { <h1 class="page">{ route.view.title() }</h1> }
}
