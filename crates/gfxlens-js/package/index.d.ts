/**
 * Text in any shape that the playground takes (hex, a dump, a listing, assembly), or bytes: raw machine code, or the
 * content of a code object, a bundle, a HIP library or a text file. Up to eight whole dwords are always code.
 */
export type Input = Uint8Array | string;

export type Shape =
  | "words" | "bytes" | "decimal" | "hex" | "halfwords" | "qwords" | "decimal-words" | "binary"
  | "array" | "dump" | "dump-le" | "listing" | "string" | "asm";

export interface TargetOptions {
  /** A processor, alias or target id: `gfx1100`, `tonga`, `gfx90a:xnack+`. Needed unless the input names one. */
  gpu?: string;
  /** By default what the input says, or else 32 on gfx10 and later. It overrides the sizes of a file's kernels. */
  wave?: 32 | 64;
  /** `false` spells 16-bit registers without `.l`, as LLVM's `-real-true16` does. */
  true16?: boolean;
  /** Whose spellings and filler of unused fields to follow. The default is 22, or 23 for a GPU that 22 lacks. */
  llvm?: 22 | 23;
}

/** What assembly can draw on beside its own text. */
export interface SourceOptions extends TargetOptions {
  /** The texts that `.include` can name. A name also matches without its folders, if only one does. */
  includes?: Record<string, string>;
  /** Symbols that are set before the first line, as by llvm-mc's `-defsym`. */
  defsyms?: Record<string, number | bigint>;
}

export interface Options extends SourceOptions {
  /** The shape of a text, which is otherwise detected. With a shape, bytes are read as text; with `raw`, as code. */
  input?: Shape | "raw";
  /** Only the function of this name, or else all whose name, mangled or not, contains it. */
  symbol?: string;
  /** How many bytes to skip, of the code or of each chosen function. */
  start?: number;
  /** How many bytes to read from there. An instruction that starts within them is read whole. */
  length?: number;
  /** The address of the first byte. */
  base?: bigint | number;
  /** Adds the {@link Effects} of each instruction. In a listing they are a comment, in the styles `columns` and `plain`. */
  effects?: boolean;
  /** Adds `lanes`, `matrices`, `selections` and `truth` to the instructions that have them. */
  lanes?: boolean;
  /** With `lanes`: what the two scalar sources of a `permlane` hold, where they are registers. */
  scalars?: [number, number];
  /** Adds `source` and `reference` to the rows of {@link disassemble} and {@link explain}. */
  annotate?: boolean;
}

export interface LocateOptions extends Options {
  /** The program counter. */
  pc: bigint | number;
  /** Where the code object was loaded, which is taken off `pc`. */
  loadBase?: bigint | number;
}

export interface ListingOptions extends Options {
  /** `plain` assembles back to the same bytes. */
  style?: "columns" | "objdump" | "aco" | "plain";
}

/**
 * `ok`: the text assembles back to these bytes. `note`: legal, but the text does not carry every bit.
 * `warning`: it breaks a rule of this processor. `invalid`: no instruction.
 */
export type Status = "ok" | "note" | "warning" | "invalid";

/** Ranges of bits, most significant part first. Bit 32 is the second dword's lowest. */
export type Bits = [high: number, low: number][];

export interface Note {
  /** Stable, such as `ignored-bits`. */
  code: string;
  status: Status;
  message: string;
  bits: Bits;
  /** Harmless: a field that the opcode does not use is filled in another way than LLVM fills it. */
  filler?: true;
}

export interface Registers {
  /** `vector`, `accumulator`, `scalar`, `trap`, `vcc`, `exec`, `scc`, `m0`, `null` and others. */
  file: string;
  /** On gfx1250, a VGPR's real number, up to 1023. */
  first: number;
  count: number;
}

/** The value of an operand or a modifier. Which of the optional keys it has depends on its kind. */
export interface Value extends Partial<Registers> {
  kind:
    | "registers" | "constant" | "reserved" | "off" | "address" | "immediate" | "branch" | "flag" | "named"
    | "per-operand" | "wait" | "attribute" | "hardware-register" | "message" | "version" | "quad-lanes"
    | "eight-lanes" | "swizzle" | "split-format";
  text: string;
  /** Only a 64-bit literal is a bigint. A branch counts dwords from the next instruction. Lists and lanes are arrays. */
  value?: number | bigint | boolean | number[];
  /** How a constant is encoded, or a swizzle's pattern. A literal's value is its bits. */
  form?: "integer" | "float" | "literal" | "literal64" | "fft" | "rotate-left" | "rotate-right" | "quad" | "masks";
  /** Of a VGPR, for a 16-bit operand. */
  half?: "low" | "high";
  neg?: true;
  abs?: true;
  sext?: true;
  /** Of an image's address. */
  parts?: Registers[];
  /** Of an attribute: 0 to 3. */
  component?: number;
  /** The bits of a hardware register. */
  offset?: number;
  size?: number;
  /** Of a message. */
  op?: number;
  stream?: number;
  /** Of a split format. */
  dfmt?: number;
  nfmt?: number;
}

