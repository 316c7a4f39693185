//! The atlas of a processor's encodings: the prefix map, a page for each layout, and the operand codes.

use super::live::{Live, Purpose};
use super::records;
use super::reference::{
    anchor, document, element, heading, join, layout_link, layout_panel, missing, opcode, row, section, sequence, tab,
    table,
};
use crate::components::{breakable, count};
use crate::diagram::{Diagram, Part};
use crate::route::{Route, View, ViewProps};
use gfxlens::atlas::{self, Kind, Layout, Prefix, Subject};
use gfxlens::record::Record;
use gfxlens::{Choice, Field, Role};
use gfxlens_input::link::Link;
use yew::prelude::*;

/// The value of `enc` for the table of operand codes.
const OPERANDS: &str = "operands";

#[component]
pub fn Encodings(ViewProps { route }: &ViewProps) -> Html {
    let asked = route.get("enc").unwrap_or_default();
    let layouts = use_memo(route.target, |&target| atlas::layouts(target));
    let found = layouts.iter().find(|layout| layout.name.eq_ignore_ascii_case(asked));
    let record = Record::find(asked);
    let content = match (found, record) {
        (Some(layout), _) => layout_page(route, layout),
        (_, Some(record)) => records::page(route, record),
        _ if asked == OPERANDS => operand_codes(route),
        _ => overview(route, &layouts, asked),
    };
    if route.embedded() {
        return document(asked, content);
    }
    let current = found.map_or(record.map_or(asked, |record| record.name()), |layout| layout.name);
    document(asked, element("div", "with-index", join([index(route, &layouts, current), element("div", "", content)])))
}

const GROUPS: [(Kind, &str); 3] =
    [(Kind::Encoding, "Encodings"), (Kind::Extension, "Extension words"), (Kind::Immediate, "Packed immediates")];

fn index(route: &Route, layouts: &[Layout], current: &str) -> Html {
    let groups = GROUPS.iter().map(|&(kind, title)| {
        let of_kind = layouts.iter().filter(|layout| layout.kind == kind);
        let tabs = of_kind.map(|layout| tab(&layout_link(route, layout.name), layout.name, layout.name == current));
        join([element("p", "", title), element("div", "mono", tabs.collect::<Html>())])
    });
    let content = join([
        tab(&route.to(View::Encodings), "Prefix map", current.is_empty()),
        tab(&layout_link(route, OPERANDS), "Operand codes", current == OPERANDS),
        groups.collect(),
        element("p", "", records::TITLE),
        element("div", "mono", records::tabs(route, current)),
    ]);
    html! { <nav class="index" aria-label="Encodings">{ content }</nav> }
}

fn overview(route: &Route, layouts: &[Layout], asked: &str) -> Html {
    let processor = route.target.processor();
    let lead = "The top bits of an instruction’s first dword select its encoding. Read a row from the left; where two \
                rows match, the longer prefix wins, or the row whose further tests all hold. A literal or an extension \
                word adds to the dwords.";
    let cards = GROUPS[1..].iter().map(|&(kind, title)| {
        let cards = layouts.iter().filter(|layout| layout.kind == kind).map(|layout| {
            let card = join([element("b", "mono", layout.name), element("span", "muted", layout.doc)]);
            element("li", "", anchor("tile", &layout_link(route, layout.name), card))
        });
        section(title, element("ul", "tiles", cards.collect::<Html>()))
    });
    let title = format!("Encodings of {} ({})", processor.name(), processor.generation().title());
    join([
        heading(title, lead, Html::default()),
        if asked.is_empty() { Html::default() } else { absent(route, asked) },
        prefix_map(route, &atlas::prefixes(layouts)),
        if route.embedded() { Html::default() } else { join([cards.collect(), records::tiles(route)]) },
    ])
}

