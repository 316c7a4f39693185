//! Clang's containers: offload bundles, plain and compressed, and the offload binaries of its newer driver.

use std::io::Read;
use std::ops::Range;

use super::{Found, elf, size_text};
use crate::Error;
use crate::sniff::{BUNDLE, COMPRESSED_BUNDLE, ELF, OFFLOAD_BINARY};

/// Deflate cannot expand by more than this factor.
const ZLIB_RATIO: usize = 1032;
const LONGEST_ID: usize = 256;

pub(super) struct Scanner {
    pub found: Vec<Found>,
    pub decompressed: Vec<Vec<u8>>,
    pub limit: usize,
    /// What is left of the limit.
    pub room: usize,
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

    fn bytes(&mut self, size: u64) -> Result<&'a [u8], Error> {
        let range = self.range(self.at as u64, size)?;
        self.at = range.end;
        Ok(&self.data[range])
    }

    fn number(&mut self, size: u64) -> Result<u64, Error> {
        Ok(self.bytes(size)?.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte)))
    }
}

impl Scanner {
    /// Reads the containers that follow one another, with zeros between them, in a range of the file.
    pub fn scan(&mut self, file: &[u8], mut range: Range<usize>) -> Result<(), Error> {
        while let Some(padding) = file[range.clone()].iter().position(|&byte| byte != 0) {
            range.start += padding;
            let data = &file[range.clone()];
            range.start += if data.starts_with(BUNDLE) {
                self.plain(data, 0, range.start)?
            } else if data.starts_with(COMPRESSED_BUNDLE) {
                self.compressed(data)?
            } else if data.starts_with(OFFLOAD_BINARY) {
                self.offload_binary(data, range.start)?
            } else {
                return Err(Error(format!("The data at offset {:#x} is not an offload bundle.", range.start)));
            };
        }
        Ok(())
    }

    /// Notes an entry whose id is `kind-triple-target`, if it is for an AMD GPU.
    pub fn entry(&mut self, id: &[u8], buffer: usize, bytes: Range<usize>) {
        let id = String::from_utf8_lossy(&id[..id.len().min(LONGEST_ID)]);
        if (id.contains("-amdgcn") || id.contains("-amdgpu") || id.contains("amdgcnspirv")) && !bytes.is_empty() {
            let start = id.find("-gfx").or(id.rfind('-')).map_or(0, |dash| dash + 1);
            self.found.push(Found { id: id[start..].into(), buffer, bytes });
        }
    }

    /// Returns the bundle's length, as do the two below.
    fn plain(&mut self, data: &[u8], buffer: usize, base: usize) -> Result<usize, Error> {
        let mut fields = Fields { data, at: BUNDLE.len() };
        let mut end = 0;
        for _ in 0..fields.number(8)? {
            let (start, size, id_length) = (fields.number(8)?, fields.number(8)?, fields.number(8)?);
            let id = fields.bytes(id_length)?;
            let bytes = fields.range(start, size)?;
            end = end.max(bytes.end);
            self.entry(id, buffer, base + bytes.start..base + bytes.end);
        }
        Ok(end.max(fields.at))
    }

    fn compressed(&mut self, data: &[u8]) -> Result<usize, Error> {
        let mut fields = Fields { data, at: COMPRESSED_BUNDLE.len() };
        let (version, method) = (fields.number(2)?, fields.number(2)?);
        let (length, size) = match version {
            // The first version has no length: it ends where the next bundle starts.
            1 => {
                let next = data[1..].windows(8).position(|window| window == &data[..8]);
                (next.map_or(data.len(), |next| next + 1) as u64, fields.number(4)?)
            }
            2 => (fields.number(4)?, fields.number(4)?),
            3 => (fields.number(8)?, fields.number(8)?),
            _ => return Err(Error(format!("The compressed bundle has version {version}; 1 to 3 can be read."))),
        };
        let _hash = fields.number(8)?;
        let packed = fields.bytes(length.checked_sub(fields.at as u64).ok_or_else(truncated)?)?;
        let size = usize::try_from(size).ok().filter(|&size| size <= self.room).ok_or_else(|| {
            Error(format!("The compressed bundle expands past the limit of {}.", size_text(self.limit as u64)))
        })?;
        self.room -= size;
        let bundle = match method {
            0 => inflate(packed, size),
            1 => unzstd(packed, size)?,
            _ => return Err(Error(format!("The bundle is compressed by method {method}, not by zlib or zstd."))),
        };
        let bundle = bundle.filter(|bundle| bundle.len() == size && bundle.starts_with(BUNDLE)).ok_or_else(|| {
            Error("The compressed bundle is corrupt: it does not expand to the bundle that its header promises.".into())
        })?;
        self.plain(&bundle, self.decompressed.len() + 1, 0)?;
        self.decompressed.push(bundle);
        Ok(fields.at)
    }

    fn offload_binary(&mut self, data: &[u8], base: usize) -> Result<usize, Error> {
        let mut fields = Fields { data, at: OFFLOAD_BINARY.len() };
        let (version, length, entry) = (fields.number(4)?, fields.number(8)?, fields.number(8)?);
        if version != 1 {
            return Err(Error(format!("The offload binary has version {version}; only 1 can be read.")));
        }
        let length = fields.range(0, length)?.end.max(fields.at);
        // The entry's kinds, flags and string table come before its image.
        fields.at = fields.range(entry, 24)?.end;
        let (start, size) = (fields.number(8)?, fields.number(8)?);
        let bytes = fields.range(start, size)?;
        let image = &data[bytes.clone()];
        let id = match image.starts_with(ELF) {
            true => elf::is_for_gpu(image)?.then(|| elf::target_id(image)),
            false => Some("unfinished code".into()),
        };
        self.found.extend(id.map(|id| Found { id, buffer: 0, bytes: base + bytes.start..base + bytes.end }));
        Ok(length)
    }
}

fn inflate(packed: &[u8], size: usize) -> Option<Vec<u8>> {
    use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit as decompress;
    // A look at the start refuses most damage before any memory is spent on it.
    let head = decompress(packed, BUNDLE.len()).unwrap_or_else(|partial| partial.output);
    if head != BUNDLE || size / ZLIB_RATIO > packed.len() {
        return None;
    }
    decompress(packed, size).ok()
}

fn unzstd(packed: &[u8], size: usize) -> Result<Option<Vec<u8>>, Error> {
    let Ok(mut decoder) = ruzstd::decoding::StreamingDecoder::new(packed) else { return Ok(None) };
    let mut bundle = vec![0; BUNDLE.len()];
    if decoder.read_exact(&mut bundle).is_err() || bundle != BUNDLE {
        return Ok(None);
    }
    bundle.try_reserve_exact(size).map_err(|_| {
        Error(format!("There is not enough memory for the {} that the bundle expands to.", size_text(size as u64)))
    })?;
    // One byte more than promised is enough to show that the promise was false.
    let rest = size.saturating_sub(BUNDLE.len()) as u64 + 1;
    Ok(decoder.take(rest).read_to_end(&mut bundle).ok().map(|_| bundle))
}
