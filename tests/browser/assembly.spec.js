// Typing assembly. Expected bytes are llvm-mc's.

import { bit, button, chooseGpu, copyAs, expect, open, share, source, test, texts, words } from "./support.js";

const offers = (page) => page.getByRole("listbox", { name: "Mnemonics" });

test("assembly is recognised, and assembled again for another GPU", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=");
  await source(page).pressSequentially("top: V_MOV_B32 v2, v1\ns_branch top\ns_endpgm\n");
  await expect(words(page)).toHaveText(["7e040301", "bf82fffe", "bf810000"]);
  await chooseGpu(page, "gfx1100");
  await expect(words(page)).toHaveText(["7e040301", "bfa0fffe", "bfb00000"]);
});

test("a bad line gets a place and a way out, and the others assemble", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=");
  await source(page).fill("s_nop 0\n  v_mvo_b32 v2, v1\ns_endpgm");
  await expect(page.locator(".problem")).toContainText(/Line 2, column 3.*v_mov_b32/);
  await expect(texts(page)).toHaveText(["s_nop 0", "s_endpgm"]);
});

test("mnemonics are completed, and the operands are shown", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=");
  await source(page).pressSequentially("v_fma_f");
  await expect(offers(page).locator("b")).toHaveText(["v_fma_f16", "v_fma_f32", "v_fma_f64"]);
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(source(page)).toHaveValue("v_fma_f32 ");
  await expect(page.locator(".signature")).toHaveText(/^v_fma_f32 [^,]+(,[^,]+){3}/);
  await page.keyboard.type("v3, v7, s9, -v4\ns_barr");
  await page.keyboard.press("Tab");
  await expect(words(page)).toHaveText(["d54b0003 84101307", "bf8a0000"]);

  await page.keyboard.type("\nv_");
  await page.keyboard.press("Escape");
  await expect(offers(page)).toHaveCount(0);
  await page.keyboard.press("Tab");
  await expect(source(page)).not.toBeFocused();
});

test("a flip rewrites the line, and the link holds the text", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=v_mov_b32+v2,+v1%0As_endpgm");
  await bit(page, 1).click();
  await expect(source(page)).toHaveValue("v_mov_b32 v2, v3\ns_endpgm");
  await open(page, await share(page));
  await expect(words(page)).toHaveText(["7e040303", "bf810000"]);
  await expect(button(page, "Undo")).toBeDisabled();
});

test("the result is copied as bytes, dwords, a C array or .long lines", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=v_fma_f32+v3,+v7,+s9,+-v4");
  expect(await copyAs(page, /bytes/i)).toMatch(/0x03, ?0x00, ?0x4b, ?0xd5, ?0x07, ?0x13, ?0x10, ?0x84/);
  expect(await copyAs(page, /words/i)).toContain("d54b0003 84101307");
  expect(await copyAs(page, /C array/i)).toMatch(/\{[^]*0xd54b0003, 0x84101307[^]*\};/);
  expect(await copyAs(page, /\.long/i)).toContain(".long 0xd54b0003, 0x84101307");
});

test("keys that arrive before the page is drawn again are all kept, in order", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=");
  await source(page).evaluate((box) => {
    const type = (text) => [...text].forEach((letter) => document.execCommand("insertText", false, letter));
    box.focus();
    type("s_barr");
    box.dispatchEvent(new KeyboardEvent("keydown", { key: "Tab", bubbles: true, cancelable: true }));
    type("\ns_nop 3");
  });
  await expect(texts(page)).toHaveText(["s_barrier", "s_nop 3"]);
  await expect(source(page)).toHaveValue(/^s_barrier ?\ns_nop 3$/);
});
