// The report of a run that has captions.

import assert from "node:assert/strict";

import { clock, clockPasses, pageTest } from "./support.js";

const PAGE = "lesson.html";

pageTest(PAGE, "it plays", async (page) => {
  await page.locator(".player button").click();
  assert.equal(await page.locator(".player button").textContent(), "Pause");
  await clockPasses(page, await clock(page));
});

pageTest(PAGE, "it has the network, one clock and no warning, and stands still at first", async (page) => {
  assert.equal(await page.locator(".player button").textContent(), "Play");
  assert.ok(await page.locator(".network").isVisible());
  assert.equal(await page.locator(".clock").count(), 1);
  assert.equal(await page.locator(".caution").count(), 0);
  assert.doesNotMatch(await page.locator(".outcome").textContent(), /chance|no interval/);
});

pageTest(PAGE, "the slider moves the caption and every plot", async (page) => {
  const steps = await page.locator(".lesson li").allTextContents();
  const covered = () =>
    page
      .locator(".timed")
      .evaluateAll((all) => all.map((figure) => figure.querySelector(".panel").style.getPropertyValue("--shown") < 1));
  assert.deepEqual(await covered(), [false, false, false]);
  assert.ok(steps.length > 1 && steps.at(-1).endsWith(await page.locator(".caption").textContent()));
  await page.getByRole("slider").fill("0");
  assert.deepEqual(await covered(), [true, true, true]);
  assert.equal(steps[0], `From 0 s ${await page.locator(".caption").textContent()}`);
});
