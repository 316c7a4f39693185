//! The boxes, arrows and labels of a picture, and the two ways to write them as SVG.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;

use crate::diagram::svg::{colours, label};
use crate::isa::field::Role;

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

    pub fn attributes(self) -> String {
        format!(r#"x="{}" y="{}" width="{}" height="{}""#, self.x, self.y, self.width, self.height)
    }
}

/// How strongly a box is filled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shade {
    Empty,
    Light,
    Deep,
}

/// How a label is set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Lettering {
    Heading,
    Remark,
    Caption,
    Tick,
    InBox,
    InSmallBox,
}

impl Lettering {
    pub fn size(self) -> usize {
        match self {
            Self::Heading => 12,
            Self::Remark | Self::Caption | Self::InBox => 11,
            Self::Tick | Self::InSmallBox => 9,
        }
    }

    fn is_centred(self) -> bool {
        matches!(self, Self::Tick | Self::InBox | Self::InSmallBox)
    }

    fn attributes(self) -> String {
        let look = match self {
            Self::Heading => r#" font-weight="bold""#,
            Self::Remark | Self::Tick => r##" class="muted" fill="#586070""##,
            _ => "",
        };
        format!(
            r#"font-size="{}"{}{look}"#,
            self.size(),
            if self.is_centred() { r#" text-anchor="middle""# } else { "" }
        )
    }
}

/// A text, with the point of its baseline that it starts at or is centred on.
#[derive(Clone, Debug)]
pub(super) struct Label {
    pub x: usize,
    pub y: usize,
    pub text: String,
}

/// Items, with those that look alike together.
#[derive(Clone, Debug)]
pub(super) struct ByLook<Look, Item>(Vec<(Look, Vec<Item>)>);

impl<Look, Item> Default for ByLook<Look, Item> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Look: PartialEq, Item> ByLook<Look, Item> {
    pub fn add(&mut self, look: Look, item: Item) {
        match self.0.iter_mut().find(|(own, _)| *own == look) {
            Some((_, items)) => items.push(item),
            None => self.0.push((look, alloc::vec![item])),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Shapes {
    pub boxes: ByLook<(Role, Shade), Area>,
    /// The data of each one's path.
    pub arrows: ByLook<Role, String>,
    numbers: ByLook<Lettering, Label>,
    words: ByLook<Lettering, Label>,
}

impl Shapes {
    pub fn add_label(&mut self, lettering: Lettering, label: Label) {
        let is_number = lettering.is_centred() && label.text.bytes().all(|byte| byte.is_ascii_digit());
        if is_number { &mut self.numbers } else { &mut self.words }.add(lettering, label);
    }

    /// With an element for each label, which any program can show and edit.
    pub fn for_file(&self) -> String {
        self.outlines() + &labels(&self.numbers) + &labels(&self.words)
    }

    /// In few elements, since a browser takes long over thousands: all but the words, and the words.
    pub fn for_page(&self) -> [String; 2] {
        let numbers = self.numbers.0.iter().map(|(lettering, labels)| digits(*lettering, labels));
        [numbers.fold(self.outlines(), |all, own| all + &own), labels(&self.words)]
    }

    /// A path for each look of box and of arrow.
    fn outlines(&self) -> String {
        let mut out = String::new();
        for ((role, shade), areas) in &self.boxes.0 {
            let fill = match shade {
                Shade::Empty => r#"fill-opacity="0" stroke-dasharray="2 2""#,
                Shade::Light => r#"fill-opacity=".12""#,
                Shade::Deep => r#"fill-opacity=".3""#,
            };
            let (ink, class) = (colours(*role).0, role.name());
            let _ = write!(
                out,
                r#"<path class="role-{class} boxes" fill="{ink}" stroke="{ink}" stroke-opacity=".45" {fill} d=""#
            );
            for Area { x, y, width, height } in areas {
                let _ = write!(out, "M{x} {y}h{width}v{height}H{x}z");
            }
            out += "\"/>\n";
        }
        for (role, paths) in &self.arrows.0 {
            let (ink, class, paths) = (colours(*role).0, role.name(), paths.concat());
            let _ = writeln!(
                out,
                r#"<path class="role-{class}" fill="none" stroke="{ink}" stroke-opacity=".7" d="{paths}"/>"#
            );
        }
        out
    }
}

fn labels(all: &ByLook<Lettering, Label>) -> String {
    let mut out = String::new();
    for (lettering, labels) in &all.0 {
        let attributes = lettering.attributes();
        labels.iter().for_each(|Label { x, y, text }| label(&mut out, *x, *y, &attributes, text));
    }
    out
}

/// Centred numbers as one element, which gives each digit its place.
fn digits(lettering: Lettering, numbers: &[Label]) -> String {
    let (mut xs, mut ys, mut text) = (String::new(), String::new(), String::new());
    // In tenths of a pixel. A monospaced digit is 0.6 of its size wide.
    let half = 3 * lettering.size();
    for Label { x, y, text: number } in numbers {
        for index in 0..number.len() {
            let centre = (10 * x + half * (2 * index + 1)).saturating_sub(half * number.len());
            let _ = write!(xs, " {}.{}", centre / 10, centre % 10);
            let _ = write!(ys, " {y}");
        }
        text += number;
    }
    format!("<text x=\"{}\" y=\"{}\" {}>{text}</text>\n", xs.trim_start(), ys.trim_start(), lettering.attributes())
}
