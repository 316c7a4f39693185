//! What a whole function does: its blocks and loops, its live registers, its waits and its hazards.
//!
//! ```
//! use gfxlens::analysis::{Analysis, functions};
//! use gfxlens::listing::{Code, Listing};
//!
//! let target = gfxlens::Target::parse("gfx942")?;
//! let code = target.assemble("global_load_dword v2, v[0:1], off\n v_mov_b32 v3, v2\n s_endpgm").bytes;
//! let listing = Listing::new(Code::new(code, 0), target);
//! let analysis = Analysis::new(&listing, &functions(&listing)[0]);
//! let finding = &analysis.findings()[0];
//! assert_eq!((finding.code, finding.row, finding.cause), ("missing-wait", 1, 0));
//! # Ok::<(), gfxlens::TargetError>(())
//! ```
//!
//! Instructions are named by their rows of the listing. `docs/analysis.md` says what is assumed.

mod finding;
mod functions;
mod graph;
mod hazards;
mod lanes;
mod liveness;
mod loops;
mod steps;
mod unknowns;
mod waits;

use alloc::vec::Vec;

pub use finding::{Finding, Unknown};
pub use functions::{Function, functions};
pub use graph::Block;
pub use loops::{Loop, Mix};

use crate::isa::processor::Feature;
use crate::listing::Listing;
use crate::{Access, Register, RegisterFile, Target};
use graph::Graph;
use liveness::Flows;
use steps::Steps;

/// The analysis of one function. Making it takes time in proportion to the function's length.
#[derive(Clone, Debug)]
pub struct Analysis {
    function: Function,
    target: Target,
    steps: Steps,
    graph: Graph,
    loops: Vec<Loop>,
    partial: Vec<bool>,
    live: Vec<u16>,
    /// Each wait with an operation that it retires, as steps and in order.
    retirements: Vec<(usize, usize)>,
    findings: Vec<Finding>,
}

impl Analysis {
    /// Analyses one of the listing's [`functions`].
    pub fn new(listing: &Listing, function: &Function) -> Analysis {
        let (steps, first) = (Steps::new(listing, function.rows.clone()), function.rows.start);
        let target = steps.all.first().map_or(listing.target(), |step| step.instruction.target());
        let mut graph = Graph::new(&steps, first);
        let loops = loops::find(&mut graph, &steps);
        let partial = lanes::partial_steps(&steps, &graph);
        let live = Flows { steps: &steps, graph: &graph, partial: &partial }.live_counts();
        let waits::Waits { retirements, mut findings } = waits::follow(&steps, &graph);
        findings.extend(hazards::find(&steps, &graph, target.processor()));
        findings.iter_mut().for_each(|own| (own.row, own.cause) = (first + own.row, first + own.cause));
        findings.sort_by_key(|finding| finding.row);
        let (function, retirements) = (function.clone(), retirements.into_iter().collect());
        Analysis { function, target, steps, graph, loops, partial, live, retirements, findings }
    }

    /// What was analysed.
    pub fn function(&self) -> &Function {
        &self.function
    }

    /// The target, with the function's own wave size.
    pub fn target(&self) -> Target {
        self.target
    }

    /// The address of one of its rows.
    pub fn address(&self, row: usize) -> Option<u64> {
        Some(self.steps.all[self.step(row)?].address)
    }

    /// The blocks, in the order of their addresses.
    pub fn blocks(&self) -> &[Block] {
        &self.graph.blocks
    }

    /// The index of the block that holds a row.
    pub fn block_of(&self, row: usize) -> Option<usize> {
        self.graph.block_of(self.step(row)?)
    }

    /// The loops, each before those inside it.
    pub fn loops(&self) -> &[Loop] {
        &self.loops
    }

    /// How many loops a block is in.
    pub fn depth(&self, block: &Block) -> usize {
        block.in_loop.map_or(0, |index| self.loops[index].depth)
    }

    /// The instructions of the whole function, by class.
    pub fn mix(&self) -> Mix {
        Mix::of(&self.steps.all)
    }

    /// The same for one of its blocks.
    pub fn mix_of(&self, block: &Block) -> Mix {
        let first = self.function.rows.start;
        Mix::of(&self.steps.all[block.rows.start - first..block.rows.end - first])
    }

    /// The missing waits and the hazards, in order.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Whether hazards are looked for on this processor.
    pub fn checks_hazards(&self) -> bool {
        self.target.has(Feature::MANUAL_HAZARDS)
    }

    /// Each kind of place where the analysis cannot know what happens.
    pub fn unknowns(&self) -> Vec<Unknown> {
        unknowns::find(&self.steps, &self.graph, self.function.name.is_some())
    }

    /// One more than the highest number that the code names in a file.
    pub fn registers(&self, file: RegisterFile) -> u32 {
        self.steps.extent(file)
    }

    /// How many VGPRs and accumulator registers hold a value that is still needed, just before a row.
    pub fn live(&self, row: usize) -> Option<u32> {
        Some(self.live[self.step(row)?].into())
    }

    /// The first row with the most [live](Self::live) registers, and their number.
    pub fn peak(&self) -> (usize, u32) {
        let most = self.live.iter().max().unwrap_or(&0);
        (self.function.rows.start + self.live.iter().position(|own| own == most).unwrap_or(0), (*most).into())
    }

    /// Every row that reads or writes a register, alone or in a tuple.
    pub fn accesses(&self, register: Register) -> Vec<(usize, Access)> {
        self.function
            .rows
            .clone()
            .enumerate()
            .filter_map(|(step, row)| Some((row, self.steps.access(step, register)?)))
            .collect()
    }

    /// The rows whose write of a register can be what it holds just before a row.
    pub fn definitions(&self, row: usize, register: Register) -> Vec<usize> {
        self.rows(self.step(row).into_iter().flat_map(|step| self.flows().definitions(step, register)))
    }

    /// The rows that can read what a register holds just after a row.
    pub fn uses(&self, row: usize, register: Register) -> Vec<usize> {
        self.rows(self.step(row).into_iter().flat_map(|step| self.flows().uses(step, register)))
    }

    /// The operations that a wait retires, on any path to it.
    pub fn retired_by(&self, row: usize) -> Vec<usize> {
        let Some(step) = self.step(row) else { return Vec::new() };
        let from = &self.retirements[self.retirements.partition_point(|(wait, _)| *wait < step)..];
        self.rows(from.iter().take_while(|(wait, _)| *wait == step).map(|(_, operation)| *operation))
    }

    /// The waits that retire an operation: the first on each path from it.
    pub fn waits_for(&self, row: usize) -> Vec<usize> {
        self.rows(
            self.retirements.iter().filter(|(_, operation)| Some(*operation) == self.step(row)).map(|(wait, _)| *wait),
        )
    }

    fn step(&self, row: usize) -> Option<usize> {
        row.checked_sub(self.function.rows.start).filter(|&step| step < self.steps.all.len())
    }

    fn rows(&self, steps: impl Iterator<Item = usize>) -> Vec<usize> {
        steps.map(|step| self.function.rows.start + step).collect()
    }

    fn flows(&self) -> Flows<'_> {
        Flows { steps: &self.steps, graph: &self.graph, partial: &self.partial }
    }
}