export interface Operand extends Value {
  access: "read" | "write" | "read-write" | "partial-write";
  /** The text leaves it out, as it does SCC and EXEC. */
  implicit?: true;
  /** M0 is added to the register's number. */
  indexed?: true;
  /** Which half of a dual instruction it belongs to. */
  operation?: "x" | "y";
}

export interface Modifier extends Value {
  /** Its keyword, or the name of its field where it has none. */
  name: string;
}

/** What an instruction does. With the option `effects`, every row has these but invalid ones and data. */
export interface Effects {
  mnemonic: string;
  /** The same on every processor, whatever it calls the instruction. */
  opcode: string;
  /** The second half of a dual instruction. */
  opcodeY?: string;
  /** In the order of the text, and then the implicit ones. */
  operands: Operand[];
  modifiers: Modifier[];
  /** 32-bit registers, implicit ones too: `v0`, `s4`, `vcc_lo`, `scc`. One that is partly written is in both. */
  reads: string[];
  writes: string[];
  /** `branch` is conditional, and `jump` is not. */
  flow: "next" | "branch" | "jump" | "call" | "end";
  /** The unit that runs it. */
  class: "scalar-alu" | "vector-alu" | "matrix" | "scalar-memory" | "vector-memory" | "lds" | "export" | "wait" | "control";
  /** The wait counters that count it until it is done, such as `vmcnt`. */
  raises: string[];
}

export interface Instruction extends Partial<Effects> {
  offset: number;
  address: bigint;
  size: number;
  /** In memory order. */
  bytes: Uint8Array;
  /** In LLVM's syntax. */
  text: string;
  status: Status;
  notes: Note[];
  /** A symbol here, or `BB3` where a branch leads here. */
  label?: string;
  /** The address that a branch leads to. */
  branch?: bigint;
  /** Whose program counter is here, in a hang dump or a debugger's listing. */
  mark?: string;
  /** On gfx1250, the text with the register numbers that an earlier `s_set_vgpr_msb` makes. */
  realRegisters?: string;
  /** It is not code: an object symbol among the functions, or a shader's footer. Its text is `.long` or `.byte`. */
  data?: true;
  /** It only fills the gap after a function and never runs, so its status is of no concern. */
  padding?: true;
  /** With `annotate`, by a code object's DWARF or by `.loc` in assembly. */
  source?: SourceLine;
  /** With `annotate`: its relocation, as `helper@rel32@lo+4`, or what the `s_getpc` sequence that it starts leads to. */
  reference?: { name: string; address?: bigint };
  /** With `lanes`: the lane that each lane reads, or why it reads none. */
  lanes?: (number | "zero" | "kept" | "masked" | "unknown")[];
  /** With `lanes`: the elements of D = A × B + C. An operand that is a constant has none. */
  matrices?: { A?: Element[]; B?: Element[]; C?: Element[]; D?: Element[] };
  /** For SDWA, `op_sel` and packed math, which has the low operation first: the bits that are read and written. */
  selections?: { sources: Slice[]; result?: Slice }[];
  /** For `bitop3`: bit 4·S0 + 2·S1 + S2 of `table` is the result. */
  truth?: { table: number; formula: string };
}

/** `register` counts from the operand's first, and `bit` is the element's lowest. */
export type Element = [block: number, row: number, column: number, register: number, lane: number, bit: number];

/** Lines and columns count from 1, and are 0 where the compiler gives none. */
export interface SourceLine {
  file: string;
  line: number;
  column: number;
}

export interface Location {
  /** The program counter without the load base. */
  address: bigint;
  /** The function that has it, the same demangled, and the bytes from its start. */
  symbol?: string;
  name?: string;
  distance?: number;
  source?: SourceLine;
  /** The code around it, annotated. The instruction that has it is the one with a `mark`. */
  instructions: Instruction[];
}

export interface Field {
  /** AMD's name, such as `SRC0`. */
  name: string;
  bits: Bits;
  value: bigint;
  role: "format" | "opcode" | "destination" | "source" | "modifier" | "literal" | "unused";
  /** What this value means here, such as `v7`. */
  meaning: string;
  /** What the field does. */
  doc: string;
}

