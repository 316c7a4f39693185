//! What a row does, in words.

use alloc::{format, string::String, vec, vec::Vec};

use super::{Listing, Row};
use crate::isa::effects::Flow;

impl Row {
    /// Its unit and effects on one line: `vector-memory: reads v[0:1], exec; writes v2; raises vmcnt`.
    /// `None` for an invalid instruction.
    pub fn effects_text(&self) -> Option<String> {
        let (instruction, banked) = (&self.instruction, self.banked());
        let (class, flow) = instruction.class().zip(instruction.flow())?;
        let mut parts = vec![];
        for (verb, registers) in [("reads", banked.reads()), ("writes", banked.writes())] {
            parts.extend((!registers.is_empty()).then(|| format!("{verb} {registers}")));
        }
        let counters: Vec<&str> = instruction.raises().iter().map(|counter| counter.name()).collect();
        parts.extend((!counters.is_empty()).then(|| format!("raises {}", counters.join(", "))));
        parts.extend((flow != Flow::Next).then(|| flow.name().into()));
        Some(format!("{}{}{}", class.name(), if parts.is_empty() { "" } else { ": " }, parts.join("; ")))
    }
}

impl Listing<'_> {
    /// The same listing, whose `columns` and `plain` styles add each row's [effects](Row::effects_text) as a comment.
    #[must_use]
    pub fn with_effects(self) -> Self {
        Listing { writes_effects: true, ..self }
    }
}
