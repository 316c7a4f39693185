//! The places where an analysis cannot know what happens.

use alloc::vec::Vec;

use super::finding::Unknown;
use super::graph::Graph;
use super::steps::{Step, Steps};
use crate::isa::effects::Flow;
use crate::isa::scheduling::Groups;

const FRAGMENT: &str = "No symbol says that a function starts here. Loads and hazards from before it are not known.";
const INDIRECT: &str = "This returns, or jumps to an address in a register. It is not followed.";
const CALL: &str = "The callee's use of registers is not known. It is taken to wait for all that is in flight, as the calling convention asks.";
const INDEXED: &str = "An index picks the register at run time, so other registers than those named may be in use.";
const INVALID: &str = "This is no instruction. What it does is not known.";
const LEAVES: &str = "The code goes on at an address where this function has no instruction. It is not followed there.";

pub(super) fn find(steps: &Steps, graph: &Graph, is_whole: bool) -> Vec<Unknown> {
    let those = |test: fn(&Step) -> bool| (0..steps.all.len()).filter(|&step| test(&steps.all[step])).collect();
    let leaving = (0..graph.blocks.len()).filter(|&block| !graph.blocks[block].exits.is_empty());
    let kinds: [(_, Vec<usize>, _); 6] = [
        ("fragment", (!is_whole).then_some(0).into_iter().collect(), FRAGMENT),
        ("indirect-jump", those(is_indirect), INDIRECT),
        ("call", those(|step| step.instruction.flow() == Some(Flow::Call)), CALL),
        ("indexed", those(|step| step.is_indexed || step.groups.any(Groups::INDEXING)), INDEXED),
        ("invalid", those(|step| step.class.is_none() && !step.is_data), INVALID),
        ("leaves", leaving.map(|block| graph.steps(block).end - 1).collect(), LEAVES),
    ];
    let unknown = |(code, steps, message): (_, Vec<usize>, _)| {
        Some(Unknown { code, row: graph.first_row + steps.first()?, count: steps.len(), message })
    };
    kinds.into_iter().filter_map(unknown).collect()
}

fn is_indirect(step: &Step) -> bool {
    matches!(step.instruction.flow(), Some(Flow::Jump | Flow::Branch)) && step.instruction.branch_distance().is_none()
}
