// Finds the system's browsers. Run by itself, it fails with advice if there is no Chromium.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const UNWANTED_FEATURES = [
  // Each test's window would start processes for an address bar that nobody sees.
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
  // The flag takes the place of Playwright's own, of which these matter here.
  "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,PaintHolding,ThirdPartyStoragePartitioning",
  "AimEnabled,DialMediaRouteProvider,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,Translate",
];

export const CHROMIUM_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync", `--disable-features=${UNWANTED_FEATURES}`];

function find(setting, names, places) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env[setting] || [...onPath, ...places].find((path) => existsSync(path));
}

export function chromiumPath() {
  const path = find("GFXLENS_CHROMIUM", ["google-chrome", "google-chrome-stable", "chromium", "chromium-browser"], [
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
    "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe",
  ]);
  if (path && existsSync(path)) return path;
  console.error(
    "The browser tests need Chromium or Chrome. Install one (`apt install chromium`, `dnf install chromium`,\n" +
      "`brew install --cask google-chrome`), or set GFXLENS_CHROMIUM to the path of its program.",
  );
  process.exit(1);
}

/** Chromium's headless shell, which opens a page with much less work, or else the whole browser. */
export function shellPath() {
  return find("GFXLENS_CHROMIUM", ["chromium-headless-shell"], []) ?? chromiumPath();
}

export function firefoxPath() {
  return find("GFXLENS_FIREFOX", ["firefox-esr", "firefox"], [
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    "C:\\Program Files\\Mozilla Firefox\\firefox.exe",
  ]);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) chromiumPath();
