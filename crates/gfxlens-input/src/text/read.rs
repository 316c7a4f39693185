//! Reads a text in one shape: frames it for that shape, and runs the shape's reader on what is left.

use gfxlens::Target;

use super::anchor::Anchors;
use super::dump::Addresses;
use super::frame::disassembly::has_heading;
use super::frame::shell::Payload;
use super::frame::{self, Sheet};
use super::sink::Sink;
use super::{array, assembly, dump, list, listing, string};
use crate::{Companions, Shape};

pub(crate) fn read(text: &str, shape: Shape, target: Target, companions: &Companions, sink: &mut Sink) {
    let Sheet { text, anchors, remarks } = match shape {
        Shape::Assembly => instructions(text, target),
        Shape::Listing => frame::without_margins(text, None),
        Shape::Array | Shape::String => frame::without_margins(text, Some(Payload::Numbers)),
        Shape::Dump | Shape::DumpLe => rows(text),
        _ => frame::numbers(text),
    };
    remarks.iter().for_each(|remark| sink.remark(remark));
    let mut anchors = Anchors::new(anchors);
    match shape {
        Shape::Array => array::read(&text, sink),
        Shape::Dump | Shape::DumpLe => dump::read(&text, shape == Shape::DumpLe, sink),
        Shape::Listing => listing::read(&text, sink),
        Shape::String => string::read(&text, sink),
        Shape::Assembly => assembly::read(&text, target, companions, &mut anchors, sink),
        _ => list::read(&text, shape, &mut anchors, sink),
    }
    anchors.apply(sink);
    sink.finish();
}

/// RGA's disassembly has the heading of an SP3 source. If the rest does not assemble, the heading stays, so that the
/// assembler names the dialect.
fn instructions(text: &str, target: Target) -> Sheet<'_> {
    let sheet = frame::instructions(text);
    let is_foreign = sheet.anchors.is_empty() && has_heading(text) && !target.assemble(&sheet.text).errors.is_empty();
    if is_foreign { Sheet::new(text) } else { sheet }
}

/// The rows of a dump. Where line numbers are all the first column that they have, those serve as the addresses.
fn rows(text: &str) -> Sheet<'_> {
    let sheet = frame::without_margins(text, Some(Payload::Numbers));
    let is_dump = |text| dump::look(text).is_some_and(|look| look.addresses >= Addresses::Possible);
    if sheet.text == text || is_dump(&sheet.text) || !is_dump(text) { sheet } else { Sheet::new(text) }
}
