//! What took the place of what, from `spec/history.txt`.

use alloc::vec::Vec;

const HISTORY: &str = include_str!("../../spec/history.txt");

/// The older and newer columns of the rows of one kind.
pub(crate) fn history(kind: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    HISTORY.lines().filter_map(move |row| {
        let mut columns = row.split('|').map(str::trim_ascii);
        (columns.next()? == kind).then_some((columns.next()?, columns.next()?))
    })
}

/// The names across from `name`, in either direction.
pub(crate) fn kin(kind: &str, name: &str) -> alloc::vec::IntoIter<&'static str> {
    let mut names = Vec::new();
    for (here, across) in history(kind).flat_map(|(older, newer)| [(older, newer), (newer, older)]) {
        if here.split(' ').any(|word| word.eq_ignore_ascii_case(name)) {
            names.extend(across.split(' '));
        }
    }
    names.into_iter()
}
