//! Numbers that a terminal or a mail program has broken over two lines.

use std::ops::Range;

use super::scan::{Piece, fit, hex_digits, without_hex_prefix};
use super::sink::Sink;
use crate::Shape;

/// No one wraps text more narrowly.
const NARROWEST: usize = 20;
const MOST_SUSPECTS: usize = 16;

/// Watches the lines of a list for an end and a start that would make one number.
pub(super) struct Wraps<'a> {
    text: &'a str,
    shape: Shape,
    previous: Option<Piece<'a>>,
    /// The lengths of the shortest and the longest line, without the last.
    lengths: (usize, usize),
    lines: usize,
    suspects: Vec<Range<usize>>,
}

impl<'a> Wraps<'a> {
    pub fn new(text: &'a str, shape: Shape) -> Wraps<'a> {
        Wraps { text, shape, previous: None, lengths: (usize::MAX, 0), lines: 0, suspects: vec![] }
    }

    pub fn line(&mut self, line: Piece<'a>) {
        self.lines += 1;
        let Some(previous) = self.previous.replace(line) else { return };
        // A wrapped line may start or end with the space between two numbers.
        let start = previous.start - usize::from(self.text[..previous.start].ends_with(' '));
        let length = previous.end() + usize::from(self.text[previous.end()..].starts_with(' ')) - start;
        self.lengths = (self.lengths.0.min(length), self.lengths.1.max(length));
        if self.suspects.len() < MOST_SUSPECTS && matches!(&self.text[previous.end()..line.start], "\n" | "\r\n") {
            let is_digit = |byte: u8| byte.is_ascii_alphanumeric();
            let end =
                previous.from(previous.text.len() - previous.text.bytes().rev().take_while(|&b| is_digit(b)).count());
            let start = line.take(is_digit).0;
            if end.start > previous.start && !end.is_empty() && self.make_one_number(end.text, start.text) {
                self.suspects.push(end.start..start.end());
            }
        }
    }

    fn make_one_number(&self, end: &str, start: &str) -> bool {
        let size = match self.shape {
            Shape::Bytes | Shape::Decimal => 1,
            Shape::Halfwords => 2,
            Shape::Words | Shape::DecimalWords => 4,
            Shape::Qwords => 8,
            _ => return false,
        };
        // Nearly every pair is too long for one number, in hex with `0x` or in decimal.
        if start.is_empty() || end.len() + start.len() > 2 * size + 2 {
            return false;
        }
        let joined = format!("{end}{start}");
        if matches!(self.shape, Shape::Decimal | Shape::DecimalWords) && without_hex_prefix(&joined).is_none() {
            !joined.starts_with('0') && joined.parse().is_ok_and(|value| fit(value, size).is_some())
        } else {
            hex_digits(&joined).is_some_and(|digits| digits.len() <= 2 * size)
        }
    }

    pub fn finish(self, sink: &mut Sink) {
        let is_hard_wrapped = self.lengths.0 == self.lengths.1 && self.lengths.0 >= NARROWEST;
        // Short numbers meet at the ends of equal lines by chance, so bytes need more to go by.
        let is_bytes = matches!(self.shape, Shape::Bytes | Shape::Decimal);
        let is_convincing = is_hard_wrapped && (!is_bytes || self.lines > 3 || !sink.len().is_multiple_of(4));
        for span in self.suspects {
            let before = &self.text[..span.start];
            let bracket = before.rfind(['[', ']', '{', '}']).map(|at| &before[at..]);
            let lacks_comma = bracket.is_some_and(|list| list.starts_with(['[', '{']) && list.contains(','));
            if lacks_comma || is_convincing {
                sink.fault(span, || "This may be one number, broken over two lines. Join them, or put a comma.".into());
            }
        }
    }
}
