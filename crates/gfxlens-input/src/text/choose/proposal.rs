//! The shapes that the look of a text leaves open.

use std::ops::Range;

use crate::Shape;

/// How much the look of a text speaks for a rival, beside the favourite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    /// Hardly anyone writes so. It is named if it decodes better.
    Remote,
    /// Custom is against it, and people ask about faulty instructions on purpose. It is named if it decodes as well.
    Near,
    /// Some tools write so. It wins if it decodes better, and is named if it decodes as well.
    Level,
    /// Either is common. It wins if it decodes better, and is named unless it decodes far worse.
    Open,
}

pub(super) struct Proposal {
    pub favourite: Shape,
    pub rivals: Vec<(Shape, Standing)>,
    /// An ambiguity that no other shape resolves.
    pub remark: Option<&'static str>,
    /// Why the text is not read unless the user names its shape.
    pub objection: Option<Objection>,
}

pub(super) struct Objection {
    pub span: Range<usize>,
    pub message: &'static str,
    /// Whether the favourite could be right all the same, so that naming it is a way out.
    pub can_insist: bool,
}

impl Proposal {
    pub fn new(favourite: Shape) -> Proposal {
        Proposal { favourite, rivals: vec![], remark: None, objection: None }
    }

    pub fn or(mut self, rival: Shape, standing: Standing) -> Proposal {
        self.rivals.push((rival, standing));
        self
    }

    /// Adds the shapes of another proposal as rivals, none with more than this standing.
    pub fn or_all(mut self, other: &Proposal, most: Standing) -> Proposal {
        self.rivals.push((other.favourite, most));
        self.rivals.extend(other.rivals.iter().map(|&(shape, standing)| (shape, standing.min(most))));
        self
    }

    pub fn remarking(self, applies: bool, remark: &'static str) -> Proposal {
        Proposal { remark: Some(remark).filter(|_| applies), ..self }
    }

    pub fn objecting(self, span: Range<usize>, message: &'static str) -> Proposal {
        Proposal { objection: Some(Objection { span, message, can_insist: false }), ..self }
    }
}
