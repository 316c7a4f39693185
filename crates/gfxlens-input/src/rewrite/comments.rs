//! Finds comments: `/* … */`, and `#`, `;` or `//` up to the end of the line.

use std::ops::Range;

pub(super) fn spans(text: &str) -> Vec<Range<usize>> {
    let (mut spans, mut at) = (Vec::new(), 0);
    while let Some(distance) = text[at..].find(['#', ';', '/']) {
        let start = at + distance;
        let rest = &text[start..];
        let length = match rest.as_bytes() {
            [b'/', b'*', ..] => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
            [b'/', b'/', ..] | [b'#' | b';', ..] => rest.find(['\r', '\n']).unwrap_or(rest.len()),
            _ => 1,
        };
        at = start + length;
        spans.extend((length > 1 || !rest.starts_with('/')).then_some(start..at));
    }
    spans
}

/// The text with spaces in place of its comments, so that offsets hold in both.
pub(super) fn blanked(text: &str) -> String {
    let mut blanked = String::with_capacity(text.len());
    for span in spans(text) {
        blanked.push_str(&text[blanked.len()..span.start]);
        blanked.extend(text[span].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
    }
    blanked.push_str(&text[blanked.len()..]);
    blanked
}
