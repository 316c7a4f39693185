//! What the pictures are drawn on: boxes, arrows and text, and the spots that light each other up.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;

pub(super) use super::shapes::{Area, Shade};
use super::shapes::{Label, Lettering, Shapes};
use crate::diagram::svg::INK;
use crate::isa::field::Role;

/// The hues that tell four banks, or four rows of lanes, apart.
pub(super) const HUES: [Role; 4] = [Role::Opcode, Role::Source, Role::Destination, Role::Modifier];
/// The width of a character of a caption.
pub(super) const CHARACTER: usize = 7;
pub(super) const LINE: usize = 16;

/// Ties spots and arrows together: a kind, and up to three numbers.
pub(super) type Tie = (&'static str, [u32; 3]);

/// A lane, an element, a register or a few bits that can be pointed at.
#[derive(Clone, Debug)]
pub struct Spot {
    name: String,
    sentence: String,
    pub(super) area: Area,
    /// It lights up when a spot that `lights` one of these is pointed at.
    ties: Vec<Tie>,
    lights: Vec<Tie>,
}

impl Spot {
    /// Its name in a link, such as `lane5` or `D.3.7`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it is, and where it comes from or lies.
    pub fn sentence(&self) -> &str {
        &self.sentence
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Canvas {
    pub is_narrow: bool,
    /// Its spots and its text will not be read, so a large picture can leave them out.
    pub is_sketch: bool,
    pub width: usize,
    pub height: usize,
    pub shapes: Shapes,
    pub text: String,
    pub spots: Vec<Spot>,
    arrows: Vec<(Tie, String)>,
}

impl Canvas {
    pub fn new(is_narrow: bool, is_sketch: bool) -> Self {
        Self { is_narrow, is_sketch, ..Self::default() }
    }

    /// The width at which lines break.
    pub fn room(&self) -> usize {
        if self.is_narrow { 350 } else { 860 }
    }

    /// Starts a part of the picture, below all else, and returns where its content can start.
    pub fn heading(&mut self, text: &str) -> usize {
        self.height += if self.height == 0 { 0 } else { LINE };
        self.lines(text, Lettering::Heading);
        self.height + 6
    }

    /// Adds a remark below all else.
    pub fn remark(&mut self, text: &str) {
        self.height += 4;
        self.lines(text, Lettering::Remark);
    }

    fn lines(&mut self, text: &str, lettering: Lettering) {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if (line.chars().count() + word.len() + 1) * CHARACTER <= self.room() => {
                    line.extend([" ", word])
                }
                _ => lines.push(word.into()),
            }
        }
        for line in lines {
            self.label(0, self.height + 12, lettering, &line);
            self.cover(Area {
                x: 0,
                y: self.height,
                width: line.chars().count() * (CHARACTER * 4 + 1) / 4,
                height: LINE,
            });
        }
    }

    /// A line of text that starts at a point, its top left.
    pub fn caption(&mut self, x: usize, y: usize, text: &str) {
        self.label(x, y + 12, Lettering::Caption, text);
        self.cover(Area { x, y, width: text.chars().count() * CHARACTER, height: LINE });
    }

    /// A small number or word, centred in an area.
    pub fn tick(&mut self, area: Area, text: &str) {
        let (x, y) = area.centre();
        self.label(x, y + 3, Lettering::Tick, text);
        self.cover(area);
    }

    /// A box, with its text if that fits.
    pub fn cell(&mut self, area: Area, role: Role, shade: Shade, text: &str) {
        self.shapes.boxes.add((role, shade), area);
        let lettering = if area.height.min(area.width) < 20 { Lettering::InSmallBox } else { Lettering::InBox };
        let (size, (x, y)) = (lettering.size(), area.centre());
        if text.chars().count() * size * 6 <= area.width * 10 {
            self.label(x, y + size / 3, lettering, text);
        }
        self.cover(area);
    }

    /// A curve from the bottom of one area down to the top of another.
    pub fn arrow(&mut self, from: Area, to: Area, role: Role, tie: Tie) {
        let ((x, top), (end, bottom)) = ((from.centre().0, from.y + from.height), (to.centre().0, to.y - 1));
        let (middle, neck) = (top.midpoint(bottom), bottom - 4);
        let path = format!("M{x} {top}C{x} {middle} {end} {middle} {end} {neck}V{bottom}m-3 -4l3 4l3 -4");
        self.shapes.arrows.add(role, path.clone());
        self.arrows.push((tie, path));
    }

    pub fn spot(&mut self, area: Area, name: String, sentence: String, ties: Vec<Tie>, lights: Vec<Tie>) {
        self.spots.push(Spot { name, sentence, area, ties, lights });
    }

    pub fn marks(&self, spot: &Spot) -> String {
        let mut out = format!(r#"<g class="marked" fill="{INK}" fill-opacity=".2" stroke="{INK}">"#);
        for other in self.spots.iter().filter(|other| other.ties.iter().any(|tie| spot.lights.contains(tie))) {
            // The outlines of thin elements would hide the number in their box.
            let outline = if other.area.width.min(other.area.height) < 12 { r#" stroke-width="0""# } else { "" };
            let _ = write!(out, "<rect {}{outline}/>", other.area.attributes());
        }
        for (_, path) in self.arrows.iter().filter(|(tie, _)| spot.lights.contains(tie)) {
            let _ = write!(out, r#"<path d="{path}" fill-opacity="0" stroke-width="2"/>"#);
        }
        let _ = writeln!(out, r#"<rect {} fill-opacity="0" stroke-width="2.5"/></g>"#, spot.area.attributes());
        out
    }

    fn label(&mut self, x: usize, y: usize, lettering: Lettering, text: &str) {
        self.shapes.add_label(lettering, Label { x, y, text: text.into() });
    }

    /// With room for the outline of a mark.
    fn cover(&mut self, area: Area) {
        self.width = self.width.max(area.x + area.width + 2);
        self.height = self.height.max(area.y + area.height + 2);
    }
}
