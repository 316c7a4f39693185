//! The arrows from branches to their targets.

use super::geometry::{Geometry, LINE};
use gfxlens::listing::{Listing, Row};
use std::ops::Range;
use yew::prelude::*;

/// Branches this many rows outside the view still have their arrows drawn through it.
const ARROW_REACH: usize = 120;
const ARROW_LANES: usize = 5;

/// An arrow for each branch that passes through the visible rows. Short ones take the inner lanes.
pub fn arrows(listing: &Listing, geometry: &Geometry, visible: &[Row], selected: Option<usize>) -> Html {
    let (Some(first), Some(last), true) = (visible.first(), visible.last(), geometry.has_labels()) else {
        return Html::default();
    };
    let (origin, end) = (geometry.top(first), geometry.bottom(last));
    let before = listing.rows(first.index.saturating_sub(ARROW_REACH)..first.index);
    let after = listing.rows(last.index + 1..last.index + ARROW_REACH);
    let middle = |row: &Row| geometry.line_top(row) + LINE / 2;
    let mut spans: Vec<(i64, i64, usize)> = Vec::new();
    for row in before.chain(visible.iter().copied()).chain(after) {
        let target = listing.branch(&row).and_then(|branch| geometry.shown(listing, listing.index_at(branch.offset?)?));
        if let Some(target) = target.filter(|_| geometry.group(row.index).start == row.index) {
            let (from, to) = (middle(&row), middle(&target));
            let place = spans.partition_point(|other| (other.0 - other.1).abs() <= (from - to).abs());
            spans.insert(place, (from, to, row.index));
        }
    }

    let mut lanes = Lanes::new(ARROW_LANES);
    let arrow = |(from, to, index)| lanes.arrow(from, to, origin - LINE..end + LINE, origin, selected == Some(index));
    spans.into_iter().map(arrow).collect()
}

/// Keeps arrows apart, as far as its lanes allow.
pub struct Lanes {
    most: usize,
    /// Each arrow's lane, top and bottom.
    taken: Vec<(usize, i64, i64)>,
}

impl Lanes {
    pub fn new(most: usize) -> Lanes {
        Lanes { most, taken: Vec::new() }
    }

    pub fn used(&self) -> usize {
        self.taken.iter().map(|own| own.0 + 1).max().unwrap_or(0)
    }

    /// What is in view of an arrow between two heights, placed from `origin`, in the first lane that is free.
    pub fn arrow(&mut self, from: i64, to: i64, view: Range<i64>, origin: i64, is_chosen: bool) -> Html {
        let (top, bottom) = (from.min(to), from.max(to));
        let is_free =
            |lane: &usize| !self.taken.iter().any(|other| other.0 == *lane && other.1 <= bottom && other.2 >= top);
        let lane = (0..self.most).find(is_free).unwrap_or(self.most - 1);
        self.taken.push((lane, top, bottom));
        let (top, bottom) = (top.max(view.start), bottom.min(view.end));
        let class = classes!("arrow", if to <= from { "up" } else { "down" }, is_chosen.then_some("chosen"));
        let style = format!("top:{}px;height:{}px;--lane:{lane}", top - origin, bottom - top);
        html! { if top <= bottom { <div {class} {style}></div> } }
    }
}
