// The page of `rcpsim claims`, for two papers with three claims each.

import assert from "node:assert/strict";

import { pageTest } from "./support.js";

const PAGE = "ledger.html";

pageTest(PAGE, "claims can be filtered by paper and by verdict", async (page) => {
  const shown = () =>
    page.locator(".claim:visible").evaluateAll((all) => all.map(({ dataset }) => `${dataset.paper} ${dataset.verdict}`));
  assert.equal((await shown()).length, 6);
  await page.getByLabel("Verdict").selectOption("fails");
  assert.deepEqual(await shown(), ["paper fails", "other fails"]);
  await page.getByLabel("Paper").selectOption("other");
  assert.deepEqual(await shown(), ["other fails"]);
  assert.equal(await page.locator("output").textContent(), "1 of 6 claims");
  assert.equal(await page.locator("figure:visible").count(), 1);
  await page.getByLabel("Verdict").selectOption("partly");
  assert.equal(await page.locator(".paper:visible").count(), 0);
});

pageTest(PAGE, "a note stands with its claim, and its Markdown is rendered", async (page) => {
  const note = page.locator(".claim", { hasText: "It is half full" }).locator(".note:visible");
  assert.equal(await note.innerHTML(), "It needs <code>rate</code> to be <em>half</em>, as the manual says.");
  assert.doesNotMatch(await page.locator("main").textContent(), /`|\]\(/);
  assert.equal(await page.locator("b, i").count(), 0);
});
