//! The examples of `web/examples.txt`.

use gfxlens::{Generation, Target};
use gfxlens_input::link::Link;

pub struct Example {
    pub group: &'static str,
    pub title: &'static str,
    pub link: Link,
    /// The selected instruction's text; `None` where the code is wrong on purpose.
    claim: Option<&'static str>,
}

pub fn all() -> impl Iterator<Item = Example> {
    include_str!("../examples.txt").split("\n== ").skip(1).filter_map(|record| {
        let (heading, text) = record.split_once('\n')?;
        let mut columns = heading.splitn(4, " | ");
        let (group, title, keys, claim) = (columns.next()?, columns.next()?, columns.next()?, columns.next()?);
        let link = Link::parse(keys).ok()?.with("in", text.trim_end());
        Some(Example { group, title, link, claim: (claim != "fault").then_some(claim) })
    })
}

/// The first legal example of a generation, or the one that the page opens on.
pub fn first(generation: Option<Generation>) -> Link {
    let fits = |example: &Example| generation.is_none() || example.generation() == generation;
    all().find(|example| example.claim.is_some() && fits(example)).expect("every generation has an example").link
}

/// The target of a link that names none. Old links depend on it, so it never changes.
pub fn default_target() -> Target {
    Target::parse("gfx1030").expect("gfx1030 is a processor")
}

impl Example {
    pub fn generation(&self) -> Option<Generation> {
        Some(self.link.target().ok()??.processor().generation())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::Session;
    use gfxlens::Status;

    #[test]
    fn every_example_is_what_it_claims() {
        assert_eq!(all().count(), include_str!("../examples.txt").matches("\n== ").count());
        for example in all() {
            let session = Session::open(&example.link).unwrap();
            if let Some(values) = &session.document.values {
                let value = values.as_ref().unwrap()[0];
                assert!(value.summary().iter().any(|(_, text)| Some(text.as_str()) == example.claim));
                assert!(value.warnings().is_empty(), "{}", example.title);
                continue;
            }
            let listing = &session.document.listing;
            let worst = listing.rows(0..listing.len()).map(|row| row.instruction.status()).max().unwrap();
            assert!(session.document.problems.is_empty(), "{}", example.title);
            if let Some(claim) = example.claim {
                assert_eq!(worst, Status::Ok, "{}", example.title);
                assert_eq!(session.row().unwrap().instruction.to_string(), claim);
            } else {
                assert!(worst >= Status::Warning, "{}", example.title);
            }
        }
    }

    #[test]
    fn every_generation_has_an_example() {
        for generation in Generation::all() {
            assert_eq!(first(Some(generation)).target().unwrap().unwrap().processor().generation(), generation);
        }
    }
}
