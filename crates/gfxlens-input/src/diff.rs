//! Two builds of the same code, aligned.
//!
//! Instructions are compared by what they do. Addresses, the distances of branches and the constants of `s_getpc`
//! sequences make no difference, and a mnemonic that another generation renamed is the same.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use gfxlens::listing::{Listing, Row};
use gfxlens::{Opcode, Operand, RegisterFile, Registers, Status};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::open::Program;

/// Some rows of one build.
#[derive(Clone, Debug)]
pub struct Side<'a> {
    /// The build.
    pub program: &'a Program<'a>,
    /// Where the listing starts in its code.
    pub start: usize,
    /// The listing.
    pub listing: &'a Listing<'a>,
    /// The rows to compare, such as those of a function.
    pub rows: Range<usize>,
}

/// Something that is in both builds or in one, by its index in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pair {
    /// It is in the first and in the second.
    Same(usize, usize),
    /// Only the first has it.
    Removed(usize),
    /// Only the second has it.
    Added(usize),
}

impl Pair {
    /// Its index in the first build and in the second.
    pub fn indices(self) -> [Option<usize>; 2] {
        match self {
            Pair::Same(a, b) => [Some(a), Some(b)],
            Pair::Removed(a) => [Some(a), None],
            Pair::Added(b) => [None, Some(b)],
        }
    }
}

/// Pairs the functions of two builds by name. Where each build has just one, those two pair whatever their names.
pub fn pair_functions(a: &[Option<&str>], b: &[Option<&str>]) -> Vec<Pair> {
    if a.len() == 1 && b.len() == 1 {
        return vec![Pair::Same(0, 0)];
    }
    let mut free: HashMap<Option<&str>, VecDeque<usize>> = HashMap::new();
    b.iter().enumerate().for_each(|(index, name)| free.entry(*name).or_default().push_back(index));
    let pair = |(index, name)| match free.get_mut(name).and_then(VecDeque::pop_front) {
        Some(other) => Pair::Same(index, other),
        None => Pair::Removed(index),
    };
    let pairs: Vec<Pair> = a.iter().enumerate().map(pair).collect();
    let mut added: Vec<usize> = free.into_values().flatten().collect();
    added.sort_unstable();
    pairs.into_iter().chain(added.into_iter().map(Pair::Added)).collect()
}

/// Every row of both sides, in order. With `ignores_registers`, registers of one file and size are all alike.
pub fn align(a: &Side, b: &Side, ignores_registers: bool) -> Vec<Pair> {
    let mut numbers = HashMap::new();
    let [old, new] = [a, b].map(|side| {
        let number = |key| {
            let next = numbers.len();
            *numbers.entry(key).or_insert(next)
        };
        side.keys(ignores_registers).map(number).collect::<Vec<usize>>()
    });
    let mut pairs = vec![];
    for operation in capture_diff_slices(Algorithm::Myers, &old, &new) {
        let (tag, old, new) = operation.as_tag_tuple();
        let (old, new) = (old.map(|index| a.rows.start + index), new.map(|index| b.rows.start + index));
        match tag {
            DiffTag::Equal => pairs.extend(old.zip(new).map(|(a, b)| Pair::Same(a, b))),
            _ => pairs.extend(old.map(Pair::Removed).chain(new.map(Pair::Added))),
        }
    }
    part_branches(a, b, &pairs)
}

/// Two branches differ after all if they lead to rows that both builds have, and those are not the same row.
fn part_branches(a: &Side, b: &Side, pairs: &[Pair]) -> Vec<Pair> {
    let same = pairs.iter().filter_map(|pair| if let Pair::Same(a, b) = *pair { Some((a, b)) } else { None });
    let same: Vec<(usize, usize)> = same.collect();
    let (a_targets, b_targets) = (a.targets(), b.targets());
    let diverge = |old: usize, new: usize| {
        let old = same.binary_search_by_key(a_targets.get(&old)?, |pair| pair.0).ok()?;
        Some(old != same.binary_search_by_key(b_targets.get(&new)?, |pair| pair.1).ok()?)
    };
    let parted = |pair: &Pair| match *pair {
        Pair::Same(old, new) if diverge(old, new) == Some(true) => [Some(Pair::Removed(old)), Some(Pair::Added(new))],
        pair => [Some(pair), None],
    };
    pairs.iter().flat_map(parted).flatten().collect()
}

