//! The analysis of one function.

use std::borrow::Cow;
use std::collections::BTreeMap;

use gfxlens::RegisterFile;
use gfxlens::analysis::{self, Mix};
use gfxlens_input::{Launch, Program, Resources, Usage, demangle};
use serde::Serialize;
use serde::ser::{SerializeStruct, Serializer};

use crate::dialect::{Dialect, Wide, optional};

/// An analysis, with what the file says of the function.
pub struct Analysis<'a> {
    /// Who reads it.
    pub dialect: Dialect,
    /// The analysis.
    pub analysis: &'a analysis::Analysis,
    /// What it uses, and its occupancy.
    pub resources: Resources<'a>,
}

impl<'a> Analysis<'a> {
    /// `start` is the offset of the analysed listing in the program's code.
    pub fn new(
        dialect: Dialect,
        program: &'a Program,
        start: usize,
        analysis: &'a analysis::Analysis,
        launch: Launch,
    ) -> Analysis<'a> {
        let named = [RegisterFile::Vector, RegisterFile::Accumulator, RegisterFile::Scalar]
            .map(|file| analysis.registers(file));
        let resources = program.resources_or(start + analysis.function().bytes.start, launch, analysis.target(), named);
        Analysis { dialect, analysis, resources }
    }

    /// The function's name, demangled.
    pub fn name(&self) -> Option<Cow<'a, str>> {
        self.analysis.function().name.as_deref().map(demangle)
    }

    /// VGPRs, accumulator registers and SGPRs: the compiler's counts, or else as many as the code names.
    pub fn registers(&self) -> [u32; 3] {
        let Usage { vgprs, agprs, sgprs, .. } = self.resources.usage;
        let named = |file| self.analysis.registers(file);
        let agprs = agprs.unwrap_or_else(|| named(RegisterFile::Accumulator));
        // With accumulator registers, the note's count of VGPRs is that of the whole file.
        let vgprs = vgprs.filter(|_| agprs == 0).unwrap_or_else(|| named(RegisterFile::Vector));
        [vgprs, agprs, sgprs.unwrap_or_else(|| named(RegisterFile::Scalar))]
    }

    /// The offset of each argument that the source declares, with its name, or else its type or kind.
    pub fn arguments(&self) -> impl Iterator<Item = (u32, &'a str)> {
        let shown = self.resources.arguments.iter().filter(|own| !own.kind.starts_with("hidden_"));
        shown.map(|own| (own.offset, own.name.as_ref().or(own.type_name.as_ref()).unwrap_or(&own.kind).as_str()))
    }

    fn address(&self, row: usize) -> Wide {
        Wide(self.dialect, self.analysis.address(row).unwrap_or_default())
    }
}

impl Serialize for Analysis<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (dialect, own) = (self.dialect, self.analysis);
        let (blocks, rows, (peak, live)) = (own.blocks(), own.function().rows.clone(), own.peak());
        let block = |block: &analysis::Block| {
            let successors =
                block.successors.iter().map(|&next| blocks[next].address).chain(block.exits.iter().copied());
            let successors = successors.map(|address| Wide(dialect, address)).collect();
            Block { address: Wide(dialect, block.address), size: block.size, successors, depth: own.depth(block) }
        };
        let header = |index: usize| Wide(dialect, blocks[own.loops()[index].header].address);
        let one_loop = |(index, found): (usize, &analysis::Loop)| Loop {
            header: header(index),
            parent: found.parent.map(header),
            depth: found.depth,
            size: found.size,
            instructions: found.mix.total(),
            mix: mix(found.mix),
        };
        let wait = |row| {
            let retires: Vec<Wide> = own.retired_by(row).into_iter().map(|row| self.address(row)).collect();
            (!retires.is_empty()).then(|| Wait { address: self.address(row), retires })
        };
        let findings = own.findings().iter().map(|found| Finding {
            code: found.code,
            address: self.address(found.row),
            cause: self.address(found.cause),
            message: &found.message,
        });
        let unknowns = own.unknowns().into_iter();
        let unknowns = unknowns.map(|found| Unknown {
            code: found.code,
            address: self.address(found.row),
            count: found.count,
            message: found.message,
        });

        let mut object = serializer.serialize_struct("Analysis", 1)?;
        object.serialize_field("symbol", &own.function().name)?;
        optional(&mut object, "name", self.name())?;
        object.serialize_field("address", &self.address(rows.start))?;
        object.serialize_field("size", &blocks.iter().map(|block| block.size).sum::<usize>())?;
        for (key, count) in ["vgprs", "agprs", "sgprs"].into_iter().zip(self.registers()) {
            object.serialize_field(key, &count)?;
        }
        object.serialize_field(dialect.key("live_vgprs", "liveVgprs"), &live)?;
        object.serialize_field("peak", &self.address(peak))?;
        object.serialize_field("occupancy", &self.resources.occupancy.waves)?;
        object.serialize_field("resources", &crate::resources::Resources(dialect, &self.resources))?;
        object.serialize_field("mix", &mix(own.mix()))?;
        object.serialize_field("blocks", &blocks.iter().map(block).collect::<Vec<_>>())?;
        object.serialize_field("loops", &own.loops().iter().enumerate().map(one_loop).collect::<Vec<_>>())?;
        object.serialize_field("waits", &rows.filter_map(wait).collect::<Vec<_>>())?;
        object.serialize_field("findings", &findings.collect::<Vec<_>>())?;
        object.serialize_field("unknowns", &unknowns.collect::<Vec<_>>())?;
        object.serialize_field(dialect.key("checks_hazards", "checksHazards"), &own.checks_hazards())?;
        object.end()
    }
}

/// The count of each class, as an object.
struct Classes(BTreeMap<&'static str, usize>);

fn mix(mix: Mix) -> Classes {
    Classes(mix.classes().into_iter().map(|(class, count)| (class.name(), count)).collect())
}

impl Serialize for Classes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // JavaScript would get a map as a `Map`.
        let mut object = serializer.serialize_struct("Classes", self.0.len())?;
        self.0.iter().try_for_each(|(class, count)| object.serialize_field(class, count))?;
        object.end()
    }
}

#[derive(Serialize)]
struct Block {
    address: Wide,
    size: usize,
    successors: Vec<Wide>,
    depth: usize,
}

#[derive(Serialize)]
struct Loop {
    header: Wide,
    parent: Option<Wide>,
    depth: usize,
    size: usize,
    instructions: usize,
    mix: Classes,
}

#[derive(Serialize)]
struct Wait {
    address: Wide,
    retires: Vec<Wide>,
}

#[derive(Serialize)]
struct Finding<'a> {
    code: &'static str,
    address: Wide,
    cause: Wide,
    message: &'a str,
}

#[derive(Serialize)]
struct Unknown {
    code: &'static str,
    address: Wide,
    count: usize,
    message: &'static str,
}
