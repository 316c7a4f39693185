//! The scrolling listing. Only the rows in view exist in the page.

use super::SessionProps;
use super::arrows::arrows;
use super::geometry::{Geometry, LINE};
use super::rows::{self, RowView};
use crate::browser::{self, SizeWatch};
use crate::session::{Action, Snapshot};
use gfxlens::listing::{Listing, Row};
use std::cell::Cell;
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

/// How far past the view rows are drawn, so that a fast scroll does not show a gap.
const MARGIN: i64 = 8 * LINE;

/// The height of a dword's bits under "Expand all", wide and narrow, as in `listing.css`.
const DWORD_HEIGHTS: [i64; 2] = [92, 204];

/// A scroll by more than this at once came from dragging the bar. Anything less moves the rows one to one.
const LONGEST_STEP: i64 = 3000;

/// How far the bar may stray from its place during small steps before it is put back.
const MOST_DRIFT: i64 = 20_000;

pub enum Message {
    Scrolled,
    Resized,
}

pub struct ListingView {
    scroller: NodeRef,
    geometry: Geometry,
    is_narrow: bool,
    /// The top of the view in the listing, and the scroll bar's position. They differ in a very tall listing.
    y: i64,
    bar: i64,
    /// The view's height. It is 0 until the view is in the page.
    room: i64,
    must_move_bar: bool,
    size_watch: SizeWatch,
    /// The last press was a finger's, which selects a row and never flips a bit.
    is_touched: Rc<Cell<bool>>,
}

impl Component for ListingView {
    type Message = Message;
    type Properties = SessionProps;

