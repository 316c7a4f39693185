//! What an analysis reports.

use alloc::string::String;

/// A place where the code can compute with a value that is not there yet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// `missing-wait` or `hazard`.
    pub code: &'static str,
    /// The row that comes too early.
    pub row: usize,
    /// The earlier row that it had to wait for.
    pub cause: usize,
    /// What is wrong, and what would mend it.
    pub message: String,
}

/// A place where the analysis cannot know what happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unknown {
    /// `fragment`, `indirect-jump`, `call`, `indexed`, `invalid` or `leaves`.
    pub code: &'static str,
    /// The first row of this kind.
    pub row: usize,
    /// How many there are.
    pub count: usize,
    /// What is not known, and what is assumed.
    pub message: &'static str,
}
