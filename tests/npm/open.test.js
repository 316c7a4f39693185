// Files, options, and what the package says of how it read them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import process from "node:process";
import { test } from "node:test";
import { URL } from "node:url";
import { analyze, assemble, diff, disassemble, explain, inspect, listing, locate } from "gfxlens";

/** These tests run in target/npm/user. */
const read = (name) => readFileSync(new URL(`../../../tests/${name}`, import.meta.url));
const built = (name) => read(`kernels/built/${name}`);

for (const { name, text, file, options, address, reads } of JSON.parse(read("front-ends.json"))) {
  test(`as on the command line, ${name}`, () => {
    const rows = disassemble(text ?? built(file), options);
    assert.equal(rows.find((row) => row.address === BigInt(address)).text, reads);
  });
}

test("a code object gives llvm-objdump's text", () => {
  const theirs = built("gfx1100.objdump").toString().split("\n").slice(2).join("\n");
  assert.equal(listing(built("gfx1100.o"), { style: "objdump" }), theirs);
});

test("inspect lists a bundle's targets, and then one target's functions", () => {
  const bundle = built("zstd.hipfb");
  assert.deepEqual(inspect(bundle).entries.map((entry) => entry.target), ["gfx942:xnack-", "gfx1100"]);
  assert.throws(() => disassemble(bundle), /several targets.*gfx942:xnack-, gfx1100/);
  const { reading, functions } = inspect(bundle, { gpu: "gfx1100", symbol: "mandelbrot" });
  const expected = { container: "offload bundle", entry: "gfx1100", gpu: "gfx1100", wave: 32, remarks: [], unknownOptions: [] };
  assert.deepEqual([reading, functions.length, functions[0].address], [expected, 1, 0x2100n]);
  const rows = disassemble(bundle, { gpu: "gfx1100", symbol: "mandelbrot" });
  assert.equal(rows.reduce((sum, row) => sum + row.size, 0), functions[0].size);
});

test("locate gives llvm-symbolizer's function and line", () => {
  const [address, symbol, place] = built("lines.symbolized").toString().split("\n")[3].split(" ");
  const found = locate(built("lines.co"), { pc: 2n ** 46n + BigInt(address), loadBase: 2n ** 46n });
  assert.deepEqual([found.symbol, found.distance, Object.values(found.source).join(":")], [symbol, 12, place]);
  assert.equal(found.instructions.filter((row) => row.mark).length, 1);
  assert.equal(disassemble(built("call.o"), { annotate: true })[1].reference.name, "helper@rel32@lo+4");
});

test("diff gives both analyses, with the occupancy of a launch, and the changes", () => {
  const [a, b] = ["v_mov_b32 v127, 0\ns_endpgm", "v_mov_b32 v1, 0\ns_endpgm"];
  const [found] = diff(a, b, { gpu: "gfx906", workgroupSize: 256, lds: 16384 });
  assert.deepEqual([found.a.occupancy, found.b.occupancy], [2, 4]);
  assert.deepEqual(found.b.resources.limits, [{ resource: "lds", used: 16384, gainsAt: 13107 }]);
  assert.deepEqual(found.hunks[0].map((line) => line.change), ["removed", "added", "same"]);
  assert.deepEqual(diff(a, b, { gpu: "gfx906", ignoreRegisters: true })[0].hunks, []);
});

test("a result says how its input was read, and which options meant nothing", () => {
  const { reading } = disassemble("# -mcpu=gfx1100\nbf810000", { gpu: "gfx900", adress: 4, onDone() {} });
  const remarks = ["The input names gfx1100, but is read for gfx900."];
  assert.deepEqual(reading, { input: "words", gpu: "gfx900", wave: 64, remarks, unknownOptions: ["adress", "onDone"] });
  assert.deepEqual(assemble("s_endpgm", { gpu: "gfx900", wav: 64 }).reading.unknownOptions, ["wav"]);
  assert.throws(() => disassemble("bf810000", { mcpu: "gfx900" }), /Name the GPU.*Unknown options: mcpu/);
});

test("bytes are read as `input` says, and a few dwords are code even if they look like text", () => {
  const text = Buffer.from("bf810000");
  assert.equal(disassemble(text, { gpu: "gfx900", input: "words" })[0].text, "s_endpgm");
  const rows = disassemble(text, "gfx900");
  assert.deepEqual([rows.reading.input, rows.reading.remarks.length, rows.flatMap((row) => [...row.bytes])], ["raw", 1, [...text]]);
  assert.equal(disassemble(Buffer.from("\ufeffbf810000\r\n", "utf16le"), { gpu: "gfx900", input: "words" })[0].text, "s_endpgm");
  assert.equal(disassemble(Buffer.from("bf810000\n".repeat(8)), "gfx900").length, 8);
  assert.deepEqual([...disassemble(built("gfx942.o"), { gpu: "gfx942", input: "raw" })[0].bytes], [0x7f, 0x45, 0x4c, 0x46]);
  assert.deepEqual(disassemble(new Uint8Array(), "gfx900"), []);
});

test("an option of the wrong type is named", () => {
  for (const [key, value] of [["gpu", 5], ["wave", "64"], ["true16", 1], ["input", "elf"], ["start", -1], ["length", 1.5], ["style", "intel"]]) {
    assert.throws(() => listing("bf810000", { gpu: "gfx1100", [key]: value }), new RegExp(`\`${key}\` must be`));
  }
  assert.equal(disassemble("bf810000", { gpu: "gfx900", base: 2 ** 60, wave: null, input: undefined })[0].address, 2n ** 60n);
});

