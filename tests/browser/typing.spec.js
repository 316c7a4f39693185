// Focus and typed text survive a redraw. Every key here is pressed on its own, wherever the focus then is.

import { addresses, bit, button, enter, expect, fieldMenu, fieldValue, heading, open, source, test, texts } from "./support.js";

const focusIsIn = (locator) => expect.poll(() => locator.evaluate((element) => element.contains(document.activeElement))).toBe(true);

test("the Opcodes search can be typed in while its results come and go", async ({ page }) => {
  await open(page, "view=opcodes&gpu=gfx1030");
  const box = page.getByRole("searchbox");
  await box.click();
  await page.keyboard.type("v_fma_f32zz");
  await expect(page.getByRole("main")).toContainText("No instruction matches");
  for (const key of ["Backspace", "Backspace", "Home", "Delete", "s"]) await page.keyboard.press(key);
  await expect(box).toHaveValue("s_fma_f32");
  await expect(box).toBeFocused();
  await expect(page).toHaveURL(/q=s_fma_f32/);
});

test("Compare's menus keep the focus while the arrow keys step through them", async ({ page }) => {
  await open(page, "view=compare&enc=VOP3&from=gfx6&to=gfx9");
  const from = page.getByRole("combobox", { name: /^From/ });
  await from.focus();
  for (const name of ["gfx7", "gfx8"]) {
    await page.keyboard.press("ArrowDown");
    await expect(page).toHaveURL(new RegExp(`from=${name}`));
    await expect(from).toBeFocused();
  }
  await page.goBack();
  await expect(from).toHaveValue("gfx7");
});

test("a field's menu keeps the focus in the reference, when its choice adds a dword", async ({ page }) => {
  await open(page, "view=encodings&gpu=gfx1030&enc=VOP2&code=gfx1030.06020700");
  await fieldMenu(page, "SRC0").focus();
  await page.keyboard.press("ArrowUp");
  await expect(fieldValue(page, "LITERAL")).toBeVisible();
  await expect(fieldMenu(page, "SRC0")).toBeFocused();
});

test("a button that goes away leaves the focus where it stood", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=d76d8000+040e0501");
  await button(page, "Apply fix").press("Enter");
  await expect(source(page)).toHaveValue("d76d0000 040e0501");
  await focusIsIn(page.locator(".breakdown"));
  await button(page, "Undo").press("Enter");
  await expect(button(page, "Undo")).toBeDisabled();
  await focusIsIn(page.locator(".source-panel"));
});

test("moving the pointer does not wipe what is being typed in a field", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=7e100301");
  await fieldValue(page, "VDST").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("1");
  await bit(page, 3).hover();
  await expect(page.locator(".preview")).toBeVisible();
  await page.keyboard.press("2");
  await page.keyboard.press("Enter");
  await expect(heading(page)).toHaveText("v_mov_b32_e32 v12, v1");
  await expect(fieldValue(page, "VDST")).toHaveValue("0xc");
});

test("a refused value does not follow to another instruction, and Escape takes it back", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=7e040301+7e040301");
  for (const leave of [() => texts(page).last().click(), () => page.keyboard.press("Escape")]) {
    await enter(fieldValue(page, "VDST"), "999");
    await expect(page.locator("input:invalid")).toHaveCount(1);
    await leave();
    await expect(page.locator("input:invalid")).toHaveCount(0);
    await expect(fieldValue(page, "VDST")).toHaveValue("0x2");
  }
});

test("Skip reads hex", async ({ page }) => {
  await open(page, `gpu=gfx1030&in=${"bf800000+".repeat(64)}bf810000`);
  await enter(page.getByLabel("Skip"), "0x100");
  await expect(addresses(page)).toHaveText(["0100"]);
  await expect(page.getByLabel("Skip")).toHaveValue("256");
});

test("the first key typed into a text from Windows keeps its settings", async ({ page }) => {
  await open(page, "gpu=gfx1030&base=0x7000&in=bf800000%0D%0Abf800001%0D%0Abf800002%0D%0A");
  await source(page).click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("bf810000");
  await expect(addresses(page)).toHaveText(["7000", "7004", "7008", "700c"]);
});
