//! The text box: line numbers, marks under typos and the selected instruction, and completion.

use super::completion;
use super::typing::{Typing, offset_after, text_box};
use crate::browser;
use crate::components::{aria, count};
use crate::session::{Action, Document, line_starts};
use gfxlens::Target;
use gfxlens_input::Shape;
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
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
    Typed,
    CaretMoved,
    Blur,
    ShowAnyway,
}

#[derive(Default)]
pub struct Editor {
    root: NodeRef,
    typing: Rc<RefCell<Typing>>,
    shows_large_text: bool,
    /// The row that the box last scrolled to.
    revealed: Option<usize>,
}

impl Component for Editor {
    type Message = Message;
    type Properties = EditorProps;

    fn create(_: &Context<Self>) -> Editor {
        Editor::default()
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Typed => {}
            Message::CaretMoved => return self.follow_caret(context.props()),
            Message::Blur => {
                let mut typing = self.typing.borrow_mut();
                (typing.caret, typing.offers) = (None, Vec::new());
            }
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
        let typing = self.typing.borrow();
        let is_offering = !typing.offers.is_empty();
        let onkeydown = self.handler(context, |typing, event, target| typing.press(event.unchecked_ref(), target));
        let oninput = self.handler(context, |typing, _, target| typing.read(target));
        let onkeyup = scope.batch_callback(|event: KeyboardEvent| {
            let key = event.key();
            (key.starts_with("Arrow") || key.starts_with("Page") || key == "Home" || key == "End")
                .then_some(Message::CaretMoved)
        });
        let on_action = props.on_action.clone();
        let root = self.root.clone();
        html! {
            <div class="editor-frame">
                <div class="editor" ref={&self.root}>
                    { gutter(text) }
                    <div class="sheet">
                        <div class="marks" aria-hidden="true">{ code_underline(props) }{ marks(props) }</div>
                        <textarea
                            id="source"
                            aria-label="Machine code or assembly"
                            aria-describedby="messages"
                            aria-invalid={aria(!props.document.problems.is_empty())}
                            aria-autocomplete="list"
                            aria-controls={is_offering.then_some("offers")}
                            aria-activedescendant={typing.active.filter(|_| is_offering).map(|index| format!("offer-{index}"))}
                            placeholder={PLACEHOLDER}
                            wrap="off"
                            spellcheck="false"
                            autocapitalize="off"
                            autocomplete="off"
                            oninput={oninput.reform(InputEvent::into)}
                            onclick={scope.callback(|_| Message::CaretMoved)}
                            onblur={scope.callback(|_| Message::Blur)}
                            onpaste={move |event| _ = take_large_paste(&event, &on_action)}
                            onscroll={move |_| _ = scroll_along(&root)}
                            onkeydown={onkeydown.reform(KeyboardEvent::into)}
                            {onkeyup}
                        />
                    </div>
                    if is_offering {
                        { self.offer_list(context) }
                    }
                </div>
                { self.signature(props).unwrap_or_default() }
            </div>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let props = context.props();
        let mut typing = self.typing.borrow_mut();
        let (Some(area), Some(text)) = (text_box(), props.document.text()) else {
            *typing = Typing::default();
            return;
        };
        typing.show(&area, text);
        if std::mem::replace(&mut self.revealed, props.selected) != props.selected && typing.caret.is_none() {
            reveal(&area, browser::find(&self.root, ".marks .chosen"));
        }
        if let Some(list) = browser::find(&self.root, "#offers") {
            reveal(&list, browser::find(&self.root, "#offers .active"));
        }
    }
}

fn text_of(props: &EditorProps) -> &str {
    props.document.text().map_or("", |text| text)
}

impl Editor {
    fn handler(
        &self,
        context: &Context<Self>,
        handle: fn(&mut Typing, &Event, Target) -> Option<Action>,
    ) -> Callback<Event> {
        let (typing, on_action) = (self.typing.clone(), context.props().on_action.clone());
        let target = context.props().document.input.target;
        context.link().batch_callback(move |event| {
            let action = handle(&mut typing.borrow_mut(), &event, target);
            let is_plain_key = event.type_() == "keydown" && !event.default_prevented();
            action.into_iter().for_each(|action| on_action.emit(action));
            (!is_plain_key).then_some(Message::Typed)
        })
    }

