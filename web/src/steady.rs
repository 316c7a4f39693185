//! Keeps the focus, and the bits under the finger, where they are while the page is drawn again.

use crate::browser::{self, Listener};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement, MutationObserver, MutationObserverInit, MutationRecord};
use yew::prelude::*;

/// What stays put on the screen while it is being worked on.
const HELD: &str = ".figure .grid, .fields tr";

/// Watches all of the page, whichever module draws it.
pub struct Steady {
    _on_change: Closure<dyn Fn(Vec<MutationRecord>)>,
    _listeners: Vec<Listener>,
}

#[derive(Default)]
struct State {
    /// The element that last had focus, then its ancestors.
    focused: Vec<Element>,
    held: Option<Held>,
}

struct Held {
    element: Element,
    top: f64,
    scrolled: f64,
}

impl Steady {
    pub fn new() -> Steady {
        let state = Rc::new(RefCell::new(State::default()));
        let on_change = Closure::<dyn Fn(Vec<MutationRecord>)>::new({
            let state = state.clone();
            move |changes: Vec<MutationRecord>| {
                // Focusing calls the listeners below at once, so the state must not be borrowed meanwhile.
                let focused = state.borrow().focused.clone();
                restore_focus(&focused, &changes);
                state.borrow_mut().held.iter_mut().for_each(Held::restore);
            }
        });
        let options = MutationObserverInit::new();
        options.set_subtree(true);
        options.set_child_list(true);
        options.set_character_data(true);
        options.set_attribute_filter(&js_sys::Array::of1(&"disabled".into()));
        if let (Ok(observer), Some(app)) =
            (MutationObserver::new(on_change.as_ref().unchecked_ref()), browser::element("app"))
        {
            let _ = observer.observe_with_options(&app, &options);
        }
        let on_event = Callback::from(move |event| state.borrow_mut().take_in(&event));
        let names = ["focusin", "click", "keydown", "hashchange", "resize", "scroll"];
        let listeners = names.map(|name| Listener::new(&browser::window(), name, on_event.clone()));
        Steady { _on_change: on_change, _listeners: listeners.into() }
    }
}

impl State {
    fn take_in(&mut self, event: &Event) {
        match event.type_().as_str() {
            "focusin" => {
                self.focused =
                    std::iter::successors(browser::closest(event, "*"), |element| element.parent_element()).collect();
            }
            "scroll" => self.held = self.held.take().map(|held| Held::new(held.element)),
            _ => {
                self.held = browser::closest(event, HELD).map(Held::new);
                // A page that got shorter would pull everything down.
                if let Some(body) = browser::window().document().and_then(|document| document.body()) {
                    let height = self.held.as_ref().map(|_| format!("{}px", body.offset_height()));
                    let _ = body.style().set_property("--held-height", &height.unwrap_or_default());
                }
            }
        }
    }
}

impl Held {
    fn new(element: Element) -> Held {
        let own = scroller_of(&element).map_or(0, |scroller| scroller.scroll_top());
        let scrolled = f64::from(own) + browser::window().scroll_y().unwrap_or_default();
        Held { top: element.get_bounding_client_rect().top(), scrolled, element }
    }

    fn restore(&mut self) {
        let drift = |held: &Held| held.element.get_bounding_client_rect().top() - held.top;
        // What the user scrolled is no drift.
        if self.element.is_connected()
            && Held::new(self.element.clone()).scrolled == self.scrolled
            && drift(self) != 0.0
        {
            if let Some(scroller) = scroller_of(&self.element) {
                scroller.scroll_by_with_x_and_y(0.0, drift(self));
            }
            browser::window().scroll_by_with_x_and_y(0.0, drift(self));
        }
        *self = Held::new(self.element.clone());
    }
}

fn scroller_of(element: &Element) -> Option<Element> {
    element.closest(".inspector-body").ok()?
}

/// If a change took the focus away, gives it to the element's successor, or else to what contained it.
fn restore_focus(focused: &[Element], changes: &[MutationRecord]) -> Option<()> {
    let (lost, active) = (focused.first()?, browser::window().document()?.active_element()?);
    let removed_it = |change: &MutationRecord| {
        let nodes = change.removed_nodes();
        (0..nodes.length()).filter_map(|index| nodes.get(index)).any(|node| node.contains(Some(lost)))
    };
    let is_disabled = *lost == active && lost.has_attribute("disabled");
    let is_removed = || active.tag_name() == "BODY" && changes.iter().any(removed_it);
    if !is_disabled && !is_removed() {
        return None;
    }
    let container = focused[1..].iter().find(|element| element.is_connected())?;
    let namesake =
        || container.query_selector(&format!("[aria-label={:?}]", lost.get_attribute("aria-label")?)).ok()?;
    let heir = Some(lost.clone()).filter(|lost| lost.is_connected() && !is_disabled).or_else(namesake);
    let heir: HtmlElement = heir.unwrap_or_else(|| container.clone()).dyn_into().ok()?;
    if heir.tab_index() < 0 {
        heir.set_tab_index(-1);
    }
    browser::focus_in_place(&heir);
    Some(())
}
