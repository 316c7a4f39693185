//! JSON, one object a line. `gfxlens-report` defines the keys.

use gfxlens::listing::{Listing, Row};
use gfxlens_report::{Detail, Dialect};
use serde::Serialize;

pub fn line(out: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(&mut *out, value).expect("a vector takes any bytes, and every key is a string");
    out.push(b'\n');
}

pub fn lines(values: impl IntoIterator<Item = impl Serialize>) -> Vec<u8> {
    let mut out = vec![];
    values.into_iter().for_each(|value| line(&mut out, &value));
    out
}

/// `start` is the offset of the listing in the code read.
pub fn row(out: &mut Vec<u8>, detail: Detail, listing: &Listing, start: usize, row: Row) {
    line(out, &gfxlens_report::Row { dialect: Dialect::Json, detail, listing, start, row, annotations: None });
}
