// Measures the built site, and prints lines of name, value and unit, with tabs between.
//
//     node tests/browser/bench.js [librocrand.so [gfx1030.bin gfx90a.bin]]
//
// Without the last two, the opening example is repeated to make the code.

import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { CHROMIUM_FLAGS, chromiumPath } from "./browsers.js";
import { serve } from "./server.js";
import { bytesOf, drop, firstLoad, listing, open, source } from "./support.js";

const [library, rdna, cdna] = process.argv.slice(2);
const report = (name, value, unit) => console.log(`${name}\t${value.toFixed(1)}\t${unit}`);
const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];

/** From the key's event to the end of the frame that shows it, less the idle wait for that frame to start. */
async function keyPress(page, code, what, keys, first, [place, digits] = [16, "0246"]) {
  const words = new Uint32Array(code.buffer).subarray(64);
  const hex = (count) => first + Array.from(words.subarray(0, count), (word) => word.toString(16).padStart(8, "0")).join("\n");
  for (let count = 199; ; count += 1) {
    await open(page, `${keys}&in=${encodeURIComponent(hex(count))}`);
    const missing = 200 - parseInt(await page.locator(".total").textContent());
    if (missing <= 0) break;
    count += missing - 1;
  }
  await page.waitForLoadState("networkidle");
  await source(page).focus();
  await page.evaluate(() => {
    window.times = [];
    let start, handled;
    addEventListener("keydown", () => (start = performance.now()), true);
    addEventListener("input", () => {
      const done = new MessageChannel();
      handled = performance.now() - start;
      requestAnimationFrame(() => {
        const frame = performance.now();
        done.port1.onmessage = () => window.times.push(handled + performance.now() - frame);
        done.port2.postMessage(null);
      });
    });
  });
  for (let press = 0; press < 80; press++) {
    await source(page).evaluate((box, at) => box.setSelectionRange(at, at + 1), place);
    await page.keyboard.press(digits[press % digits.length]);
    await page.waitForTimeout(60);
  }
  const times = (await page.evaluate(() => window.times)).slice(10);
  report(`Key press to paint, 200 instructions, ${what}, median`, percentile(times, 0.5), "ms");
  report(`Key press to paint, 200 instructions, ${what}, 95th percentile`, percentile(times, 0.95), "ms");
}

/** From the drop to the end of the frame that has the file's rows. */
async function timeToRows(page, file) {
  await open(page, "gpu=gfx1030&in=");
  await page.evaluate(() => {
    window.painted = new Promise((resolve) => {
      const check = () => (document.querySelector(".line") ? setTimeout(resolve) : requestAnimationFrame(check));
      check();
    }).then(() => performance.measure("rows", "drop").duration);
  });
  await drop(page, file);
  return page.evaluate(() => window.painted);
}

function scrollRate(page) {
  return listing(page).evaluate(async (list) => {
    const [frames, start] = [240, await new Promise(requestAnimationFrame)];
    let end;
    for (let frame = 0; frame < frames; frame++) {
      list.scrollTop += 66;
      end = await new Promise(requestAnimationFrame);
    }
    return (frames * 1000) / (end - start);
  });
}

const site = await serve();
const browser = await chromium.launch({ executablePath: chromiumPath(), args: CHROMIUM_FLAGS });
try {
  const page = await browser.newPage({ baseURL: site.url, viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
  report("First decode, all files gzipped", (await firstLoad(page)).kilobytes, "KB");
  const example = bytesOf(...(await source(page).inputValue()).split(/\s+/).map((word) => parseInt(word, 16)));
  const code = (size, binary = rdna) => Buffer.alloc(size, binary ? readFileSync(binary) : example);
  // Each press changes a register of the selected instruction, or in the last case its opcode.
  const [shader, kernel] = [code(1 << 14), code(1 << 14, cdna)];
  await keyPress(page, shader, "bits", "gpu=gfx1030", "d54b0003\n84101307\n");
  await keyPress(page, shader, "analysis", "gpu=gfx1030&analysis=1&reg=v3", "d54b0003\n84101307\n");
  await keyPress(page, shader, "a lane map", "gpu=gfx1030&wave=64", "7e0002fa\nff011101\n");
  await keyPress(page, kernel, "matrices", "gpu=gfx90a", "d3cd0000\n04020d04\n");
  await keyPress(page, kernel, "another product", "gpu=gfx90a", "d3cd0000\n04020d04\n", [3, "5d"]);
  for (const megabytes of [1, 10]) {
    const time = await timeToRows(page, { name: "code.bin", buffer: code(megabytes << 20) });
    report(`Opening ${megabytes} MB of code, to the first rows`, time, "ms");
  }
  report("Scrolling 10 MB of code, straight after opening it", await scrollRate(page), "frames/s");
  if (library) report("Opening librocrand.so, to a kernel's rows", await timeToRows(page, library), "ms");
} finally {
  await browser.close();
  await site.stop();
}
