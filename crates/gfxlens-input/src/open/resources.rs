//! What a kernel uses, and the occupancy that follows.

use gfxlens::Target;
use gfxlens::listing::Symbol;
use gfxlens::occupancy::{Demand, LARGEST_WORKGROUP, Occupancy, without_accumulators};

use super::program::Program;
use crate::contents::{Argument, Usage};

const SGPR_BLOCK: u32 = 8;
const ONLY_NAMED: &str = "Only the registers that the code names are counted, so the real occupancy can be lower.";

/// What is decided only when a kernel is launched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Launch {
    /// The work-items of a workgroup, in place of what the metadata says.
    pub workgroup_size: Option<u32>,
    /// The LDS that is added to the kernel's own.
    pub lds_bytes: u32,
}

/// The resources of a kernel or a shader.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resources<'a> {
    /// Its registers, and the LDS and workgroup size that the occupancy is for.
    pub demand: Demand,
    /// Whether the registers are the compiler's counts, and not the descriptor's allocation or what the code names.
    pub is_exact: bool,
    /// The metadata's own numbers, with the spills and the scratch memory.
    pub usage: Usage,
    /// Its arguments.
    pub arguments: &'a [Argument],
    /// The waves for each SIMD.
    pub occupancy: Occupancy,
    /// What was assumed, or does not fit.
    pub remarks: Vec<String>,
}

impl Program<'_> {
    /// The resources of the kernel that starts at an offset of `code`. `None` unless a descriptor or metadata has them.
    pub fn resources(&self, offset: usize, launch: Launch) -> Option<Resources<'_>> {
        let wave = self.symbols_at(offset).find_map(|own| own.wave);
        let target = wave.into_iter().fold(self.target?, Target::with_wave);
        let (resources, is_stated) = self.counted(offset, launch, target, [0; 3]);
        is_stated.then_some(resources)
    }

    /// The same for any code. What the input does not state is taken from the VGPRs, AGPRs and SGPRs that the code
    /// names.
    pub fn resources_or(&self, offset: usize, launch: Launch, target: Target, named: [u32; 3]) -> Resources<'_> {
        self.counted(offset, launch, target, named).0
    }

    fn symbols_at(&self, offset: usize) -> impl Iterator<Item = &Symbol> {
        let symbols = &self.code.symbols[self.code.symbols.partition_point(|own| own.offset < offset)..];
        symbols.iter().take_while(move |own| own.offset == offset)
    }

    /// The resources, and whether the input states the vector registers.
    fn counted(&self, offset: usize, launch: Launch, target: Target, named: [u32; 3]) -> (Resources<'_>, bool) {
        let functions = &self.functions[self.functions.partition_point(|own| own.bytes.start < offset)..];
        let mut functions = functions.iter().take_while(|own| own.bytes.start == offset);
        let function = functions.find(|own| own.descriptor.is_some() || own.usage.vgprs.is_some());
        let stated =
            self.symbols_at(offset).find_map(|symbol| self.kernels.get(&symbol.name)).copied().unwrap_or_default();
        let mut usage = function.map_or(stated.usage, |own| own.usage);
        let (descriptor, processor) = (function.and_then(|own| own.descriptor), target.processor());
        let allocated = descriptor.map(|own| own.vgprs()).or(stated.allocated_vgprs);
        usage.lds_bytes = descriptor.map(|own| own.lds_bytes()).or(usage.lds_bytes);
        usage.scratch_bytes = descriptor.map(|own| own.scratch_bytes()).or(usage.scratch_bytes);

        let mut demand = Demand::default();
        let mut remarks = vec![];
        (demand.vgprs, demand.agprs) = match (usage.vgprs.or(allocated), usage.agprs.unwrap_or(0)) {
            (Some(registers), agprs) => (without_accumulators(processor, registers, agprs), agprs),
            (None, _) => {
                remarks.push(ONLY_NAMED.into());
                (named[0], named[1])
            }
        };
        let sgprs = usage.sgprs.or(descriptor.and_then(|own| own.sgprs()));
        demand.sgprs = sgprs.unwrap_or(named[2]);
        demand.lds_bytes = usage.lds_bytes.unwrap_or(0).saturating_add(launch.lds_bytes);
        demand.is_cu_mode = descriptor.map(|own| own.is_cu_mode()).or(usage.is_cu_mode).unwrap_or(false);
        let (size, largest) = (launch.workgroup_size.or(usage.workgroup_size), usage.largest_workgroup);
        demand.workgroup_size = size.or(largest).unwrap_or(LARGEST_WORKGROUP);
        if size.is_none() {
            demand = demand.with_best_workgroup(target);
        }

        let mut occupancy = demand.occupancy(target);
        // A compiler allocates more than it uses to cap the occupancy, and the hardware follows the allocation.
        let mut padded = demand;
        (padded.vgprs, padded.agprs) = (allocated.unwrap_or(0), 0);
        // The descriptor rounds SGPRs up to a block, which LLVM 22's count does not.
        padded.sgprs = descriptor.and_then(|own| own.sgprs()).unwrap_or(0).saturating_sub(SGPR_BLOCK - 1);
        if let Some(capped) = Some(padded.occupancy(target)).filter(|own| own.waves < occupancy.waves) {
            let without = occupancy.waves;
            remarks.push(format!(
                "The descriptor allocates more registers than are used, which would allow {without} waves."
            ));
            occupancy = capped;
        }
        match (launch.workgroup_size, usage.workgroup_size, largest) {
            (Some(size), Some(fixed), _) if size != fixed => {
                remarks.push(format!("The kernel is compiled for workgroups of exactly {fixed} work-items."));
            }
            (Some(size), _, Some(largest)) if size > largest => {
                remarks.push(format!("The kernel is compiled for workgroups of at most {largest} work-items."));
            }
            _ => {}
        }
        let arguments = function.map_or(&[][..], |own| &own.arguments);
        let is_exact = usage.vgprs.is_some();
        (Resources { demand, is_exact, usage, arguments, occupancy, remarks }, is_exact || allocated.is_some())
    }
}
