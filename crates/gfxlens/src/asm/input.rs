//! The texts that are being read, one inside the other: the source, included files, macros and repeats.

use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;

use super::assembly::{AssemblyError, Spot};
use super::macros::{Body, Macro};
use crate::syntax::cursor::{Fault, quoted_length};

pub(super) struct Repeat {
    pub body: Body,
    /// The name that `.irp` gives its values.
    pub name: Option<String>,
    pub values: Vec<String>,
    pub rounds: usize,
    pub done: usize,
    /// How much more could be expanded when it began.
    pub room: usize,
}

pub(super) enum Cause {
    Source,
    Include,
    Macro(Rc<Macro>),
    Repeat(Repeat),
}

pub(super) struct Frame {
    pub cause: Cause,
    /// `None` is the source itself.
    text: Option<Rc<str>>,
    at: usize,
    /// Of the statement at hand.
    pub spot: Spot,
    /// The last line that was read, which is further on once a body has been.
    last_line: u32,
    /// The line on which the `/*` stands that is still open.
    pub open_comment: Option<u32>,
    /// How many conditions were open when it began.
    pub conditions: usize,
}

impl Frame {
    pub fn new(cause: Cause, text: Option<Rc<str>>, spot: Spot, conditions: usize) -> Self {
        Self { cause, text, at: 0, spot, last_line: spot.line, open_comment: None, conditions }
    }

    pub fn restart(&mut self, text: Rc<str>, spot: Spot) {
        (self.text, self.at, self.spot, self.last_line) = (Some(text), 0, spot, spot.line);
    }

    fn body(&self) -> Option<&Body> {
        match &self.cause {
            Cause::Macro(called) => Some(&called.body),
            Cause::Repeat(repeat) => Some(&repeat.body),
            _ => None,
        }
    }
}

pub(super) struct Input<'a> {
    source: &'a str,
    pub frames: Vec<Frame>,
    /// The names of the included files, from number 1.
    pub files: Vec<String>,
    /// The first line that is meant for the C preprocessor.
    pub preprocessor_line: Option<u32>,
}

impl<'a> Input<'a> {
    pub fn new(source: &'a str) -> Self {
        let frames = alloc::vec![Frame::new(Cause::Source, None, Spot::default(), 0)];
        Self { source: source.trim_start_matches('\u{feff}'), frames, files: Vec::new(), preprocessor_line: None }
    }

    pub fn spot(&self) -> Spot {
        self.frames.last().map(|frame| frame.spot).unwrap_or_default()
    }

    /// Makes an earlier line the statement at hand again.
    pub fn blame(&mut self, spot: Spot) {
        self.frames.last_mut().into_iter().for_each(|frame| frame.spot = spot);
    }

    /// Appends the next line of the innermost text, without its comments, if that text has one.
    pub fn read(&mut self, out: &mut String) -> bool {
        let Some(frame) = self.frames.last_mut() else { return false };
        let rest = &frame.text.as_deref().unwrap_or(self.source)[frame.at..];
        let Some(line) = rest.split_inclusive('\n').next() else { return false };
        frame.at += line.len();
        frame.last_line = frame.last_line.saturating_add(1);
        frame.spot.line = frame.last_line;
        let is_for_c = frame.open_comment.is_none()
            && line.strip_prefix('#').is_some_and(|rest| {
                ["define ", "include ", "if ", "ifdef ", "ifndef "].iter().any(|own| rest.starts_with(own))
            });
        let mut is_in_comment = frame.open_comment.is_some();
        let length = line.bytes().rposition(|byte| !matches!(byte, b'\n' | b'\r')).map_or(0, |last| last + 1);
        without_comments(&line[..length], &mut is_in_comment, out);
        let earlier = frame.open_comment.filter(|_| !line.contains("*/"));
        frame.open_comment = is_in_comment.then(|| earlier.unwrap_or(frame.last_line));
        if is_for_c {
            self.preprocessor_line = self.preprocessor_line.or(Some(self.line()));
        }
        true
    }

    /// The line of the source that the current statement is owed to: its own, or the outermost call.
    pub fn line(&self) -> u32 {
        let own = self.frames.iter().take_while(|frame| matches!(frame.cause, Cause::Source | Cause::Repeat(_)));
        own.last().map_or(1, |frame| frame.spot.line.max(1))
    }

