//! The text box: line numbers, marks under typos and the selected instruction, and completion.

use super::completion;
use crate::browser;
use crate::components::{aria, count};
use crate::session::{Action, Document};
use gfxlens::Completion;
use gfxlens_input::Shape;
use std::ops::Range;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlTextAreaElement};
use yew::prelude::*;

/// Browsers take seconds to lay out much more text than this, so it is summarised unless the user insists.
const MOST_SHOWN: usize = 200_000;

/// Linking text to rows means reading the text again, which is too slow for more than this.
const MOST_LINKED: usize = 32_000;

const PLACEHOLDER: &str = "Paste hex, a byte list, a C array,\na dump, a listing or assembly.\nOr drop a file.";

#[derive(Properties, PartialEq)]
pub struct EditorProps {
    pub document: Rc<Document>,
    /// The selected row's index.
    pub selected: Option<usize>,
    pub on_action: Callback<Action>,
}

pub enum Message {
    Input,
    CaretMoved,
    Key(KeyboardEvent),
    Accept(usize),
    Blur,
    ShowAnyway,
}

#[derive(Default)]
pub struct Editor {
    root: NodeRef,
    /// A byte offset, while the box has focus.
    caret: Option<usize>,
    offers: Vec<Completion>,
    /// The offer that the arrow keys reached. Until they are used, Enter still starts a new line.
    active: Option<usize>,
    shows_large_text: bool,
    /// The text that the box was last given.
    shown: Option<Rc<str>>,
    /// Texts that were typed and have not yet come back as documents. The box may already be ahead of them.
    typed: Vec<String>,
    /// The row that the box last scrolled to.
    revealed: Option<usize>,
}

fn text_box() -> Option<HtmlTextAreaElement> {
    browser::element("source").map(JsCast::unchecked_into)
}

/// Browsers count in UTF-16 units, and take a CRLF for one.
fn units_before(text: &str, offset: usize) -> u32 {
    let before = text.get(..offset).unwrap_or(text);
    (before.encode_utf16().count() - before.matches("\r\n").count()) as u32
}

fn offset_after(text: &str, units: u32) -> usize {
    let mut seen = 0;
    let found = text.char_indices().find(|&(at, c)| {
        let is_there = seen >= units as usize;
        seen += if text[at..].starts_with("\r\n") { 0 } else { c.len_utf16() };
        is_there
    });
    found.map_or(text.len(), |(at, _)| at)
}

/// Selects a span of the text in the box, and scrolls to it.
pub fn select(text: &str, span: &Range<usize>) {
    if let Some(area) = text_box() {
        let start = units_before(text, span.start);
        // Taking focus scrolls to a caret, but not to a selection.
        let _ = area.set_selection_range(start, start).and_then(|()| area.focus());
        let _ = area.set_selection_range(start, units_before(text, span.end));
    }
}

impl Component for Editor {
    type Message = Message;
    type Properties = EditorProps;

    fn create(_: &Context<Self>) -> Editor {
        Editor::default()
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let props = context.props();
        match message {
            Message::Input => self.read_box(props),
            Message::CaretMoved => return self.follow_caret(props),
            Message::Key(event) => match (event.key().as_str(), self.offers.len()) {
                (_, 0) => return false,
                ("ArrowDown", offered) => self.active = Some(self.active.map_or(0, |active| (active + 1) % offered)),
                ("ArrowUp", offered) => self.active = Some((self.active.unwrap_or(0) + offered - 1) % offered),
                ("Tab" | "Enter", _) => self.accept(props, self.active.unwrap_or(0)),
                _ => self.offers.clear(),
            },
            Message::Accept(index) => self.accept(props, index),
            Message::Blur => (self.caret, self.offers) = (None, Vec::new()),
            Message::ShowAnyway => self.shows_large_text = true,
        }
        true
    }

