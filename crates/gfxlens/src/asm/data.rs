//! The directives that make bytes: data, strings, fills and alignment.

use alloc::format;
use alloc::vec::Vec;

use super::fixups::{Hole, Use, fits};
use crate::syntax::cursor::{Cursor, Fault};
use crate::syntax::term::{Open, evaluate};

/// The most bytes that a source can make.
pub(super) const LIMIT: usize = 64 << 20;
pub(super) const TOO_LARGE: &str = "this would make the code larger than the limit of 64 MiB";
/// What LLVM pads code with when no value is given: `s_nop 0`, the same on every processor.
const NOP: u32 = 0xbf80_0000;

/// Appends a directive's bytes to a section; on a fault, the caller takes them back.
pub(super) struct Data<'a, 'b> {
    pub text: Cursor<'a>,
    pub bytes: &'b mut Vec<u8>,
    pub holes: Vec<Hole>,
    /// How long the section may become.
    pub room: usize,
}

impl Data<'_, '_> {
    /// `name` is in lower case, and starts at `at`. `None` if there is no such directive.
    pub fn directive(&mut self, name: &str, at: usize) -> Option<Result<(), Fault>> {
        let result = match name {
            ".byte" | ".dc.b" => self.list(|data| data.integer(1)),
            ".short" | ".hword" | ".2byte" | ".value" | ".dc" | ".dc.w" => self.list(|data| data.integer(2)),
            ".long" | ".int" | ".4byte" | ".dc.l" => self.list(|data| data.integer(4)),
            ".quad" | ".8byte" | ".dc.a" => self.list(|data| data.integer(8)),
            ".octa" => {
                self.list(|data| data.text.wide_integer().and_then(|own| data.repeat(at, &own.to_le_bytes(), 1)))
            }
            ".ds.b" | ".dcb.b" => self.block(1, at),
            ".ds" | ".ds.w" | ".dcb" | ".dcb.w" => self.block(2, at),
            ".ds.l" | ".dcb.l" => self.block(4, at),
            ".float" | ".single" | ".dc.s" => self.list(|data| data.float(4)),
            ".double" | ".dc.d" => self.list(|data| data.float(8)),
            ".ascii" => self.list(|data| data.string(&[])),
            ".asciz" | ".string" => self.list(|data| data.string(&[0])),
            ".uleb128" | ".sleb128" => self.list(|data| data.leb128(name == ".sleb128")),
            ".fill" | ".zero" | ".space" | ".skip" => self.fill(name == ".fill", at),
            ".org" | "." => self.origin(at),
            ".p2align" | ".p2alignw" | ".p2alignl" | ".align" | ".balign" | ".balignw" | ".balignl" => {
                self.align(name, at)
            }
            ".incbin" => {
                Err(Fault { at, message: ".incbin is not supported; write the bytes with .byte or .long".into() })
            }
            _ => return None,
        };
        Some(result.and_then(|()| self.text.expect_end()))
    }

    fn list(&mut self, item: impl Fn(&mut Self) -> Result<(), Fault>) -> Result<(), Fault> {
        let mut has_more = !self.text.rest().is_empty();
        while has_more {
            item(self)?;
            has_more = self.text.eat(',');
        }
        Ok(())
    }

    fn integer(&mut self, size: usize) -> Result<(), Fault> {
        let at = self.text.start();
        let number = self.text.now_or_late()?.unwrap_or(0);
        if !fits(number, size) {
            return Err(Fault {
                at,
                message: format!("{number} is out of range: it does not fit in {} bits", 8 * size),
            });
        }
        let hole = Hole { used_as: Use::Data, offset: self.bytes.len(), size, at };
        self.holes.extend(self.text.late.take().map(|_| hole));
        self.repeat(at, &number.to_le_bytes()[..size], 1)
    }

    fn float(&mut self, size: usize) -> Result<(), Fault> {
        let at = self.text.start();
        let fault = || Fault { at, message: "expected a floating-point number".into() };
        let hex = self.text.float();
        let text = match hex {
            Some(_) => self.text.since(at),
            None => self.text.take_while(|byte| byte.is_ascii_alphanumeric() || b"+-".contains(&byte)),
        };
        // Rounding the digits to a double first could round a float twice.
        let (single, double) = (text.parse().ok().or(hex.map(|own| own as f32)), text.parse().ok().or(hex));
        let bits = if size == 4 { single.map(|own: f32| own.to_bits().into()) } else { double.map(f64::to_bits) };
        // LLVM's NaN has every bit of its fraction set.
        let nan = if double.is_some_and(f64::is_nan) { u64::MAX >> (65 - 8 * size) } else { 0 };
        self.repeat(at, &(bits.ok_or_else(fault)? | nan).to_le_bytes()[..size], 1)
    }

