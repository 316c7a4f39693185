//! A processor with the modes that change how code reads.

use alloc::format;
use alloc::string::String;
use core::fmt;

use super::processor::{Feature, Processor, WaveSize};
use super::suggest::nearest;

/// A version of LLVM. It decides a few spellings, and what the assembler writes into unused source fields.
///
/// Both versions' spellings always assemble, both fillers are always legal, and opcodes follow the newer one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Llvm {
    /// LLVM 22, which leaves unused source fields zero.
    V22,
    /// LLVM 23, which from gfx10 on fills them with 0x80, the inline constant 0.
    V23,
}

impl Llvm {
    /// Every version, the oldest first.
    pub const ALL: [Self; 2] = [Self::V22, Self::V23];

    /// The version with this number.
    pub fn find(number: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|llvm| llvm.number() == number)
    }

    /// 22 or 23.
    pub fn number(self) -> u32 {
        22 + self as u32
    }
}

/// A processor, with the modes that change how its code reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// One aligned word. Five bytes would be copied in pieces that straddle each other, which stalls.
#[repr(align(4))]
pub struct Target {
    processor: Processor,
    /// The short ways read it in place. A copy of the whole target stalls just after it was written.
    pub(crate) wave: WaveSize,
    modes: u8,
    llvm: Llvm,
}

// The bits of `modes`.
const TRUE16: u8 = 1;
const XNACK: u8 = 2;

impl Target {
    /// The processor in its default modes: wave32 where it has that, and 16-bit registers by their halves.
    /// It follows LLVM 22, unless only LLVM 23 knows it.
    pub fn new(processor: Processor) -> Self {
        let llvm = if processor.has(Feature::SINCE_LLVM23) { Llvm::V23 } else { Llvm::V22 };
        let usual = Self { processor, wave: WaveSize::Wave64, modes: 0, llvm };
        usual.with_wave(WaveSize::Wave32).with_true16(true).with_xnack(true)
    }

    /// Reads a processor's name or alias, or a target id such as `gfx90a:xnack+`.
    ///
    /// # Errors
    /// When the processor or a feature is unknown.
    pub fn parse(id: &str) -> Result<Self, TargetError> {
        let mut parts = id.trim().split(':');
        let name = parts.next().unwrap_or_default();
        let processor = Processor::find(name).ok_or_else(|| {
            let near = nearest(&name.to_ascii_lowercase(), Processor::all().flat_map(Processor::names));
            let hint = near.map(|near| format!("; did you mean {near}?")).unwrap_or_default();
            TargetError(format!("there is no processor named `{name}`{hint}"))
        })?;
        parts.try_fold(Self::new(processor), |target, feature| match feature.to_ascii_lowercase().as_str() {
            "xnack+" => Ok(target.with_xnack(true)),
            "xnack-" => Ok(target.with_xnack(false)),
            "sramecc+" | "sramecc-" => Ok(target),
            _ => Err(TargetError(format!("`{feature}` is not one of xnack+, xnack-, sramecc+ and sramecc-"))),
        })
    }

    /// Applies a list in the form of LLVM's `-mattr`, such as `+wavefrontsize64,-real-true16`.
    ///
    /// # Errors
    /// When an attribute is unknown, or asks for a wave size that the processor lacks.
    pub fn with_attributes(self, list: &str) -> Result<Self, TargetError> {
        list.split(',').map(str::trim).filter(|word| !word.is_empty()).try_fold(self, Self::with_attribute)
    }

    fn with_attribute(self, word: &str) -> Result<Self, TargetError> {
        let on = !word.starts_with('-');
        let wave = match word.trim_start_matches(['+', '-']).to_ascii_lowercase().as_str() {
            "real-true16" => return Ok(self.with_true16(on)),
            "xnack" => return Ok(self.with_xnack(on)),
            "sramecc" => return Ok(self),
            "wavefrontsize32" => {
                if on {
                    WaveSize::Wave32
                } else {
                    WaveSize::Wave64
                }
            }
            "wavefrontsize64" => {
                if on {
                    WaveSize::Wave64
                } else {
                    WaveSize::Wave32
                }
            }
            _ => {
                let known = "wavefrontsize32, wavefrontsize64, real-true16 or xnack";
                return Err(TargetError(format!("unknown attribute `{word}`; write + or - and then {known}")));
            }
        };
        if on && !self.processor.supports(wave) {
            return Err(TargetError(format!("{} has no wave{} mode", self.processor.name(), wave.lanes())));
        }
        Ok(self.with_wave(wave))
    }

    /// With another wave size, if the processor has it.
    #[must_use]
    pub fn with_wave(self, wave: WaveSize) -> Self {
        if self.processor.supports(wave) { Self { wave, ..self } } else { self }
    }

    /// Whether to write 16-bit registers as `v1.l`, on processors that have them. This is only a spelling.
    #[must_use]
    pub fn with_true16(self, on: bool) -> Self {
        self.with_mode(TRUE16, on && self.has(Feature::TRUE16))
    }

    /// Whether memory accesses can be replayed, on processors that can. Without it there is no `xnack_mask`.
    #[must_use]
    pub fn with_xnack(self, on: bool) -> Self {
        self.with_mode(XNACK, on && self.has(Feature::XNACK))
    }

    fn with_mode(self, mode: u8, on: bool) -> Self {
        Self { modes: if on { self.modes | mode } else { self.modes & !mode }, ..self }
    }

    /// With the spellings and the filler of another version of LLVM.
    #[must_use]
    pub fn with_llvm(self, llvm: Llvm) -> Self {
        Self { llvm, ..self }
    }

    /// The version of LLVM that it follows.
    #[inline]
    pub fn llvm(self) -> Llvm {
        self.llvm
    }

    /// The processor.
    #[inline]
    pub fn processor(self) -> Processor {
        self.processor
    }

    /// The wave size.
    #[inline]
    pub fn wave(self) -> WaveSize {
        self.wave
    }

    /// Whether 16-bit registers are written as `v1.l`.
    #[inline]
    pub fn true16(self) -> bool {
        self.modes & TRUE16 != 0
    }

    pub(crate) fn xnack(self) -> bool {
        self.modes & XNACK != 0
    }

    #[inline]
    pub(crate) fn has(self, feature: Feature) -> bool {
        self.processor.has(feature)
    }
}

/// Why a processor's name or an attribute cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TargetError(String);

impl fmt::Display for TargetError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for TargetError {}
