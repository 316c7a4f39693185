//! Registers, by file and number.

use core::fmt;

use super::pool::{Gloss, Text};
use super::slot::Classes;

tables!(registers);

/// A kind of register. The numbers in each count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum RegisterFile {
    /// `v0` and up: a value for each lane.
    Vector,
    /// `a0` and up, on CDNA.
    Accumulator,
    /// `s0` and up: one value for the wave.
    Scalar,
    /// `ttmp0` and up, the trap handler's.
    Trap,
    /// `vcc_lo` and `vcc_hi`.
    Vcc,
    /// `exec_lo` and `exec_hi`.
    Exec,
    /// The scalar condition code, which is `src_scc` as an operand.
    Scc,
    /// `m0`.
    M0,
    /// `flat_scratch_lo` and `flat_scratch_hi`.
    FlatScratch,
    /// `xnack_mask_lo` and `xnack_mask_hi`.
    XnackMask,
    /// `tba_lo` and `tba_hi`.
    TrapBase,
    /// `tma_lo` and `tma_hi`.
    TrapMemory,
    /// `null`, of any size.
    Null,
    /// Read-only: `src_shared_base`, `src_shared_limit`, `src_private_base` and `src_private_limit`.
    Aperture,
    /// Read-only: `src_flat_scratch_base_lo` and `src_flat_scratch_base_hi`.
    ScratchBase,
    /// Read-only: `src_pops_exiting_wave_id`, `src_vccz` and `src_execz`.
    Status,
    /// `src_lds_direct`, which reads LDS at the address in M0.
    LdsDirect,
}

impl RegisterFile {
    /// The variant's name in lower case, with hyphens.
    pub fn name(self) -> &'static str {
        let names = [
            "vector",
            "accumulator",
            "scalar",
            "trap",
            "vcc",
            "exec",
            "scc",
            "m0",
            "flat-scratch",
            "xnack-mask",
            "trap-base",
            "trap-memory",
            "null",
            "aperture",
            "scratch-base",
            "status",
            "lds-direct",
        ];
        names[self as usize]
    }

    /// What comes before the number, in the files whose registers have no names of their own.
    pub const fn prefix(self) -> Option<&'static str> {
        match self {
            Self::Vector => Some("v"),
            Self::Accumulator => Some("a"),
            Self::Scalar => Some("s"),
            Self::Trap => Some("ttmp"),
            _ => None,
        }
    }

    /// Whether its registers hold a value for each lane.
    #[inline]
    pub fn is_per_lane(self) -> bool {
        matches!(self, Self::Vector | Self::Accumulator)
    }

    /// The class that a slot needs in order to take one of them.
    #[inline]
    pub(crate) fn class(self) -> Classes {
        match self {
            Self::Vector => Classes::VGPR,
            Self::Accumulator => Classes::AGPR,
            Self::Exec => Classes::EXEC,
            Self::M0 => Classes::M0,
            Self::Null => Classes::NULL,
            Self::LdsDirect => Classes::LDS,
            Self::Scc | Self::Aperture | Self::ScratchBase | Self::Status => Classes::STATE,
            _ => Classes::SGPR,
        }
    }
}

/// One 32-bit register. It is displayed by its name: `v7`, `vcc_lo`, `scc`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Register {
    /// Its kind.
    pub file: RegisterFile,
    /// Its number in that file.
    pub number: u16,
}

/// A register that is written by a name of its own.
pub(crate) struct NamedRegister {
    pub register: Register,
    pub name: Text,
    /// Its name together with the next register, if the two have one.
    pub pair: Text,
    /// Another name that the assembler takes.
    pub alias: Text,
    pub doc: Gloss,
}

impl Register {
    /// A register of a file.
    pub const fn new(file: RegisterFile, number: u16) -> Self {
        Self { file, number }
    }

    /// The register that is displayed so. The name of a pair, such as `vcc`, gives its first register.
    pub fn find(name: &str) -> Option<Self> {
        use RegisterFile::{Accumulator, Scalar, Trap, Vector};
        let numbered = [Vector, Accumulator, Scalar, Trap].into_iter().find_map(|file| {
            let digits =
                name.strip_prefix(file.prefix()?).filter(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()));
            Some(Self::new(file, digits?.parse().ok()?))
        });
        let is_named = |own: &&NamedRegister| {
            let is_scc = own.register.file == RegisterFile::Scc && name == RegisterFile::Scc.name();
            is_scc || !name.is_empty() && [own.name, own.pair].iter().any(|own| own.as_str() == name)
        };
        numbered.or_else(|| Some(NAMED_REGISTERS.iter().find(is_named)?.register))
    }

    pub(crate) const fn named(self) -> Option<&'static NamedRegister> {
        let mut index = 0;
        while index < NAMED_REGISTERS.len() {
            let own = &NAMED_REGISTERS[index];
            if own.register.file as u8 == self.file as u8 && own.register.number == self.number {
                return Some(own);
            }
            index += 1;
        }
        None
    }
}

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.file.prefix(), self.named()) {
            (Some(prefix), _) => write!(f, "{prefix}{}", self.number),
            (None, Some(named)) if self.file != RegisterFile::Scc => f.write_str(named.name.as_str()),
            (None, _) => f.write_str(self.file.name()),
        }
    }
}

/// Consecutive registers of one file. They are displayed as in assembly: `v7`, `s[8:11]`, `vcc`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Registers {
    /// Their kind.
    pub file: RegisterFile,
    /// How many 32-bit registers there are.
    pub count: u8,
    /// The number of the first.
    pub first: u16,
}

impl Registers {
    /// `count` registers from number `first` of a file.
    pub const fn new(file: RegisterFile, first: u16, count: u8) -> Self {
        Self { file, count, first }
    }

    /// The first of them.
    pub fn start(self) -> Register {
        Register::new(self.file, self.first)
    }

    /// Each of them, in order.
    pub fn iter(self) -> impl Iterator<Item = Register> + Clone {
        (self.first..self.end()).map(move |number| Register::new(self.file, number))
    }

    /// Whether a register is one of them.
    pub fn contains(self, register: Register) -> bool {
        self.file == register.file && (self.first..self.end()).contains(&register.number)
    }

    /// Whether the two share a register.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.file == other.file && self.first < other.end() && other.first < self.end()
    }

    /// What two that overlap have in common.
    pub(crate) fn shared_with(self, other: Self) -> Self {
        let first = self.first.max(other.first);
        Self::new(self.file, first, (self.end().min(other.end()) - first) as u8)
    }

    /// The number after the last.
    #[inline]
    pub(crate) fn end(self) -> u16 {
        self.first.saturating_add(self.count.into())
    }

    /// The name of the two together, where they are two or more and have one.
    pub(crate) fn pair_name(self) -> Option<Text> {
        self.start().named().map(|named| named.pair).filter(|pair| self.count > 1 && !pair.is_empty())
    }
}

impl fmt::Display for Registers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.file.prefix(), self.pair_name()) {
            (Some(prefix), _) if self.count > 1 => write!(f, "{prefix}[{}:{}]", self.first, self.end() - 1),
            (_, Some(pair)) => f.write_str(pair.as_str()),
            _ => self.start().fmt(f),
        }
    }
}
