// Notes, fixes, flipping bits, and finding the right GPU.

import { bit, button, chooseGpu, enter, expect, gpu, heading, listing, open, selectedRow, source, test, texts } from "./support.js";

const MOV = "gpu=gfx1030&in=7e040301";

test("a click flips a bit; the input, the text and the link follow; undo and redo work", async ({ page }) => {
  await open(page, MOV);
  await bit(page, 1).click();
  await expect(heading(page)).toHaveText("v_mov_b32_e32 v2, v3");
  await expect(source(page)).toHaveValue("7e040303");
  await expect(page).toHaveURL(/in=7e040303$/);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(source(page)).toHaveValue("7e040301");
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await expect(texts(page)).toHaveText(["v_mov_b32_e32 v2, v3"]);
});

test("the arrow keys reach a bit and Space flips it", async ({ page }) => {
  await open(page, MOV);
  await bit(page, 31).focus();
  for (const key of ["End", "ArrowLeft", "ArrowLeft", "Space"]) await page.keyboard.press(key);
  await expect(heading(page)).toHaveText("v_mov_b32_e32 v2, v5");
  await expect(bit(page, 2)).toBeFocused();
});

test("focus stays on a bit whose flip changes the encoding", async ({ page }) => {
  await open(page, MOV);
  await bit(page, 27).press("Space");
  await expect(source(page)).toHaveValue("76040301");
  await page.keyboard.press("Space");
  await expect(source(page)).toHaveValue("7e040301");
});

test("the input keeps its format and its comments", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=");
  await source(page).pressSequentially("[0x01,0x03,0x04,0x7e] # mine");
  await bit(page, 1).click();
  await expect(source(page)).toHaveValue("[0x03,0x03,0x04,0x7e] # mine");
});

test("pointing at a bit previews its flip", async ({ page }) => {
  await open(page, MOV);
  await bit(page, 17).hover();
  await expect(page.locator(".preview")).toContainText("v_mov_b32_e32 v3, v1");
  await expect(source(page)).toHaveValue("7e040301");
});

test("a field's value is chosen by name, or typed", async ({ page }) => {
  await open(page, MOV);
  const menu = page.getByRole("combobox", { name: "Choose SRC0" });
  await menu.focus();
  await menu.selectOption({ label: await menu.getByRole("option", { name: "exec_lo" }).textContent() });
  await expect(heading(page)).toHaveText("v_mov_b32_e32 v2, exec_lo");
  await button(page, "Undo").click();
  await expect(menu.locator("option:checked")).toHaveText("v1");

  const box = page.getByRole("textbox", { name: "Value of VDST" });
  await enter(box, "256");
  expect(await box.evaluate((box) => box.validationMessage)).toContain("0 to 0xff");
  await enter(box, "0x10");
  await expect(heading(page)).toHaveText("v_mov_b32_e32 v16, v1");
});

test("a note names the bit at fault, and the fix is one click", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=d76d8000+040e0501");
  await expect(page.locator(".note")).toContainText("CLAMP");
  await expect(page.locator(".field:is(.fault, .noted) .bit")).toHaveAttribute("data-bit", "15");
  await button(page, "Apply fix").click();
  await expect(source(page)).toHaveValue("d76d0000 040e0501");
  await expect(page.locator(".breakdown-head .status")).toHaveText("ok");
});

test("statuses are marked, counted and jumped to; an invalid word has a breakdown", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=bf800000+bfff0000+bf8c0080+bfff0001");
  await expect(listing(page).locator(".status")).toHaveText(["invalid", "note", "invalid"]);
  for (const [name, address] of [["2 invalid words", "0004"], ["2 invalid words", "000c"], ["1 note", "0008"], ["2 invalid words", "000c"]]) {
    await button(page, name).click();
    await expect(selectedRow(page).locator(".address")).toHaveText(address);
  }
  await expect(page.locator(".breakdown-head .encoding")).toHaveText("SOPP");
  await expect(page.getByRole("textbox", { name: "Value of OP" })).toHaveValue("0x7f");
});

test("the selected bytes are shown as each generation reads them", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=bf810000");
  await button(page, "Which GPU is this?").click();
  await expect(page.locator(".readings").getByRole("row", { name: "s_endpgm" })).toContainText(/gfx6.*gfx10\.3/);
  await expect(page.locator(".ranking")).toContainText("gfx1030");
  await page.locator(".readings").getByRole("row", { name: "s_setkill" }).getByRole("button", { name: "gfx11", exact: true }).click();
  await expect(texts(page)).toHaveText(["s_setkill 0"]);
});

test("a better GPU is suggested, and nothing switches until it is accepted", async ({ page }) => {
  await open(page);
  await button(page, "Examples").click();
  await page.getByRole("option", { name: "The wrong GPU" }).click();
  const accept = page.locator(".suggestion").getByRole("button", { name: /^Switch to gfx10\d\d$/ });
  await expect(accept).toBeVisible();
  await expect(gpu(page)).toContainText("gfx1100");
  await accept.click();
  await expect(texts(page).nth(7)).toHaveText("v_fma_f32 v4, -v3, v3, v1");
  await expect(page.locator(".suggestion")).toHaveCount(0);
});

test("a suggestion that was turned down stays away", async ({ page }) => {
  await page.clock.install();
  await open(page);
  await chooseGpu(page, "gfx1100");
  await page.locator(".suggestion").getByRole("button", { name: "Dismiss" }).click();
  await bit(page, 0).click();
  await page.clock.runFor(1000);
  await expect(page.locator(".suggestion")).toHaveCount(0);
  await chooseGpu(page, "gfx1200");
  await expect(page.locator(".suggestion")).toBeVisible();
});

test("the other byte order is suggested", async ({ page }) => {
  await open(page);
  const words = await source(page).inputValue();
  const swapped = words.replace(/(\w\w)(\w\w)(\w\w)(\w\w)/g, "$4$3$2$1");
  await open(page, `gpu=gfx1030&fmt=words&in=${encodeURIComponent(swapped)}`);
  await page.locator(".suggestion").getByRole("button", { name: "Swap bytes" }).click();
  await expect(texts(page).nth(7)).toHaveText("v_fma_f32 v4, -v3, v3, v1");
});
