//! Pictures of what an instruction does with lanes, matrices, bytes and bits: as SVG, as text, and to point at.
//!
//! ```
//! use gfxlens::picture::{Options, Picture};
//!
//! let target = gfxlens::Target::parse("gfx1030")?;
//! let shift = target.decode(&target.assemble("v_mov_b32 v0, v1 row_shr:1").bytes).unwrap();
//! let picture = Picture::of(&shift, Options::default()).unwrap();
//! assert_eq!(picture.spot("lane5").unwrap().sentence(), "Lane 5 reads lane 4 of v1.");
//! # Ok::<(), gfxlens::TargetError>(())
//! ```

mod canvas;
mod lanes;
mod matrices;
mod selections;
mod shapes;
mod truth;

use alloc::format;
use alloc::string::String;

use crate::decode::Instruction;
use crate::diagram::svg::{document, label};
use canvas::Canvas;
pub use canvas::Spot;

const MARGIN: usize = 16;
const TITLE: usize = 28;
const TITLE_CHARACTER: usize = 8;

/// What a picture needs beyond the instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// What the two scalar registers of a `permlane` hold.
    pub scalars: Option<[u32; 2]>,
    /// Lays it out for a phone.
    pub is_narrow: bool,
}

/// A way to go from one [`Spot`] to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

/// The lanes that an instruction reads, its matrices, the bytes and halves that it picks, and its truth table.
#[derive(Clone, Debug)]
pub struct Picture {
    canvas: Canvas,
}

impl Instruction {
    /// Whether it has a [`Picture`]. This does not draw it.
    pub fn has_picture(&self) -> bool {
        let product = self.opcode().and_then(|opcode| crate::isa::lanes::product(opcode, self.target.processor()));
        product.is_some() || self.lanes(None).is_some() || !self.selections().is_empty() || self.truth_table().is_some()
    }
}

/// A picture as a page shows it before anything is pointed at. It is several times as quick to make as a [`Picture`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sketch {
    /// Its width and height, in pixels.
    pub size: (usize, usize),
    /// Its SVG elements, without a frame: the shapes and numbers, and the words to lay over them. With other registers
    /// in an instruction, only the words change. Each shape has a class for its [`Role`](crate::Role), for a style sheet.
    pub layers: [String; 2],
}

impl Sketch {
    /// `None` for an instruction that has no picture.
    pub fn of(instruction: &Instruction, options: Options) -> Option<Self> {
        let canvas = draw(instruction, options, true)?;
        Some(Self { size: (canvas.width, canvas.height), layers: canvas.shapes.for_page() })
    }
}

fn draw(instruction: &Instruction, options: Options, is_sketch: bool) -> Option<Canvas> {
    let mut canvas = Canvas::new(options.is_narrow, is_sketch);
    instruction.has_picture().then(|| {
        lanes::draw(&mut canvas, instruction, options.scalars);
        matrices::draw(&mut canvas, instruction);
        selections::draw(&mut canvas, instruction);
        truth::draw(&mut canvas, instruction);
        canvas
    })
}

impl Picture {
    /// `None` for an instruction that has none of those.
    pub fn of(instruction: &Instruction, options: Options) -> Option<Self> {
        draw(instruction, options, false).map(|canvas| Self { canvas })
    }

    /// Its width and height, in pixels.
    pub fn size(&self) -> (usize, usize) {
        (self.canvas.width, self.canvas.height)
    }

    /// The elements that mark a spot and all that has to do with it, to lay over the others.
    pub fn marks(&self, spot: &Spot) -> String {
        self.canvas.marks(spot)
    }

    /// A standalone SVG image on a white ground, with a spot marked and its sentence if one is given.
    pub fn to_svg(&self, title: &str, marked: Option<&Spot>) -> String {
        let ((width, height), mut body) = (self.size(), String::new());
        let (marks, sentence) = marked.map(|spot| (self.marks(spot), spot.sentence())).unwrap_or_default();
        label(&mut body, MARGIN, MARGIN + 12, r#"font-weight="bold""#, title);
        body += &format!(
            "<g transform=\"translate({MARGIN} {})\">\n{}{marks}</g>\n",
            MARGIN + TITLE,
            self.canvas.shapes.for_file()
        );
        label(&mut body, MARGIN, MARGIN + TITLE + height + 16, "", sentence);
        let letters = title.chars().count().max(sentence.chars().count());
        let height = height + TITLE * (1 + usize::from(marked.is_some()));
        document(title, width.max(letters * TITLE_CHARACTER) + 2 * MARGIN, height + 2 * MARGIN, &body)
    }

    /// The same as tables of text, each after an empty line.
    pub fn to_text(&self) -> &str {
        &self.canvas.text
    }

    /// All that can be pointed at.
    pub fn spots(&self) -> &[Spot] {
        &self.canvas.spots
    }

    /// The spot of this [name](Spot::name).
    pub fn spot(&self, name: &str) -> Option<&Spot> {
        self.spots().iter().find(|spot| spot.name() == name)
    }

    /// The spot at a point.
    pub fn spot_at(&self, x: usize, y: usize) -> Option<&Spot> {
        self.spots().iter().find(|spot| spot.area.contains(x, y))
    }

    /// The nearest spot in a direction. Every spot can be reached so from every other.
    pub fn neighbour(&self, from: &Spot, direction: Direction) -> Option<&Spot> {
        let (x, y) = from.area.centre();
        let distance = |spot: &Spot| {
            let (right, down) =
                (spot.area.centre().0 as isize - x as isize, spot.area.centre().1 as isize - y as isize);
            let (ahead, aside) = match direction {
                Direction::Left => (-right, down),
                Direction::Right => (right, down),
                Direction::Up => (-down, right),
                Direction::Down => (down, right),
            };
            (ahead > 0).then_some(ahead + 3 * aside.abs())
        };
        self.spots().iter().filter_map(|spot| Some((distance(spot)?, spot))).min_by_key(|own| own.0).map(|own| own.1)
    }
}
