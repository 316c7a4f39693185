// Times the decoder as WebAssembly on raw code: node wasm.js PACKAGE CPU FILE.
// Prints the number of instructions, and the nanoseconds of the fastest pass.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, processor, file] = process.argv.slice(2);
const { initSync, decode_and_print } = await import(pathToFileURL(join(folder, "gfxlens_js.js")).href);
initSync({ module: readFileSync(join(folder, "gfxlens_js_bg.wasm")) });
const code = readFileSync(file);
let [count, fastest] = [0, Infinity];
for (let pass = 0; pass < 100; pass++) {
  const start = process.hrtime.bigint();
  count = decode_and_print(processor, code);
  fastest = Math.min(fastest, Number(process.hrtime.bigint() - start));
}
console.log(`${count} ${fastest}`);