    fn create(context: &Context<Self>) -> ListingView {
        let is_narrow = browser::is_narrow();
        ListingView {
            scroller: NodeRef::default(),
            geometry: measure(&context.props().snapshot, is_narrow),
            is_narrow,
            y: 0,
            bar: 0,
            room: 0,
            must_move_bar: false,
            size_watch: SizeWatch::new(context.link().callback(|_| Message::Resized)),
            is_touched: Rc::default(),
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let Some(scroller) = self.scroller.cast::<Element>() else { return false };
        let is_first = self.room == 0;
        self.room = scroller.client_height().max(1).into();
        match message {
            Message::Scrolled => self.follow_bar(scroller.scroll_top().into()),
            Message::Resized => {
                let is_narrow = browser::is_narrow();
                if std::mem::replace(&mut self.is_narrow, is_narrow) != is_narrow || is_first {
                    self.geometry = measure(&context.props().snapshot, is_narrow);
                    self.reveal(&context.props().snapshot);
                }
            }
        }
        true
    }

    fn changed(&mut self, context: &Context<Self>, old: &SessionProps) -> bool {
        let (old, new) = (&old.snapshot, &context.props().snapshot);
        let shape = |own: &Snapshot| (own.folded, own.expanded, own.folded_loops());
        let is_reshaped = old.document != new.document || shape(old) != shape(new);
        if is_reshaped {
            self.geometry = measure(new, self.is_narrow);
        }
        // Someone who looks for the rows that have lit up must not be taken back to the selected one.
        if is_reshaped || old.row != new.row || (old.insight == new.insight && old.study == new.study) {
            self.reveal(new);
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let SessionProps { snapshot, on_action } = context.props();
        let (listing, geometry) = (&snapshot.document.listing, &self.geometry);
        if listing.is_empty() {
            return html! { <p class="empty muted">{ "No code yet. Paste some, drop a file, or choose an example." }</p> };
        }
        let selected = snapshot.row.map(|row| geometry.group(row.index).start);
        let visible = self.visible_rows(listing);
        let origin = visible.first().map_or(0, |row| geometry.top(row));
        let drawn = visible.iter().map(|row| {
            let line = rows::Line::of(snapshot, geometry, row);
            html! { <RowView key={row.index} {line} is_selected={selected == Some(row.index)} bits={snapshot.expanded.then_some(self.is_narrow)} /> }
        });
        let is_drawn = |index: &usize| visible.iter().any(|row| row.index == *index);
        let widest = visible.iter().map(|row| row.instruction.size().div_ceil(4)).max().unwrap_or(0).max(2);
        let columns = format!("--digits:{};--dwords:{widest}", rows::address_digits(listing));
        let is_touched = self.is_touched.clone();
        html! {
            <div
                ref={&self.scroller}
                class={classes!("listing", geometry.has_labels().then_some("with-arrows"))}
                style={columns}
                role="listbox"
                tabindex="0"
                aria-label="Instructions"
                aria-activedescendant={selected.filter(is_drawn).map(|index| format!("row-{index}"))}
                onscroll={context.link().callback(|_| Message::Scrolled)}
                onpointerdown={move |event: PointerEvent| is_touched.set(event.pointer_type() == "touch")}
                onclick={self.on_click(snapshot, on_action)}
                onkeydown={self.on_key(context)}
            >
                <div class="extent" style={format!("height:{}px", geometry.element_height())}>
                    <div class="rows" style={format!("top:{}px", origin - self.y + self.bar)}>
                        <div class="arrows" aria-hidden="true">{ arrows(listing, geometry, &visible, selected) }</div>
                        { drawn.collect::<Html>() }
                    </div>
                </div>
            </div>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let Some(scroller) = self.scroller.cast::<Element>() else {
            (self.room, self.y, self.bar) = (0, 0, 0);
            return;
        };
        if self.room == 0 {
            self.size_watch.watch(&scroller);
            context.link().send_message(Message::Resized);
        } else if std::mem::take(&mut self.must_move_bar) {
            scroller.set_scroll_top(self.bar as i32);
        }
    }
}

fn measure(snapshot: &Snapshot, is_narrow: bool) -> Geometry {
    let dword = if snapshot.expanded { DWORD_HEIGHTS[usize::from(is_narrow)] } else { 0 };
    Geometry::new(&snapshot.document.listing, snapshot.folded, snapshot.folded_loops(), dword)
}

impl ListingView {
    fn scroll_to(&mut self, y: i64) {
        let y = y.min(self.geometry.height - self.room).max(0);
        let bar = self.geometry.bar_for(y);
        self.must_move_bar |= bar != self.bar;
        (self.y, self.bar) = (y, bar);
    }

    fn follow_bar(&mut self, bar: i64) {
        let step = bar - std::mem::replace(&mut self.bar, bar);
        let is_at_an_end = bar <= 0 || bar >= self.geometry.element_height() - self.room;
        self.y = if step.abs() > LONGEST_STEP || is_at_an_end { self.geometry.height_for(bar) } else { self.y + step };
        if (self.geometry.bar_for(self.y) - bar).abs() > MOST_DRIFT {
            self.scroll_to(self.y);
        }
    }

    /// Brings the selected row into view: by a step if it is near, and otherwise to the upper third.
    fn reveal(&mut self, snapshot: &Snapshot) {
        if let Some(scroller) = self.scroller.cast::<Element>().filter(|_| self.room > 0) {
            self.room = scroller.client_height().max(1).into();
        }
        let row = snapshot.row.and_then(|row| self.geometry.shown(&snapshot.document.listing, row.index));
        let (top, bottom) = row.map_or((0, 0), |row| (self.geometry.top(&row), self.geometry.bottom(&row)));
        let nearest = self.y.max(bottom - self.room).min(top);
        let is_near = (nearest - self.y).abs() <= bottom - top + LINE;
        let above = ((self.room - (bottom - top)) / 3).max(0) / LINE * LINE;
        self.scroll_to(if is_near { nearest } else { top - above });
    }

    fn visible_rows(&self, listing: &Listing) -> Vec<Row> {
        let first = self.geometry.row_at(listing, self.y - MARGIN);
        let rows = std::iter::successors(first, |row| listing.row(self.geometry.group(row.index).end));
        rows.take_while(|row| self.geometry.top(row) < self.y + self.room + MARGIN).collect()
    }

    fn on_click(&self, snapshot: &Snapshot, on_action: &Callback<Action>) -> Callback<MouseEvent> {
        let (document, on_action, is_touched) = (snapshot.document.clone(), on_action.clone(), self.is_touched.clone());
        Callback::from(move |event: MouseEvent| {
            let Some(row) = browser::number_near(&event, "data-row").and_then(|row| document.listing.row(row)) else {
                return;
            };
            on_action.emit(Action::Select(row.offset));
            if let Some(target) = browser::number_near(&event, "data-follow") {
                on_action.emit(Action::Jump(target));
            } else if let Some(bit) = browser::number_near(&event, "data-bit").filter(|_| !is_touched.get()) {
                on_action.emit(Action::Replace(crate::components::flipped(row.instruction.bytes(), bit as u16)));
            }
        })
    }

    fn on_key(&self, context: &Context<Self>) -> Callback<KeyboardEvent> {
        let SessionProps { snapshot, on_action } = context.props();
        let (listing, geometry) = (&snapshot.document.listing, &self.geometry);
        let Some(row) = snapshot.row.and_then(|row| geometry.shown(listing, row.index)) else {
            return Callback::noop();
        };
        let at = |y: i64| geometry.row_at(listing, y).map(|row| row.offset);
        let (top, bottom) = (geometry.top(&row), geometry.bottom(&row));
        let destinations = [
            ("ArrowUp", geometry.shown(listing, row.index.saturating_sub(1)).map(|row| row.offset)),
            ("ArrowDown", listing.row(geometry.group(row.index).end).map(|row| row.offset)),
            ("PageUp", at(top - self.room + LINE)),
            ("PageDown", at(bottom + self.room - 2 * LINE)),
            ("Home", Some(0)),
            ("End", geometry.shown(listing, listing.len() - 1).map(|row| row.offset)),
            (
                "Enter",
                listing.branch(&row).and_then(|branch| branch.offset).or_else(|| snapshot.document.reference(&row)?.1),
            ),
        ];
        let on_action = on_action.clone();
        Callback::from(move |event: KeyboardEvent| {
            let Some((key, offset)) = destinations.iter().find(|(key, _)| *key == event.key()) else { return };
            event.prevent_default();
            if let Some(offset) = *offset {
                on_action.emit(if *key == "Enter" { Action::Jump(offset) } else { Action::Select(offset) });
            }
        })
    }
}
