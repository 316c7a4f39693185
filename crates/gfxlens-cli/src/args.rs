//! The commands and their flags.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};
use gfxlens::Llvm;
use gfxlens::listing::Style;
use gfxlens::occupancy::LARGEST_WORKGROUP;
use gfxlens::record::Record;
use gfxlens_input::{Export, ReadAs};

use crate::flags::{
    Address, address, exports, input_shapes, llvm_version, number, raw_only, records, styles, two_dwords,
};
use crate::usage;

/// Shows what AMD GPU machine code means, down to the bit.
#[derive(Parser)]
#[command(name = "gfxlens", version, after_help = usage::EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the instructions of hex, a dump, a listing or a binary file
    #[command(after_help = usage::DISASM_EXAMPLES)]
    Disasm(Disasm),
    /// Show each instruction as a bit diagram and a table of its fields
    #[command(after_help = usage::EXPLAIN_EXAMPLES)]
    Explain(Explain),
    /// Report each function's loops and registers, and its missing waits and hazards
    #[command(after_help = usage::ANALYZE_EXAMPLES)]
    Analyze(Analyze),
    /// Compare two builds: resources and loops side by side, then the instructions aligned
    #[command(after_help = usage::DIFF_EXAMPLES)]
    Diff(Diff),
    /// Turn assembly text into bytes
    #[command(after_help = usage::ASM_EXAMPLES)]
    Asm(Asm),
    /// Write a copy of a binary file with other instructions at one address
    #[command(after_help = usage::PATCH_EXAMPLES)]
    Patch(Patch),
    /// Rank the processors by how well the code fits them
    Identify(Identify),
    /// Look up an instruction by name, by what it does, by encoding and number, or by its first dword
    #[command(after_help = usage::OPCODE_EXAMPLES)]
    Opcode(Opcode),
    /// List the processors, with their aliases and products
    Targets(Targets),
    /// Stand in for llvm-mc, with its flags and output
    #[command(disable_help_flag = true)]
    Mc {
        /// -arch, -triple, -mcpu, -mattr, -disassemble, -show-encoding, -filetype, -I, -defsym, -o and a file
        #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
        arguments: Vec<String>,
    },
    /// Print a link that opens the code in the playground
    Link(Link),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// Where the input comes from, and what it is for.
#[derive(Args)]
pub struct Origin {
    /// The input; `-` or nothing reads standard input
    pub file: Option<PathBuf>,
    /// Read this text instead of a file
    #[arg(short = 'x', long = "text", conflicts_with = "file", allow_hyphen_values = true)]
    pub text: Option<String>,
    /// The processor, alias or target id, unless the input names it (see `gfxlens targets`)
    #[arg(long, value_name = "CPU")]
    pub mcpu: Option<String>,
    /// Any of ±wavefrontsize32, ±wavefrontsize64, ±real-true16 and ±xnack, with commas between
    #[arg(long, value_name = "FEATURES", allow_hyphen_values = true)]
    pub mattr: Vec<String>,
    /// Whose spellings and unused fields to follow [default: 22, or 23 for a processor that 22 lacks]
    #[arg(long, value_name = "22|23", value_parser = llvm_version)]
    pub llvm: Option<Llvm>,
    /// Do not say how the input was read
    #[arg(short, long)]
    pub quiet: bool,
    #[command(flatten)]
    pub preamble: Preamble,
}

/// What assembly draws on beside its own text.
#[derive(Args, Clone)]
pub struct Preamble {
    /// Look in this folder for the files that assembly includes
    #[arg(short = 'I', long = "include-dir", value_name = "FOLDER")]
    pub folders: Vec<PathBuf>,
    /// Set a symbol before the first line of assembly
    #[arg(long = "defsym", value_name = "NAME=VALUE", value_parser = crate::includes::definition)]
    pub symbols: Vec<(String, i64)>,
}

/// Which code of the input is meant.
#[derive(Args)]
pub struct Source {
    #[command(flatten)]
    pub origin: Origin,
    /// Read the input in this shape instead of detecting it
    #[arg(long, value_name = "SHAPE", value_parser = input_shapes())]
    pub input: Option<ReadAs>,
    /// Only the functions whose name, mangled or not, is or else contains this
    #[arg(long, value_name = "NAME")]
    pub symbol: Option<String>,
    /// The address of the first byte
    #[arg(long, value_name = "ADDRESS", value_parser = number)]
    pub base: Option<u64>,
    /// Skip this many bytes
    #[arg(long, value_name = "BYTES", value_parser = number, default_value = "0", hide_default_value = true)]
    pub start: u64,
    /// Stop at the first instruction that starts after this many bytes
    #[arg(long, value_name = "BYTES", value_parser = number)]
    pub length: Option<u64>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    /// One object a line
    Json,
}

