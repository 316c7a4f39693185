//! Which view a link opens, and keeping the address bar in step with the page.

use crate::browser::{self, Timer};
use gfxlens::Target;
use gfxlens_input::link::{Link, LinkError};
use std::rc::Rc;
use wasm_bindgen::JsValue;
use yew::prelude::*;

/// Browsers refuse a page that rewrites its address more often than this, in milliseconds.
const WRITE_INTERVAL: f64 = 320.0;

#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Decode,
    Encodings,
    Opcodes,
    Compare,
    Learn,
}

impl View {
    pub const ALL: [View; 5] = [View::Decode, View::Encodings, View::Opcodes, View::Compare, View::Learn];

    /// The view that a link asks for; `None` if there is no such view.
    pub fn of(link: &Link) -> Option<View> {
        let name = link.get("view").unwrap_or("decode");
        View::ALL.into_iter().find(|view| view.title().eq_ignore_ascii_case(name))
    }

    pub fn title(self) -> &'static str {
        match self {
            View::Decode => "Decode",
            View::Encodings => "Encodings",
            View::Opcodes => "Opcodes",
            View::Compare => "Compare",
            View::Learn => "Learn",
        }
    }
}

/// What a change does to the browser's history.
#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    New,
    Same,
}

/// Where the page is, and the means to go elsewhere.
#[derive(Clone, PartialEq)]
pub struct Route {
    pub link: Rc<Link>,
    pub view: View,
    pub target: Target,
    pub navigate: Callback<(Link, Entry)>,
}

impl Route {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.link.get(key)
    }

    /// Whether the view stands alone, in another site's frame.
    pub fn embedded(&self) -> bool {
        self.get("embed") == Some("1")
    }

    /// A fresh link to a view, for the current target. For Decode, it returns to the work in hand.
    pub fn to(&self, view: View) -> Link {
        Link::new().with("view", view.title().to_ascii_lowercase()).with_target(self.target)
    }

    /// A copy of the current link.
    pub fn here(&self) -> Link {
        Link::clone(&self.link)
    }

    /// Goes to a link, in a new history entry.
    pub fn push(&self, link: Link) {
        self.navigate.emit((link, Entry::New));
    }

    /// Goes to a link, in place of the current history entry.
    pub fn replace(&self, link: Link) {
        self.navigate.emit((link, Entry::Same));
    }
}

#[derive(Properties, PartialEq)]
pub struct ViewProps {
    pub route: Route,
}

/// A link as the `href` of an anchor.
pub fn href(link: &Link) -> String {
    format!("#{link}")
}

/// The link that opens these bytes in the Decode view.
pub fn playground(target: Target, bytes: &[u8]) -> Link {
    Link::new().with_target(target).with_code(bytes)
}

/// The address bar. Writes wait until the page is painted, and are spaced out.
pub struct AddressBar {
    pending: Option<(Link, Entry, Timer)>,
    last_write: f64,
    /// Asks the owner to call `flush`.
    wake: Callback<()>,
}

impl AddressBar {
    pub fn new(wake: Callback<()>) -> AddressBar {
        AddressBar { pending: None, last_write: f64::MIN, wake }
    }

    /// The link in the address bar. The user has moved, so a write that still waits is dropped.
    pub fn read(&mut self) -> Result<Link, LinkError> {
        self.pending = None;
        Link::parse(&browser::window().location().hash().unwrap_or_default())
    }

    pub fn write(&mut self, link: Link, entry: Entry) {
        if entry == Entry::New {
            self.flush();
        }
        let entry = self.pending.take().map_or(entry, |(_, waiting, _)| waiting);
        let wait = if entry == Entry::New { 0.0 } else { self.last_write + WRITE_INTERVAL - browser::now() };
        self.pending = Some((link, entry, Timer::new(wait.max(20.0) as i32, self.wake.clone())));
    }

    pub fn flush(&mut self) {
        let (Some((link, entry, _)), Ok(history)) = (self.pending.take(), browser::window().history()) else { return };
        self.last_write = browser::now();
        let url = href(&link);
        // A sandboxed frame may refuse. The page works without its address.
        let _ = match entry {
            Entry::New => history.push_state_with_url(&JsValue::NULL, "", Some(&url)),
            Entry::Same => history.replace_state_with_url(&JsValue::NULL, "", Some(&url)),
        };
    }
}
