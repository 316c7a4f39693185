//! Taking a diagram out of the page: as SVG, as text, or as a frame for another site.

use crate::browser;
use crate::components::CopyButton;
use crate::diagram::Diagram;
use gfxlens::diagram::{Figure, Part};
use gfxlens_input::link::Link;
use std::rc::Rc;
use yew::prelude::*;

/// Makes a figure with the given title, and returns what the function writes for it.
type Draw = dyn Fn(&str, fn(&Figure) -> String) -> String;

/// The buttons that export a diagram. `link` is where it can be seen, if anywhere.
pub fn buttons(diagram: &Rc<Diagram>, title: String, link: Option<Link>) -> Html {
    let diagram = diagram.clone();
    figure_buttons(Rc::new(move |title, write| write(&figure(&diagram, title))), title, link)
}

/// The buttons that export whatever `draw` makes.
pub fn figure_buttons(draw: Rc<Draw>, title: String, link: Option<Link>) -> Html {
    let text = {
        let (draw, title) = (draw.clone(), title.clone());
        Callback::from(move |()| draw(&title, |figure| figure.to_text()))
    };
    let save = Callback::from(move |_| {
        browser::download(&file_name(&title), "image/svg+xml", draw(&title, |figure| figure.to_svg()).as_bytes());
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
fn embed_button(link: Link) -> Html {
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
