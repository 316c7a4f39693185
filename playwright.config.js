import { defineConfig } from "@playwright/test";
import { CHROMIUM_FLAGS, chromiumPath, firefoxPath, shellPath } from "./tests/browser/browsers.js";

const port = Number(process.env.GFXLENS_PORT ?? 8099);

// Every test runs from a sub-path, as the site does on GitHub Pages.
const baseURL = `http://127.0.0.1:${port}/some/path/`;

const chromium = (executablePath) => ({
  permissions: ["clipboard-read", "clipboard-write"],
  launchOptions: { executablePath, args: CHROMIUM_FLAGS },
});

// The headless shell has a mouse in its corner even as a phone, which takes the hover back from a finger.
const chromiums = [
  { name: "chromium", grepInvert: /@touch/, use: chromium(shellPath()) },
  { name: "touch", grep: /@touch/, use: chromium(chromiumPath()) },
];

// The system's own Firefox, over WebDriver BiDi. Playwright 1.65 sends a command that Firefox ESR 153 lacks.
const firefox = {
  name: "firefox",
  testMatch: /(editing|neighbours|links|typing)\.spec\.js/,
  // It loads the page anew for each link, which is slow here. Chromium runs it.
  grepInvert: /every frozen/,
  use: {
    browserName: "firefox",
    channel: "moz-firefox",
    launchOptions: { executablePath: firefoxPath(), firefoxUserPrefs: { "dom.events.testing.asyncClipboard": true } },
  },
};

export default defineConfig({
  testDir: "tests/browser",
  outputDir: "test-results",
  fullyParallel: true,
  workers: process.env.CI ? 2 : 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // It only ends a hang. The longest tests take a minute on a busy machine.
  timeout: 180_000,
  expect: { timeout: 8_000 },
  use: {
    baseURL,
    viewport: { width: 1440, height: 900 },
    serviceWorkers: "block",
    actionTimeout: 20_000,
  },
  projects: firefoxPath() || process.env.CI ? [...chromiums, firefox] : chromiums,
  webServer: { command: `node tests/browser/server.js ${port}`, url: baseURL },
});
