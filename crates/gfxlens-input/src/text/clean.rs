//! Takes away what terminals, editors, mail and Markdown add to a text. Lines keep their numbers.

use std::borrow::Cow;
use std::ops::Range;

/// A text without its noise, and the way back to the original.
pub(crate) struct Cleaned<'a> {
    pub text: Cow<'a, str>,
    pub is_diff: bool,
    /// Each edit's range in the cleaned text, and where the original resumes after it.
    edits: Vec<(Range<u32>, u32)>,
}

struct Editor<'a> {
    original: &'a str,
    text: String,
    copied: usize,
    edits: Vec<(Range<u32>, u32)>,
}

impl Editor<'_> {
    fn replace(&mut self, range: Range<usize>, with: &str) {
        if range.is_empty() {
            return;
        }
        self.text.push_str(&self.original[self.copied..range.start]);
        let start = self.text.len() as u32;
        self.text.push_str(with);
        self.copied = range.end;
        self.edits.push((start..self.text.len() as u32, range.end as u32));
    }

    /// Drops colour codes, emphasis and invisible characters, and makes odd spaces and quotes plain.
    fn characters(&mut self, range: Range<usize>) {
        let mut index = range.start;
        let mut bold = Bold::default();
        while let Some(distance) = self.original.as_bytes()[index..range.end].iter().position(is_unusual) {
            index += distance;
            let rest = &self.original[index..range.end];
            let c = rest.chars().next().unwrap_or_default();
            let end = index + if c == '\x1b' { escape_length(rest) } else { c.len_utf8() };
            match c {
                '*' if bold.is_marker(&self.original[..index], rest) => {
                    self.replace(index..end + 1, "");
                    index = end + 1;
                    continue;
                }
                '`' if splits_qword(&self.original[..index], &rest[1..]) => self.replace(index..end, ""),
                '\0' | '\x1b' | '\x1a' | '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => {
                    self.replace(index..end, "");
                }
                '‘' | '’' => self.replace(index..end, "'"),
                '“' | '”' => self.replace(index..end, "\""),
                _ if c.is_whitespace() => self.replace(index..end, " "),
                _ => {}
            }
            index = end;
        }
    }
}

