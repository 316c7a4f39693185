// Phones, small windows, and the dividers between the panes.

import { codeObject } from "./fixtures.js";
import { bit, button, drop, expect, expectAccessible, hangDump, heading, open, openText, source, test, texts } from "./support.js";

const FMA = "gpu=gfx1030&in=d54b0003+84101307";
const WARNED = "gpu=gfx1030&in=d76d8000+040e0501+7e000080+bfff0000+7e0e02ff+3e99999a+bf82fffd+7e04g301";
const width = (page) => page.evaluate(() => document.documentElement.scrollWidth);
const field = (page, number) => page.locator(".field", { has: bit(page, number) });

test.describe("on a phone", { tag: "@touch" }, () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("a first tap shows what a bit does, and a second flips it", async ({ page }) => {
    await open(page, WARNED);
    expect((await bit(page, 33).boundingBox()).width).toBeGreaterThan(18);
    await bit(page, 33).tap();
    await expect(page.locator(".preview")).toContainText(/v_add3_u32 v0, v3, v2, v3.*Tap it again/);
    await expect(heading(page)).toContainText("v_add3_u32 v0, v1, v2, v3");
    await bit(page, 33).tap();
    await expect(heading(page)).toContainText("v_add3_u32 v0, v3, v2, v3");
    await expectAccessible(page);
  });

  test("a field lights when it is tapped after a token", async ({ page }) => {
    await open(page, FMA);
    await heading(page).getByText("s9").tap();
    await expect(field(page, 44)).toHaveClass(/\blit\b/);
    await field(page, 33).locator(".field-name").tap();
    await expect(field(page, 33)).toHaveClass(/\blit\b/);
    await expect(page.locator(".readout")).toContainText("SRC0 = 0x107");
  });

  test("the first tap after typing assembly counts", async ({ page }) => {
    await open(page, "gpu=gfx1030&in=");
    await source(page).tap();
    await page.keyboard.type("s_nop 3\nv_fma_f32 v3, v7, s9, v4");
    await expect(page.locator(".signature")).toBeVisible();
    await texts(page).first().tap();
    await expect(heading(page)).toHaveText("s_nop 3");
  });

  for (const [where, fragment] of [["Decode", FMA], ["the reference", "view=encodings&gpu=gfx1030&enc=VOP3&code=gfx1030.d54b0003.84101307"]]) {
    test(`the grid stays under the finger through flips, in ${where}`, async ({ page }) => {
      await open(page, fragment);
      await bit(page, 26).evaluate((cell) => cell.scrollIntoView({ block: "center" }));
      const { x, y } = await bit(page, 26).boundingBox();
      await page.touchscreen.tap(x + 8, y + 8);
      for (const text of [/^\.long/, /^v_fma_f32/]) {
        await page.touchscreen.tap(x + 8, y + 8);
        await expect(heading(page)).toHaveText(text);
        expect(Math.abs((await bit(page, 26).boundingBox()).y - y)).toBeLessThan(1.5);
      }
    });
  }

  test("the PC's badge is on the screen", async ({ page }) => {
    await openText(page, "gfx1030", hangDump(0x800100002000, [["s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)", "bf8c0000"]], { 0: [2] }));
    await expect(page.locator(".line .pc")).toBeInViewport({ ratio: 1 });
  });
});

test("nothing scrolls sideways at 320 pixels", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  for (const fragment of [WARNED, "gpu=gfx10-3-generic&in=7e0002fa+ff00e401", "gpu=gfx1250&in=bf810000", "view=compare"]) {
    await open(page, fragment);
    expect(await width(page), fragment).toBe(320);
  }
});

