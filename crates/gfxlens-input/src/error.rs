//! Why an input is refused.

use std::fmt;

/// The most text that is read, and the most code that it may expand to, in bytes.
pub const TEXT_LIMIT: usize = 64 << 20;

/// Why a file cannot be read, as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// `what` completes "There is not enough memory for the 3 GiB …".
#[cfg(feature = "files")]
pub(crate) fn out_of_memory(bytes: usize, what: &str) -> Error {
    Error(format!("There is not enough memory for the {} {what}.", size_text(bytes as u64)))
}

#[cfg(feature = "files")]
pub(crate) fn size_text(bytes: u64) -> String {
    match bytes {
        0..0x10_0000 => format!("{bytes} bytes"),
        0x10_0000..0x4000_0000 => format!("{} MiB", bytes.div_ceil(1 << 20)),
        _ => format!("{} GiB", bytes.div_ceil(1 << 30)),
    }
}