    fn changed(&mut self, context: &Context<Self>, _: &EditorProps) -> bool {
        self.shows_large_text &= text_of(context.props()).len() > MOST_SHOWN;
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, scope) = (context.props(), context.link());
        let text = text_of(props);
        if text.len() > MOST_SHOWN && !self.shows_large_text {
            return summary(text, scope.callback(|_| Message::ShowAnyway));
        }
        let (is_offering, has_active) = (!self.offers.is_empty(), self.active.is_some());
        let onkeydown = scope.batch_callback(move |event: KeyboardEvent| {
            let is_ours = match event.key().as_str() {
                "ArrowDown" | "ArrowUp" | "Escape" => true,
                "Tab" => !event.shift_key(),
                "Enter" => has_active,
                _ => false,
            };
            (is_offering && is_ours).then(|| event.prevent_default()).map(|()| Message::Key(event))
        });
        let onkeyup = scope.batch_callback(|event: KeyboardEvent| {
            let key = event.key();
            (key.starts_with("Arrow") || key.starts_with("Page") || key == "Home" || key == "End")
                .then_some(Message::CaretMoved)
        });
        let on_action = props.on_action.clone();
        let root = self.root.clone();
        html! {
            <>
                <div class="editor" ref={&self.root}>
                    { gutter(text) }
                    <div class="sheet">
                        <div class="marks" aria-hidden="true">{ marks(props) }</div>
                        <textarea
                            id="source"
                            aria-label="Machine code or assembly"
                            aria-describedby="messages"
                            aria-invalid={aria(!props.document.problems.is_empty())}
                            aria-autocomplete="list"
                            aria-controls={is_offering.then_some("offers")}
                            aria-activedescendant={self.active.filter(|_| is_offering).map(|index| format!("offer-{index}"))}
                            placeholder={PLACEHOLDER}
                            wrap="off"
                            spellcheck="false"
                            autocapitalize="off"
                            autocomplete="off"
                            oninput={scope.callback(|_| Message::Input)}
                            onclick={scope.callback(|_| Message::CaretMoved)}
                            onblur={scope.callback(|_| Message::Blur)}
                            onpaste={move |event| _ = take_large_paste(&event, &on_action)}
                            onscroll={move |_| _ = scroll_along(&root)}
                            {onkeydown}
                            {onkeyup}
                        />
                    </div>
                    if is_offering {
                        { self.offer_list(context) }
                    }
                </div>
                { self.signature(props).unwrap_or_default() }
            </>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let props = context.props();
        let Some(area) = text_box() else {
            (self.shown, self.typed) = (None, Vec::new());
            return;
        };
        // The value is set here, not by Yew, so that typing never has its text or its caret taken away.
        if self.shown.as_ref() != props.document.text() {
            self.shown = props.document.text().cloned();
            match self.typed.iter().position(|typed| typed == text_of(props)) {
                Some(index) => drop(self.typed.drain(..=index)),
                None => {
                    self.typed.clear();
                    set_text(&area, text_of(props));
                }
            }
        }
        if std::mem::replace(&mut self.revealed, props.selected) != props.selected && self.caret.is_none() {
            reveal(&area, browser::find(&self.root, ".marks .chosen"));
        }
        if let (Some(list), false) = (browser::find(&self.root, "#offers"), self.offers.is_empty()) {
            reveal(&list, browser::find(&self.root, "#offers .active"));
        }
    }
}

fn text_of(props: &EditorProps) -> &str {
    props.document.text().map_or("", |text| text)
}

impl Editor {
    fn read_box(&mut self, props: &EditorProps) {
        let Some(area) = text_box() else { return };
        let text = area.value();
        let caret = offset_after(&text, area.selection_end().ok().flatten().unwrap_or(0));
        (self.caret, self.active) = (Some(caret), None);
        self.offers = completion::offers(props.document.input.target, &text, caret);
        if text != text_of(props) || !self.typed.is_empty() {
            self.typed.push(text.clone());
            props.on_action.emit(Action::Type(text, browser::now()));
        }
    }

    fn accept(&mut self, props: &EditorProps, index: usize) {
        let (Some(area), Some(caret), Some(offer)) = (text_box(), self.caret, self.offers.get(index)) else { return };
        let text = area.value();
        let span = completion::mnemonic_span(&text, text.floor_char_boundary(caret));
        let needs_space = !offer.signature.is_empty() && !text[span.end..].starts_with(' ');
        let word = format!("{}{}", offer.mnemonic, if needs_space { " " } else { "" });
        let (start, end) = (units_before(&text, span.start), units_before(&text, span.end));
        let after = start + word.len() as u32;
        let _ = area
            .set_range_text_with_start_and_end(&word, start, end)
            .and_then(|()| area.set_selection_range(after, after));
        self.read_box(props);
        self.offers.clear();
    }

    /// Selects the instruction that the caret is in.
    fn follow_caret(&mut self, props: &EditorProps) -> bool {
        let (text, document) = (text_of(props), &props.document);
        let caret = text_box().and_then(|area| area.selection_end().ok()?).map(|units| offset_after(text, units));
        if std::mem::replace(&mut self.caret, caret) == caret {
            return false;
        }
        self.offers.clear();
        if let Some(caret) = caret.filter(|_| text.len() <= MOST_LINKED) {
            let line_start = text[..caret].rfind('\n').map_or(0, |newline| newline + 1);
            let line_end = text[caret..].find('\n').map_or(text.len(), |newline| caret + newline);
            let rows: Vec<usize> = (0..document.listing.len().min(MOST_LINKED)).collect();
            let after = rows.partition_point(|&row| document.span_of(row).is_some_and(|span| span.end < caret));
            let is_on_line = |row: &usize| {
                document.span_of(*row).is_some_and(|span| span.start <= line_end && span.end >= line_start)
            };
            let row =
                [after, after.saturating_sub(1)].into_iter().find(is_on_line).and_then(|row| document.listing.row(row));
            if let Some(row) = row {
                props.on_action.emit(Action::Select(row.offset));
            }
        }
        true
    }

