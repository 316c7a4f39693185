//! The whole spec, parsed but not yet combined.

use crate::codes::Codes;
use crate::lanes::Lanes;
use crate::processors::{Machines, Set};
use crate::scheduling::Scheduling;
use crate::syntax::{Shapes, check_fields};
use crate::text::{Error, Source};
use crate::{encodings, meanings, opcodes, records, text, values};

pub(crate) struct Spec {
    pub machines: Machines,
    pub blocks: Vec<encodings::Block>,
    pub codes: Codes,
    pub values: Vec<values::Table>,
    pub shapes: Shapes,
    /// The named effects. `None` in a spec that describes spelling alone.
    pub effects: Option<Shapes>,
    pub rows: Vec<opcodes::Row>,
    pub aliases: Vec<opcodes::Alias>,
    pub records: Vec<records::Record>,
    pub meanings: Vec<meanings::Meaning>,
    pub scheduling: Scheduling,
    pub lanes: Lanes,
    pub description_sets: Vec<(String, Set)>,
}

impl Spec {
    pub fn parse(sources: &[Source]) -> Result<Self, Error> {
        let lines = |prefix: &str| text::lines(sources.iter().filter(|source| source.name.starts_with(prefix)));
        let (syntax, effects, rows) = (lines("syntax"), lines("effects"), lines("opcodes/"));
        let machines = Machines::parse(&lines("processors"))?;
        let (blocks, values) =
            (encodings::parse(&lines("encodings"), &machines)?, values::parse(&lines("values"), &machines)?);
        for (lines, column) in [(&syntax, 2), (&effects, 2), (&rows, 4)] {
            check_fields(lines, column, &blocks)?;
        }
        let rows = opcodes::parse(&rows, &machines)?;
        let known = records::Known { machines: &machines, tables: &values, blocks: &blocks, rows: &rows };
        let records = records::parse(&lines("records/"), known)?;
        Ok(Self {
            codes: Codes::parse(&lines("operands"), &machines)?,
            shapes: Shapes::parse(&syntax, &machines)?,
            effects: (!effects.is_empty()).then(|| Shapes::parse(&effects, &machines)).transpose()?,
            meanings: meanings::parse(&lines("meanings"), &machines, &blocks, &rows)?,
            scheduling: Scheduling::parse(&lines("scheduling"), &machines, &blocks, &rows)?,
            lanes: Lanes::parse(&lines("lanes"), &machines, &rows)?,
            description_sets: meanings::description_sets(&lines("descriptions/"), &machines)?,
            rows,
            aliases: opcodes::parse_aliases(&lines("aliases"), &machines)?,
            records,
            blocks,
            values,
            machines,
        })
    }
}
