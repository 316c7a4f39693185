//! The truth tables of `bitop3`, and formulas for them.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::decode::Instruction;
use crate::isa::slot::Kind;

/// What an instruction with `bitop3` does to each bit of its sources.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TruthTable {
    /// The text of its three sources. `v_dual_bitop2_b32` has two, and the third is 0.
    pub sources: Vec<String>,
    /// Bit 4·S0 + 2·S1 + S2 is the result for those bits of the sources.
    pub table: u8,
    /// The same as a short expression of S0, S1 and S2, in C's notation.
    pub formula: String,
}

impl Instruction {
    /// For `v_bitop3_b32` and its kin: the function that it computes.
    pub fn truth_table(&self) -> Option<TruthTable> {
        let site = self.sites().find(|site| self.is_known() && site.keyword() == "bitop3")?;
        let Kind::Number(number) = &site.slot.kind else { return None };
        let operands = self.sites_of(site.form).filter(|own| own.slot.is_operand() && !own.slot.is_result);
        let sources: Vec<String> = operands.map(|own| own.bare_text()).collect();
        let table = self.words.read(&number.field) as u8;
        let formula = formula(if sources.len() == 2 { without_third(table) } else { table });
        Some(TruthTable { sources, table, formula })
    }
}

/// With S2 at zero only the even bits of a table count.
pub(super) fn without_third(table: u8) -> u8 {
    (table & 0x55) * 3
}

/// A short expression in C's notation for a truth table whose bit 4·S0 + 2·S1 + S2 is the result.
pub(super) fn formula(table: u8) -> String {
    let nested = |table| Some(formula(table)).map(|text| if text.contains(' ') { format!("({text})") } else { text });
    let split_on = |(name, mask, shift): (&str, u8, u8)| {
        // The tables with this source clear and with it set.
        let (clear, set) = (table & !mask | (table & !mask) << shift, table & mask | (table & mask) >> shift);
        Some(match (clear, set) {
            _ if clear == set => return None,
            (0, 0xff) => name.into(),
            (0xff, 0) => format!("~{name}"),
            (0, _) => format!("{name} & {}", nested(set)?),
            (_, 0) => format!("~{name} & {}", nested(clear)?),
            (_, 0xff) => format!("{name} | {}", nested(clear)?),
            (0xff, _) => format!("~{name} | {}", nested(set)?),
            _ if clear == !set => format!("{name} ^ {}", nested(clear)?),
            _ => format!("({name} & {}) | (~{name} & {})", nested(set)?, nested(clear)?),
        })
    };
    let candidates = [("S0", 0xf0, 4), ("S1", 0xcc, 2), ("S2", 0xaa, 1)].into_iter().filter_map(split_on);
    candidates.min_by_key(String::len).unwrap_or_else(|| if table == 0 { "0" } else { "~0" }.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Evaluates one operand, with the usual tables of the three sources.
    fn operand(text: &mut &[u8]) -> u8 {
        let (first, rest) = text.split_first().unwrap();
        *text = rest;
        match first {
            b'~' => !operand(text),
            b'0' => 0,
            b'S' => [0xf0, 0xcc, 0xaa][usize::from(text.split_off_first().unwrap() - b'0')],
            _ => {
                let inner = expression(text);
                assert_eq!(text.split_off_first(), Some(&b')'));
                inner
            }
        }
    }

    fn expression(text: &mut &[u8]) -> u8 {
        let left = operand(text);
        let [b' ', operator, b' ', rest @ ..] = *text else { return left };
        *text = rest;
        match (operator, operand(text)) {
            (b'&', right) => left & right,
            (b'|', right) => left | right,
            (_, right) => left ^ right,
        }
    }

    #[test]
    fn each_formula_gives_back_its_table() {
        for table in 0..=255 {
            let text = formula(table);
            let mut rest = text.as_bytes();
            assert_eq!((expression(&mut rest), rest), (table, &[][..]), "{text}");
        }
        assert_eq!(formula(0x96), "S0 ^ (S1 ^ S2)");
    }
}