    fn offer_list(&self, context: &Context<Self>) -> Html {
        let text = text_of(context.props());
        let line = text.bytes().take(self.caret.unwrap_or(0)).filter(|&byte| byte == b'\n').count();
        let offers = self.offers.iter().enumerate().map(|(index, offer)| {
            let is_active = index == self.active.unwrap_or(0);
            html! {
                <div role="option" id={format!("offer-{index}")} class={is_active.then_some("active")} aria-selected={aria(is_active)} data-offer={index.to_string()}>
                    <b>{ offer.mnemonic }</b>{ " " }<span>{ &offer.signature }</span>
                </div>
            }
        });
        let onmousedown = context.link().batch_callback(|event: MouseEvent| {
            // The text box keeps its focus.
            event.prevent_default();
            browser::number_near(&event, "data-offer").map(Message::Accept)
        });
        html! {
            <div id="offers" class="popup choices" role="listbox" aria-label="Mnemonics" style={format!("--line-index:{line}")} {onmousedown}>
                { offers.collect::<Html>() }
            </div>
        }
    }

    fn signature(&self, props: &EditorProps) -> Option<Html> {
        let text = text_of(props);
        let caret = text.floor_char_boundary(self.caret?);
        let is_code_with_text = props.document.shape == Some(Shape::Listing);
        let found = completion::signature(props.document.input.target, text, caret).filter(|_| !is_code_with_text)?;
        Some(html! { <p class="signature mono"><b>{ found.mnemonic }</b>{ " " }{ found.signature }</p> })
    }
}

/// Gives the box a text, with the caret at the end of what changed, as undo leaves it in any editor.
fn set_text(area: &HtmlTextAreaElement, text: &str) {
    let old = area.value();
    if old != text {
        let kept = old.chars().rev().zip(text.chars().rev()).take_while(|(old, new)| old == new);
        let kept: usize = kept.map(|(c, _)| c.len_utf8()).sum();
        let caret = units_before(text, text.len() - kept);
        let (top, left) = (area.scroll_top(), area.scroll_left());
        area.set_value(text);
        let _ = area.set_selection_range(caret, caret);
        area.set_scroll_top(top);
        area.set_scroll_left(left);
    }
}

/// Scrolls as little as shows an element.
fn reveal(scroller: &HtmlElement, element: Option<HtmlElement>) {
    if let Some(element) = element {
        let (top, height) = (element.offset_top(), element.offset_height());
        let lowest = top + 2 * height - scroller.client_height();
        scroller.set_scroll_top(scroller.scroll_top().max(lowest).min(top - height));
    }
}

/// Moves the line numbers and the marks with the text.
fn scroll_along(root: &NodeRef) -> Option<()> {
    let area = text_box()?;
    let style = format!("--top:{}px;--left:{}px", area.scroll_top(), area.scroll_left());
    root.cast::<HtmlElement>()?.set_attribute("style", &style).ok()
}

/// Keeps a large paste out of the text box, where laying it out would freeze the page.
fn take_large_paste(event: &Event, on_action: &Callback<Action>) -> Option<()> {
    let pasted = browser::pasted_text(event)?;
    let area = text_box().filter(|_| pasted.len() > MOST_SHOWN)?;
    event.prevent_default();
    let mut text = area.value();
    let [start, end] = [area.selection_start(), area.selection_end()]
        .map(|units| offset_after(&text, units.ok().flatten().unwrap_or(0)));
    text.replace_range(start..end, &pasted);
    on_action.emit(Action::Type(text, browser::now()));
    Some(())
}

fn gutter(text: &str) -> Html {
    let lines = text.split('\n').count();
    let mut numbers = String::new();
    for line in 1..=lines {
        numbers.extend([&line.to_string(), "\n"]);
    }
    let style = format!("--digits:{}", lines.max(10).ilog10() + 1);
    html! { <div class="gutter" aria-hidden="true" {style}><pre class="line-numbers">{ numbers }</pre></div> }
}

/// Invisible copies of lines of the text, lying under it, with a span of each marked. They are generated
/// content, so that the browser's search does not find them.
fn marks(props: &EditorProps) -> Html {
    let text = text_of(props);
    let chosen = props.selected.filter(|_| text.len() <= MOST_LINKED).and_then(|row| props.document.span_of(row));
    let typos = props.document.problems.iter().map(|problem| ("typo", problem.span.clone()));
    let mark = |(class, span): (&'static str, Range<usize>)| {
        let before = text.get(..span.start)?;
        let indent = before.rsplit('\n').next()?;
        let style = format!("--line-index:{}", before.bytes().filter(|&byte| byte == b'\n').count());
        Some(
            html! { <div {class} {style} data-indent={indent.to_owned()} data-text={text.get(span)?.to_owned()}></div> },
        )
    };
    chosen.map(|span| ("chosen", span)).into_iter().chain(typos).filter_map(mark).collect()
}

fn summary(text: &str, on_show: Callback<MouseEvent>) -> Html {
    let start = text.lines().take(6).map(|line| format!("{}\n", &line[..line.floor_char_boundary(80)]));
    html! {
        <div class="card">
            <h2>{ "A large text" }</h2>
            <p class="muted">{ format!("{} · {}", count(text.lines().count(), "line"), count(text.len(), "byte")) }</p>
            <pre class="excerpt">{ start.collect::<String>() }</pre>
            <p><button type="button" class="button" onclick={on_show}>{ "Show and edit it (slow)" }</button></p>
        </div>
    }
}
