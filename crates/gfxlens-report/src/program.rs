//! Processors, and what a file holds.

use std::borrow::Cow;

use gfxlens::WaveSize;
use gfxlens::descriptor::KernelDescriptor;
use gfxlens_input::{Program, demangle};
use serde::Serialize;

use crate::dialect::{Bytes, Dialect, Wide};
use crate::row::Field;

/// A processor or a generic target.
#[derive(Serialize)]
pub struct Processor {
    name: &'static str,
    generation: &'static str,
    title: &'static str,
    generic: bool,
    manual: bool,
    llvm: u32,
    /// Its wave sizes, in lanes.
    pub waves: Vec<u32>,
    aliases: Vec<&'static str>,
    products: Vec<&'static str>,
    relatives: Vec<Relative>,
}

#[derive(Serialize)]
struct Relative {
    name: &'static str,
    limits: &'static str,
}

impl From<gfxlens::Processor> for Processor {
    fn from(processor: gfxlens::Processor) -> Processor {
        let waves = [WaveSize::Wave32, WaveSize::Wave64].into_iter().filter(|&wave| processor.supports(wave));
        Processor {
            name: processor.name(),
            generation: processor.generation().name(),
            title: processor.generation().title(),
            generic: processor.is_generic(),
            manual: processor.has_manual(),
            llvm: gfxlens::Target::new(processor).llvm().number(),
            waves: waves.map(WaveSize::lanes).collect(),
            aliases: processor.aliases().collect(),
            products: processor.products().collect(),
            relatives: processor.relatives().map(|own| Relative { name: own.name(), limits: own.limits() }).collect(),
        }
    }
}

/// One target of a container.
#[derive(Serialize)]
pub struct Entry<'a> {
    target: &'a str,
    generation: Option<&'static str>,
    size: usize,
}

impl<'a> From<&'a gfxlens_input::Entry> for Entry<'a> {
    fn from(entry: &'a gfxlens_input::Entry) -> Entry<'a> {
        let generation = entry.target.map(|target| target.processor().generation().title());
        Entry { target: &entry.id, generation, size: entry.size }
    }
}

/// A function of a code object, with a kernel's resources.
#[derive(Serialize)]
pub struct Function<'a> {
    address: Wide,
    size: usize,
    processor: Option<&'static str>,
    wave: Option<u32>,
    vgprs: Option<u32>,
    sgprs: Option<u32>,
    lds: Option<u32>,
    scratch: Option<u32>,
    stack: Option<&'static str>,
    used: Used,
    spilled: Used,
    name: Cow<'a, str>,
    symbol: &'a str,
    workgroup: Workgroup,
    arguments: Vec<Argument<'a>>,
}

#[derive(Serialize)]
struct Workgroup {
    required: Option<u32>,
    largest: Option<u32>,
}

#[derive(Serialize)]
pub(crate) struct Argument<'a> {
    offset: u32,
    size: u32,
    kind: &'a str,
    name: Option<&'a str>,
    r#type: Option<&'a str>,
}

impl<'a> From<&'a gfxlens_input::Argument> for Argument<'a> {
    fn from(own: &'a gfxlens_input::Argument) -> Argument<'a> {
        let (name, r#type) = (own.name.as_deref(), own.type_name.as_deref());
        Argument { offset: own.offset, size: own.size, kind: &own.kind, name, r#type }
    }
}

#[derive(Serialize)]
struct Used {
    vgprs: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    agprs: Option<u32>,
    sgprs: Option<u32>,
}

impl<'a> Function<'a> {
    /// The chosen functions of a program.
    pub fn all(dialect: Dialect, program: &'a Program) -> Vec<Function<'a>> {
        let function = |function: &'a gfxlens_input::Function| {
            let (descriptor, usage) = (function.descriptor, function.usage);
            Function {
                address: Wide(dialect, program.code.address_of(function.bytes.start)),
                size: function.bytes.len(),
                processor: program.target.map(|target| target.processor().name()),
                wave: descriptor.map(|own| own.wave().lanes()),
                vgprs: descriptor.map(|own| own.vgprs()),
                sgprs: descriptor.and_then(|own| own.sgprs()),
                lds: descriptor.map(|own| own.lds_bytes()).or(usage.lds_bytes),
                scratch: descriptor.map(|own| own.scratch_bytes()).or(usage.scratch_bytes),
                stack: descriptor.map(|own| if own.has_dynamic_stack() { "dynamic" } else { "fixed" }),
                used: Used { vgprs: usage.vgprs, agprs: usage.agprs, sgprs: usage.sgprs },
                spilled: Used { vgprs: usage.vgpr_spills, agprs: None, sgprs: usage.sgpr_spills },
                name: demangle(&function.name),
                symbol: &function.name,
                workgroup: Workgroup { required: usage.workgroup_size, largest: usage.largest_workgroup },
                arguments: function.arguments.iter().map(Argument::from).collect(),
            }
        };
        program.functions.iter().map(function).collect()
    }
}

/// A kernel descriptor, field by field.
#[derive(Serialize)]
pub struct Descriptor<'a> {
    bytes: Bytes<'a>,
    symbol: &'a str,
    fields: Vec<Field>,
}

impl<'a> Descriptor<'a> {
    /// The descriptor of the kernel with this symbol.
    pub fn new(dialect: Dialect, symbol: &'a str, descriptor: &'a KernelDescriptor) -> Descriptor<'a> {
        Descriptor {
            bytes: Bytes(dialect, descriptor.bytes()),
            symbol,
            fields: Field::all(dialect, descriptor.fields()),
        }
    }
}
