//! Examples whose bits can be flipped. What the reader makes of one is kept in the link, under its `key`.

use super::reference::{action, anchor, element, join};
use crate::components::{Breakdown, ValueView, value_link, words};
use crate::pose::Pose;
use crate::route::{Route, playground};
use gfxlens::record::Value;
use gfxlens::{Instruction, Target};
use gfxlens_input::InstructionEdit;
use gfxlens_input::link::Link;
use yew::prelude::*;

/// More than any example has.
const MOST_DWORDS: usize = 16;

/// Why an instruction is shown. A lesson leaves out the table of fields, and its task the fix too.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Reference,
    Lesson,
    Task,
}

/// An instruction or a value, as it is before any flip.
pub struct Live<'a, Example> {
    pub route: &'a Route,
    pub key: &'a str,
    pub start: Example,
}

/// The link's value names the processor, so that a change of processor brings back the example.
fn prefix(target: Target) -> String {
    format!("{}.", target.processor().name())
}

impl<Example> Live<'_, Example> {
    /// The dwords in the link. After an instruction's come any that it has had, and a flip would bring back.
    fn dwords(&self, target: Target) -> Option<Vec<u8>> {
        let words = self.route.get(self.key)?.strip_prefix(&prefix(target))?.split('.').take(MOST_DWORDS);
        let words: Option<Vec<_>> = words.map(|word| Some(u32::from_str_radix(word, 16).ok()?.to_le_bytes())).collect();
        Some(words?.concat())
    }

    fn untouched(&self) -> Link {
        self.route.here().without(self.key).without("check")
    }

    fn on_change(&self, target: Target) -> Callback<Vec<u8>> {
        let (route, link, key) = (self.route.clone(), self.untouched(), self.key.to_owned());
        let earlier = self.dwords(target).unwrap_or_default();
        Callback::from(move |mut bytes: Vec<u8>| {
            bytes.extend(earlier.iter().skip(bytes.len()));
            route.replace(link.clone().with(&key, prefix(target) + &words(&bytes).replace(' ', ".")));
        })
    }

    fn panel(&self, content: Html, link: &Link, is_changed: bool) -> Html {
        let reset = is_changed.then(|| action(self.route, self.untouched(), "button quiet", "Reset"));
        let actions = join([anchor("", link, "Open in the playground"), reset.unwrap_or_default()]);
        element("div", "panel live", join([content, element("div", "actions", actions)]))
    }
}

impl Live<'_, Instruction> {
    fn edited(&self) -> (Instruction, InstructionEdit) {
        let (mut edit, mut dwords) =
            (InstructionEdit::new(self.start), self.dwords(self.start.target()).unwrap_or_default());
        dwords.truncate(Instruction::MAX_SIZE);
        let bytes = edit.change(&dwords);
        (self.start.target().decode(&bytes).unwrap_or(self.start), edit)
    }

    pub fn instruction(&self) -> Instruction {
        self.edited().0
    }

    pub fn view(&self, purpose: Purpose) -> Html {
        let (table, shows_fix) = (purpose == Purpose::Reference, purpose != Purpose::Task);
        let ((instruction, edit), on_change) = (self.edited(), self.on_change(self.start.target()));
        let (route, suffix) = (self.route.clone(), self.key.trim_start_matches("code").to_owned());
        let pose = Pose::of(&route.link, &suffix).unwrap_or_default();
        let on_pose = Callback::from(move |pose: Pose| route.replace(pose.added_to(route.here(), &suffix)));
        let link = pose.added_to(playground(instruction.target(), instruction.bytes()), "");
        let breakdown = html! { <Breakdown {instruction} {on_change} {edit} {table} {shows_fix} link={link.clone()} {pose} {on_pose} /> };
        self.panel(breakdown, &link, instruction != self.start)
    }
}

impl Live<'_, Value> {
    pub fn view(&self) -> Html {
        let (record, target) = (self.start.record(), self.start.target());
        let value = self.dwords(target).and_then(|bytes| Value::new(record, &bytes, target)).unwrap_or(self.start);
        self.panel(
            html! { <ValueView {value} on_change={self.on_change(target)} /> },
            &value_link(&value),
            value != self.start,
        )
    }
}