    /// Where the current statement is written, unless it is simply a line of the source.
    pub fn origin(&self) -> Option<Spot> {
        (self.frames.len() > 1).then(|| self.spot())
    }

    pub fn describe(&self, spot: Spot) -> String {
        match self.files.get((spot.file as usize).wrapping_sub(1)) {
            Some(file) => format!("{file}:{}", spot.line),
            None => format!("line {}", spot.line),
        }
    }

    /// An error at the innermost line that the source itself has, whose message names the calls that led there.
    pub fn error(&self, statement: &str, Fault { at, mut message }: Fault) -> AssemblyError {
        /// Of a longer chain of calls, the middle is left out.
        const SHOWN_CALLS: usize = 4;
        const LONGEST_QUOTED: usize = 160;
        let (spot, mut parts) = (self.spot(), Vec::new());
        // The body of a repeat inside a macro has the macro's arguments in it, so the outermost is as it was written.
        let mut bodies = self.frames.iter().filter_map(Frame::body).filter(|body| body.start.file == spot.file);
        let written =
            bodies.find_map(|body| body.text.lines().nth(spot.line.checked_sub(body.start.line + 1)? as usize));
        let written = written.unwrap_or(statement);
        if (written != statement || spot.file != 0) && (1..=LONGEST_QUOTED).contains(&statement.trim().len()) {
            parts.push(format!("in `{}`", statement.trim()));
        }
        parts.extend((spot.file != 0).then(|| format!("at {}", self.describe(spot))));
        for (depth, pair) in self.frames.windows(2).rev().enumerate() {
            if depth >= SHOWN_CALLS && depth + 2 < self.frames.len() {
                parts.extend((depth == SHOWN_CALLS).then(|| "…".into()));
                continue;
            }
            let from = self.describe(pair[0].spot);
            parts.push(match &pair[1].cause {
                Cause::Macro(called) => format!("in the macro {} called at {from}", called.name),
                Cause::Repeat(repeat) => format!("in round {} of the repeat at {from}", repeat.done),
                _ => format!("included at {from}"),
            });
        }
        if !parts.is_empty() {
            message = format!("{message} ({})", parts.join(", "));
        }
        // Past the first argument, the written line and the expanded one no longer line up.
        let same = statement.char_indices().zip(written.chars()).take_while(|((index, a), b)| *index < at && a == b);
        let line = self.frames.iter().rfind(|frame| frame.spot.file == 0).map_or(1, |frame| frame.spot.line.max(1));
        AssemblyError { line: line as usize, column: if spot.file == 0 { 1 + same.count() } else { 1 }, message }
    }
}

/// A comment inside the line becomes spaces, so that columns stay.
fn without_comments(line: &str, is_in_comment: &mut bool, out: &mut String) {
    // Without an early exit, this test takes many bytes at a time.
    let is_special = |byte: u8| (byte == b'/') | (byte == b';') | (byte == b'#');
    if !line.bytes().fold(*is_in_comment, |found, byte| found | is_special(byte)) {
        return out.push_str(line);
    }
    let (mut copied, mut at) = (0, 0);
    while let Some(rest) = line.as_bytes().get(at..).filter(|rest| !rest.is_empty()) {
        at += match rest {
            _ if *is_in_comment || rest.starts_with(b"/*") => {
                let inside = if *is_in_comment { at } else { at + 2 };
                let end = line[inside..].find("*/").map(|end| inside + end + 2);
                out.push_str(&line[copied..at]);
                (*is_in_comment, copied) = (end.is_none(), end.unwrap_or(line.len()));
                out.extend(line[at..copied].chars().map(|_| ' '));
                copied - at
            }
            [b';' | b'#', ..] | [b'/', b'/', ..] => break,
            [b'"', ..] => quoted_length(rest).unwrap_or(rest.len()),
            [b'\'', b'\\', _, b'\'', ..] => 4,
            [b'\'', _, b'\'', ..] => 3,
            _ => 1,
        };
    }
    out.push_str(&line[copied..at]);
}
