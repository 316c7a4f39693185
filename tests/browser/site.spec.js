// The site as it is published: its policy, its failures, offline use, and Firefox.

import { cp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import puppeteer from "puppeteer-core";
import { firefoxPath } from "./browsers.js";
import { SITE, serve } from "./server.js";
import { expect, heading, open, source, test } from "./support.js";

test("the policy allows only the site's own files, and stops an inline script", async ({ page, complaints }) => {
  await open(page);
  const policy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
  expect(policy).toMatch(/^default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self';/);
  await page.evaluate(() => document.head.append(Object.assign(document.createElement("script"), { text: "window.ran = 1" })));
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  await expect.poll(() => complaints.join()).toContain("Content Security Policy");
  complaints.length = 0;
});

test("after a panic the user sees a message and keeps the input", async ({ page, complaints }) => {
  await open(page, "in=");
  // Yew panics when the page cannot be changed.
  await page.evaluate(() => {
    Node.prototype.insertBefore = Node.prototype.appendChild = () => {
      throw new Error("broken on purpose");
    };
  });
  await source(page).fill("7e040301 # an hour's work");
  await expect(page.getByRole("alert")).toContainText("fault in gfxlens");
  await expect(page.getByLabel("Your input is safe")).toHaveValue("7e040301 # an hour's work");
  await page.close();
  complaints.length = 0;
});

test("a failed download is reported", async ({ page, complaints }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  await page.goto("./");
  await expect(page.getByRole("alert")).toContainText("could not start");
  complaints.length = 0;
});

test.describe("with the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("one visit makes the site work offline, and a new build is never held back", async ({ page }, info) => {
    const folder = info.outputPath("site");
    await cp(SITE, folder, { recursive: true });
    const edit = async (name, from, to) => writeFile(join(folder, name), (await readFile(join(folder, name), "utf8")).replace(from, to));
    const cacheNames = () => page.evaluate(() => caches.keys());
    const description = page.locator("meta[name=description]");

    let site = await serve(folder);
    await page.goto(`${site.url}#in=bf810000`);
    await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
    await site.stop();
    await page.reload();
    await expect(heading(page)).toHaveText("s_endpgm");

    await edit("index.html", "See what", "NEW: see what");
    await edit("service-worker.js", /version: "/, '$&new-');
    site = await serve(folder, Number(new URL(site.url).port));
    await page.reload();
    await expect(description).toHaveAttribute("content", /^NEW/);
    await expect.poll(cacheNames, { timeout: 30_000 }).toEqual([expect.stringContaining("new-")]);
    await site.stop();
    await page.reload();
    await expect(description).toHaveAttribute("content", /^NEW/);
    await expect(heading(page)).toHaveText("s_endpgm");
  });
});

test("Firefox decodes, flips a bit and takes typed assembly", async ({ baseURL }) => {
  const executablePath = firefoxPath();
  test.skip(!executablePath && !process.env.CI, "install Firefox, or set GFXLENS_FIREFOX to its program");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, defaultViewport: { width: 1280, height: 900 } });
  try {
    const page = await browser.newPage();
    const shown = () => page.evaluate(() => document.querySelector(".breakdown-head .code")?.textContent);
    await page.goto(`${baseURL}#gpu=gfx1030&in=7e040301`);
    await expect.poll(shown).toBe("v_mov_b32_e32 v2, v1");
    await page.click("[data-bit='1']");
    await expect.poll(shown).toBe("v_mov_b32_e32 v2, v3");
    await page.$eval("#source", (box) => box.select());
    await page.type("#source", "s_nop 7");
    await expect.poll(shown).toBe("s_nop 7");
  } finally {
    await browser.close();
  }
});
