//! What the reader has chosen in a picture, which a link keeps.

use crate::components::parse_number;
use gfxlens_input::link::Link;

#[derive(Clone, Default, PartialEq)]
pub struct Pose {
    /// The name of the selected spot; empty if there is none.
    pub at: String,
    /// What a `permlane`'s scalar registers hold.
    pub scalars: Option<[u32; 2]>,
    /// An embedded view shows the picture without the bits.
    pub is_alone: bool,
}

impl Pose {
    pub const KEYS: [&str; 3] = ["at", "scalars", "picture"];

    /// A view with several pictures gives the keys of each a `suffix`. The error is a sentence.
    pub fn of(link: &Link, suffix: &str) -> Result<Pose, String> {
        let [at, scalars, picture] = Pose::KEYS.map(|key| link.get(&[key, suffix].concat()));
        let read = |text: &str| {
            let dwords = text.split_once(',').and_then(|(first, second)| Some([dword(first)?, dword(second)?]));
            dwords.ok_or("This link is damaged in `scalars`. Give two numbers of up to 32 bits.")
        };
        Ok(Pose {
            at: at.unwrap_or_default().into(),
            scalars: scalars.map(read).transpose()?,
            is_alone: picture == Some("1"),
        })
    }

    pub fn added_to(&self, link: Link, suffix: &str) -> Link {
        let values = [
            Some(self.at.clone()).filter(|name| !name.is_empty()),
            self.scalars.map(|[first, second]| format!("{first:#x},{second:#x}")),
            self.is_alone.then(|| "1".into()),
        ];
        Pose::KEYS.into_iter().zip(values).fold(link, |link, (key, value)| match value {
            Some(value) => link.with(&[key, suffix].concat(), value),
            None => link.without(&[key, suffix].concat()),
        })
    }
}

pub fn dword(text: &str) -> Option<u32> {
    parse_number(text)?.try_into().ok()
}
