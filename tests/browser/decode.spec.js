// Pasting code, choosing a target, and reading the breakdown. Expected text is llvm-mc's.

import { bit, button, chooseGpu, expect, gpu, heading, open, paste, selectedRow, source, test, texts } from "./support.js";

const PROGRAM = ["v_mov_b32_e32 v7, 0x3e99999a", "v_fma_f32 v3, v7, s9, -v4"];
const FMA = "gpu=gfx1030&in=d54b0003+84101307";

test("it opens on a decoded example, and has more", async ({ page }) => {
  await open(page);
  await expect(heading(page)).toHaveText("v_fma_f32 v4, -v3, v3, v1");
  await button(page, "Examples").click();
  await page.getByRole("option", { name: "Textured pixel shader" }).click();
  await expect(gpu(page)).toContainText("gfx700");
  await expect(heading(page)).toHaveText("image_sample v[0:3], v2, s[0:7], s[8:11] dmask:0xf");
});

test("words, byte lists, hex, arrays and dumps are told apart", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=");
  for (const [shape, text] of [
    ["words", "7e0e02ff 3e99999a\nd54b0003 84101307"],
    ["bytes", "[0xff,0x02,0x0e,0x7e,0x9a,0x99,0x99,0x3e] # one\n[0x03,0x00,0x4b,0xd5,0x07,0x13,0x10,0x84]"],
    ["hex", "ff020e7e9a99993e03004bd507131084"],
    ["array", "static const uint32_t code[4] = {\n  0x7e0e02ffu, 0x3e99999au, /* 8 */ 0xd54b0003u, 0x84101307u,\n};"],
    ["dump", "00000000: ff02 0e7e 9a99 993e 0300 4bd5 0713 1084  ...~...>..K....."],
  ]) {
    await paste(page, text);
    await expect(page).toHaveURL(new RegExp(`fmt=${shape}&`));
    await expect(texts(page)).toHaveText(PROGRAM);
  }
});

test("the reading is named, and can be overridden", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=bf810000");
  const readAs = page.getByRole("combobox", { name: "Read as" });
  await expect(readAs.locator("option:checked")).toHaveText(/32-bit words.*detected/);
  await readAs.selectOption("hex");
  await expect(page.locator(".line .words")).toHaveText("000081bf");
  await button(page, "Undo").click();
  await expect(readAs).toHaveValue("");
  await expect(texts(page)).toHaveText(["s_endpgm"]);
});

test("a typo is pointed at while the rest decodes", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=");
  await source(page).fill("7e040301\nbf800000 7e04g301\nbf810000");
  await expect(texts(page).first()).toHaveText("v_mov_b32_e32 v2, v1");
  await expect(texts(page).last()).toHaveText("s_endpgm");
  await button(page, /^Line 2, column 1[04]$/).click();
  await expect(source(page)).toBeFocused();
  expect(await source(page).evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd))).toContain("g");
});

test("leftover bytes are shown", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=0x00,0x00,0x81,0xbf,0x12,0x34");
  await expect(texts(page)).toHaveText(["s_endpgm", /^\.byte 0x12, ?0x34$/]);
});

test("a GPU is found by id, code name or product", async ({ page }) => {
  await open(page, "in=bf810000");
  for (const [query, name] of [["tonga", "gfx802"], ["RX 6800", "gfx1030"], ["steam deck", "gfx1033"], ["ps4", "gfx700"], ["GFX90A", "gfx90a"], ["AMD Radeon RX 6700 XT", "gfx1031"], ["AMD Radeon RX 7900 XTX (RADV NAVI31)", "gfx1100"], ["amdgcn-amd-amdhsa--gfx908:xnack+", "gfx908"], ["Inc. [AMD/ATI] Navi 21 [Radeon RX 6800/6900 XT] (rev c1)", "gfx1030"]]) {
    await chooseGpu(page, query);
    await expect(gpu(page)).toContainText(name);
  }
  await gpu(page).click();
  await expect(page.getByRole("group", { name: "RDNA 2" }).getByRole("option", { name: "gfx1036" })).toBeAttached();
  await page.keyboard.type("geforce");
  await expect(page.getByText("Nothing matches")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(gpu(page)).toBeFocused();
});

test("the wave size changes lane masks, and is offered only where there is a choice", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=7c020501");
  await expect(heading(page)).toHaveText("v_cmp_lt_f32_e32 vcc_lo, v1, v2");
  await button(page, "wave64").click();
  await expect(heading(page)).toHaveText("v_cmp_lt_f32_e32 vcc, v1, v2");
  await chooseGpu(page, "gfx803");
  await expect(button(page, "wave64")).toHaveCount(0);
  await chooseGpu(page, "gfx1010");
  await expect(button(page, "wave32")).toHaveAttribute("aria-pressed", "true");
});