    fn string(&mut self, end: &[u8]) -> Result<(), Fault> {
        let (at, mut bytes) = (self.text.start(), self.text.string()?);
        while end.is_empty() && self.text.rest().starts_with('"') {
            bytes.extend(self.text.string()?);
        }
        bytes.extend_from_slice(end);
        self.repeat(at, &bytes, 1)
    }

    fn leb128(&mut self, is_signed: bool) -> Result<(), Fault> {
        let (at, number) = (self.text.start(), self.text.settled()?);
        let mut rest = if is_signed { i128::from(number) } else { i128::from(number as u64) };
        loop {
            let is_last = if is_signed { (-64..64).contains(&rest) } else { rest < 128 };
            self.repeat(at, &[rest as u8 & 0x7f | u8::from(!is_last) << 7], 1)?;
            if is_last {
                return Ok(());
            }
            rest >>= 7;
        }
    }

    /// The number after a comma, if there is one.
    fn optional(&mut self) -> Result<Option<i64>, Fault> {
        let is_there = self.text.eat(',') && !self.text.rest().starts_with(',') && !self.text.rest().is_empty();
        is_there.then(|| self.text.integer(false)).transpose()
    }

    fn fill(&mut self, has_size: bool, at: usize) -> Result<(), Fault> {
        // As in LLVM, `.fill` makes nothing of a negative count.
        let count = self.text.integer_in(if has_size { i64::MIN } else { 0 }..=i64::MAX)?.max(0);
        let size = if has_size && self.text.eat(',') { self.text.integer_in(0..=8)? as usize } else { 1 };
        // As in LLVM, the pattern has 32 bits at most.
        let pattern = u64::from(self.optional()?.unwrap_or(0) as u32);
        self.repeat(at, &pattern.to_le_bytes()[..size], count.try_into().unwrap_or(usize::MAX))
    }

    fn block(&mut self, size: usize, at: usize) -> Result<(), Fault> {
        let (count, value) = (self.text.integer_in(0..=i64::MAX)?, self.optional()?.unwrap_or(0));
        self.repeat(at, &value.to_le_bytes()[..size], count.try_into().unwrap_or(usize::MAX))
    }

    fn origin(&mut self, at: usize) -> Result<(), Fault> {
        let (terms, scope) = (self.text.terms()?, self.text.scope);
        let fault = |message| Fault { at, message };
        let place = evaluate(&terms, |name| scope.value(name)).map_err(fault)?;
        if place.open != Open::No || !(0..=1).contains(&place.labels) {
            return Err(fault("this needs a place that is known before this line".into()));
        }
        let gap = usize::try_from(place.number).ok().and_then(|place| place.checked_sub(self.bytes.len()));
        let gap = gap.ok_or_else(|| {
            fault(format!("this cannot go back from offset {} to {}", self.bytes.len(), place.number))
        })?;
        let value = self.optional()?.unwrap_or(0);
        self.repeat(at, &[value as u8], gap)
    }

    fn align(&mut self, name: &str, at: usize) -> Result<(), Fault> {
        let boundary: usize = if name.starts_with(".p2") {
            1 << self.text.integer_in(0..=26)?
        } else {
            self.text.integer_in(0..=LIMIT as i64)?.max(1) as usize
        };
        if !boundary.is_power_of_two() {
            return Err(Fault { at, message: format!("an alignment is a power of two, and {boundary} is not") });
        }
        let size = [('l', 4), ('w', 2)].into_iter().find(|(end, _)| name.ends_with(*end)).map_or(1, |(_, size)| size);
        let value = self.optional()?;
        let most = self.optional()?.filter(|most| *most > 0).unwrap_or(i64::MAX);
        let length = self.bytes.len();
        let gap = Some(length.next_multiple_of(boundary) - length).filter(|gap| *gap as i64 <= most).unwrap_or(0);
        let (value, size) = value.map_or((NOP.into(), 4), |value| (value, size));
        self.repeat(at, &[0], gap % size)?;
        self.repeat(at, &value.to_le_bytes()[..size], gap / size)
    }

    fn repeat(&mut self, at: usize, pattern: &[u8], count: usize) -> Result<(), Fault> {
        let size = pattern.len().saturating_mul(count);
        if size > self.room.saturating_sub(self.bytes.len()) {
            return Err(Fault { at, message: TOO_LARGE.into() });
        }
        self.bytes.extend(pattern.iter().cycle().take(size));
        Ok(())
    }
}
