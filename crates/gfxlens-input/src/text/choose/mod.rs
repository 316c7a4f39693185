//! Chooses a shape. The look of a text proposes some; each is tried; and the decoder judges those that read.

mod census;
mod form;
mod proposal;
mod trial;

use std::cmp::Ordering;

use gfxlens::Target;

use super::sink::Sink;
use crate::Shape;
use proposal::{Objection, Proposal, Standing};
use trial::{INVALID_COST, NOTE_COST, Trial};

/// A difference in cost that no window of real code loses by.
const DECISIVE: usize = 3 * INVALID_COST;
/// A larger text is not read in every shape for the sake of advice.
const MOST_ADVISED: usize = 64 << 10;

/// The shape that the look of a text speaks for, and those that are as common. The decoder has no say.
pub(super) fn by_look(text: &str) -> (Shape, Vec<Shape>) {
    let Proposal { favourite, rivals, .. } = form::propose(text).0;
    (
        favourite,
        rivals.into_iter().filter(|(_, standing)| *standing >= Standing::Level).map(|(shape, _)| shape).collect(),
    )
}

/// Tries shapes on one text.
#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub text: &'a str,
    /// The target, if it is known, and the one to read with.
    pub target: Option<Target>,
    pub any: Target,
}

impl Judge<'_> {
    fn trial(self, length: usize, shape: Shape) -> Trial {
        Trial::new(&self.text[..length], shape, self.target, self.any)
    }

    /// The shape to read the text in. What is in doubt goes to the sink.
    pub fn choose(self, sink: &mut Sink) -> Shape {
        let (Proposal { favourite, rivals, remark, objection }, length) = form::propose(self.text);
        remark.inspect(|remark| sink.remark(remark));
        if let Some(Objection { span, message, can_insist }) = objection {
            let is_way_out = can_insist && self.trial(self.text.len(), favourite).is_readable;
            sink.fault(span, || format!("{message}{}", if is_way_out { favourite.advice() } else { String::new() }));
            return favourite;
        }
        if rivals.is_empty() {
            return favourite;
        }
        let mut field = vec![(self.trial(length, favourite), Standing::Open)];
        for (shape, standing) in rivals {
            let trial = self.trial(length, shape);
            let is_new = |(other, _): &(Trial, _)| !other.is_readable || other.bytes != trial.bytes;
            if trial.is_readable && field.iter().all(is_new) {
                field.push((trial, standing));
            }
        }
        let contenders = (1..field.len()).filter(|&index| field[index].1 >= Standing::Level);
        let best = contenders.fold(0, |best, index| if beats(&field[index].0, &field[best].0) { index } else { best });
        let (winner, _) = field.remove(best);
        if winner.is_readable {
            self.name_rivals(&winner, &field, length, sink);
        }
        winner.shape
    }

    /// Names each rival that decodes as well, or else the best of those that the look of the text speaks for.
    fn name_rivals(self, winner: &Trial, field: &[(Trial, Standing)], length: usize, sink: &mut Sink) {
        let is_within = |rival: &Trial, margin: usize| {
            rival.cost() < winner.cost() + margin && rival.least_cost() < winner.least_cost() + margin
        };
        let readable = field.iter().filter(|(rival, _)| rival.is_readable);
        let margin = |standing| if standing == Standing::Remote { 0 } else { NOTE_COST + 1 };
        let mut named: Vec<&Trial> = readable
            .clone()
            .filter(|(rival, standing)| is_within(rival, margin(*standing)))
            .map(|(rival, _)| rival)
            .collect();
        if named.is_empty() {
            let open = readable.filter(|(rival, standing)| *standing == Standing::Open && is_within(rival, DECISIVE));
            named.extend(open.map(|(rival, _)| rival).min_by_key(|rival| rival.cost()));
        }
        named.sort_by_cached_key(|rival| rival.cost());
        for rival in named {
            // Advice must work for all of the text.
            if length == self.text.len() || self.trial(self.text.len(), rival.shape).is_readable {
                let verdict = match rival.cost().cmp(&winner.cost()) {
                    Ordering::Less => "better",
                    Ordering::Equal => "as well",
                    Ordering::Greater => "less well",
                };
                let (title, advice) = (rival.shape.title(), rival.shape.advice());
                sink.remark(&format!("This could also be {title}, which would decode {verdict}.{advice}"));
            }
        }
    }

    /// A shape that reads all of a text which `failed` does not, and makes code of it.
    pub fn way_out(self, failed: Shape) -> Option<Shape> {
        // The faults of these are in the text, whatever else could be made of its numbers.
        let is_settled = matches!(failed, Shape::Array | Shape::String | Shape::Listing | Shape::Assembly);
        let others =
            Shape::ALL.into_iter().filter(|&shape| !is_settled && shape != failed && self.text.len() <= MOST_ADVISED);
        let trials = others.map(|shape| self.trial(self.text.len(), shape));
        trials
            .filter(|trial| trial.is_readable && trial.looks_like_code())
            .min_by_key(Trial::cost)
            .map(|trial| trial.shape)
    }
}

/// Whether a rival takes the place of the best so far. One that alone reads the text must also make code of it.
fn beats(rival: &Trial, best: &Trial) -> bool {
    if !best.is_readable {
        return rival.looks_like_code();
    }
    let is_flawless = || best.cost() <= NOTE_COST && rival.cost() >= best.cost();
    !is_flawless() && (rival.least_cost(), rival.cost() + NOTE_COST) < (best.least_cost(), best.cost())
}
