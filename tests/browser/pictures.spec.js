// Lane maps, matrices, selections and truth tables. The sentences are worked from the manuals' pseudo-code.

import { readFile } from "node:fs/promises";
import { bit, button, clipboard, enter, expect, expectAccessible, open, openText, share, test } from "./support.js";

const drawing = (page) => page.getByRole("application");
const sentence = (page) => page.locator(".picture").getByRole("status");

const SHIFT = "v_mov_b32 v0, v1 row_shr:1";
const PRODUCT = "v_mfma_f32_16x16x1f32 v[0:15], v16, v17, v[0:15]";

// A processor, a text, a spot and what it says, a bit, and what it says then.
const kinds = {
  "a DPP map": ["gfx1030", SHIFT, "lane5", "reads lane 4 of v1", 41, "reads lane 2 of v1"],
  "a DPP8 map": ["gfx1100", "v_mov_b32 v0, v1 dpp8:[0,1,2,3,4,5,6,7]", "lane8", "reads lane 8", 42, "reads lane 12"],
  "a swizzle": ["gfx900", "ds_swizzle_b32 v0, v1 offset:swizzle(SWAP,1)", "lane6", "reads lane 7", 11, "reads lane 5"],
  "a product": ["gfx90a", PRODUCT, "lane3", "B", 61, "B"],
  "an SDWA selection": ["gfx900", "v_mov_b32_sdwa v0, v1 src0_sel:BYTE_0", "", "", 49, ""],
  "packed halves": ["gfx1030", "v_pk_add_f16 v0, v1, v2", "", "", 11, ""],
  "a truth table": ["gfx950", "v_bitop3_b32 v0, v1, v2, v3 bitop3:0x96", "case0", "result has 0", 61, "result has 1"],
};

for (const [kind, [gpu, text, spot, before, flipped, after]] of Object.entries(kinds)) {
  test(`${kind} follows a flip, and axe finds nothing`, async ({ page }) => {
    await page.emulateMedia({ colorScheme: flipped % 2 ? "dark" : "light" });
    await openText(page, gpu, text, `&at=${spot}`);
    await expect(sentence(page)).toContainText(before);
    const drawn = await drawing(page).innerHTML();
    await bit(page, flipped).click();
    await expect(sentence(page)).toContainText(after);
    expect(await drawing(page).innerHTML()).not.toBe(drawn);
    await bit(page, flipped).click();
    await expect.poll(() => drawing(page).innerHTML()).toBe(drawn);
    await expectAccessible(page);
  });
}

test("the keys walk a picture, and the link and a reload keep the place", async ({ page }) => {
  await openText(page, "gfx1030", SHIFT, "&at=lane5");
  await drawing(page).focus();
  await page.keyboard.press("ArrowRight");
  await expect(sentence(page)).toHaveText("Lane 6 reads lane 5 of v1.");
  await open(page, await share(page));
  await expect(sentence(page)).toHaveText("Lane 6 reads lane 5 of v1.");
  await drawing(page).press("Escape");
  await expect(sentence(page)).toContainText("Point at a box");
});

test.describe("on a phone", { tag: "@touch" }, () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("a tap selects an element, and nothing scrolls sideways", async ({ page }) => {
    await openText(page, "gfx942", "v_mfma_f32_16x16x16_f16 v[0:3], v[4:5], v[6:7], v[8:11]", "&at=A.3.7");
    const marked = drawing(page).locator(".overlay rect").last();
    await marked.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await marked.boundingBox();
    await page.touchscreen.tap(x + 1.5 * width, y + height / 2);
    await expect(sentence(page)).toHaveText("A[3][8] is in v4, lane 35, bits 15:0.");
    expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
  });
});

test("a permlane's pattern can be typed", async ({ page }) => {
  await openText(page, "gfx1030", "v_permlane16_b32 v0, v1, s0, s1", "&at=lane17");
  await enter(page.getByRole("textbox", { name: "s0 holds" }), "0x76543290");
  await expect(sentence(page)).toHaveText("Lane 17 reads lane 25 of v1.");
  expect(await share(page)).toContain("scalars=0x76543290");
});

test("a picture is saved, copied and embedded with its target and its selection", async ({ page }) => {
  await openText(page, "gfx1030", SHIFT, "&wave=64&at=lane5");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save picture").click()]);
  expect(download.suggestedFilename()).toBe("v_mov_b32_dpp-picture.svg");
  expect(await readFile(await download.path(), "utf8")).toMatch(/^<svg[^]*gfx1030, wave64[^]*Lane 5 reads lane 4/);
  await button(page, "Copy as text").click();
  await expect.poll(() => clipboard(page)).toMatch(/row_shr:1.*wave64[^]* 62\b/);
  await button(page, "Embed picture").click();
  await expect.poll(() => clipboard(page)).toContain("<iframe");
  await open(page, /#([^"]*)/.exec(await clipboard(page))[1]);
  await expect(sentence(page)).toHaveText("Lane 5 reads lane 4 of v1.");
  await expect(bit(page, 0)).toHaveCount(0);
});

test("a print has the picture and not its buttons", async ({ page }) => {
  await openText(page, "gfx1030", SHIFT);
  await drawing(page).waitFor();
  await page.emulateMedia({ media: "print" });
  await expect(drawing(page)).toBeVisible();
  await expect(button(page, "Save picture")).toBeHidden();
});

test("a few rows leave their room to the picture, and in a longer listing it has a tab", async ({ page }) => {
  await openText(page, "gfx1030", SHIFT);
  await expect(drawing(page)).toBeInViewport({ ratio: 1 });
  await openText(page, "gfx1030", `${SHIFT}${"\ns_nop 0".repeat(30)}`);
  await button(page, "Picture").click();
  await expect(drawing(page)).toBeInViewport({ ratio: 1 });
});
