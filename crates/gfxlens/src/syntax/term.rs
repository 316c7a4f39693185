//! Expressions as lists of terms in postfix order, and their values.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// What an expression comes to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Value {
    pub number: i64,
    /// 1 for an address, 0 for a plain number or for the distance between two labels.
    pub labels: i32,
    /// Of an address. The code is section 0.
    pub section: u32,
    /// It depends on where labels are.
    pub is_placed: bool,
    /// It is the address of a symbol that a linker may replace.
    pub is_global: bool,
    pub open: Open,
}

/// How much of a value is not known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Open {
    #[default]
    No,
    /// A symbol plus a number, which a linker can finish.
    Relocation,
    /// Anything else that has an undefined symbol in it.
    Undefined,
}

impl Value {
    pub fn plain(number: i64) -> Self {
        Self { number, ..Self::default() }
    }

    pub fn address(section: u32, offset: usize) -> Self {
        Self { labels: 1, section, is_placed: true, ..Self::plain(offset as i64) }
    }

    pub fn open(open: Open) -> Self {
        Self { open, ..Self::default() }
    }

    /// Whether it is a number that owes nothing to labels.
    pub fn is_plain(self) -> bool {
        self.open == Open::No && !self.is_placed
    }
}

/// The symbols that an expression can name.
pub(crate) trait Scope {
    /// `None` if it has not been defined so far.
    fn value(&self, name: &str) -> Result<Option<Value>, String>;

    /// What a symbol that comes later was in the pass before this one.
    fn foresee(&self, _name: &str) -> Option<Value> {
        None
    }
}

pub(crate) struct NoSymbols;

impl Scope for NoSymbols {
    fn value(&self, _: &str) -> Result<Option<Value>, String> {
        Ok(None)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    /// Subtracts too, from the 0 that stands before a sign.
    Negate,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    OrNot,
    Xor,
    Both,
    Either,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Max,
    AlignTo,
    /// A function that only a compiler's metadata uses, such as `occupancy`.
    Unsupported,
}

/// A sign is an operator with a constant: `-x` is `0 - x`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Term<S> {
    Number(i64),
    Symbol(S),
    /// `@rel32@lo` or the like, on the value before it.
    Relocated,
    Operator(Operator),
}

impl Operator {
    /// As in the GNU assembler, a comparison that holds is -1.
    fn on_numbers(self, a: i64, b: i64) -> Result<i64, String> {
        let shift = || u32::try_from(b).ok().filter(|b| *b < 64).ok_or_else(|| format!("a shift by {b} has no value"));
        Ok(match self {
            Self::Divide | Self::Remainder | Self::AlignTo if b == 0 => return Err("this divides by zero".into()),
            Self::Add => a.wrapping_add(b),
            Self::Subtract | Self::Negate => a.wrapping_sub(b),
            Self::Multiply => a.wrapping_mul(b),
            Self::Divide => a.wrapping_div(b),
            Self::Remainder => a.wrapping_rem(b),
            Self::ShiftLeft => a << shift()?,
            Self::ShiftRight => (a as u64 >> shift()?) as i64,
            Self::And => a & b,
            Self::Or => a | b,
            Self::OrNot => a | !b,
            Self::Xor => a ^ b,
            Self::Both => (a != 0 && b != 0).into(),
            Self::Either => (a != 0 || b != 0).into(),
            Self::Equal => -i64::from(a == b),
            Self::Unequal => -i64::from(a != b),
            Self::Less => -i64::from(a < b),
            Self::AtMost => -i64::from(a <= b),
            Self::Greater => -i64::from(a > b),
            Self::AtLeast => -i64::from(a >= b),
            Self::Max => a.max(b),
            Self::AlignTo => (a as u64).div_ceil(b as u64).wrapping_mul(b as u64) as i64,
            Self::Unsupported => return Err("of the functions, only max, or and alignto have a value here".into()),
        })
    }

    fn apply(self, a: Value, b: Value) -> Result<Value, String> {
        let is_apart = a.labels != 0 && b.labels != 0 && a.section != b.section;
        let labels = match (self, a.open, b.open) {
            (Self::Add, Open::No, Open::No) if !is_apart => a.labels.saturating_add(b.labels),
            (Self::Subtract | Self::Negate, Open::No, Open::No) if !is_apart => a.labels.saturating_sub(b.labels),
            (Self::Add | Self::Subtract, Open::No | Open::Relocation, Open::No)
            | (Self::Add, Open::No, Open::Relocation) => return Ok(Value::open(Open::Relocation)),
            (_, Open::No, Open::No) if a.labels == 0 && b.labels == 0 => 0,
            (_, Open::No, Open::No) => return Err("a label's address can only be added to or subtracted".into()),
            _ => return Ok(Value::open(Open::Undefined)),
        };
        let base = if a.labels == 0 { b } else { a };
        Ok(Value {
            number: self.on_numbers(a.number, b.number)?,
            labels,
            is_placed: a.is_placed || b.is_placed,
            ..base
        })
    }
}

/// Folds terms, as the parser makes them, into one result.
pub(crate) fn fold<S: Copy, T: Default>(
    terms: &[Term<S>],
    mut leaf: impl FnMut(Term<S>) -> Result<T, String>,
    join: impl Fn(Operator, T, T) -> Result<T, String>,
) -> Result<T, String> {
    if let [only] = terms {
        return leaf(*only);
    }
    let mut stack = Vec::new();
    for term in terms {
        let value = match *term {
            Term::Operator(operator) => {
                let (b, a) = (stack.pop().unwrap_or_default(), stack.pop().unwrap_or_default());
                join(operator, a, b)?
            }
            Term::Relocated => {
                stack.pop();
                leaf(*term)?
            }
            _ => leaf(*term)?,
        };
        stack.push(value);
    }
    Ok(stack.pop().unwrap_or_default())
}

pub(crate) fn evaluate<S: Copy>(
    terms: &[Term<S>],
    mut symbol: impl FnMut(S) -> Result<Option<Value>, String>,
) -> Result<Value, String> {
    let leaf = |term| match term {
        Term::Number(number) => Ok(Value::plain(number)),
        Term::Symbol(name) => Ok(symbol(name)?.unwrap_or(Value::open(Open::Relocation))),
        _ => Ok(Value::open(Open::Relocation)),
    };
    fold(terms, leaf, Operator::apply)
}
