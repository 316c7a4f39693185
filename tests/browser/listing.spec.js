// Moving about in a listing of any size.

import { button, bytesOf, copyAs, drop, enter, expect, hangDump, heading, listing, open, openText, paste, selectedRow, source, test, texts } from "./support.js";

// s_mov_b32 s0, 8; loop: s_sub_u32 s0, s0, 1; three s_nop; s_cbranch_scc1 loop; s_endpgm
const LOOP = "gpu=gfx1030&in=be800388+80808100+bf800000+bf800000+bf800000+bf85fffb+bf810000";

/** `s_mov_b32 s0, N` for N from 1000 up: each row says where it is. */
const numbered = (rows) => Uint32Array.from({ length: rows * 2 }, (_, at) => (at % 2 ? 1000 + (at >> 1) : 0xbe8003ff));
const textOf = (row) => `s_mov_b32 s0, 0x${(1000 + row).toString(16)}`;

const box = (page, name) => page.getByRole("textbox", { name });

/** The index of the row at the top of the view. */
const topRow = (page) =>
  listing(page).evaluate((list) => {
    const { left, top } = list.getBoundingClientRect();
    return Number(document.elementFromPoint(left + 60, top + 2).closest("[data-row]")?.dataset.row);
  });

test("a row has its address, words, text and field bar", async ({ page }) => {
  await open(page, "gpu=gfx1030&base=0x1000&sel=4&in=bf800000+d54b0003+84101307");
  await expect(selectedRow(page).locator(".address, .words, .code")).toHaveText(["1004", "d54b0003 84101307", "v_fma_f32 v3, v7, s9, -v4"]);
  await expect(selectedRow(page).locator(".field-bar .role-opcode")).toBeVisible();
});

test("the keyboard moves the selection", async ({ page }) => {
  await open(page, LOOP);
  await listing(page).focus();
  for (const [key, text] of [["ArrowDown", "s_sub_u32 s0, s0, 1"], ["End", "s_endpgm"], ["PageUp", "s_mov_b32 s0, 8"]]) {
    await page.keyboard.press(key);
    await expect(heading(page)).toHaveText(text);
  }
});

test("a branch has a label and an arrow, can be followed, and Back returns", async ({ page }) => {
  await open(page, LOOP);
  const label = await listing(page).locator(".branch").textContent();
  await expect(listing(page).locator(".label")).toHaveText(`${label}:`);
  await expect(listing(page).locator(".arrow.up")).toBeVisible();
  await listing(page).locator(".branch").click();
  await expect(heading(page)).toHaveText("s_sub_u32 s0, s0, 1");
  await expect(page).toHaveURL(/sel=4&/);
  await page.goBack();
  await expect(heading(page)).toHaveText("s_cbranch_scc1 65531");
  await listing(page).press("Enter");
  await expect(heading(page)).toHaveText("s_sub_u32 s0, s0, 1");
});

test("runs fold", async ({ page }) => {
  await open(page, LOOP);
  await button(page, "Fold runs").click();
  await expect(texts(page)).toHaveCount(5);
  await expect(listing(page).getByRole("option", { name: "s_nop" })).toContainText("then repeated 2 times");
});

test("Expand all shows every instruction's bits and fields", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=7e040301+d54b0003+84101307");
  await button(page, "Expand all").click();
  await expect(listing(page).locator(".bit")).toHaveCount(96);
  await expect(listing(page)).toContainText("SRC0 = 0x107: v7");
  await listing(page).locator("[data-bit='1']").first().click();
  await expect(texts(page).first()).toHaveText("v_mov_b32_e32 v2, v3");
});

for (const [name, width] of [["wide", 1440], ["narrow", 390]]) {
  test(`expanded rows are as tall as the scroll bar assumes, ${name}`, async ({ page }) => {
    await page.setViewportSize({ width, height: 900 });
    await open(page, "gpu=gfx1030&all=1&in=bf82ffff+bf810000");
    await expect(texts(page)).toHaveCount(2);
    expect((await page.locator(".rows").boundingBox()).height).toBe((await page.locator(".extent").boundingBox()).height);
  });
}

test("find and go to say when they fail", async ({ page }) => {
  await open(page, LOOP);
  await enter(box(page, "Find text"), "S_NOP");
  await page.keyboard.press("Enter");
  await expect(selectedRow(page)).toContainText("000c");
  await page.keyboard.press("Shift+Enter");
  await expect(selectedRow(page)).toContainText("0008");
  await enter(box(page, "Go to address"), "0x1a");
  await expect(heading(page)).toHaveText("s_endpgm");
  for (const [name, text, reason] of [["Find text", "v_mul", /No instruction/], ["Go to address", "400", /no code at 0x400/]]) {
    await enter(box(page, name), text);
    expect(await page.getByRole("textbox", { name }).evaluate((box) => box.validationMessage)).toMatch(reason);
  }
});

