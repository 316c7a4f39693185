//! The opcode reference: a search, and a page for each instruction.

use super::live::{Live, Purpose};
use super::reference::{
    anchor, document, element, heading, join, link_on, missing, namesake, opcode, row, section, sequence, tab, table,
};
use crate::components::{TextBox, breakable, count, role_class, target_name};
use crate::route::{Route, View, ViewProps};
use gfxlens::atlas::{self, Entry, Form, Index, Operation};
use gfxlens::{Generation, Instruction, Role, TokenKind};
use yew::prelude::*;

/// How many results are drawn until the reader asks for all.
const FIRST_RESULTS: usize = 100;

#[component]
pub fn Opcodes(ViewProps { route }: &ViewProps) -> Html {
    let asked = route.get("op").unwrap_or_default();
    let found = Operation::find(asked, route.target);
    let index = use_memo((route.target, found.is_none()), |&(target, wanted)| wanted.then(|| Index::new(target)));
    match (found, &*index) {
        (Some(operation), _) => document(asked, instruction(route, &operation)),
        (None, index) => document("", index.as_ref().map(|index| search(route, index, asked)).unwrap_or_default()),
    }
}

fn search(route: &Route, index: &Index, asked: &str) -> Html {
    let query = route.get("q").unwrap_or(asked).to_owned();
    let found = index.search(&query);
    let shown = if route.get("all").is_some() { found.len() } else { found.len().min(FIRST_RESULTS) };
    let on_input = {
        let route = route.clone();
        move |query: String| route.replace(route.to(View::Opcodes).with("q", query))
    };
    let processor = route.target.processor().name();
    let tally = match found.len() {
        0 => "No instruction matches. Try fewer words, or part of a name.".into(),
        all if query.is_empty() => format!("{} on {processor}", count(all, "instruction")),
        all => count(all, "result"),
    };
    let rows = found[..shown].iter().map(|entry| result(route, entry)).collect();
    let lead = "Search every generation by name, former name or description, and this processor by encoding or opcode \
                number.";
    let finder = html! {
        <div class="finder">
            <TextBox class="input" kind="search" label="Search instructions"
                placeholder="v_fma, global_load_dword, VOP2 0x03, popcount" value={query} {on_input} />
            <span class="muted" role="status">{ tally }</span>
        </div>
    };
    let mut pieces = vec![heading("Opcodes", lead, Html::default()), finder];
    if !asked.is_empty() {
        pieces.push(missing(format!("No processor has an instruction “{asked}”.")));
    }
    if shown > 0 {
        pieces.push(table("Instructions", "results", &["Instruction", "Opcode", "What it does"], rows));
    }
    if shown < found.len() {
        pieces.push(element(
            "p",
            "",
            anchor("button", &route.here().with("all", "1"), format!("Show all {}", found.len())),
        ));
    }
    sequence(pieces)
}

fn result(route: &Route, entry: &Entry) -> Html {
    let others: Vec<_> = entry.operation.names().iter().copied().filter(|&name| name != entry.mnemonic).collect();
    let name = anchor("mono", &route.to(View::Opcodes).with("op", entry.mnemonic), breakable(entry.mnemonic));
    let also = if others.is_empty() {
        Html::default()
    } else {
        element("small", "muted", breakable(&format!("also {}", others.join(", "))))
    };
    let place = match entry.forms.first() {
        Some(_) => opcodes(&entry.forms),
        None => element("span", "muted", format!("only {}", atlas::span(&entry.operation.generations()))),
    };
    row([join([name, also]), place, entry.description.clone().into()])
}

/// "VOP2 3, VOP3 259": an extension word changes neither the encoding nor the opcode.
fn opcodes(forms: &[Form]) -> Html {
    let plain = forms.iter().filter(|form| form.extension().is_none());
    plain
        .map(|form| element("span", "opcode", join([form.encoding().into(), " ".into(), opcode(form.opcode())])))
        .collect()
}

