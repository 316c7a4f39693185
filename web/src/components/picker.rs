//! A button that opens a searchable list: of processors, of examples, of kernels.

use super::{aria, count};
use crate::browser;
use yew::prelude::*;

/// A file can have tens of thousands of functions. Past this many, the user narrows the search.
const MOST_SHOWN: usize = 200;

/// One entry of the list.
#[derive(Clone, PartialEq)]
pub struct Choice {
    /// What `on_pick` gets.
    pub id: usize,
    /// Neighbours of one group stand under one heading.
    pub group: String,
    pub name: String,
    pub detail: String,
}

#[derive(Properties, PartialEq)]
pub struct PickerProps {
    /// What is chosen: "GPU". It is also the stem of the elements' ids and the root's class.
    pub name: &'static str,
    pub placeholder: &'static str,
    /// The entries that match a query.
    pub search: Callback<String, Vec<Choice>>,
    pub current: Option<usize>,
    pub on_pick: Callback<usize>,
    /// The button's face.
    pub children: Html,
    #[prop_or_default]
    pub footer: Html,
}

pub enum Message {
    Toggle,
    Close,
    Search(String),
    Key(KeyboardEvent),
    Pick(usize),
}

#[derive(Default)]
pub struct Picker {
    root: NodeRef,
    is_open: bool,
    has_just_opened: bool,
    query: String,
    found: Vec<Choice>,
    active: usize,
}

impl Component for Picker {
    type Message = Message;
    type Properties = PickerProps;

    fn create(_: &Context<Self>) -> Picker {
        Picker::default()
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let props = context.props();
        match message {
            Message::Toggle if self.is_open => self.close(),
            Message::Toggle => {
                (self.is_open, self.has_just_opened) = (true, true);
                self.search(props, String::new());
                self.active = self.found.iter().position(|choice| Some(choice.id) == props.current).unwrap_or(0);
            }
            Message::Close => self.is_open = false,
            Message::Search(query) => self.search(props, query),
            Message::Pick(id) => {
                self.close();
                props.on_pick.emit(id);
            }
            Message::Key(event) => match (event.key().as_str(), self.found.get(self.active)) {
                ("ArrowDown", _) if self.active + 1 < self.found.len() => self.active += 1,
                ("ArrowUp", _) => self.active = self.active.saturating_sub(1),
                ("Enter", Some(choice)) => context.link().send_message(Message::Pick(choice.id)),
                ("Escape", _) => self.close(),
                _ => return false,
            },
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (props, link) = (context.props(), context.link());
        let root = self.root.clone();
        let onfocusout = link.batch_callback(move |event| browser::focus_left(&event, &root).then_some(Message::Close));
        let onkeydown = link.batch_callback(|event: KeyboardEvent| {
            let is_in_list = browser::closest(&event, "[role=combobox], [role=listbox]").is_some();
            let is_ours = event.key() == "Escape"
                || is_in_list && matches!(event.key().as_str(), "ArrowUp" | "ArrowDown" | "Enter");
            is_ours.then(|| event.prevent_default()).map(|()| Message::Key(event))
        });
        html! {
            <div class={format!("anchor picker {}", props.name.to_ascii_lowercase())} ref={&self.root} {onfocusout} {onkeydown}>
                <button
                    type="button"
                    class="button opens"
                    tabindex="0"
                    aria-haspopup="dialog"
                    aria-expanded={aria(self.is_open)}
                    onclick={link.callback(|_| Message::Toggle)}
                >{ props.children.clone() }</button>
                if self.is_open {
                    { self.popup(context) }
                }
            </div>
        }
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        let has_just_opened = std::mem::take(&mut self.has_just_opened);
        if has_just_opened {
            browser::focus(browser::find(&self.root, "input"));
        }
        let (Some(list), Some(active)) = (browser::find(&self.root, ".choices"), browser::find(&self.root, ".active"))
        else {
            return;
        };
        // The margin clears the sticky heading.
        let (top, room) = (active.offset_top(), list.client_height() - active.offset_height());
        let wanted = if has_just_opened { top - room / 2 } else { list.scroll_top().max(top - room).min(top - 32) };
        list.set_scroll_top(wanted);
    }
}

impl Picker {
    fn search(&mut self, props: &PickerProps, query: String) {
        self.found = props.search.emit(query.clone());
        (self.query, self.active) = (query, 0);
    }

    fn close(&mut self) {
        self.is_open = false;
        browser::focus(browser::find(&self.root, "button"));
    }

    fn popup(&self, context: &Context<Self>) -> Html {
        let (props, link) = (context.props(), context.link());
        let id_of = |choice: &Choice| format!("{}-{}", props.name, choice.id);
        let active = self.found.get(self.active);
        let option = |choice: &Choice| {
            html! {
                <div
                    role="option"
                    id={id_of(choice)}
                    class={(Some(choice) == active).then_some("active")}
                    aria-selected={aria(Some(choice.id) == props.current)}
                    data-choice={choice.id.to_string()}
                ><b>{ &choice.name }</b>{ " " }<span>{ &choice.detail }</span></div>
            }
        };
        let first = self.active / MOST_SHOWN * MOST_SHOWN;
        let shown = &self.found[first..self.found.len().min(first + MOST_SHOWN)];
        let groups = shown.chunk_by(|a, b| a.group == b.group).map(|group| {
            html! {
                <div role="group" aria-label={group[0].group.clone()}>
                    <div class="heading" aria-hidden="true">{ &group[0].group }</div>
                    { group.iter().map(option).collect::<Html>() }
                </div>
            }
        });
        let remark = match self.found.len() - shown.len() {
            _ if shown.is_empty() => Some(format!("Nothing matches “{}”.", self.query)),
            0 => None,
            hidden => Some(format!("Search to see the other {}.", count(hidden, "result"))),
        };
        let list = format!("{}-list", props.name);
        html! {
            <div class="popup" role="dialog" aria-label={props.name} tabindex="-1">
                <input
                    class="input"
                    role="combobox"
                    aria-label={props.placeholder}
                    aria-expanded="true"
                    aria-controls={list.clone()}
                    aria-activedescendant={active.map(id_of)}
                    placeholder={props.placeholder}
                    spellcheck="false"
                    autocomplete="off"
                    value={self.query.clone()}
                    oninput={link.callback(|event: InputEvent| Message::Search(browser::value_of(&event)))}
                />
                <div
                    class="choices"
                    role="listbox"
                    id={list}
                    aria-label={props.name}
                    hidden={shown.is_empty()}
                    onclick={link.batch_callback(|event: MouseEvent| browser::number_near(&event, "data-choice").map(Message::Pick))}
                >{ groups.collect::<Html>() }</div>
                <p class="muted" role="status">{ remark }</p>
                { props.footer.clone() }
            </div>
        }
    }
}

/// Whether every word of a query is in a text, whatever the case, spacing and punctuation.
pub fn matches(query: &str, text: &str) -> bool {
    let text = squeeze(text);
    query.split_whitespace().all(|word| text.contains(&squeeze(word)))
}

/// Lower case, without spaces and punctuation: "RX 6800" and "rx6800" come out the same.
pub fn squeeze(text: &str) -> String {
    text.chars().filter(|c| !c.is_ascii() || c.is_ascii_alphanumeric()).map(|c| c.to_ascii_lowercase()).collect()
}
