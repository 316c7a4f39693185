//! What the Encodings, Opcodes, Compare and Learn views share.
//!
//! These views keep no state of their own: all of it, down to a flipped bit, is in the link.

use crate::components::{Figure, keeping_llvm, provenance, role_class, target_name};
use crate::diagram::Diagram;
use crate::export::{self, Embed};
use crate::route::{Route, View, href};
use crate::{address, browser};
use gfxlens::atlas::Operation;
use gfxlens::{Generation, Target};
use gfxlens_input::link::Link;
use std::rc::Rc;
use yew::html::ChildrenProps;
use yew::prelude::*;

/// An element with a class, which may be empty. One function for all of them keeps the wasm small.
pub fn element(tag: &'static str, class: &'static str, content: impl Into<Html>) -> Html {
    fn build(tag: &'static str, class: &'static str, content: Html) -> Html {
        html! { <@{tag} {class}>{ content }</@> }
    }
    build(tag, class, content.into())
}

pub fn join<const N: usize>(pieces: [Html; N]) -> Html {
    Html::from_iter(Vec::from(pieces))
}

/// Pieces whose number varies. Yew pairs old and new ones from the end, so that one more would rebuild all the
/// others, and a text box among them would lose its focus. Keys pair them from the start.
pub fn sequence(pieces: Vec<Html>) -> Html {
    pieces.into_iter().enumerate().map(|(index, piece)| html! { <key={index}>{ piece }</> }).collect()
}

pub fn anchor(class: &'static str, link: &Link, content: impl Into<Html>) -> Html {
    fn build(class: &'static str, link: &Link, content: Html) -> Html {
        html! { <a {class} href={href(link)}>{ content }</a> }
    }
    build(class, link, content.into())
}

/// One of a set of links, of which `current` is the page that is open.
pub fn tab(link: &Link, label: &str, current: bool) -> Html {
    html! { <a class="tab" href={href(link)} aria-current={current.then_some("page")}>{ label }</a> }
}

/// The document of a view. One on a new `subject` starts at the top, with nothing unfolded.
pub fn document(subject: &str, content: Html) -> Html {
    html! { <><Document key={subject}>{ content }</Document></> }
}

#[component]
fn Document(props: &ChildrenProps) -> Html {
    let is_new = use_mut_ref(|| true);
    use_effect(move || {
        if let Some(y) = address::take_scroll().or(is_new.take().then_some(0)) {
            browser::window().scroll_to_with_x_and_y(0.0, y.into());
        }
    });
    element("div", "page reference", props.children.clone())
}

/// The title of a page, its first sentence, and links to related pages.
pub fn heading(title: impl Into<Html>, lead: &str, links: Html) -> Html {
    let title = join([element("h1", "", title), element("div", "related", links)]);
    join([element("div", "title", title), element("p", "lead", lead)])
}

pub fn section(title: &str, content: Html) -> Html {
    element("section", "", join([element("h2", "", title), content]))
}

/// Says that a link asks for something that is not there.
pub fn missing(message: String) -> Html {
    html! { <p class="banner status-warning" role="status">{ message }</p> }
}

/// Content that may be wider than a phone, and then scrolls sideways, by keyboard too.
pub fn scroller(label: &str, content: Html) -> Html {
    html! { <div class="scroller" role="group" aria-label={label.to_owned()} tabindex="0">{ content }</div> }
}

pub fn table(label: &str, class: &'static str, heads: &[&str], rows: Html) -> Html {
    let heads: Html = heads.iter().map(|&head| element("th", "", head)).collect();
    let content = join([element("thead", "", element("tr", "", heads)), element("tbody", "", rows)]);
    scroller(label, html! { <table class={classes!("table", class)}>{ content }</table> })
}

pub fn row<const N: usize>(cells: [Html; N]) -> Html {
    element("tr", "", Vec::from(cells).into_iter().map(|cell| element("td", "", cell)).collect::<Html>())
}

/// "259 (0x103)"
pub fn opcode(number: u32) -> Html {
    element("span", "mono", join([number.to_string().into(), element("span", "muted", format!(" {number:#x}"))]))
}

/// Says which other instruction bears one of this one's names on a generation, with a link to it in this view.
pub fn namesake(route: &Route, operation: &Operation, generation: Generation) -> Option<Html> {
    let (name, other) = operation.namesake_in(generation)?;
    let newest = other.names().iter().rfind(|&&own| own != name).unwrap_or(&name);
    let link = link_on(route, route.view, Target::new(generation.representative())).with("op", name);
    let start = format!("On {}, {name} is the name of another instruction: ", generation.name());
    Some(join([start.into(), anchor("mono", &link, *newest), ".".into()]))
}

/// A link to a view of another target than the current one.
pub fn link_on(route: &Route, view: View, target: Target) -> Link {
    Route { target: keeping_llvm(route.target, target), ..route.clone() }.to(view)
}

/// A link to a page of the Encodings view.
pub fn layout_link(route: &Route, name: &str) -> Link {
    route.to(View::Encodings).with("enc", name)
}

/// A layout without values, and what each field does. `notes` go with it when it is exported.
pub fn layout_panel(
    route: &Route,
    diagram: Diagram,
    dword_names: Option<Rc<[&'static str]>>,
    title: &str,
    mut notes: Vec<String>,
    link: Link,
) -> Html {
    let (diagram, label) = (Rc::new(diagram), format!("{title} on {}", target_name(route.target)));
    let rows: usize = diagram.parts.iter().map(|part| 9 + 21 * part.doc.len().div_ceil(75)).sum();
    let embed = Embed { link, height: 175 + 68 * usize::from(diagram.dwords()) + rows };
    notes.extend(provenance(route.target.processor()));
    let tools = export::buttons(&diagram, label.clone(), notes, Some(embed));
    let head = element("div", "panel-head", join([element("b", "", label.clone()), element("span", "tools", tools)]));
    let fields = diagram.parts.iter().map(|part| {
        row([
            element("b", role_class(part.role), part.name.clone()),
            part.bits.to_string().into(),
            part.doc.clone().into(),
        ])
    });
    let fields = table("Fields", "field-docs", &["Field", "Bits", "What it does"], fields.collect());
    element(
        "div",
        "panel layout",
        join([head, html! { <Figure {diagram} {label} table={false} {dword_names} /> }, fields]),
    )
}

/// A button that changes the link without adding to the history.
pub fn action(route: &Route, link: Link, class: &'static str, label: &'static str) -> Html {
    let route = route.clone();
    html! { <button type="button" {class} onclick={move |_| route.replace(link.clone())}>{ label }</button> }
}
