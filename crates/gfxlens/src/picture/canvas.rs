//! What the pictures are drawn on: boxes, arrows and text, and the spots that light each other up.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;

use crate::diagram::svg::{INK, colours, label};
use crate::isa::field::Role;

/// The hues that tell four banks, or four rows of lanes, apart.
pub(super) const HUES: [Role; 4] = [Role::Opcode, Role::Source, Role::Destination, Role::Modifier];
/// The width of a character of a caption.
pub(super) const CHARACTER: usize = 7;
pub(super) const LINE: usize = 16;
const MUTED: &str = "#586070";

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Area {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Area {
    pub fn contains(self, x: usize, y: usize) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }

    pub fn centre(self) -> (usize, usize) {
        (self.x + self.width / 2, self.y + self.height / 2)
    }

    fn attributes(self) -> String {
        format!(r#"x="{}" y="{}" width="{}" height="{}""#, self.x, self.y, self.width, self.height)
    }
}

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

/// How strongly a box is filled.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shade {
    Empty,
    Light,
    Deep,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Canvas {
    pub is_narrow: bool,
    pub width: usize,
    pub height: usize,
    pub elements: String,
    /// The labels that are more than a number, to lie over the other elements.
    pub words: String,
    pub text: String,
    pub spots: Vec<Spot>,
    arrows: Vec<(Tie, String)>,
}

impl Canvas {
    pub fn new(is_narrow: bool) -> Self {
        Self { is_narrow, ..Self::default() }
    }

    /// The width at which lines break.
    pub fn room(&self) -> usize {
        if self.is_narrow { 350 } else { 860 }
    }

    /// Starts a part of the picture, below all else, and returns where its content can start.
    pub fn heading(&mut self, text: &str) -> usize {
        self.height += if self.height == 0 { 0 } else { LINE };
        self.lines(text, r#"font-size="12" font-weight="bold""#);
        self.height + 6
    }

    /// Adds a remark below all else.
    pub fn remark(&mut self, text: &str) {
        self.height += 4;
        self.lines(text, &format!(r#"font-size="11" class="muted" fill="{MUTED}""#));
    }

    fn lines(&mut self, text: &str, style: &str) {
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
            self.label(0, self.height + 12, style, &line);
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
        self.label(x, y + 12, r#"font-size="11""#, text);
        self.cover(Area { x, y, width: text.chars().count() * CHARACTER, height: LINE });
    }

    /// A small number or word, centred in an area.
    pub fn tick(&mut self, area: Area, text: &str) {
        let (style, (x, y)) =
            (format!(r#"font-size="9" text-anchor="middle" class="muted" fill="{MUTED}""#), area.centre());
        self.label(x, y + 3, &style, text);
        self.cover(area);
    }

    /// A box, with its text if that fits.
    pub fn cell(&mut self, area: Area, role: Role, shade: Shade, text: &str) {
        let (ink, class, place) = (colours(role).0, role.name(), area.attributes());
        let fill = match shade {
            Shade::Empty => r#"fill-opacity="0" stroke-dasharray="2 2""#,
            Shade::Light => r#"fill-opacity=".12""#,
            Shade::Deep => r#"fill-opacity=".3""#,
        };
        let _ = writeln!(
            self.elements,
            r#"<rect class="role-{class}" {place} fill="{ink}" stroke="{ink}" stroke-opacity=".45" {fill}/>"#
        );
        let (size, (x, y)) = (if area.height.min(area.width) < 20 { 9 } else { 11 }, area.centre());
        if text.chars().count() * size * 6 <= area.width * 10 {
            self.label(x, y + size / 3, &format!(r#"font-size="{size}" text-anchor="middle""#), text);
        }
        self.cover(area);
    }

    /// A curve from the bottom of one area down to the top of another.
    pub fn arrow(&mut self, from: Area, to: Area, role: Role, tie: Tie) {
        let ((x, top), (end, bottom)) = ((from.centre().0, from.y + from.height), (to.centre().0, to.y - 1));
        let (middle, neck) = (top.midpoint(bottom), bottom - 4);
        let path = format!("M{x} {top}C{x} {middle} {end} {middle} {end} {neck}V{bottom}m-3 -4l3 4l3 -4");
        let (ink, class) = (colours(role).0, role.name());
        let _ = writeln!(
            self.elements,
            r#"<path class="role-{class}" d="{path}" fill="none" stroke="{ink}" stroke-opacity=".7"/>"#
        );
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

    fn label(&mut self, x: usize, y: usize, attributes: &str, text: &str) {
        let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
        label(if is_number { &mut self.elements } else { &mut self.words }, x, y, attributes, text);
    }

    /// With room for the outline of a mark.
    fn cover(&mut self, area: Area) {
        self.width = self.width.max(area.x + area.width + 2);
        self.height = self.height.max(area.y + area.height + 2);
    }
}
