//! The wave sizes, resources and arguments in a code object's MessagePack note, for HSA and for PAL.

use std::collections::BTreeMap;

use gfxlens::WaveSize;
use gfxlens::listing::printable;
use serde::Deserialize;

use super::elf::Elf;
use crate::contents::{Argument, Usage};

const NOTE_METADATA: u32 = 32;
/// Far deeper than the metadata nests.
const DEEPEST: usize = 32;

/// Older PAL metadata gives no size, but the registers that the driver writes. For each hardware stage: the register
/// and the bit that turn wave32 on.
const WAVE32_BITS: [(&str, u32, u32); 5] = [
    (".cs", COMPUTE_DISPATCH_INITIATOR, 15),
    (".ps", SPI_PS_IN_CONTROL, 15),
    (".hs", VGT_SHADER_STAGES_EN, 21),
    (".gs", VGT_SHADER_STAGES_EN, 22),
    (".vs", VGT_SHADER_STAGES_EN, 23),
];
const COMPUTE_DISPATCH_INITIATOR: u32 = 0x2e00;
const SPI_PS_IN_CONTROL: u32 = 0xa1b6;
const VGT_SHADER_STAGES_EN: u32 = 0xa2d5;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Metadata {
    #[serde(rename = "amdhsa.kernels")]
    kernels: Vec<Shader>,
    #[serde(rename = "amdpal.pipelines")]
    pipelines: Vec<Pipeline>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Pipeline {
    #[serde(rename = ".hardware_stages")]
    stages: BTreeMap<String, Shader>,
    #[serde(rename = ".registers")]
    registers: BTreeMap<u32, u64>,
}

/// An HSA kernel or a PAL stage.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Shader {
    #[serde(rename = ".name")]
    name: Option<String>,
    #[serde(rename = ".entry_point")]
    entry_point: Option<String>,
    #[serde(rename = ".entry_point_symbol")]
    entry_point_symbol: Option<String>,
    #[serde(rename = ".wavefront_size")]
    lanes: Option<u32>,
    #[serde(rename = ".vgpr_count")]
    vgprs: Option<u32>,
    #[serde(rename = ".agpr_count")]
    agprs: Option<u32>,
    #[serde(rename = ".sgpr_count")]
    sgprs: Option<u32>,
    #[serde(rename = ".vgpr_spill_count")]
    vgpr_spills: Option<u32>,
    #[serde(rename = ".sgpr_spill_count")]
    sgpr_spills: Option<u32>,
    #[serde(rename = ".group_segment_fixed_size", alias = ".lds_size")]
    lds_bytes: Option<u32>,
    #[serde(rename = ".private_segment_fixed_size", alias = ".scratch_memory_size")]
    scratch_bytes: Option<u32>,
    #[serde(rename = ".reqd_workgroup_size", alias = ".threadgroup_dimensions")]
    workgroup_sides: Vec<u32>,
    #[serde(rename = ".max_flat_workgroup_size")]
    largest_workgroup: Option<u32>,
    /// PAL's. An HSA kernel has the mode in its descriptor.
    #[serde(rename = ".wgp_mode")]
    is_wgp_mode: Option<bool>,
    #[serde(rename = ".args")]
    arguments: Vec<Parameter>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Parameter {
    #[serde(rename = ".offset")]
    offset: u32,
    #[serde(rename = ".size")]
    size: u32,
    #[serde(rename = ".value_kind")]
    kind: String,
    #[serde(rename = ".name")]
    name: Option<String>,
    #[serde(rename = ".type_name")]
    type_name: Option<String>,
}

impl Shader {
    fn usage(&self) -> Usage {
        let Shader {
            vgprs, agprs, sgprs, vgpr_spills, sgpr_spills, lds_bytes, scratch_bytes, largest_workgroup, ..
        } = *self;
        let workgroup_size = self.workgroup_sides.iter().copied().reduce(u32::saturating_mul).filter(|size| *size > 0);
        let is_cu_mode = self.is_wgp_mode.map(|on| !on);
        Usage {
            vgprs,
            agprs,
            sgprs,
            vgpr_spills,
            sgpr_spills,
            lds_bytes,
            scratch_bytes,
            workgroup_size,
            largest_workgroup,
            is_cu_mode,
        }
    }

    fn arguments(&self) -> Vec<Argument> {
        let argument = |own: &Parameter| Argument {
            offset: own.offset,
            size: own.size,
            kind: printable(&own.kind),
            name: own.name.as_deref().map(printable),
            type_name: own.type_name.as_deref().map(printable),
        };
        self.arguments.iter().map(argument).collect()
    }

    fn wave(&self) -> Option<WaveSize> {
        [WaveSize::Wave32, WaveSize::Wave64].into_iter().find(|wave| Some(wave.lanes()) == self.lanes)
    }
}

/// What the metadata says of each symbol.
#[derive(Default)]
pub(super) struct Shaders {
    by_symbol: BTreeMap<Vec<u8>, (Option<WaveSize>, Usage)>,
    arguments: BTreeMap<Vec<u8>, Vec<Argument>>,
    /// The wave size that all of them have, if they do. The functions that they call have it too.
    shared: Option<WaveSize>,
}

impl Shaders {
    pub fn read(elf: &Elf) -> Shaders {
        let mut by_symbol = BTreeMap::new();
        let note = elf.notes().into_iter().find(|note| note.owner == b"AMDGPU" && note.kind == NOTE_METADATA);
        let Some(note) = note else { return Shaders::default() };
        let mut reader = rmp_serde::Deserializer::from_read_ref(note.content);
        reader.set_max_depth(DEEPEST);
        let Metadata { kernels, pipelines } = Metadata::deserialize(&mut reader).unwrap_or_default();
        by_symbol.extend(kernels.iter().filter_map(|own| Some((own.name.clone()?.into(), (own.wave(), own.usage())))));
        let arguments = kernels.iter().filter_map(|own| Some((own.name.clone()?.into(), own.arguments()))).collect();
        for Pipeline { stages, registers } in pipelines {
            for (stage, shader) in stages {
                let facts = (shader.wave().or_else(|| from_registers(&stage, &registers)), shader.usage());
                let usual = format!("_amdgpu_{}_main", stage.trim_start_matches('.'));
                by_symbol.insert(shader.entry_point_symbol.or(shader.entry_point).unwrap_or(usual).into(), facts);
            }
        }
        let mut waves = by_symbol.values().filter_map(|(wave, _)| *wave);
        Shaders { shared: waves.next().filter(|&first| waves.all(|wave| wave == first)), by_symbol, arguments }
    }

    pub fn usage(&self, symbol: &[u8]) -> Usage {
        self.by_symbol.get(symbol).map(|(_, usage)| *usage).unwrap_or_default()
    }

    pub fn take_arguments(&mut self, symbol: &[u8]) -> Vec<Argument> {
        self.arguments.remove(symbol).unwrap_or_default()
    }

    pub fn wave(&self, symbol: &[u8]) -> Option<WaveSize> {
        self.by_symbol.get(symbol).and_then(|(wave, _)| *wave).or(self.shared)
    }
}

/// A register that is left out is zero. Metadata without any registers says nothing.
fn from_registers(stage: &str, registers: &BTreeMap<u32, u64>) -> Option<WaveSize> {
    let (_, register, bit) = WAVE32_BITS.iter().find(|(own, ..)| *own == stage).filter(|_| !registers.is_empty())?;
    let is_set = registers.get(register).is_some_and(|value| value >> bit & 1 == 1);
    Some(if is_set { WaveSize::Wave32 } else { WaveSize::Wave64 })
}
