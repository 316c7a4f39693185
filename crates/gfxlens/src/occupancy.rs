//! How many waves of a kernel each SIMD can hold, counted as for clang's `; Occupancy:`.
//!
//! It follows the target's version of LLVM. LLVM 23 rounds SGPRs and LDS up to what the hardware allocates and sets
//! SGPRs aside for a trap handler, so its count can be lower than LLVM 22's.
//!
//! ```
//! use gfxlens::occupancy::{Demand, Resource};
//!
//! let mut demand = Demand::default();
//! (demand.vgprs, demand.workgroup_size) = (208, 256);
//! let occupancy = demand.occupancy(gfxlens::Target::parse("gfx942")?);
//! assert_eq!((occupancy.waves, occupancy.most), (2, 8));
//! assert_eq!((occupancy.limits[0].resource, occupancy.limits[0].gains_at), (Resource::Vgprs, Some(168)));
//! # Ok::<(), gfxlens::TargetError>(())
//! ```

use alloc::vec::Vec;
use core::fmt;

use crate::isa::processor::{Feature, Limit, Processor, WaveSize};
use crate::isa::target::{Llvm, Target};

/// The most work-items that a workgroup can have.
pub const LARGEST_WORKGROUP: u32 = 1024;

const FEWEST_BY_SGPRS_IN_LLVM22: u32 = 5;

/// What a kernel asks of the hardware.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Demand {
    /// Vector registers, without the accumulators.
    pub vgprs: u32,
    /// Accumulator registers.
    pub agprs: u32,
    /// Scalar registers, with those that hold VCC and the like.
    pub sgprs: u32,
    /// The LDS of a workgroup, with what is added at launch.
    pub lds_bytes: u32,
    /// The work-items of a workgroup. 0 stands for one wave.
    pub workgroup_size: u32,
    /// A workgroup keeps to one compute unit, on a processor that can spread it over two.
    pub is_cu_mode: bool,
}

/// What can keep a SIMD from holding more waves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Resource {
    /// Vector registers, with the accumulators as [`vector_registers`] counts them.
    Vgprs,
    /// Scalar registers.
    Sgprs,
    /// Bytes of LDS.
    Lds,
    /// The size of a workgroup: only whole ones are placed, and each takes a barrier.
    Workgroup,
}

impl Resource {
    /// `vgprs`, `sgprs`, `lds` or `workgroup`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Vgprs => "vgprs",
            Self::Sgprs => "sgprs",
            Self::Lds => "lds",
            Self::Workgroup => "workgroup",
        }
    }

    fn unit(self) -> &'static str {
        match self {
            Self::Vgprs => "vector registers",
            Self::Sgprs => "SGPRs",
            Self::Lds => "bytes of LDS",
            Self::Workgroup => "work-items in a workgroup",
        }
    }
}

/// A resource that allows no further wave. It is displayed as `208 vector registers (40 fewer would allow more)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bound {
    /// Which.
    pub resource: Resource,
    /// How much of it the kernel takes.
    pub used: u32,
    /// The largest smaller amount that allows another wave, if there is one.
    pub gains_at: Option<u32>,
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.used, self.resource.unit())?;
        self.gains_at.map_or(Ok(()), |amount| write!(f, " ({} fewer would allow more)", self.used - amount))
    }
}

/// The waves that a SIMD holds, and why it holds no more.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Occupancy {
    /// Waves for each SIMD. It is 0 if a workgroup asks for more LDS than it can have.
    pub waves: u32,
    /// The most that a SIMD of this processor holds.
    pub most: u32,
    /// Another wave needs all of these to give way. There are none when the SIMD is full.
    pub limits: Vec<Bound>,
}

/// What VGPRs and AGPRs take of a register file, which is the `.vgpr_count` of a code object's metadata.
pub fn vector_registers(processor: Processor, vgprs: u32, agprs: u32) -> u32 {
    if processor.has(Feature::UNIFIED_VGPRS) && agprs > 0 {
        vgprs.div_ceil(4).saturating_mul(4).saturating_add(agprs)
    } else {
        vgprs.max(agprs)
    }
}

/// The VGPRs in such a count. Beside AGPRs, it is rounded up to four, or on CDNA 1 to the AGPRs.
pub fn without_accumulators(processor: Processor, registers: u32, agprs: u32) -> u32 {
    if processor.has(Feature::UNIFIED_VGPRS) { registers.saturating_sub(agprs) } else { registers }
}

