//! The commands and their flags.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};
use gfxlens::Llvm;
use gfxlens::listing::Style;
use gfxlens::occupancy::LARGEST_WORKGROUP;
use gfxlens_input::{Export, ReadAs, Shape};

const EXAMPLES: &str = "\
Examples:
  gfxlens disasm --mcpu=gfx1030 -x '7e0e02ff 3e99999a'
  gfxlens disasm librocrand.so --mcpu=gfx90a:xnack+ --symbol=philox
  gfxlens explain --mcpu=gfx1030 -x 'd76d8000 040e0501'
  gfxlens asm --mcpu=gfx1100 -x 'v_fma_f32 v3, v7, s9, -v4'
  gfxlens identify shader.bin

Exit status: 0 done; 1 an assembly error, or with --check a warning or an invalid instruction;
2 unusable arguments or input.";

const DISASM_EXAMPLES: &str = "\
Examples:
  gfxlens disasm kernel.hsaco
  gfxlens disasm --mcpu=gfx1030 --check radv-hang.log
  gfxlens disasm --mcpu=tonga --base=0x8000 --start=4 window.bin
  gfxlens disasm kernel.hsaco --effects --fold
  gfxlens disasm kernel.hsaco --pc=0x7f2a40001a3c --load-base=0x7f2a40000000
  gfxlens disasm librocrand.so --list";

const EXPLAIN_EXAMPLES: &str = "\
Examples:
  gfxlens explain --mcpu=gfx1030 -x 'd54b0003 84101307'
  gfxlens explain --mcpu=gfx942 -x 'v_add_f32 v0, v1, v2'
  gfxlens explain kernel.hsaco --descriptors";

const ANALYZE_EXAMPLES: &str = "\
Examples:
  gfxlens analyze kernel.hsaco
  gfxlens analyze --mcpu=gfx942 --check hand-written.s
  gfxlens analyze kernel.hsaco --symbol=matmul --format=dot | dot -Tsvg > matmul.svg";

const DIFF_EXAMPLES: &str = "\
Examples:
  gfxlens diff before.hsaco after.hsaco
  gfxlens diff before.s after.s --symbol=matmul --ignore-registers";

const ASM_EXAMPLES: &str = "\
Examples:
  gfxlens asm --mcpu=gfx1100 -x 's_endpgm' --emit=bytes
  gfxlens asm kernel.s -o kernel.bin
  gfxlens asm --mcpu=gfx942 gemm.s -I include --defsym TILE=16";

const PATCH_EXAMPLES: &str = "\
Code that is shorter than the instruction at the address is padded with s_nop. Longer code replaces the following
instructions too, and must end where one of them does.

Examples:
  gfxlens patch kernel.hsaco --at=0x1908 -x 's_waitcnt vmcnt(0)' -o fixed.hsaco
  gfxlens patch librocrand.so --mcpu=gfx1030 --symbol=philox --at=0x2b400 --source=fix.s -o fixed.so";

const OPCODE_EXAMPLES: &str = "\
Examples:
  gfxlens opcode --mcpu=gfx1030 sop1 68
  gfxlens opcode --mcpu=gfx1100 0xd6130003
  gfxlens opcode --mcpu=gfx942 v_fma_f32
  gfxlens opcode --mcpu=gfx1201 compare and swap";

/// Shows what AMD GPU machine code means, down to the bit.
#[derive(Parser)]
#[command(name = "gfxlens", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the instructions of hex, a dump, a listing or a binary file
    #[command(after_help = DISASM_EXAMPLES)]
    Disasm(Disasm),
    /// Show each instruction as a bit diagram and a table of its fields
    #[command(after_help = EXPLAIN_EXAMPLES)]
    Explain(Explain),
    /// Report each function's loops and registers, and its missing waits and hazards
    #[command(after_help = ANALYZE_EXAMPLES)]
    Analyze(Analyze),
    /// Compare two builds: resources and loops side by side, then the instructions aligned
    #[command(after_help = DIFF_EXAMPLES)]
    Diff(Diff),
    /// Turn assembly text into bytes
    #[command(after_help = ASM_EXAMPLES)]
    Asm(Asm),
    /// Write a copy of a binary file with other instructions at one address
    #[command(after_help = PATCH_EXAMPLES)]
    Patch(Patch),
    /// Rank the processors by how well the code fits them
    Identify(Identify),
    /// Look up an instruction by name, by what it does, by encoding and number, or by its first dword
    #[command(after_help = OPCODE_EXAMPLES)]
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
    /// Add the lane that each lane reads, or where the elements of the matrices lie
    #[arg(long, conflicts_with = "descriptors")]
    pub lanes: bool,
    /// What the two scalar sources of a permlane hold
    #[arg(long, value_name = "A,B", requires = "lanes", value_parser = two_dwords)]
    pub scalars: Option<[u32; 2]>,
    /// Explain the kernel descriptors instead of the instructions
    #[arg(long)]
    pub descriptors: bool,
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
    #[arg(long, value_name = "SHAPE", value_parser = PossibleValuesParser::new(["raw"]).map(|_| ReadAs::Raw))]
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

#[derive(Clone, Copy)]
pub struct Address {
    pub value: u64,
    /// What decimal digits would mean if they were copied from a listing, which has no `0x`.
    pub as_hex: Option<u64>,
}

fn address(text: &str) -> Result<Address, String> {
    let value = number(text)?;
    Ok(Address { value, as_hex: u64::from_str_radix(text, 16).ok().filter(|other| *other != value) })
}

fn number(text: &str) -> Result<u64, String> {
    let hex = text.strip_prefix("0x").or(text.strip_prefix("0X"));
    let value = hex.map_or_else(|| text.parse(), |digits| u64::from_str_radix(digits, 16));
    value.map_err(|_| "give a decimal number, or 0x and hex digits".into())
}

fn two_dwords(text: &str) -> Result<[u32; 2], String> {
    let dword = |text: &str| u32::try_from(number(text.trim())?).map_err(|_| "each has at most 32 bits".to_owned());
    let (first, second) = text.split_once(',').ok_or("give two numbers with a comma between them")?;
    Ok([dword(first)?, dword(second)?])
}

pub fn llvm_version(text: &str) -> Result<Llvm, String> {
    text.parse().ok().and_then(Llvm::find).ok_or_else(|| "gfxlens follows LLVM 22 and 23".into())
}

fn input_shapes() -> impl TypedValueParser<Value = ReadAs> {
    let shapes = Shape::ALL.map(|shape| PossibleValue::new(shape.name()).help(shape.title()));
    let raw = PossibleValue::new("raw").help("the file's own bytes");
    PossibleValuesParser::new(shapes.into_iter().chain([raw])).map(|name| ReadAs::find(&name).unwrap_or(ReadAs::Raw))
}

fn styles() -> impl TypedValueParser<Value = Style> {
    PossibleValuesParser::new(Style::ALL.map(Style::name)).map(|name| Style::find(&name).unwrap_or_default())
}

fn exports() -> impl TypedValueParser<Value = Export> {
    let find = |name: String| Export::ALL.into_iter().find(|export| export.name() == name).ok_or("no such form");
    PossibleValuesParser::new(Export::ALL.map(Export::name)).try_map(find)
}
