//! How one row of the listing looks.

use super::geometry::Geometry;
use crate::components::grid::Grid;
use crate::components::{aria, count, role_class, status_badge, tokens, words};
use crate::diagram::Diagram;
use crate::session::{Document, Snapshot};
use gfxlens::listing::{Listing, Mark, Row};
use gfxlens::{Role, Status, Token, TokenKind};
use std::fmt::Write;
use yew::prelude::*;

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
    /// What a relocation or an `s_getpc` sequence names, likewise.
    reference: Option<(String, Option<usize>)>,
    repeats: usize,
    /// The rows of the loop that is folded into it.
    folded: usize,
    analysed: Option<Analysed>,
    is_filler: bool,
    is_data: bool,
    status: Status,
}

/// What the analysis adds to a row.
#[derive(Clone, Default, PartialEq)]
struct Analysed {
    /// The live registers, and their share of the peak in percent.
    live: Option<(u16, usize)>,
    tags: Vec<String>,
    /// A title and a message.
    finding: Option<(String, String)>,
}

impl Analysed {
    fn of(snapshot: &Snapshot, row: usize) -> Analysed {
        let Some(insight) = snapshot.shown_insight() else { return Analysed::default() };
        let (overview, tags) = (&insight.overview, &insight.focus.tags);
        let most = usize::from(overview.live_at(overview.peak).unwrap_or(0)).max(1);
        let tags = tags[tags.partition_point(|own| own.0 < row)..].iter().take_while(|own| own.0 == row);
        Analysed {
            live: overview.live_at(row).map(|live| (live, usize::from(live) * 100 / most)),
            tags: tags.map(|own| own.1.clone()).collect(),
            finding: overview.finding_at(row).map(|own| (own.title.clone(), own.message.clone())),
        }
    }

    fn column(&self) -> Html {
        let style = self.live.map(|(_, share)| format!("--share:{share}%"));
        html! { <span class="live" title="Live vector registers" {style}>{ self.live.map(|(live, _)| live.to_string()) }</span> }
    }

    fn badges(&self) -> Html {
        let finding = self.finding.iter().map(|(title, _)| ("badge status status-warning", title));
        let badges = finding.chain(self.tags.iter().map(|tag| ("badge tag", tag)));
        badges.map(|(class, text)| html! { <span {class}>{ text }</span> }).collect()
    }
}

impl Line {
    pub fn of(snapshot: &Snapshot, geometry: &Geometry, row: &Row) -> Line {
        let (document, listing) = (&snapshot.document, &snapshot.document.listing);
        let (group, is_loop) = (geometry.group(row.index).len(), geometry.is_folded_loop(row.index));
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
            reference: document.reference(row),
            repeats: if is_loop { 0 } else { group - 1 },
            folded: if is_loop { group } else { 0 },
            analysed: snapshot.study.is_open.then(|| Analysed::of(snapshot, row.index)),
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
pub fn label(document: &Document, offset: usize) -> Option<String> {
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
    let diagram = Diagram::of(instruction, &instruction.fields());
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
        line.analysed.as_ref().and_then(|own| Some(own.finding.clone()?.1)),
        line.origin.clone(),
    ];
    let remarks = remarks.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    let is_lit = line.analysed.as_ref().is_some_and(|own| !own.tags.is_empty());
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
            <div class={classes!("line", (line.is_filler || line.is_data).then_some("filler"), is_lit.then_some("lit"))}>
                <span class="address">{ &line.address }</span>
                { line.analysed.as_ref().map(Analysed::column) }
                <span class="words">{ words(instruction.bytes()) }</span>
                <code class="code">{ tokens(instruction, &branch) }</code>
                if let Some((name, offset)) = &line.reference {
                    <span class="reference branch" data-follow={offset.map(|offset| offset.to_string())}>{ format!("<{name}>") }</span>
                }
                if line.folded > 0 {
                    <span class="badge">{ format!("loop of {} folded", line.folded) }</span>
                }
                { line.analysed.as_ref().map(Analysed::badges) }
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
