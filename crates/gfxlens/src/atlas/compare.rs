//! One encoding or one instruction across generations.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use super::form::Form;
use super::layout::{Layout, layout};
use super::operation::Operation;
use super::record::record_example;
use crate::record::Record;
use crate::{Bits, Field, Generation, Processor, Role, Target};

use crate::isa::history::{history, kin};

/// What is compared.
#[derive(Clone, Copy, Debug)]
pub enum Subject<'a> {
    /// An encoding, extension word or packed immediate, by name.
    Layout(&'a str),
    /// A descriptor or a register.
    Record(Record),
    /// An instruction, in the named form where a generation has it, or else in its shortest.
    Operation(&'a Operation, Option<&'a str>),
}

/// The subject on a run of generations where it is the same.
#[derive(Clone, Debug)]
pub struct Stage {
    /// The generations, oldest first.
    pub generations: Vec<Generation>,
    /// The name of the encoding.
    pub encoding: &'static str,
    /// For an instruction, its form on the first of the generations.
    pub form: Option<Form>,
    /// The fields, high bits first.
    pub fields: Vec<Field>,
    /// The generation that `changes` are measured against.
    pub baseline: Option<Generation>,
    /// What differs from the baseline.
    pub changes: Vec<Change>,
}

/// One difference between two stages.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// What sort of difference it is.
    pub kind: ChangeKind,
    /// The field's name: the old one if it is gone, else the new one. Empty for a change to the whole.
    pub field: &'static str,
    /// The difference in words.
    pub sentence: String,
}

/// The sorts of difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChangeKind {
    /// A field appeared.
    New,
    /// A field went.
    Gone,
    /// A field starts at another bit.
    Moved,
    /// A field starts at the same bit, but has more or fewer.
    Resized,
    /// A field, an encoding or an instruction has another name.
    Renamed,
    /// An opcode or the prefix has another value.
    Changed,
}

impl ChangeKind {
    /// One word, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            ChangeKind::New => "new",
            ChangeKind::Gone => "gone",
            ChangeKind::Moved => "moved",
            ChangeKind::Resized => "resized",
            ChangeKind::Renamed => "renamed",
            ChangeKind::Changed => "changed",
        }
    }
}

impl Subject<'_> {
    /// Every generation that has the subject, each measured against the one that it grew from.
    pub fn timeline(self) -> Vec<Stage> {
        let mut stages: Vec<Stage> = Vec::new();
        for generation in Generation::all() {
            let Some(mut stage) = self.on(generation) else { continue };
            let mut ancestors = core::iter::successors(parent(generation), |&older| parent(older));
            let earlier = ancestors
                .find_map(|older| Some((older, stages.iter().position(|stage| stage.generations.contains(&older))?)));
            if let Some((baseline, index)) = earlier {
                stage.measure(&stages[index], baseline);
                if stage.changes.is_empty() {
                    stages[index].generations.push(generation);
                    continue;
                }
            }
            stages.push(stage);
        }
        stages
    }

    /// Two generations, the second measured against the first. One that lacks the subject is left out.
    pub fn between(self, from: Generation, to: Generation) -> Vec<Stage> {
        let mut stages: Vec<Stage> = [from, to].into_iter().filter_map(|generation| self.on(generation)).collect();
        if let [before, after] = &mut stages[..] {
            after.measure(before, from);
        }
        stages
    }

    fn on(self, generation: Generation) -> Option<Stage> {
        let (encoding, form, fields) = match self {
            Subject::Layout(name) => {
                let found = layout_or_kin(Target::new(generation.representative()), name)?;
                (found.name, None, found.fields)
            }
            Subject::Record(record) => {
                let target = Target::new(generation.representative());
                let mut candidates = [record].into_iter().chain(record.kin_on(target.processor()));
                let example = candidates.find_map(|record| record_example(record, target))?;
                (example.record().name(), None, example.fields())
            }
            Subject::Operation(operation, label) => {
                let forms = operation.forms_in(generation);
                let form = *forms.iter().find(|form| Some(&*form.label()) == label).or(forms.first())?;
                (form.encoding(), Some(form), form.fields())
            }
        };
        Some(Stage {
            generations: alloc::vec![generation],
            encoding,
            form,
            fields,
            baseline: None,
            changes: Vec::new(),
        })
    }
}

impl Stage {
    /// The change to a field, by the name that [`Change::field`] gives it.
    pub fn change_to(&self, field: &str) -> Option<&Change> {
        self.changes.iter().find(|change| change.field == field)
    }

