// For browsers and bundlers. The import finishes once the WebAssembly beside this file has loaded.
import init from "./gfxlens_js.js";

await init();

export { analyze, assemble, diff, disassemble, explain, inspect, listing, locate, targets } from "./gfxlens_js.js";
