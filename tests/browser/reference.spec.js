// The Encodings, Opcodes and Compare views, and taking figures out of the page.

import { readFile } from "node:fs/promises";
import { bit, button, chooseGpu, clipboard, enter, expect, expectAccessible, heading, open, share, test, texts } from "./support.js";

const title = (page) => page.getByRole("heading", { level: 1 });
const link = (page, name) => page.getByRole("main").getByRole("link", { name, exact: true });
const rowOf = (page, table, text) => page.getByRole("group", { name: table, exact: true }).getByRole("row").filter({ hasText: text });

test.describe("Encodings", () => {
  // Processors that between them have every kind of page, and some that AMD's manual for each describes.
  // The core's tests hold the layouts and examples of every generation.
  const generations = {
    gfx700: "SMRD VINTRP MUBUF FLAT EXP waitcnt image trapsts",
    gfx950: "SDWA DPP VOP3PX2 GLOBAL fp4 rsrc3",
    gfx1100: "VOPD VINTERP LDSDIR NSA DPP8 delay_alu sampler",
    gfx1250: "VOPD3 VGLOBAL VBUFFER state_priv",
  };
  for (const [processor, special] of Object.entries(generations)) {
    test(`every page of ${processor} opens, with a layout and a legal example`, async ({ page }) => {
      await open(page, `view=encodings&gpu=${processor}`);
      // One trip into the page for all of them keeps this quick.
      const pages = await page.evaluate(async () => {
        const seen = {};
        for (const { textContent: name, hash } of [...document.querySelectorAll(".index .mono a")]) {
          location.hash = hash;
          while (document.querySelector(".index .mono [aria-current]")?.textContent !== name) await new Promise((done) => setTimeout(done));
          const count = (selector) => document.querySelectorAll(selector).length;
          const isSound = count(".live .value") > 0 && count(".live .status-warning") === 0;
          const status = isSound ? "ok" : document.querySelector(".live .badge.status")?.textContent;
          seen[name] = { drawn: count(".layout .bit") >= 16, explained: count(".field-docs tbody tr") > 0, status };
        }
        return seen;
      });
      const common = "SOP1 SOP2 SOPC SOPK SOPP VOP1 VOP2 VOPC VOP3 DS literal hwreg sendmsg";
      expect(Object.keys(pages)).toEqual(expect.arrayContaining(`${common} ${special}`.split(" ")));
      for (const [name, found] of Object.entries(pages)) {
        expect(found, name).toEqual({ drawn: true, explained: true, status: "ok" });
      }
    });
  }

  test("the prefix map leads to a layout, its named values and its opcodes", async ({ page }) => {
    await open(page, "view=encodings&gpu=gfx1030");
    await page.getByRole("group", { name: "Prefix map" }).getByRole("link", { name: "VOP3", exact: true }).click();
    await expect(rowOf(page, "Fields", /^CLAMP/).getByRole("cell").nth(1)).toHaveText("15");
    await expect(page.locator("details", { hasText: "OMOD" })).toContainText("div:2");
    await expect(page.locator(".opcodes li", { hasText: /v_fma_f32$/ })).toContainText("0x14b");
    await link(page, "v_fma_f32").click();
    await expect(title(page)).toHaveText("v_fma_f32");
  });

  test("an example's bits flip, reset, and open in the playground", async ({ page }) => {
    await open(page, "view=encodings&gpu=gfx1030&enc=VOP2&code=gfx1030.06020702");
    await bit(page, 19).click();
    await expect(heading(page)).toHaveText("v_add_f32_e32 v5, v2, v3");
    await link(page, "Open in the playground").click();
    await expect(texts(page)).toHaveText(["v_add_f32_e32 v5, v2, v3"]);
    await page.goBack();
    await button(page, "Reset").click();
    await expect(heading(page)).not.toContainText("v5");
  });

  test("what a decoder needs beyond the fields is said", async ({ page }) => {
    await open(page, "view=encodings&gpu=gfx1200&enc=VBUFFER");
    await expect(page.getByRole("main")).toContainText("TH_LOAD_BYPASS (with SCOPE_SYS)");
    await open(page, "view=encodings&gpu=gfx1100&enc=VOPD");
    await expect(page.locator(".lead")).toContainText(/1 or 2 always adds a literal.*16, 17 or 18 can be Y only/);
    await open(page, "view=encodings&gpu=gfx950");
    await expect(rowOf(page, "Prefix map", "VOP3PX2")).toContainText("OP (86:80) = 45 or 46");
  });

  test("Back and a reload return to the place on a page", async ({ page }) => {
    await open(page, "view=encodings&gpu=gfx1030&enc=VOP3");
    await link(page, "v_xor3_b32").click();
    await expect(title(page)).toHaveText("v_xor3_b32");
    for (const go of ["goBack", "reload"]) {
      await page[go]();
      await expect(link(page, "v_xor3_b32")).toBeInViewport();
    }
    await page.goForward();
    await expect(title(page)).toBeInViewport();
  });

  test("the operand codes follow the processor", async ({ page }) => {
    await open(page, "view=encodings&gpu=gfx1030&enc=operands");
    await expect(rowOf(page, "Operand codes", /^124/)).toContainText("m0");
    await chooseGpu(page, "gfx1100");
    await expect(rowOf(page, "Operand codes", /^124/)).toContainText("null");
  });

  test("an encoding that the processor lacks points to its heir", async ({ page }) => {
    await open(page, "view=encodings&gpu=gfx1200&enc=MUBUF");
    await expect(page.getByRole("main")).toContainText("gfx1200 has no encoding “MUBUF”");
    await link(page, "VBUFFER does its job here").click();
    await expect(title(page)).toHaveText("VBUFFER");
  });
});

