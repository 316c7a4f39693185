//! The bit grid: a row of cells for each dword, high bit on the left, as in AMD's manuals.

use super::role_class;
use crate::diagram::{Diagram, Segment};
use gfxlens::BitRange;
use yew::prelude::*;

/// How a grid is drawn.
pub struct Grid<'a> {
    pub diagram: &'a Diagram,
    /// On a phone a dword takes two rows of 16 cells.
    pub narrow: bool,
    /// The parts that are lit.
    pub lit: &'a [usize],
    /// The bit that Tab stops on. Without one the cells are not buttons.
    pub cursor: Option<u16>,
    /// Names each dword, in place of its number.
    pub dword_names: Option<&'a [&'static str]>,
}

impl Grid<'_> {
    pub fn columns(&self) -> u16 {
        if self.narrow { 16 } else { 32 }
    }

    pub fn dword(&self, dword: u16) -> Html {
        let columns = self.columns();
        let starts = (0..32 / columns).rev().map(|row| dword * 32 + row * columns);
        let rows = starts.filter(|&low| low < self.diagram.bits).map(|low| {
            let span = BitRange { high: low + columns - 1, low };
            let boxes: Html =
                self.diagram.segments_in(span).iter().map(|segment| self.segment(segment, span)).collect();
            html! { <div class="bit-row">{ boxes }</div> }
        });
        let name =
            self.dword_names.map_or_else(|| format!("dword {dword}"), |names| names[usize::from(dword)].to_owned());
        html! {
            <div class={classes!("dword", self.dword_names.is_some().then_some("named"), self.narrow.then_some("halved"))}>
                <div class="dword-name"><span>{ name }</span><b>{ self.diagram.dword_text(dword) }</b></div>
                <div class="bit-rows">{ rows.collect::<Html>() }</div>
            </div>
        }
    }

    fn segment(&self, segment: &Segment, span: BitRange) -> Html {
        let part = &self.diagram.parts[segment.part];
        let width = segment.high - segment.low + 1;
        let cells = (segment.low..=segment.high).rev().map(|bit| {
            let digit = part.bit(bit).map_or("", |set| if set { "1" } else { "0" });
            let is_cursor = self.cursor.map(|cursor| cursor == bit);
            html! {
                <span
                    class={if digit == "1" { "bit set" } else { "bit" }}
                    data-bit={bit.to_string()}
                    role={is_cursor.map(|_| "button")}
                    tabindex={is_cursor.map(|is_cursor| if is_cursor { "0" } else { "-1" })}
                    aria-label={is_cursor.map(|_| format!("Bit {bit}, {}: {digit}", part.name))}
                >{ digit }</span>
            }
        });
        let lit = self.lit.contains(&segment.part).then_some("lit");
        // The style sheet fits the name to its box from its length.
        let style = format!("grid-column:{}/span {width};--letters:{}", span.high - segment.high + 1, part.name.len());
        // A name that cannot fit stands upright, rather than breaking inside a word.
        let cramped = match part.name.len().div_ceil(width.into()) {
            6.. => Some("cramped"),
            5 if width == 1 => Some("tight"),
            _ => None,
        };
        html! {
            <div class={classes!("field", role_class(part.role), part.mark, lit, cramped)} data-parts={segment.part.to_string()} {style}>
                <div class="cells">{ cells.collect::<Html>() }</div>
                <div class="field-name">{ &part.name }</div>
                <div class="field-meaning">{ (width > 2).then_some(&part.meaning) }</div>
            </div>
        }
    }
}
