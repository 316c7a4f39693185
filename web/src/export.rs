//! Taking a diagram out of the page: as SVG, as text, or as a frame for another site.

use crate::components::CopyButton;
use crate::diagram::Diagram;
use crate::{browser, frame};
use gfxlens::diagram::{Figure, Part};
use gfxlens_input::link::Link;
use std::rc::Rc;
use yew::prelude::*;

/// The ways to write a figure.
#[derive(Clone, Copy)]
pub enum Form {
    Svg,
    Text,
}

impl Form {
    pub fn of(self, figure: &Figure) -> String {
        match self {
            Form::Svg => figure.to_svg(),
            Form::Text => figure.to_text(),
        }
    }
}

/// Writes a figure with the given title.
type Write = dyn Fn(&str, Form) -> String;

/// Where a figure can be seen alone, and its height there in pixels.
pub struct Embed {
    pub link: Link,
    pub height: usize,
}

/// The buttons that export a diagram, with lines of notes under it.
pub fn buttons(diagram: &Rc<Diagram>, title: String, notes: Vec<String>, embed: Option<Embed>) -> Html {
    let diagram = diagram.clone();
    written_buttons(Rc::new(move |title, form| form.of(&figure(&diagram, title, notes.clone()))), DIAGRAM, title, embed)
}

/// What a set of buttons says: to save, to copy and to embed; and what the saved file's name ends in.
pub type Labels = [&'static str; 4];
pub const DIAGRAM: Labels = ["Save SVG", "Copy diagram", "Copy embed code", ".svg"];
pub const PICTURE: Labels = ["Save picture", "Copy as text", "Embed picture", "-picture.svg"];

/// The buttons that export whatever `write` makes.
pub fn written_buttons(
    write: Rc<Write>,
    [saving, copying, embedding, ending]: Labels,
    title: String,
    embed: Option<Embed>,
) -> Html {
    let text = {
        let (write, title) = (write.clone(), title.clone());
        Callback::from(move |()| write(&title, Form::Text))
    };
    let save = Callback::from(move |_| {
        browser::download(&(file_stem(&title) + ending), "image/svg+xml", write(&title, Form::Svg).as_bytes());
    });
    html! {
        <span class="export">
            <button type="button" class="button quiet" onclick={save}>{ saving }</button>
            <CopyButton label={copying} {text} />
            if let Some(Embed { link, height }) = embed {
                <CopyButton label={embedding} text={move |()| frame::code(&link, height)} />
            }
        </span>
    }
}

fn figure<'a>(diagram: &'a Diagram, title: &'a str, notes: Vec<String>) -> Figure<'a> {
    let parts = diagram.parts.iter().map(|part| Part::new(&part.name, part.bits, part.role, part.value, &part.meaning));
    Figure::aligned(title, vec![(String::new(), parts.collect())], notes)
}

/// The title's first word, which is a mnemonic or an encoding's name.
fn file_stem(title: &str) -> String {
    let stem: String =
        title.chars().skip_while(|c| *c == '.').take_while(|c| c.is_ascii_alphanumeric() || *c == '_').collect();
    if stem.is_empty() { "gfxlens".into() } else { stem }
}
