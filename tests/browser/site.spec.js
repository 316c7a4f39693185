// The site as it is published: its policy, its failures, and offline use.

import { cp, readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { SITE, serve } from "./server.js";
import { expect, firstLoad, heading, open, source, test } from "./support.js";

// docs/performance.md has the measured figure, and what it is made of.
const FIRST_LOAD_KILOBYTES = 920;

test("the first decode loads one module, and stays within its budget", async ({ page }) => {
  const { names, kilobytes } = await firstLoad(page);
  expect(names.filter((name) => name.endsWith(".wasm"))).toEqual([expect.stringContaining("playground")]);
  expect(kilobytes).toBeLessThan(FIRST_LOAD_KILOBYTES);
});

test("the worker's module carries no sentence about an instruction or its fields", async ({ request }) => {
  const carried = async (name) => {
    const module = await (await request.get(name)).body();
    return ["Copies a {n}-bit", "Has no meaning, and should be zero."].map((sentence) => module.includes(sentence));
  };
  expect(await carried("reference_bg.wasm")).toEqual([true, true]);
  expect(await carried("unpacker_bg.wasm")).toEqual([false, false]);
});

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

  test("a server that never answers does not keep the page from loading", async ({ page }) => {
    const site = await serve();
    await page.goto(`${site.url}#in=bf810000`);
    await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
    await site.stop();
    const silent = createServer(() => {}).listen(Number(new URL(site.url).port), "127.0.0.1");
    try {
      await page.reload();
      await expect(heading(page)).toHaveText("s_endpgm");
    } finally {
      silent.close().closeAllConnections();
    }
  });
});
