// What the browser tests share.

import { gzipSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

export { expect };

/** Every test also fails if the page logs an error, breaks its policy, or asks another origin for anything. */
export const test = base.extend({
  complaints: [
    async ({ page }, use) => {
      const complaints = [];
      page.on("pageerror", (error) => complaints.push(error.message));
      page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
      page.on("request", (request) => {
        if (!/^(blob:)?http:\/\/127\.0\.0\.1:\d+\//.test(request.url())) complaints.push(`asked for ${request.url()}`);
      });
      await use(complaints);
      expect(complaints).toEqual([]);
    },
    { auto: true },
  ],
});

/** Loads the page afresh at a fragment. */
export async function open(page, fragment = "") {
  if (page.url() !== "about:blank") await page.goto("about:blank");
  await page.goto(`./#${fragment}`);
  await page.locator(".app main").waitFor();
}

/** Opens the page, and returns the names of all the files that it loads and their size by `gzip -9`. */
export async function firstLoad(page) {
  const responses = [];
  const keep = (response) => responses.push(response);
  page.on("response", keep);
  await open(page);
  await page.waitForLoadState("networkidle");
  page.off("response", keep);
  const sizes = await Promise.all(responses.map(async (response) => gzipSync(await response.body(), { level: 9 }).length));
  return { names: responses.map((response) => response.url()), kilobytes: sizes.reduce((sum, size) => sum + size) / 1000 };
}

export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`));
  expect(found).toEqual([]);
}

export const source = (page) => page.getByRole("textbox", { name: "Machine code or assembly" });
export const listing = (page) => page.getByRole("listbox", { name: "Instructions" });
export const texts = (page) => listing(page).locator(".line .code");
export const selectedRow = (page) => listing(page).getByRole("option", { selected: true });
export const heading = (page) => page.locator(".breakdown-head .code");
export const bit = (page, number) => page.getByRole("button", { name: `Bit ${number},` });
export const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
export const gpu = (page) => button(page, /^GPU:/);
export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

export const words = (page) => listing(page).locator(".line .words");
export const addresses = (page) => listing(page).locator(".line .address");
export const fieldMenu = (page, name) => page.getByRole("combobox", { name: `Choose ${name}`, exact: true });
export const fieldValue = (page, name) => page.getByRole("textbox", { name: `Value of ${name}`, exact: true });

/** Opens the Decode view on a text. */
export const openText = (page, gpu, text, keys = "") => open(page, `gpu=${gpu}${keys}&in=${encodeURIComponent(text)}`);

/** Types over what a text box holds, a key at a time, and presses Enter. */
export async function enter(box, text) {
  await box.click();
  await box.page().keyboard.press("ControlOrMeta+a");
  await box.page().keyboard.type(text);
  await box.page().keyboard.press("Enter");
}

/** Chooses a field's value by its name. */
export async function choose(page, field, label) {
  await fieldMenu(page, field).focus();
  await fieldMenu(page, field).selectOption({ label: await fieldMenu(page, field).getByRole("option", { name: label }).first().textContent() });
}

export async function chooseFunction(page, query) {
  await page.locator(".functions > button").click();
  await page.keyboard.type(query);
  await page.keyboard.press("Enter");
}

/** A hang report of RADV's: a line for each [text, word], and the waves that stand at some of them. */
export function hangDump(base, lines, waves) {
  const line = ([text, word], index) => [
    `    ${text} ; ${word} [PC=0x${(base + 4 * index).toString(16)}, off=${4 * index}, size=4]`,
    ...(waves[index] ?? []).map((wave) => `      ^ SE0 SH0 CU1 SIMD0 WAVE${wave}  EXEC=00000000ffffffff  INST32=${word}`),
  ];
  return lines.flatMap(line).join("\n");
}

export async function chooseGpu(page, query) {
  await gpu(page).click();
  await page.keyboard.type(query);
  await page.keyboard.press("Enter");
}

/** Replaces the input through the clipboard, as a user does. */
export async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await source(page).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("ControlOrMeta+v");
}

export async function copyAs(page, name) {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await button(page, "Copy as").click();
  await page.getByRole("menuitem", { name }).click();
  await expect.poll(() => clipboard(page)).not.toBe("");
  return clipboard(page);
}

/** Presses Share, and returns the fragment of the link. */
export async function share(page) {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await button(page, "Share").click();
  await expect.poll(() => clipboard(page)).toContain("#");
  return new URL(await clipboard(page)).hash.slice(1);
}

/** Drops files on the page. The bytes go through a file input, which is the quick way in for a large one. */
export async function drop(page, ...files) {
  const input = await page.evaluateHandle(() => Object.assign(document.createElement("input"), { type: "file", multiple: true }));
  await input.setInputFiles(files.map((file) => (typeof file === "string" ? file : { mimeType: "application/octet-stream", ...file })));
  await input.evaluate((input) => {
    const dataTransfer = new DataTransfer();
    for (const file of input.files) dataTransfer.items.add(file);
    performance.mark("drop");
    document.querySelector("main").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
}

/** Dwords as they lie in memory. */
export const bytesOf = (...words) => Buffer.from(Uint32Array.from(words).buffer);
