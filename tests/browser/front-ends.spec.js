// The cases that the command line and the npm package must read alike. Their tests run the same table.

import { readFileSync } from "node:fs";
import { drop, expect, heading, listing, open, selectedRow, test } from "./support.js";

for (const { name, text, file, options, address, reads } of JSON.parse(readFileSync("tests/front-ends.json", "utf8"))) {
  test(`as on the command line, ${name}`, async ({ page }) => {
    const { input, ...keys } = options;
    await open(page, `${new URLSearchParams({ ...keys, ...(input && { fmt: input }), ...(text && { in: text }) })}`);
    if (file) {
      await drop(page, `tests/kernels/built/${file}`);
      await expect(page.getByRole("heading", { name: file })).toBeVisible();
    }
    const shown = async () => parseInt(await selectedRow(page).locator(".address").innerText(), 16);
    await listing(page).focus();
    for (let here = await shown(); here < address; here = await shown()) {
      await page.keyboard.press("ArrowDown");
      await expect.poll(shown).not.toBe(here);
    }
    expect(await shown()).toBe(address);
    await expect(heading(page)).toHaveText(reads);
  });
}
