// One target, shown in one way: the header, a library's entries, and the address.

import { bundle, codeObject } from "./fixtures.js";
import { bit, button, chooseFunction, chooseGpu, drop, expect, gpu, heading, open, openText, selectedRow, test } from "./support.js";

/** Two kernels, after as many s_nop as tell the processors' offsets apart. */
const object = (machine, nops, end = 0xbf810000) =>
  codeObject(machine, [
    { name: "first", words: [...Array(nops).fill(0xbf800000), end] },
    { name: "second", words: [0xbf800000 + nops, 0x7e040301, end] },
  ]);
const LIBRARY = { name: "lib.hipfb", buffer: bundle({ gfx1030: object(0x36, 1), gfx908: object(0x30, 2), gfx90a: object(0x3f, 3), gfx1100: object(0x41, 4).subarray(0, 200) }) };
const entries = (page) => page.getByRole("combobox", { name: "Target" });

async function expectOn(page, name, text) {
  await expect(heading(page)).toHaveText(text);
  await expect(gpu(page)).toContainText(name);
  await expect(entries(page).locator("option:checked")).toHaveText(name);
  await expect(page).toHaveURL(new RegExp(`gpu=${name}&`));
}

async function openSecondKernel(page) {
  await open(page);
  await drop(page, LIBRARY);
  await chooseFunction(page, "second");
  await expectOn(page, "gfx1030", "s_nop 1");
}

test("the header and the file's menu both open the library's code for a GPU, at the same kernel", async ({ page }) => {
  await openSecondKernel(page);
  await chooseGpu(page, "gfx90a");
  await expectOn(page, "gfx90a", "s_nop 3");
  await entries(page).selectOption({ label: "gfx908" });
  await expectOn(page, "gfx908", "s_nop 2");
  await page.goBack();
  await expectOn(page, "gfx90a", "s_nop 3");
});

test("after a switch that fails, every control names the target that is shown", async ({ page }) => {
  await openSecondKernel(page);
  await entries(page).selectOption({ label: "gfx1100" });
  await expect(page.getByRole("alert")).toContainText("truncated");
  await expectOn(page, "gfx1030", "s_nop 1");
  await chooseGpu(page, "gfx803");
  await expect(page.getByRole("alert")).toContainText(/no code for gfx803.*gfx90a/);
  await expectOn(page, "gfx1030", "s_nop 1");
});

test("edits outlive a switch of target", async ({ page }) => {
  await openSecondKernel(page);
  await bit(page, 2).click();
  await chooseGpu(page, "gfx90a");
  await expectOn(page, "gfx90a", "s_nop 3");
  await expect(page.locator(".card")).toContainText("Your edits to gfx1030 are kept");
  await chooseGpu(page, "gfx1030");
  await expectOn(page, "gfx1030", "s_nop 5");
});

test("a file that is opened again after a reload returns to the place, and Back agrees with the address", async ({ page }) => {
  await openSecondKernel(page);
  await chooseGpu(page, "gfx90a");
  await expectOn(page, "gfx90a", "s_nop 3");
  await chooseGpu(page, "gfx908");
  await expectOn(page, "gfx908", "s_nop 2");
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("lib.hipfb was open here");
  await drop(page, LIBRARY);
  await expectOn(page, "gfx908", "s_nop 2");
  await page.goBack();
  await expectOn(page, "gfx90a", "s_nop 3");
});

test("assembly is ranked by the lines that each processor takes", async ({ page }) => {
  await openText(page, "gfx900", "v_mov_b32 v0, v1\ns_load_b64 s[0:1], s[4:5], 0\ns_delay_alu 0\ns_waitcnt_vscnt null, 0\ns_endpgm");
  await button(page, "Which GPU is this?").click();
  const rows = page.locator(".ranking tbody tr");
  await expect(rows.first()).toContainText(/100%.*gfx1100/);
  await expect(rows.filter({ hasText: "gfx900" })).toContainText(/40%.*3 lines/);
});

test("rocRAND's kernel follows a switch to gfx90a, and no other GPU is advised", async ({ page }) => {
  test.skip(!process.env.GFXLENS_ROCRAND, "set GFXLENS_ROCRAND to the path of Debian 12's librocrand.so");
  await open(page);
  await drop(page, process.env.GFXLENS_ROCRAND);
  await chooseFunction(page, "philox");
  await expect(selectedRow(page).locator(".label")).toContainText(/philox/i);
  const kernel = await selectedRow(page).locator(".label").textContent();
  await chooseGpu(page, "gfx90a");
  await expect(entries(page).locator("option:checked")).toContainText("gfx90a");
  await expect(selectedRow(page).locator(".label")).toHaveText(kernel);
  await expect(page.locator(".suggestion")).toHaveCount(0);
});
