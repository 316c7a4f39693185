//! A view in another site's frame: the code that makes one, and how the view behaves there.

use crate::browser::{self, SizeWatch, Timer};
use crate::components::target_name;
use gfxlens::Target;
use gfxlens_input::link::Link;
use std::cell::Cell;
use yew::prelude::*;

/// The width that heights are worked out for. It is past that of the layout for phones.
const WIDTH: usize = 800;

/// The margins round a figure and the line under it, in pixels.
const SURROUND: usize = 56;

/// A view that is too tall for its frame shrinks in steps of 4%, but never to less than half.
const ZOOMS: std::ops::RangeInclusive<u32> = 12..=25;

/// The HTML for a frame round a figure of this height.
pub fn code(link: &Link, height: usize) -> String {
    let url = browser::url_of(&link.clone().with("embed", "1")).replace('&', "&amp;");
    let height = height + SURROUND;
    format!(
        r#"<iframe src="{url}" title="gfxlens" width="{WIDTH}" height="{height}" style="border:0;max-width:100%"></iframe>"#
    )
}

/// The line under an embedded view: what it was decoded for, and the way to the whole page.
pub fn footer(target: Option<Target>, link: &Link) -> Html {
    html! {
        <p class="embed-link">
            <span class="mono muted">{ target.map(target_name) }</span>
            <a href={browser::url_of(&link.clone().without("embed"))} target="_blank">{ "Open in gfxlens" }</a>
        </p>
    }
}

/// Shrinks the view until it fits, where the host is narrower or its fonts are wider than the code allowed for.
pub fn keep_fitted() -> Option<SizeWatch> {
    let app = browser::element("app").filter(|_| browser::is_framed())?;
    // An observer may not resize what it watches while it is being told.
    let (watched, later) = (app.clone(), Cell::new(None));
    let on_time = Callback::from(move |()| _ = fit(&app));
    let watch = SizeWatch::new(Callback::from(move |()| later.set(Some(Timer::new(0, on_time.clone())))));
    watch.watch(&watched);
    Some(watch)
}

fn fit(app: &web_sys::HtmlElement) -> Option<()> {
    // Bits that are being flipped must stay where they are.
    let document = browser::window().document().filter(|document| document.has_focus() != Ok(true))?;
    let root = document.document_element()?;
    for zoom in ZOOMS.rev() {
        let _ = app.style().set_property("zoom", &format!("{}%", zoom * 4));
        if root.scroll_height() <= root.client_height() {
            break;
        }
    }
    Some(())
}
