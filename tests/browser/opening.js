// What a newcomer sees first, and that every page can be read.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { folder, pageTest, unfold } from "./support.js";

const RCP_VS_TCP = "study-RcpVsTcp.html";
// By the width of a figure's image, that of its PDF and the size of its type, in points. test_frames.py holds them so.
const FRAMES = { 980: [504, 10], 699: [240, 8] };

test("the page of RCP against TCP is under 2 MB", () => {
  assert.ok(statSync(join(folder, RCP_VS_TCP)).size < 2e6);
});

for (const file of ["index.html", RCP_VS_TCP]) {
  pageTest(file, "the first screen has the setting, the network, the answer and its figure", async (page, screen) => {
    const { height } = page.viewportSize();
    const box = (selector) => page.locator(selector).first().boundingBox();
    for (const selector of [".setting", ".network", ".answer"]) {
      const { y, height: own } = await box(selector);
      assert.ok(own > 0 && y + own <= height, selector);
    }
    // A phone has room for the top of the figure.
    const figure = await box("figure img");
    assert.ok(figure.y + (screen === "desk" ? figure.height : 100) <= height, JSON.stringify(figure));
    assert.match(await page.locator(".setting").first().textContent(), /100 Mbit\/s.*the Rate Control Protocol/s);
    assert.match(
      await page.locator(".answer").first().textContent(),
      /^Flows finished soonest with RCP .*: with TCP \(SACK\) they took 2\.\d+ to 2\.\d+ times as long\.$/,
    );
  });
}

pageTest(RCP_VS_TCP, "it has words for people, and spells a term out first", async (page) => {
  await page.locator(".more, .over-time").evaluateAll((parts) => parts.forEach((part) => (part.open = true)));
  const text = await page.locator("main").innerText();
  assert.equal(text.indexOf("AFCT"), text.indexOf("average flow completion time (AFCT)") + 30);
  assert.doesNotMatch(text, /\bsack\b|afct|meanQueue|lossProbability/);
});

pageTest(RCP_VS_TCP, "three figures show, and the rest unfold", async (page) => {
  assert.equal(await page.locator("figure:visible").count(), 3);
  await page.getByText(/^\d+ more figures/).click();
  assert.ok((await page.locator("figure:visible").count()) > 8);
});

pageTest("index.html", "the summary leads to each study and back", async (page) => {
  for (const [index, name] of ["RcpVsTcp", "General"].entries()) {
    await page.getByRole("link", { name: "All its figures and tables" }).nth(index).click();
    assert.equal(await page.locator("h2").textContent(), name);
    await page.getByRole("link", { name: "All studies" }).click();
  }
});

for (const file of ["index.html", RCP_VS_TCP, "study-General.html", "lesson.html", "ledger.html"]) {
  pageTest(file, "it fits the screen, and the type of its figures is 11 px or more", async (page) => {
    await unfold(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
    const widths = await page.locator("img").evaluateAll((all) => all.map((img) => [img.naturalWidth, img.width]));
    assert.ok(widths.length > 1);
    for (const [natural, shown] of widths) {
      const [points, type] = FRAMES[natural];
      assert.ok((type * shown) / points >= 11, `${natural} px are shown as ${shown}`);
    }
  });
}
