//! Where a program counter is.

use std::borrow::Cow;
use std::ops::Range;

use gfxlens::listing::Listing;
use gfxlens_input::{Program, SourceLine, demangle};
use serde::Serialize;

use crate::dialect::{Dialect, Wide};
use crate::row::{Detail, Row};

/// A program counter, with the code around it.
#[derive(Serialize)]
pub struct Location<'a> {
    address: Wide,
    symbol: Option<&'a str>,
    name: Option<Cow<'a, str>>,
    distance: Option<usize>,
    source: Option<SourceLine<'a>>,
    instructions: Vec<Row<'a>>,
}

impl<'a> Location<'a> {
    /// `around` is what [`Program::around`] gives for the location.
    pub fn new(
        dialect: Dialect,
        detail: Detail<'a>,
        program: &'a Program,
        location: &gfxlens_input::Location<'a>,
        around: &'a (Listing, Range<usize>),
    ) -> Location<'a> {
        let ((listing, rows), start) = (around, location.part.start);
        let row = |row| Row { dialect, detail, listing, start, row, annotations: Some(program) };
        Location {
            address: Wide(dialect, location.address),
            symbol: location.symbol.map(|own| own.name.as_str()),
            name: location.symbol.map(|own| demangle(&own.name)),
            distance: location.symbol.map(|own| location.offset - own.offset),
            source: location.source,
            instructions: listing.rows(rows.clone()).map(row).collect(),
        }
    }
}
