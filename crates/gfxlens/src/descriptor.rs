//! The 64-byte HSA kernel descriptor, as a bit breakdown.

use alloc::{format, string::String, vec, vec::Vec};

use crate::{Bits, Field, Generation, Processor, Role, WaveSize};

/// What the command processor reads to launch a kernel: its resources, initial registers and modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KernelDescriptor {
    bytes: [u8; 64],
    processor: Processor,
}

/// The first and last generation with a field.
type Era = (&'static str, &'static str);
const ALL: Era = ("gfx6", "gfx12.5");
const UP_TO_GFX9: Era = ("gfx6", "cdna4");
const UP_TO_GFX11: Era = ("gfx6", "gfx11.5");
const FROM_GFX9: Era = ("gfx9", "gfx12.5");
const FROM_GFX10: Era = ("gfx10.1", "gfx12.5");
const FROM_GFX12: Era = ("gfx12", "gfx12.5");
const UNIFIED_REGISTERS: Era = ("cdna2", "cdna4");
const GFX11: Era = ("gfx11", "gfx11.5");
const GFX12_5: Era = ("gfx12.5", "gfx12.5");

#[derive(Clone, Copy)]
enum Kind {
    Flag,
    Number,
    /// `(value + bias) * scale` of a unit.
    Count(u64, u64, &'static str),
    Named(&'static [&'static str; 4]),
    Vgprs,
    Sgprs,
    Entry,
}
use Kind::{Count, Entry, Flag, Named, Number, Sgprs, Vgprs};

const BYTES: Kind = Count(0, 1, "bytes");
const ROUNDING: Kind = Named(&["to nearest even", "toward +infinity", "toward -infinity", "toward zero"]);
const DENORMALS: Kind = Named(&["flush inputs and results", "flush results", "flush inputs", "keep denormals"]);
const WORKITEM_IDS: Kind = Named(&["X", "X and Y", "X, Y and Z", "undefined"]);

const RSRC3: u16 = 11;
const RSRC1: u16 = 12;
const RSRC2: u16 = 13;
const PROPERTIES: u16 = 14;

