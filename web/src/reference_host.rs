//! The root of the reference module. The shell, in another module, tells it which link to show.
//!
//! Two Yew apps must not nest, since each numbers its event listeners from zero. So this one draws beside the shell.

use crate::components::provenance;
use crate::route::{Entry, Route, View, ViewProps};
use crate::{browser, examples, frame, views};
use gfxlens_input::link::Link;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::JsValue;
use yew::AppHandle;
use yew::prelude::*;

thread_local! {
    static SHOWN: RefCell<Option<AppHandle<Host>>> = const { RefCell::new(None) };
}

#[component]
fn Host(props: &ViewProps) -> Html {
    let route = &props.route;
    let footer = route.embedded().then(|| frame::footer(route.shown_target(), &route.link));
    let provenance = route.shown_target().and_then(|target| provenance(target.processor()));
    html! { <main><p class="provenance muted">{ provenance }</p>{ views::reference_view(route.clone()) }{ footer }</main> }
}

/// Shows the view of a link, or none. `navigate` gets a fragment and whether it starts a history entry.
pub fn show_reference(fragment: Option<&str>, navigate: js_sys::Function) {
    let route = fragment.and_then(|fragment| route_of(fragment, navigate));
    SHOWN.with_borrow_mut(|shown| match (route, shown.as_mut()) {
        (Some(route), Some(app)) => app.update(ViewProps { route }),
        (Some(route), None) => {
            browser::report_panics();
            let root = browser::element("reference").expect("index.html has a #reference");
            *shown = Some(yew::Renderer::with_root_and_props(root.into(), ViewProps { route }).render());
        }
        (None, _) => shown.take().into_iter().for_each(AppHandle::destroy),
    });
}

/// The shell has already refused a link that does not parse.
fn route_of(fragment: &str, navigate: js_sys::Function) -> Option<Route> {
    let link = Link::parse(fragment).ok()?;
    let navigate = Callback::from(move |(link, entry): (Link, Entry)| {
        let _ = navigate.call2(&JsValue::NULL, &link.to_string().into(), &(entry == Entry::New).into());
    });
    let (view, target) = (View::of(&link)?, link.target_or(examples::default_target()).ok()?);
    Some(Route { link: Rc::new(link), view, target, navigate })
}