export interface Explanation extends Instruction {
  /** Such as `VOP3`; absent when it is unknown. */
  encoding?: string;
  /** A sentence on what the instruction does. */
  description?: string;
  /** Together they cover each bit once. */
  fields: Field[];
  /** The nearest encoding whose status is `ok`, where this one's is not. */
  fix?: Uint8Array;
}

export interface Assembly {
  /** The bytes of the lines without errors. */
  bytes: Uint8Array;
  /** What a macro or an included file made has the line of the outermost call, and its own place as `origin`. */
  lines: { line: number; offset: number; size: number; origin?: { file?: string; line: number } }[];
  labels: { name: string; offset: number }[];
  /** Lines and columns count from 1. */
  errors: { line: number; column: number; message: string }[];
  /** Says which parts of a compiler's output were passed over. */
  skipped?: string;
}

export interface Processor {
  name: string;
  /** Such as `gfx10.3`. */
  generation: string;
  /** Such as `RDNA 2`. */
  title: string;
  generic: boolean;
  /** Whether AMD has published a manual for it. */
  manual: boolean;
  /** The version of LLVM that it follows by default. */
  llvm: 22 | 23;
  waves: (32 | 64)[];
  aliases: string[];
  products: string[];
  /** GPUs that LLVM has no processor for and that are read as this one, such as `gfx940` and `PS4`. */
  relatives: { name: string; limits: string }[];
}

/** How an input was read. */
export interface Reading {
  /** The shape of a text, or `raw`; absent for a binary container. */
  input?: Shape | "raw";
  /** Such as `code object` or `offload bundle`. */
  container?: string;
  /** The target id of the container's entry that was opened. */
  entry?: string;
  /** Absent, with `wave`, only from {@link inspect}, where no GPU is known. */
  gpu?: string;
  /** A kernel with a size of its own is read with that. */
  wave?: 32 | 64;
  /** What was ambiguous, assumed or passed over. Show these to whoever gave the input. */
  remarks: string[];
  /** The keys of the options that mean nothing to this version. */
  unknownOptions: string[];
}

/** A result always has `reading`. It is not enumerable, so copies, comparisons and JSON go without it. */
export type WithReading<Result> = Result & { readonly reading?: Reading };

/** One target of a container. */
export interface Entry {
  /** A target id, for `gpu`. */
  target: string;
  /** Such as `RDNA 2`; absent for an unknown processor. */
  generation?: string;
  size: number;
}

/** A function of a code object. Only a kernel has resources. */
export interface FunctionInfo {
  /** Demangled. */
  name: string;
  symbol: string;
  address: bigint;
  size: number;
  processor?: string;
  wave?: 32 | 64;
  vgprs?: number;
  sgprs?: number;
  lds?: number;
  scratch?: number;
  /** With a dynamic stack, `scratch` is only the least. */
  stack?: "fixed" | "dynamic";
  /** The exact counts of the metadata note. `vgprs` and `sgprs` above are the allocation. */
  used: { vgprs?: number; agprs?: number; sgprs?: number };
  spilled: { vgprs?: number; sgprs?: number };
  /** The work-items that the kernel requires, and the most that it is compiled for. */
  workgroup: { required?: number; largest?: number };
  arguments: Argument[];
}

export interface Argument {
  offset: number;
  size: number;
  /** Such as `global_buffer`, `by_value` or `hidden_block_count_x`. */
  kind: string;
  /** As in the source, where the compiler kept them. */
  name?: string;
  type?: string;
}

export interface Inspection {
  reading: Reading;
  /** A container's targets. Where the options leave several to choose from, only those, and none is opened. */
  entries: Entry[];
  functions: FunctionInfo[];
}

/** How many instructions there are of each class, such as `vector-alu`. */
export type Mix = Record<string, number>;

export interface AnalysisOptions extends Options {
  /** By default the size that the kernel requires, or else the one that clang assumes. */
  workgroupSize?: number;
  /** The bytes of LDS that are added at launch. */
  lds?: number;
}

export interface Resources {
  /** Whether the occupancy is from the compiler's counts of registers. */
  exact: boolean;
  /** With what is added at launch. */
  lds: number;
  scratch?: number;
  spilled: { vgprs?: number; sgprs?: number };
  workgroupSize: number;
  /** What a SIMD has room for. */
  mostWaves: number;
  /** Another wave needs each of these to come down from `used` to `gainsAt`. Here `vgprs` includes the AGPRs. */
  limits: { resource: "vgprs" | "sgprs" | "lds" | "workgroup"; used: number; gainsAt?: number }[];
  arguments: Argument[];
  remarks: string[];
}

export interface DiffOptions extends AnalysisOptions {
  /** Instructions that differ only in the numbers of their registers are the same. */
  ignoreRegisters?: boolean;
  /** The equal instructions on each side of a change: 3 by default. */
  context?: number;
}

