// Permalinks and the browser's history.

import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { addresses, bit, button, chooseGpu, drop, expect, gpu, hangDump, heading, open, openText, selectedRow, share, source, test, texts } from "./support.js";

test("the address follows the state, and Share copies a link that opens the same", async ({ page }) => {
  await open(page, "in=7e040301+7c020501");
  await button(page, "wave64").click();
  await texts(page).last().click();
  const fragment = await share(page);
  expect(fragment).toBe(`sum=${crc32("7e040301 7c020501").toString(16).padStart(8, "0")}&v=1&gpu=gfx1030&wave=64&fmt=words&sel=4&in=7e040301+7c020501`);
  await expect(page).toHaveURL(`./#${fragment}`);
  await open(page, fragment);
  await expect(heading(page)).toHaveText("v_cmp_lt_f32_e32 vcc, v1, v2");
});

test("back and forward step through targets and runs of edits", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=bf810000");
  await chooseGpu(page, "gfx1100");
  await bit(page, 0).click();
  await bit(page, 1).click();
  await expect(page).toHaveURL(/in=bf810003/);
  for (const [go, text] of [["goBack", "s_setkill 0"], ["goBack", "s_endpgm"], ["goForward", "s_setkill 0"], ["goForward", "s_setkill 3"]]) {
    await page[go]();
    await expect(heading(page)).toHaveText(text);
  }
});

test("the work in hand survives a visit to another view", async ({ page }) => {
  await open(page, "gpu=gfx900&in=bf810000");
  await source(page).fill("7e040301");
  await page.getByRole("link", { name: "Encodings" }).click();
  await expect(gpu(page)).toContainText("gfx900");
  await page.getByRole("link", { name: "Decode" }).click();
  await expect(source(page)).toHaveValue("7e040301");
  await expect(page).toHaveURL(/in=7e040301/);
});

test("a damaged link says so, and takes nothing away", async ({ page }) => {
  await open(page, "v=1&gpu=gfx1030&z=S0qzMAACriT");
  await expect(page.getByRole("alert")).toContainText("damaged");
  await source(page).fill("bf810000");
  await expect(page).toHaveURL(/in=bf810000/);
  for (const [fragment, reason] of [
    ["v=2&in=00", "newer gfxlens"],
    ["gpu=gfx9999&in=00", "gfx9999"],
    ["fmt=morse&in=00", "no input format"],
    ["sel=first&in=00", "not a number"],
    ["view=nothing", "does not have"],
  ]) {
    await page.goto(`./#${fragment}`);
    await expect(page.getByRole("alert")).toContainText(reason);
    await expect(source(page)).toHaveValue("bf810000");
  }
});

test("a shared link opens what was shared, or says that it is damaged", async ({ page }) => {
  await openText(page, "gfx900", "7e040301 bf810000", "&base=0x7000");
  const plain = await share(page);
  await openText(page, "gfx900", "bf800000\n".repeat(30) + "7e040301 bf810000");
  const packed = await share(page);
  const swap = (text, at) => text.slice(0, at) + (text.at(at) === "A" ? "B" : "A") + text.slice(at + 1);
  const released = "v=1&gpu=gfx900&fmt=words&base=0x7000&sel=0";
  for (const damaged of [packed.split("&z=")[0], plain.slice(0, -9), plain.split("&")[0], swap(packed, packed.length - 8), released]) {
    await open(page, damaged);
    await expect(page.getByRole("alert"), damaged).toContainText("damaged");
    await expect(texts(page)).toHaveCount(0);
  }
  for (const [whole, name] of [[plain.replaceAll("&", "&amp;"), "gfx900"], [plain.replace("gfx900", "gfx803"), "gfx803"]]) {
    await open(page, whole);
    await expect(addresses(page)).toHaveText(["7000", "7004"]);
    await expect(gpu(page)).toContainText(name);
  }
});

test("a part of a hang dump that is too large to link keeps each shader's addresses, and the PC", async ({ page }) => {
  const shader = (rows) => Array.from({ length: rows }, (_, row) => [`s_nop ${row % 16}`.padEnd(150), `bf80000${(row % 16).toString(16)}`]);
  const text = `${hangDump(0x800100000000, shader(4000), {})}\n\n${hangDump(0x800200000000, shader(4000), { 5: [7] })}`;
  await open(page, "gpu=gfx1030&in=");
  await drop(page, { name: "hang.log", buffer: Buffer.from(text) });
  await expect(selectedRow(page)).toContainText(/800200000014.*WAVE7/);
  await open(page, await share(page));
  await expect(selectedRow(page)).toContainText(/800200000014.*s_nop 5.*WAVE7/);
});

test("after a reload a dump's addresses are still its own", async ({ page }) => {
  await openText(page, "gfx1030", "1000: bf800000\n1004: bf800001\n1008: bf810000");
  await texts(page).last().click();
  await expect(page).toHaveURL(/sel=8/);
  await page.reload();
  await source(page).click();
  for (const key of ["ControlOrMeta+Home", "Shift+ArrowDown", "Delete"]) await page.keyboard.press(key);
  await expect(addresses(page)).toHaveText(["1004", "1008"]);
});

test("a reload straight after typing keeps the last keys", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=");
  // However slow the machine, the address stays behind the keys.
  await page.evaluate(() => (history.pushState = history.replaceState = () => {}));
  await source(page).pressSequentially("bf800000 bf810000");
  await expect(texts(page)).toHaveText(["s_nop 0", "s_endpgm"]);
  await page.reload();
  await expect(source(page)).toHaveValue("bf800000 bf810000");
});

test("a link that the browser will not copy is shown whole and selected", async ({ page }) => {
  await openText(page, "gfx1030", Array.from({ length: 300 }, (_, row) => (0xbe800300 + row * 77).toString(16)).join("\n"));
  await page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error("refused"))));
  await button(page, "Share").click();
  const box = page.getByLabel("The browser refused to copy");
  await expect(box).toBeFocused();
  const url = await box.evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd));
  const total = await page.locator(".total").textContent();
  await open(page, new URL(url).hash.slice(1));
  await expect(page.locator(".total")).toHaveText(total);
});

test("numbers past the end of the code are harmless", async ({ page }) => {
  await open(page, "base=0xfffffffffffffffc&sel=18446744073709551615&in=bf82fffe+bf810000");
  await expect(heading(page)).toHaveText("s_endpgm");
  await open(page, "start=99999999999&in=bf810000");
  await expect(page.locator(".total")).toHaveText("0 instructions");
});

test("markup in a link stays text", async ({ page }) => {
  const markup = encodeURIComponent("<img src=x>");
  for (const fragment of [`fmt=asm&in=${markup}`, `gpu=${markup}`, `local=${markup}`]) {
    await open(page, fragment);
    await expect(page.locator(".problem, .app-error").first()).toBeVisible();
    await expect(page.locator("img")).toHaveCount(0);
  }
});

test("every frozen version 1 link still opens as it did", async ({ page }) => {
  const lines = readFileSync(new URL("links-v1.tsv", import.meta.url), "utf8").split("\n");
  for (const [fragment, shown] of lines.filter((line) => /^[^#]/.test(line)).map((line) => line.split("\t"))) {
    await open(page, fragment);
    await expect(page.locator(".app main"), fragment).toContainText(shown);
    await expect(page.locator(".app-error"), fragment).toHaveCount(0);
  }
});
