//! Which view a link opens, and the means to go to another.

use gfxlens::Target;
use gfxlens_input::link::Link;
use std::rc::Rc;
use yew::prelude::*;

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

    /// The target, unless the view has its own and names them itself.
    pub fn shown_target(&self) -> Option<Target> {
        Some(self.target).filter(|_| !matches!(self.view, View::Compare | View::Learn))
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
    format!("#{}", link.to_checked_string())
}

/// The link that opens these bytes in the Decode view.
pub fn playground(target: Target, bytes: &[u8]) -> Link {
    Link::new().with_target(target).with_code(bytes)
}
