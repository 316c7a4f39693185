//! The small spec files that are read at run time.

/// What follows the first column in each row of one kind.
pub(super) fn rows(file: &'static str, kind: &str) -> impl Iterator<Item = &'static str> + Clone {
    file.lines().filter_map(move |line| {
        let (first, rest) = line.split_once('|')?;
        (first.trim_ascii() == kind).then_some(rest.trim_ascii())
    })
}
