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
