//! Instructions that are closer together than GCN and CDNA allow.

use alloc::collections::BTreeMap;
use alloc::{format, string::String, vec, vec::Vec};

use super::finding::Finding;
use super::graph::{Direction, Graph};
use super::steps::{Step, Steps, Touch};
use crate::isa::effects::Access;
use crate::isa::processor::{Limit, Processor};
use crate::isa::register::{RegisterFile, Registers};
use crate::isa::scheduling::{Filter, Groups, HAZARDS, Hazard, Part, Side, passes};
use crate::operand::Operand;

/// The ids of the hardware registers MODE and TRAPSTS, and the bit of MODE that skips vector instructions.
const MODE: u8 = 1;
const TRAPSTS: u8 = 3;
const VSKIP: u8 = 28;
/// A matrix of 8-bit elements fills so many registers where a product takes several formats.
const WIDEST_MATRIX: u8 = 8;

/// The findings, with steps for rows.
pub(super) fn find(steps: &Steps, graph: &Graph, processor: Processor) -> Vec<Finding> {
    const { assert!(HAZARDS.len() <= u128::BITS as usize) };
    let rows: Vec<&Hazard> = HAZARDS.iter().filter(|hazard| hazard.processors.has(processor)).collect();
    if rows.is_empty() {
        return vec![];
    }
    let as_first = |step: usize| {
        let fits =
            |(_, row): &(usize, &&Hazard)| row.first.fits(steps.all[step].groups) && has_any(steps, step, &row.first);
        rows.iter().enumerate().filter(fits).fold(0u128, |mask, (bit, _)| mask | 1 << bit)
    };
    let firsts: Vec<u128> = (0..steps.all.len()).map(as_first).collect();
    // Most functions have no matrix product, and so need no long look back.
    let occurring = firsts.iter().fold(0, |all, own| all | own);
    let mut findings = vec![];
    for second in 0..steps.all.len() {
        let own = || {
            rows.iter()
                .enumerate()
                .filter(|(bit, row)| occurring >> bit & 1 == 1 && row.second.fits(steps.all[second].groups))
        };
        let (mask, reach) = own().fold((0u128, 0), |(mask, reach), (bit, row)| {
            (mask | 1 << bit, reach.max(row.states[3]).max(row.states[0]))
        });
        let mut worst: Option<(u8, usize, u8, Option<Registers>)> = None;
        for (first, between) in recent(steps, graph, second, reach) {
            for (_, row) in own().filter(|(bit, _)| (firsts[first] & mask) >> bit & 1 == 1) {
                let needed = row.states[column(steps, first, processor)];
                if needed > between + worst.map_or(0, |(missing, ..)| missing)
                    && let Some(shared) = link(steps, row, first, second)
                {
                    worst = Some((needed - between, first, needed, shared));
                }
            }
        }
        findings.extend(worst.map(|(missing, cause, needed, shared)| {
            let message = message(&steps.all[cause], &steps.all[second], shared, needed, missing);
            Finding { code: "hazard", row: second, cause, message }
        }));
    }
    findings
}

fn message(first: &Step, second: &Step, shared: Option<Registers>, needed: u8, missing: u8) -> String {
    let [one, other] = [first, second].map(|step| step.instruction.mnemonic().unwrap_or_default());
    let shared = shared.map_or(String::new(), |registers| format!(", with which it shares {registers}"));
    let (states, verb) = (if needed == 1 { "state" } else { "states" }, if missing == 1 { "is" } else { "are" });
    format!(
        "{other} needs {needed} wait {states} after {one} at {:#x}{shared}; {missing} {verb} missing.",
        first.address
    )
}

/// The steps that can run less than `reach` wait states before one, each with the fewest states between the two.
fn recent(steps: &Steps, graph: &Graph, from: usize, reach: u8) -> BTreeMap<usize, u8> {
    let (mut found, mut stack) = (BTreeMap::new(), vec![(from, 0)]);
    while let Some((later, between)) = stack.pop() {
        for step in graph.neighbours(later, Direction::Backward).filter(|_| between < reach) {
            if found.get(&step).is_none_or(|&known| between < known) {
                found.insert(step, between);
                stack.push((step, between + states(&steps.all[step])));
            }
        }
    }
    found
}

fn states(step: &Step) -> u8 {
    let longest = Limit::LONGEST_NOP.on(step.instruction.target.processor());
    1 + if step.groups.any(Groups::NOP) { (step.instruction.words.word(0) % longest) as u8 } else { 0 }
}

