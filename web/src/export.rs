//! Taking a diagram out of the page: as SVG, as text, or as a frame for another site.

use crate::browser;
use crate::components::CopyButton;
use crate::diagram::Diagram;
use gfxlens::diagram::{Figure, Part};
use gfxlens_input::link::Link;
use std::rc::Rc;
use yew::prelude::*;

/// The buttons that export a diagram. `link` is where it can be seen, if anywhere.
pub fn buttons(diagram: &Rc<Diagram>, title: String, link: Option<Link>) -> Html {
    let drawn = Rc::new((diagram.clone(), title));
    let text = {
        let drawn = drawn.clone();
        Callback::from(move |()| figure(&drawn.0, &drawn.1).to_text())
    };
    let save = Callback::from(move |_| {
        browser::download(&file_name(&drawn.1), "image/svg+xml", figure(&drawn.0, &drawn.1).to_svg().as_bytes());
    });
    html! {
        <span class="export">
            <button type="button" class="button quiet" onclick={save}>{ "Save SVG" }</button>
            <CopyButton label="Copy diagram" {text} />
            { link.map(embed_button) }
        </span>
    }
}

/// The button that copies the HTML for a frame around a link.
pub fn embed_button(link: Link) -> Html {
    let text = Callback::from(move |()| {
        let url = browser::url_of(&link.clone().with("embed", "1")).replace('&', "&amp;");
        format!(r#"<iframe src="{url}" title="gfxlens" width="100%" height="480" style="border:0"></iframe>"#)
    });
    html! { <CopyButton label="Copy embed code" {text} /> }
}

fn figure<'a>(diagram: &'a Diagram, title: &'a str) -> Figure<'a> {
    let parts = diagram.parts.iter().map(|part| Part::new(&part.name, part.bits, part.role, part.value, &part.meaning));
    Figure::new(title, parts.collect())
}

/// The title's first word, which is a mnemonic or an encoding's name.
fn file_name(title: &str) -> String {
    let stem: String =
        title.chars().skip_while(|c| *c == '.').take_while(|c| c.is_ascii_alphanumeric() || *c == '_').collect();
    format!("{}.svg", if stem.is_empty() { "gfxlens" } else { &stem })
}
