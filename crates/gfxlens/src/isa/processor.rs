//! Processors, their generations, and what each can do.

use core::fmt;

use super::pool::{Prose, Text};

tables!(processors);

/// A set of processors. It has as many words as the spec needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Processors([u32; SET_WORDS]);

impl Processors {
    pub const fn new(words: [u32; SET_WORDS]) -> Self {
        Self(words)
    }

    #[inline]
    pub fn has(&self, processor: Processor) -> bool {
        self.0[processor.index() / 32 % SET_WORDS] >> (processor.index() % 32) & 1 == 1
    }

    pub fn insert(&mut self, processor: Processor) {
        self.0[processor.index() / 32] |= 1 << (processor.index() % 32);
    }
}

/// A capability. `spec/processors.txt` gives each a constant here.
#[derive(Clone, Copy)]
pub(crate) struct Feature(Processors);

/// A size or a count of the hardware, with its value on each processor. The same file gives each a constant.
#[derive(Clone, Copy)]
pub(crate) struct Limit(&'static [u32]);

impl Limit {
    pub fn on(self, processor: Processor) -> u32 {
        self.0[processor.index()]
    }
}

pub(crate) struct GenerationDef {
    name: Text,
    title: Text,
    representative: u8,
}

pub(crate) struct ProcessorDef {
    name: Text,
    aliases: Text,
    products: Prose,
    generation: u8,
    elf_machine: u8,
    generic: Option<u8>,
}

pub(crate) struct RelativeDef {
    names: Prose,
    limits: Prose,
    processor: u8,
    elf_machine: Option<u8>,
}

/// A GPU as LLVM names it, such as `gfx1030`, or a generic target such as `gfx11-generic`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Processor(u8);

impl Processor {
    /// Every processor, from the oldest generation to the newest.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..PROCESSORS.len() as u8).map(Self)
    }

    /// The processor with this name or alias, in any letter case, or the one that a [`Relative`] of this name is read as.
    pub fn find(name: &str) -> Option<Self> {
        let own = Self::all().find(|processor| processor.names().any(|own| own.eq_ignore_ascii_case(name)));
        own.or_else(|| Relative::find(name).map(Relative::processor))
    }

    /// The processor of an AMDGPU ELF file, from the low byte of its `e_flags`.
    pub fn from_elf_machine(machine: u8) -> Option<Self> {
        let own = Self::all().find(|processor| processor.elf_machine() == machine);
        own.or_else(|| Relative::from_elf_machine(machine).map(Relative::processor))
    }

    /// LLVM's name.
    pub fn name(self) -> &'static str {
        self.def().name.as_str()
    }

    /// LLVM's other names, such as `tonga`.
    pub fn aliases(self) -> impl Iterator<Item = &'static str> {
        self.def().aliases.as_str().split_whitespace()
    }

    /// Code names and products, such as `Navi 21` and `Steam Deck`.
    pub fn products(self) -> impl Iterator<Item = &'static str> {
        self.def().products.as_str().split(", ").filter(|product| !product.is_empty())
    }

    /// The generation that it belongs to.
    pub fn generation(self) -> Generation {
        Generation(self.def().generation)
    }

    /// Its number in the low byte of an ELF file's `e_flags`.
    pub fn elf_machine(self) -> u8 {
        self.def().elf_machine
    }

    /// Whether it stands for what several processors share.
    pub fn is_generic(self) -> bool {
        self.has(Feature::GENERIC)
    }

    /// The generic target whose code it runs too, such as `gfx11-generic` for `gfx1100`.
    pub fn generic(self) -> Option<Processor> {
        self.def().generic.map(Self)
    }

    /// The GPUs that are read as this one.
    pub fn relatives(self) -> impl Iterator<Item = Relative> {
        Relative::all().filter(move |relative| relative.processor() == self)
    }

    /// Whether AMD has published a manual for its generation. Where it has not, all facts and names are LLVM's.
    pub fn has_manual(self) -> bool {
        !self.has(Feature::UNDOCUMENTED)
    }

    /// Whether it runs waves of this size.
    pub fn supports(self, wave: WaveSize) -> bool {
        self.has(if wave == WaveSize::Wave32 { Feature::WAVE32 } else { Feature::WAVE64 })
    }

    pub(crate) fn names(self) -> impl Iterator<Item = &'static str> {
        [self.name()].into_iter().chain(self.aliases())
    }

    #[inline]
    pub(crate) fn has(self, feature: Feature) -> bool {
        feature.0.has(self)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    fn def(self) -> &'static ProcessorDef {
        &PROCESSORS[self.index()]
    }
}

impl fmt::Debug for Processor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A GPU that LLVM has no processor for, such as gfx940 or the PS4. It is read as the nearest one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Relative(u8);

impl Relative {
    /// Every relative.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..RELATIVES.len() as u8).map(Self)
    }

    /// The relative with this name, in any letter case.
    pub fn find(name: &str) -> Option<Self> {
        Self::all().find(|relative| relative.names().any(|own| own.eq_ignore_ascii_case(name)))
    }

    /// The relative of an AMDGPU ELF file, from the low byte of its `e_flags`.
    pub fn from_elf_machine(machine: u8) -> Option<Self> {
        Self::all().find(|relative| relative.def().elf_machine == Some(machine))
    }

    /// Its usual name.
    pub fn name(self) -> &'static str {
        self.names().next().unwrap_or_default()
    }

    /// All its names, the usual one first.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        self.def().names.as_str().split(", ")
    }

    /// What it is read as.
    pub fn processor(self) -> Processor {
        Processor(self.def().processor)
    }

    /// A sentence on how far that reading holds.
    pub fn limits(self) -> &'static str {
        self.def().limits.as_str()
    }

    fn def(self) -> &'static RelativeDef {
        &RELATIVES[usize::from(self.0)]
    }
}

/// What it is read as, and the limits of that.
impl fmt::Display for Relative {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} is read as {}. {}", self.name(), self.processor().name(), self.limits())
    }
}

/// Processors that share an instruction set, up to a few features.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Generation(u8);

impl Generation {
    /// Every generation, from the oldest to the newest, with CDNA after gfx9.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..GENERATIONS.len() as u8).map(Self)
    }

    /// The generation with this name, in any letter case.
    pub fn find(name: &str) -> Option<Self> {
        Self::all().find(|generation| generation.name().eq_ignore_ascii_case(name))
    }

    /// A short name, such as `gfx10.3` or `cdna2`.
    pub fn name(self) -> &'static str {
        self.def().name.as_str()
    }

    /// The architecture's name, such as `RDNA 2`.
    pub fn title(self) -> &'static str {
        self.def().title.as_str()
    }

    /// Its processors.
    pub fn processors(self) -> impl Iterator<Item = Processor> {
        Processor::all().filter(move |processor| processor.generation() == self)
    }

    /// The processor that stands for it.
    pub fn representative(self) -> Processor {
        Processor(self.def().representative)
    }

    fn def(self) -> &'static GenerationDef {
        &GENERATIONS[usize::from(self.0)]
    }
}

impl fmt::Debug for Generation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The number of lanes in a wave, which makes a lane mask one register or a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WaveSize {
    /// 32 lanes.
    Wave32,
    /// 64 lanes.
    Wave64,
}

impl WaveSize {
    /// 32 or 64.
    pub fn lanes(self) -> u32 {
        if self == Self::Wave32 { 32 } else { 64 }
    }
}