    /// The field of this name, unless it is only unused bits.
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.named_fields().find(|field| field.name == name)
    }

    /// All fields but the unused bits.
    pub fn named_fields(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.role != Role::Unused)
    }

    fn measure(&mut self, before: &Stage, baseline: Generation) {
        let mut changes = Vec::new();
        let mut note = |kind, field, sentence| changes.push(Change { kind, field, sentence });
        if let (Some(old), Some(new)) = (before.form, self.form) {
            if old.mnemonic() != new.mnemonic() {
                note(ChangeKind::Renamed, "", format!("{} is now {}.", old.mnemonic(), new.mnemonic()));
            }
            if old.opcode() != new.opcode() {
                note(ChangeKind::Changed, "", format!("The opcode was {} and is now {}.", old.opcode(), new.opcode()));
            }
        }
        if before.encoding != self.encoding {
            note(
                ChangeKind::Changed,
                "",
                format!("The encoding was {} and is now {}.", before.encoding, self.encoding),
            );
        }
        let went = |name: &&str| before.field(name).is_some() && self.field(name).is_none();
        let came = |name: &&str| self.field(name).is_some() && before.field(name).is_none();
        for field in self.named_fields() {
            let (name, now) = (field.name, place(field.bits));
            match (before.field(name), kin("renamed", name).find(went).and_then(|old| before.field(old))) {
                (Some(old), _) if old.bits != field.bits => {
                    let lowest = |bits: Bits| bits.ranges().last().map(|range| range.low);
                    // A prefix is anchored at the top, and a number at the bottom.
                    let stays =
                        lowest(old.bits) == lowest(field.bits) || field.role == Role::Format && old.bits.contains(31);
                    note(
                        if stays { ChangeKind::Resized } else { ChangeKind::Moved },
                        name,
                        format!("{name} was {} and is now {now}.", place(old.bits)),
                    );
                }
                (Some(old), _) if field.role == Role::Format && old.value != field.value => {
                    let (old, new, width) = (old.value, field.value, field.bits.width() as usize);
                    note(ChangeKind::Changed, name, format!("{name} was {old:0width$b} and is now {new:0width$b}."));
                }
                (Some(_), _) => {}
                (None, Some(old)) => {
                    let sentence = format!("{} ({}) is now {name} ({now}).", old.name, place(old.bits));
                    note(ChangeKind::Renamed, name, sentence);
                }
                (None, None) => note(ChangeKind::New, name, format!("{name} is {now}.")),
            }
        }
        for old in before.named_fields().filter(|old| went(&old.name)) {
            if kin("renamed", old.name).any(|new| came(&new)) {
                continue;
            }
            let heirs: Vec<_> = kin("replaced", old.name).filter(came).collect();
            let mut sentence = format!("{} was {}", old.name, place(old.bits));
            if !heirs.is_empty() {
                sentence.extend(["; its job passes to ", &heirs.join(" and ")]);
            }
            note(ChangeKind::Gone, old.name, sentence + ".");
        }
        (self.baseline, self.changes) = (Some(baseline), changes);
    }
}

fn place(bits: Bits) -> String {
    String::from(if bits.width() == 1 { "bit " } else { "bits " }) + &bits.to_string()
}

fn parent(generation: Generation) -> Option<Generation> {
    match history("generation").find(|&(_, newer)| newer == generation.name()) {
        Some((older, _)) => Generation::find(older),
        None => Generation::all().take_while(|&older| older != generation).last(),
    }
}

/// A generation by its name, its title ("RDNA 2") or one of its processors. A family ("gfx10") means its first.
pub fn generation(name: &str) -> Option<Generation> {
    let plain = |text: &str| text.replace([' ', '-', '_'], "").to_ascii_lowercase();
    let wanted = plain(name);
    let is_titled = |generation: &Generation| plain(generation.title()) == wanted;
    let is_in_family =
        |generation: &Generation| generation.name().split_once('.').is_some_and(|(family, _)| family == wanted);
    let named = Generation::find(name).or_else(|| Processor::find(name).map(Processor::generation));
    named.or_else(|| Generation::all().find(is_titled)).or_else(|| Generation::all().find(is_in_family))
}

/// The layout of this name, or else the one that does its job on this target.
pub fn layout_or_kin(target: Target, name: &str) -> Option<Layout> {
    layout(target, name).or_else(|| kin("encoding", name).find_map(|other| layout(target, other)))
}

/// "gfx6–gfx8, gfx10.1": generations in order, with runs of three or more shortened.
pub fn span(generations: &[Generation]) -> String {
    // A range runs on past a side branch of one generation, but not from CDNA to RDNA.
    let follows = |older: &Generation, newer: &Generation| {
        Generation::all().find(|next| next > older) == Some(*newer)
            && [Some(*older), parent(*older)].contains(&parent(*newer))
    };
    let runs = generations.chunk_by(follows).map(|run| match run {
        [first, _, .., last] => format!("{}–{}", first.name(), last.name()),
        _ => run.iter().map(|generation| generation.name()).collect::<Vec<_>>().join(", "),
    });
    runs.collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_history_names_only_what_the_spec_has() {
        let targets = Generation::all().map(|generation| Target::new(generation.representative()));
        let layouts: Vec<_> = targets.flat_map(super::super::layout::layouts).collect();
        let names = |kind| history(kind).flat_map(|(older, newer)| older.split(' ').chain(newer.split(' ')));
        for name in names("encoding") {
            assert!(layouts.iter().any(|layout| layout.name == name), "{name}");
        }
        for name in names("renamed").chain(names("replaced")) {
            let stages = Record::all().flat_map(|record| Subject::Record(record).timeline());
            let mut fields =
                layouts.iter().flat_map(|layout| layout.fields.clone()).chain(stages.flat_map(|own| own.fields));
            assert!(fields.any(|field| field.name == name), "{name}");
        }
        names("record").for_each(|name| assert!(Record::find(name).is_some(), "{name}"));
        let is_written = |name| {
            let is_control = |value: &crate::isa::values::NamedValue| value.name.as_str().starts_with(name);
            crate::is_mnemonic(name) || crate::isa::values::Values::DPP_CONTROL.all().iter().any(is_control)
        };
        names("ported").for_each(|name| assert!(is_written(name), "{name}"));
        assert!(names("generation").all(|name| Generation::find(name).is_some()));
    }
}
