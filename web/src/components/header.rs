//! The bar at the top of every view.

use super::target_picker::target_picker;
use crate::route::{Route, View, href};
use gfxlens::Target;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct HeaderProps {
    pub route: Route,
    pub on_target: Callback<Target>,
    pub on_share: Callback<MouseEvent>,
}

#[component]
pub fn Header(HeaderProps { route, on_target, on_share }: &HeaderProps) -> Html {
    let tabs = View::ALL.map(|view| {
        html! { <a href={href(&route.to(view))} aria-current={(view == route.view).then_some("page")}>{ view.title() }</a> }
    });
    html! {
        <header class="bar">
            <div class="brand">{ "gfx" }<span>{ "lens" }</span></div>
            <nav aria-label="Views">{ Html::from_iter(tabs) }</nav>
            <div class="target">{ target_picker(route.target, on_target) }</div>
            <button type="button" class="button primary share" onclick={on_share}>{ "Share" }</button>
        </header>
    }
}
