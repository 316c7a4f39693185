//! Clang's containers: offload bundles, plain and compressed, and the offload binaries of its newer driver.

use std::io::Read;
use std::ops::Range;

use crate::error::{Error, out_of_memory, size_text};
use crate::sniff::magic::{BUNDLE, COMPRESSED_BUNDLE, OFFLOAD_BINARY};

/// Deflate cannot expand by more than this factor.
const ZLIB_RATIO: usize = 1032;
const LONGEST_ID: usize = 256;

/// A container's length, and its images for AMD GPUs.
pub(super) struct Contents {
    pub length: usize,
    pub images: Vec<Image>,
}

pub(super) struct Image {
    /// The target id, if the container gives one.
    pub id: Option<String>,
    pub bytes: Range<usize>,
}

/// Little-endian fields, one after another.
struct Fields<'a> {
    data: &'a [u8],
    at: usize,
}

fn truncated() -> Error {
    Error("The offload bundle is truncated: its header points past the end of the data.".into())
}

impl<'a> Fields<'a> {
    fn range(&self, start: u64, size: u64) -> Result<Range<usize>, Error> {
        let end = start.checked_add(size).filter(|&end| end <= self.data.len() as u64).ok_or_else(truncated)?;
        Ok(start as usize..end as usize)
    }

    /// The fields from an offset on.
    fn from(&self, offset: u64) -> Result<Fields<'a>, Error> {
        Ok(Fields { data: self.data, at: self.range(offset, 0)?.start })
    }

    fn bytes(&mut self, size: u64) -> Result<&'a [u8], Error> {
        let range = self.range(self.at as u64, size)?;
        self.at = range.end;
        Ok(&self.data[range])
    }

    fn number(&mut self, size: u64) -> Result<u64, Error> {
        Ok(self.bytes(size)?.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte)))
    }

    /// The C string that the next field points to.
    fn string(&mut self) -> Result<&'a [u8], Error> {
        let offset = self.number(8)?;
        let rest = &self.data[self.from(offset)?.at..];
        Ok(rest[..rest.len().min(LONGEST_ID)].split(|&byte| byte == 0).next().unwrap_or_default())
    }
}

/// The target id at the end of a bundle's `kind-triple-target`, if that is for an AMD GPU.
pub(super) fn target_id(name: &[u8]) -> Option<String> {
    let name = String::from_utf8_lossy(&name[..name.len().min(LONGEST_ID)]);
    let is_ours = name.contains("-amdgcn") || name.contains("-amdgpu") || name.contains("amdgcnspirv");
    is_ours.then(|| name[name.find("-gfx").or(name.rfind('-')).map_or(0, |dash| dash + 1)..].into())
}

pub(super) fn plain(data: &[u8]) -> Result<Contents, Error> {
    let mut fields = Fields { data, at: BUNDLE.len() };
    let (mut end, mut images) = (0, vec![]);
    for _ in 0..fields.number(8)? {
        let (start, size, name_length) = (fields.number(8)?, fields.number(8)?, fields.number(8)?);
        let id = target_id(fields.bytes(name_length)?);
        let bytes = fields.range(start, size)?;
        end = end.max(bytes.end);
        images.extend(id.is_some().then_some(Image { id, bytes }));
    }
    Ok(Contents { length: end.max(fields.at), images })
}

/// Version 1 has one entry. Version 2 has a table of them, and a length with each string.
pub(super) fn offload_binary(data: &[u8]) -> Result<Contents, Error> {
    /// LLVM writes a handful. Entries can share them, so their number needs a bound of its own.
    const MOST_STRINGS: u64 = 64;
    let mut header = Fields { data, at: OFFLOAD_BINARY.len() };
    let (version, length, table, count) = (header.number(4)?, header.number(8)?, header.number(8)?, header.number(8)?);
    if !(1..=2).contains(&version) {
        return Err(Error(format!("The offload binary has version {version}; 1 and 2 can be read.")));
    }
    let length = header.range(0, length)?.end.max(header.at);
    let mut entries = Fields { data: &data[..length], at: 0 }.from(table)?;
    let mut images = vec![];
    for _ in 0..if version == 1 { 1 } else { count } {
        let _kinds_and_flags = entries.number(8)?;
        let (strings, string_count) = (entries.number(8)?, entries.number(8)?);
        let (start, size) = (entries.number(8)?, entries.number(8)?);
        let (mut strings, mut triple, mut id) = (entries.from(strings)?, &[][..], None);
        for _ in 0..string_count.min(MOST_STRINGS) {
            match (strings.string()?, strings.string()?) {
                (b"triple", value) => triple = value,
                (b"arch", value) if !value.is_empty() => id = Some(String::from_utf8_lossy(value).into()),
                _ => {}
            }
            strings.bytes(if version == 1 { 0 } else { 8 })?;
        }
        if triple.is_empty() || triple.windows(3).any(|part| part == b"amd") {
            images.push(Image { id, bytes: entries.range(start, size)? });
        }
    }
    Ok(Contents { length, images })
}

/// The length of a compressed bundle, and the plain one inside it. That may take `room`, which is left of `limit`.
pub(super) fn decompress(data: &[u8], room: usize, limit: usize) -> Result<(usize, Vec<u8>), Error> {
    let mut fields = Fields { data, at: COMPRESSED_BUNDLE.len() };
    let (version, method) = (fields.number(2)?, fields.number(2)?);
    let (length, size) = match version {
        // The first version has no length: it ends where its compressed stream does.
        1 => (None, fields.number(4)?),
        2 => (Some(fields.number(4)?), fields.number(4)?),
        3 => (Some(fields.number(8)?), fields.number(8)?),
        _ => return Err(Error(format!("The compressed bundle has version {version}; 1 to 3 can be read."))),
    };
    let _hash = fields.number(8)?;
    let packed_size = length.unwrap_or(data.len() as u64).checked_sub(fields.at as u64).ok_or_else(truncated)?;
    let mut packed = fields.bytes(packed_size)?;
    let size = usize::try_from(size).ok().filter(|&size| size <= room).ok_or_else(|| {
        Error(format!("The compressed bundle expands past the limit of {}.", size_text(limit as u64)))
    })?;
    let bundle = match method {
        0 if size / ZLIB_RATIO > packed.len() => return Err(false_promise()),
        0 => expand(flate2::bufread::ZlibDecoder::new(&mut packed), size)?,
        1 => expand(ruzstd::decoding::StreamingDecoder::new(&mut packed).map_err(|_| false_promise())?, size)?,
        _ => return Err(Error(format!("The bundle is compressed by method {method}, not by zlib or zstd."))),
    };
    Ok((if length.is_some() { fields.at } else { fields.at - packed.len() }, bundle))
}

fn false_promise() -> Error {
    Error("The compressed bundle is corrupt: it does not expand to the bundle that its header promises.".into())
}

fn expand(mut decoder: impl Read, size: usize) -> Result<Vec<u8>, Error> {
    // A look at the start refuses most damage before any memory is spent on it.
    let mut bundle = vec![0; BUNDLE.len()];
    if decoder.read_exact(&mut bundle).is_err() || bundle != BUNDLE {
        return Err(false_promise());
    }
    bundle.try_reserve_exact(size).map_err(|_| out_of_memory(size, "that the bundle expands to"))?;
    // One byte more than promised is enough to show that the promise was false.
    let rest = size.saturating_sub(BUNDLE.len()) as u64 + 1;
    let is_whole = decoder.take(rest).read_to_end(&mut bundle).is_ok() && bundle.len() == size;
    if is_whole { Ok(bundle) } else { Err(false_promise()) }
}
