// The page on paper, and in another site's frame.

import { createServer } from "node:http";
import { getDocumentProxy } from "unpdf";
import { bit, button, clipboard, expect, heading, open, test } from "./support.js";

const WARNED = "gpu=gfx1030&wave=64&in=d76d8000+040e0501";

/** Prints on A4 with margins. Returns the pieces of text, each with its place in points. */
async function print(page) {
  const margin = { top: "0.4in", right: "0.4in", bottom: "0.4in", left: "0.4in" };
  const pdf = await getDocumentProxy(new Uint8Array(await page.pdf({ format: "A4", margin })));
  const pieces = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    const { items } = await (await pdf.getPage(number)).getTextContent();
    // The reader joins words that stand close together.
    const wordsOf = ({ str, width, transform: [, , , , x, y] }) =>
      [...str.matchAll(/\S+/g)].map(({ 0: text, index }) => ({ text, x: x + (width * index) / str.length, y: y - 1000 * number }));
    pieces.push(...items.flatMap(wordsOf));
  }
  return pieces;
}

const textOf = (pieces) => pieces.map(({ text }) => text).join("").replace(/\s/g, "");

for (const fragment of [WARNED, "view=encodings&gpu=gfx1030&wave=64&enc=VOP3", "view=compare&enc=VOP3&from=gfx7&to=gfx8"]) {
  test(`on A4 the low bits of ${fragment} are as wide as the high ones`, async ({ page }) => {
    await open(page, fragment);
    const pieces = await print(page);
    const top = pieces.find(({ text }) => text === "31");
    const ruler = pieces.filter(({ x, y }) => Math.abs(y - top.y) < 1 && x > top.x);
    const place = (number) => ruler.find(({ text }) => text === String(number)).x;
    const cell = (place(0) - top.x) / 31;
    expect(cell).toBeGreaterThan(12);
    expect(Math.abs(place(0) - place(7) - 7 * cell)).toBeLessThan(cell / 2);
    expect(textOf(pieces)).toMatch(/gfx\d+,wave64/);
  });
}

test("a print has the notes and the whole listing, and a lesson's examples name their targets", async ({ page }) => {
  await open(page, `${WARNED}${"+bf800000".repeat(200)}+bf810000`);
  expect(textOf(await print(page))).toMatch(/CLAMP\(bit15\).*0328:bf810000s_endpgm/);
  await open(page, "view=learn&lesson=waves");
  expect(textOf(await print(page))).toMatch(/gfx1030,wave32.*gfx1030,wave64/);
});

/** Copies a figure's embed code, and shows it in a page of another origin. Returns the frame. */
async function embed(page, fragment) {
  await open(page, fragment);
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await button(page, "Copy embed code").first().click();
  await expect.poll(() => clipboard(page)).toContain("<iframe");
  const html = `<!doctype html><link rel="icon" href="data:,">${await clipboard(page)}`;
  const host = createServer((_, response) => response.writeHead(200, { "content-type": "text/html" }).end(html));
  await new Promise((resolve) => host.listen(0, "127.0.0.1", resolve));
  await page.goto(`http://127.0.0.1:${host.address().port}/`);
  host.close().closeAllConnections();
  return page.frameLocator("iframe");
}

for (const [fragment, shown] of [
  [WARNED, /CLAMP \(bit 15\).*gfx1030, wave64/],
  ["view=encodings&gpu=gfx1100&enc=VOPD", /always adds a literal.*gfx1100, wave32/],
  ["view=compare&enc=VOP3&from=gfx7&to=gfx8", /gfx803, wave64.*CLAMP was bit 11/],
]) {
  test(`the embed of ${fragment} names its target, has its notes, and fits its frame`, async ({ page }) => {
    const frame = await embed(page, fragment);
    await expect(frame.getByRole("main")).toContainText(shown);
    const overflow = () => frame.locator("html").evaluate((root) => root.scrollHeight - root.clientHeight);
    await expect.poll(overflow).toBe(0);
    await page.setViewportSize({ width: 600, height: 900 });
    await expect.poll(overflow).toBe(0);
  });
}

test("an embed adds nothing to the history of the page around it", async ({ page }) => {
  const frame = await embed(page, WARNED);
  const before = await page.evaluate(() => history.length);
  await bit(frame, 1).click();
  await expect(heading(frame)).toContainText("v_add3_u32 v2");
  await expect.poll(() => frame.locator("html").evaluate(() => location.hash)).toContain("d76d8002");
  expect(await page.evaluate(() => history.length)).toBe(before);
});
