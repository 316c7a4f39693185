// Macros and included files. Expected text is llvm-mc's.

import { bit, button, drop, expect, expectAccessible, heading, listing, open, openText, selectedRow, share, source, test, texts } from "./support.js";

const MACRO = ".macro copy to, from\n  v_mov_b32 \\to, \\from\n  s_nop 1\n.endm";
const file = (name, text) => ({ name, buffer: Buffer.from(text) });
const MAIN = file("main.s", '.include "lib/copy.inc"\ncopy v1, v2\ns_endpgm\n');
const COPY = file("copy.inc", `\ufeff.include "count.inc"\n${MACRO.replace("s_nop 1", "s_nop COUNT")}`.replaceAll("\n", "\r\n"));
const COUNT = file("count.inc", "COUNT = 3\n");
const MADE = ["v_mov_b32_e32 v1, v2", "s_nop 3", "s_endpgm"];

const selectedText = (page) => source(page).evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd));

test("a macro's row leads to its call and to its statement, and the caret leads back", async ({ page }) => {
  await openText(page, "gfx1030", `${MACRO}\ncopy v1, v2\ncopy v3, v4\ns_endpgm`);
  await texts(page).nth(2).click();
  await expect(selectedRow(page)).toContainText(/v_mov_b32_e32 v3, v4.*from line 6, written at line 2/);
  await expect(page.locator(".marks .chosen")).toHaveAttribute("data-text", "copy v3, v4");
  await expectAccessible(page);
  for (const [name, text] of [["Line 6", "copy v3, v4"], ["line 2", "v_mov_b32 \\to, \\from"]]) {
    await button(page, name).click();
    expect(await selectedText(page)).toBe(text);
  }
  for (const [key, text] of [["ControlOrMeta+End", "s_endpgm"], ["ArrowUp", "v_mov_b32_e32 v3, v4"], ["ArrowUp", "v_mov_b32_e32 v1, v2"]]) {
    await page.keyboard.press(key);
    await expect(heading(page)).toHaveText(text);
  }
});

test("an edit never flattens a source: a macro's row refuses it, and a plain line takes it", async ({ page }) => {
  const text = `${MACRO}\ncopy v1, v2\nv_mov_b32 v7, v8`;
  await openText(page, "gfx1030", text);
  await expect(bit(page, 0)).toHaveCount(0);
  await button(page, "Expand all").click();
  await listing(page).locator("[data-bit='0']").first().click();
  await expect(page.getByRole("alert")).toContainText("Line 5 makes this instruction");
  await button(page, "Expand all").click();
  await texts(page).last().click();
  await bit(page, 0).click();
  await expect(source(page)).toHaveValue(text.replace("v8", "v9"));
  await texts(page).first().click();
  await page.getByRole("link", { name: "edit a copy" }).click();
  await expect(source(page)).toHaveValue("7e020302");
  await page.goBack();
  await expect(source(page)).toHaveValue(text.replace("v8", "v9"));
});

test("included files are dropped with their source, in any order, and travel in its link", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=");
  await drop(page, COUNT, MAIN, COPY);
  await expect(texts(page)).toHaveText(MADE);
  await expect(page.locator(".origin")).toContainText("line 3 of lib/copy.inc: v_mov_b32 \\to, \\from");
  await expectAccessible(page);
  await source(page).click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("copy v5, v6");
  await expect(texts(page)).toHaveCount(5);
  const link = await share(page);
  await open(page, link);
  await expect(texts(page)).toHaveText([...MADE, "v_mov_b32_e32 v5, v6", "s_nop 3"]);
  await open(page, link.replace("COUNT+%3D+3", "COUNT+%3D+4"));
  await expect(page.getByRole("alert")).toContainText("damaged");
});

test("a missing file is asked for, and can be added, replaced and removed", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=");
  await drop(page, MAIN);
  for (const missing of [COPY, COUNT]) {
    await expect(page.locator(".problem").first()).toContainText(`${missing.name}: drop that file`);
    await drop(page, missing);
  }
  await expect(texts(page)).toHaveText(MADE);
  await drop(page, file("count.inc", "COUNT = 5"));
  await expect(texts(page).nth(1)).toHaveText("s_nop 5");
  await button(page, "Remove count.inc").click();
  await expect(page.locator(".problem").first()).toContainText("count.inc");
  await button(page, "Undo").click();
  await expect(texts(page).nth(1)).toHaveText("s_nop 5");
});

test("files that do not belong together are refused, and the input stays", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=bf810000");
  for (const [other, reason] of [[file("b.s", "s_nop 1"), /which of a\.s, b\.s/], [file("b.bin", [0, 0, 0x81, 0xbf]), /b\.bin is not text/]]) {
    await drop(page, file("a.s", "s_nop 0"), other);
    await expect(page.getByRole("alert")).toContainText(reason);
    await expect(source(page)).toHaveValue("bf810000");
  }
});

test("a long source is ranked with its macros", async ({ page }) => {
  await openText(page, "gfx900", `.macro load\ns_load_b64 s[0:1], s[4:5], 0\n.endm\n${"s_nop 0\n".repeat(200)}load`);
  await button(page, "Which GPU is this?").click();
  await expect(page.locator(".ranking tbody tr").first()).toContainText(/100%.*gfx1100/);
  await expect(page.locator(".ranking tbody tr").filter({ hasText: "gfx900" })).toContainText("1 line refused");
});
