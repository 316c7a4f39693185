//! The blocks in the order of the listing, with the edges that go back on the left and those that skip on the right.

use super::name_of;
use crate::session::Insight;
use crate::views::decode::arrows::Lanes;
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

/// From one block to the next, and where in a block an edge arrives and leaves, as in `study.css`.
const PITCH: i64 = 36;
const ARRIVES: i64 = 7;
const LEAVES: i64 = 19;

const MOST_LANES: usize = 10;
const MOST_BLOCKS: usize = 600;

#[derive(Properties, PartialEq)]
pub struct GraphProps {
    pub insight: Rc<Insight>,
    /// The one with the selected row.
    pub block: Option<usize>,
}

#[component]
pub fn Graph(GraphProps { insight, block }: &GraphProps) -> Html {
    let scroller = use_node_ref();
    use_effect_with((scroller.clone(), *block), |(scroller, block)| {
        if let Some((scroller, block)) = scroller.cast::<Element>().zip(*block) {
            let (top, room) = (block as i32 * PITCH as i32, scroller.client_height());
            if !(0..room - PITCH as i32).contains(&(top - scroller.scroll_top())) {
                scroller.set_scroll_top(top - room / 3);
            }
        }
    });
    let blocks = &insight.overview.blocks;
    if blocks.len() > MOST_BLOCKS {
        return html! { <p class="muted">{ "There are too many blocks to draw here. " }<code>{ "gfxlens analyze --format=dot" }</code>{ " writes their graph." }</p> };
    }
    let edges = blocks.iter().enumerate().flat_map(|(from, own)| own.successors.iter().map(move |&to| (from, to)));
    let mut edges: Vec<(usize, usize)> = edges.filter(|&(from, to)| to != from + 1).collect();
    edges.sort_by_cached_key(|(from, to)| from.abs_diff(*to));
    let side = |is_back: bool| {
        let mut lanes = Lanes::new(MOST_LANES);
        let arrows = edges.iter().filter(|(from, to)| (to <= from) == is_back).map(|&(from, to)| {
            let is_chosen = block.is_some_and(|block| block == from || block == to);
            lanes.arrow(from as i64 * PITCH + LEAVES, to as i64 * PITCH + ARRIVES, i64::MIN..i64::MAX, 0, is_chosen)
        });
        (arrows.collect::<Html>(), lanes.used())
    };
    let ((back, left), (forward, right)) = (side(true), side(false));
    let nodes = blocks.iter().enumerate().map(|(index, own)| {
        let next: Vec<String> = own.successors.iter().map(|&next| name_of(insight, blocks[next].rows.start)).collect();
        let title = if next.is_empty() { own.mix.clone() } else { format!("{}; then {}", own.mix, next.join(" or ")) };
        html! {
            <button
                type="button"
                class={classes!("block", own.successors.contains(&(index + 1)).then_some("falls"))}
                style={format!("--depth:{}", own.depth.min(4))}
                aria-current={(*block == Some(index)).then_some("true")}
                data-go={own.rows.start.to_string()}
                {title}
            >
                <b class="mono">{ name_of(insight, own.rows.start) }</b><span>{ &own.mix }</span>
            </button>
        }
    });
    html! {
        <div ref={scroller} class="graph" role="group" aria-label="Blocks">
            <div class="nodes" style={format!("--left:{left};--right:{right}")}>
                <div class="arrows back" aria-hidden="true">{ back }</div>
                <div class="arrows forward" aria-hidden="true">{ forward }</div>
                { nodes.collect::<Html>() }
            </div>
        </div>
    }
}
