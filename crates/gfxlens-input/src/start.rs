//! Does a window of code start inside an instruction?
//!
//! The second dword of most instructions decodes as a legal one of its own, after which the decoder falls into step.
//! Faults alone therefore seldom show such a phantom. What does is that it is a stranger to the code after it.

use std::ops::RangeInclusive;

use gfxlens::listing::Code;
use gfxlens::{Instruction, RegisterFile, RegisterList, Registers, Status, Target};

const ADVICE: &str = " Try --start=";
/// The instructions that the first is compared with: enough to have habits, and no more than its neighbourhood.
const NEIGHBOURS: RangeInclusive<usize> = 3..=24;
/// The signs that make a phantom. In compiled code, about one real first instruction in 500 has as many.
const ENOUGH_SIGNS: usize = 3;
/// On every generation, the dwords below this are VOP2, which takes nearly any bits.
const FIRST_AFTER_VOP2: u32 = 0x7c00_0000;
/// Second dwords mostly have registers or an offset, and no modifiers in their top bits.
const LOW_DWORD: u32 = 0x0a00_0000;
/// Few programs use a register this high, and those that do use its neighbours too.
const HIGH_REGISTER: u16 = 96;

/// A remark on code whose first dwords seem to be the end of an instruction. `start` is where the user had it start.
pub(crate) fn remark(code: &Code, target: Target, start: u64) -> Option<String> {
    // A label or a bracket says where instructions start.
    if code.symbols.first().is_some_and(|symbol| symbol.offset == 0) || !code.boundaries.is_empty() {
        return None;
    }
    let bytes = &code.bytes[code.regions.first()?.bytes.clone()];
    let skipped =
        [0, 4].into_iter().take_while(|&at| bytes.get(at..).is_some_and(|rest| is_phantom(rest, target))).count();
    let subject = match skipped {
        0 => return None,
        1 => "dword is",
        _ => "two dwords are",
    };
    let later = start.saturating_add(4 * skipped as u64);
    Some(format!(
        "The first {subject} unlike the code that follows, and may be the end of an earlier instruction.{ADVICE}{later}."
    ))
}

/// A remark without its closing "Try --start=…", and the start that this names.
pub fn split_start(remark: &str) -> (&str, Option<u64>) {
    let split = || {
        let (sentence, number) = remark.strip_suffix('.')?.rsplit_once(ADVICE)?;
        Some((sentence, Some(number.parse().ok()?)))
    };
    split().unwrap_or((remark, None))
}

fn is_phantom(bytes: &[u8], target: Target) -> bool {
    let (Some(first), Some((head, after))) = (target.decode(bytes), bytes.split_first_chunk::<4>()) else {
        return false;
    };
    let rest: Vec<Instruction> = target.disassemble(after).take(*NEIGHBOURS.end()).collect();
    // The window may end inside an instruction too, and the third dword of one may follow its second.
    let inner = rest.get(1..rest.len().saturating_sub(1)).unwrap_or_default();
    let faults = inner.iter().filter(|instruction| instruction.status() >= Status::Warning).count();
    let is_padding = after.starts_with(head) && after[4..].starts_with(head);
    if rest.len() < *NEIGHBOURS.start() || 8 * faults > inner.len() || is_padding {
        return false;
    }
    let word = u32::from_le_bytes(*head);
    let is_faulty = first.status() != Status::Ok;
    let used: Vec<Registers> = rest.iter().flat_map(registers).collect();
    let is_unused = |own: &Registers| !used.iter().any(|&other| own.overlaps(other));
    let signs = [
        (1, word < LOW_DWORD),
        (1, head.iter().filter(|&&byte| byte == 0).count() >= 2),
        (1, rest.iter().all(|other| other.mnemonic() != first.mnemonic())),
        (1, rest.iter().flat_map(|other| other.words().skip(1)).any(|tail| tail >> 25 == word >> 25)),
        (1, allocated(first.writes()).iter().any(is_unused)),
        (2, registers(&first).iter().any(|own| own.first >= HIGH_REGISTER && is_unused(own))),
        (1, is_faulty),
    ];
    let count: usize = signs.into_iter().filter(|&(_, applies)| applies).map(|(weight, _)| weight).sum();
    // A faulty instruction of two dwords is what people ask about; it is a phantom only if its second starts a real one.
    let is_in_step = first.size() == 4 || (rest[0].status() == Status::Ok && !is_low(&rest[0]));
    (word < FIRST_AFTER_VOP2 || is_faulty) && is_in_step && count >= ENOUGH_SIGNS
}

fn is_low(instruction: &Instruction) -> bool {
    instruction.words().next().is_some_and(|word| word < LOW_DWORD)
}

/// The registers of a list that a compiler allocates, and so not `vcc`, `exec` and the like.
fn allocated(list: RegisterList) -> Vec<Registers> {
    let is_allocated = |range: &&Registers| matches!(range.file, RegisterFile::Vector | RegisterFile::Scalar);
    list.ranges().iter().filter(is_allocated).copied().collect()
}

fn registers(instruction: &Instruction) -> Vec<Registers> {
    [allocated(instruction.reads()), allocated(instruction.writes())].concat()
}
