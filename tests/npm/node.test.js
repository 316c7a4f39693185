import assert from "node:assert/strict";
import { test } from "node:test";
import { assemble, disassemble, explain, listing, targets } from "gfxlens";

test("disassemble takes bytes or text, and gives plain data", () => {
  const bytes = new Uint8Array([0x00, 0x00, 0x81, 0xbf]);
  const expected = { offset: 0, address: 2n ** 63n, size: 4, bytes, text: "s_endpgm", status: "ok", notes: [] };
  assert.deepEqual(disassemble(bytes, { gpu: "gfx1030", base: 2n ** 63n }), [expected]);
  assert.equal(disassemble(Buffer.from(bytes), { gpu: "tonga", base: 16 })[0].address, 16n);
  assert.equal(disassemble("000081bf", { gpu: "gfx1030", input: "hex" })[0].text, "s_endpgm");
  assert.equal(disassemble("# llvm-mc -mcpu=gfx1100\nbfb00000")[0].text, "s_endpgm");
});

test("the wave size decides the width of a lane mask", () => {
  assert.equal(disassemble("7d840300", "gfx1030")[0].text, "v_cmp_eq_u32_e32 vcc_lo, v0, v1");
  assert.equal(disassemble("7d840300", { gpu: "gfx1030", wave: 64 })[0].text, "v_cmp_eq_u32_e32 vcc, v0, v1");
});

test("explain gives fields, notes and a fix", () => {
  const [add] = explain("d76d8000 040e0501", "gfx1030");
  assert.equal(add.encoding, "VOP3");
  assert.deepEqual(add.notes[0].bits, [[15, 15]]);
  assert.deepEqual([...add.fix], [0x00, 0x00, 0x6d, 0xd7, 0x01, 0x05, 0x0e, 0x04]);
  const { bits, value, role, meaning } = add.fields.find((field) => field.name === "SRC0");
  assert.deepEqual({ bits, value, role, meaning }, { bits: [[40, 32]], value: 0x101n, role: "source", meaning: "v1" });
  assert.match(add.description, /add/i);
});

test("assemble gives the good lines' bytes and the bad lines' places", () => {
  const { bytes, lines, labels, errors } = assemble("top: s_branch top\n  s_endpgn", "gfx1030");
  assert.deepEqual([...bytes], [0xff, 0xff, 0x82, 0xbf]);
  assert.deepEqual([lines, labels], [[{ line: 1, offset: 0, size: 4 }], [{ name: "top", offset: 0 }]]);
  assert.deepEqual([errors.length, errors[0].line, errors[0].column], [1, 2, 3]);
});

test("assembly takes included files and given symbols", () => {
  const options = { gpu: "gfx942", includes: { "wait.inc": ".macro wait\ns_nop N\n.endm" }, defsyms: { N: 3 } };
  const source = '.include "wait.inc"\nwait';
  const origin = { file: "wait.inc", line: 2 };
  assert.deepEqual(assemble(source, options).lines, [{ line: 2, offset: 0, size: 4, origin }]);
  assert.equal(disassemble(source, { ...options, defsyms: { N: 5n } })[0].text, "s_nop 5");
  assert.match(assemble("s_mov_b32 s0, table", "gfx942").reading.remarks[0], /relocation: table/);
  assert.throws(() => assemble(source, { ...options, defsyms: { N: 0.5 } }), /`defsyms` must be/);
  assert.throws(() => assemble(source, { ...options, includes: ["wait.inc"] }), /`includes` must be/);
});

test("listing resolves branches", () => {
  assert.match(listing("bf82ffff", { gpu: "gfx1030", style: "aco" }), /^BB0:\n\ts_branch BB0 +; bf82ffff\n$/);
});

test("targets lists aliases and wave sizes", () => {
  const { name, waves } = targets().find((target) => target.aliases.includes("tonga"));
  assert.deepEqual({ name, waves }, { name: "gfx802", waves: [64] });
});

test("unusable input throws an Error that names the cause, and later calls still work", () => {
  assert.throws(() => disassemble("bf810000"), /Name the GPU/);
  assert.throws(() => disassemble("bf810000", "sm_90"), /sm_90/);
  assert.throws(() => disassemble("bf81o000", "gfx1030"), /line 1, column 1/);
  assert.throws(() => disassemble([1, 2], "gfx1030"), /string or a Uint8Array/);
  assert.throws(() => disassemble("bf810000", { gpu: "gfx900", wave: 32 }), /`wave` must be/);
  assert.throws(() => disassemble("bf810000", { gpu: "gfx900", base: -1 }), /`base` must be/);
  assert.throws(() => assemble(undefined, "gfx900"), /must be a string/);
  assert.equal(disassemble("bf810000", "gfx900")[0].text, "s_endpgm");
});
