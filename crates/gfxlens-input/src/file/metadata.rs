//! The wave sizes in a code object's MessagePack note, for HSA and for PAL.

use std::collections::BTreeMap;

use gfxlens::WaveSize;
use serde::Deserialize;

use super::elf::Elf;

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
}

impl Shader {
    fn wave(&self) -> Option<WaveSize> {
        [WaveSize::Wave32, WaveSize::Wave64].into_iter().find(|wave| Some(wave.lanes()) == self.lanes)
    }
}

/// The wave size of each symbol that the metadata speaks of.
#[derive(Default)]
pub(super) struct Waves {
    by_symbol: BTreeMap<Vec<u8>, WaveSize>,
    /// The size that all of them have, if they do. The functions that they call have it too.
    shared: Option<WaveSize>,
}

impl Waves {
    pub fn read(elf: &Elf) -> Waves {
        let mut by_symbol = BTreeMap::new();
        let note = elf.notes().into_iter().find(|note| note.owner == b"AMDGPU" && note.kind == NOTE_METADATA);
        let Some(note) = note else { return Waves::default() };
        let mut reader = rmp_serde::Deserializer::from_read_ref(note.content);
        reader.set_max_depth(DEEPEST);
        let Metadata { kernels, pipelines } = Metadata::deserialize(&mut reader).unwrap_or_default();
        by_symbol.extend(kernels.into_iter().filter_map(|kernel| Some((kernel.name.clone()?.into(), kernel.wave()?))));
        for Pipeline { stages, registers } in pipelines {
            for (stage, shader) in stages {
                let Some(wave) = shader.wave().or_else(|| from_registers(&stage, &registers)) else { continue };
                let usual = format!("_amdgpu_{}_main", stage.trim_start_matches('.'));
                by_symbol.insert(shader.entry_point_symbol.or(shader.entry_point).unwrap_or(usual).into(), wave);
            }
        }
        let mut waves = by_symbol.values().copied();
        Waves { shared: waves.next().filter(|&first| waves.all(|wave| wave == first)), by_symbol }
    }

    pub fn of(&self, symbol: &[u8]) -> Option<WaveSize> {
        self.by_symbol.get(symbol).copied().or(self.shared)
    }
}

/// A register that is left out is zero. Metadata without any registers says nothing.
fn from_registers(stage: &str, registers: &BTreeMap<u32, u64>) -> Option<WaveSize> {
    let (_, register, bit) = WAVE32_BITS.iter().find(|(own, ..)| *own == stage).filter(|_| !registers.is_empty())?;
    let is_set = registers.get(register).is_some_and(|value| value >> bit & 1 == 1);
    Some(if is_set { WaveSize::Wave32 } else { WaveSize::Wave64 })
}