test("effects are plain data, with implicit registers, and only on request", () => {
  const [add, branch, unknown] = disassemble("020202ff 3e99999a bf84fffd ffffffff", { gpu: "gfx900", effects: true });
  assert.deepEqual(add.operands, [
    { kind: "registers", text: "v1", access: "write", file: "vector", first: 1, count: 1 },
    { kind: "constant", text: "0x3e99999a", access: "read", value: 0x3e99999a, form: "literal" },
    { kind: "registers", text: "v1", access: "read", file: "vector", first: 1, count: 1 },
    { kind: "registers", text: "exec", access: "read", file: "exec", first: 0, count: 2, implicit: true },
  ]);
  assert.deepEqual([add.reads, add.writes, add.class], [["v1", "exec_lo", "exec_hi"], ["v1"], "vector-alu"]);
  assert.deepEqual([branch.reads, branch.flow, branch.operands[0].value, unknown.flow], [["scc"], "branch", -3, undefined]);
  assert.equal(disassemble("bf810000", "gfx900")[0].flow, undefined);
  assert.match(listing("bf810000", { gpu: "gfx900", effects: true }), /s_endpgm +; control: end\n$/);
});

test("keys are in camel case, and a 64-bit literal is a BigInt", () => {
  const source = "s_set_vgpr_msb 1\nv_mov_b32 v0, v1\ns_mov_b64 s[0:1], 0x123456789abcdef0\nv_dual_mov_b32 v0, s0 :: v_dual_add_f32 v1, s0, v2";
  const [, banked, wide, dual] = disassemble(source, { gpu: "gfx1250", effects: true });
  assert.deepEqual([banked.realRegisters, banked.reads[0]], ["v_mov_b32_e32 v0, v1 /*v257*/", "v257"]);
  assert.equal(wide.operands[1].value, 0x123456789abcdef0n);
  assert.match(dual.opcodeY, /add_f32/);
});

test("rocRAND's gfx1030 code object gives llvm-objdump's text", { skip: !process.env.GFXLENS_ROCRAND }, () => {
  const file = join(dirname(process.env.GFXLENS_ROCRAND), "gfx1030.co");
  const theirs = execFileSync("llvm-objdump-22", ["-dz", file], { maxBuffer: 1 << 28, encoding: "utf8" });
  const texts = theirs.split("\n").filter((line) => line.startsWith("\t")).map((line) => line.split("//")[0].trim());
  const ours = disassemble(readFileSync(file)).map((row) => row.text);
  assert.deepEqual([ours.length, ours.find((text, index) => text !== texts[index])], [texts.length, undefined]);
});

test("llvm chooses the filler that the assembler writes, and both are ok", () => {
  for (const [llvm, top] of [[22, 0], [23, 2]]) {
    const { bytes } = assemble("v_mul_lo_u32 v2, s5, v5", { gpu: "gfx1100", llvm });
    assert.deepEqual([...bytes], [2, 0, 0x2c, 0xd7, 5, 0x0a, 2, top]);
    assert.equal(disassemble(bytes, "gfx1100")[0].status, "ok");
  }
  assert.throws(() => disassemble("bf810000", { gpu: "gfx1310", llvm: 21 }), /22 or 23/);
});

test("analyze finds a missing wait, with addresses as BigInts", () => {
  const [report] = analyze("ds_read_b32 v1, v0\nv_mov_b32 v2, v1\ns_endpgm", "gfx942");
  const [{ code, address, cause }] = report.findings;
  assert.deepEqual([code, address, cause, report.liveVgprs], ["missing-wait", 8n, 0n, 1]);
  assert.deepEqual(report.mix, { control: 1, lds: 1, "vector-alu": 1 });
});

test("the option lanes adds a lane map, or the places of a product's elements", () => {
  const options = { gpu: "gfx1100", lanes: true, scalars: [0x21, 0] };
  const source = "v_permlane16_b32 v0, v1, s0, s1\nv_wmma_f32_16x16x16_f16 v[0:7], v[8:15], v[16:23], 0";
  const [permute, product] = disassemble(source, options);
  assert.deepEqual(permute.lanes.slice(0, 3), [1, 2, 0]);
  assert.deepEqual([Object.keys(product.matrices), product.matrices.D[16]], [["A", "B", "D"], [0, 1, 0, 0, 16, 0]]);
});

test("explain reads a descriptor, and the waves of a dump", () => {
  const words = "00001000 00007f00 00000400 31016fac";
  const [buffer] = explain(words, { gpu: "gfx1030", as: "buffer" });
  assert.deepEqual([buffer.summary[0], buffer.fields[0].value], [{ label: "Address", text: "0x7f0000001000" }, 0x7f0000001000n]);
  assert.match(disassemble(words, "gfx1030").reading.remarks[0], /Try explain\(\) with `as: 'buffer'`/);
  assert.throws(() => explain(words, { gpu: "gfx1030", as: "texture" }), /one of buffer, image/);
  assert.throws(() => disassemble(words, { gpu: "gfx1030", as: "buffer" }), /for explain/);
  const dump = readFileSync(new URL("../../../tests/dumps/debug-agent.txt", import.meta.url));
  const [{ pc, values }] = explain(dump, { gpu: "gfx90a", waves: true });
  assert.deepEqual([pc, values[0].name, values[1].value.record], [0x7f3a1000d004n, "Buffer descriptor in s[0:3]", "status"]);
});

test("the option lanes adds the halves that are picked, and a truth table", () => {
  const [packed, table] = explain("v_pk_add_f16 v0, v1, v2 op_sel:[1,0]\nv_bitop3_b32 v0, v1, v2, v3 bitop3:0x96", { gpu: "gfx950", lanes: true });
  assert.deepEqual(packed.selections[0].sources[0], { operand: 1, text: "v1", bits: [31, 16] });
  assert.deepEqual(table.truth, { table: 0x96, formula: "S0 ^ (S1 ^ S2)" });
});
