//! Changes a value in a text that may have names among its numbers.

use gfxlens::record::Value;

use crate::rewrite::{Rewritten, rewrite};
use crate::shape::Shape;
use crate::text::without_names;

/// Like [`rewrite`], for a text that [`read_values`](crate::read_values) read: `old`, at `offset`, becomes `new`.
pub fn rewrite_value(text: &str, shape: Shape, offset: usize, old: &Value, new: &[u8]) -> Rewritten {
    let changed =
        (offset..).step_by(4).zip(old.bytes().chunks(4).zip(new.chunks(4))).filter(|(_, (old, new))| old != new);
    // A name can stand between two dwords, so each is changed by itself.
    changed.fold(Rewritten { text: text.into(), shape }, |Rewritten { text, shape }, (at, (_, dword))| {
        let bare = without_names(&text, old.record());
        let mut after = rewrite(&bare, shape, old.target(), at..at + 4, dword);
        if after.shape == shape {
            let shared = |pairs: &mut dyn Iterator<Item = (char, char)>| {
                pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
            };
            let start: usize = shared(&mut bare.chars().zip(after.text.chars()));
            let end: usize = shared(&mut bare[start..].chars().rev().zip(after.text[start..].chars().rev()));
            if let Some((before, behind)) = text.get(..start).zip(text.get(text.len() - end..)) {
                after.text = [before, &after.text[start..after.text.len() - end], behind].concat();
            }
        }
        after
    })
}
