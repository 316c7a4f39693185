//! The results of gfxlens as serde's data. Each key is defined here once, for the command line's JSON and for the npm
//! package; a [`Dialect`] holds the few ways in which the two spell it differently.

mod analysis;
mod descriptions;
mod dialect;
mod diff;
mod effects;
mod lanes;
mod location;
mod program;
mod resources;
mod row;
mod value;

pub use analysis::Analysis;
pub use descriptions::Descriptions;
pub use dialect::Dialect;
pub use diff::{Build, Comparison, DiffLine, DiffOptions};
pub use location::Location;
pub use program::{Descriptor, Entry, Function, Processor};
pub use row::{Detail, Field, Row};
pub use value::{Value, Wave};
