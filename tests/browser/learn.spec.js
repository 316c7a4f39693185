// The lessons and their tasks.

import { bit, button, expect, heading, open, test, texts } from "./support.js";

// For each lesson, the bits that solve its task, and llvm-mc's text for the result.
const solutions = {
  bytes: [[0, 1, 17, 19], "v_mov_b32_e32 v5, 3"],
  encodings: [[19, 25, 26, 28], "v_mul_f32_e32 v5, v2, v3"],
  operands: [[0, 3], "v_mul_f32_e32 v0, 4.0, v1"],
  vop3: [[9, 15, 62], "v_add_f32_e64 v0, v1, -|v2| clamp"],
  "sdwa-dpp": [[40, 42, 44, 46], "v_mov_b32_dpp v0, v1 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf"],
  waves: [[11, 12], "s_and_saveexec_b64 s[4:5], vcc"],
  memory: [[4, 18], "global_load_dwordx2 v[4:5], v0, s[2:3] offset:16"],
  "dual-issue": [[32], "v_dual_mul_f32 v0, v2, v3 :: v_dual_add_f32 v1, v7, v5"],
  "hang-dump": [[0], "s_cbranch_scc1 65532"],
  waits: [[0, 1], "s_waitcnt vmcnt(1)"],
  matrices: [[61, 63], "v_mfma_f32_16x16x1f32 v[0:15], v16, v17, v[0:15] blgp:5"],
  descriptors: [[48, 49], "buffer_load_dword v1, v0, s[8:11], 0 offen"],
};

for (const [lesson, [bits, text]] of Object.entries(solutions)) {
  test(`the task of "${lesson}" refuses a wrong answer and accepts the right one`, async ({ page }) => {
    await open(page, `view=learn&lesson=${lesson}`);
    const task = page.locator(".task");
    const verdict = task.locator(".check").getByRole("status");
    for (const number of bits.slice(1)) await bit(task, number).click();
    await button(task, "Check").click();
    await expect(verdict).toContainText("Not yet. Look again at");
    await bit(task, bits[0]).click();
    await expect(verdict).toBeEmpty();
    await button(task, "Check").click();
    await expect(verdict).toHaveText(`Solved: ${text}`);
  });
}

test("the contents list every lesson, and each leads to the next", async ({ page }) => {
  await open(page, "view=learn");
  await expect(page.locator(".tile")).toHaveCount(Object.keys(solutions).length);
  await page.locator(".tile").first().click();
  for (const lesson of Object.keys(solutions).slice(1)) {
    await page.getByRole("link", { name: /→$/ }).click();
    await expect(page).toHaveURL(new RegExp(`lesson=${lesson}`));
    await expect.poll(() => page.evaluate(() => scrollY)).toBe(0);
  }
});

test("a lesson's code opens in the playground on its own target", async ({ page }) => {
  await open(page, "view=learn&gpu=gfx700&lesson=waves");
  await page.getByRole("link", { name: "Open in the playground" }).nth(1).click();
  await expect(texts(page)).toHaveText(["v_cmp_lt_f32_e64 s[4:5], v0, v1"]);
});

test("two flips of a bit give back the reader's other changes", async ({ page }) => {
  await open(page, "view=learn&lesson=vop3");
  const task = page.locator(".task");
  await bit(task, 62).click();
  await bit(task, 31).click();
  await expect(task.locator(".dword")).toHaveCount(1);
  await bit(task, 31).click();
  await expect(heading(task)).toHaveText("v_add_f32_e64 v0, v1, -v2");
});

test("a task says what is wrong, but does not give the answer", async ({ page }) => {
  await open(page, "view=learn&lesson=dual-issue");
  await expect(page.locator(".task .note")).toContainText("bank");
  await expect(page.locator(".task")).not.toContainText(/Apply fix|v1, v7, v5/);
});

test("the lessons say what their terms mean, and that some three-source operations are short", async ({ page }) => {
  for (const [lesson, said] of [["bytes", /called a shader/], ["encodings", /gfx803 is a gfx8.*RDNA is/], ["vop3", /v_cndmask_b32 reads vcc/], ["memory", /LDS, or local data share/]]) {
    await open(page, `view=learn&lesson=${lesson}`);
    await expect(page.getByRole("main")).toContainText(said);
  }
});
