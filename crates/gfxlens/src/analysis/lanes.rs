//! Where EXEC is known to be what it was at the start, so that a write reaches every lane that matters.

use alloc::{vec, vec::Vec};

use super::graph::{Direction, Graph};
use super::steps::Steps;
use crate::isa::register::{Register, RegisterFile};
use crate::isa::scheduling::Groups;

/// A block that is visited more often than this gives up on knowing its mask.
const MOST_VISITS: u8 = 8;

/// Compilers narrow EXEC, keep the missing lanes in a scalar register, and OR them back in. Only the outermost such
/// region is followed.
#[derive(Clone, Copy, Default, PartialEq)]
struct Mask {
    is_partial: bool,
    /// The register that makes it whole again.
    saved: Option<Register>,
}

const UNKNOWN: Mask = Mask { is_partial: true, saved: None };

impl Mask {
    fn join(self, other: Mask) -> Mask {
        match (self.is_partial, other.is_partial) {
            _ if self == other => self,
            (true, false) => self,
            (false, true) => other,
            (is_partial, _) => Mask { is_partial, saved: None },
        }
    }

    fn after(self, steps: &Steps, step: usize) -> Mask {
        let touches = steps.touches(step);
        let scalars = touches.iter().filter(|touch| {
            touch.place.is_some() && matches!(touch.registers.file, RegisterFile::Scalar | RegisterFile::Vcc)
        });
        let result = || scalars.clone().find(|touch| touch.access.writes()).map(|touch| touch.registers.start());
        let mut sources = scalars.clone().filter(|touch| touch.is_input()).map(|touch| touch.registers.start());
        let groups = steps.all[step].groups;
        let reads_exec = || touches.iter().any(|touch| touch.is_input() && touch.registers.file == RegisterFile::Exec);
        let reads_saved = sources.clone().any(|source| Some(source) == self.saved);
        if !steps.writes_exec(step) {
            let copies = groups.any(Groups::SALU)
                && reads_exec()
                && (reads_saved || !self.is_partial && sources.next().is_none());
            let is_lost = || {
                self.saved
                    .is_some_and(|saved| steps.access(step, saved).is_some_and(|own| own.writes() && !own.reads()))
            };
            return Mask { saved: if copies { result() } else { self.saved.filter(|_| !is_lost()) }, ..self };
        }
        match (self.is_partial, groups.any(Groups::SALU)) {
            _ if reads_saved && groups.any(Groups::RESTORES_EXEC) => Mask::default(),
            (true, _) if reads_saved => Mask { saved: result().or(self.saved), ..self },
            (true, _) => self,
            (false, true) => Mask { is_partial: true, saved: result().or(self.saved).or(sources.next()) },
            (false, false) => Mask { is_partial: true, ..self },
        }
    }
}

/// For each step, whether lanes may be switched off that were on at the start.
pub(super) fn partial_steps(steps: &Steps, graph: &Graph) -> Vec<bool> {
    let mut partial = vec![false; steps.all.len()];
    let (mut outs, mut visits) = (vec![None; graph.blocks.len()], vec![0u8; graph.blocks.len()]);
    graph.settle(Direction::Forward, |block, again| {
        visits[block] = visits[block].saturating_add(1);
        let known = graph.blocks[block].predecessors.iter().filter_map(|&other| outs[other]);
        let joined = known.chain((block == 0).then(Mask::default)).reduce(Mask::join).unwrap_or_default();
        let mut mask = if visits[block] > MOST_VISITS { UNKNOWN } else { joined };
        for step in graph.steps(block) {
            partial[step] = mask.is_partial;
            mask = mask.after(steps, step);
        }
        if outs[block].replace(mask) != Some(mask) {
            graph.blocks[block].successors.iter().for_each(|&next| again(next));
        }
    });
    partial
}

/// Whether a step can switch lanes on.
pub(super) fn widens(steps: &Steps, step: usize) -> bool {
    steps.writes_exec(step) && !steps.all[step].groups.any(Groups::NARROWS_EXEC)
}
