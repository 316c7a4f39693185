//! One encoding or one instruction across generations.

use super::reference::{
    anchor, document, element, heading, join, link_on, missing, namesake, scroller, section, sequence, tab, table,
};
use crate::browser::use_narrow;
use crate::components::{Code, Select, TextBox, role_class, target_name, words};
use crate::diagram::{Diagram, Segment};
use crate::export::{self, Embed};
use crate::route::{Route, View, ViewProps, playground};
use gfxlens::atlas::{self, Operation, Stage, Subject, generation};
use gfxlens::diagram::{Figure, Part};
use gfxlens::record::Record;
use gfxlens::{BitRange, Generation, Role, Target};
use gfxlens_input::link::Link;
use std::rc::Rc;
use yew::prelude::*;

#[component]
pub fn Compare(ViewProps { route }: &ViewProps) -> Html {
    let columns = if use_narrow() { 16 } else { 32 };
    let names: Vec<_> = atlas::layout_names().into_iter().chain(Record::all().map(Record::name)).collect();
    let given = |key| route.get(key).filter(|value| !value.is_empty());
    let asked = given("op").or(given("enc")).unwrap_or(atlas::FIRST_COMPARISON);
    // A pasted line of assembly is known by its first word.
    let asked = asked.split_whitespace().next().unwrap_or(asked);
    let layout = names.iter().find(|name| name.eq_ignore_ascii_case(asked));
    let operation = Operation::find(asked, route.target).filter(|_| layout.is_none());
    let subject = match (layout, &operation) {
        (Some(name), _) => Some(Record::find(name).map_or(Subject::Layout(name), Subject::Record)),
        (None, operation) => operation.as_ref().map(|operation| Subject::Operation(operation, route.get("form"))),
    };
    let stages = match (subject, ends(route)) {
        (Some(subject), Some((from, to))) => Some(subject.between(from, to)),
        (subject, _) => subject.map(|subject| subject.timeline()),
    };
    let result = match &stages {
        Some(stages) => comparison(route, stages, operation.as_ref(), columns),
        None => join([
            missing(format!("No processor has an encoding or instruction “{asked}”.")),
            anchor("button", &route.to(View::Opcodes).with("q", asked), "Search the opcodes"),
        ]),
    };
    let title = format!(
        "{} across generations",
        Record::find(asked).map_or(*layout.unwrap_or(&asked), |record| record.title())
    );
    if route.embedded() {
        return document("", join([element("h1", "embed-title", title), result]));
    }
    let lead =
        "The layouts are aligned bit for bit. Each is marked with what differs from the generation that it grew from.";
    let tools = stages.filter(|stages| !stages.is_empty()).map(|stages| {
        let embed = Embed { link: route.here().with_target(route.target), height: height(&stages) };
        let draw = move |title: &str, form: export::Form| form.of(&figure(title, &stages));
        export::written_buttons(Rc::new(draw), export::DIAGRAM, title.clone(), Some(embed))
    });
    let top = heading(title, lead, tools.unwrap_or_default());
    document("", join([top, controls(route, &names, layout.copied(), operation.as_ref()), result]))
}

/// The two generations that the link asks for. With only one, the other is the selected processor's.
fn ends(route: &Route) -> Option<(Generation, Generation)> {
    let [from, to] = ["from", "to"].map(|key| route.get(key).and_then(generation));
    let current = route.target.processor().generation();
    from.or(to).map(|_| (from.unwrap_or(current), to.unwrap_or(current)))
}

fn controls(route: &Route, names: &[&'static str], layout: Option<&str>, operation: Option<&Operation>) -> Html {
    let set = |link: Link, key: &'static str| {
        let route = route.clone();
        Callback::from(move |value: String| match (value.trim(), key) {
            ("", "from" | "to") => route.push(link.clone().without("from").without("to")),
            ("", _) => route.push(link.clone()),
            (value, _) => route.push(link.clone().with(key, value)),
        })
    };
    let menu = |label: &'static str,
                blank: &'static str,
                options: &[&'static str],
                current: Option<&str>,
                on_pick: Callback<String>| {
        let option = |value: &'static str, text: &'static str| html! { <option {value}>{ text }</option> };
        let options = join([option("", blank), options.iter().map(|name| option(name, name)).collect()]);
        let value = current.unwrap_or_default().to_owned();
        element("label", "", join([label.into(), html! { <Select {value} {on_pick}>{ options }</Select> }]))
    };
    let fresh = route.here().without("enc").without("op").without("form").without("field");
    let generations: Vec<_> = Generation::all().map(Generation::name).collect();
    let ends = ends(route);
    let on_subject = set(fresh.clone(), "op");
    let on_commit = Callback::from(move |text| {
        on_subject.emit(text);
        Ok(())
    });
    let value = route.get("op").unwrap_or_default().to_owned();
    let input =
        html! { <TextBox class="input mono" label="or instruction" placeholder="mnemonic" {value} {on_commit} /> };
    let form = join([
        menu("Encoding", "—", names, layout, set(fresh, "enc")),
        element("label", "", join(["or instruction".into(), input])),
        menu("From", "every generation", &generations, ends.map(|ends| ends.0.name()), set(route.here(), "from")),
        menu("To", "every generation", &generations, ends.map(|ends| ends.1.name()), set(route.here(), "to")),
    ]);
    let labels = operation.map(Operation::labels).unwrap_or_default();
    let tabs =
        labels.iter().map(|label| tab(&route.here().with("form", label), label, route.get("form") == Some(label)));
    join([element("div", "controls", form), element("div", "pills", tabs.collect::<Html>())])
}

/// The aligned layouts and the list of changes, for export.
fn figure<'a>(title: &'a str, stages: &[Stage]) -> Figure<'a> {
    let (mut layouts, mut notes) = (Vec::new(), Vec::new());
    for stage in stages {
        let span = atlas::span(&stage.generations);
        let parts = stage.fields.iter().map(|field| Part::new(field.name, field.bits, field.role, None, ""));
        layouts.push((format!("{span}: {}", stage.encoding), parts.collect()));
        if let Some(baseline) = stage.baseline.filter(|_| !stage.changes.is_empty()) {
            notes.push(format!("{span} against {}:", baseline.name()));
            for change in &stage.changes {
                notes.push(format!("  {}", change.sentence));
            }
        }
    }
    notes.push(sources(stages));
    Figure::aligned(title, layouts, notes)
}

