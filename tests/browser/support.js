// Makes a report as a user would, and opens it in the system's Chromium.

import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
// scripts/setup.sh looks for the same names.
const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome"];
const WRITE_AUTOPLAYING = `
import sys, pathlib, rcpsim.report.page
rcpsim.report.page.write_report([pathlib.Path(sys.argv[1])], autoplay=True)`;

export function launchBrowser() {
  const onPath = BROWSER_NAMES.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM || onPath.find(existsSync);
  if (!executablePath) throw new Error("Chromium is not on PATH. Run make test, or set CHROMIUM to its path.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", "--disable-sync"] });
}

/** Returns the addresses of two pages, which are all that is left in the folder. */
export function makeReports(folder) {
  const results = join(folder, "results");
  const run = (program, ...words) => execFileSync(join(ROOT, program), words, { stdio: "pipe" });
  const keep = (name) => {
    copyFileSync(join(results, "index.html"), join(folder, name));
    return pathToFileURL(join(folder, name)).href;
  };
  const study = ["run", join(ROOT, "tests/browser/study.ini"), "--out", results];
  run("bin/rcpsim", ...study);
  run("bin/rcpsim", "report", results);
  const plain = keep("plain.html");
  rmSync(results, { recursive: true });
  // One run has few figures to draw.
  run("bin/rcpsim", ...study, "-r", "0");
  run(".venv/bin/python", "-c", WRITE_AUTOPLAYING, results);
  const autoplaying = keep("autoplaying.html");
  rmSync(results, { recursive: true });
  return { plain, autoplaying };
}

/** `problems` gathers errors, dialogs and requests for anything but the page itself. */
export async function open(browser, address, options = {}) {
  const page = await browser.newPage({ offline: true, ...options });
  const problems = [];
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("dialog", (dialog) => {
    problems.push(`dialog: ${dialog.message()}`);
    dialog.dismiss();
  });
  page.on("request", (request) => {
    if (request.url() !== address && !request.url().startsWith("data:")) problems.push(`request: ${request.url()}`);
  });
  await page.goto(address);
  return { page, problems };
}
