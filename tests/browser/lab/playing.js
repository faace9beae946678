// The lessons, and the buttons that play them.

import assert from "node:assert/strict";

import { clockPasses, pageTest } from "../support.js";
import { button, choose, clock, lessonsOf, measurePace, pause, playTo, settled, type } from "./hands.js";

const STILL = { reducedMotion: "reduce" };

const picture = (page) => page.locator("#pictures canvas").first().evaluate((canvas) => canvas.toDataURL());

/** How many pixels of the canvases have RCP's colour. */
const blue = (page, where) =>
  page.locator(`${where} canvas`).evaluateAll((all) =>
    all.map((canvas) => {
      // Chromium warns of a canvas that is read twice.
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((_, at) => at % 4 === 0 && data[at] < 9 && Math.abs(data[at + 1] - 114) < 9 && data[at + 2] > 170).length;
    }),
  );

pageTest("lab.html", "every lesson plays, fits the screen, and hides its answers", async (page) => {
  const names = await lessonsOf(page);
  assert.equal(names.length, 10);
  for (const [position, name] of names.entries()) {
    if (position > 0) await page.getByRole("link", { name: "Next lesson" }).click();
    await page.waitForFunction((name) => document.getElementById("lessons").value === name, name);
    await clockPasses(page, 0.01);
    assert.ok((await page.locator("#watch").textContent()).length > 50, name);
    assert.ok(await page.locator("#message").isHidden(), name);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
    assert.equal(await page.locator("#tasks details p:visible").count(), 0, name);
    await page.locator("#tasks summary:visible").click();
    assert.equal(await page.locator("#tasks details p:visible").count(), 1, name);
  }
});

pageTest("lab.html#lesson=Handshake", "it pauses, steps, ends, plays on and starts again", async (page) => {
  await page.locator("#lab").waitFor();
  assert.equal(await clock(page), 0);
  await button(page, "Step").click();
  await settled(page);
  assert.equal(await clock(page), 0.005);
  const before = await picture(page);
  await page.keyboard.press(".");
  await settled(page);
  assert.equal(await clock(page), 0.01);
  assert.notEqual(await picture(page), before);
  assert.match(await page.locator("#caption").textContent(), /^The SYN asks/);
  await playTo(page, 99);
  assert.equal(await clock(page), 1.2);
  assert.match(await page.locator("#caption").textContent(), /^After one round trip/);
  await button(page, "Play on").click();
  await clockPasses(page, 1.3);
  await page.keyboard.press("p");
  await page.keyboard.press("r");
  await settled(page);
  assert.equal(await clock(page), 0);
}, STILL);

pageTest("lab.html#lesson=Sandbox", "the plots fill, by one clock", async (page) => {
  await page.locator("#lab").waitFor();
  assert.deepEqual(await blue(page, "#plots"), [0, 0, 0, 0]);
  await playTo(page, 40);
  const [rates, , delays] = await blue(page, "#plots");
  assert.ok(rates > 0 && delays > 0);
  assert.deepEqual(await page.locator(".legend").last().locator("button").allTextContents(), ["Short flows"]);
  const hands = await page.locator(".hand").evaluateAll((all) => all.map((hand) => parseFloat(hand.style.left)));
  assert.ok(hands.length === 4 && hands.every((left) => left === hands[0] && left > 89 && left <= 100), String(hands));
  await page.locator(".legend").first().getByRole("button", { name: "Downloads" }).click();
  assert.equal((await blue(page, "#plots"))[0], 0);
}, STILL);

pageTest("lab.html#lesson=Sandbox", "a heavy setting plays slower, says so, and still obeys", async (page) => {
  await type(page, "Link rate", 100_000);
  await choose(page, "Speed", "20×");
  await page.getByText("This setting is heavy").waitFor();
  assert.ok((await measurePace(page, 1)).pace < 10);
  await choose(page, "Speed", "1×");
  await type(page, "Link rate", 5);
  await page.getByText("This setting is heavy").waitFor({ state: "hidden" });
  await pause(page);
}, { screens: ["desk"] });

pageTest("lab.html#lesson=FairShare", "the keyboard reaches every knob, and keeps its place", async (page) => {
  await page.locator("#lab").waitFor();
  const reached = new Set();
  for (let presses = 0; presses < 50; presses++) {
    await page.keyboard.press("Tab");
    reached.add(await page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent));
  }
  for (const name of ["Answer", "Play", "Residents", "Link rate", "Buffer", "Round trip", "Queue", "Save as an ini file"]) {
    assert.ok(reached.has(name), name);
  }
  await page.getByRole("slider", { name: "Residents" }).press("ArrowRight");
  await page.waitForURL(/turn=0,flows,0,3$/);
  await page.getByRole("combobox", { name: "Round trip" }).press("ArrowDown");
  await page.waitForURL(/rtt=0.2&/);
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "Round trip");
}, { ...STILL, screens: ["desk"] });

pageTest("own.html", "a study's text stays text", async (page) => {
  await clockPasses(page, 0);
  assert.equal(await page.locator("#title").textContent(), "<i>own");
  assert.equal(await page.locator("#watch").textContent(), "</script><img src=x onerror=alert(1)> & more");
  assert.equal(await page.locator("#caption").textContent(), "<b>bold</b> <!--");
  assert.equal(await page.locator("img, b, i").count(), 0);
});