/// The ranges of `pairs` that hold the changes, each with up to `context` equal rows on each side.
pub fn hunks(pairs: &[Pair], context: usize) -> Vec<Range<usize>> {
    let mut hunks: Vec<Range<usize>> = vec![];
    for index in (0..pairs.len()).filter(|&index| !matches!(pairs[index], Pair::Same(..))) {
        let near = index.saturating_sub(context)..pairs.len().min((index + 1).saturating_add(context));
        match hunks.last_mut() {
            Some(last) if near.start <= last.end => last.end = near.end,
            _ => hunks.push(near),
        }
    }
    hunks
}

/// What an instruction is compared by.
#[derive(Default, PartialEq, Eq, Hash)]
struct Key {
    opcodes: Vec<Opcode>,
    encoding: Option<&'static str>,
    operands: Vec<Operand>,
    modifiers: Vec<(&'static str, Operand)>,
    reference: Option<String>,
    /// Of data, and of an instruction with bits that its operands do not carry.
    bytes: Vec<u8>,
}

impl Side<'_> {
    /// The row that each branch leads to.
    fn targets(&self) -> HashMap<usize, usize> {
        let target = |row: Row| Some((row.index, self.listing.index_at(self.listing.branch(&row)?.offset?)?));
        self.listing.rows(self.rows.clone()).filter_map(target).collect()
    }

    fn keys(&self, ignores_registers: bool) -> impl Iterator<Item = Key> {
        // Each `s_getpc` sequence under way: its registers and its end.
        let mut pointers: Vec<(Registers, usize)> = vec![];
        self.listing.rows(self.rows.clone()).map(move |row| {
            let instruction = &row.instruction;
            let result = instruction.operands().next().and_then(|own| own.operand.registers());
            pointers.retain(|(_, end)| row.offset < *end);
            let adds_address = pointers.iter().any(|(pair, _)| result.is_some_and(|own| own.overlaps(*pair)));
            pointers.extend(result.zip(self.listing.pointer(&row).map(|own| own.end)));
            let mut key = Key { opcodes: instruction.opcodes().collect(), ..Key::default() };
            for used in row.banked().operands().filter(|used| !used.is_implicit()) {
                match used.operand {
                    Operand::Branch(_) => {}
                    Operand::Constant { .. } if adds_address => {}
                    Operand::Registers { registers, modifiers, .. } if ignores_registers && is_numbered(registers) => {
                        let registers = Registers { first: 0, ..registers };
                        key.operands.push(Operand::Registers { registers, half: None, modifiers });
                    }
                    Operand::Address(address) if ignores_registers => {
                        key.operands.push(Operand::Immediate(address.parts().map(|part| i32::from(part.count)).sum()));
                    }
                    operand => key.operands.push(operand),
                }
            }
            key.modifiers = instruction.modifiers().map(|own| (own.name, own.value)).collect();
            key.encoding = instruction.encoding();
            key.reference = self.reference(&row);
            if key.opcodes.is_empty() || instruction.concern() != Status::Ok {
                key.bytes = instruction.bytes().into();
            }
            key
        })
    }

    /// The name of what a row refers to, without a distance that only says where a linker put it.
    fn reference(&self, row: &Row) -> Option<String> {
        let reference = self.program.reference(self.listing, self.start, row)?;
        let is_placed = reference.offset.is_some() || reference.name.starts_with('.');
        match reference.name.rsplit_once("+0x") {
            Some((name, _)) if is_placed => Some(name.into()),
            _ => Some(reference.name).filter(|name| !name.starts_with("0x")),
        }
    }
}

fn is_numbered(registers: Registers) -> bool {
    registers.file.is_per_lane() || registers.file == RegisterFile::Scalar
}