fn instruction(route: &Route, operation: &Operation) -> Html {
    let here = operation.forms(route.target);
    let elsewhere = || operation.generations().last().map(|&newest| operation.forms_in(newest)).unwrap_or_default();
    let forms = if here.is_empty() { elsewhere() } else { here.clone() };
    let asked = |form: &&Form| route.get("form").is_some_and(|label| label.eq_ignore_ascii_case(&form.label()));
    let Some(form) = forms.iter().find(asked).or(forms.first()) else { return Html::default() };
    let (mnemonic, start) = (form.mnemonic(), form.example());
    let example = Live { route, key: "code", start }.view(Purpose::Reference);
    let (lacking, having) = (route.target.processor().name(), target_name(start.target()));
    let absence = here
        .is_empty()
        .then(|| missing(format!("{lacking} does not have this instruction. It is shown as on {having}.")));
    let absence = absence.unwrap_or_default();
    if route.embedded() {
        return join([element("h1", "visually-hidden", mnemonic), absence, example]);
    }

    let encoding = link_on(route, View::Encodings, start.target()).with("enc", form.encoding());
    let compare = route.to(View::Compare).with("op", mnemonic).with("form", form.label());
    let links = join([
        anchor("button", &encoding, format!("{} layout", form.encoding())),
        anchor("button", &compare, "Compare across generations"),
    ]);
    let description = start.target().processor().describe(mnemonic).unwrap_or_default();
    let mut pieces = vec![heading(element("span", "mono", mnemonic), &description, links), absence];
    let page = route.to(View::Opcodes).with("op", mnemonic);
    let tabs = forms.iter().map(|other| tab(&page.clone().with("form", other.label()), &other.label(), other == form));
    pieces.extend([
        match forms.len() {
            1 => example,
            _ => section("Forms", join([element("div", "pills", tabs.collect::<Html>()), example])),
        },
        operands(&start),
        section("On each generation", generations(route, operation)),
    ]);
    sequence(pieces)
}

/// The operands of the example, each with the fields that hold it, and then the form's modifiers.
fn operands(example: &Instruction) -> Html {
    let fields = example.fields();
    let mut rows = Vec::new();
    let mut add = |text: Html, indices: &[usize]| {
        let names: Vec<_> = indices.iter().map(|&index| fields[index].name).collect();
        let doc = indices.first().map_or("Implied by the opcode; no bits hold it.", |&index| fields[index].doc);
        let accepted = indices.iter().find_map(|&index| atlas::accepted(example, &fields[index]));
        let accepted = accepted.map(|kinds| element("small", "muted", format!("Here it can be {kinds}.")));
        rows.push(row([
            text,
            element("span", "mono", names.join(", ")),
            join([doc.into(), accepted.unwrap_or_default()]),
        ]));
    };
    let is_operand = |kind| matches!(kind, TokenKind::Operand | TokenKind::Branch);
    for token in example.tokens().into_iter().filter(|token| is_operand(token.kind)) {
        add(element("code", role_class(token.role), token.text), &token.fields);
    }
    for index in (0..fields.len()).filter(|&index| fields[index].role == Role::Modifier) {
        add(element("span", "muted", "modifier"), &[index]);
    }
    if rows.is_empty() {
        return section("Operands", element("p", "muted", "It has none."));
    }
    section(
        "Operands",
        table("Operands", "operands", &["In the example", "Held in", "What it is"], Html::from_iter(rows)),
    )
}

fn generations(route: &Route, operation: &Operation) -> Html {
    let rows = Generation::all().map(|generation| {
        let forms = operation.forms_in(generation);
        let title = join([
            element("b", "mono", generation.name()),
            element("span", "muted", format!(" {}", generation.title())),
        ]);
        let Some(form) = forms.first() else {
            let other = namesake(route, operation, generation).map(|other| element("small", "", other));
            return row([
                title,
                element("span", "muted", join(["none".into(), other.unwrap_or_default()])),
                Html::default(),
            ]);
        };
        let link = link_on(route, View::Opcodes, form.target()).with("op", form.mnemonic());
        let having = operation.processors_in(generation);
        let only = match having.len() < generation.processors().count() {
            true => format!("only {}", having.iter().map(|processor| processor.name()).collect::<Vec<_>>().join(", ")),
            false => String::new(),
        };
        row([title, join([anchor("mono", &link, form.mnemonic()), element("small", "muted", only)]), opcodes(&forms)])
    });
    table("Generations", "generations", &["Generation", "Name", "Opcode"], rows.collect())
}