    /// Selects the instruction that the caret is in.
    fn follow_caret(&mut self, props: &EditorProps) -> bool {
        let (text, document) = (text_of(props), &props.document);
        let caret = text_box().and_then(|area| area.selection_end().ok()?).map(|units| offset_after(text, units));
        let mut typing = self.typing.borrow_mut();
        if std::mem::replace(&mut typing.caret, caret) == caret {
            return false;
        }
        typing.offers.clear();
        if let Some(caret) = caret.filter(|_| document.shape == Some(Shape::Assembly)) {
            let line = line_starts(text).take_while(|&start| start <= caret).count();
            let selected = props.selected.and_then(|row| document.listing.row(row)).map_or(0, |row| row.offset);
            document
                .made_by(line, selected)
                .into_iter()
                .for_each(|offset| props.on_action.emit(Action::Select(offset)));
        } else if let Some(caret) = caret.filter(|_| text.len() <= MOST_LINKED) {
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
        let (text, typing) = (text_of(context.props()), self.typing.borrow());
        let line = text.bytes().take(typing.caret.unwrap_or(0)).filter(|&byte| byte == b'\n').count();
        let offers = typing.offers.iter().enumerate().map(|(index, offer)| {
            let is_active = index == typing.active.unwrap_or(0);
            html! {
                <div role="option" id={format!("offer-{index}")} class={is_active.then_some("active")} aria-selected={aria(is_active)} data-offer={index.to_string()}>
                    <b>{ offer.mnemonic }</b>{ " " }<span>{ &offer.signature }</span>
                </div>
            }
        });
        let onmousedown = self.handler(context, |typing, event, target| {
            // The text box keeps its focus.
            event.prevent_default();
            typing.accept(browser::number_near(event, "data-offer")?, target)
        });
        html! {
            <div id="offers" class="popup choices" role="listbox" aria-label="Mnemonics" style={format!("--line-index:{line}")} tabindex="0" onmousedown={onmousedown.reform(MouseEvent::into)}>
                { offers.collect::<Html>() }
            </div>
        }
    }

    fn signature(&self, props: &EditorProps) -> Option<Html> {
        let text = text_of(props);
        let caret = text.floor_char_boundary(self.typing.borrow().caret?);
        let is_code_with_text = props.document.shape == Some(Shape::Listing);
        let found = completion::signature(props.document.input.target, text, caret).filter(|_| !is_code_with_text)?;
        Some(html! { <p class="signature mono"><b>{ found.mnemonic }</b>{ " " }{ found.signature }</p> })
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
    let document = &props.document;
    let row = props.selected.and_then(|row| document.listing.row(row));
    let expansion = row.and_then(|row| document.expansion(&row));
    let chosen = props
        .selected
        .filter(|_| text.len() <= MOST_LINKED || expansion.is_some())
        .and_then(|row| document.span_of(row));
    let written = expansion.filter(|(call, place)| place.file.is_none() && place.line != *call);
    let written = written.and_then(|(_, place)| Some(("written", document.line_span(place.line)?)));
    let typos = props.document.problems.iter().map(|problem| ("typo", problem.span.clone()));
    let mark = |(class, span): (&'static str, Range<usize>)| {
        let before = text.get(..span.start)?;
        let indent = before.rsplit('\n').next()?;
        let style = format!("--line-index:{}", before.bytes().filter(|&byte| byte == b'\n').count());
        Some(
            html! { <div {class} {style} data-indent={indent.to_owned()} data-text={text.get(span)?.to_owned()}></div> },
        )
    };
    chosen.map(|span| ("chosen", span)).into_iter().chain(written).chain(typos).filter_map(mark).collect()
}

/// Where a text has numbers that were not taken as code, a faint line under those that were: a copy of the text in
/// which they are underscores and all else is blank.
fn code_underline(props: &EditorProps) -> Option<Html> {
    let (text, document) = (text_of(props), &props.document);
    let shape = document.shape.filter(|&shape| shape != Shape::Assembly && text.len() <= MOST_LINKED)?;
    let bare = document.input.record.map_or(text.into(), |record| gfxlens_input::without_names(text, record));
    let mut spans = gfxlens_input::code_spans(&bare, shape, document.input.target).into_iter().peekable();
    let (mut copy, mut has_other_numbers) = (String::new(), false);
    for (at, c) in text.char_indices() {
        while spans.next_if(|span| span.end <= at).is_some() {}
        let is_code = spans.peek().is_some_and(|span| span.start <= at);
        has_other_numbers |= !is_code && c.is_ascii_digit();
        copy.push(if c.is_whitespace() {
            c
        } else if is_code {
            '_'
        } else {
            ' '
        });
    }
    has_other_numbers.then(|| html! { <div class="taken" data-text={copy}></div> })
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
