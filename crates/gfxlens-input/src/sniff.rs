//! What kind of file is this?

use std::borrow::Cow;

use crate::error::{Error, TEXT_LIMIT};

pub(crate) const ELF: &[u8] = b"\x7fELF";
pub(crate) const BUNDLE: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";
pub(crate) const COMPRESSED_BUNDLE: &[u8] = b"CCOB";
pub(crate) const OFFLOAD_BINARY: &[u8] = b"\x10\xff\x10\xad";

const UNPACK: &str = "Unpack it first.";
const COMPILE: &str = "Compile it for a GPU first.";
const FOREIGN: &[(&[u8], &str, &str)] = &[
    (b"BC\xc0\xde", "LLVM bitcode", COMPILE),
    (b"\x03\x02\x23\x07", "SPIR-V", COMPILE),
    (b"DXBC", "a DirectX shader container", COMPILE),
    (b"\x1f\x8b\x08", "a gzip file", UNPACK),
    (b"\x28\xb5\x2f\xfd", "a zstd file", UNPACK),
    (b"\xfd7zXZ\0", "an xz file", UNPACK),
    (b"PK\x03\x04", "a zip archive", UNPACK),
    (b"!<arch>\n", "an ar archive", UNPACK),
    (b"MZ\x90\0", "a Windows program", "Extract its .hip_fat section first."),
    (b"MZx\0\x01\0", "a Windows program", "Extract its .hip_fat section first."),
    (b"\xcf\xfa\xed\xfe", "a Mach-O file", "It holds code for another processor."),
    (b"\x89PNG", "a picture", "Paste the text instead."),
    (b"%PDF-", "a PDF file", "Paste the text instead."),
];

/// What a file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content<'a> {
    /// Text, for [`read_text`](crate::read_text).
    Text(Cow<'a, str>),
    /// An ELF file or an offload bundle, for `Container::open`.
    Container,
    /// Nothing else, so it is taken for machine code.
    Raw,
}

/// Tells text (UTF-8, UTF-16 or a Windows code page), containers and raw code apart.
///
/// # Errors
/// If the file has a known format that holds no GPU code, or is text past [`TEXT_LIMIT`].
pub fn sniff(file: &[u8]) -> Result<Content<'_>, Error> {
    if is_container(file) {
        return Ok(Content::Container);
    }
    if let Some(foreign) = foreign(file) {
        return Err(Error(format!("This is {foreign}")));
    }
    let head = &file[..file.len().min(4096)];
    let utf16 = [u16::from_le_bytes, u16::from_be_bytes].into_iter().find(|&unit| is_utf16(head, unit));
    if utf16.is_none() && !is_narrow_text(head) {
        return Ok(Content::Raw);
    }
    if file.len() > TEXT_LIMIT * if utf16.is_some() { 2 } else { 1 } {
        return Err(Error(too_much_text()));
    }
    Ok(Content::Text(match (utf16, str::from_utf8(file)) {
        (Some(unit), _) => {
            let units = file.as_chunks().0.iter().map(|&pair| unit(pair));
            char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
        }
        (None, Ok(text)) => text.into(),
        // Code is spelled in ASCII, and Latin-1 gets the one other character that matters: the non-breaking space.
        (None, Err(_)) => file.strip_prefix(b"\xef\xbb\xbf").unwrap_or(file).iter().map(|&b| char::from(b)).collect(),
    }))
}

/// A file as text.
///
/// # Errors
/// If it is not text, or is past [`TEXT_LIMIT`].
pub fn decode_text(file: &[u8]) -> Result<Cow<'_, str>, Error> {
    match sniff(file)? {
        Content::Text(text) => Ok(text),
        _ => Err(Error("The input is a binary file, but text is needed here.".into())),
    }
}

pub(crate) fn is_container(file: &[u8]) -> bool {
    [ELF, BUNDLE, COMPRESSED_BUNDLE, OFFLOAD_BINARY].iter().any(|magic| file.starts_with(magic))
}

pub(crate) fn too_much_text() -> String {
    format!("The text is larger than the limit of {} MiB. Open the code as a binary file instead.", TEXT_LIMIT >> 20)
}

/// Completes "This is …" for a format that is known not to be AMD GPU code.
pub(crate) fn foreign(file: &[u8]) -> Option<String> {
    let (_, name, advice) = FOREIGN.iter().find(|(magic, ..)| file.starts_with(magic))?;
    Some(format!("{name}, not AMD GPU machine code. {advice}"))
}

fn is_text_character(code: u16) -> bool {
    matches!(code, 0x09..=0x0d | 0x1b | 0x20..=0x7e)
}

/// A byte order mark is not enough: `ff fe` can start an instruction.
fn is_utf16(head: &[u8], unit: fn([u8; 2]) -> u16) -> bool {
    let units: Vec<u16> = head.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
    let ascii = units.iter().filter(|&&code| is_text_character(code)).count();
    let has_controls = units.iter().any(|&code| code < 0x20 && !is_text_character(code));
    let share = if units.first() == Some(&0xfeff) { 50 } else { 90 };
    units == [0xfeff] || (ascii >= 3 && !has_controls && ascii * 100 >= units.len() * share)
}

/// Real code is full of control bytes and is rarely valid UTF-8. Text may have a stray one, or a C buffer's zeros.
fn is_narrow_text(head: &[u8]) -> bool {
    let content = head.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let head = if content >= 16 { &head[..content] } else { head };
    let controls = head.iter().filter(|&&byte| byte < 0x20 && !is_text_character(byte.into())).count();
    let is_utf8 = str::from_utf8(head).map_or_else(|error| error.error_len().is_none() && head.len() > 64, |_| true);
    let ascii = head.iter().filter(|byte| byte.is_ascii()).count();
    controls * 40 <= head.len() && (is_utf8 || (head.len() > 8 && ascii * 100 >= head.len() * 85))
}
