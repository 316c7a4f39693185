//! Permalinks: the page's state as a URL fragment, such as `v=1&gpu=gfx1030&in=bf810000`.
//!
//! A link is a list of keys and values, and this module gives meaning to few of them: each view of the page has its
//! own. A link that was ever written must open for ever, so version 1 may gain keys but never change one.
//!
//! ```
//! use gfxlens_input::link::Link;
//!
//! let link = Link::parse("#gpu=tonga&in=7e040301+bf810000")?;
//! assert_eq!(link.get("in"), Some("7e040301 bf810000"));
//! assert_eq!(link.with("sel", "4").to_string(), "v=1&gpu=tonga&sel=4&in=7e040301+bf810000");
//! # Ok::<(), gfxlens_input::link::LinkError>(())
//! ```

use crate::{Shape, TEXT_LIMIT};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use gfxlens::listing::{Code, Listing, Style};
use gfxlens::{Llvm, Target, WaveSize};
use miniz_oxide::inflate::TINFLStatus;
use std::fmt::{self, Write};
use std::sync::{Arc, OnceLock};

/// Far more keys than any view has. It keeps looking one up cheap.
const KEY_LIMIT: usize = 256;

/// Firefox refuses a longer address.
pub const LONGEST_URL: usize = 1 << 20;

/// The state that a URL fragment holds. `Display` writes the fragment, without its `#`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Link {
    pairs: Vec<(String, String)>,
    /// The value of `in`. It can be large, so copies of a link share it and the work of compressing it.
    input: Option<Arc<Input>>,
}

#[derive(Debug, Eq)]
struct Input {
    text: String,
    written: OnceLock<String>,
}

impl PartialEq for Input {
    fn eq(&self, other: &Input) -> bool {
        self.text == other.text
    }
}

/// Why a link cannot be opened, as a full sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LinkError(String);

impl fmt::Display for LinkError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for LinkError {}

fn damaged(cause: &str) -> LinkError {
    LinkError(format!("This link is damaged: {cause}."))
}

fn too_large() -> LinkError {
    LinkError(format!("This link holds more than {} MiB of text, which is the limit.", TEXT_LIMIT >> 20))
}

impl Link {
    /// A link with no keys.
    pub fn new() -> Link {
        Link::default()
    }

    /// Reads a fragment, or a whole URL with one. `z=` is expanded and becomes the key `in`; `sum=` is checked.
    pub fn parse(url: &str) -> Result<Link, LinkError> {
        // A `#` after the first key belongs to a value: browsers leave it as it was typed.
        let fragment = match url.split_once('#') {
            Some((page, fragment)) if !page.contains('=') || page.contains("://") => fragment,
            _ => url,
        };
        let (mut link, mut sum) = (Link::new(), None);
        // A link that was copied out of HTML has `&amp;` for each `&`.
        let pairs = fragment.trim().split('&').map(|pair| pair.trim_start_matches("amp;"));
        for pair in pairs.filter(|pair| !pair.is_empty()) {
            let Some((key, value)) = pair.split_once('=') else {
                return Err(damaged(&format!("\"{}\" is not of the form key=value", excerpt(pair))));
            };
            let (key, value) = match unescape(key)? {
                key if key == "z" => ("in".to_owned(), inflate(&unescape(value)?)?),
                key => (key, unescape(value)?),
            };
            if key == "v" {
                check_version(&value)?;
            } else if key == "sum" {
                sum = Some(value);
            } else if link.get(&key).is_some() {
                return Err(damaged(&format!("it has \"{}\" twice", excerpt(&key))));
            } else if link.pairs.len() == KEY_LIMIT {
                return Err(damaged(&format!("it has more than {KEY_LIMIT} keys")));
            } else {
                link = link.with(&key, value);
            }
        }
        match sum {
            Some(sum) if Some(&sum) != link.sum().as_ref() => Err(damaged(
                "its code was cut short or changed. Ask for the whole link again. \
                 If you changed the code yourself, take sum=… out of the address",
            )),
            _ => Ok(link),
        }
    }

    /// The fragment, led by a check of the code that it holds. Such a link is refused if it was cut short or its code
    /// was changed, while its other keys can still be changed by hand.
    pub fn to_checked_string(&self) -> String {
        self.sum().map_or_else(|| self.to_string(), |sum| format!("sum={sum}&{self}"))
    }

    /// The CRC-32 of the values that hold code: those of keys that start with `code`, in order of key, then `in`.
    fn sum(&self) -> Option<String> {
        const CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
        let mut examples: Vec<_> = self.pairs.iter().filter(|(key, _)| key.starts_with("code")).collect();
        examples.sort();
        let values: Vec<&str> = examples.iter().map(|(_, value)| value.as_str()).chain(self.get("in")).collect();
        let mut digest = CRC.digest();
        values.iter().for_each(|value| digest.update(value.as_bytes()));
        (!values.is_empty()).then(|| format!("{:08x}", digest.finalize()))
    }

