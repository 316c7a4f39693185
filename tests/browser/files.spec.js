// Opening and dropping files.

import { spawnSync } from "node:child_process";
import { readFile, truncate, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { bundle, codeObject } from "./fixtures.js";
import { bit, button, bytesOf, chooseFunction, copyAs, drop, enter, expect, expectAccessible, gpu, heading, listing, open, paste, selectedRow, share, source, test, texts } from "./support.js";

const COMPARE = 0x7c020501;
const RDNA2 = codeObject(0x36, [
  { name: "_Z5scalePfi", words: [COMPARE, 0xbf810000], wave32: true },
  { name: "_ZN4demo6reduceIdEEvPT_", words: [0x7e040301, COMPARE, 0xbf810000], wave32: false, lds: 2048 },
]);
const RDNA3 = codeObject(0x41, [{ name: "<img src=x>", words: [0xbfb00000], wave32: true }]);

test("a raw binary takes a base address and a movable start", async ({ page }) => {
  await open(page);
  const buffer = bytesOf(0x84101307, 0x7e040301, 0xbf810000);
  await page.getByLabel("Open").setInputFiles({ name: "window.bin", mimeType: "application/octet-stream", buffer });
  await expect(texts(page)).toHaveCount(3);
  for (const [name, value] of [["Base", "7f0000001000"], ["Skip", "4"]]) {
    await page.getByLabel(name).fill(value);
    await page.keyboard.press("Enter");
  }
  await expect(texts(page)).toHaveText(["v_mov_b32_e32 v2, v1", "s_endpgm"]);
  await expect(selectedRow(page).locator(".address")).toHaveText("7f0000001004");
  await bit(page, 1).click();
  await expect(heading(page)).toHaveText("v_mov_b32_e32 v2, v3");
});

test("a UTF-16 text file opens as text", async ({ page }) => {
  await open(page);
  await drop(page, { name: "out.txt", buffer: Buffer.from("\ufeff7e040301\r\nbf810000\r\n", "utf16le") });
  await expect(source(page)).toHaveValue("7e040301\nbf810000\n");
  await expect(texts(page)).toHaveText(["v_mov_b32_e32 v2, v1", "s_endpgm"]);
});

test("a code object gives its processor, its kernels, their wave sizes and their descriptors", async ({ page }) => {
  await open(page, "gpu=gfx803");
  await drop(page, { name: "demo.hsaco", buffer: RDNA2 });
  await expect(gpu(page)).toContainText("gfx1030");
  await expect(texts(page).getByText("v_cmp")).toHaveCount(2);
  await expect(texts(page).nth(0)).toHaveText("v_cmp_lt_f32_e32 vcc_lo, v1, v2");
  await expect(texts(page).nth(3)).toHaveText("v_cmp_lt_f32_e32 vcc, v1, v2");
  await chooseFunction(page, "reduce<double>");
  await expect(selectedRow(page)).toContainText("void demo::reduce<double>(double*):");
  await expect(button(page, "wave64")).toHaveAttribute("aria-pressed", "true");

  await button(page, "Kernel descriptor").click();
  await expect(page.locator(".facts")).toContainText(/Wave size64VGPRsup to 4.*LDS2,048 bytes/);
  await expect(page.locator(".descriptor .bit")).toHaveCount(512);
  await expectAccessible(page);
});

test("a bundle offers its targets, and a symbol's name stays text", async ({ page }) => {
  await open(page);
  await drop(page, { name: "demo.hipfb", buffer: bundle({ gfx1100: RDNA3, gfx1030: RDNA2 }) });
  const targets = page.getByRole("combobox", { name: "Target" });
  await expect(targets.getByRole("option")).toHaveText(["gfx1100", "gfx1030"]);
  await expect(targets.locator("option:checked")).toHaveText("gfx1030");
  await targets.selectOption({ label: "gfx1100" });
  await expect(gpu(page)).toContainText("gfx1100");
  await expect(selectedRow(page)).toContainText(/<img src=x>:.*s_endpgm/);
  await expect(page.locator("img")).toHaveCount(0);
});

test("the address holds nothing of a file, and Share links the selected function", async ({ page }) => {
  await open(page);
  await drop(page, { name: "demo.hsaco", buffer: RDNA2 });
  await chooseFunction(page, "reduce");
  await expect(page).toHaveURL(/local=demo.hsaco&step=\d+&sel=8$/);
  const fragment = await share(page);
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("demo.hsaco was open here");

  await open(page, fragment);
  await expect(texts(page)).toHaveText(["v_mov_b32_e32 v2, v1", "v_cmp_lt_f32_e32 vcc, v1, v2", "s_endpgm"]);
  await expect(selectedRow(page).locator(".address")).toHaveText("1008");
});

test("one kernel can be copied, and found by its demangled name", async ({ page }) => {
  await open(page);
  await drop(page, { name: "demo.hsaco", buffer: RDNA2 });
  await expect(texts(page)).toHaveCount(5);
  await enter(page.getByRole("textbox", { name: "Find text" }), "demo::reduce<double>");
  await expect(heading(page)).toHaveText("v_mov_b32_e32 v2, v1");
  await button(page, "Copy as").click();
  await page.getByRole("menuitemcheckbox", { name: "Only the selected function" }).click();
  await page.keyboard.press("Escape");
  expect(await copyAs(page, "Dwords")).toBe("7e040301\n7c020501\nbf810000\n");
});

test("padding is one row and data is named, and neither counts as a fault", async ({ page }) => {
  await open(page);
  await drop(page, "tests/kernels/built/table.o");
  await expect(texts(page)).toHaveCount(8);
  await expect(listing(page).locator(".filler .remarks")).toHaveText(["data", "data", "28 × padding"]);
  await expect(page.locator(".toolbar .status")).toHaveCount(0);
});

test("a pasted dump of a code object can be opened as one", async ({ page }) => {
  await open(page, "in=");
  await paste(page, (await readFile("tests/kernels/built/table.o")).toString("hex").replace(/.{64}/g, "$&\n"));
  await button(page, "Open as a file").click();
  await expect(page.locator(".card")).toContainText("code object");
  await expect(texts(page)).toHaveCount(8);
});

test("a truncated, foreign, empty or huge file is refused by name, and the input stays", async ({ page }, info) => {
  const huge = info.outputPath("huge.bin");
  await writeFile(huge, "");
  await truncate(huge, (512 << 20) + 1);
  await open(page, "in=bf810000");
  for (const [file, reason] of [
    [{ name: "cut.o", buffer: RDNA2.subarray(0, 200) }, /cut\.o.*truncated/],
    [{ name: "a.spv", buffer: bytesOf(0x07230203, 0x00010000, 0, 1, 0) }, /a\.spv.*SPIR-V/],
    [{ name: "none.bin", buffer: Buffer.alloc(0) }, /none\.bin.*empty/],
    [huge, /huge\.bin.*512 MiB/],
  ]) {
    await drop(page, file);
    await expect(page.getByRole("alert")).toContainText(reason);
    await expect(source(page)).toHaveValue("bf810000");
  }
});

test("rocRAND's library lists seven targets and opens a kernel", async ({ page }) => {
  test.skip(!process.env.GFXLENS_ROCRAND, "set GFXLENS_ROCRAND to the path of Debian 12's librocrand.so");
  await open(page);
  await drop(page, process.env.GFXLENS_ROCRAND);
  await expect(page.getByRole("combobox", { name: "Target" }).getByRole("option")).toHaveCount(7);
  await chooseFunction(page, "philox");
  await expect(selectedRow(page).locator(".label")).toContainText(/philox/i);
  await expect(page.locator(".breakdown-head .status")).toHaveText("ok");
  await expect(button(page, "Kernel descriptor")).toBeVisible();
  await expect(gpu(page)).toContainText("gfx1030");
  await listing(page).focus();
  for (let press = 0; press < 12; press++) {
    const row = await selectedRow(page).getAttribute("id");
    await page.keyboard.press("PageDown");
    await expect(selectedRow(page)).not.toHaveId(row);
    await expect(page.locator(".breakdown .dword-name b")).toHaveText((await selectedRow(page).locator(".words").innerText()).split(" "));
    await expect(page.locator(".effects")).toHaveText(/^Reads .+ Writes .+$/);
  }
});

test("the padding before a section's first function is one row too", async ({ page }) => {
  await open(page);
  await drop(page, { name: "a.hsaco", buffer: codeObject(0x36, [{ name: "kernel", words: [0xbf810000], padding: [0xbf9f0000, 0xbf9f0000, 0] }]) });
  await expect(texts(page)).toHaveText(["s_code_end", "s_endpgm"]);
  await expect(listing(page).locator(".filler .remarks")).toHaveText("3 × padding");
});

test("rocRAND's gfx1030 object has llvm-objdump's text", async ({ page }) => {
  const object = join(dirname(process.env.GFXLENS_ROCRAND ?? ""), "gfx1030.co");
  const dump = spawnSync("llvm-objdump-22", ["-d", object], { encoding: "utf8", maxBuffer: 1 << 26 }).stdout;
  test.skip(!dump, "this needs llvm-objdump-22, and gfx1030.co in the folder of GFXLENS_ROCRAND");
  await open(page);
  await drop(page, object);
  await expect(page.locator(".card")).toContainText("80 functions");
  await button(page, "Kernel descriptor").click();
  // As llvm-readelf --notes has them for the first kernel.
  await expect(page.locator(".facts")).toContainText("VGPRs30SGPRs36");
  const rows = (text) => new Map([...text.matchAll(/^\s+(\S.*?)\s*\/\/ ([\dA-F]+):/gm)].map(([, code, address]) => [address, code]));
  const [theirs, ours] = [rows(dump), rows(await copyAs(page, "llvm-objdump style"))];
  expect(theirs.size).toBeGreaterThan(40_000);
  expect([...theirs].filter(([address, code]) => ours.get(address) !== code).slice(0, 5)).toEqual([]);
});