/// The target that stands for a stage's generations.
fn target_of(stage: &Stage) -> Target {
    stage.form.map_or(Target::new(stage.generations[0].representative()), |form| form.target())
}

fn sources(stages: &[Stage]) -> String {
    let targets: Vec<_> = stages.iter().map(|stage| target_name(target_of(stage))).collect();
    let generations = stages.iter().flat_map(|stage| &stage.generations).copied();
    let unpublished: Vec<_> =
        generations.filter(|own| !own.representative().has_manual()).map(Generation::name).collect();
    let provenance = match unpublished.join(" or ") {
        names if names.is_empty() => names,
        names => format!(" AMD has published no manual for {names}; the facts there are LLVM's."),
    };
    format!("Drawn from {}.{provenance}", targets.join("; "))
}

/// About how many pixels a comparison takes in a frame.
fn height(stages: &[Stage]) -> usize {
    let dwords = stages.iter().map(|stage| atlas::size_of(&stage.fields).div_ceil(4));
    let changes: usize =
        stages.iter().map(|stage| 22 * stage.changes.len().max(1) + if stage.form.is_some() { 46 } else { 20 }).sum();
    170 + 30 * dwords.clone().max().unwrap_or(0) + 42 * dwords.sum::<usize>() + changes
}

fn comparison(route: &Route, stages: &[Stage], operation: Option<&Operation>, columns: u16) -> Html {
    let wanted: Vec<_> = ends(route).map_or_else(|| Generation::all().collect(), |(from, to)| vec![from, to]);
    let has = |generation: &Generation| stages.iter().any(|stage| stage.generations.contains(generation));
    let lacking: Vec<_> = wanted.into_iter().filter(|generation| !has(generation)).collect();
    let named = ["from", "to"].into_iter().filter_map(|key| route.get(key));
    let unknown = named.filter(|name| generation(name).is_none());
    let mut pieces: Vec<_> = unknown.map(|name| missing(format!("There is no generation “{name}”."))).collect();
    let (mut absent, mut namesakes) = (Vec::new(), Vec::new());
    for generation in lacking {
        match operation.and_then(|operation| namesake(route, operation, generation)) {
            Some(sentence) => namesakes.extend([sentence, " ".into()]),
            None => absent.push(generation),
        }
    }
    let is_record = route.get("enc").and_then(Record::find).is_some();
    // Only LLVM tells of a generation without a manual, and it tells nothing of records.
    let is_unknown = |generation: &Generation| is_record && !generation.representative().has_manual();
    let (unknown, absent): (Vec<_>, Vec<_>) = absent.into_iter().partition(is_unknown);
    let said = [("Not on", absent), ("AMD has published no layout for", unknown)].into_iter();
    let absence: String = said
        .filter(|(_, generations)| !generations.is_empty())
        .map(|(start, generations)| format!("{start} {}. ", atlas::span(&generations)))
        .collect();
    pieces.push(element("p", "muted remark", join([absence.into(), Html::from_iter(namesakes)])));
    if !stages.is_empty() {
        let changes: Html = stages.iter().map(|stage| changes(route, stage)).collect();
        pieces.push(aligned(route, stages, columns));
        pieces.push(element("p", "muted remark", sources(stages)));
        pieces.push(section("What changed", element("div", "stages", changes)));
    }
    if !stages.is_empty() && !route.embedded() {
        pieces.push(section("Where each field is", matrix(route, stages)));
    }
    sequence(pieces)
}

/// Whether the link singles out this field.
fn chosen(route: &Route, field: &str) -> Option<&'static str> {
    route.get("field")?.eq_ignore_ascii_case(field).then_some("chosen")
}