test.describe("Opcodes", () => {
  test("the search takes a name, a former name, a number or a description", async ({ page }) => {
    await open(page, "view=opcodes&gpu=gfx1100");
    const first = page.locator(".results tbody a").first();
    const answers = {
      V_FMA_F32: "v_fma_f32",
      global_load_dword: "global_load_b32",
      "vop2 0x08": "v_mul_f32",
      "reverses bits 64-bit": "s_brev_b64",
    };
    for (const [query, name] of Object.entries(answers)) {
      await enter(page.getByRole("searchbox"), query);
      await expect(first).toHaveText(name);
    }
    await page.getByRole("searchbox").fill("<b>nothing</b>");
    await expect(page.getByRole("main")).toContainText("No instruction matches");
  });

  test("the search knows what people call instructions", async ({ page }) => {
    await open(page, "view=opcodes&gpu=gfx1030");
    const answers = { multiply: "v_mul_f32", "fused multiply add": "v_fma_f32", popcount: "v_bcnt_u32_b32", "compare and swap": "ds_cmpst_b32", move: "v_mov_b32" };
    for (const [query, name] of Object.entries(answers)) {
      await enter(page.getByRole("searchbox"), query);
      await expect(link(page, name)).toBeInViewport();
    }
  });

  test("an instruction's page has its description, operands, forms and generations", async ({ page }) => {
    await open(page, "view=opcodes&gpu=gfx1030&op=v_add_f32");
    await expect(page.locator(".lead")).toHaveText("Adds two 32-bit floats.");
    await expect(rowOf(page, "Operands", "VSRC1")).toContainText("second source");
    await expect(rowOf(page, "Generations", /^gfx8/)).toContainText("VOP2 1 0x1");
    await expect(rowOf(page, "Generations", /^gfx10\.3/)).toContainText("VOP3 259 0x103");
    await link(page, "VOP2 + SDWA").click();
    await expect(heading(page)).toContainText("v_add_f32_sdwa");
  });

  test("an instruction of another generation is shown, and said to be so", async ({ page }) => {
    await open(page, "view=opcodes&gpu=gfx803&op=s_delay_alu");
    await expect(page.getByRole("main")).toContainText("gfx803 does not have this instruction");
    await expect(heading(page)).toContainText("s_delay_alu");
  });
});

test.describe("Compare", () => {
  test("where is CLAMP on gfx7 and on gfx8?", async ({ page }) => {
    await open(page, "view=compare&enc=VOP3");
    await page.getByRole("combobox", { name: /^From/ }).selectOption("gfx7");
    await page.getByRole("combobox", { name: /^To/ }).selectOption("gfx8");
    await expect(rowOf(page, "Bits of each field", "CLAMP").getByRole("cell")).toHaveText(["11", "15moved"]);
    await expect(page.locator(".box.moved", { hasText: "CLAMP" })).toHaveCount(1);
  });

  test("what became of global_load_dword and its glc bit by gfx12?", async ({ page }) => {
    await open(page, "view=compare");
    await enter(page.getByLabel("or instruction"), "global_load_dword");
    const stage = (name) => page.locator(".stage", { has: page.getByRole("heading", { name }) });
    await expect(stage(/^gfx11/)).toContainText("global_load_dword is now global_load_b32");
    await expect(stage(/^gfx12$/)).toContainText("GLC was bit 14; its job passes to TH and SCOPE");
  });

  test("the box takes an encoding, and a link a family of generations", async ({ page }) => {
    await open(page, "view=compare&enc=SOP2&from=gfx9&to=gfx10");
    await expect(page.getByRole("combobox", { name: /^To/ })).toHaveValue("gfx10.1");
    await enter(page.getByLabel("or instruction"), "VOP3");
    await expect(rowOf(page, "Bits of each field", "CLAMP")).toBeVisible();
    await expect(page.locator(".reference .banner")).toHaveCount(0);
  });

  test("a name that means another instruction on a generation is not said to be missing there", async ({ page }) => {
    await open(page, "view=compare&gpu=gfx900&op=v_add_u32");
    await expect(page.getByRole("main")).toContainText("Not on gfx6, gfx7. On gfx8, v_add_u32 is the name of another instruction: v_add_co_u32.");
    await link(page, "v_add_co_u32").click();
    await expect(page.locator(".stages")).toContainText("v_add_i32 is now v_add_u32");
  });

  test("an unknown subject or generation is named", async ({ page }) => {
    await open(page, "view=compare&enc=VOP3&from=gfx5");
    await expect(page.getByRole("main")).toContainText("There is no generation “gfx5”");
    await open(page, "view=compare&op=v_nonsense");
    await expect(page.getByRole("main")).toContainText("No processor has an encoding or instruction “v_nonsense”");
  });
});