test("on a phone held sideways the kernel's button leaves Base free", async ({ page }) => {
  await page.setViewportSize({ width: 844, height: 390 });
  await open(page);
  await drop(page, { name: "a.hsaco", buffer: codeObject(0x36, [{ name: "kernel", words: [0xbf810000], wave32: true }]) });
  const kernel = await page.locator(".functions > button").boundingBox();
  expect(kernel.y + kernel.height).toBeLessThan((await page.getByLabel("Base").boundingBox()).y);
  expect(await width(page)).toBe(844);
  expect((await button(page, "Share").boundingBox()).y).toBeLessThan(20);
});

test("on a small laptop the note and its fix are in view", async ({ page }) => {
  await page.setViewportSize({ width: 1366, height: 650 });
  await open(page, WARNED);
  for (const part of [page.locator(".note"), button(page, "Apply fix"), bit(page, 32)]) await expect(part).toBeInViewport({ ratio: 1 });
});

test("the dividers are dragged or moved by keys, are remembered, and reset", async ({ page }) => {
  await open(page, FMA);
  for (const [name, pane, size, [dx, dy], key] of [
    ["Width of the input", ".source-panel", "width", [200, 0], "ArrowLeft"],
    ["Height of the bits", ".inspector", "height", [0, -200], "ArrowDown"],
  ]) {
    const divider = page.getByRole("separator", { name });
    const measure = async () => (await page.locator(pane).boundingBox())[size];
    const [start, box] = [await measure(), await divider.boundingBox()];
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + dx, y + dy, { steps: 4 });
    await page.mouse.up();
    await expect.poll(async () => Math.abs((await measure()) - start - 200)).toBeLessThan(10);
    const dragged = await measure();
    await page.reload();
    await expect.poll(measure).toBe(dragged);
    await divider.press(key);
    await expect.poll(measure).toBeLessThan(dragged - 15);
    await divider.dblclick();
    await expect.poll(measure).toBe(start);
  }
});

test("no field's name is broken across lines or cut short", async ({ page }) => {
  for (const size of [1440, 800, 360]) {
    await page.setViewportSize({ width: size, height: 900 });
    for (const fragment of ["gpu=gfx1030&in=06020702", "view=compare&op=global_load_dword", "view=compare&enc=VOP2"]) {
      await open(page, fragment);
      const faulty = await page.locator(".field-name, .box span").evaluateAll((names) => {
        const isFaulty = (name) => {
          const range = document.createRange();
          range.selectNodeContents(name);
          const [text, room] = [range.getBoundingClientRect(), (name.closest(".box") ?? name).getBoundingClientRect()];
          return range.getClientRects().length > 1 || (getComputedStyle(name).writingMode === "vertical-rl" ? text.height > room.height + 1 : text.width > room.width + 1);
        };
        return names.filter(isFaulty).map((name) => name.textContent);
      });
      expect(faulty, `${fragment} at ${size}`).toEqual([]);
    }
  }
});

test("on a phone no table breaks a word, and the header keeps Share in its first row", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  for (const fragment of ["gpu=gfx10-3-generic&in=7e0002fa+ff00e401", "gpu=gfx1030&in=bf8c3f70", "view=encodings&gpu=gfx1200&enc=VBUFFER", "view=encodings&gpu=gfx1200&enc=operands"]) {
    await open(page, fragment);
    const broken = await page.getByRole("main").evaluate((main) => {
      const [walker, range, found] = [document.createTreeWalker(main, NodeFilter.SHOW_TEXT), document.createRange(), []];
      while (walker.nextNode()) {
        // A picture's text cannot wrap, and one element of it holds the digits of many boxes.
        if (walker.currentNode.parentElement.closest("svg")) continue;
        for (const { 0: word, index } of walker.currentNode.data.matchAll(/[a-z\d]+/gi)) {
          range.setStart(walker.currentNode, index);
          range.setEnd(walker.currentNode, index + word.length);
          if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) found.push(word);
        }
      }
      return found;
    });
    expect([broken, await width(page)], fragment).toEqual([[], 320]);
    expect((await button(page, "Share").boundingBox()).y, fragment).toBeLessThan(20);
  }
});