#[derive(Args)]
pub struct Report {
    /// For people or for programs
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// `auto` colours a terminal unless NO_COLOR is set
    #[arg(long, value_name = "WHEN", default_value_t)]
    pub color: ColorChoice,
    /// Exit with 1 if an instruction is invalid or breaks a rule
    #[arg(long)]
    pub check: bool,
}

#[derive(Args)]
pub struct Disasm {
    #[command(flatten)]
    pub source: Source,
    /// The listing's layout; `plain` assembles back to the same bytes
    #[arg(long, value_parser = styles(), default_value = "columns")]
    pub style: Style,
    /// Add what each instruction reads and writes, its unit, its counters and its flow
    #[arg(long)]
    pub effects: bool,
    /// Show the padding between two functions as one row
    #[arg(long)]
    pub fold: bool,
    /// List a file's targets or, once there is just one, its functions
    #[arg(long)]
    pub list: bool,
    /// Add source lines, and the names that relocations and s_getpc sequences refer to
    #[arg(long, conflicts_with = "list")]
    pub annotate: bool,
    /// Show the function, the source line and the code around this program counter
    #[arg(long, value_name = "ADDRESS", value_parser = number, conflicts_with_all = ["list", "fold", "check"])]
    pub pc: Option<u64>,
    /// Where the code object was loaded, which is taken off --pc
    #[arg(long, value_name = "ADDRESS", value_parser = number, requires = "pc", conflicts_with = "base")]
    pub load_base: Option<u64>,
    #[command(flatten)]
    pub report: Report,
}

#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    pub source: Source,
    /// Add what each instruction reads and writes, its unit, its counters and its flow
    #[arg(long, conflicts_with = "descriptors")]
    pub effects: bool,
    /// Add the lanes that are read, the places of matrix elements, the bytes and halves picked, and truth tables
    #[arg(long, conflicts_with = "descriptors")]
    pub lanes: bool,
    /// What the two scalar sources of a permlane hold
    #[arg(long, value_name = "A,B", requires = "lanes", value_parser = two_dwords)]
    pub scalars: Option<[u32; 2]>,
    /// Explain the kernel descriptors instead of the instructions
    #[arg(long)]
    pub descriptors: bool,
    /// The input is descriptors, registers or small floats, and not code
    #[arg(long = "as", value_name = "RECORD", value_parser = records(), ignore_case = true)]
    #[arg(conflicts_with_all = ["descriptors", "lanes", "effects", "waves"])]
    pub record: Option<Record>,
    /// Explain the status words in a dump of waves, and the descriptors that the instruction at each PC reads
    #[arg(long, conflicts_with_all = ["descriptors", "lanes", "effects"])]
    pub waves: bool,
    #[command(flatten)]
    pub report: Report,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum AnalysisFormat {
    #[default]
    Text,
    /// One object for each function
    Json,
    /// The graph of the blocks, for Graphviz
    Dot,
}

#[derive(Args)]
pub struct Analyze {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub launch: Launch,
    /// For people, for programs or for Graphviz
    #[arg(long, value_enum, default_value_t)]
    pub format: AnalysisFormat,
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Exit with 1 on a missing wait or a hazard
    #[arg(long)]
    pub check: bool,
}

/// What an occupancy depends on beside the code.
#[derive(Args)]
pub struct Launch {
    /// The work-items of a workgroup [default: what the kernel requires, or else what clang assumes]
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..=i64::from(LARGEST_WORKGROUP)))]
    workgroup_size: Option<u32>,
    /// The LDS that is added at launch
    #[arg(long, value_name = "BYTES", value_parser = number, default_value = "0", hide_default_value = true)]
    lds: u64,
}

impl Launch {
    pub fn get(&self) -> gfxlens_input::Launch {
        let mut launch = gfxlens_input::Launch::default();
        (launch.workgroup_size, launch.lds_bytes) = (self.workgroup_size, self.lds.try_into().unwrap_or(u32::MAX));
        launch
    }
}

#[derive(Args)]
pub struct Diff {
    /// The first build: a code object, a listing, assembly or any other input
    pub a: PathBuf,
    /// The second build
    pub b: PathBuf,
    /// The processor, alias or target id of both, unless they name theirs
    #[arg(long, value_name = "CPU")]
    pub mcpu: Option<String>,
    /// Any of ±wavefrontsize32, ±wavefrontsize64, ±real-true16 and ±xnack, with commas between
    #[arg(long, value_name = "FEATURES", allow_hyphen_values = true)]
    pub mattr: Vec<String>,
    /// Whose spellings and occupancy to follow
    #[arg(long, value_name = "22|23", value_parser = llvm_version)]
    pub llvm: Option<Llvm>,
    /// Read both in this shape instead of detecting it
    #[arg(long, value_name = "SHAPE", value_parser = input_shapes())]
    pub input: Option<ReadAs>,
    /// Only the functions whose name, mangled or not, is or else contains this
    #[arg(long, value_name = "NAME")]
    pub symbol: Option<String>,
    /// Take instructions that differ only in the numbers of their registers to be the same
    #[arg(long)]
    pub ignore_registers: bool,
    /// The equal instructions to show on each side of a change
    #[arg(short = 'U', long, value_name = "COUNT", default_value_t = 3)]
    pub context: usize,
    #[command(flatten)]
    pub launch: Launch,
    /// For people or for programs
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// `auto` colours a terminal unless NO_COLOR is set
    #[arg(long, value_name = "WHEN", default_value_t)]
    pub color: ColorChoice,
    /// Exit with 1 if the two differ
    #[arg(long)]
    pub check: bool,
    /// Do not say how the inputs were read
    #[arg(short, long)]
    pub quiet: bool,
    #[command(flatten)]
    pub preamble: Preamble,
}

