//! The lessons.

use super::live::{Live, Purpose};
use super::reference::{action, anchor, document, element, heading, join, link_on, missing, row, section, table};
use crate::components::{Code, target_name, words};
use crate::route::{Route, View, ViewProps, playground};
use gfxlens::atlas::{Block, Lesson, Task, lessons};
use gfxlens::{Instruction, Target};
use yew::prelude::*;

#[component]
pub fn Learn(ViewProps { route }: &ViewProps) -> Html {
    let all = lessons();
    let asked = route.get("lesson").unwrap_or_default();
    // A typed link may give the lesson's number.
    let found = (0..all.len()).find(|&index| all[index].id == asked || (index + 1).to_string() == asked);
    document(asked, found.map_or_else(|| contents(route, &all, asked), |index| lesson(route, &all, index)))
}

fn link_to(route: &Route, lesson: &Lesson, class: &'static str, content: Html) -> Html {
    anchor(class, &route.to(View::Learn).with("lesson", lesson.id), content)
}

fn contents(route: &Route, all: &[Lesson], asked: &str) -> Html {
    let cards = all.iter().map(|lesson| {
        let card = join([element("b", "", lesson.title), element("span", "muted", lesson.summary)]);
        element("li", "", link_to(route, lesson, "tile", card))
    });
    let lead = "Short lessons on how AMD GPU instructions are encoded. Every example is live, and each lesson ends with \
                a task that the decoder checks.";
    join([
        heading("Learn", lead, Html::default()),
        if asked.is_empty() { Html::default() } else { missing(format!("There is no lesson “{asked}”.")) },
        element("ol", "tiles numbered", cards.collect::<Html>()),
    ])
}

fn lesson(route: &Route, all: &[Lesson], index: usize) -> Html {
    let lesson = &all[index];
    let target = lesson.task.start.target();
    let blocks = lesson.blocks.iter().enumerate().map(|(place, block)| match block {
        Block::Paragraph(text) => element("p", "prose", prose(route, target, text)),
        Block::Example(start) => example(&Live { route, key: &format!("code{place}"), start: *start }, Purpose::Lesson),
        Block::Value(start) => {
            captioned(Live { route, key: &format!("code{place}"), start: *start }.view(), start.target())
        }
        Block::Listing(rows) => listing(rows),
    });
    let neighbour = |index: usize, before: &str, after: &str| {
        let lesson = all.get(index)?;
        Some(link_to(route, lesson, "button", [before, lesson.title, after].concat().into()))
    };
    let previous = neighbour(index.wrapping_sub(1), "← ", "").unwrap_or_else(|| element("span", "", ""));
    let position = anchor("", &route.to(View::Learn), format!("Lesson {} of {}", index + 1, all.len()));
    join([
        heading(lesson.title, lesson.summary, position),
        blocks.collect(),
        section("Your turn", task(route, &lesson.task)),
        element("div", "pager", join([previous, neighbour(index + 1, "", " →").unwrap_or_default()])),
    ])
}

fn example(live: &Live<Instruction>, purpose: Purpose) -> Html {
    captioned(live.view(purpose), live.start.target())
}

/// A lesson's code has its own target, whatever the selector says.
fn captioned(panel: Html, target: Target) -> Html {
    element("div", "example", join([panel, element("span", "caption", target_name(target))]))
}

fn listing(rows: &[(Instruction, &'static str)]) -> Html {
    let mut bytes = Vec::new();
    let mut lines = Vec::new();
    for &(instruction, mark) in rows {
        let mark = if mark.is_empty() { Html::default() } else { element("span", "badge", format!("◀ {mark}")) };
        let address = element("span", "mono muted", format!("{:#04x}", bytes.len()));
        let code = join([html! { <Code {instruction} /> }, mark]);
        lines.push(row([address, element("span", "mono", words(instruction.bytes())), code]));
        bytes.extend(instruction.bytes());
    }
    let target = rows[0].0.target();
    let panel = join([
        table("Listing", "code-lines", &["Address", "Dwords", "Text"], Html::from_iter(lines)),
        element("div", "actions", anchor("", &playground(target, &bytes), "Open in the playground")),
    ]);
    captioned(element("div", "panel", panel), target)
}

fn task(route: &Route, task: &Task) -> Html {
    let live = Live { route, key: "code", start: task.start };
    let target = task.start.target();
    let verdict = route.get("check").map(|_| match task.check(&live.instruction()) {
        Ok(()) => element("p", "banner status-ok", format!("Solved: {}", task.answer)),
        Err(reason) => element("p", "banner status-warning", format!("Not yet. {reason}")),
    });
    let hint = join([element("summary", "", "Hint"), element("p", "prose", prose(route, target, task.hint))]);
    let check = action(route, route.here().with("check", "1"), "button primary", "Check");
    let content = join([
        element("p", "prose", prose(route, target, task.prompt)),
        example(&live, Purpose::Task),
        element("div", "check", join([check, html! { <div role="status">{ verdict }</div> }])),
        element("details", "", hint),
    ]);
    element("div", "task", content)
}

/// Text with `code`, *terms* and [links](enc=NAME).
fn prose(route: &Route, target: Target, mut text: &str) -> Html {
    let mut pieces: Vec<Html> = Vec::new();
    while let Some(start) = text.find(['`', '*', '[']) {
        let (mark, rest) = (&text[start..=start], &text[start + 1..]);
        let Some((inside, after)) = rest.split_once(if mark == "[" { ")" } else { mark }) else { break };
        pieces.push(text[..start].into());
        pieces.push(match inside.split_once("](enc=") {
            Some((label, name)) => anchor("", &link_on(route, View::Encodings, target).with("enc", name), label),
            None => element(if mark == "`" { "code" } else { "em" }, "", inside),
        });
        text = after;
    }
    pieces.push(text.into());
    Html::from_iter(pieces)
}
