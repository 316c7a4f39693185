//! Taking a diagram out of the page: as SVG, as text, or as a frame for another site.

use crate::components::CopyButton;
use crate::diagram::Diagram;
use crate::{browser, frame};
use gfxlens::diagram::{Figure, Part};
use gfxlens_input::link::Link;
use std::rc::Rc;
use yew::prelude::*;

/// Makes a figure with the given title, and returns what the function writes for it.
type Draw = dyn Fn(&str, fn(&Figure) -> String) -> String;

/// Where a figure can be seen alone, and its height there in pixels.
pub struct Embed {
    pub link: Link,
    pub height: usize,
}

/// The buttons that export a diagram, with lines of notes under it.
pub fn buttons(diagram: &Rc<Diagram>, title: String, notes: Vec<String>, embed: Option<Embed>) -> Html {
    let diagram = diagram.clone();
    figure_buttons(Rc::new(move |title, write| write(&figure(&diagram, title, notes.clone()))), title, embed)
}

/// The buttons that export whatever `draw` makes.
pub fn figure_buttons(draw: Rc<Draw>, title: String, embed: Option<Embed>) -> Html {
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
            if let Some(Embed { link, height }) = embed {
                <CopyButton label="Copy embed code" text={move |()| frame::code(&link, height)} />
            }
        </span>
    }
}

fn figure<'a>(diagram: &'a Diagram, title: &'a str, notes: Vec<String>) -> Figure<'a> {
    let parts = diagram.parts.iter().map(|part| Part::new(&part.name, part.bits, part.role, part.value, &part.meaning));
    Figure::aligned(title, vec![(String::new(), parts.collect())], notes)
}

/// The title's first word, which is a mnemonic or an encoding's name.
fn file_name(title: &str) -> String {
    let stem: String =
        title.chars().skip_while(|c| *c == '.').take_while(|c| c.is_ascii_alphanumeric() || *c == '_').collect();
    format!("{}.svg", if stem.is_empty() { "gfxlens" } else { &stem })
}
