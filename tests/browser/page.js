// What can be done on a study's page, with no other file at hand.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { clock, clockPasses, pageTest, unfold } from "./support.js";

const PAGE = "study-General.html";

pageTest(PAGE, "figures and tables can be saved", async (page) => {
  const save = async (name) => {
    const link = page.getByRole("link", { name }).and(page.locator("[href^='blob:']")).first();
    const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
    return `${download.suggestedFilename()} ${readFileSync(await download.path(), "utf8")}`;
  };
  assert.match(await save("PDF, two columns"), /^General-afct-by-rate\.pdf %PDF/);
  assert.match(await save("PDF, one column"), /^General-afct-by-rate-1col\.pdf %PDF/);
  assert.match(await save("CSV"), /^\S+\.csv series,.*rate \(Mbit\/s\),mean,low,high,repetitions.*\nrcp,/);
  assert.match(await save("LaTeX"), /^General-results\.tex %.*\\begin\{tabular\}.*\n500 kbit\/s & /s);
  assert.match(await save("Markdown"), /^General-results\.md \| Link rate \| /);
});

for (const file of [PAGE, "index.html"]) {
  pageTest(file, "markup in a description stays text", async (page) => {
    const description = await page.locator(".description").last().textContent();
    assert.match(description, /^<\/title><\/script><img src=x .* <b>bold<\/b>$/);
    assert.equal(await page.locator("b, img[src=x]").count(), 0);
  });
}

pageTest(PAGE, "the table sorts by value, both ways", async (page) => {
  const column = (number) => page.locator(`tbody td:nth-child(${number})`).allTextContents();
  const sortBy = (name) => page.getByRole("button", { name }).click();
  await sortBy(/^Link rate/);
  assert.deepEqual(await column(1), ["500 kbit/s", "2 Mbit/s", "10 Mbit/s"]);
  await sortBy(/^Link rate/);
  assert.deepEqual(await column(1), ["10 Mbit/s", "2 Mbit/s", "500 kbit/s"]);
  await sortBy(/^Average/);
  await sortBy(/^Average/);
  const means = (await column(2)).map(parseFloat);
  assert.ok(means[0] > means[1] && means[1] > means[2], String(means));
  assert.equal(await page.locator("th[aria-sort]").textContent(), "Average completion time (s)");
});

pageTest(PAGE, "playback uncovers the plot, and can be paused and moved", async (page) => {
  await unfold(page);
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
  assert.ok(whole.equals(await picture()));
});
