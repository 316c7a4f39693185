//! What the user asks of the analysis, and what it has answered.

use super::links::sentence;
use super::{Document, Snapshot};
use crate::analyst::{Focus, Overview, Question};
use crate::components::parse_number;
use gfxlens::Register;
use gfxlens::occupancy::LARGEST_WORKGROUP;
use gfxlens_input::link::Link;
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone, Default, PartialEq)]
pub struct Study {
    pub is_open: bool,
    pub register: Option<Register>,
    /// By the offsets of their headers.
    pub folded_loops: Vec<usize>,
    pub workgroup_size: Option<u32>,
    /// What the launch adds.
    pub lds_bytes: u32,
    pub ignores_registers: bool,
}

/// An answer of the worker's. The document can have changed since.
pub struct Insight {
    pub document: Rc<Document>,
    pub overview: Rc<Overview>,
    pub focus: Focus,
}

/// An answer never changes, so a view need only ask whether it is the same one.
impl PartialEq for Insight {
    fn eq(&self, other: &Insight) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Study {
    pub const KEYS: [&str; 6] = ["analysis", "reg", "loops", "workgroup", "lds", "anyreg"];

    pub(super) fn of(link: &Link) -> Result<Study, String> {
        let mut study = Study {
            is_open: link.get("analysis") == Some("1"),
            ignores_registers: link.get("anyreg") == Some("1"),
            ..Study::default()
        };
        for key in ["reg", "workgroup", "lds"] {
            let value = link.get(key).unwrap_or_default();
            study.set(key, value).map_err(|reason| format!("This link is damaged in `{key}`. {reason}"))?;
        }
        for offset in link.get("loops").into_iter().flat_map(|list| list.split(',')) {
            let offset = Link::new().with("loops", offset).number("loops").map_err(sentence)?;
            study.folded_loops.extend(offset.and_then(|offset| usize::try_from(offset).ok()));
        }
        Ok(study)
    }

    /// Takes what a link or a text box gives for `reg`, `workgroup` or `lds`. An empty text takes the choice back.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        let text = Some(text.trim().to_ascii_lowercase()).filter(|text| !text.is_empty());
        let number = |text: &str| parse_number(text).and_then(|number| u32::try_from(number).ok());
        match key {
            "reg" => {
                let find = |name: String| Register::find(&name).ok_or("Name one register, such as v49, s4 or vcc.");
                self.register = text.map(find).transpose()?;
            }
            "workgroup" => {
                let size = |text: String| number(&text).filter(|size| (1..=LARGEST_WORKGROUP).contains(size));
                let refusal = || format!("A workgroup has from 1 to {LARGEST_WORKGROUP} work-items.");
                self.workgroup_size = text.map(|text| size(text).ok_or_else(refusal)).transpose()?;
            }
            _ => self.lds_bytes = text.map_or(Some(0), |text| number(&text)).ok_or("Give a number of bytes.")?,
        }
        Ok(())
    }

    /// `first` is the offset at which the link's code starts.
    pub(super) fn added_to(&self, link: Link, first: usize) -> Link {
        let loops = self.folded_loops.iter().filter_map(|offset| Some(offset.checked_sub(first)?.to_string()));
        let values = [
            Some("1".to_owned()),
            self.register.map(|register| register.to_string()),
            loops.reduce(|list, offset| format!("{list},{offset}")),
            self.workgroup_size.map(|size| size.to_string()),
            (self.lds_bytes > 0).then(|| self.lds_bytes.to_string()),
            self.ignores_registers.then(|| "1".to_owned()),
        ];
        let pairs = Study::KEYS.into_iter().zip(values).filter(|_| self.is_open);
        pairs.filter_map(|(key, value)| Some((key, value?))).fold(link, |link, (key, value)| link.with(key, value))
    }

    pub fn question(&self, row: usize) -> Question {
        Question {
            program: None,
            row,
            register: self.register.map(|register| register.to_string()),
            workgroup_size: self.workgroup_size,
            lds_bytes: self.lds_bytes,
            ignores_registers: self.ignores_registers,
        }
    }
}

impl Snapshot {
    /// The last answer, if the listing has as many rows. It stays until the next one comes, so that the listing does
    /// not flicker at each key.
    pub fn shown_insight(&self) -> Option<&Insight> {
        let insight = self.insight.as_ref()?.as_deref().ok();
        insight.filter(|insight| insight.document.listing.len() == self.document.listing.len())
    }

    /// The rows of each folded loop. One stands open while the selection is inside it.
    pub fn folded_loops(&self) -> Vec<Range<usize>> {
        let loops = self.shown_insight().into_iter().flat_map(|insight| &insight.overview.loops);
        let folded = loops.filter(|own| self.study.folded_loops.contains(&own.header)).map(|own| own.rows.clone());
        folded.filter(|rows| self.row.is_none_or(|row| !(rows.start + 1..rows.end).contains(&row.index))).collect()
    }
}