/// Which of a row's four numbers applies after a step.
fn column(steps: &Steps, step: usize, processor: Processor) -> usize {
    let opcode = steps.all[step].instruction.opcode().filter(|_| steps.all[step].groups.any(Groups::MATRIX));
    let Some([usual, wide]) = opcode.and_then(|opcode| passes(opcode, processor)) else { return 0 };
    let is_wide = registers(steps, step, Part::Ab, None).any(|own| own.count == WIDEST_MATRIX);
    (if is_wide { wide } else { usual }).ilog2() as usize - 1
}

/// `None` if a row does not tie two steps together, and otherwise the registers by which it does, if by any.
fn link(steps: &Steps, row: &Hazard, first: usize, second: usize) -> Option<Option<Registers>> {
    let (Some(own), Some(part), None) = (row.first.part, row.second.part, row.second.filter) else {
        return has_any(steps, second, &row.second).then_some(None);
    };
    if part == Part::Hwreg {
        let [a, b] = [first, second].map(|step| hardware_register(&steps.all[step]).map(|(id, _)| id));
        return (a == b).then_some(None);
    }
    let is_chained =
        part == Part::UnlessChained && steps.all[first].instruction.opcode() == steps.all[second].instruction.opcode();
    registers(steps, first, own, row.first.filter).find_map(|a| {
        let fits =
            |b: &Registers| a.overlaps(*b) && !matches!((part, a == *b), (Part::SameC, false) | (Part::OtherC, true));
        registers(steps, second, if is_chained { Part::Ab } else { part }, None)
            .find(fits)
            .map(|b| Some(a.shared_with(b)))
    })
}

fn has_any(steps: &Steps, step: usize, side: &Side) -> bool {
    match (side.part, side.filter) {
        (None, _) => true,
        (Some(Part::Hwreg), filter) => hardware_register(&steps.all[step]).is_some_and(|(id, bits)| match filter {
            Some(Filter::Mode) => id == MODE,
            Some(Filter::Trapsts) => id == TRAPSTS,
            Some(Filter::Vskip) => id == MODE && bits.contains(&VSKIP),
            _ => true,
        }),
        (Some(part), filter) => registers(steps, step, part, filter).next().is_some(),
    }
}

fn hardware_register(step: &Step) -> Option<(u8, core::ops::Range<u8>)> {
    step.instruction.operands().find_map(|used| match used.operand {
        Operand::HardwareRegister { id, offset, size, .. } => Some((id, offset..offset + size)),
        _ => None,
    })
}

fn registers(steps: &Steps, step: usize, part: Part, filter: Option<Filter>) -> impl Iterator<Item = Registers> {
    let touches = steps.touches(step);
    let is_source = |touch: &Touch| touch.is_input() && touch.place.is_some();
    // The result of an accumulating operation is its first operand. Elsewhere what is added is the third source.
    let addend = move || match touches.iter().any(|touch| touch.is_input() && touch.place == Some(0)) {
        true => Some(0),
        false => touches
            .iter()
            .filter(|touch| touch.access.writes())
            .filter_map(|touch| touch.place)
            .max()
            .map(|last| last + 3),
    };
    let is_part = move |touch: &&Touch| match part {
        Part::Writes => touch.access.writes(),
        Part::Reads => touch.is_input(),
        Part::Uses | Part::UnlessChained => true,
        Part::Sources => is_source(touch),
        Part::LastSource => touch.access == Access::Read && touch.place == Some(2),
        Part::Ab => is_source(touch) && touch.place != addend(),
        Part::C | Part::SameC | Part::OtherC => is_source(touch) && touch.place == addend(),
        Part::WideData => is_source(touch) && touch.registers.file.is_per_lane() && touch.registers.count > 2,
        Part::Hwreg => false,
    };
    touches
        .iter()
        .filter(is_part)
        .map(|touch| touch.registers)
        .filter(move |own| filter.is_none_or(|filter| passes_filter(filter, *own)))
}

fn passes_filter(filter: Filter, Registers { file, first, .. }: Registers) -> bool {
    match filter {
        Filter::Scalar => matches!(file, RegisterFile::Scalar | RegisterFile::Trap | RegisterFile::Vcc),
        Filter::Lanes => file.is_per_lane(),
        Filter::Vector => file == RegisterFile::Vector,
        Filter::Vcc => file == RegisterFile::Vcc,
        Filter::Exec => file == RegisterFile::Exec,
        Filter::M0 => file == RegisterFile::M0,
        Filter::Vccz => (file, first) == (RegisterFile::Status, 1),
        Filter::Execz => (file, first) == (RegisterFile::Status, 2),
        Filter::LdsDirect => file == RegisterFile::LdsDirect,
        Filter::Mode | Filter::Trapsts | Filter::Vskip => false,
    }
}
