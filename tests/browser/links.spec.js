// Permalinks and the browser's history.

import { readFileSync } from "node:fs";
import { bit, button, chooseGpu, expect, gpu, heading, open, share, source, test, texts } from "./support.js";

test("the address follows the state, and Share copies a link that opens the same", async ({ page }) => {
  await open(page, "in=7e040301+7c020501");
  await button(page, "wave64").click();
  await texts(page).last().click();
  const fragment = await share(page);
  expect(fragment).toBe("v=1&gpu=gfx1030&wave=64&fmt=words&sel=4&in=7e040301+7c020501");
  await expect(page).toHaveURL(`./#${fragment}`);
  await open(page, fragment);
  await expect(heading(page)).toHaveText("v_cmp_lt_f32_e32 vcc, v1, v2");
});

test("back and forward step through targets and runs of edits", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=bf810000");
  await chooseGpu(page, "gfx1100");
  await bit(page, 0).click();
  await bit(page, 1).click();
  await expect(page).toHaveURL(/in=bf810003/);
  for (const [go, text] of [["goBack", "s_setkill 0"], ["goBack", "s_endpgm"], ["goForward", "s_setkill 0"], ["goForward", "s_setkill 3"]]) {
    await page[go]();
    await expect(heading(page)).toHaveText(text);
  }
});

test("the work in hand survives a visit to another view", async ({ page }) => {
  await open(page, "gpu=gfx900&in=bf810000");
  await source(page).fill("7e040301");
  await page.getByRole("link", { name: "Encodings" }).click();
  await expect(gpu(page)).toContainText("gfx900");
  await page.getByRole("link", { name: "Decode" }).click();
  await expect(source(page)).toHaveValue("7e040301");
  await expect(page).toHaveURL(/in=7e040301/);
});

test("a damaged link says so, and takes nothing away", async ({ page }) => {
  await open(page, "v=1&gpu=gfx1030&z=S0qzMAACriT");
  await expect(page.getByRole("alert")).toContainText("damaged");
  await source(page).fill("bf810000");
  await expect(page).toHaveURL(/in=bf810000/);
  for (const [fragment, reason] of [
    ["v=2&in=00", "newer gfxlens"],
    ["gpu=gfx9999&in=00", "gfx9999"],
    ["fmt=morse&in=00", "no input format"],
    ["sel=first&in=00", "not a number"],
    ["view=nothing", "does not have"],
  ]) {
    await page.goto(`./#${fragment}`);
    await expect(page.getByRole("alert")).toContainText(reason);
    await expect(source(page)).toHaveValue("bf810000");
  }
});

test("numbers past the end of the code are harmless", async ({ page }) => {
  await open(page, "base=0xfffffffffffffffc&sel=18446744073709551615&in=bf82fffe+bf810000");
  await expect(heading(page)).toHaveText("s_endpgm");
  await open(page, "start=99999999999&in=bf810000");
  await expect(page.locator(".total")).toHaveText("0 instructions");
});

test("markup in a link stays text", async ({ page }) => {
  const markup = encodeURIComponent("<img src=x>");
  for (const fragment of [`in=bf810000+${markup}`, `gpu=${markup}`, `local=${markup}`]) {
    await open(page, fragment);
    await expect(page.locator(".problem, .app-error").first()).toBeVisible();
    await expect(page.locator("img")).toHaveCount(0);
  }
});

test("every frozen version 1 link still opens as it did", async ({ page }) => {
  const lines = readFileSync(new URL("links-v1.tsv", import.meta.url), "utf8").split("\n");
  for (const [fragment, shown] of lines.filter((line) => /^[^#]/.test(line)).map((line) => line.split("\t"))) {
    await open(page, fragment);
    await expect(page.locator(".app main"), fragment).toContainText(shown);
    await expect(page.locator(".app-error"), fragment).toHaveCount(0);
  }
});