impl<'a> Cleaned<'a> {
    pub fn new(original: &'a str) -> Cleaned<'a> {
        let mut editor = Editor { original, text: String::new(), copied: 0, edits: vec![] };
        let mut is_diff = has_both_sides(original);
        let mut start = 0;
        while start < original.len() {
            let rest = &original.as_bytes()[start..];
            let stop = rest.iter().position(|&byte| NEEDS_CARE[usize::from(byte)]);
            let plain = stop.unwrap_or(rest.len());
            let length = rest[plain..].iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let end = length.map_or(original.len(), |length| start + plain + length);
            let kept = content(&original[start..end], &mut is_diff);
            editor.replace(start..start + kept.start, "");
            editor.characters(start + plain.clamp(kept.start, kept.end)..start + kept.end);
            editor.replace(start + kept.end..end, "");
            let ending = &original[end..];
            if ending.starts_with('\r') && !ending.starts_with("\r\n") {
                editor.replace(end..end + 1, "\n");
            }
            start = end + if ending.starts_with("\r\n") { 2 } else { 1 };
        }
        let Editor { text, copied, edits, .. } = editor;
        let text = if edits.is_empty() { Cow::Borrowed(original) } else { Cow::Owned(text + &original[copied..]) };
        Cleaned { text, is_diff, edits }
    }

    /// The part of the original that a part of the cleaned text came from.
    pub fn original(&self, span: Range<usize>) -> Range<usize> {
        let shifted = |position: usize, edits_before: usize| match self.edits[..edits_before].last() {
            Some((edit, resume)) => *resume as usize + (position - edit.end as usize),
            None => position,
        };
        let start = shifted(span.start, self.edits.partition_point(|(edit, _)| edit.end as usize <= span.start));
        // Noise that follows the span is not part of it.
        let end = shifted(span.end, self.edits.partition_point(|(edit, _)| (edit.start as usize) < span.end));
        start..end.max(start)
    }
}

/// The bytes that end a line or may be noise.
const NEEDS_CARE: [bool; 256] = {
    let (mut table, mut byte) = ([true; 256], b' ');
    while byte.is_ascii() {
        table[byte as usize] = matches!(byte, b'*' | b'`');
        byte += 1;
    }
    table[b'\t' as usize] = false;
    table
};

fn is_unusual(byte: &u8) -> bool {
    !byte.is_ascii() || matches!(byte, 0 | 0x0b | 0x0c | 0x1a | 0x1b | b'*' | b'`')
}

/// Finds the pairs of `**` with which Markdown makes part of a line bold.
#[derive(Default)]
struct Bold {
    is_open: bool,
    has_no_more: bool,
}

impl Bold {
    fn is_marker(&mut self, before: &str, rest: &str) -> bool {
        let Some(inside) = rest.strip_prefix("**").filter(|_| !self.has_no_more) else { return false };
        if std::mem::take(&mut self.is_open) {
            return true;
        }
        let opens = before.chars().next_back().is_none_or(|c| c.is_whitespace() || "|\u{feff}".contains(c))
            && inside.starts_with(|c: char| c.is_ascii_alphanumeric() || "`[=".contains(c));
        if opens {
            // In a string literal, stars are bytes.
            let is_bold = |(bold, after): (&str, &str)| !bold.contains('\\') && !after.starts_with(['\\', '"', '\'']);
            self.is_open = inside.split_once("**").is_some_and(is_bold) && !follows_escape(before);
            self.has_no_more = !self.is_open;
        }
        self.is_open
    }
}

fn follows_escape(before: &str) -> bool {
    before.bytes().rev().take(256).take_while(|&byte| byte != b'\n').any(|byte| byte == b'\\')
}

/// WinDbg writes a backtick between the halves of a 64-bit number.
fn splits_qword(before: &str, after: &str) -> bool {
    let digits = |bytes: &mut dyn Iterator<Item = u8>| bytes.take(9).take_while(u8::is_ascii_hexdigit).count();
    digits(&mut before.bytes().rev()) == 8 && digits(&mut after.bytes()) == 8
}

/// Whether a text without a diff's header has a removed line of code with an added one right after it.
fn has_both_sides(text: &str) -> bool {
    let has_sign = |line: &str, sign| {
        let code = |rest: &str| rest.starts_with([' ', '\t']) || ["0x", "s_", "v_"].iter().any(|s| rest.starts_with(s));
        line.strip_prefix(sign).is_some_and(code)
    };
    let lines = text[..text.floor_char_boundary(256 << 10)].lines();
    lines.clone().zip(lines.skip(1)).any(|(first, second)| has_sign(first, '-') && has_sign(second, '+'))
}

fn escape_length(text: &str) -> usize {
    let Some(parameters) = text.strip_prefix("\x1b[") else { return 1 };
    let length = parameters.bytes().take_while(|byte| matches!(byte, 0x20..=0x3f)).count();
    2 + length + usize::from(parameters.as_bytes().get(length).is_some_and(u8::is_ascii_alphabetic))
}

/// The part of a line that is left without quoting, fences, prompts and a diff's markers.
fn content(line: &str, is_diff: &mut bool) -> Range<usize> {
    fn trim(text: &str) -> &str {
        text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
    }
    let head = line.trim_ascii_start();
    if head.starts_with(|c: char| c.is_ascii_digit() || matches!(c, 'a'..='c' | 'e'..='f' | 's' | 'v'))
        && !head.get(..6).is_some_and(is_windbg_prompt)
    {
        return 0..line.len();
    }
    let mut rest = line;
    while let Some(quoted) = trim(rest).strip_prefix('>') {
        rest = quoted.strip_prefix(' ').unwrap_or(quoted);
    }
    let (start, text) = (line.len() - rest.len(), trim(rest));

    let inline = text.trim_end().trim_matches('`');
    if text.starts_with('`') && text.trim_end().ends_with('`') && !inline.is_empty() {
        let start = line.len() - text.trim_start_matches('`').len();
        return start..start + inline.len();
    }
    let first = text.split(char::is_whitespace).next().unwrap_or_default();
    *is_diff |= matches!(first, "@@" | "```diff");
    let is_fence = first.starts_with("```") || first.starts_with("~~~");
    let is_header = matches!(first, "@@" | "---" | "+++")
        || (first == "index" && text.contains(".."))
        || (first == "diff" && (text.starts_with("diff -") || text.contains('/')) && !text.starts_with("diff ="));
    // A shell's command stays for now, as it may hold the code.
    let is_prompt = matches!(first, "(gdb)" | "(rocgdb)" | "(lldb)" | "kd>") || is_windbg_prompt(first);
    if is_fence || is_header || is_prompt || (*is_diff && rest.starts_with('-')) {
        return 0..0;
    }
    start + usize::from(*is_diff && rest.starts_with('+'))..line.len()
}

/// `0:000>` or `1: kd>`.
fn is_windbg_prompt(word: &str) -> bool {
    matches!(word.as_bytes(), [b'0'..=b'9', b':', _, _, _, b'>'])
}