impl Demand {
    /// The occupancy on a target, in its wave size.
    pub fn occupancy(&self, target: Target) -> Occupancy {
        let size = if self.workgroup_size == 0 { target.wave().lanes() } else { self.workgroup_size };
        let unit = Unit { target, is_paired: target.has(Feature::WGP_MODE) && !self.is_cu_mode, workgroup_size: size };
        let amounts = [
            (Resource::Vgprs, vector_registers(target.processor(), self.vgprs, self.agprs)),
            (Resource::Sgprs, self.sgprs),
            (Resource::Lds, self.lds_bytes),
            (Resource::Workgroup, size),
        ];
        let most = unit.limit(Limit::WAVES_PER_SIMD);
        let waves = amounts.iter().fold(most, |waves, &(resource, used)| waves.min(unit.waves(resource, used)));
        let limits =
            amounts.into_iter().filter(|&(resource, used)| waves < most && unit.waves(resource, used) == waves);
        let bound = |(resource, used)| Bound { resource, used, gains_at: unit.gains_at(resource, used, waves) };
        Occupancy { waves, most, limits: limits.map(bound).collect() }
    }

    /// With the size that clang assumes where its own is only the largest: that size, unless workgroups of one wave
    /// give more waves.
    #[must_use]
    pub fn with_best_workgroup(self, target: Target) -> Demand {
        let smallest = Demand { workgroup_size: self.workgroup_size.min(target.wave().lanes()), ..self };
        if smallest.occupancy(target).waves > self.occupancy(target).waves { smallest } else { self }
    }
}

/// The SIMDs that a workgroup is spread over, with their LDS.
#[derive(Clone, Copy)]
struct Unit {
    target: Target,
    /// It is a workgroup processor, which has two compute units.
    is_paired: bool,
    workgroup_size: u32,
}

impl Unit {
    fn limit(self, limit: Limit) -> u32 {
        limit.on(self.target.processor())
    }

    fn total(self, for_each_compute_unit: Limit) -> u32 {
        self.limit(for_each_compute_unit) << u32::from(self.is_paired)
    }

    /// The waves for each SIMD that one resource allows, which can be more than a SIMD holds.
    fn waves(self, resource: Resource, used: u32) -> u32 {
        let used = used.max(1);
        match resource {
            Resource::Vgprs => {
                let halved = u32::from(self.target.has(Feature::WAVE32) && self.target.wave() == WaveSize::Wave64);
                let [file, granule] = [Limit::VGPR_FILE, Limit::VGPR_GRANULE].map(|own| self.limit(own) >> halved);
                (file / granule / used.div_ceil(granule)).max(1)
            }
            Resource::Sgprs => self.waves_by_sgprs(used),
            Resource::Lds if used > self.limit(Limit::LDS_BYTES) => 0,
            Resource::Lds => {
                let granule = if self.target.llvm() == Llvm::V22 { 1 } else { self.limit(Limit::LDS_GRANULE) };
                self.waves_of(self.total(Limit::LDS_BYTES) / used.next_multiple_of(granule))
            }
            Resource::Workgroup => {
                let slots = self.limit(Limit::WAVES_PER_SIMD) * self.total(Limit::SIMDS_PER_CU);
                let size = used.div_ceil(self.target.wave().lanes());
                // A workgroup of one wave needs no barrier.
                let groups = if size == 1 { slots } else { (slots / size).min(self.total(Limit::BARRIERS_PER_CU)) };
                Unit { workgroup_size: used, ..self }.waves_of(groups)
            }
        }
    }

    fn waves_by_sgprs(self, used: u32) -> u32 {
        let waves = |granule: Limit, more: u32| {
            let granule = self.limit(granule);
            self.limit(Limit::SGPR_FILE) / granule / used.saturating_add(more).div_ceil(granule)
        };
        match (self.limit(Limit::SGPR_FILE), self.target.llvm()) {
            (0, _) => u32::MAX,
            (_, Llvm::V22) => waves(Limit::SGPR_GRANULE_LLVM22, 0).max(FEWEST_BY_SGPRS_IN_LLVM22),
            _ => waves(Limit::SGPR_GRANULE, self.limit(Limit::TRAP_SGPRS)).max(1),
        }
    }

    /// The waves that some workgroups put on the fullest SIMD.
    fn waves_of(self, workgroups: u32) -> u32 {
        let size = self.workgroup_size.div_ceil(self.target.wave().lanes());
        workgroups.saturating_mul(size).div_ceil(self.total(Limit::SIMDS_PER_CU))
    }

    fn gains_at(self, resource: Resource, used: u32, waves: u32) -> Option<u32> {
        let gains = |amount: &u32| self.waves(resource, *amount) > waves;
        if resource == Resource::Workgroup {
            let lanes = self.target.wave().lanes();
            return (1..used.min(LARGEST_WORKGROUP).div_ceil(lanes)).rev().map(|size| size * lanes).find(gains);
        }
        let (mut enough, mut too_much) = (Some(1).filter(gains)?, used);
        while too_much - enough > 1 {
            let middle = enough.midpoint(too_much);
            *(if gains(&middle) { &mut enough } else { &mut too_much }) = middle;
        }
        Some(enough)
    }
}
