//! The gaps between the panes, which can be dragged.

use crate::browser;
use web_sys::{HtmlElement, Storage};
use yew::prelude::*;

/// A pane's share of the view, in percent: the least, the most, and what an arrow key adds.
const LEAST: i32 = 15;
const MOST: i32 = 80;
const STEP: i32 = 3;

/// The pane that a divider sizes. The listing takes what is left.
#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Source,
    Inspector,
}

impl Pane {
    /// Its class, and the stem of the CSS variable and of the stored setting that hold its share.
    fn name(self) -> &'static str {
        match self {
            Pane::Source => "source",
            Pane::Inspector => "inspector",
        }
    }

    fn setting(self) -> String {
        format!("gfxlens.{}-share", self.name())
    }

    /// The share that it has if its edge is at this point of the window.
    fn share_at(self, divider: &HtmlElement, x: f64, y: f64) -> Option<i32> {
        let view = divider.parent_element()?.get_bounding_client_rect();
        // The view's padding, and half of the divider.
        let share = match self {
            Pane::Source => (x - view.left() - 12.0) / (view.width() - 16.0),
            Pane::Inspector => (view.bottom() - y - 12.0) / (view.height() - 16.0),
        };
        Some((100.0 * share).round() as i32)
    }

    fn share_now(self, divider: &HtmlElement) -> Option<i32> {
        let own = divider.get_bounding_client_rect();
        self.share_at(divider, own.left() + own.width() / 2.0, own.top() + own.height() / 2.0)
    }
}

#[derive(Properties, PartialEq)]
pub struct DividerProps {
    pub pane: Pane,
}

#[component]
pub fn Divider(&DividerProps { pane }: &DividerProps) -> Html {
    let node = use_node_ref();
    let share = use_state_eq(|| storage()?.get_item(&pane.setting()).ok()??.parse::<i32>().ok());
    use_effect_with((node.clone(), *share), move |(node, share)| _ = apply(pane, node, *share));
    let set = Callback::from(move |new: Option<i32>| share.set(new.map(|new| new.clamp(LEAST, MOST))));

    let onpointerdown = |event: PointerEvent| {
        event.prevent_default();
        let _ = event.target_unchecked_into::<HtmlElement>().set_pointer_capture(event.pointer_id());
    };
    let onpointermove = set.filter_reform(move |event: PointerEvent| {
        let divider: HtmlElement = event.target_unchecked_into();
        let is_dragged = divider.has_pointer_capture(event.pointer_id());
        is_dragged.then(|| pane.share_at(&divider, event.client_x().into(), event.client_y().into()))
    });
    let onkeydown = set.filter_reform(move |event: KeyboardEvent| {
        let now = pane.share_now(&event.target_unchecked_into())?;
        let share = match (pane, event.key().as_str()) {
            (Pane::Source, "ArrowRight") | (Pane::Inspector, "ArrowUp") => Some(now + STEP),
            (Pane::Source, "ArrowLeft") | (Pane::Inspector, "ArrowDown") => Some(now - STEP),
            (_, "Enter") => None,
            _ => return None,
        };
        event.prevent_default();
        Some(share)
    });
    let (label, orientation) = match pane {
        Pane::Source => ("Width of the input", "vertical"),
        Pane::Inspector => ("Height of the bits", "horizontal"),
    };
    html! {
        <div
            ref={node}
            class={format!("divider for-{}", pane.name())}
            role="separator"
            tabindex="0"
            aria-label={label}
            aria-orientation={orientation}
            title="Drag to resize. Double-click to reset."
            {onpointerdown}
            onpointermove={move |event| _ = onpointermove.emit(event)}
            onkeydown={move |event| _ = onkeydown.emit(event)}
            ondblclick={set.reform(|_| None)}
        />
    }
}

/// Sizes the pane and stores its share. Without one, the style sheet decides.
fn apply(pane: Pane, node: &NodeRef, share: Option<i32>) -> Option<()> {
    let divider: HtmlElement = node.cast()?;
    let size = share.map(|share| format!("{}%", share.clamp(LEAST, MOST))).unwrap_or_default();
    browser::element("app")?.style().set_property(&format!("--{}-share", pane.name()), &size).ok()?;
    divider.set_attribute("aria-valuenow", &pane.share_now(&divider)?.clamp(0, 100).to_string()).ok()?;
    match share {
        Some(share) => storage()?.set_item(&pane.setting(), &share.to_string()).ok(),
        None => storage()?.remove_item(&pane.setting()).ok(),
    }
}

fn storage() -> Option<Storage> {
    browser::window().local_storage().ok()?
}
