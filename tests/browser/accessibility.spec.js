// axe on each state of the Decode view, and the keyboard.

import { bit, button, expect, expectAccessible, gpu, open, source, test } from "./support.js";

// A warning, a note, an invalid word, a loop and a typo.
const BUSY = "gpu=gfx1030&in=d76d8000+040e0501+7e000080+bfff0000+7e0e02ff+3e99999a+bf82fffd+7e04g301";

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await open(page, `all=1&${BUSY}`);
    await bit(page, 33).hover();
    await expectAccessible(page);
    await button(page, "Expand all").click();
    await button(page, "Which GPU is this?").click();
    await gpu(page).click();
    await expectAccessible(page);
  });
}

test("axe finds nothing in menus, completion or a damaged link's message", async ({ page }) => {
  await open(page, "v=9");
  await button(page, "Copy as").click();
  await expectAccessible(page);
  await source(page).pressSequentially("v_add");
  await page.keyboard.press("ArrowDown");
  await expectAccessible(page);
});

test("the theme follows the system", async ({ page }) => {
  await open(page);
  const brightness = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  expect(await brightness()).toBeGreaterThan(200);
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await brightness()).toBeLessThan(50);
});

test("Tab alone reaches the target, the input, the listing, the bits and the fields", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=7e040301");
  const stops = [];
  for (let press = 0; press < 45; press++) {
    await page.keyboard.press("Tab");
    stops.push(await page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent));
  }
  expect(stops.join("|")).toMatch(/GPU: gfx1030.*wave64\|Share\|Examples.*Machine code.*Instructions.*\|v2\|.*Bit 31,.*Choose SRC0/);
  expect(stops.filter((stop) => stop.startsWith("Bit ")).length).toBeLessThan(3);
});
