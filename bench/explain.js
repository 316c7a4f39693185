// Times the npm package's disassemble() and explain() on raw code: node explain.js PACKAGE CPU FILE.
// Prints the nanoseconds of the fastest pass of each.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, gpu, file] = process.argv.slice(2);
const { disassemble, explain } = await import(pathToFileURL(join(folder, "node.js")).href);
const code = readFileSync(file);

function fastest(work) {
  const times = Array.from({ length: 4 }, () => {
    const start = process.hrtime.bigint();
    work(code, { gpu, input: "raw" });
    return Number(process.hrtime.bigint() - start);
  });
  return Math.min(...times);
}

console.log(`${fastest(disassemble)} ${fastest(explain)}`);
