//! The messages between a picture on the page and the code that draws it. Only the reference module links that.

use crate::container::OUTDATED;
use gfxlens::Instruction;
use gfxlens::picture::{Direction, Options, Picture, Sketch, Spot};
use gfxlens_input::link::Link;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use wasm_bindgen::JsValue;

/// All that decides a picture.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// As a link spells it.
    pub target: String,
    pub bytes: Vec<u8>,
    pub scalars: Option<[u32; 2]>,
    pub is_narrow: bool,
}

/// What is asked about a scene. A spot is given by its name.
#[derive(Serialize, Deserialize)]
pub enum Question {
    Drawing,
    Spot(String),
    At(usize, usize),
    /// The spot that an arrow key leads to.
    Next(String, String),
    /// With a title, and a spot to mark.
    Svg(String, String),
    Text,
}

/// Of a spot: its name, its sentence and its marks. Of a drawing: its size and its layers. Otherwise only `text`.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub name: String,
    pub text: String,
    pub layers: Vec<String>,
    pub size: (usize, usize),
}

/// Asks the function that the reference module exports.
pub fn ask(painter: &js_sys::Function, scene: &Scene, question: &Question) -> Option<Answer> {
    let message = serde_wasm_bindgen::to_value(&(scene, question)).ok()?;
    serde_wasm_bindgen::from_value(painter.call1(&JsValue::NULL, &message).ok()?).ok()
}

thread_local! {
    /// Pointing asks about the same scene again and again.
    static LAST: RefCell<Option<(Scene, Picture)>> = const { RefCell::new(None) };
}

/// The reference module's end of [`ask`].
pub fn paint(message: JsValue) -> Result<JsValue, String> {
    let (scene, question): (Scene, Question) = serde_wasm_bindgen::from_value(message).map_err(|_| OUTDATED)?;
    let answer = if matches!(question, Question::Drawing) {
        let sketch = scene.draw(Sketch::of);
        sketch.map(|Sketch { layers, size, .. }| Answer { layers: layers.into(), size, ..Answer::default() })
    } else {
        LAST.with_borrow_mut(|last| {
            if last.as_ref().is_none_or(|(known, _)| *known != scene) {
                *last = scene.draw(Picture::of).map(|picture| (scene, picture));
            }
            last.as_ref().and_then(|(_, picture)| answer(picture, &question))
        })
    };
    serde_wasm_bindgen::to_value(&answer).map_err(|error| error.to_string())
}

impl Scene {
    fn draw<T>(&self, draw: fn(&Instruction, Options) -> Option<T>) -> Option<T> {
        let mut options = Options::default();
        (options.scalars, options.is_narrow) = (self.scalars, self.is_narrow);
        draw(&Link::parse(&self.target).ok()?.target().ok()??.decode(&self.bytes)?, options)
    }
}

fn answer(picture: &Picture, question: &Question) -> Option<Answer> {
    let text = |text: String| Answer { text, ..Answer::default() };
    let spot = |spot: &Spot| Answer {
        name: spot.name().into(),
        layers: vec![picture.marks(spot)],
        ..text(spot.sentence().into())
    };
    Some(match question {
        Question::Drawing => return None,
        Question::Spot(name) => spot(picture.spot(name)?),
        Question::At(x, y) => spot(picture.spot_at(*x, *y)?),
        Question::Next(name, key) => {
            let direction = match key.as_str() {
                "ArrowLeft" => Direction::Left,
                "ArrowRight" => Direction::Right,
                "ArrowUp" => Direction::Up,
                "ArrowDown" => Direction::Down,
                _ => return None,
            };
            spot(
                picture
                    .spot(name)
                    .map_or(picture.spots().first(), |from| picture.neighbour(from, direction).or(Some(from)))?,
            )
        }
        Question::Svg(title, name) => text(picture.to_svg(title, picture.spot(name))),
        Question::Text => text(picture.to_text().into()),
    })
}