    /// The value of a key.
    pub fn get(&self, key: &str) -> Option<&str> {
        if key == "in" {
            return self.input.as_ref().map(|input| input.text.as_str());
        }
        self.pairs.iter().find(|pair| pair.0 == key).map(|pair| pair.1.as_str())
    }

    /// Sets or replaces a key. `v`, `z` and `sum` are the format's own, and must not be set.
    #[must_use]
    pub fn with(mut self, key: &str, value: impl Into<String>) -> Link {
        self.set(key, value.into());
        self
    }

    fn set(&mut self, key: &str, value: String) {
        if key == "in" {
            self.input = Some(Arc::new(Input { text: value, written: OnceLock::new() }));
        } else if let Some(pair) = self.pairs.iter_mut().find(|pair| pair.0 == key) {
            pair.1 = value;
        } else {
            self.pairs.push((key.to_owned(), value));
        }
    }

    /// Removes a key.
    #[must_use]
    pub fn without(mut self, key: &str) -> Link {
        if key == "in" {
            self.input = None;
        }
        self.pairs.retain(|pair| pair.0 != key);
        self
    }

    /// Sets `gpu`, and `wave`, `true16`, `xnack` and `llvm` where they matter.
    #[must_use]
    pub fn with_target(self, target: Target) -> Link {
        let processor = target.processor();
        let has_two_sizes = processor.supports(WaveSize::Wave32) && processor.supports(WaveSize::Wave64);
        let switch = |with: fn(Target, bool) -> Target| {
            let on = with(target, true) == target;
            let default = Target::new(processor);
            (with(default, on) != default).then(|| u8::from(on).to_string())
        };
        let options = [
            ("wave", has_two_sizes.then(|| target.wave().lanes().to_string())),
            ("true16", switch(Target::with_true16)),
            ("xnack", switch(Target::with_xnack)),
            ("llvm", (target.llvm() != Target::new(processor).llvm()).then(|| target.llvm().number().to_string())),
        ];
        options.into_iter().fold(self.with("gpu", processor.name()), |link, (key, value)| match value {
            Some(value) => link.with(key, value),
            None => link.without(key),
        })
    }

    /// The target that the link names, if it has `gpu`.
    pub fn target(&self) -> Result<Option<Target>, LinkError> {
        let unknown = |error| LinkError(format!("This link's GPU is unknown. {error}"));
        // An unescaped `xnack+` arrives with a space for its plus.
        let read = |id: &str| self.with_options(Target::parse(&id.replace(' ', "+")).map_err(unknown)?);
        self.get("gpu").map(read).transpose()
    }

    /// The link's target, with `detected` standing in for a missing `gpu`.
    pub fn target_or(&self, detected: Target) -> Result<Target, LinkError> {
        self.target()?.map_or_else(|| self.with_options(detected), Ok)
    }

    fn with_options(&self, mut target: Target) -> Result<Target, LinkError> {
        if let Some(is_64) = self.either("wave", ["32", "64"])? {
            target = target.with_wave(if is_64 { WaveSize::Wave64 } else { WaveSize::Wave32 });
        }
        if let Some(is_newer) = self.either("llvm", ["22", "23"])? {
            target = target.with_llvm(if is_newer { Llvm::V23 } else { Llvm::V22 });
        }
        if let Some(on) = self.either("true16", ["0", "1"])? {
            target = target.with_true16(on);
        }
        if let Some(on) = self.either("xnack", ["0", "1"])? {
            target = target.with_xnack(on);
        }
        Ok(target)
    }

    /// Sets `in` and `fmt` to these bytes: as 32-bit words, or as a byte list if some are left over.
    #[must_use]
    pub fn with_code(self, bytes: &[u8]) -> Link {
        let (words, rest) = bytes.as_chunks::<4>();
        let (shape, numbers): (_, Vec<_>) = if rest.is_empty() {
            (Shape::Words, words.iter().map(|word| format!("{:08x}", u32::from_le_bytes(*word))).collect())
        } else {
            (Shape::Bytes, bytes.iter().map(|byte| format!("{byte:#04x}")).collect())
        };
        self.with("fmt", shape.name()).with("in", numbers.join(" "))
    }

    /// Sets the target, `in`, `fmt` and `base` to show this code. Several regions, or marks, need a listing.
    #[must_use]
    pub fn with_placed_code(self, code: &Code, target: Target) -> Link {
        let link = self.with_target(target);
        if code.regions.len() > 1 || !code.marks.is_empty() {
            return link.with("fmt", Shape::Listing.name()).with("in", listing_with_every_mark(code, target));
        }
        let link = link.with_code(&code.bytes);
        if code.address_of(0) == 0 { link } else { link.with("base", format!("{:#x}", code.address_of(0))) }
    }