test.describe("Export", () => {
  test("a breakdown is saved as an SVG that parses, and copied as text", async ({ page }) => {
    await open(page, "gpu=gfx1030&in=d54b0003+84101307");
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save SVG").click()]);
    expect(download.suggestedFilename()).toBe("v_fma_f32.svg");
    const labels = await page.evaluate(
      (svg) => [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("svg > text")].map((text) => text.textContent),
      await readFile(await download.path(), "utf8"),
    );
    expect(labels).toEqual(expect.arrayContaining(["v_fma_f32 v3, v7, s9, -v4 (gfx1030, wave32)", "SRC0", "0x107"]));
    await button(page, "Copy diagram").click();
    await expect.poll(() => clipboard(page)).toMatch(/\| +110101 +\| 0101001011 \|/);
  });

  test("a diagram names its processor and wave size, and carries its notes", async ({ page }) => {
    await open(page, "gpu=gfx1030&wave=64&in=d76d8000+040e0501");
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save SVG").click()]);
    await button(page, "Copy diagram").click();
    const expected = /gfx1030, wave64[^]*CLAMP \(bit 15\)[^]*Nearest valid/;
    await expect.poll(() => clipboard(page)).toMatch(expected);
    expect(await readFile(await download.path(), "utf8")).toMatch(expected);
  });

  test("a comparison is saved and copied with its layouts aligned and its changes", async ({ page }) => {
    await open(page, "view=compare&enc=VOP3&from=gfx7&to=gfx8");
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save SVG").click()]);
    expect(download.suggestedFilename()).toBe("VOP3.svg");
    const clamps = await page.evaluate((svg) => {
      const labels = [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("g > text")];
      return labels.filter((text) => text.textContent === "CLAMP").map((text) => Number(text.getAttribute("x")));
    }, await readFile(await download.path(), "utf8"));
    // Bit 11, then bit 15, in cells of 28 pixels.
    expect(clamps).toEqual([clamps[1] + 4 * 28, clamps[1]]);
    await button(page, "Copy diagram").click();
    await expect.poll(() => clipboard(page)).toMatch(/gfx8 against gfx7:\n[^]*CLAMP/);
    const rows = (await clipboard(page)).split("\n").filter((line) => line.includes(" VDST "));
    expect(rows).toHaveLength(2);
    expect(rows[0].indexOf("VDST")).toBe(rows[1].indexOf("VDST"));
  });

  test("the embed code shows a layout alone", async ({ page }) => {
    await open(page, "view=encodings&gpu=gfx700&enc=VOP3");
    await page.locator(".layout").getByRole("button", { name: "Copy embed code" }).click();
    await expect.poll(() => clipboard(page)).toContain("<iframe");
    await open(page, (await clipboard(page)).match(/#([^"]*)"/)[1].replaceAll("&amp;", "&"));
    await expect(page.locator(".layout")).toContainText("VOP3 on gfx700");
    await expect(page.locator("nav, .live")).toHaveCount(0);
    await expectAccessible(page);
  });

  test("a printed page keeps its content and loses its controls", async ({ page }) => {
    await open(page, "view=encodings&gpu=gfx1030&enc=SOP2");
    await page.emulateMedia({ media: "print" });
    await expect(page.getByRole("navigation")).toHaveCount(0);
    await expect(page.locator(".button:visible")).toHaveCount(0);
    await expect(page.locator(".layout .grid")).toBeVisible();
  });
});

const views = [
  "view=encodings&gpu=gfx1100",
  "view=encodings&gpu=gfx803&enc=SMEM",
  "view=encodings&gpu=gfx1200&enc=operands",
  "view=opcodes&gpu=gfx942&q=bf8",
  "view=opcodes&gpu=gfx1030&wave=64&op=v_cmp_lt_f32&form=VOP3",
  "view=compare&op=global_load_dword&from=gfx9&to=gfx12&field=GLC",
  "view=learn",
  "view=learn&lesson=hang-dump&code=gfx1030.bf85fffc&check=1",
];
for (const fragment of views) {
  test(`${fragment} survives a shared link, fits a phone and passes axe`, async ({ page }) => {
    await open(page, fragment);
    const before = await page.getByRole("main").innerText();
    await open(page, await share(page));
    expect(await page.getByRole("main").innerText()).toBe(before);
    await expectAccessible(page);
    await page.emulateMedia({ colorScheme: "dark" });
    await page.setViewportSize({ width: 320, height: 800 });
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    await expectAccessible(page);
  });
}
