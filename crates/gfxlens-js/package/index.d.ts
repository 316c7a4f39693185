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
}

export interface Options extends TargetOptions {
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
}

export interface Instruction {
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
  lines: { line: number; offset: number; size: number }[];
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
  waves: (32 | 64)[];
  aliases: string[];
  products: string[];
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
}

export interface Inspection {
  reading: Reading;
  /** A container's targets. Where the options leave several to choose from, only those, and none is opened. */
  entries: Entry[];
  functions: FunctionInfo[];
}

/** The instructions of the input. A string for `options` names the GPU. Throws if the input cannot be read. */
export function disassemble(input: Input, options?: string | Options): WithReading<Instruction[]>;

/** Like {@link disassemble}, with what every bit means. */
export function explain(input: Input, options?: string | Options): WithReading<Explanation[]>;

/** Like {@link disassemble}, as one text with labels. It is the fast way to print a lot of code. */
export function listing(input: Input, options?: string | ListingOptions): string;

/** How the other functions read this input with these options, and what a file holds. It decodes nothing. */
export function inspect(input: Input, options?: string | ListingOptions): Inspection;

/** The bytes of assembly text. Faults in the text are in `errors`; only bad options throw. */
export function assemble(source: string, options?: string | TargetOptions): WithReading<Assembly>;

/** Every processor and generic target. */
export function targets(): Processor[];
