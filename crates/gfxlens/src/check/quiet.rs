//! The short way to know that an instruction is legal, which finds most of those that compilers write.

use crate::decode::Instruction;
use crate::isa::codes::OperandCode;
use crate::isa::form::{Form, Rules};
use crate::isa::plan::{INERT_KEY, KEYS, LITERAL_KEY, Row, Sorts, by_key, is_plain_literal, universal};
use crate::isa::processor::Feature;
use crate::isa::register::{Register, RegisterFile};

static SORTS: [Sorts; KEYS] = by_key!(sort);

const fn sort(key: usize) -> Sorts {
    let (row, count) = (Row::of(key), Row::of(key).count() as u16);
    let last = if key + count as usize <= KEYS { universal(key + count as usize - 1) } else { OperandCode::Reserved };
    match (universal(key), last) {
        _ if key == INERT_KEY => Sorts::INERT,
        _ if key == LITERAL_KEY => Sorts::LITERAL,
        (OperandCode::Integer(_), _) => Sorts::CONSTANT,
        (OperandCode::Float(_), _) if !matches!(row, Row::Single) => Sorts::CONSTANT,
        (OperandCode::Register(Register { file, number }), OperandCode::Register(last))
            if last.file as u8 == file as u8 =>
        {
            match (file, number.is_multiple_of(count)) {
                (RegisterFile::Vector, _) if count > 1 && number % 2 == 1 => Sorts::ODD_VGPR,
                (RegisterFile::Vector, _) => Sorts::VGPR,
                (RegisterFile::Scalar | RegisterFile::Vcc, true) => Sorts::SGPR,
                (RegisterFile::Exec, _) if number == 0 => Sorts::EXEC,
                _ => Sorts::NONE,
            }
        }
        _ => Sorts::NONE,
    }
}

impl Instruction {
    /// Whether it surely has no note. If not, only the long way can tell.
    #[inline(always)]
    pub(super) fn is_plainly_legal(&self) -> bool {
        let Some(form) = self.ops[0].form().filter(|_| self.is_known()) else { return false };
        form.plan().is_simple && form.plan().quiet.holds(&self.words) && self.has_plain_operands(form)
    }

    #[inline(always)]
    fn has_plain_operands(&self, form: &Form) -> bool {
        let (plan, mut found, mut scalars, mut misfits) = (form.plan(), Sorts::NONE, 0, 0);
        for direct in plan.directs() {
            let sort = SORTS[direct.key(&self.words, self.target.wave)];
            found = found.with(sort);
            scalars += u32::from(sort.any(direct.on_bus));
            misfits += u32::from(!sort.any(direct.takes));
        }
        let literal = self.words.word(plan.literal_index.into());
        misfits == 0
            && (scalars < 2
                || scalars == 2 && self.target.has(Feature::TWO_SCALARS) && !form.rules.any(Rules::ONE_SCALAR))
            && !(found.any(Sorts::ODD_VGPR) && self.target.has(Feature::ALIGNED_VGPRS))
            && (!found.any(Sorts::LITERAL) || is_plain_literal(literal) && self.length == 4 * plan.literal_index + 4)
    }
}

#[cfg(test)]
mod tests {
    use crate::Status;
    use crate::decode::quiet_cases;

    #[test]
    fn what_is_plainly_legal_has_no_note() {
        let plain = quiet_cases().filter(|case| case.is_plainly_legal());
        assert!(plain.inspect(|case| assert_eq!(case.notes(), [], "{:?}: {case}", case.target)).count() > 20_000);
        assert!(quiet_cases().filter(|case| case.status() == Status::Warning).count() > 20_000);
    }
}