/// For each run of `columns` bits, one strip for each stage, so that a bit has the same column in all.
fn aligned(route: &Route, stages: &[Stage], columns: u16) -> Html {
    let diagram = |stage: &Stage| Diagram::from_fields(atlas::size_of(&stage.fields), &stage.fields);
    let diagrams: Vec<_> = stages.iter().map(diagram).collect();
    let strip = |class, name: String, boxes| element("div", class, join([element("div", "strip-name", name), boxes]));
    let longest = diagrams.iter().map(|diagram| diagram.bits).max().unwrap_or(0);
    let mut strips = Vec::new();
    // A dword's high half comes before its low half.
    let lows = (0..longest.next_multiple_of(32)).step_by(columns.into()).map(|low| low ^ (32 - columns));
    for low in lows.filter(|&low| low < longest) {
        let span = BitRange { high: low + columns - 1, low };
        let numbers = (low..=span.high).rev().map(|bit| element("span", "", bit.to_string()));
        strips.push(strip("strip ruler", format!("dword {}", low / 32), numbers.collect()));
        for (stage, diagram) in stages.iter().zip(&diagrams).filter(|(_, diagram)| low < diagram.bits) {
            let boxes = diagram.segments_in(span).into_iter().map(|segment| field_box(route, stage, &segment, span));
            strips.push(strip("strip", atlas::span(&stage.generations), boxes.collect()));
        }
    }
    element(
        "div",
        "panel",
        scroller(
            "Aligned layouts",
            html! { <div class="strips" style={format!("--columns:{columns}")}>{ Html::from_iter(strips) }</div> },
        ),
    )
}

fn field_box(route: &Route, stage: &Stage, segment: &Segment, span: BitRange) -> Html {
    let field = &stage.fields[segment.part];
    let name = if field.role == Role::Unused { "" } else { field.name };
    let change = stage.change_to(field.name).filter(|_| !name.is_empty()).map(|change| change.kind.name());
    // The first column holds the strip's name.
    let (column, width) = (span.high - segment.high + 2, segment.high - segment.low + 1);
    let style = format!("grid-column:{column}/span {width};--letters:{};--bits:{width}", field.name.len());
    let room = usize::from(width) * if span.high - span.low < 31 { 3 } else { 5 } - 1;
    let upright = (name.len().max(change.map_or(0, |_| 5)) > room).then_some("upright");
    let class = classes!("box", role_class(field.role), change, upright, chosen(route, field.name));
    let content = join([element("span", "", name), element("small", "", change.unwrap_or_default())]);
    html! { <div {class} {style} title={format!("{} {}: {}", field.name, field.bits, field.doc)}>{ content }</div> }
}

fn changes(route: &Route, stage: &Stage) -> Html {
    let target = target_of(stage);
    let encoding = anchor("mono", &link_on(route, View::Encodings, target).with("enc", stage.encoding), stage.encoding);
    let against = stage.baseline.map(|baseline| format!("against {}", baseline.name())).unwrap_or_default();
    let title =
        join([element("h3", "mono", atlas::span(&stage.generations)), encoding, element("span", "muted", against)]);
    let example = stage.form.map(|form| {
        let instruction = form.example();
        let dwords = anchor("mono", &playground(target, instruction.bytes()), words(instruction.bytes()));
        element("p", "sample", join([html! { <Code {instruction} /> }, dwords]))
    });
    let items = stage.changes.iter().map(|change| {
        let badge =
            html! { <span class={classes!("badge", "change", change.kind.name())}>{ change.kind.name() }</span> };
        element(
            "li",
            chosen(route, change.field).unwrap_or_default(),
            join([badge, element("span", "", change.sentence.clone())]),
        )
    });
    let list = match stage.baseline {
        None => element("p", "muted", "The starting point."),
        Some(_) if stage.changes.is_empty() => element("p", "muted", "Nothing changed."),
        Some(_) => element("ul", "changes", items.collect::<Html>()),
    };
    element(
        "div",
        "stage",
        join([element("div", "stage-head", title), element("div", "", join([example.unwrap_or_default(), list]))]),
    )
}

fn matrix(route: &Route, stages: &[Stage]) -> Html {
    let mut names = Vec::new();
    for field in stages.iter().flat_map(Stage::named_fields) {
        if !names.contains(&field.name) {
            names.push(field.name);
        }
    }
    let rows = names.into_iter().map(|name| {
        let cells = stages.iter().map(|stage| {
            let bits = stage.field(name).map_or_else(|| "–".into(), |field| field.bits.to_string());
            let change = stage.change_to(name).map_or("", |change| change.kind.name());
            element("td", change, join([bits.into(), element("small", "", change)]))
        });
        let class = chosen(route, name);
        let link = if class.is_some() { route.here().without("field") } else { route.here().with("field", name) };
        element("tr", class.unwrap_or_default(), join([element("th", "", anchor("", &link, name)), cells.collect()]))
    });
    let spans: Vec<_> = stages.iter().map(|stage| atlas::span(&stage.generations)).collect();
    let heads: Vec<&str> = ["Field"].into_iter().chain(spans.iter().map(String::as_str)).collect();
    table("Bits of each field", "matrix", &heads, rows.collect())
}
