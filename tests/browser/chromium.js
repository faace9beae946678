// Starts the system's Chromium.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

// scripts/setup.sh looks for the same names.
const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome"];

export function launch() {
  const onPath = BROWSER_NAMES.flatMap((name) => process.env.PATH.split(delimiter).map((place) => join(place, name)));
  const executablePath = process.env.CHROMIUM || onPath.find(existsSync);
  if (!executablePath) throw new Error("Chromium is not on PATH. Run make test, or set CHROMIUM to its path.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", "--disable-sync"] });
}
