//! What a container holds.

use std::ops::Range;

use gfxlens::Target;
use gfxlens::descriptor::KernelDescriptor;
use gfxlens::listing::Code;

/// The remark that a choice of wave size answers.
/// The id of an entry whose file does not say what it is for.
pub(crate) const UNNAMED: &str = "an unnamed processor";
pub(crate) const WAVE_ASSUMED: &str = "The file does not give the wave size, so wave32 is assumed.";

/// All the code that a file has for one target.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The target id, such as `gfx90a:xnack+`.
    pub id: String,
    /// `None` if the file names no processor, or one that gfxlens does not know.
    pub target: Option<Target>,
    /// The size of its code objects.
    pub size: usize,
    /// A library has a code object for each of its source files.
    pub(crate) places: Vec<Place>,
}

/// Where a code object is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    /// 0 is the file, and each decompressed bundle has the next number.
    pub buffer: usize,
    pub bytes: Range<usize>,
    /// The name of the archive's member that holds it.
    pub member: Option<String>,
    /// With a name, the bytes are that kernel's code, and not an ELF file.
    pub kernel: Option<String>,
}

impl Entry {
    /// The ids of some entries, as a list for a message.
    pub fn ids(entries: &[Entry]) -> String {
        entries.iter().map(|entry| entry.id.as_str()).collect::<Vec<_>>().join(", ")
    }
}

/// The code of an [`Entry`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Object<'a> {
    /// A region for each executable section.
    pub code: Code<'a>,
    /// The processor and features, with the wave size that all its kernels share, if they do.
    pub target: Option<Target>,
    /// In the order of their code.
    pub functions: Vec<Function>,
    /// What the file leaves open.
    pub remarks: Vec<String>,
}

/// A kernel, a shader or a function that they call.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Function {
    /// The symbol's name, still mangled.
    pub name: String,
    /// Its part of [`Code::bytes`].
    pub bytes: Range<usize>,
    /// An HSA kernel's descriptor.
    pub descriptor: Option<KernelDescriptor>,
    /// What the compiler says that it uses.
    pub usage: Usage,
    /// A kernel's arguments, with the hidden ones that the runtime adds.
    pub arguments: Vec<Argument>,
}

/// An argument of a kernel, as the metadata note describes it.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Argument {
    /// Where it is among the arguments, in bytes.
    pub offset: u32,
    /// Its size in bytes.
    pub size: u32,
    /// How it is passed, such as `global_buffer`, `by_value` or `hidden_block_count_x`.
    pub kind: String,
    /// Its name in the source, if the compiler kept it.
    pub name: Option<String>,
    /// Its type in the source, likewise.
    pub type_name: Option<String>,
}

/// The exact counts in a code object's metadata note. A descriptor has only the allocation, which is rounded up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Usage {
    /// Vector registers as the note counts them: on CDNA 1 at least the AGPRs, and from CDNA 2 together with them.
    pub vgprs: Option<u32>,
    /// Accumulator registers.
    pub agprs: Option<u32>,
    /// Scalar registers, with those that hold VCC and the like.
    pub sgprs: Option<u32>,
    /// Vector registers that were spilled.
    pub vgpr_spills: Option<u32>,
    /// Scalar registers that were spilled.
    pub sgpr_spills: Option<u32>,
    /// The fixed LDS of a workgroup.
    pub lds_bytes: Option<u32>,
    /// The fixed scratch memory of a work-item.
    pub scratch_bytes: Option<u32>,
    /// The work-items of a workgroup, if the kernel requires one size.
    pub workgroup_size: Option<u32>,
    /// The most work-items that it is compiled for.
    pub largest_workgroup: Option<u32>,
    /// Whether a workgroup keeps to one compute unit of a workgroup processor.
    pub is_cu_mode: Option<bool>,
}

/// What the metadata and the descriptor directives of assembly say of a kernel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Stated {
    pub usage: Usage,
    pub allocated_vgprs: Option<u32>,
}

impl Object<'_> {
    /// The same object, owning its bytes.
    pub fn into_owned(self) -> Object<'static> {
        let Object { code, target, functions, remarks } = self;
        Object { code: code.into_owned(), target, functions, remarks }
    }
}
