//! What happens in the text box between two drawings of the page.
//!
//! On a slow machine several keys can arrive before Yew draws again. So keys are dealt with here, in their own
//! handlers, and a document that is behind the box never overwrites it.

use super::completion;
use crate::browser;
use crate::session::Action;
use gfxlens::{Completion, Target};
use std::ops::Range;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{HtmlTextAreaElement, KeyboardEvent};

#[derive(Default)]
pub struct Typing {
    /// A byte offset, while the box has focus.
    pub caret: Option<usize>,
    pub offers: Vec<Completion>,
    /// The offer that the arrow keys reached. Until they are used, Enter still starts a new line.
    pub active: Option<usize>,
    /// The text of the last document that was drawn.
    shown: Option<Rc<str>>,
    /// Texts that were typed and have not yet come back as documents.
    typed: Vec<String>,
}

impl Typing {
    /// Takes in what was typed.
    pub fn read(&mut self, target: Target) -> Option<Action> {
        let area = text_box()?;
        let text = area.value();
        let caret = offset_after(&text, area.selection_end().ok()??);
        (self.caret, self.active) = (Some(caret), None);
        self.offers = completion::offers(target, &text, caret);
        if self.typed.last().map(String::as_str).or(self.shown.as_deref()) == Some(&text) {
            return None;
        }
        self.typed.push(text.clone());
        Some(Action::Type(text, browser::now()))
    }

    /// Takes the keys that work the list of offers, while there is one.
    pub fn press(&mut self, event: &KeyboardEvent, target: Target) -> Option<Action> {
        let mut action = None;
        match (event.key().as_str(), self.offers.len()) {
            (_, 0) => return None,
            ("ArrowDown", offered) => self.active = Some(self.active.map_or(0, |active| (active + 1) % offered)),
            ("ArrowUp", offered) => self.active = Some((self.active.unwrap_or(0) + offered - 1) % offered),
            ("Tab", _) if !event.shift_key() => action = self.accept(self.active.unwrap_or(0), target),
            ("Enter", _) => action = self.accept(self.active?, target),
            ("Escape", _) => self.offers.clear(),
            _ => return None,
        }
        event.prevent_default();
        action
    }

    /// Puts an offer in place of the word at the caret.
    pub fn accept(&mut self, index: usize, target: Target) -> Option<Action> {
        let (area, offer) = (text_box()?, self.offers.get(index)?);
        let text = area.value();
        let span = completion::mnemonic_span(&text, text.floor_char_boundary(self.caret?));
        let needs_space = !offer.signature.is_empty() && !text[span.end..].starts_with(' ');
        let word = format!("{}{}", offer.mnemonic, if needs_space { " " } else { "" });
        let (start, end) = (units_before(&text, span.start), units_before(&text, span.end));
        let after = start + word.len() as u32;
        area.set_range_text_with_start_and_end(&word, start, end).ok()?;
        area.set_selection_range(after, after).ok()?;
        let action = self.read(target);
        self.offers.clear();
        action
    }

    /// Brings the box up to a document's text, unless the text came from the box.
    pub fn show(&mut self, area: &HtmlTextAreaElement, text: &Rc<str>) {
        if self.shown.replace(text.clone()).is_some_and(|shown| Rc::ptr_eq(&shown, text)) {
            return;
        }
        if let Some(index) = self.typed.iter().position(|typed| **typed == **text) {
            self.typed.drain(..=index);
        } else {
            (self.typed, self.offers) = (Vec::new(), Vec::new());
            set_text(area, text);
        }
    }
}

pub fn text_box() -> Option<HtmlTextAreaElement> {
    browser::element("source").map(JsCast::unchecked_into)
}

/// Browsers count in UTF-16 units, and take a CRLF for one.
fn units_before(text: &str, offset: usize) -> u32 {
    let before = text.get(..offset).unwrap_or(text);
    (before.encode_utf16().count() - before.matches("\r\n").count()) as u32
}

pub fn offset_after(text: &str, units: u32) -> usize {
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
