//! The bytes of a file or of standard input.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Deref;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use gfxlens_input::sniff;

const FILE_LIMIT: u64 = 4 << 30;
/// Smaller files are read faster than they are mapped.
const MAPPED_FROM: u64 = 1 << 20;

/// The input's bytes.
pub enum Data {
    Read(Vec<u8>),
    Mapped(memmap2::Mmap),
}

impl Deref for Data {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Data::Read(bytes) => bytes,
            Data::Mapped(map) => map,
        }
    }
}

impl Data {
    /// A file, or standard input.
    pub fn read(path: Option<&Path>) -> Result<Data> {
        match path.filter(|&path| path != "-") {
            Some(path) => Data::file(path).with_context(|| format!("cannot read {}", path.display())),
            None => Data::stream(io::stdin().lock()).context("cannot read standard input"),
        }
    }

    fn file(path: &Path) -> Result<Data> {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        Data::check_size(size)?;
        // SAFETY: the map is only read, as plain bytes. A file that another process shortens meanwhile ends this
        // one with a signal, as it does any tool that maps its input; our own output never shortens a file.
        #[allow(unsafe_code)]
        let map = (size >= MAPPED_FROM).then(|| unsafe { memmap2::Mmap::map(&file) });
        map.and_then(Result::ok).map_or_else(|| Data::stream(file), |map| Ok(Data::Mapped(map)))
    }

    /// Endless text is refused at the limit for text, long before that for files.
    fn stream(mut reader: impl Read) -> Result<Data> {
        let mut bytes = vec![];
        let text_limit = 2 * gfxlens_input::TEXT_LIMIT as u64 + 1;
        if reader.by_ref().take(text_limit).read_to_end(&mut bytes)? as u64 == text_limit {
            sniff(&bytes)?;
            reader.take(FILE_LIMIT + 1 - text_limit).read_to_end(&mut bytes)?;
        }
        Data::check_size(bytes.len() as u64)?;
        Ok(Data::Read(bytes))
    }

    fn check_size(size: u64) -> Result<()> {
        ensure!(size <= FILE_LIMIT, "it is larger than the limit of {} GiB", FILE_LIMIT >> 30);
        Ok(())
    }
}
