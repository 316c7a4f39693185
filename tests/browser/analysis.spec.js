// The Analysis tab: registers, waits, findings, loops, resources and two builds.

import { readFileSync } from "node:fs";
import { button, drop, enter, expect, expectAccessible, listing, open, openText, selectedRow, share, source, test, texts } from "./support.js";

const KERNEL = `s_mov_b32 s3, 16
again:
global_load_dwordx4 v[4:7], v0, s[4:5]
global_load_dword v8, v0, s[4:5] offset:16
s_waitcnt vmcnt(1)
v_add_f32 v1, v5, v1
v_add_f32 v1, v8, v1
s_sub_u32 s3, s3, 1
s_cmp_lg_u32 s3, 0
s_cbranch_scc1 again
s_endpgm`;

const PREFETCHING = `global_load_dword v2, v0, s[4:5] offset:4
again:
s_waitcnt vmcnt(0)
v_add_f32 v1, v2, v1
global_load_dword v2, v0, s[4:5] offset:8
s_cbranch_scc1 again
s_endpgm`;

const study = (page) => page.locator(".study");
const row = (page, text) => listing(page).getByRole("option").filter({ hasText: text });
const tags = (page) => listing(page).locator(".tag");
const group = (page, name) => study(page).getByRole("group", { name });
const box = (page, name) => page.getByRole("textbox", { name, exact: true });
const fact = (page, name) => study(page).locator(".facts div").filter({ hasText: name }).locator("dd");
const built = (name) => `tests/kernels/built/${name}`;

test("three dwords are offered no analysis, and nothing is loaded for it until it is opened", async ({ page }) => {
  await open(page, "gpu=gfx1030&in=7e040301+7e040301+bf810000");
  await expect(button(page, "Bits")).toBeVisible();
  await expect(button(page, "Analysis")).toHaveCount(0);
  await openText(page, "gfx942", KERNEL);
  await expect(button(page, "Analysis")).toBeVisible();
  expect(page.workers()).toEqual([]);
  await expect(listing(page).locator(".live")).toHaveCount(0);
});

test("a register is followed through a tuple, to its definition and its use, and again from a link", async ({ page }) => {
  await openText(page, "gfx942", KERNEL);
  await row(page, "v1, v5, v1").click();
  await button(page, "Analysis").click();
  await button(study(page), "v5").click();
  await expect(tags(page)).toHaveText(["writes v5", "reads v5"]);
  await open(page, await share(page));
  await expect(tags(page)).toHaveText(["writes v5", "reads v5"]);
  await group(page, "Before it, v5 comes from").getByRole("button").click();
  await expect(selectedRow(page)).toContainText("global_load_dwordx4");
  await expect(group(page, "After it, v5 is read by").getByRole("button")).toHaveText([/v1, v5, v1/]);
  await page.goBack();
  await expect(selectedRow(page)).toContainText("v1, v5, v1");
  await enter(box(page, "Follow a register"), "S3");
  await expect(tags(page)).toHaveText(["writes s3", "changes s3", "reads s3"]);
  await enter(box(page, "Follow a register"), "v[4:7]");
  expect(await box(page, "Follow a register").evaluate((input) => input.validationMessage)).toContain("one register");
});

test("a wait leads to its loads, over the back edge too, and a load to its wait", async ({ page }) => {
  await openText(page, "gfx942", PREFETCHING, "&analysis=1");
  await row(page, "s_waitcnt").click();
  await expect(group(page, "It waits for").getByRole("button")).toHaveText([/offset:4/, /offset:8/]);
  await open(page, await share(page));
  await expect(tags(page)).toHaveText(["retired", "retired"]);
  await group(page, "It waits for").getByRole("button").first().click();
  await expect(group(page, "Its wait is").getByRole("button")).toHaveText([/s_waitcnt vmcnt\(0\)/]);
});

test("a finding leads to its row, opens from a link, and goes when the wait is typed right", async ({ page }) => {
  await openText(page, "gfx942", KERNEL, "&analysis=1");
  await study(page).locator(".findings").getByRole("button", { name: "v1, v8, v1" }).click();
  await open(page, await share(page));
  await expect(selectedRow(page)).toContainText("missing wait");
  await source(page).evaluate((area, at) => (area.focus(), area.setSelectionRange(at, at)), KERNEL.indexOf("1)") + 1);
  await page.keyboard.press("Backspace");
  await page.keyboard.press("0");
  await expect(study(page)).toContainText("No missing wait and no hazard.");
  await expect(listing(page)).not.toContainText("missing wait");
});

