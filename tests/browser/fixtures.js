// Builds small binary files from the published formats, so that the tests need no compiler.

import { deflateSync } from "node:zlib";
import { bytesOf } from "./support.js";

/** Packs little-endian integers, given as [size in bytes, value]. */
function pack(...fields) {
  return Buffer.concat(fields.map(([size, value]) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer, 0, size)));
}

/** An HSA code object. Each kernel is { name, words, wave32, lds, padding }; the padding's words come before it. */
export function codeObject(machine, kernels) {
  const [textAddress, rodataAddress] = [0x1000, 0x400];
  const [text, rodata, symbols] = [[], [], [Buffer.alloc(24)]];
  let strings = "\0";
  const intern = (name) => (strings += `${name}\0`).length - Buffer.byteLength(name) - 1;
  const symbol = (name, type, section, address, size) =>
    symbols.push(pack([4, intern(name)], [1, 0x10 | type], [1, 0], [2, section], [8, address], [8, size]));

  for (const { name, words, wave32, lds = 0, padding = [] } of kernels) {
    text.push(bytesOf(...padding));
    const [address, descriptorAddress] = [textAddress + Buffer.concat(text).length, rodataAddress + rodata.length * 64];
    const descriptor = Buffer.alloc(64);
    descriptor.writeUInt32LE(lds, 0);
    descriptor.writeBigInt64LE(BigInt(address - descriptorAddress), 16);
    descriptor.writeUInt16LE(wave32 ? 1 << 10 : 0, 56);
    symbol(name, 2, 1, address, words.length * 4);
    symbol(`${name}.kd`, 1, 2, descriptorAddress, 64);
    text.push(bytesOf(...words));
    rodata.push(descriptor);
  }

  const names = [".text", ".rodata", ".symtab", ".strtab"].map(intern);
  const sections = [
    { type: 1, flags: 6, address: textAddress, data: Buffer.concat(text) },
    { type: 1, flags: 2, address: rodataAddress, data: Buffer.concat(rodata) },
    { type: 2, link: 4, info: 1, entrySize: 24, data: Buffer.concat(symbols) },
    { type: 3, data: Buffer.from(strings) },
  ];
  let offset = 64 + 64 * (sections.length + 1);
  const headers = sections.map(({ type, flags = 0, address = 0, link = 0, info = 0, entrySize = 0, data }, index) => {
    const place = [[8, (offset += data.length) - data.length], [8, data.length]];
    return pack([4, names[index]], [4, type], [8, flags], [8, address], ...place, [4, link], [4, info], [8, 1], [8, entrySize]);
  });
  return Buffer.concat([
    Buffer.from([0x7f, 0x45, 0x4c, 0x46, 2, 1, 1, 64, 3, 0, 0, 0, 0, 0, 0, 0]),
    pack([2, 3], [2, 224], [4, 1], [8, 0], [8, 0], [8, 64], [4, machine], [2, 64], [2, 0], [2, 0], [2, 64], [2, 5], [2, 4]),
    Buffer.alloc(64),
    ...headers,
    ...sections.map(({ data }) => data),
  ]);
}

/** A clang offload bundle of code objects, keyed by processor. */
export function bundle(objects) {
  const entries = Object.entries(objects).map(([cpu, data]) => ({ id: `hipv4-amdgcn-amd-amdhsa--${cpu}`, data }));
  let offset = entries.reduce((size, { id }) => size + 24 + id.length, 32);
  const table = entries.flatMap(({ id, data }) => [
    pack([8, (offset += data.length) - data.length], [8, data.length], [8, id.length]),
    Buffer.from(id),
  ]);
  const head = [Buffer.from("__CLANG_OFFLOAD_BUNDLE__"), pack([8, entries.length])];
  return Buffer.concat([...head, ...table, ...entries.map(({ data }) => data)]);
}

/** A bundle compressed with zlib, in version 2 of clang's format. Its hash is left zero. */
export function compressed(plain) {
  const packed = deflateSync(plain);
  return Buffer.concat([Buffer.from("CCOB"), pack([2, 2], [2, 0], [4, 24 + packed.length], [4, plain.length], [8, 0]), packed]);
}
