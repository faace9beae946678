// Opens pages in the system's Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { launch } from "./chromium.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const SCREENS = { phone: { width: 390, height: 844 }, desk: { width: 1280, height: 800 } };

export const folder = mkdtempSync(join(tmpdir(), "rcpsim-browser-"));
let browser;

/** Call it once, with the script that makes the pages. It is given their folder. */
export function withPages(script) {
  before(async () => {
    const env = { ...process.env, PYTHONPATH: join(ROOT, "tests") };
    execFileSync(join(ROOT, ".venv/bin/python"), [join(ROOT, "tests/browser", script), folder], { env, stdio: "pipe" });
    browser = await launch();
  });
}

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Runs on both screens, unless `screens` names one. `file` may end in a #. It also fails on a console error, a dialog, or a request for anything but a page. */
export function pageTest(file, name, check, { screens = Object.keys(SCREENS), ...options } = {}) {
  for (const [screen, viewport] of screens.map((name) => [name, SCREENS[name]])) {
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
        if (!/^(data:|blob:|file:[^#]*\.html(#|$))/.test(request.url())) problems.push(`request: ${request.url()}`);
      });
      const [path, ...fragment] = file.split("#");
      await page.goto([pathToFileURL(join(folder, path)).href, ...fragment].join("#"));
      await check(page, screen).finally(() => page.close());
      assert.deepEqual(problems, []);
    });
  }
}

export const unfold = (page) =>
  page.locator("details").evaluateAll((parts) => parts.forEach((part) => (part.open = true)));

export const clock = async (page) => parseFloat(await page.locator(".clock").textContent());

export const clockPasses = (page, time) =>
  page.waitForFunction((time) => parseFloat(document.querySelector(".clock").textContent) > time, time);