test("16-bit halves can be spelled the older way", async ({ page }) => {
  await open(page, "gpu=gfx1100&in=7e001502");
  await expect(heading(page)).toHaveText("v_cvt_f16_f32_e32 v0.l, v2");
  await gpu(page).click();
  await page.getByRole("checkbox", { name: "16-bit register halves" }).uncheck();
  await expect(heading(page)).toHaveText("v_cvt_f16_f32_e32 v0, v2");
});

test("the breakdown shows every bit, and each field's bits, value and meaning", async ({ page }) => {
  await open(page, FMA);
  const digits = await page.locator(".breakdown .bit").allTextContents();
  expect(digits.join("")).toBe(0xd54b0003.toString(2) + 0x84101307.toString(2));
  const row = page.getByRole("row", { name: /^SRC0/ });
  await expect(row.getByRole("cell").first()).toHaveText("40:32");
  await expect(row.getByRole("textbox")).toHaveValue("0x107");
  await expect(row.locator("option:checked")).toHaveText("v7");
});

test("a token, a field and a bit light each other, by pointer or by focus", async ({ page }) => {
  await open(page, FMA);
  const token = heading(page).getByText("s9", { exact: true });
  const row = page.getByRole("row", { name: /^SRC1/ });
  const ways = [[token, token], [row, row.getByRole("textbox")], [bit(page, 44), bit(page, 44)]];
  const expectLit = async () => {
    for (const part of [token, row, page.locator(".field", { has: bit(page, 44) })]) await expect(part).toHaveClass(/\blit\b/);
    await expect(heading(page).getByText("v7")).not.toHaveClass(/\blit\b/);
    await expect(page.locator(".readout")).toContainText("SRC1 = 0x9: s9");
  };
  for (const [pointed, focused] of ways) {
    await pointed.hover();
    await expectLit();
    await page.mouse.move(0, 0);
    await expect(page.locator(".lit")).toHaveCount(0);
    await focused.focus();
    await expectLit();
    await focused.blur();
  }
});

test("the caret selects its instruction, and the selection is marked in the text", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=7e040301%0Abf800000%0Abf810000");
  await source(page).click({ position: { x: 20, y: 36 } });
  await expect(selectedRow(page)).toContainText("s_nop 0");
  await texts(page).last().click();
  await expect(page.locator(".marks .chosen")).toHaveAttribute("data-text", "bf810000");
});

test("a hang dump keeps its addresses and opens at the PC", async ({ page }) => {
  await open(page);
  await paste(page, [
    "    s_nop 0      ; bf800000 [PC=0x800100002000, off=0, size=4]",
    "    s_barrier    ; bf8a0000 [PC=0x800100002004, off=4, size=4]",
    "      \x1b[1;32m^ SE1 SH0 CU3 SIMD1 WAVE2  EXEC=00000000ffffffff  INST32=BF8A0000\x1b[0m",
    "    s_endpgm     ; bf810000 [PC=0x800100002008, off=8, size=4]",
  ].join("\r\n"));
  await expect(selectedRow(page)).toContainText(/800100002004.*s_barrier.*WAVE2/);
});

test("a pasted -mcpu chooses the target", async ({ page }) => {
  await open(page);
  await paste(page, "# RUN: llvm-mc -triple=amdgcn -mcpu=gfx1100 -disassemble < %s\n0x00,0x00,0xb0,0xbf");
  await expect(gpu(page)).toContainText("gfx1100");
  await expect(texts(page)).toHaveText(["s_endpgm"]);
});

test("a paste outside the text box replaces the input, and can be undone", async ({ page }) => {
  await open(page, FMA);
  await page.evaluate(() => navigator.clipboard.writeText("bf810000"));
  await page.keyboard.press("ControlOrMeta+v");
  await expect(texts(page)).toHaveText(["s_endpgm"]);
  await button(page, "Undo").click();
  await expect(source(page)).toHaveValue("d54b0003 84101307");
});

test("numbers that were taken as code are underlined, where others were not", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=1000:+7e040301%0A1004:+bf810000");
  await expect(page.locator(".marks .taken")).toHaveAttribute("data-text", "      ________\n      ________");
  await paste(page, "7e040301 bf810000");
  await expect(page.locator(".marks .taken")).toHaveCount(0);
});

test("advice on how to read a text is a button", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=007d0001+7e040301+7e060302+06020702+7e080303+bf810000");
  await button(page, "Skip 4 bytes").click();
  await expect(texts(page).first()).toHaveText("v_mov_b32_e32 v2, v1");
});

test("under the bits stand the registers that are read and written, implicit ones too", async ({ page }) => {
  await open(page, "gpu=gfx1030&wave=64&in=be84246a+dc348010+04020000+bfff0000");
  await expect(page.locator(".effects")).toHaveText(/^Reads (vcc, exec|exec, vcc) Writes s\[4:5\], (exec, scc|scc, exec)$/);
  await texts(page).nth(1).click();
  await expect(page.locator(".effects")).toHaveText(/^Reads (?=.*v0)(?=.*s\[2:3\])(?=.*exec).* Writes v\[4:5\]$/);
  await texts(page).nth(2).click();
  await expect(page.locator(".effects")).toHaveCount(0);
});