test("find matches what the listing shows: branch labels and the words column", async ({ page }) => {
  await open(page, `${LOOP}+d54b0003+84101307`);
  for (const [query, address] of [["s_cbranch_scc1 BB", "0014"], ["d54b0003 8410", "001c"], ["BB0:", "0004"], ["0xbf81", "0018"]]) {
    await enter(box(page, "Find text"), query);
    await expect(selectedRow(page).locator(".address")).toHaveText(address);
  }
});

const SHADER = [["s_nop 0", "bf800000"], ["s_barrier", "bf8a0000"], ["s_nop 1", "bf800001"], ["s_nop 2", "bf800002"], ["s_endpgm", "bf810000"]];

test("waves at one PC are counted, and a button steps from PC to PC", async ({ page }) => {
  await openText(page, "gfx1030", hangDump(0x2000, SHADER, { 1: [0, 1, 2], 3: [3] }));
  await expect(selectedRow(page)).toContainText(/s_barrier.*3 waves.*WAVE0.*WAVE1.*WAVE2/);
  for (const text of ["s_nop 2", "s_barrier"]) {
    await button(page, "2 PCs").click();
    await expect(heading(page)).toHaveText(text);
  }
});

test("a second hang of the same shader, pasted over the first, lands on its own PC", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=");
  await paste(page, hangDump(0x2000, SHADER, { 1: [0] }));
  await expect(heading(page)).toHaveText("s_barrier");
  await paste(page, hangDump(0x2000, SHADER, { 2: [0] }));
  await expect(heading(page)).toHaveText("s_nop 1");
});

test("the formats to copy are named as their tools spell them", async ({ page }) => {
  await open(page, LOOP);
  await button(page, "Copy as").click();
  expect(await page.getByRole("menuitem").allInnerTexts()).toEqual(expect.arrayContaining(["llvm-objdump style", ".long lines"]));
});

test("the listing is copied as text", async ({ page }) => {
  await open(page, LOOP);
  expect(await copyAs(page, /^Text$/)).toMatch(/be800388 +s_mov_b32 s0, 8\n[^]*s_endpgm/);
  expect(await copyAs(page, "ACO")).toContain("(then repeated 2 times)");
});

test("registers after s_set_vgpr_msb get their real numbers", async ({ page }) => {
  await open(page, "gpu=gfx1250&sel=4&in=bf860040+7e040301");
  await expect(selectedRow(page).locator(".remarks")).toContainText("v258");
});

test("a large paste is decoded whole, but only the rows in view are drawn", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=");
  await paste(page, Array.from(numbered(40_000), (word) => word.toString(16).padStart(8, "0")).join("\n"));
  await expect(page.locator(".total")).toHaveText("40,000 instructions");
  await expect(source(page)).toHaveCount(0);
  await listing(page).evaluate((list) => (list.scrollTop = 22 * 25_000));
  await texts(page).getByText(textOf(25_003)).click();
  await expect(heading(page)).toHaveText(textOf(25_003));
  expect(await texts(page).count()).toBeLessThan(60);
  await expect(page).toHaveURL(/sel=200024&/);
  await page.reload();
  await expect(selectedRow(page)).toContainText(textOf(25_003));
});

test("10 MB of code scrolls to its middle, by single rows, and to its end", async ({ page }) => {
  const rows = 1_310_720;
  await open(page, "gpu=gfx1030&in=");
  await drop(page, { name: "large.bin", buffer: Buffer.concat([Buffer.from(numbered(rows).buffer), bytesOf(0xbf810000)]) });
  await expect(texts(page).first()).toHaveText(textOf(0));

  await listing(page).evaluate((list) => (list.scrollTop = list.scrollHeight / 2));
  await expect.poll(() => topRow(page)).toBeGreaterThan(rows * 0.49);
  const middle = await topRow(page);
  expect(middle).toBeLessThan(rows * 0.51);
  await listing(page).evaluate((list) => (list.scrollTop += 22 * 3));
  await expect.poll(() => topRow(page)).toBe(middle + 3);

  await listing(page).evaluate((list) => (list.scrollTop = list.scrollHeight));
  await expect(texts(page).getByText("s_endpgm")).toBeInViewport({ ratio: 1 });
  await enter(box(page, "Go to address"), (8 * 1_000_000).toString(16));
  await expect(selectedRow(page)).toContainText(textOf(1_000_000));
  await expect(selectedRow(page)).toBeInViewport();
});

test("hiding the bits gives their room to the listing", async ({ page }) => {
  await open(page);
  await button(page, "Hide").click();
  await expect(heading(page)).toHaveCount(0);
  await expect(texts(page).getByText("s_endpgm")).toBeInViewport();
  await button(page, "Show").click();
  await expect(heading(page)).toBeVisible();
});
