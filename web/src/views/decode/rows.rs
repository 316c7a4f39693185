//! How one row of the listing looks, and the arrows from branches to their targets.

use super::geometry::{Geometry, LINE};
use crate::components::grid::Grid;
use crate::components::{aria, count, role_class, status_badge, tokens, words};
use crate::diagram::Diagram;
use crate::session::Document;
use gfxlens::listing::{Listing, Mark, Row};
use gfxlens::{Role, Status, Token, TokenKind};
use std::fmt::Write;
use yew::prelude::*;

/// Branches this many rows outside the view still have their arrows drawn through it.
const ARROW_REACH: usize = 120;
const ARROW_LANES: usize = 5;

/// All that a row shows. A row is drawn again only when this changes.
#[derive(Clone, PartialEq)]
pub struct Line {
    row: Row,
    total: usize,
    address: String,
    label: Option<String>,
    /// A branch's target by name, and its offset if a row starts there.
    branch: Option<(String, Option<usize>)>,
    /// The waves that stood here.
    marks: Vec<String>,
    origin: Option<String>,
    repeats: usize,
    is_filler: bool,
    is_data: bool,
    status: Status,
}

impl Line {
    pub fn of(document: &Document, geometry: &Geometry, row: &Row) -> Line {
        let listing = &document.listing;
        Line {
            row: *row,
            total: listing.len(),
            address: format!("{:01$x}", row.address, address_digits(listing)),
            label: geometry.is_labelled(row.index).then(|| heading(document, row).unwrap_or_default()),
            branch: branch(document, row),
            marks: marks(listing, row).iter().map(|mark| mark.text.clone()).collect(),
            origin: super::origin::remark(document, row),
            is_filler: listing.is_filler(row),
            is_data: listing.is_data(row),
            status: status_of(listing, row),
            repeats: geometry.group(row.index).len() - 1,
        }
    }
}

/// The name of the region that starts at a row, and the row's label.
pub fn heading(document: &Document, row: &Row) -> Option<String> {
    let region = document.listing.region_at(row.offset).and_then(|region| region.name.clone());
    let label = label(document, row.offset).map(|name| name + ":");
    [region, label].into_iter().flatten().reduce(|region, label| format!("{region}  {label}"))
}

fn branch(document: &Document, row: &Row) -> Option<(String, Option<usize>)> {
    let branch = document.listing.branch(row)?;
    let name = branch.offset.and_then(|offset| label(document, offset));
    Some((name.unwrap_or_else(|| format!("{:#x}", branch.address)), branch.offset))
}

/// A branch's text as its row shows it.
pub fn text_with_label(document: &Document, row: &Row) -> Option<String> {
    let (name, _) = branch(document, row)?;
    let shown = |token: Token| if token.kind == TokenKind::Branch { name.clone() } else { token.text };
    Some(row.instruction.tokens().into_iter().map(shown).collect())
}

pub fn marks<'a>(listing: &'a Listing, row: &Row) -> &'a [Mark] {
    let marks = &listing.code().marks;
    let before = |offset| marks.partition_point(|mark| mark.offset < offset);
    marks.get(before(row.offset)..before(row.offset + row.instruction.size())).unwrap_or_default()
}

/// Says that waves stood at a row: which one, or how many.
fn mark_badge(marks: &[String]) -> Option<Html> {
    let (short, name) = match marks {
        [] => return None,
        [only] => ("PC".to_owned(), only.strip_prefix("PC").unwrap_or(only).trim()),
        _ => (count(marks.len(), "wave"), ""),
    };
    Some(
        html! { <span class="badge pc" title={marks.join("\n")}>{ short }<span class="wave">{ " " }{ name }</span></span> },
    )
}

/// A row's status. Data and the padding between functions never run, so nothing in them is a fault. Nor is the
/// filler in a field that is not used.
pub fn status_of(listing: &Listing, row: &Row) -> Status {
    Some(row.instruction.concern()).filter(|&status| status != Status::Ok && listing.is_code(row)).unwrap_or(Status::Ok)
}

/// The label at an offset, demangled if it is a function's.
fn label(document: &Document, offset: usize) -> Option<String> {
    let label = document.listing.label(offset)?;
    let function = document.function_at(offset).filter(|(_, function)| function.symbol == label);
    Some(function.map_or_else(|| label.into_owned(), |(_, function)| function.demangled.clone()))
}

/// How many hex digits the addresses need.
pub fn address_digits(listing: &Listing) -> usize {
    let code = listing.code();
    let highest = code.address_of(0).max(code.address_of(code.bytes.len().saturating_sub(1)));
    (highest.max(0x1000).ilog2() / 4 + 1) as usize
}

#[derive(Properties, PartialEq)]
pub struct RowProps {
    pub line: Line,
    pub is_selected: bool,
    /// Shows the bit grid: the narrow one if true.
    pub bits: Option<bool>,
}

