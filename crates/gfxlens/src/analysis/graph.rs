//! Basic blocks, and the order in which to visit them.

use alloc::collections::BTreeSet;
use alloc::{vec, vec::Vec};
use core::ops::Range;

use super::steps::Steps;
use crate::isa::effects::Flow;

/// Instructions that run one after another. Only the first is branched to, and only the last branches.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Block {
    /// Its rows of the listing.
    pub rows: Range<usize>,
    /// The address of its first instruction.
    pub address: u64,
    /// Its length in bytes.
    pub size: usize,
    /// The blocks that can come next: the following one first, if it can.
    pub successors: Vec<usize>,
    /// The blocks that it can come after.
    pub predecessors: Vec<usize>,
    /// The addresses that it can go on at, and that no instruction of the function starts at.
    pub exits: Vec<u64>,
    /// The innermost loop that it is in.
    pub in_loop: Option<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Graph {
    pub blocks: Vec<Block>,
    /// The row of the first step.
    pub first_row: usize,
    /// Every block in reverse postorder: before its successors, but for the edges that close loops.
    pub order: Vec<usize>,
    /// For each block, the numbers that a depth-first search gives it and its descendants.
    pub subtrees: Vec<Range<usize>>,
}

impl Graph {
    pub fn new(steps: &Steps, first_row: usize) -> Graph {
        let all = &steps.all;
        let end_of = |step: usize| all[step].address.wrapping_add(all[step].instruction.size() as u64);
        // Addresses rise within a function, and can only wrap around.
        let step_at = |address: u64| {
            let from_start = |address: u64| address.wrapping_sub(all[0].address);
            all.binary_search_by_key(&from_start(address), |step| from_start(step.address))
                .ok()
                .filter(|&step| !all[step].is_data)
        };
        let target = |step: usize| {
            let distance =
                all[step].instruction.branch_distance().filter(|_| all[step].instruction.flow() != Some(Flow::Call))?;
            Some(all[step].address.wrapping_add_signed(distance.into()))
        };
        let mut starts = vec![false; all.len() + 1];
        for (index, step) in all.iter().enumerate() {
            starts[index] |= step.is_data;
            starts[index + 1] |=
                step.is_data || matches!(step.instruction.flow(), Some(Flow::Branch | Flow::Jump | Flow::End));
            target(index).and_then(step_at).into_iter().for_each(|step| starts[step] = true);
        }
        (starts[0], starts[all.len()]) = (true, true);
        let edges: Vec<usize> = (0..=all.len()).filter(|&step| starts[step]).collect();
        let spans: Vec<Range<usize>> =
            edges.windows(2).map(|pair| pair[0]..pair[1]).filter(|span| !all[span.start].is_data).collect();
        let block = |span: &Range<usize>| {
            let (last, mut successors, mut exits) = (span.end - 1, vec![], vec![]);
            let goes_on = !matches!(all[last].instruction.flow(), Some(Flow::Jump | Flow::End));
            let next = goes_on.then(|| end_of(last));
            for address in next.into_iter().chain(target(last).filter(|&address| Some(address) != next)) {
                match step_at(address) {
                    Some(step) => successors.push(spans.partition_point(|span| span.start < step)),
                    None => exits.push(address),
                }
            }
            let (rows, address) = (first_row + span.start..first_row + span.end, all[span.start].address);
            let size = end_of(last).wrapping_sub(address) as usize;
            Block { rows, address, size, successors, predecessors: vec![], exits, in_loop: None }
        };
        let mut blocks: Vec<Block> = spans.iter().map(block).collect();
        for index in 0..blocks.len() {
            for successor in blocks[index].successors.clone() {
                blocks[successor].predecessors.push(index);
            }
        }
        let (order, subtrees) = search(&blocks);
        Graph { blocks, first_row, order, subtrees }
    }

    pub fn steps(&self, block: usize) -> Range<usize> {
        self.blocks[block].rows.start - self.first_row..self.blocks[block].rows.end - self.first_row
    }

    pub fn block_of(&self, step: usize) -> Option<usize> {
        let index = self.blocks.partition_point(|block| block.rows.end <= self.first_row + step);
        self.blocks.get(index).filter(|block| block.rows.start <= self.first_row + step).map(|_| index)
    }

    /// The steps that can run directly after a step, or directly before it.
    pub fn neighbours(&self, step: usize, direction: Direction) -> impl Iterator<Item = usize> + '_ {
        let block = self.block_of(step);
        let own = block.map_or(0..0, |block| self.steps(block));
        let is_forward = direction == Direction::Forward;
        let inside = Some(if is_forward { step + 1 } else { step.wrapping_sub(1) }).filter(|next| own.contains(next));
        let block = block.filter(|_| inside.is_none()).map(|block| &self.blocks[block]);
        let others =
            block.into_iter().flat_map(move |own| if is_forward { &own.successors } else { &own.predecessors });
        inside.into_iter().chain(
            others.map(move |&other| if is_forward { self.steps(other).start } else { self.steps(other).end - 1 }),
        )
    }

    /// Visits every block, and again each one that a visit returns, until none is left.
    pub fn settle(&self, direction: Direction, mut visit: impl FnMut(usize, &mut dyn FnMut(usize))) {
        let mut order = self.order.clone();
        if direction == Direction::Backward {
            order.reverse();
        }
        let mut rank = vec![0; order.len()];
        order.iter().enumerate().for_each(|(place, &block)| rank[block] = place);
        // Each sweep goes on to the end before it starts again, so a loop is not walked once for each back edge.
        let (mut waiting, mut from): (BTreeSet<usize>, _) = ((0..order.len()).collect(), 0);
        while let Some(&place) = waiting.range(from..).next().or(waiting.first()) {
            waiting.remove(&place);
            from = place + 1;
            visit(order[place], &mut |block| _ = waiting.insert(rank[block]));
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Forward,
    Backward,
}

/// A depth-first search from the first block, and then from each that it did not reach.
fn search(blocks: &[Block]) -> (Vec<usize>, Vec<Range<usize>>) {
    let (mut subtrees, mut order, mut count) = (vec![0..0; blocks.len()], vec![], 0);
    for root in 0..blocks.len() {
        let mut stack = vec![(root, 0)];
        while let Some((block, edge)) = stack.pop() {
            if edge == 0 && !subtrees[block].is_empty() {
                continue;
            } else if edge == 0 {
                subtrees[block] = count..count + 1;
                count += 1;
            }
            if let Some(&next) = blocks[block].successors.get(edge) {
                stack.extend([(block, edge + 1), (next, 0)]);
            } else {
                subtrees[block].end = count;
                order.push(block);
            }
        }
    }
    order.reverse();
    (order, subtrees)
}
