// Descriptors, wave registers and the waves of a dump.

import { readFileSync } from "node:fs";
import { bit, button, choose, chooseGpu, expect, expectAccessible, open, openText, paste, share, source, test, texts } from "./support.js";

const BUFFER = "40200000 00107f3a 00000400 0104dfac";
const values = (page) => page.getByRole("region", { name: "Values" });
const dump = (name) => readFileSync(new URL(`../dumps/${name}.txt`, import.meta.url), "utf8");

test("four dwords are offered as a descriptor, whose bits flip, undo and share", async ({ page }) => {
  await open(page, "gpu=gfx1030");
  await paste(page, BUFFER);
  await expect(page.locator(".remark")).toContainText("look like a buffer descriptor");
  await button(page, "Read as one").click();
  await expect(values(page)).toContainText("1024 × 16 = 16384 bytes");
  await bit(page, 64).click();
  await expect(values(page)).toContainText("1025 × 16 = 16400 bytes");
  await expect(source(page)).toHaveValue(BUFFER.replace("0400", "0401"));
  await expectAccessible(page);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(source(page)).toHaveValue(BUFFER);
  await open(page, await share(page));
  await expect(values(page)).toContainText("0x7f3a40200000");
});

test("a register's field has a menu, and a processor without the register names its heirs", async ({ page }) => {
  await openText(page, "gfx942", "000003c0", "&as=mode");
  await choose(page, "FP_ROUND_32", /zero/);
  await expect(source(page)).toHaveValue("000003c3");
  await openText(page, "gfx942", "20000100", "&as=trapsts");
  await chooseGpu(page, "gfx1200");
  await expect(values(page)).toContainText(/gfx1200.*excp_flag_priv/i);
  await expect(source(page)).toHaveValue("20000100");
});

test("s_setreg speaks of what it sets", async ({ page }) => {
  await openText(page, "gfx1030", "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 4), 0xc");
  await expect(page.locator(".figure-table")).toContainText("denormals");
  await expect(page.getByRole("main")).not.toContainText("e-44");
});

test("a dump's wave shows the descriptor at its PC, and its status words open", async ({ page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await openText(page, "gfx90a", dump("debug-agent"));
  await expect(texts(page)).toHaveCount(3);
  await expect(page.locator(".held")).toContainText(/s\[0:3\].*0x7f3a40200000/);
  await button(page, "Waves").click();
  await button(page, "TRAPSTS").click();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Edit MODE" }).click();
  await expect(values(page)).toContainText("denormals");
  await page.goBack();
  await expect(texts(page)).toHaveCount(3);
});

test("a record has a page under Encodings, and Compare aligns its generations", async ({ page }) => {
  await open(page, "view=encodings&gpu=gfx1030");
  await page.getByRole("link", { name: /^Buffer descriptor/ }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Buffer descriptor");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Compare across generations" }).click();
  await expect(page.getByRole("main")).toContainText(/DATA_FORMAT.*OOB_SELECT/);
});
