//! Finds comments: `/* … */`, and `#`, `;` or `//` up to the end of the line.

use std::ops::Range;

use super::scan::Piece;

pub(crate) fn spans(text: &str) -> Vec<Range<usize>> {
    each(text, true).collect()
}

/// The trimmed parts of a listing's line before and after its `;` or `//`. llvm-objdump can write that straight after
/// a register's real number: `v1 /*v257*/// 0000: …`.
pub(super) fn split(line: Piece) -> Option<(Piece, Piece)> {
    let Range { start, .. } = each(line.text, false).find(|span| !line.text[span.start..].starts_with("/*"))?;
    let opener = if line.text[start..].starts_with(';') { 1 } else { 2 };
    Some((line.to(start).trim(), line.from(start + opener).trim()))
}

fn each(text: &str, hash_opens: bool) -> impl Iterator<Item = Range<usize>> {
    let (mut at, mark) = (0, if hash_opens { b'#' } else { b';' });
    std::iter::from_fn(move || {
        loop {
            let start = at + memchr::memchr3(mark, b';', b'/', &text.as_bytes()[at..])?;
            let rest = &text[start..];
            let length = match rest.as_bytes() {
                [b'/', b'*', ..] => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
                line @ ([b'/', b'/', ..] | [b'#' | b';', ..]) => {
                    memchr::memchr2(b'\r', b'\n', line).unwrap_or(line.len())
                }
                _ => 1,
            };
            at = start + length;
            if &text[start..at] != "/" {
                return Some(start..at);
            }
        }
    })
}

/// The text with spaces in place of its comments, so that offsets hold in both.
pub(crate) fn blanked(text: &str) -> String {
    let mut blanked = String::with_capacity(text.len());
    for span in spans(text) {
        blanked.push_str(&text[blanked.len()..span.start]);
        blanked.extend(text[span].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
    }
    blanked.push_str(&text[blanked.len()..]);
    blanked
}

/// The text without its comments. One that a comma follows takes the space before it along.
pub(super) fn removed(text: &str) -> String {
    let (mut kept, mut at) = (String::new(), 0);
    for span in each(text, true) {
        kept.push_str(text[at..span.start].trim_end());
        kept.extend((!text[span.end..].starts_with([',', ' '])).then_some(' '));
        at = span.end;
    }
    kept + &text[at..]
}
