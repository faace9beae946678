import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { launchBrowser, makeReports, open } from "./support.js";

const folder = mkdtempSync(join(tmpdir(), "rcpsim-browser-"));
let browser, reports;

before(async () => {
  reports = makeReports(folder);
  browser = await launchBrowser();
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Each test also fails on a console error or a request. */
function pageTest(name, check, { report = "plain", ...options } = {}) {
  test(name, async () => {
    const { page, problems } = await open(browser, reports[report], options);
    await check(page);
    await page.close();
    assert.deepEqual(problems, []);
  });
}

const clock = async (page) => parseFloat(await page.locator(".clock").textContent());
const clockPasses = (page, time) =>
  page.waitForFunction((time) => parseFloat(document.querySelector(".clock").textContent) > time, time);

pageTest("every figure shows, with no other file at hand", async (page) => {
  const widths = await page.locator("figure img").evaluateAll((images) => images.map((image) => image.naturalWidth));
  assert.equal(widths.length, 8);
  assert.ok(widths.every((width) => width >= 1000));
});

pageTest("a figure's PDF and data can be saved", async (page) => {
  const save = async (name) => {
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).first().click()]);
    return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
  };
  const [pdfName, pdf] = await save("PDF");
  assert.deepEqual([pdfName, pdf.slice(0, 4)], ["General-afct-by-rate.pdf", "%PDF"]);
  assert.match((await save("CSV"))[1], /^series,.*rate \(Mbit\/s\),mean,low,high,repetitions\nrcp,/);
});

pageTest("markup in a description stays text", async (page) => {
  assert.match(await page.locator(".description").textContent(), /^<\/title><\/script><img src=x .* <b>bold<\/b>$/);
  assert.equal(await page.locator("b, img[src=x]").count(), 0);
});

pageTest("the table sorts by value, both ways", async (page) => {
  const column = (number) => page.locator(`tbody td:nth-child(${number})`).allTextContents();
  const sortBy = (name) => page.getByRole("button", { name }).click();
  await sortBy(/^rate/);
  assert.deepEqual(await column(1), ["500kbps", "2Mbps", "10Mbps"]);
  await sortBy(/^rate/);
  assert.deepEqual(await column(1), ["10Mbps", "2Mbps", "500kbps"]);
  await sortBy(/^AFCT/);
  await sortBy(/^AFCT/);
  const means = (await column(2)).map(parseFloat);
  assert.ok(means[0] > means[1] && means[1] > means[2], String(means));
  assert.equal(await page.locator("th[aria-sort]").textContent(), "AFCT (s)");
});

pageTest("playback uncovers the plot, and can be paused and moved", async (page) => {
  const picture = () => page.locator(".timed .plot").screenshot();
  const whole = await picture();
  assert.equal(await clock(page), 5);
  await page.getByRole("button", { name: "Play" }).click();
  await clockPasses(page, 0.2);
  await page.getByRole("button", { name: "Pause" }).click();
  const paused = await clock(page);
  assert.ok(paused < 5);
  assert.ok(!whole.equals(await picture()));
  assert.equal(await clock(page), paused);

  await page.getByRole("slider").fill("0.95");
  assert.equal(await clock(page), 4.75);
  await page.getByRole("button", { name: "Play" }).click();
  await clockPasses(page, 4.99);
  await page.getByRole("button", { name: "Play" }).waitFor();
  assert.equal(await page.locator(".timed").evaluate((figure) => figure.style.getPropertyValue("--shown")), "1");
});

pageTest("with autoplay, playback starts on load", async (page) => {
  assert.equal(await page.locator(".player button").textContent(), "Pause");
  await clockPasses(page, await clock(page));
}, { report: "autoplaying" });

pageTest("autoplay respects a wish for less motion", async (page) => {
  assert.equal(await page.locator(".player button").textContent(), "Play");
  assert.equal(await clock(page), 5);
}, { report: "autoplaying", reducedMotion: "reduce" });

pageTest("the page fits a phone's width", async (page) => {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
}, { viewport: { width: 390, height: 800 } });
