// Compiles only if the package's types are found and are real.
import { assemble, disassemble, explain, listing, targets, type Status } from "gfxlens";

const bytes: Uint8Array = assemble("s_endpgm", { gpu: targets()[0].name }).bytes;
export const status: Status = disassemble(bytes, "gfx600")[0].status;
export const value: bigint = explain(bytes, { gpu: "gfx600", base: 4n })[0].fields[0].value;
// @ts-expect-error There is no such wave size.
disassemble(bytes, { gpu: "gfx1100", wave: 48 });
// @ts-expect-error There is no such style.
listing(bytes, { gpu: "gfx1100", style: "intel" });
// @ts-expect-error Only explain gives fields.
export const fields = disassemble(bytes, "gfx600")[0].fields;
export const remarks: string[] | undefined = disassemble(bytes, { gpu: "gfx600", input: "raw" }).reading?.remarks;
export const warnings: string[] = explain(bytes, { gpu: "gfx600", as: "mode" })[0].warnings;
export const pc: bigint | undefined = explain("", { gpu: "gfx600", waves: true })[0].pc;