    /// The value of a key that holds a number: decimal, or hexadecimal after `0x`.
    pub fn number(&self, key: &str) -> Result<Option<u64>, LinkError> {
        let read = |text: &str| {
            let number = text.strip_prefix("0x").map_or_else(|| text.parse(), |hex| u64::from_str_radix(hex, 16));
            number.map_err(|_| damaged(&format!("{key} is \"{}\", which is not a number", excerpt(text))))
        };
        self.get(key).map(read).transpose()
    }

    /// The input format that `fmt` names.
    pub fn shape(&self) -> Result<Option<Shape>, LinkError> {
        let find =
            |name| Shape::find(name).ok_or_else(|| damaged(&format!("\"{}\" is no input format", excerpt(name))));
        self.get("fmt").map(find).transpose()
    }

    fn either(&self, key: &str, [no, yes]: [&str; 2]) -> Result<Option<bool>, LinkError> {
        match self.get(key) {
            Some(value) if value != no && value != yes => {
                Err(damaged(&format!("{key} is \"{}\", but must be {no} or {yes}", excerpt(value))))
            }
            value => Ok(value.map(|value| value == yes)),
        }
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("v=1")?;
        for (key, value) in &self.pairs {
            write!(f, "&{}={}", escape(key), escape(value))?;
        }
        // The input goes last: a link that gets cut short still names its GPU.
        match &self.input {
            Some(input) => write!(f, "&{}", input.written.get_or_init(|| write_input(&input.text))),
            None => Ok(()),
        }
    }
}

/// A row of a listing names one wave. The others stand under it, as in Mesa's reports.
fn listing_with_every_mark(code: &Code, target: Target) -> String {
    let listing = Listing::new(code.slice(0..usize::MAX), target);
    let (mut text, mut written) = (Vec::new(), 0);
    for mark in &code.marks {
        let end = listing.index_at(mark.offset).map_or(written, |index| index + 1);
        if end > written {
            listing.write(Style::Columns, std::mem::replace(&mut written, end)..end, &mut text);
        } else {
            text.extend(format!("      ^ {}\n", mark.text).bytes());
        }
    }
    listing.write(Style::Columns, written..listing.len(), &mut text);
    String::from_utf8_lossy(&text).into_owned()
}

fn check_version(version: &str) -> Result<(), LinkError> {
    match version.parse::<u32>() {
        Ok(1) => Ok(()),
        Ok(2..) => Err(LinkError(format!("This link has format v={version}, which needs a newer gfxlens."))),
        _ => Err(damaged(&format!("\"{}\" is no version", excerpt(version)))),
    }
}

fn write_input(text: &str) -> String {
    let plain = format!("in={}", escape(text));
    let packed = format!("z={}", URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 6)));
    if packed.len() < plain.len() { packed } else { plain }
}

fn inflate(value: &str) -> Result<String, LinkError> {
    let broken = || damaged("its compressed input was cut short or changed. Ask for the whole link again");
    let packed = URL_SAFE_NO_PAD.decode(value.trim_end_matches('=')).map_err(|_| broken())?;
    let bytes = miniz_oxide::inflate::decompress_to_vec_with_limit(&packed, TEXT_LIMIT)
        .map_err(|error| if error.status == TINFLStatus::HasMoreOutput { too_large() } else { broken() })?;
    String::from_utf8(bytes).map_err(|_| broken())
}

/// Escapes all but the characters that survive in Markdown, mail and shells.
fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (index, byte) in text.bytes().enumerate() {
        match byte {
            b' ' => escaped.push('+'),
            // Programs that find links in prose leave out a closing punctuation mark.
            b'.' | b',' | b':' | b'_' if index + 1 < text.len() => escaped.push(byte.into()),
            b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'-' => escaped.push(byte.into()),
            _ => write!(escaped, "%{byte:02X}").expect("a String takes any text"),
        }
    }
    escaped
}

fn unescape(text: &str) -> Result<String, LinkError> {
    let mut bytes = Vec::with_capacity(text.len().min(TEXT_LIMIT));
    let mut rest = text.bytes();
    while let Some(byte) = rest.next() {
        if bytes.len() == TEXT_LIMIT {
            return Err(too_large());
        }
        bytes.push(match byte {
            b'+' => b' ',
            b'%' => match [rest.next(), rest.next()].map(|digit| char::from(digit?).to_digit(16)) {
                [Some(high), Some(low)] => (high << 4 | low) as u8,
                _ => return Err(damaged("a % is not followed by two hex digits")),
            },
            _ => byte,
        });
    }
    String::from_utf8(bytes).map_err(|_| damaged("its text is not UTF-8"))
}

/// The start of a text, safe to show in a terminal.
fn excerpt(text: &str) -> String {
    let mut shown: String = text.chars().take(24).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect();
    if text.chars().nth(24).is_some() {
        shown.push('…');
    }
    shown
}
