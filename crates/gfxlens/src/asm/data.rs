//! The directives that make bytes: data, fills and alignment.

use alloc::format;
use alloc::vec::Vec;

use crate::syntax::cursor::{Cursor, Fault};

/// The most bytes that a source can make.
const LIMIT: usize = 64 << 20;
/// What LLVM pads code with when no value is given: `s_nop 0`, the same on every processor.
const NOP: u32 = 0xbf80_0000;

/// Appends the directive's bytes to `code`; on a fault, the caller takes them back.
pub(super) fn assemble(text: &mut Cursor, code: &mut Vec<u8>) -> Result<(), Fault> {
    let (at, name) = (text.start(), text.symbol().to_ascii_lowercase());
    match name.as_str() {
        ".byte" => list(text, 1, code)?,
        ".short" | ".hword" | ".2byte" => list(text, 2, code)?,
        ".long" | ".int" | ".4byte" => list(text, 4, code)?,
        ".quad" | ".8byte" => list(text, 8, code)?,
        ".fill" | ".zero" | ".space" | ".skip" => {
            let count = text.integer_in(0..=LIMIT as i64)? as usize;
            let size = if name == ".fill" && text.eat(',') { text.integer_in(0..=8)? as usize } else { 1 };
            let value = if text.eat(',') { item(text, size)? } else { 0 };
            repeat(at, &value.to_le_bytes()[..size], count, code)?;
        }
        ".p2align" | ".p2alignw" | ".p2alignl" | ".align" | ".balign" | ".balignw" | ".balignl" => {
            align(&name, at, text, code)?
        }
        _ => return Err(Fault { at, message: format!("the directive {name} is not supported") }),
    }
    if text.rest().is_empty() { Ok(()) } else { Err(text.fault("expected the end of the line")) }
}

fn item(text: &mut Cursor, size: usize) -> Result<i64, Fault> {
    text.integer_in(if (1..8).contains(&size) {
        -(1 << (8 * size - 1))..=(1 << (8 * size)) - 1
    } else {
        i64::MIN..=i64::MAX
    })
}

fn list(text: &mut Cursor, size: usize, code: &mut Vec<u8>) -> Result<(), Fault> {
    loop {
        code.extend_from_slice(&item(text, size)?.to_le_bytes()[..size]);
        if !text.eat(',') {
            return Ok(());
        }
    }
}

fn repeat(at: usize, pattern: &[u8], count: usize, code: &mut Vec<u8>) -> Result<(), Fault> {
    if code.len() + pattern.len() * count > LIMIT {
        return Err(Fault { at, message: "this would make the code larger than the limit of 64 MiB".into() });
    }
    code.extend(pattern.iter().cycle().take(pattern.len() * count));
    Ok(())
}

fn align(name: &str, at: usize, text: &mut Cursor, code: &mut Vec<u8>) -> Result<(), Fault> {
    let boundary = if name.starts_with(".p2") {
        1 << text.integer_in(0..=26)?
    } else {
        text.integer_in(1..=LIMIT as i64)? as usize
    };
    let size = if name.ends_with('l') {
        4
    } else if name.ends_with('w') {
        2
    } else {
        1
    };
    let value = if text.eat(',') && text.at_number() { Some(item(text, size)?) } else { None };
    let most = if text.eat(',') { text.integer_in(0..=LIMIT as i64)? as usize } else { LIMIT };
    let gap = Some(code.len().next_multiple_of(boundary) - code.len()).filter(|gap| *gap <= most).unwrap_or(0);
    let (value, size) = value.filter(|value| *value != 0 || size > 1).map_or((NOP.into(), 4), |value| (value, size));
    repeat(at, &[0], gap % size, code)?;
    repeat(at, &value.to_le_bytes()[..size], gap / size, code)
}
