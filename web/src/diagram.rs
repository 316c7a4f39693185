//! Anything that is drawn as bits: an instruction, an encoding's layout, a kernel descriptor.

use gfxlens::{BitRange, Bits, Field, Instruction, Role, Status};
use yew::AttrValue;

#[derive(Clone, PartialEq)]
pub struct Diagram {
    /// How many bits there are: a multiple of 8.
    pub bits: u16,
    pub parts: Vec<Part>,
}

/// One field of a diagram.
#[derive(Clone, PartialEq)]
pub struct Part {
    pub name: AttrValue,
    pub bits: Bits,
    pub role: Role,
    /// `None` leaves the cells blank, as in a layout.
    pub value: Option<u64>,
    pub meaning: String,
    pub doc: AttrValue,
    /// One more CSS class for the field's boxes.
    pub mark: Option<&'static str>,
}

/// A run of one part's bits that is drawn as one box.
pub struct Segment {
    pub part: usize,
    pub high: u16,
    pub low: u16,
}

impl From<&Field> for Part {
    fn from(field: &Field) -> Part {
        Part {
            name: field.name.into(),
            bits: field.bits,
            role: field.role,
            value: Some(field.value),
            meaning: field.meaning.clone(),
            doc: field.doc.into(),
            mark: None,
        }
    }
}

impl Part {
    /// One of this part's bits, by its number in the whole diagram.
    pub fn bit(&self, bit: u16) -> Option<bool> {
        let mut below = 0;
        for range in self.bits.ranges().iter().rev() {
            if (range.low..=range.high).contains(&bit) {
                return Some(self.value?.checked_shr((below + bit - range.low).into()).unwrap_or(0) & 1 == 1);
            }
            below += range.high - range.low + 1;
        }
        None
    }

    /// The value as people write it: a flag as a digit, anything wider in hex.
    pub fn value_text(&self) -> String {
        match self.value {
            None => String::new(),
            Some(value) if self.bits.width() == 1 => value.to_string(),
            Some(value) => format!("{value:#x}"),
        }
    }

    /// "SRC0 = 0x107: v7"
    pub fn summary(&self) -> String {
        let mut text = self.name.to_string();
        for (separator, piece) in [(" = ", &self.value_text()), (": ", &self.meaning)] {
            if !piece.is_empty() {
                text.extend([separator, piece]);
            }
        }
        text
    }
}

impl Diagram {
    /// An instruction's fields, with those that a note blames marked as faults.
    pub fn of(instruction: &Instruction, fields: &[Field]) -> Diagram {
        let mut diagram = Diagram::from_fields(instruction.size(), fields);
        for note in instruction.notes().into_iter().filter(|note| !note.is_filler) {
            for part in diagram.parts.iter_mut().filter(|part| part.bits.overlaps(&note.bits)) {
                part.mark = if note.status == Status::Note { part.mark.or(Some("noted")) } else { Some("fault") };
            }
        }
        diagram
    }

    pub fn from_fields(size: usize, fields: &[Field]) -> Diagram {
        Diagram { bits: size as u16 * 8, parts: fields.iter().map(Part::from).collect() }
    }

    pub fn dwords(&self) -> u16 {
        self.bits.div_ceil(32)
    }

    /// The boxes of one dword, high bits first.
    pub fn segments(&self, dword: u16) -> Vec<Segment> {
        self.segments_in(BitRange { high: dword * 32 + 31, low: dword * 32 })
    }

    /// The boxes of a span of bits, high bits first.
    pub fn segments_in(&self, span: BitRange) -> Vec<Segment> {
        let mut segments: Vec<Segment> = Vec::new();
        for (index, part) in self.parts.iter().enumerate() {
            for range in part.bits.ranges().iter().filter(|range| range.low <= span.high && range.high >= span.low) {
                let segment = Segment { part: index, high: range.high.min(span.high), low: range.low.max(span.low) };
                segments.insert(segments.partition_point(|other| other.high > segment.high), segment);
            }
        }
        segments
    }

    /// A bit's value, where it has one.
    pub fn bit(&self, bit: u16) -> Option<bool> {
        self.parts.iter().find_map(|part| part.bit(bit))
    }

    /// A dword in hex, if all of its bits have values.
    pub fn dword_text(&self, dword: u16) -> Option<String> {
        let mut bits = (dword * 32..self.bits.min(dword * 32 + 32)).rev();
        let digits = bits.len() / 4;
        let word = bits.try_fold(0u32, |word, bit| Some(word << 1 | u32::from(self.bit(bit)?)))?;
        Some(format!("{word:0digits$x}"))
    }
}