/** A function in both builds, or in one. */
export interface Comparison {
  a?: Analysis;
  b?: Analysis;
  /** Counts of instructions. */
  same: number;
  removed: number;
  added: number;
  /** Each run of changes with its context. `a` and `b` are addresses. */
  hunks: { change: "same" | "removed" | "added"; a?: bigint; b?: bigint; label?: string; text: string }[][];
}

/** One function, or code without symbols. */
export interface Analysis {
  symbol?: string;
  /** The symbol, demangled. */
  name?: string;
  address: bigint;
  size: number;
  /** The compiler's counts, or else as many as the code names. */
  vgprs: number;
  agprs: number;
  sgprs: number;
  /** The most VGPRs and AGPRs that are live at once, and the first place where they are. */
  liveVgprs: number;
  peak: bigint;
  /** Waves for each SIMD, as the chosen version of clang counts them. */
  occupancy: number;
  resources: Resources;
  mix: Mix;
  blocks: { address: bigint; size: number; successors: bigint[]; depth: number }[];
  /** A loop is named by its header, and comes before those inside it. */
  loops: { header: bigint; parent?: bigint; depth: number; size: number; instructions: number; mix: Mix }[];
  /** Each wait, with the operations that it retires on some path. */
  waits: { address: bigint; retires: bigint[] }[];
  /** `code` is `missing-wait` or `hazard`, and `cause` the instruction that had to be waited for. */
  findings: { code: string; address: bigint; cause: bigint; message: string }[];
  /** Each kind of place where the analysis cannot know what happens, with the first of them. */
  unknowns: { code: string; address: bigint; count: number; message: string }[];
  checksHazards: boolean;
}

export type RecordName =
  | "buffer" | "image" | "sampler" | "kd" | "rsrc1" | "rsrc2" | "rsrc3" | "f16" | "bf16" | "e5m3" | "fp8" | "bf8" | "fp4"
  | "mode" | "status" | "trapsts" | "hw_id" | "hw_id1" | "hw_id2" | "state_priv" | "excp_flag_priv" | "excp_flag_user"
  | "trap_ctrl";

export interface RecordValue {
  record: RecordName;
  title: string;
  bytes: Uint8Array;
  /** Its address, size, format and the like, for people. */
  summary: { label: string; text: string }[];
  warnings: string[];
  fields: Field[];
}

export interface Wave {
  name: string;
  pc?: bigint;
  /** The instruction at `pc`, if the dump has it. */
  text?: string;
  /** The descriptors which that instruction reads, then the status words. `missing` says why one has no value. */
  values: { name: string; value?: RecordValue; missing?: string }[];
}

/** Some bits of an operand. */
export interface Slice {
  /** Its place in `operands`. */
  operand: number;
  text: string;
  bits: [high: number, low: number];
  neg?: true;
  /** How a source is widened, or what becomes of a result's other bits. */
  fill?: "zeros" | "sign" | "kept";
}

/** The instructions of the input. A string for `options` names the GPU. Throws if the input cannot be read. */
export function disassemble(input: Input, options?: string | Options): WithReading<Instruction[]>;

/** The input as descriptors, registers or small floats, one after another. */
export function explain(input: Input, options: Options & { as: RecordName }): WithReading<RecordValue[]>;

/** The waves of a dump by umr or rocm-debug-agent. */
export function explain(input: Input, options: Options & { waves: true }): WithReading<Wave[]>;

/** Like {@link disassemble}, with what every bit means. */
export function explain(input: Input, options?: string | Options): WithReading<Explanation[]>;

/** Like {@link disassemble}, as one text with labels. It is the fast way to print a lot of code. */
export function listing(input: Input, options?: string | ListingOptions): string;

/** The blocks, loops, registers, waits and findings of each function. */
export function analyze(input: Input, options?: string | AnalysisOptions): WithReading<Analysis[]>;

/** Two builds, function by function. The options apply to both, and `reading` has an entry for each. */
export function diff(a: Input, b: Input, options?: string | DiffOptions): Comparison[] & { readonly reading?: Reading[] };

/** How the other functions read this input with these options, and what a file holds. It decodes nothing. */
export function inspect(input: Input, options?: string | ListingOptions): Inspection;

/** The function, the source line and the code at a program counter. Throws if the code has no such address. */
export function locate(input: Input, options: LocateOptions): WithReading<Location>;

/** The bytes of assembly text. Faults in the text are in `errors`; only bad options throw. */
export function assemble(source: string, options?: string | SourceOptions): WithReading<Assembly>;

/** Every processor and generic target. */
export function targets(): Processor[];
