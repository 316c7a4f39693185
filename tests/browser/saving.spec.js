// Download gives the file that was opened, with only the edited bytes changed.

import { readFile } from "node:fs/promises";
import { bundle, codeObject, compressed } from "./fixtures.js";
import { bit, button, bytesOf, chooseFunction, chooseGpu, drop, enter, expect, fieldValue, heading, open, selectedRow, test, texts } from "./support.js";

const object = (machine, word) => codeObject(machine, [{ name: "kernel", words: [word, 0xbf810000] }]);
const library = (first, second) => bundle({ gfx1030: object(0x36, first), gfx90a: object(0x3f, second) });

async function download(page) {
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  return { name: saved.suggestedFilename(), buffer: await readFile(await saved.path()) };
}

async function flip(page, before, number, after) {
  await expect(heading(page)).toHaveText(before);
  await bit(page, number).click();
  await expect(heading(page)).toHaveText(after);
}

test("a raw file keeps the skipped bytes, and a shorter instruction is padded", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=");
  await drop(page, { name: "a.bin", buffer: bytesOf(0xbf800001, 0x7e0402ff, 0x12345678, 0xbf810000) });
  await expect(texts(page)).toHaveCount(3);
  await expect(button(page, "Download")).toHaveCount(0);
  await enter(page.getByLabel("Skip"), "4");
  await enter(fieldValue(page, "SRC0"), "0x101");
  expect(await download(page)).toEqual({ name: "a-edited.bin", buffer: bytesOf(0xbf800001, 0x7e040301, 0xbf800000, 0xbf810000) });
});

test("a code object is saved without the edit that was undone", async ({ page }) => {
  await open(page);
  await drop(page, { name: "a.hsaco", buffer: object(0x36, 0xbf800000) });
  await flip(page, "s_nop 0", 0, "s_nop 1");
  await flip(page, "s_nop 1", 1, "s_nop 3");
  await button(page, "Undo").click();
  expect((await download(page)).buffer).toEqual(object(0x36, 0xbf800001));
});

test("a bundle is saved with the edits to each of its targets", async ({ page }) => {
  await open(page);
  await drop(page, { name: "a.hipfb", buffer: library(0xbf800000, 0xbf800004) });
  await flip(page, "s_nop 0", 0, "s_nop 1");
  await chooseGpu(page, "gfx90a");
  await flip(page, "s_nop 4", 1, "s_nop 6");
  expect((await download(page)).buffer).toEqual(library(0xbf800001, 0xbf800006));
});

test("a compressed bundle says why it cannot be saved", async ({ page }) => {
  await open(page);
  await drop(page, { name: "a.hipfb", buffer: compressed(library(0xbf800000, 0xbf800004)) });
  await flip(page, "s_nop 0", 0, "s_nop 1");
  await expect(page.locator(".card")).toContainText(/cannot be saved.*compressed/);
  await expect(button(page, "Download")).toHaveCount(0);
});

test("a reload asks first while a file has edits that were not downloaded", async ({ page }) => {
  await open(page);
  await drop(page, { name: "a.hsaco", buffer: object(0x36, 0xbf800000) });
  await flip(page, "s_nop 0", 0, "s_nop 1");
  const asked = [];
  page.on("dialog", (dialog) => dialog.dismiss().then(() => asked.push(dialog.type())));
  await page.evaluate(() => location.reload());
  await expect.poll(() => asked).toEqual(["beforeunload"]);
  await download(page);
  await expect(page.locator(".toast")).toContainText("a-edited.hsaco");
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("a.hsaco was open here");
});

test("rocRAND's library differs in the one flipped bit, and opens at the new instruction", async ({ page }, info) => {
  test.skip(!process.env.GFXLENS_ROCRAND, "set GFXLENS_ROCRAND to the path of Debian 12's librocrand.so");
  await open(page);
  await drop(page, process.env.GFXLENS_ROCRAND);
  await chooseFunction(page, "philox");
  await expect(selectedRow(page).locator(".label")).toContainText(/philox/i);
  const before = await heading(page).textContent();
  await bit(page, 1).click();
  await expect(heading(page)).not.toHaveText(before);
  const after = await heading(page).textContent();
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  await saved.saveAs(info.outputPath("edited.so"));
  const [original, edited] = await Promise.all([readFile(process.env.GFXLENS_ROCRAND), readFile(info.outputPath("edited.so"))]);
  edited[original.findIndex((byte, index) => byte !== edited[index])] ^= 2;
  expect(edited.equals(original)).toBe(true);
  await open(page);
  await drop(page, info.outputPath("edited.so"));
  await chooseFunction(page, "philox");
  await expect(heading(page)).toHaveText(after);
});