/// Says that this processor lacks an encoding, and where to look instead.
fn absent(route: &Route, name: &str) -> Html {
    let mut pieces = vec![missing(format!("{} has no encoding “{name}”.", route.target.processor().name()))];
    if let Some(heir) = atlas::layout_or_kin(route.target, name) {
        pieces.push(anchor("button", &layout_link(route, heir.name), format!("{} does its job here", heir.name)));
    }
    if !Subject::Layout(name).timeline().is_empty() {
        pieces.push(anchor("button", &route.to(View::Compare).with("enc", name), "See the generations that have it"));
    }
    element("div", "absent", Html::from_iter(pieces))
}

/// The prefixes as a tree that grows to the right: rows that start alike share their cells.
fn prefix_map(route: &Route, prefixes: &[Prefix]) -> Html {
    let depth = prefixes.iter().map(|prefix| prefix.digits.len()).max().unwrap_or(0);
    let rows = prefixes.iter().enumerate().map(|(index, prefix)| {
        let digits = &prefix.digits;
        let cells = (0..digits.len()).filter_map(|place| {
            let shares = |other: &Prefix| other.digits.starts_with(&digits[..=place]);
            let rows = prefixes[index..].iter().take_while(|other| shares(other)).count();
            let class = if &digits[place..=place] == "1" { "digit set" } else { "digit" };
            let cell = html! { <td {class} rowspan={rows.to_string()}>{ &digits[place..=place] }</td> };
            (index == 0 || !shares(&prefixes[index - 1])).then_some(cell)
        });
        let rest =
            (digits.len() < depth).then(|| html! { <td class="rest" colspan={(depth - digits.len()).to_string()} /> });
        let name = anchor("mono", &layout_link(route, prefix.layout.name), prefix.layout.name);
        let cells = join([
            cells.collect(),
            rest.unwrap_or_default(),
            element("td", "name", join([name, element("span", "condition muted", prefix.condition.clone())])),
            element("td", "number", (prefix.layout.size / 4).to_string()),
            element("td", "doc", prefix.layout.doc),
        ]);
        element("tr", "", cells)
    });
    let numbers: Vec<String> = (0..depth).map(|place| (31 - place).to_string()).collect();
    let heads: Vec<&str> = numbers.iter().map(String::as_str).chain(["Encoding", "Dwords", "What it is for"]).collect();
    table("Prefix map", "prefix-map", &heads, rows.collect())
}

/// A layout's fields, with values only where they are fixed.
fn blank(layout: &Layout) -> Diagram {
    let part = |field: &Field| Part { value: (field.role == Role::Format).then_some(field.value), ..Part::from(field) };
    Diagram { bits: layout.size as u16 * 8, parts: layout.fields.iter().map(part).collect() }
}

fn figure(route: &Route, layout: &Layout, title: &str, link: Link) -> Html {
    layout_panel(route, blank(layout), None, title, sentences(layout), link)
}

/// What a layout is for, and what its fields do not show.
fn sentences(layout: &Layout) -> Vec<String> {
    let all = [layout.doc.to_owned(), layout.announcement()].into_iter().chain(layout.exceptions());
    all.filter(|sentence| !sentence.is_empty()).collect()
}

fn layout_page(route: &Route, layout: &Layout) -> Html {
    let variants = layout.variants();
    let variant = variants.iter().find(|variant| Some(variant.name) == route.get("variant"));
    let plain = layout_link(route, layout.name);
    let link_of = |variant: &Layout| plain.clone().with("variant", variant.name);
    let drawing = match variant {
        Some(variant) => figure(route, variant, &format!("{} ({})", layout.name, variant.name), link_of(variant)),
        None => figure(route, layout, layout.name, plain.clone()),
    };
    if route.embedded() {
        return join([
            element("h1", "visually-hidden", layout.name),
            drawing,
            element("p", "muted", sentences(layout).join(" ")),
        ]);
    }
    let compare = anchor("button", &route.to(View::Compare).with("enc", layout.name), "Compare across generations");
    let mut pieces = vec![heading(layout.name, &sentences(layout).join(" "), compare)];
    if !variants.is_empty() {
        let tabs = variants
            .iter()
            .map(|other| tab(&link_of(other), other.name, variant.is_some_and(|v| v.name == other.name)));
        pieces.push(element("div", "pills", join([tab(&plain, "Plain", variant.is_none()), tabs.collect()])));
        pieces.push(element("p", "muted", variant.map_or("Some opcodes give a few bits another meaning.", |v| v.doc)));
    }
    pieces.push(drawing);
    let shown = variant.unwrap_or(layout);
    pieces.push(section("Try it", Live { route, key: "code", start: shown.example() }.view(Purpose::Reference)));
    pieces.extend([named_values(route, shown), opcodes(route, shown)]);
    sequence(pieces)
}

