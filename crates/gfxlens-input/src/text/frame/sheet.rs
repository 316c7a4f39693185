//! A text of which parts are blanked. Everything else keeps its position, so spans need no translation.

use std::borrow::Cow;
use std::ops::Range;

use crate::text::anchor::Anchor;
use crate::text::scan::Piece;

/// A text without what has been accounted for, and what that said.
pub(in crate::text) struct Sheet<'a> {
    pub text: Cow<'a, str>,
    pub anchors: Vec<Anchor>,
    pub remarks: Vec<String>,
}

/// What one look at a text has accounted for.
#[derive(Default)]
pub(in crate::text) struct Findings {
    blanks: Vec<Range<usize>>,
    /// Escapes that stand for the end of a line.
    pub breaks: Vec<usize>,
    pub anchors: Vec<Anchor>,
    pub remarks: Vec<String>,
}

impl Findings {
    pub fn blank(&mut self, span: Range<usize>) {
        if !span.is_empty() {
            self.blanks.push(span);
        }
    }

    /// Blanks all of a piece but some parts of it, which are in order.
    pub fn keep_only<'a>(&mut self, whole: Piece, parts: impl IntoIterator<Item = Piece<'a>>) {
        let mut start = whole.start;
        for part in parts {
            self.blank(start..part.start);
            start = part.end();
        }
        self.blank(start..whole.end());
    }

    pub fn remark(&mut self, text: &str) {
        if !self.remarks.iter().any(|remark| remark == text) {
            self.remarks.push(text.into());
        }
    }
}

impl<'a> Sheet<'a> {
    pub fn new(text: &'a str) -> Sheet<'a> {
        Sheet { text: text.into(), anchors: vec![], remarks: vec![] }
    }

    /// Takes in what `look` finds; returns whether it found anything.
    pub fn apply(&mut self, look: impl FnOnce(&str) -> Option<Findings>) -> bool {
        let Some(Findings { blanks, breaks, anchors, remarks }) = look(&self.text) else { return false };
        if !blanks.is_empty() {
            let mut bytes = std::mem::take(&mut self.text).into_owned().into_bytes();
            for span in blanks {
                bytes[span].iter_mut().filter(|byte| !matches!(byte, b'\n' | b'\r')).for_each(|byte| *byte = b' ');
            }
            breaks.into_iter().for_each(|at| bytes[at] = b'\n');
            self.text = String::from_utf8(bytes).expect("spans hold whole characters").into();
        }
        self.anchors.extend(anchors);
        self.remarks.extend(remarks);
        true
    }
}