test("while the worker is slow the last analysis stays, is marked as busy, and then gives way", async ({ page }) => {
  await openText(page, "gfx942", KERNEL, "&analysis=1");
  await expect(listing(page)).toContainText("missing wait");
  await page.evaluate(() => {
    const [post, held] = [Worker.prototype.postMessage, []];
    Worker.prototype.postMessage = function (...message) {
      held.push(() => post.apply(this, message));
    };
    window.release = () => ((Worker.prototype.postMessage = post), held.forEach((send) => send()));
  });
  await source(page).evaluate((area, at) => (area.focus(), area.setSelectionRange(at, at + 1)), KERNEL.indexOf("1)"));
  await page.keyboard.press("0");
  await expect(row(page, "s_waitcnt")).toContainText("vmcnt(0)");
  await expect(study(page)).toHaveAttribute("aria-busy", "true");
  await expect(listing(page).locator(".live").nth(5)).not.toBeEmpty();
  await page.evaluate(() => window.release());
  await expect(study(page)).toHaveAttribute("aria-busy", "false");
  await expect(listing(page)).not.toContainText("missing wait");
});

test("a loop folds, stays folded in a link, and opens while a block inside it is chosen", async ({ page }) => {
  await openText(page, "gfx942", KERNEL, "&analysis=1");
  await button(page, "Fold again").click();
  await expect(texts(page)).toHaveText([/s_mov/, /dwordx4/, /s_endpgm/]);
  await open(page, await share(page));
  await expect(selectedRow(page)).toContainText("loop of 8 folded");
  await group(page, "Blocks").getByRole("button").last().click();
  await expect(selectedRow(page)).toContainText("s_endpgm");
  await expect(group(page, "Blocks").getByRole("button").last()).toHaveAttribute("aria-current", "true");
  await button(page, /^The peak is/).click();
  await expect(texts(page)).toHaveCount(10);
  await expect(selectedRow(page).locator(".live")).toHaveText("4");
});

test("the occupancy follows the launch, and a bad value in a link is named", async ({ page }) => {
  await openText(page, "gfx942", KERNEL, "&analysis=1");
  await expect(fact(page, "Waves per SIMD")).toHaveText("8 of 8");
  await enter(box(page, "Workgroup size"), "256");
  await enter(box(page, "LDS at launch"), "32768");
  await page.reload();
  await expect(fact(page, "Waves per SIMD")).toHaveText("2 of 8");
  await openText(page, "gfx942", KERNEL, "&analysis=1&workgroup=0");
  await expect(page.getByRole("alert")).toContainText("workgroup");
});

test("two builds are compared, with or without their register numbers", async ({ page }) => {
  await openText(page, "gfx942", KERNEL, "&analysis=1");
  const compare = (name, buffer) => page.getByLabel("Compare with a file").setInputFiles({ name, mimeType: "text/plain", buffer });
  await compare("b.s", Buffer.from(KERNEL.replaceAll("v8", "v9").replace("s_endpgm", "s_nop 0\ns_endpgm")));
  await expect(study(page).getByRole("status")).toHaveText("8 the same, 2 removed, 3 added.");
  await expect(study(page).getByRole("row", { name: /^VGPRs/ }).getByRole("cell")).toHaveText(["9", "10"]);
  await button(page, "Ignore register numbers").click();
  await expect(study(page).locator(".added")).toHaveText([/s_nop 0/]);
  await expectAccessible(page);
  await compare("cut.o", readFileSync(built("gfx942.o")).subarray(0, 100));
  await expect(study(page).getByRole("alert")).toContainText("Cannot compare with cut.o.");
  await button(page, "Stop comparing").click();
  await expect(fact(page, "VGPRs")).toHaveText("9");
});

test("Go to address takes a PC with its load base, and the bits name the line of source", async ({ page }) => {
  const [, address, line] = /^(0x1604) \S+ (\S+)/m.exec(readFileSync(built("lines.symbolized"), "utf8"));
  await open(page);
  await drop(page, built("lines.co"));
  await expect(page.locator(".card")).toContainText("lines.co");
  for (const way of ["PC - 0x7f0000000000", "--pc=PC --load-base=0x7f0000000000"]) {
    await listing(page).press("End");
    await enter(box(page, "Go to address"), way.replace("PC", `0x${(0x7f0000000000 + Number(address)).toString(16)}`));
    await expect(page.locator(".tabs .place")).toContainText(address);
    await expect(page.getByText("Compiled from")).toContainText(line);
  }
});

test("Find text finds a register inside a tuple, and a relocation is shown by its symbol", async ({ page }) => {
  await openText(page, "gfx942", `${KERNEL}\ns_add_u32 s4, s4, table@rel32@lo+4`);
  await enter(box(page, "Find text"), "v6");
  await expect(selectedRow(page)).toContainText("v[4:7]");
  await expect(listing(page).locator(".reference")).toHaveText("<table@rel32@lo+4>");
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in the example's analysis in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await open(page);
    await button(page, "Examples").click();
    await page.keyboard.type("missing wait");
    await page.keyboard.press("Enter");
    await expect(study(page).locator(".findings b")).toHaveText(["missing wait", "hazard"]);
    await expectAccessible(page);
  });
}
