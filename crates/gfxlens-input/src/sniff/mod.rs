//! What kind of file is this?

pub(crate) mod magic;

use std::borrow::Cow;

use crate::error::{Error, TEXT_LIMIT};

/// How much of a file's start decides whether it is text.
const JUDGED_BYTES: usize = 4096;

/// What a file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content<'a> {
    /// Text, for [`read_text`](crate::read_text).
    Text(Cow<'a, str>),
    /// A code object, or a file that may hold some, for `Container::open`.
    Container,
    /// Nothing else, so it is taken for machine code.
    Raw,
}

/// Tells text, containers and raw code apart. Text is UTF-8, or UTF-16 after a byte order mark.
///
/// # Errors
/// If the file has a known format that is not read, or is text past [`TEXT_LIMIT`].
pub fn sniff(file: &[u8]) -> Result<Content<'_>, Error> {
    if magic::container(file).is_some() {
        return Ok(Content::Container);
    }
    if let Some(foreign) = magic::foreign(file) {
        return Err(Error(format!("This is {foreign}")));
    }
    let head = &file[..file.len().min(JUDGED_BYTES)];
    if is_text(&decode(head)) {
        return limited_text(file).map(Content::Text);
    }
    if is_text_among_zeros(head) {
        let cause = "This is neither machine code nor UTF-8: it has zero bytes between printable ones. If it is text";
        return Err(Error(format!("{cause}, save it as UTF-8, or as UTF-16 with a byte order mark.")));
    }
    Ok(Content::Raw)
}

/// A file as text: UTF-8, or UTF-16 after a byte order mark. Bytes that are neither become U+FFFD.
///
/// # Errors
/// If it is not text, or is past [`TEXT_LIMIT`].
pub fn decode_text(file: &[u8]) -> Result<Cow<'_, str>, Error> {
    match sniff(file)? {
        Content::Text(text) => Ok(text),
        _ => Err(Error("The input is a binary file, but text is needed here.".into())),
    }
}

pub(crate) fn too_much_text() -> String {
    format!("The text is larger than the limit of {} MiB. Open the code as a binary file instead.", TEXT_LIMIT >> 20)
}

fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// No character shrinks to less than half its bytes, so a file of twice the limit is refused undecoded.
fn limited_text(file: &[u8]) -> Result<Cow<'_, str>, Error> {
    let text = (file.len() <= 2 * TEXT_LIMIT).then(|| decode(file));
    text.filter(|text| text.len() <= TEXT_LIMIT).ok_or_else(|| Error(too_much_text()))
}

fn is_plain(c: char) -> bool {
    matches!(c, '\t'..='\r' | '\x1b' | ' '..='~')
}

/// Code is spelled in ASCII, while machine code is full of control bytes and of bytes that are no characters. Text
/// may have a few of those, and a C buffer's zeros after it.
fn is_text(head: &str) -> bool {
    let content = head.trim_end_matches('\0');
    let head = if content.len() >= 16 { content } else { head };
    let count = |test: fn(char) -> bool| head.chars().filter(|&c| test(c)).count();
    let (all, plain) = (count(|_| true), count(is_plain));
    let controls = count(|c| c < ' ' && !is_plain(c));
    let undecoded = count(|c| c == char::REPLACEMENT_CHARACTER);
    let has_enough_ascii = plain >= 3 && plain * 20 >= all;
    let has_few_undecoded = undecoded == 0 || (all > 8 && undecoded * 7 <= all);
    // Comments in another encoding can be a large part of a text, but it still has lines, words and no control bytes.
    let has_lines = all >= 32 && controls == 0 && plain * 2 >= all && head.contains('\n') && head.contains(' ');
    plain == all || has_lines || (has_enough_ascii && controls * 40 <= all && has_few_undecoded)
}

/// Every other byte is zero and the rest is printable, which no real code is for more than an instruction or two.
fn is_text_among_zeros(head: &[u8]) -> bool {
    let pairs = head.as_chunks::<2>().0;
    let is_mostly = |zero: usize| {
        let fitting = pairs.iter().filter(|pair| pair[zero] == 0 && is_plain(pair[1 - zero].into())).count();
        fitting >= 8 && fitting * 10 >= pairs.len() * 9
    };
    is_mostly(0) || is_mostly(1)
}