/// Dword, high bit, low bit, generations, name, kind, and what it does.
#[rustfmt::skip]
const LAYOUT: &[(u16, u16, u16, Era, &str, Kind, &str)] = &[
    (0, 31, 0, ALL, "GROUP_SEGMENT_FIXED_SIZE", BYTES, "LDS for each workgroup, without what the dispatch adds."),
    (1, 31, 0, ALL, "PRIVATE_SEGMENT_FIXED_SIZE", BYTES, "Scratch for each work-item, without a dynamic stack."),
    (2, 31, 0, ALL, "KERNARG_SIZE", BYTES, "The size of the kernel's arguments; 0 leaves it unstated."),
    (4, 63, 0, ALL, "KERNEL_CODE_ENTRY_BYTE_OFFSET", Entry, "From this descriptor to the first instruction. The linker fills it in."),
    (RSRC3, 5, 0, UNIFIED_REGISTERS, "ACCUM_OFFSET", Count(1, 4, "VGPRs before a0"), "Where the accumulator registers start in the register file."),
    (RSRC3, 16, 16, UNIFIED_REGISTERS, "TG_SPLIT", Flag, "A workgroup's waves may run on different compute units."),
    (RSRC3, 3, 0, ("gfx10.1", "gfx11.5"), "SHARED_VGPR_COUNT", Count(0, 8, "VGPRs"), "Registers that both halves of a wave64 share in subvector mode."),
    (RSRC3, 9, 4, GFX11, "INST_PREF_SIZE", Count(0, 128, "bytes"), "Code to prefetch before the wave starts."),
    (RSRC3, 11, 4, FROM_GFX12, "INST_PREF_SIZE", Count(0, 128, "bytes"), "Code to prefetch before the wave starts."),
    (RSRC3, 10, 10, GFX11, "TRAP_ON_START", Flag, "Enter the trap handler before the first instruction."),
    (RSRC3, 11, 11, GFX11, "TRAP_ON_END", Flag, "Enter the trap handler when the wave ends."),
    (RSRC3, 13, 13, FROM_GFX12, "GLG_EN", Flag, "Use the group launch guarantee."),
    (RSRC3, 16, 14, GFX12_5, "NAMED_BAR_CNT", Count(0, 4, "barriers"), "Named barriers for each workgroup."),
    (RSRC3, 17, 17, GFX12_5, "ENABLE_DYNAMIC_VGPR", Flag, "The wave allocates its VGPRs as it runs."),
    (RSRC3, 20, 18, GFX12_5, "TCP_SPLIT", Number, "How storage is divided between LDS and the vector cache."),
    (RSRC3, 21, 21, GFX12_5, "ENABLE_DIDT_THROTTLE", Flag, "Allow throttling on sudden changes of current."),
    (RSRC3, 31, 31, ("gfx11", "gfx12.5"), "IMAGE_OP", Flag, "The kernel has image instructions."),
    (RSRC1, 5, 0, ALL, "GRANULATED_WORKITEM_VGPR_COUNT", Vgprs, "Blocks of vector registers for each work-item, less one."),
    (RSRC1, 9, 6, UP_TO_GFX9, "GRANULATED_WAVEFRONT_SGPR_COUNT", Sgprs, "Blocks of eight scalar registers for each wave, less one."),
    (RSRC1, 11, 10, ALL, "PRIORITY", Number, "The wave's starting priority. The command processor sets it."),
    (RSRC1, 13, 12, ALL, "FLOAT_ROUND_MODE_32", ROUNDING, "The starting rounding of 32-bit floats."),
    (RSRC1, 15, 14, ALL, "FLOAT_ROUND_MODE_16_64", ROUNDING, "The starting rounding of 16- and 64-bit floats."),
    (RSRC1, 17, 16, ALL, "FLOAT_DENORM_MODE_32", DENORMALS, "The starting treatment of 32-bit denormals."),
    (RSRC1, 19, 18, ALL, "FLOAT_DENORM_MODE_16_64", DENORMALS, "The starting treatment of 16- and 64-bit denormals."),
    (RSRC1, 20, 20, ALL, "PRIV", Flag, "Start in the trap handler's privileged mode."),
    (RSRC1, 21, 21, UP_TO_GFX11, "ENABLE_DX10_CLAMP", Flag, "Clamping turns NaN into zero."),
    (RSRC1, 21, 21, FROM_GFX12, "ENABLE_WG_RR_EN", Flag, "Schedule workgroups in turn rather than oldest first."),
    (RSRC1, 22, 22, ALL, "DEBUG_MODE", Flag, "Start in single-step mode."),
    (RSRC1, 23, 23, UP_TO_GFX11, "ENABLE_IEEE_MODE", Flag, "Quiet and propagate signalling NaNs as IEEE 754 asks."),
    (RSRC1, 23, 23, FROM_GFX12, "DISABLE_PERF", Flag, "Leave the wave out of the performance counters."),
    (RSRC1, 24, 24, ALL, "BULKY", Flag, "Only one workgroup may run on a compute unit."),
    (RSRC1, 25, 25, ALL, "CDBG_USER", Flag, "A flag that debugging code can branch on."),
    (RSRC1, 26, 26, FROM_GFX9, "FP16_OVFL", Flag, "A 16-bit float that overflows becomes the largest finite value."),
    (RSRC1, 27, 27, GFX12_5, "FLAT_SCRATCH_IS_NV", Flag, "Scratch accesses count as non-volatile."),
    (RSRC1, 29, 29, FROM_GFX10, "WGP_MODE", Flag, "A workgroup may use both compute units of a workgroup processor."),
    (RSRC1, 30, 30, FROM_GFX10, "MEM_ORDERED", Flag, "Loads and samples report completion in the order of issue."),
    (RSRC1, 31, 31, FROM_GFX10, "FWD_PROGRESS", Flag, "Schedule so that every wave makes progress."),
    (RSRC2, 0, 0, ALL, "ENABLE_PRIVATE_SEGMENT", Flag, "Set up scratch memory for the wave."),
    (RSRC2, 5, 1, ("gfx6", "gfx12"), "USER_SGPR_COUNT", Count(0, 1, "SGPRs"), "Scalar registers that the dispatch fills."),
    (RSRC2, 6, 1, GFX12_5, "USER_SGPR_COUNT", Count(0, 1, "SGPRs"), "Scalar registers that the dispatch fills."),
    (RSRC2, 6, 6, UP_TO_GFX11, "ENABLE_TRAP_HANDLER", Flag, "A trap handler is present. The command processor sets it."),
    (RSRC2, 6, 6, ("gfx12", "gfx12"), "ENABLE_DYNAMIC_VGPR", Flag, "The wave allocates its VGPRs as it runs."),
    (RSRC2, 7, 7, ALL, "ENABLE_SGPR_WORKGROUP_ID_X", Flag, "Pass the workgroup's X id."),
    (RSRC2, 8, 8, ALL, "ENABLE_SGPR_WORKGROUP_ID_Y", Flag, "Pass the workgroup's Y id."),
    (RSRC2, 9, 9, ALL, "ENABLE_SGPR_WORKGROUP_ID_Z", Flag, "Pass the workgroup's Z id."),
    (RSRC2, 10, 10, ALL, "ENABLE_SGPR_WORKGROUP_INFO", Flag, "Pass a word that describes the workgroup."),
    (RSRC2, 12, 11, ALL, "ENABLE_VGPR_WORKITEM_ID", WORKITEM_IDS, "Which work-item ids arrive in vector registers."),
    (RSRC2, 13, 13, ALL, "ENABLE_EXCEPTION_ADDRESS_WATCH", Flag, "Trap on a watched address."),
    (RSRC2, 14, 14, ALL, "ENABLE_EXCEPTION_MEMORY", Flag, "Trap on a memory violation."),
    (RSRC2, 23, 15, ALL, "GRANULATED_LDS_SIZE", Number, "Blocks of LDS. The command processor sets it from the dispatch."),
    (RSRC2, 24, 24, ALL, "ENABLE_EXCEPTION_IEEE_754_FP_INVALID_OPERATION", Flag, "Trap on an invalid float operation."),
    (RSRC2, 25, 25, ALL, "ENABLE_EXCEPTION_FP_DENORMAL_SOURCE", Flag, "Trap on a denormal input."),
    (RSRC2, 26, 26, ALL, "ENABLE_EXCEPTION_IEEE_754_FP_DIVISION_BY_ZERO", Flag, "Trap on a float division by zero."),
    (RSRC2, 27, 27, ALL, "ENABLE_EXCEPTION_IEEE_754_FP_OVERFLOW", Flag, "Trap on a float overflow."),
    (RSRC2, 28, 28, ALL, "ENABLE_EXCEPTION_IEEE_754_FP_UNDERFLOW", Flag, "Trap on a float underflow."),
    (RSRC2, 29, 29, ALL, "ENABLE_EXCEPTION_IEEE_754_FP_INEXACT", Flag, "Trap on a rounded float result."),
    (RSRC2, 30, 30, ALL, "ENABLE_EXCEPTION_INT_DIVIDE_BY_ZERO", Flag, "Trap on an integer division by zero."),
    (PROPERTIES, 0, 0, ALL, "ENABLE_SGPR_PRIVATE_SEGMENT_BUFFER", Flag, "Pass the scratch buffer's descriptor in four SGPRs."),
    (PROPERTIES, 1, 1, ALL, "ENABLE_SGPR_DISPATCH_PTR", Flag, "Pass the dispatch packet's address in two SGPRs."),
    (PROPERTIES, 2, 2, ALL, "ENABLE_SGPR_QUEUE_PTR", Flag, "Pass the queue's address in two SGPRs."),
    (PROPERTIES, 3, 3, ALL, "ENABLE_SGPR_KERNARG_SEGMENT_PTR", Flag, "Pass the arguments' address in two SGPRs."),
    (PROPERTIES, 4, 4, ALL, "ENABLE_SGPR_DISPATCH_ID", Flag, "Pass the dispatch's id in two SGPRs."),
    (PROPERTIES, 5, 5, ALL, "ENABLE_SGPR_FLAT_SCRATCH_INIT", Flag, "Pass what FLAT_SCRATCH is set up from in two SGPRs."),
    (PROPERTIES, 6, 6, ALL, "ENABLE_SGPR_PRIVATE_SEGMENT_SIZE", Flag, "Pass a work-item's scratch size in one SGPR."),
    (PROPERTIES, 10, 10, FROM_GFX10, "ENABLE_WAVEFRONT_SIZE32", Flag, "Waves have 32 lanes rather than 64."),
    (PROPERTIES, 11, 11, ALL, "USES_DYNAMIC_STACK", Flag, "The stack's size is not known before the kernel runs."),
    (PROPERTIES, 22, 16, ALL, "KERNARG_PRELOAD_SPEC_LENGTH", Count(0, 1, "dwords"), "Arguments that arrive in SGPRs."),
    (PROPERTIES, 31, 23, ALL, "KERNARG_PRELOAD_SPEC_OFFSET", Count(0, 1, "dwords"), "Where the preloaded arguments start."),
];