#[derive(Args)]
pub struct Asm {
    #[command(flatten)]
    pub origin: Origin,
    /// The layout of the listing of the result
    #[arg(long, value_parser = styles(), default_value = "columns")]
    pub style: Style,
    /// Print the bytes in this form instead of a listing
    #[arg(long, value_name = "FORM", value_parser = exports(), conflicts_with_all = ["style", "format"])]
    pub emit: Option<Export>,
    /// For people or for programs
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// Write the raw bytes to this file
    #[arg(short, long, value_name = "FILE", conflicts_with = "style")]
    pub output: Option<PathBuf>,
    /// `auto` colours a terminal unless NO_COLOR is set
    #[arg(long, value_name = "WHEN", default_value_t)]
    pub color: ColorChoice,
}

#[derive(Args)]
pub struct Patch {
    /// A raw binary, a code object, or an uncompressed bundle or library
    pub file: PathBuf,
    /// The address of the first instruction to replace: 0x and the digits that `gfxlens disasm` shows
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    pub at: Address,
    /// The new code
    #[arg(short = 'x', long = "text", value_name = "ASSEMBLY", required_unless_present = "source")]
    pub text: Option<String>,
    /// Read the new code from this file
    #[arg(long, value_name = "FILE", conflicts_with = "text")]
    pub source: Option<PathBuf>,
    /// Write the patched copy to this file
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// The processor, alias or target id, unless the file has just one
    #[arg(long, value_name = "CPU")]
    pub mcpu: Option<String>,
    /// Any of ±wavefrontsize32, ±wavefrontsize64, ±real-true16 and ±xnack, with commas between
    #[arg(long, value_name = "FEATURES", allow_hyphen_values = true)]
    pub mattr: Vec<String>,
    /// Whose unused fields to follow [default: 22, or 23 for a processor that 22 lacks]
    #[arg(long, value_name = "22|23", value_parser = llvm_version)]
    pub llvm: Option<Llvm>,
    /// The function that has the address, where several code objects of a library do
    #[arg(long, value_name = "NAME")]
    pub symbol: Option<String>,
    /// The address of the first byte
    #[arg(long, value_name = "ADDRESS", value_parser = number)]
    pub base: Option<u64>,
    /// Take the file's own bytes for the code, whatever it looks like
    #[arg(long, value_name = "SHAPE", value_parser = raw_only())]
    pub input: Option<ReadAs>,
    /// Do not say what was replaced
    #[arg(short, long)]
    pub quiet: bool,
    #[command(flatten)]
    pub preamble: Preamble,
}

#[derive(Args)]
pub struct Identify {
    #[command(flatten)]
    pub source: Source,
    /// For people or for programs
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Args)]
pub struct Opcode {
    /// Words that must all match; without any, every instruction of the processor is listed
    pub query: Vec<String>,
    /// The processor, alias or target id (see `gfxlens targets`)
    #[arg(long, value_name = "CPU")]
    pub mcpu: String,
    /// Any of ±wavefrontsize32, ±wavefrontsize64 and ±real-true16, with commas between
    #[arg(long, value_name = "FEATURES", allow_hyphen_values = true)]
    pub mattr: Vec<String>,
    /// Whose spellings and unused fields the examples follow
    #[arg(long, value_name = "22|23", value_parser = llvm_version)]
    pub llvm: Option<Llvm>,
    /// For people or for programs
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Args)]
pub struct Targets {
    /// Only those whose name, generation, alias or product contains this
    pub search: Option<String>,
    /// For people or for programs
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(Args)]
pub struct Link {
    #[command(flatten)]
    pub source: Source,
    /// Where the playground is served
    #[arg(long, env = "GFXLENS_URL", default_value = "http://127.0.0.1:8080/")]
    pub url: String,
}

/// The command's arguments. `-defsym` can have one dash, as people know it from llvm-mc.
pub fn arguments() -> impl Iterator<Item = OsString> {
    std::env::args_os().map(|argument| match argument.to_str() {
        Some(flag) if flag == "-defsym" || flag.starts_with("-defsym=") => format!("-{flag}").into(),
        _ => argument,
    })
}