/// A list longer than this starts folded.
const SHORT_LIST: usize = 24;

fn named_values(route: &Route, layout: &Layout) -> Html {
    let item = |choice: &Choice| {
        element("li", "", join([element("span", "muted", choice.value.to_string()), choice.label.clone().into()]))
    };
    let lists = layout.named_values();
    let folds = lists.iter().map(|(name, choices)| {
        let summary =
            join([element("b", "mono", name.clone()), element("span", "muted", count(choices.len(), "value"))]);
        let content = join([
            element("summary", "", summary),
            element("ul", "values", choices.iter().map(item).collect::<Html>()),
        ]);
        html! { <details open={choices.len() <= SHORT_LIST}>{ content }</details> }
    });
    let codes = anchor("", &layout_link(route, OPERANDS), "operand codes");
    let remark =
        element("p", "muted", join(["Registers and constants are in the table of ".into(), codes, ".".into()]));
    let remark = if layout.kind == Kind::Immediate { Html::default() } else { remark };
    if lists.is_empty() { remark } else { section("Named values", join([folds.collect(), remark])) }
}

fn opcodes(route: &Route, layout: &Layout) -> Html {
    let forms = layout.forms();
    let items = forms.iter().map(|form| {
        let link = route.to(View::Opcodes).with("op", form.mnemonic()).with("form", form.label());
        // Only within one encoding does a number name an instruction.
        let number = if layout.kind == Kind::Encoding { opcode(form.opcode()) } else { form.encoding().into() };
        let literal = form.always_has_literal().then(|| "+ literal".to_owned());
        let remark = literal
            .or(form.only_half().map(|half| format!("{half} only")))
            .map(|remark| element("small", "muted", remark));
        element(
            "li",
            "",
            join([
                element("span", "muted", number),
                anchor("", &link, breakable(form.mnemonic())),
                remark.unwrap_or_default(),
            ]),
        )
    });
    let list = element("ul", "values opcodes", items.collect::<Html>());
    match layout.kind {
        _ if forms.is_empty() => Html::default(),
        Kind::Encoding => section(&count(forms.len(), "opcode"), list),
        _ => section(&format!("Used by {}", count(forms.len(), "opcode")), list),
    }
}

fn operand_codes(route: &Route) -> Html {
    let rows = atlas::operand_codes(route.target).into_iter().map(|run| {
        let (first, last) = (*run.codes.start(), *run.codes.end());
        let (decimal, hex) = match first == last {
            true => (first.to_string(), format!("{first:#05x}")),
            false => (format!("{first}–{last}"), format!("{first:#05x}–{last:#05x}")),
        };
        let meaning = match run.layout {
            Some(name) => anchor("", &layout_link(route, name), run.meaning),
            None => run.meaning.into(),
        };
        row([
            element("span", "mono", decimal),
            element("span", "mono muted", hex),
            element("b", "mono", breakable(&run.text)),
            meaning,
        ])
    });
    let lead = "What a nine-bit source field can name. An eight-bit scalar source has the codes up to 255, and a \
                seven-bit scalar destination those up to 127.";
    join([
        heading(format!("Operand codes of {}", route.target.processor().name()), lead, Html::default()),
        table("Operand codes", "operand-codes", &["Code", "Hex", "Text", "Meaning"], rows.collect()),
    ])
}
