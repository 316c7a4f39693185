//! Keeps the address bar in step with the page, and remembers how far each entry of the history was scrolled.

use crate::browser::{self, Listener, Timer};
use crate::route::{Entry, href};
use gfxlens_input::link::{Link, LinkError};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::JsValue;
use web_sys::{History, ScrollRestoration, Storage};
use yew::prelude::*;

/// Browsers refuse a page that rewrites its address more often than this, in milliseconds.
const WRITE_INTERVAL: f64 = 320.0;

/// The key under which a page leaves its last link to its own reload.
const PARTING_LINK: &str = "gfxlens.link";

/// The address bar. Writes wait until the page is painted, and are spaced out.
pub struct AddressBar {
    pending: Option<(Link, Entry, Timer)>,
    last_write: f64,
    /// Asks the owner to call `flush`.
    wake: Callback<()>,
    current: Rc<RefCell<Current>>,
    _on_leaving: Listener,
    /// Where the entry that was just arrived at had been scrolled to.
    pub scroll: Option<u32>,
}

/// The current entry of the history.
#[derive(Default)]
struct Current {
    /// Tells it from the others. It is kept as the entry's state.
    id: Option<f64>,
    /// What the page last wanted its address to be.
    latest: Option<Link>,
}

impl AddressBar {
    pub fn new(wake: Callback<()>) -> AddressBar {
        if let Some(history) = history() {
            // The browser would restore the position before the view is drawn.
            let _ = history.set_scroll_restoration(ScrollRestoration::Manual);
            if let Some(url) = take_parting_link().filter(|_| browser::is_reloaded()) {
                let _ = history.replace_state_with_url(&history.state().unwrap_or_default(), "", Some(&url));
            }
        }
        // A page that is going may not get to draw again, so this does not wait for Yew.
        let current = Rc::new(RefCell::new(Current::default()));
        let leaving = current.clone();
        let _on_leaving =
            Listener::new(&browser::window(), "pagehide", Callback::from(move |_| leaving.borrow().leave()));
        AddressBar { pending: None, last_write: f64::MIN, wake, current, _on_leaving, scroll: None }
    }

    /// The link in the address bar. The user has moved, so a write that still waits is dropped.
    pub fn read(&mut self) -> Result<Link, LinkError> {
        take_scroll();
        let mut current = self.current.borrow_mut();
        current.keep_scroll();
        (self.pending, current.latest) = (None, None);
        current.id = history().and_then(|history| history.state().ok()?.as_f64());
        self.scroll = current.scroll_key().and_then(|key| storage()?.get_item(&key).ok()??.parse().ok());
        if let (None, Some(history)) = (current.id, history()) {
            let _ = history.replace_state(&(*current.id.insert(js_sys::Math::random())).into(), "");
        }
        Link::parse(&browser::window().location().hash().unwrap_or_default())
    }

    pub fn write(&mut self, link: Link, entry: Entry) {
        // A frame shares the history of the page around it, and must leave that alone.
        let entry = if link.get("embed") == Some("1") { Entry::Same } else { entry };
        if entry == Entry::New {
            self.flush();
            self.current.borrow().keep_scroll();
            self.current.borrow_mut().id = Some(js_sys::Math::random());
        }
        take_scroll();
        let entry = self.pending.take().map_or(entry, |(_, waiting, _)| waiting);
        let wait = if entry == Entry::New { 0.0 } else { self.last_write + WRITE_INTERVAL - browser::now() };
        self.current.borrow_mut().latest = Some(link.clone());
        self.pending = Some((link, entry, Timer::new(wait.max(20.0) as i32, self.wake.clone())));
    }

    pub fn flush(&mut self) {
        let (Some((link, entry, _)), Some(history)) = (self.pending.take(), history()) else { return };
        self.last_write = browser::now();
        let (url, state) = (href(&link), JsValue::from(self.current.borrow().id));
        // A sandboxed frame may refuse. The page works without its address.
        let _ = match entry {
            Entry::New => history.push_state_with_url(&state, "", Some(&url)),
            Entry::Same => history.replace_state_with_url(&state, "", Some(&url)),
        };
    }
}

impl Current {
    /// The page is going. A reload has already taken the address, which may lack the last keys.
    fn leave(&self) {
        self.keep_scroll();
        if let Some((link, storage)) = self.latest.as_ref().filter(|_| !browser::is_framed()).zip(storage()) {
            let _ = storage.set_item(PARTING_LINK, &href(link));
        }
    }

    fn scroll_key(&self) -> Option<String> {
        Some(format!("gfxlens.scroll.{}", self.id?.to_bits()))
    }

    fn keep_scroll(&self) {
        if let (Some(key), Some(storage), Ok(y)) = (self.scroll_key(), storage(), browser::window().scroll_y()) {
            let _ = storage.set_item(&key, &(y as u32).to_string());
        }
    }
}

/// Scrolls to where an entry was left. A reference view is drawn later by its own module, so that gets a note.
pub fn restore_scroll(y: u32, is_reference: bool) {
    match browser::element("reference").filter(|_| is_reference) {
        Some(host) => drop(host.set_attribute("data-scroll", &y.to_string())),
        None => browser::window().scroll_to_with_x_and_y(0.0, y.into()),
    }
}

/// Takes the note that [`restore_scroll`] left.
pub fn take_scroll() -> Option<u32> {
    let host = browser::element("reference")?;
    let y = host.get_attribute("data-scroll")?.parse().ok();
    host.remove_attribute("data-scroll").ok().and(y)
}

fn history() -> Option<History> {
    browser::window().history().ok()
}

/// What lasts as long as the tab. A browser may forbid it, and the page then does without.
fn storage() -> Option<Storage> {
    browser::window().session_storage().ok()?
}

fn take_parting_link() -> Option<String> {
    let storage = storage().filter(|_| !browser::is_framed())?;
    let url = storage.get_item(PARTING_LINK).ok()?;
    storage.remove_item(PARTING_LINK).ok().and(url)
}
