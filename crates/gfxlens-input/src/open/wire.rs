//! A program as serde's data, for the message from the page's worker. The core's types have no serde of their own.

use std::borrow::Cow;
use std::ops::Range;

use gfxlens::descriptor::KernelDescriptor;
use gfxlens::listing::{Code, Mark, Region, Symbol};
use gfxlens::{Llvm, Processor, Target, WaveSize};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_bytes::{ByteArray, ByteBuf};

use super::choices::has_xnack;
use super::program::Program;
use crate::contents::{Argument, Entry, Function, Stated, Usage};
use crate::links::{Relocation, Surroundings};
use crate::shape::Shape;
use crate::source_map::SourceMap;

#[derive(Serialize, Deserialize)]
struct Wire<Bytes> {
    bytes: Bytes,
    regions: Vec<(Option<String>, u64, Range<usize>)>,
    symbols: Vec<WireSymbol>,
    boundaries: Vec<usize>,
    data: Vec<Range<usize>>,
    file_offsets: Vec<Option<usize>>,
    relocations: Vec<Relocation>,
    surroundings: Vec<Surroundings>,
    source_map: SourceMap,
    kernels: Vec<(String, Stated)>,
    marks: Vec<(String, usize)>,
    parts: Vec<Range<usize>>,
    target: Option<WireTarget>,
    named: Option<WireTarget>,
    is_wave64: Option<bool>,
    shape: Option<String>,
    container: Option<String>,
    entries: Vec<WireEntry>,
    entry: Option<usize>,
    functions: Vec<WireFunction>,
    remarks: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct WireTarget {
    processor: String,
    is_wave64: bool,
    true16: bool,
    xnack: bool,
    llvm: u32,
}

#[derive(Serialize, Deserialize)]
struct WireSymbol {
    name: String,
    offset: usize,
    size: Option<usize>,
    is_wave64: Option<bool>,
}

#[derive(Serialize, Deserialize)]
struct WireEntry {
    id: String,
    target: Option<WireTarget>,
    size: usize,
}

#[derive(Serialize, Deserialize)]
struct WireFunction {
    name: String,
    bytes: Range<usize>,
    descriptor: Option<ByteArray<64>>,
    usage: Usage,
    arguments: Vec<Argument>,
}

fn wave(is_wave64: bool) -> WaveSize {
    if is_wave64 { WaveSize::Wave64 } else { WaveSize::Wave32 }
}

impl WireTarget {
    fn new(target: Target) -> WireTarget {
        let (processor, is_wave64) = (target.processor().name().into(), target.wave() == WaveSize::Wave64);
        WireTarget {
            processor,
            is_wave64,
            true16: target.true16(),
            xnack: has_xnack(target),
            llvm: target.llvm().number(),
        }
    }

    fn target(self) -> Option<Target> {
        let usual = Target::new(Processor::find(&self.processor)?).with_llvm(Llvm::find(self.llvm)?);
        Some(usual.with_wave(wave(self.is_wave64)).with_true16(self.true16).with_xnack(self.xnack))
    }
}

impl Serialize for Program<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !self.problems.is_empty() {
            return Err(ser::Error::custom("a text with faults cannot be sent"));
        }
        let code = &self.code;
        let symbol = |own: &Symbol| WireSymbol {
            name: own.name.clone(),
            offset: own.offset,
            size: own.size,
            is_wave64: own.wave.map(|wave| wave == WaveSize::Wave64),
        };
        let entry =
            |own: &Entry| WireEntry { id: own.id.clone(), target: own.target.map(WireTarget::new), size: own.size };
        let function = |own: &Function| WireFunction {
            name: own.name.clone(),
            bytes: own.bytes.clone(),
            descriptor: own.descriptor.map(|descriptor| ByteArray::new(*descriptor.bytes())),
            usage: own.usage,
            arguments: own.arguments.clone(),
        };
        let wire = Wire {
            bytes: serde_bytes::Bytes::new(&code.bytes),
            regions: code.regions.iter().map(|own| (own.name.clone(), own.address, own.bytes.clone())).collect(),
            symbols: code.symbols.iter().map(symbol).collect(),
            boundaries: code.boundaries.clone(),
            data: code.data.clone(),
            file_offsets: self.file_offsets.clone(),
            relocations: self.relocations.clone(),
            surroundings: self.surroundings.clone(),
            source_map: self.source_map.clone(),
            kernels: self.kernels.clone().into_iter().collect(),
            marks: code.marks.iter().map(|mark| (mark.text.clone(), mark.offset)).collect(),
            parts: self.parts.clone(),
            target: self.target.map(WireTarget::new),
            named: self.named.map(WireTarget::new),
            is_wave64: self.wave.map(|wave| wave == WaveSize::Wave64),
            shape: self.shape.map(|shape| shape.name().into()),
            container: self.container.clone(),
            entries: self.entries.iter().map(entry).collect(),
            entry: self.entry,
            functions: self.functions.iter().map(function).collect(),
            remarks: self.remarks.clone(),
        };
        wire.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Program<'static> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let wire = Wire::<ByteBuf>::deserialize(deserializer)?;
        let named = wire.named.and_then(WireTarget::target);
        let symbol = |own: WireSymbol| {
            let mut symbol = Symbol::new(&own.name, own.offset);
            (symbol.size, symbol.wave) = (own.size, own.is_wave64.map(wave));
            symbol
        };
        let entry = |WireEntry { id, target, size }| Entry {
            id,
            target: target.and_then(WireTarget::target),
            size,
            places: vec![],
        };
        let function = |WireFunction { name, bytes, descriptor, usage, arguments }| {
            let descriptor =
                descriptor.zip(named).map(|(bytes, named)| KernelDescriptor::new(*bytes, named.processor()));
            Function { name, bytes, descriptor, usage, arguments }
        };
        let mut code = Code::new(Cow::Owned(wire.bytes.into_vec()), 0);
        code.regions = wire
            .regions
            .into_iter()
            .map(|(name, address, bytes)| Region::new(name.as_deref(), address, bytes))
            .collect();
        code.symbols = wire.symbols.into_iter().map(symbol).collect();
        (code.boundaries, code.data) = (wire.boundaries, wire.data);
        code.marks = wire.marks.iter().map(|(text, offset)| Mark::new(text, *offset)).collect();
        Ok(Program {
            code,
            parts: wire.parts,
            target: wire.target.and_then(WireTarget::target),
            named,
            wave: wire.is_wave64.map(wave),
            shape: wire
                .shape
                .map(|name| Shape::find(&name).ok_or_else(|| de::Error::custom("unknown shape")))
                .transpose()?,
            container: wire.container,
            entries: wire.entries.into_iter().map(entry).collect(),
            entry: wire.entry,
            functions: wire.functions.into_iter().map(function).collect(),
            problems: vec![],
            lines: gfxlens::Lines::default(),
            waves: vec![],
            is_value: false,
            file_offsets: wire.file_offsets,
            relocations: wire.relocations,
            surroundings: wire.surroundings,
            source_map: wire.source_map,
            kernels: wire.kernels.into_iter().collect(),
            remarks: wire.remarks,
        })
    }
}
