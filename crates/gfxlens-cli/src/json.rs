//! Instructions as JSON, one object a line. Written by hand, since this is the path that scripts run on millions.

use std::io::Write;

use gfxlens::listing::{Listing, Row};
use gfxlens::{Bits, Field, Status};

/// `write!` to a vector, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{ let _ = write!($out, $($format)*); }};
}
pub(crate) use put;

pub fn hex(bytes: &[u8]) -> impl Iterator<Item = char> + '_ {
    bytes
        .iter()
        .flat_map(|byte| [byte >> 4, byte & 15])
        .map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)]))
}

/// Appends `,"key":"value"`.
pub fn string(out: &mut Vec<u8>, key: &str, value: &str) {
    put!(out, ",\"{key}\":");
    let _ = serde_json::to_writer(out, value);
}

/// Appends a row's object without its closing brace. `base` is the offset of the listing in the code read.
pub fn open_row(out: &mut Vec<u8>, listing: &Listing, row: &Row, base: usize) {
    let instruction = &row.instruction;
    let status = instruction.status();
    put!(
        out,
        r#"{{"offset":{},"address":"{:#x}","size":{},"bytes":""#,
        base + row.offset,
        row.address,
        instruction.size()
    );
    out.extend(hex(instruction.bytes()).map(|digit| digit as u8));
    out.extend_from_slice(br#"","text":""#);
    let start = out.len();
    instruction.write_text(out);
    if out[start..].contains(&b'"') {
        // A swizzle's mask is a quoted string.
        let text = String::from_utf8_lossy(&out.split_off(start)).replace('"', "\\\"");
        out.extend_from_slice(text.as_bytes());
    }
    [r#"","status":""#, status.name(), r#"","notes":["#].iter().for_each(|part| out.extend_from_slice(part.as_bytes()));
    if status != Status::Ok {
        for (index, note) in instruction.notes().iter().enumerate() {
            put!(out, r#"{}{{"code":"{}","status":"{}""#, comma(index), note.code, note.status.name());
            string(out, "message", &note.message);
            bits(out, &note.bits);
            out.push(b'}');
        }
    }
    out.push(b']');
    if let Some(label) = listing.label(row.offset) {
        string(out, "label", &label);
    }
    if let Some(branch) = listing.branch(row) {
        put!(out, r#","branch":"{:#x}""#, branch.address);
    }
    if let Some(mark) = listing.mark(row) {
        string(out, "mark", &mark.text);
    }
    if let Some(text) = row.real_registers() {
        string(out, "real_registers", &text);
    }
}

/// Appends `,"fields":[…]`.
pub fn fields(out: &mut Vec<u8>, fields: &[Field]) {
    out.extend_from_slice(br#","fields":["#);
    for (index, field) in fields.iter().enumerate() {
        put!(out, r#"{}{{"name":"{}""#, comma(index), field.name);
        bits(out, &field.bits);
        put!(out, r#","value":"{:#x}","role":"{}""#, field.value, field.role.name());
        string(out, "meaning", &field.meaning);
        out.push(b'}');
    }
    out.push(b']');
}

fn bits(out: &mut Vec<u8>, bits: &Bits) {
    out.extend_from_slice(br#","bits":["#);
    for (index, range) in bits.ranges().iter().enumerate() {
        put!(out, "{}[{},{}]", comma(index), range.high, range.low);
    }
    out.push(b']');
}

fn comma(index: usize) -> &'static str {
    if index == 0 { "" } else { "," }
}
