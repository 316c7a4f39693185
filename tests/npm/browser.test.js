import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename } from "node:path";
import { test } from "node:test";
import { chromium } from "@playwright/test";

// This file runs in target/npm/user, beside the installed package.
const { CHROMIUM_FLAGS, chromiumPath } = await import("../../../tests/browser/browsers.js");

async function respond(request, response) {
  const name = basename(request.url);
  const body = name ? await readFile(`node_modules/gfxlens/${name}`).catch(() => undefined) : "<!doctype html>";
  const type = name.endsWith(".wasm") ? "application/wasm" : name ? "text/javascript" : "text/html";
  response.writeHead(body ? 200 : 404, { "content-type": type }).end(body);
}

test("the package works in a browser with no bundler and no set-up call", async (context) => {
  const server = createServer(respond).listen(Number(process.env.GFXLENS_PORT ?? 0), "127.0.0.1");
  context.after(() => server.close());
  await once(server, "listening");
  const browser = await chromium.launch({ executablePath: chromiumPath(), args: CHROMIUM_FLAGS });
  context.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const result = await page.evaluate(async () => {
    const { assemble, explain } = await import("/lib/index.js");
    const { bytes } = assemble("v_mov_b32 v2, v1", "gfx700");
    return [[...bytes], explain(bytes, "gfx700")[0].encoding];
  });
  assert.deepEqual(result, [[0x01, 0x03, 0x04, 0x7e], "VOP1"]);
});