#[component]
pub fn RowView(RowProps { line, is_selected, bits }: &RowProps) -> Html {
    let instruction = &line.row.instruction;
    let status = line.status;
    let diagram = Diagram::of(instruction);
    let branch = |token: &Token| {
        let (name, offset) = line.branch.as_ref().filter(|_| token.kind == TokenKind::Branch)?;
        let follow = offset.map(|offset| offset.to_string());
        Some(
            html! { <span class="branch" data-follow={follow} title={format!("Offset {}", token.text)}>{ name }</span> },
        )
    };
    let remarks = [
        (line.marks.len() > 1).then(|| line.marks.join(", ")),
        line.is_filler
            .then(|| if line.repeats > 0 { format!("{} × padding", line.repeats + 1) } else { "padding".into() }),
        line.is_data.then(|| "data".to_owned()),
        line.row.real_registers(),
        (line.repeats > 0 && !line.is_filler).then(|| format!("then repeated {}", count(line.repeats, "time"))),
        instruction.notes().into_iter().find(|note| note.status == status && !note.is_filler).map(|note| note.message),
        line.origin.clone(),
    ];
    let remarks = remarks.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    html! {
        <div
            id={format!("row-{}", line.row.index)}
            role="option"
            aria-selected={aria(*is_selected)}
            aria-posinset={(line.row.index + 1).to_string()}
            aria-setsize={line.total.to_string()}
            data-row={line.row.index.to_string()}
        >
            if let Some(label) = &line.label {
                <div class="label">{ label }</div>
            }
            <div class={if line.is_filler || line.is_data { "line filler" } else { "line" }}>
                <span class="address">{ &line.address }</span>
                <span class="words">{ words(instruction.bytes()) }</span>
                <code class="code">{ tokens(instruction, &branch) }</code>
                { mark_badge(&line.marks) }
                if status != Status::Ok {
                    { status_badge(status) }
                }
                <span class="remarks">{ remarks }</span>
                { field_bar(&diagram) }
            </div>
            if let Some(narrow) = bits {
                { grids(&diagram, *narrow) }
            }
        </div>
    }
}

/// The fields in miniature, two pixels to a bit. Height tells the roles apart as well as colour.
fn field_bar(diagram: &Diagram) -> Html {
    const HEIGHTS: [(Role, u16); 7] = [
        (Role::Format, 6),
        (Role::Opcode, 12),
        (Role::Destination, 10),
        (Role::Source, 8),
        (Role::Modifier, 5),
        (Role::Literal, 3),
        (Role::Unused, 1),
    ];
    let mut outlines: [String; 7] = Default::default();
    for dword in 0..diagram.dwords() {
        for segment in diagram.segments(dword) {
            let role = HEIGHTS.iter().position(|(role, _)| *role == diagram.parts[segment.part].role).unwrap_or(6);
            let (left, width) = (dword * 68 + (31 - segment.high % 32) * 2, (segment.high - segment.low) * 2 + 1);
            let _ = write!(outlines[role], "M{left} 12v-{}h{width}V12z", HEIGHTS[role].1);
        }
    }
    let shapes = outlines.into_iter().zip(HEIGHTS).filter(|(outline, _)| !outline.is_empty());
    let shapes = shapes.map(|(d, (role, _))| html! { <path class={role_class(role)} {d} /> });
    let view_box = format!("0 0 {} 12", diagram.dwords().max(2) * 68);
    html! { <svg class="field-bar" viewBox={view_box} preserveAspectRatio="none" aria-hidden="true">{ shapes.collect::<Html>() }</svg> }
}

fn grids(diagram: &Diagram, narrow: bool) -> Html {
    let grid = Grid { diagram, narrow, lit: &[], cursor: None, dword_names: None };
    let dword = |dword: u16| {
        let parts =
            diagram.parts.iter().filter(|part| part.bits.ranges().first().is_some_and(|range| range.low / 32 == dword));
        let legend = parts.map(|part| html! { <span class={role_class(part.role)}>{ part.summary() }</span> });
        html! { <div class="row-bits">{ grid.dword(dword) }<p class="legend">{ legend.collect::<Html>() }</p></div> }
    };
    (0..diagram.dwords()).map(dword).collect()
}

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

    let mut taken: Vec<(usize, i64, i64)> = Vec::new();
    let mut arrow = |(from, to, index): (i64, i64, usize)| {
        let (top, bottom) = (from.min(to), from.max(to));
        let is_free = |lane: &usize| !taken.iter().any(|other| other.0 == *lane && other.1 <= bottom && other.2 >= top);
        let lane = (0..ARROW_LANES).find(is_free).unwrap_or(ARROW_LANES - 1);
        taken.push((lane, top, bottom));
        let (top, bottom) = (top.max(origin - LINE), bottom.min(end + LINE));
        let class =
            classes!("arrow", if to <= from { "up" } else { "down" }, (selected == Some(index)).then_some("chosen"));
        let style = format!("top:{}px;height:{}px;--lane:{lane}", top - origin, bottom - top);
        (top <= bottom).then(|| html! { <div {class} {style}></div> })
    };
    spans.into_iter().filter_map(&mut arrow).collect()
}
