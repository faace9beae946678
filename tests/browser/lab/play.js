// For the tests in Python: plays each address to its end, and saves its files in FOLDER/0/, FOLDER/1/ and so on.
//   node play.js PAGE FOLDER SECONDS ADDRESS...

import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { launch } from "../chromium.js";
import { playTo, save } from "./hands.js";

const [file, folder, seconds, ...addresses] = process.argv.slice(2);
const browser = await launch();
try {
  for (const [number, address] of addresses.entries()) {
    const page = await browser.newPage({ offline: true, reducedMotion: "reduce" });
    await page.goto(`${pathToFileURL(file).href}#${address}`);
    await page.locator("#lab:visible, #message:visible").first().waitFor();
    if (await page.locator("#message").isHidden()) await playTo(page, Number(seconds));
    if (await page.locator("#message").isVisible()) throw new Error(`${address}: ${await page.locator("#message").textContent()}`);
    for (const name of ["Save as an ini file", "Save the data as CSV"]) {
      const download = await save(page, name);
      await download.saveAs(join(folder, String(number), download.suggestedFilename()));
    }
    await page.close();
  }
} finally {
  await browser.close();
}
