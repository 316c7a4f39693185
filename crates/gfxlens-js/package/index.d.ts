/** Raw machine code, or text in any shape that the playground takes: hex, a dump, a listing, assembly. */
export type Input = Uint8Array | string;

export type Shape =
  | "words" | "bytes" | "decimal" | "hex" | "halfwords" | "qwords" | "decimal-words" | "binary"
  | "array" | "dump" | "dump-le" | "listing" | "string" | "asm";

export interface TargetOptions {
  /** A processor, alias or target id: `gfx1100`, `tonga`, `gfx90a:xnack+`. Needed unless the text names one. */
  gpu?: string;
  /** 32 by default on gfx10 and later. */
  wave?: 32 | 64;
  /** `false` spells 16-bit registers without `.l`, as LLVM's `-real-true16` does. */
  true16?: boolean;
}

export interface Options extends TargetOptions {
  /** The shape of a text, which is otherwise detected. */
  input?: Shape;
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

/** The instructions of the input. A string for `options` names the GPU. Throws if the input cannot be read. */
export function disassemble(input: Input, options?: string | Options): Instruction[];

/** Like {@link disassemble}, with what every bit means. */
export function explain(input: Input, options?: string | Options): Explanation[];

/** Like {@link disassemble}, as one text with labels. It is the fast way to print a lot of code. */
export function listing(input: Input, options?: string | ListingOptions): string;

/** The bytes of assembly text. Faults in the text are in `errors`; only bad options throw. */
export function assemble(source: string, options?: string | TargetOptions): Assembly;

/** Every processor and generic target. */
export function targets(): Processor[];
