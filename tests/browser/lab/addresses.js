// What the address holds, and what a damaged one does.

import assert from "node:assert/strict";

import { clockPasses, pageTest } from "../support.js";
import { open } from "./hands.js";

const DAMAGED = [
  ["lesson=<img src=x onerror=alert(1)>", "no lesson “<img src=x onerror=alert(1)>”"],
  ["lesson=Gains&lesson=Incast", "sets “lesson” twice"],
  ["lesson=Gains&ri", "no setting “ri”"],
  ["%E0%A4%A", "no setting"],
  ["lesson=Gains&rtt=7", "can be 20 ms, 50 ms"],
  ["protocol=constructor", "no protocol “constructor”"],
  ["lesson=MaxMin&protocol=rcp,sack", "names 2 of the protocols, and the lesson has 3"],
  ["queue=DropTailQueue", "RCP flows need their own router"],
  ["rival=xcp&rivalQueue=RedQueue", "XCP flows need their own router"],
  ["rivalQueue=RedQueue", "no rival"],
  ["turn=1,flows,0", "a time, a knob, a group or link, and a value"],
  ["turn=1,colour,0,1", "The knobs are"],
  ["turn=-1,flows,0,1", "time is not within a run"],
  ["turn=1e99,flows,0,1", "time is not within a run"],
  ["turn=1,flows,1,1", "groups are numbered from 0 to 0"],
  ["turn=1,flows,0,1e9", "whole number from 0 to 10,000"],
  ["turn=1,rate,all,NaN", "rate must be a number"],
  ["turn=1,buffer,0,0x10", "whole number"],
  ["turn=1,law,all,R')</script>", "at character 2"],
  [Array(2001).fill("turn=1,flows,0,1").join("&"), "more than 2,000 times"],
  [`turn=1,law,all,${"1".repeat(400_000)}`, "more than 300,000 characters"],
];

pageTest("lab.html", "a damaged address gets a message, and the lesson plays as it is written", async (page) => {
  await page.locator("#lab").waitFor();
  for (const [address, cause] of DAMAGED) {
    await page.evaluate((address) => (location.hash = address), address);
    await page.locator("#message", { hasText: cause }).waitFor({ timeout: 5000 });
    assert.equal(await page.locator("img").count(), 0);
    await page.evaluate(() => (location.hash = "lesson=Sandbox"));
    await page.locator("#message").waitFor({ state: "hidden" });
  }
  await open(page, `${page.url()}&turn=1,flo`);
  assert.equal(await page.locator("#title").textContent(), "Sandbox");
  assert.ok(await page.locator("#message").isVisible());
  await clockPasses(page, 0.1);
}, { screens: ["desk"] });

pageTest("lab.html#lesson=maxmin&rtt=0.05&protocol=XCP&turn=0,rate,1,300000", "an address sets the knobs", async (page) => {
  await page.locator("#lab").waitFor();
  const chosen = (name) => page.getByRole("combobox", { name, exact: true }).locator(":checked").textContent();
  assert.deepEqual(await Promise.all(["Round trip", "Protocol", "Queue of link 1"].map(chosen)), ["50 ms", "XCP", "XCP router"]);
  assert.equal(await page.getByRole("spinbutton", { name: "Link rate" }).inputValue(), "300");
});

pageTest("lab.html#lesson=FlashCrowd", "an answer shows its set-up, and Back undoes that", async (page) => {
  await page.getByRole("button", { name: "Task 2" }).click();
  await page.locator("#tasks summary:visible").click();
  await page.getByRole("link", { name: "Show me" }).click();
  await page.locator("#pictures figcaption", { hasText: "XCP" }).waitFor();
  await page.goBack();
  await page.waitForFunction(() => document.querySelectorAll("#pictures canvas").length === 1);
});
