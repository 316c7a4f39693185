//! Loops, their nesting, and what they are made of.

use alloc::{vec, vec::Vec};
use core::cmp::Reverse;
use core::fmt;
use core::ops::Range;

use super::graph::Graph;
use super::steps::{Step, Steps};
use crate::isa::effects::Class;

/// How many instructions there are of each class. It is displayed as `16 matrix, 9 lds`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mix([usize; Class::ALL.len()]);

impl Mix {
    pub(super) fn of(steps: &[Step]) -> Mix {
        let mut mix = Mix::default();
        steps.iter().filter_map(|step| step.class).for_each(|class| mix.0[class as usize] += 1);
        mix
    }

    /// The classes that occur, the most common first.
    pub fn classes(&self) -> Vec<(Class, usize)> {
        let mut classes: Vec<_> = Class::ALL.into_iter().zip(self.0).filter(|(_, count)| *count > 0).collect();
        classes.sort_by_key(|(_, count)| Reverse(*count));
        classes
    }

    /// All instructions together.
    pub fn total(&self) -> usize {
        self.0.iter().sum()
    }

    fn add(&mut self, other: Mix) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own += other);
    }
}

impl fmt::Display for Mix {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut classes = self.classes().into_iter().enumerate();
        classes.try_for_each(|(index, (class, count))| {
            write!(f, "{}{count} {}", if index == 0 { "" } else { ", " }, class.name())
        })
    }
}

/// Blocks that can run again. Its figures include the loops inside it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loop {
    /// The block that the back edges lead to.
    pub header: usize,
    /// The loop that it is directly inside.
    pub parent: Option<usize>,
    /// 1 for an outermost loop.
    pub depth: usize,
    /// From the first of its rows to the last. Blocks that are not its own can lie between.
    pub rows: Range<usize>,
    /// Its length in bytes.
    pub size: usize,
    /// Its instructions.
    pub mix: Mix,
}

/// Finds the loops, a loop before those inside it, and tells each block its own. One with several ways in has the
/// block that is reached first as its header.
pub(super) fn find(graph: &mut Graph, steps: &Steps) -> Vec<Loop> {
    let (blocks, subtrees) = (&graph.blocks, &graph.subtrees);
    let is_within = |header: usize, block: usize| subtrees[header].contains(&subtrees[block].start);
    let is_header = |&header: &usize| blocks[header].predecessors.iter().any(|&block| is_within(header, block));
    let mut headers: Vec<usize> = (0..blocks.len()).filter(is_header).collect();
    headers.sort_by_key(|&header| subtrees[header].start);
    // Inner loops come first here, and each is then merged into its header.
    let (mut merged, mut owner): (Vec<usize>, _) = ((0..blocks.len()).collect(), vec![None; blocks.len()]);
    let mut parents = vec![None; headers.len()];
    for (index, &header) in headers.iter().enumerate().rev() {
        owner[header] = Some(index);
        let mut stack = blocks[header].predecessors.clone();
        while let Some(mut block) = stack.pop() {
            while merged[block] != block {
                merged[block] = merged[merged[block]];
                block = merged[block];
            }
            if block != header && is_within(header, block) {
                merged[block] = header;
                match owner[block] {
                    Some(inner) => parents[inner] = Some(index),
                    None => owner[block] = Some(index),
                }
                stack.extend(&blocks[block].predecessors);
            }
        }
    }
    let mut loops: Vec<Loop> = vec![];
    for (header, parent) in headers.into_iter().zip(parents) {
        let depth = 1 + parent.map_or(0, |parent: usize| loops[parent].depth);
        loops.push(Loop { header, parent, depth, rows: blocks[header].rows.clone(), size: 0, mix: Mix::default() });
    }
    for (block, owner) in owner.into_iter().enumerate() {
        graph.blocks[block].in_loop = owner;
        let Some(owner) = owner else { continue };
        loops[owner].add(
            graph.blocks[block].rows.clone(),
            graph.blocks[block].size,
            Mix::of(&steps.all[graph.steps(block)]),
        );
    }
    for index in (0..loops.len()).rev() {
        if let Loop { parent: Some(parent), rows, size, mix, .. } = loops[index].clone() {
            loops[parent].add(rows, size, mix);
        }
    }
    loops
}

impl Loop {
    fn add(&mut self, rows: Range<usize>, size: usize, mix: Mix) {
        self.rows = self.rows.start.min(rows.start)..self.rows.end.max(rows.end);
        self.size += size;
        self.mix.add(mix);
    }
}
