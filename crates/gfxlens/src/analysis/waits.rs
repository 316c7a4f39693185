//! Which operations are in flight at each instruction, which wait retires each, and which use comes too early.

use alloc::collections::BTreeSet;
use alloc::{format, vec, vec::Vec};

use super::finding::Finding;
use super::graph::{Direction, Graph};
use super::steps::{Step, Steps, Touch};
use crate::isa::effects::{Access, Class, Counter, Flow};
use crate::isa::register::{RegisterFile, Registers};
use crate::isa::scheduling::{Groups, waits};

/// No counter has more than six bits, so an operation with this many behind it is done.
const OLDEST: u8 = 64;
/// The most operations that are followed at once. It keeps the work linear.
const MOST_IN_FLIGHT: usize = 192;

/// Operations of one queue finish in the order of issue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Queue {
    counter: Counter,
    /// `None` for scalar memory and messages, which finish in any order.
    unit: Option<Unit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Unit {
    Memory,
    Lds,
    Gds,
    Export,
}

#[derive(Clone, Copy, PartialEq)]
struct InFlight {
    step: u32,
    queue: Queue,
    /// The fewest operations that its queue has had since, on any path.
    age: u8,
    /// Whether any register must be left alone until it is done.
    guards: bool,
}

impl InFlight {
    /// The largest count that a wait can leave and still retire it.
    fn allowed(self) -> u8 {
        if self.queue.unit.is_some() { self.age } else { 0 }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Waits {
    /// Each wait with an operation that it retires on some path, as steps.
    pub retirements: BTreeSet<(usize, usize)>,
    pub findings: Vec<Finding>,
}

pub(super) fn follow(steps: &Steps, graph: &Graph) -> Waits {
    let mut entering: Vec<Vec<InFlight>> = vec![vec![]; graph.blocks.len()];
    graph.settle(Direction::Forward, |block, again| {
        let mut flight = entering[block].clone();
        graph.steps(block).for_each(|step| advance(steps, step, &mut flight, None));
        for &next in &graph.blocks[block].successors {
            if merge(&mut entering[next], &flight) {
                again(next);
            }
        }
    });
    let mut found = Waits::default();
    for (block, mut flight) in entering.into_iter().enumerate() {
        graph.steps(block).for_each(|step| advance(steps, step, &mut flight, Some(&mut found)));
    }
    found
}

/// Returns whether `into` changed. Both are in order.
fn merge(into: &mut Vec<InFlight>, other: &[InFlight]) -> bool {
    let mut has_changed = false;
    for own in other {
        match into.binary_search_by_key(&(own.step, own.queue), |known| (known.step, known.queue)) {
            Ok(index) if into[index].age <= own.age => continue,
            Ok(index) => into[index].age = own.age,
            Err(index) => into.insert(index, *own),
        }
        has_changed = true;
    }
    has_changed
}

fn advance(steps: &Steps, index: usize, flight: &mut Vec<InFlight>, mut found: Option<&mut Waits>) {
    let step = &steps.all[index];
    for (counter, left) in limits(step) {
        let done = flight.extract_if(.., |own| own.queue.counter == counter && left <= own.allowed().into());
        done.for_each(|own| _ = found.as_mut().map(|found| found.retirements.insert((index, own.step as usize))));
    }
    let queues = queues(step);
    // One missing wait is one finding, so what follows is read as if it were there.
    while let Some((own, registers, touch)) = flight.iter().find_map(|own| conflict(steps, *own, index, queues.clone()))
    {
        flight.retain(|other| other.queue.counter != own.queue.counter || other.allowed() < own.allowed());
        let Some(found) = found.as_mut() else { continue };
        let (cause, verb) = (&steps.all[own.step as usize], if touch.is_input() { "read" } else { "overwritten" });
        let busy = if holds_sources(cause, own.queue) { "reading" } else { "loading" };
        let (mnemonic, counter) = (cause.instruction.mnemonic().unwrap_or_default(), own.queue.counter.name());
        let order = if own.queue.unit.is_none() { " Scalar loads return in any order." } else { "" };
        let (address, allowed) = (cause.address, own.allowed());
        let message = format!(
            "{registers} is {verb} while {mnemonic} at {address:#x} may still be {busy} it. Wait for {counter}({allowed}) first.{order}"
        );
        // Of several for one instruction and counter, the later one asks for more.
        found.findings.pop_if(|last| last.row == index && last.message.contains(counter));
        found.findings.push(Finding { code: "missing-wait", row: index, cause: own.step as usize, message });
    }
    for queue in queues {
        for own in flight.iter_mut().filter(|own| own.queue == queue && queue.unit.is_some()) {
            own.age += 1;
        }
        let guards = guarded(steps, index, queue).next().is_some();
        merge(flight, &[InFlight { step: index as u32, queue, age: 0, guards }]);
        flight.retain(|own| own.age < OLDEST);
    }
    while flight.len() > MOST_IN_FLIGHT {
        flight.remove(flight.iter().position(|own| !own.guards).unwrap_or(0));
    }
    // By the calling convention, a function starts by waiting for everything.
    if step.class == Some(Class::Control) && step.instruction.flow() == Some(Flow::Call) {
        flight.clear();
    }
}

/// Each counter that a step waits for, and how many may be left.
fn limits(step: &Step) -> impl Iterator<Item = (Counter, u32)> {
    let instruction = &step.instruction;
    let opcode = step.groups.any(Groups::WAITS).then(|| instruction.opcode()).flatten();
    opcode.into_iter().flat_map(|opcode| waits(opcode, instruction.target.processor())).filter_map(|wait| {
        let Some(field) = instruction.field_defs().find(|field| field.name.as_str() == wait.field) else {
            return Some((wait.counter, 0));
        };
        let all = (1u32 << field.bits().width().min(wait.width.into())) - 1;
        let left = instruction.words.read(&field.spans) >> wait.low & all;
        (left != all).then_some((wait.counter, left))
    })
}

fn queues(step: &Step) -> impl Iterator<Item = Queue> + Clone {
    let is_plain = matches!(step.class, None | Some(Class::ScalarAlu | Class::VectorAlu | Class::Matrix | Class::Wait));
    let counters = (!is_plain).then(|| step.instruction.raises().iter());
    counters.into_iter().flatten().filter_map(|counter| {
        let unit = match (step.class?, counter) {
            // A flat access may be to LDS, which only its address tells. It is followed as one to memory.
            (_, Counter::X) | (Class::VectorMemory, Counter::Lgkm | Counter::Ds) => return None,
            (Class::VectorMemory, _) => Some(Unit::Memory),
            (Class::Lds, _) if step.groups.any(Groups::GDS) => Some(Unit::Gds),
            (Class::Lds, _) => Some(Unit::Lds),
            (Class::Export, _) => Some(Unit::Export),
            _ => None,
        };
        Some(Queue { counter, unit })
    })
}

/// The export counter says when an export or a gfx6 store has read its data.
fn holds_sources(step: &Step, queue: Queue) -> bool {
    queue.counter == Counter::Exp && step.class != Some(Class::Lds)
}

/// The operands that an operation is busy with for as long as a queue has it.
fn guarded(steps: &Steps, index: usize, queue: Queue) -> impl Iterator<Item = &Touch> {
    let step = &steps.all[index];
    steps.touches(index).iter().filter(move |touch| match holds_sources(step, queue) {
        true => {
            touch.is_input()
                && touch.registers.file.is_per_lane()
                && (step.class == Some(Class::Export) || touch.place == Some(0))
        }
        // GDS raises the export counter too, but returns its data by the other one.
        false if queue.counter == Counter::Exp && step.instruction.raises().contains(Counter::Lgkm) => false,
        false => touch.access.writes() && touch.registers.file != RegisterFile::Scc,
    })
}

/// The registers of an operation in flight that a step must not use yet, with the step's operand.
fn conflict(
    steps: &Steps,
    own: InFlight,
    index: usize,
    mut queues: impl Iterator<Item = Queue>,
) -> Option<(InFlight, Registers, Touch)> {
    if !own.guards {
        return None;
    }
    let only_writes = holds_sources(&steps.all[own.step as usize], own.queue);
    let is_behind = own.queue.unit.is_some() && !only_writes && queues.any(|queue| queue == own.queue);
    guarded(steps, own.step as usize, own.queue).find_map(|held| {
        let touch = steps.touches(index).iter().find(|touch| {
            let matters = if touch.is_input() { !only_writes } else { !is_behind };
            // Which half a 16-bit load fills is not known here.
            touch.registers.overlaps(held.registers)
                && matters
                && !(touch.is_half && held.access == Access::PartialWrite)
        })?;
        Some((own, touch.registers.shared_with(held.registers), *touch))
    })
}
