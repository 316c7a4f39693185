//! The pages of the bit layouts that are not instructions.

use super::live::Live;
use super::reference::{anchor, element, heading, join, layout_link, layout_panel, missing, section, sequence, tab};
use crate::components::dword_names;
use crate::diagram::{Diagram, Part};
use crate::route::{Route, View};
use gfxlens::record::Record;
use gfxlens::{Field, atlas};
use yew::prelude::*;

pub const TITLE: &str = "Descriptors and registers";

fn of_target(route: &Route) -> impl Iterator<Item = Record> + use<> {
    let processor = route.target.processor();
    Record::all().filter(move |record| record.exists_on(processor))
}

pub fn tabs(route: &Route, current: &str) -> Html {
    of_target(route)
        .map(|record| tab(&layout_link(route, record.name()), record.name(), record.name() == current))
        .collect()
}

pub fn tiles(route: &Route) -> Html {
    let tile = |record: Record| {
        let card = join([element("b", "", record.title()), element("span", "muted", record.doc())]);
        element("li", "", anchor("tile", &layout_link(route, record.name()), card))
    };
    section(TITLE, element("ul", "tiles", of_target(route).map(tile).collect::<Html>()))
}

pub fn page(route: &Route, record: Record) -> Html {
    let compare = anchor("button", &route.to(View::Compare).with("enc", record.name()), "Compare across generations");
    let top = heading(record.title(), record.doc(), compare);
    let Some(example) = atlas::record_example(record, route.target) else {
        let processor = route.target.processor();
        let kin = record.kin_on(processor).map(|kin| anchor("button", &layout_link(route, kin.name()), kin.title()));
        return join([
            top,
            element(
                "div",
                "absent",
                join([missing(gfxlens_input::absence(record, processor).replace('`', "")), kin.collect()]),
            ),
        ]);
    };
    let fields = example.fields();
    let blank = |field: &Field| Part { value: None, meaning: String::new(), ..Part::from(field) };
    let diagram = Diagram { bits: record.size() as u16 * 8, parts: fields.iter().map(blank).collect() };
    let layout = layout_panel(
        route,
        diagram,
        dword_names(&example),
        record.title(),
        vec![record.doc().into()],
        layout_link(route, record.name()),
    );
    if route.embedded() {
        return join([element("h1", "visually-hidden", record.title()), layout]);
    }
    sequence(vec![
        top,
        section("Try it", Live { route, key: "code", start: example }.view()),
        section("Fields", layout),
    ])
}
