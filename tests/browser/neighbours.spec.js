// An edit changes one instruction and nothing else. Expected text is llvm-mc's.

import { addresses, bit, button, choose, copyAs, enter, expect, fieldMenu, fieldValue, heading, open, openText, source, test, texts } from "./support.js";

test("an instruction that comes to need a literal gets a dword of its own", async ({ page }) => {
  const text = "v_add_f32 v1, v2, v3 ; sum\nv_mov_b32 v7, v8 ; keep me";
  await openText(page, "gfx1030", text);
  await fieldMenu(page, "SRC0").focus();
  for (const [key, operand] of [["Up", "v1"], ["Up", "v0"], ["Up", "lit(0x0)"], ["Down", "v0"], ["Down", "v1"], ["Down", "v2"]]) {
    await page.keyboard.press(`Arrow${key}`);
    await expect(source(page)).toHaveValue(text.replace("v2", operand));
    await expect(texts(page).last()).toHaveText("v_mov_b32_e32 v7, v8");
    await expect(fieldMenu(page, "SRC0")).toBeFocused();
  }
});

test("a literal that is no longer needed goes, and comes back with its value", async ({ page }) => {
  await openText(page, "gfx1030", "v_mul_f32 v1, 0.3, v1\ns_endpgm");
  await choose(page, "SRC0", /^0\.5/);
  await expect(source(page)).toHaveValue("v_mul_f32 v1, 0.5, v1\ns_endpgm");
  await enter(fieldValue(page, "SRC0"), "255");
  await expect(source(page)).toHaveValue("v_mul_f32 v1, 0.3, v1\ns_endpgm");
});

test("two flips of a bit that changes the length give back the text, in a dump too", async ({ page }) => {
  const text = "1000: d5030000 40020501 # mine\n1008: bf810000";
  await openText(page, "gfx1030", text);
  await bit(page, 31).click();
  await expect(source(page)).toHaveValue("1000: 55030000 # mine\n1004: bf810000");
  await expect(addresses(page)).toHaveText(["1000", "1004"]);
  await expect(page.locator(".preview")).toContainText("v_add_f32_e64 v0, v1, -v2");
  await bit(page, 31).click();
  await expect(source(page)).toHaveValue(text);
});

test("a fix leaves the instruction that was shown as an illegal literal", async ({ page }) => {
  await open(page, "gpu=gfx900&in=d1cb0001+040a00ff+bf810000+bf800000");
  await button(page, "Apply fix").click();
  await expect(texts(page)).toHaveText([/^v_fma_f32/, "s_endpgm", "s_nop 0"]);
});

test("a change of length says that a branch across it now lands elsewhere", async ({ page }) => {
  await open(page, "gpu=gfx1030&sel=4&in=bf820001+7e040301+bf810000");
  await enter(fieldValue(page, "SRC0"), "255");
  await expect(page.locator("#messages")).toContainText(/4 bytes longer.*1 branch/);
});

test("assembly keeps its labels, expressions and comments", async ({ page }) => {
  const text = "N = 8\nloop: v_add_u32 v1, N*2, v3 # sum\n/* c */ s_cbranch_scc1 loop // again";
  await openText(page, "gfx900", text);
  await bit(page, 18).click();
  await texts(page).last().click();
  await choose(page, "OP", "s_cbranch_scc0");
  await expect(source(page)).toHaveValue(text.replace("v1", "v3").replace("scc1", "scc0"));
  for (let step = 0; step < 2; step++) await page.keyboard.press("ControlOrMeta+z");
  await expect(source(page)).toHaveValue(text);
});

test("Swap bytes keeps an array's comments", async ({ page }) => {
  await open(page);
  const words = (await source(page).inputValue()).match(/\b[0-9a-f]{8}\b/g);
  const array = (words) => `uint32_t code[] = {\n${words.map((word, index) => `  0x${word}, // word ${index}\n`).join("")}};`;
  await openText(page, "gfx1030", array(words.map((word) => word.match(/../g).reverse().join(""))));
  await page.locator(".suggestion").getByRole("button", { name: "Swap bytes" }).click();
  await expect(source(page)).toHaveValue(array(words));
});

test("a listing's own text follows an edit", async ({ page }) => {
  await openText(page, "gfx1030", "\tv_mov_b32_e32 v2, v1 // 000000001000: 7E040301\n\ts_endpgm // 000000001004: BF810000");
  await enter(fieldValue(page, "SRC0"), "255");
  await enter(fieldValue(page, "LITERAL"), "0x1234");
  await expect(heading(page)).toHaveText("v_mov_b32_e32 v2, 0x1234");
  await expect(source(page)).toHaveValue("\tv_mov_b32_e32 v2, 0x1234 // 000000001000: 7E0402FF 00001234\n\ts_endpgm // 000000001008: BF810000");
});

test("a copy that leaves out lines with errors says so", async ({ page }) => {
  await openText(page, "gfx1030", "s_nop 0\nv_mvo_b32 v2, v1\ns_endpgm");
  await copyAs(page, "Bytes");
  await expect(page.locator(".toolbar .report")).toContainText(/incomplete.*1 error/);
});