impl KernelDescriptor {
    /// A descriptor as this processor reads it.
    pub fn new(bytes: [u8; 64], processor: Processor) -> KernelDescriptor {
        KernelDescriptor { bytes, processor }
    }

    /// Its bytes.
    pub fn bytes(&self) -> &[u8; 64] {
        &self.bytes
    }

    /// The name of one of the sixteen dwords.
    pub fn dword_name(index: usize) -> &'static str {
        match index {
            0 => "GROUP_SEGMENT_FIXED_SIZE",
            1 => "PRIVATE_SEGMENT_FIXED_SIZE",
            2 => "KERNARG_SIZE",
            4 | 5 => "KERNEL_CODE_ENTRY_BYTE_OFFSET",
            11 => "COMPUTE_PGM_RSRC3",
            12 => "COMPUTE_PGM_RSRC1",
            13 => "COMPUTE_PGM_RSRC2",
            14 => "KERNEL_CODE_PROPERTIES",
            _ => "RESERVED",
        }
    }

    /// The kernel's wave size.
    pub fn wave(&self) -> WaveSize {
        let is_narrow = self.is_in(FROM_GFX10) && self.read(PROPERTIES, 10, 10) == 1;
        if is_narrow || !self.processor.supports(WaveSize::Wave64) { WaveSize::Wave32 } else { WaveSize::Wave64 }
    }

    /// The vector registers asked for, rounded up to the field's block size. Accumulator registers are included
    /// where they share the register file.
    pub fn vgprs(&self) -> u32 {
        let block = match self.wave() {
            WaveSize::Wave32 if self.is_in(GFX12_5) => 16,
            WaveSize::Wave32 => 8,
            WaveSize::Wave64 if self.is_in(UNIFIED_REGISTERS) => 8,
            WaveSize::Wave64 => 4,
        };
        (self.read(RSRC1, 5, 0) + 1) * block
    }

    /// The scalar registers asked for, rounded up to eight; `None` where every wave gets all of them.
    pub fn sgprs(&self) -> Option<u32> {
        self.is_in(UP_TO_GFX9).then(|| (self.read(RSRC1, 9, 6) + 1) * 8)
    }

    /// The fixed LDS size of a workgroup.
    pub fn lds_bytes(&self) -> u32 {
        self.read(0, 31, 0)
    }

    /// The fixed scratch size of a work-item.
    pub fn scratch_bytes(&self) -> u32 {
        self.read(1, 31, 0)
    }

    /// The size of the arguments.
    pub fn kernarg_bytes(&self) -> u32 {
        self.read(2, 31, 0)
    }

    /// Covers each of the 512 bits once; ordered by dword, high bits first.
    pub fn fields(&self) -> Vec<Field> {
        let layout = LAYOUT.iter().filter(|row| self.is_in(row.3));
        let mut named: Vec<Field> = layout
            .map(|&(dword, high, low, _, name, kind, doc)| {
                let bits = Bits::range(32 * dword + high, 32 * dword + low);
                let value = bits.read(&self.bytes);
                let role = match kind {
                    Flag | Named(_) => Role::Modifier,
                    Vgprs | Sgprs => Role::Destination,
                    Number | Count(..) => Role::Source,
                    Entry => Role::Literal,
                };
                Field { name, bits, value, role, meaning: self.meaning(kind, value), doc }
            })
            .collect();
        let mut fields = vec![];
        let mut is_named = [false; 512];
        for range in named.iter().flat_map(|field| field.bits.ranges()) {
            is_named[range.low.into()..=range.high.into()].fill(true);
        }
        for base in (0..512).step_by(32) {
            let mut end = base + 32;
            while end > base {
                let high = end - 1;
                end = (base..end).rev().find(|&bit| is_named[usize::from(bit)]).map_or(base, |bit| bit + 1);
                if end <= high {
                    fields.push(self.reserved(Bits::range(high, end)));
                } else if let Some(index) = named.iter().position(|field| field.bits.contains(high)) {
                    let field = named.swap_remove(index);
                    end = field.bits.ranges()[0].low;
                    fields.push(field);
                } else {
                    // The upper half of a 64-bit field, which is listed with its lower half.
                    break;
                }
            }
        }
        fields
    }

    fn reserved(&self, bits: Bits) -> Field {
        let value = bits.read(&self.bytes);
        let meaning = String::from(if value == 0 { "reserved" } else { "reserved, but set" });
        Field { name: "RESERVED", bits, value, role: Role::Unused, meaning, doc: "Has no use on this processor." }
    }

    fn meaning(&self, kind: Kind, value: u64) -> String {
        match kind {
            Flag => String::from(if value == 0 { "off" } else { "on" }),
            Number => format!("{value}"),
            Count(bias, scale, unit) => format!("{} {unit}", (value + bias) * scale),
            Named(names) => String::from(names[value as usize]),
            Vgprs => format!("{} VGPRs", self.vgprs()),
            Sgprs => format!("{} SGPRs", self.sgprs().unwrap_or(0)),
            Entry => format!("{:+} bytes", value.cast_signed()),
        }
    }

    fn read(&self, dword: u16, high: u16, low: u16) -> u32 {
        Bits::range(32 * dword + high, 32 * dword + low).read(&self.bytes) as u32
    }

    fn is_in(&self, (first, last): Era) -> bool {
        (Generation::find(first)..=Generation::find(last)).contains(&Some(self.processor.generation()))
    }
}
