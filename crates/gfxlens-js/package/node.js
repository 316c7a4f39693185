// Node cannot fetch a file: URL, so the WebAssembly is read from disk.
import { readFileSync } from "node:fs";
import { URL } from "node:url";
import { initSync } from "./gfxlens_js.js";

initSync({ module: readFileSync(new URL("gfxlens_js_bg.wasm", import.meta.url)) });

export { analyze, assemble, diff, disassemble, explain, inspect, listing, locate, targets } from "./gfxlens_js.js";
