// The two versions of LLVM, the processors that only LLVM 23 knows, and filler. Expected bytes are llvm-mc's.

import { codeObject } from "./fixtures.js";
import { bit, button, chooseGpu, clipboard, drop, expect, expectAccessible, gpu, heading, listing, open, openText, paste, share, source, test, texts, words } from "./support.js";

const NO_MANUAL = /AMD has published no manual for gfx13/;

test("the version of LLVM is chosen in the GPU menu by keys, and stays through a link, a GPU, a paste and a file", async ({ page }) => {
  await openText(page, "gfx1100", "v_mul_lo_u32 v2, v5, v5");
  await expect(words(page)).toHaveText("d72c0002 00020b05");
  await gpu(page).click();
  await expectAccessible(page);
  await button(page, "LLVM 23").press("Enter");
  await expect(words(page)).toHaveText("d72c0002 02020b05");
  await page.keyboard.press("Escape");
  const link = await share(page);
  expect(link).toContain("&llvm=23&");
  await open(page, link);
  await expect(words(page)).toHaveText("d72c0002 02020b05");
  await chooseGpu(page, "gfx1200");
  await expect(gpu(page)).toContainText("gfx1200 LLVM 23");
  await paste(page, "; llvm-mc -mcpu=gfx1151\ns_endpgm");
  await expect(gpu(page)).toContainText("gfx1151 LLVM 23");
  await drop(page, { name: "a.hsaco", buffer: codeObject(0x36, [{ name: "kernel", words: [0xbf810000] }]) });
  await expect(gpu(page)).toContainText("gfx1030 LLVM 23");
  await button(page, "Copy diagram").click();
  await expect.poll(() => clipboard(page)).toContain("gfx1030, wave64, LLVM 23");
});

test("a typed link can name the version, and a wrong one is refused", async ({ page }) => {
  for (const [keys, text] of [["", "exp mrt0 v0"], ["&llvm=23", "exp mrt0, v0"]]) {
    await open(page, `gpu=gfx1030${keys}&in=f800000f+03020100`);
    await expect(heading(page)).toContainText(text);
  }
  await open(page, "gpu=gfx1030&llvm=21&in=bf810000");
  await expect(page.getByRole("alert")).toContainText("must be 22 or 23");
});

test("either version's filler is ok", async ({ page }) => {
  await open(page, "gpu=gfx1100&in=d72c0002+02020a05+d72c0002+00020a05");
  await expect(page.locator(".breakdown-head .status")).toHaveText("ok");
  await expect(page.locator(".listing-panel .badge")).toHaveCount(0);
});

test("harmless filler is not marked or counted, and has its note but no fix", async ({ page }) => {
  await open(page, "gpu=gfx1250&fmt=words&in=cc28009e+18033dc8+d0314000+00000000+7c7c2420+bfff0000");
  await expect(page.locator(".toolbar .status")).toHaveText(["1 invalid word"]);
  await expect(listing(page).locator(".status")).toHaveText(["invalid"]);
  for (const row of [0, 1]) {
    await texts(page).nth(row).click();
    await expect(page.locator(".breakdown-head .status")).toHaveText("note");
    await expect(page.locator(".notes")).toContainText("harmless");
    await expect(button(page, "Apply fix")).toHaveCount(0);
  }
  await expectAccessible(page);
});

test("each new processor is found in the menu, and opens from its code object", async ({ page }) => {
  await open(page, "in=bfb00000");
  const machines = { gfx1154: 0x57, gfx1170: 0x5d, gfx1171: 0x5e, gfx1172: 0x5c, "gfx11-7-generic": 0x62, "gfx12-5-generic": 0x5b, gfx1310: 0x50, "gfx13-generic": 0x63 };
  for (const name of Object.keys(machines)) {
    await chooseGpu(page, name);
    await expect(gpu(page).locator("b")).toHaveText(name);
  }
  for (const [name, machine] of Object.entries(machines)) {
    await drop(page, { name: "a.hsaco", buffer: codeObject(machine, [{ name: "kernel", words: [name.startsWith("gfx13") ? 0xbf810000 : 0xbfb00000], wave32: true }]) });
    await expect(gpu(page).locator("b")).toHaveText(name);
    await expect(heading(page)).toHaveText("s_endpgm");
  }
});

test("each view says that gfx13 has no manual, and says nothing of the kind for gfx12", async ({ page }) => {
  for (const view of ["in=7e040301", "view=encodings&enc=VOP3", "view=opcodes&op=v_fma_f32", "view=compare&enc=SOPP&from=gfx11"]) {
    await open(page, `gpu=gfx1310&${view}`);
    await expect(page.getByRole("main"), view).toContainText(NO_MANUAL);
    await page.evaluate(() => navigator.clipboard.writeText(""));
    await button(page, "Copy diagram").first().click();
    await expect.poll(() => clipboard(page), view).toMatch(NO_MANUAL);
    await chooseGpu(page, "gfx1200");
    await expect(page.getByRole("main"), view).not.toContainText("no manual");
  }
});

test("a file for an unknown processor says just that", async ({ page }) => {
  await open(page);
  await drop(page, { name: "a.hsaco", buffer: codeObject(0x7e, [{ name: "kernel", words: [0xbf810000] }]) });
  await expect(page.locator("#messages")).toContainText(/0x7e, which gfxlens does not know/);
});

test("in assembly, a flip to the other version's filler is kept", async ({ page }) => {
  await openText(page, "gfx1100", "v_mul_lo_u32 v2, v5, v5 ; square");
  await bit(page, 57).click();
  await expect(words(page)).toHaveText("d72c0002 02020b05");
  await bit(page, 57).click();
  await expect(source(page)).toHaveValue("v_mul_lo_u32 v2, v5, v5 ; square");
});
