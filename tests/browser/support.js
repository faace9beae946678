// Opens the pages of pages.py in the system's Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
// scripts/setup.sh looks for the same names.
const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome"];
const SCREENS = { phone: { width: 390, height: 844 }, desk: { width: 1280, height: 800 } };

export const folder = mkdtempSync(join(tmpdir(), "rcpsim-browser-"));
let browser;

before(async () => {
  const env = { ...process.env, PYTHONPATH: join(ROOT, "tests") };
  execFileSync(join(ROOT, ".venv/bin/python"), [join(ROOT, "tests/browser/pages.py"), folder], { env, stdio: "pipe" });
  const onPath = BROWSER_NAMES.flatMap((name) => process.env.PATH.split(delimiter).map((place) => join(place, name)));
  const executablePath = process.env.CHROMIUM || onPath.find(existsSync);
  if (!executablePath) throw new Error("Chromium is not on PATH. Run make test, or set CHROMIUM to its path.");
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", "--disable-sync"] });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Runs on both screens. It also fails on a console error, a dialog, or a request for anything but a page. */
export function pageTest(file, name, check, options = {}) {
  for (const [screen, viewport] of Object.entries(SCREENS)) {
    test(`${file} on a ${screen}: ${name}`, async () => {
      const page = await browser.newPage({ offline: true, viewport, ...options });
      const problems = [];
      page.on("console", (message) => ["error", "warning"].includes(message.type()) && problems.push(message.text()));
      page.on("pageerror", (error) => problems.push(error.message));
      page.on("dialog", (dialog) => {
        problems.push(`dialog: ${dialog.message()}`);
        dialog.dismiss();
      });
      page.on("request", (request) => {
        if (!/^(data:|blob:|file:.*\.html$)/.test(request.url())) problems.push(`request: ${request.url()}`);
      });
      await page.goto(pathToFileURL(join(folder, file)).href);
      await check(page, screen);
      await page.close();
      assert.deepEqual(problems, []);
    });
  }
}

export const unfold = (page) =>
  page.locator("details").evaluateAll((parts) => parts.forEach((part) => (part.open = true)));

export const clock = async (page) => parseFloat(await page.locator(".clock").textContent());

export const clockPasses = (page, time) =>
  page.waitForFunction((time) => parseFloat(document.querySelector(".clock").textContent) > time, time);
