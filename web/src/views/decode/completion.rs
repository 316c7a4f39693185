//! Mnemonic completion and operand signatures for the line that is being typed.

use gfxlens::{Completion, Target};
use std::ops::Range;

const MOST_OFFERED: usize = 50;

/// The word at the place of a mnemonic in the caret's statement: after any label, or after a dual issue's `::`.
pub fn mnemonic_span(text: &str, caret: usize) -> Range<usize> {
    let is_word = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '$');
    let line_start = text[..caret].rfind('\n').map_or(0, |newline| newline + 1);
    let mut start = text[line_start..caret].rfind("::").map_or(line_start, |at| line_start + at + 2);
    loop {
        start = text.len() - text[start..].trim_start_matches([' ', '\t']).len();
        let end = text.len() - text[start..].trim_start_matches(is_word).len();
        if end == start || end >= caret || !text[end..].starts_with(':') {
            return start..end;
        }
        start = end + 1;
    }
}

/// What the word that ends at the caret could become.
pub fn offers(target: Target, text: &str, caret: usize) -> Vec<Completion> {
    let span = mnemonic_span(text, caret);
    let word = text[span.clone()].to_ascii_lowercase();
    // Hex digits are most likely a number, and a single letter says too little.
    if span.end != caret || word.len() < 2 || word.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return Vec::new();
    }
    let mut found = target.complete(&word);
    found.truncate(MOST_OFFERED);
    if found.len() == 1 && found[0].mnemonic == word { Vec::new() } else { found }
}

/// The instruction of the caret's statement, for its operands.
pub fn signature(target: Target, text: &str, caret: usize) -> Option<Completion> {
    let word = text[mnemonic_span(text, caret)].to_ascii_lowercase();
    // The word may end in the names of a form, which the list of mnemonics leaves out.
    let mut stem = Some(word.as_str()).filter(|word| gfxlens::is_mnemonic(word))?;
    loop {
        if let Some(found) = target.complete(stem).into_iter().find(|found| found.mnemonic == stem) {
            return Some(found);
        }
        stem = stem.rsplit_once('_').map(|(stem, _)| stem).filter(|stem| gfxlens::is_mnemonic(stem))?;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mnemonic_is_found_after_labels_and_dual_issue() {
        for (before, after, word) in [
            ("s_nop 0\n  v_mo", "", "v_mo"),
            ("loop: v_ad", "d v0", "v_add"),
            ("v_dual_mov_b32 v0, v1 :: v_dual_a", "", "v_dual_a"),
            ("ds_read_b32 v0, v1 offset:4", "", "ds_read_b32"),
            ("é ", "", ""),
        ] {
            let text = format!("{before}{after}");
            assert_eq!(&text[mnemonic_span(&text, before.len())], word);
        }
    }
}
