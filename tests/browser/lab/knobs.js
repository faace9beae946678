// Turning the knobs, and what comes of it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { pageTest } from "../support.js";
import { button, choose, clock, data, open, playTo, recent, save, settled, type } from "./hands.js";

const SANDBOX = "lab.html#lesson=Sandbox";
const FAIR_SHARE = "lab.html#lesson=FairShare";
const STILL = { reducedMotion: "reduce" };

const near = (value, wanted, share = 0.06) => assert.ok(Math.abs(value / wanted - 1) < share, `${value} is not near ${wanted}`);
const offer = (page, seconds) => recent(page, "forward.queue", "fairRate", seconds);
const playFor = async (page, seconds) => playTo(page, (await clock(page)) + seconds);

/** Beyond its end, the lesson has two steady flows and nothing else. */
async function steady(page) {
  await playTo(page, 24);
  near(await offer(page), 600e3);
}

pageTest(FAIR_SHARE, "twice the flows get half the rate, and twice the link gives it back", async (page) => {
  await steady(page);
  await page.getByRole("slider", { name: "Residents" }).fill("4");
  await playFor(page, 8);
  near(await offer(page), 300e3);
  assert.match(await page.getByRole("img", { name: "The network" }).getAttribute("aria-label"), /4 flows at (29|30)\d kbit\/s each/);
  assert.match(await page.locator("#caption").textContent(), /^Without your changes/);
  await type(page, "Link rate", 2.4);
  await playFor(page, 8);
  near(await offer(page), 600e3);

  const [address, rows, end] = [page.url(), await data(page), await clock(page)];
  await open(page, address);
  await playTo(page, 24);
  await playTo(page, end);
  const vectors = (all) => all.filter((row) => row.kind === "vector" && row.time < end - 0.01);
  assert.deepEqual(vectors(await data(page)), vectors(rows));
  const ini = readFileSync(await (await save(page, "Save as an ini file")).path(), "utf8");
  assert.match(ini, /t='24.0001s' module='group\[0\]' par='numFlows' value='4'/);
}, STILL);

pageTest(FAIR_SHARE, "a crowd overflows a small buffer, and leaves again", async (page) => {
  await steady(page);
  await type(page, "Buffer", 5);
  await button(page, "Send in a sudden crowd of 10").click();
  await playFor(page, 10);
  const rows = await data(page);
  assert.equal(Math.max(...rows.filter((row) => row.name === "queueLength" && row.time > 24).map((row) => row.value)), 5);
  assert.ok(rows.find((row) => row.name === "lossProbability").value > 0.01);
  near(await offer(page), 100e3);
  await button(page, "Send the crowd away").click();
  await playFor(page, 8);
  near(await offer(page), 600e3);
  await button(page, "Send in a sudden crowd of 10").click();
  await button(page, "Restart").dblclick();
  await page.waitForURL(/FairShare&turn=0,buffer,all,5$/);
}, STILL);

pageTest("lab.html#lesson=Incast", "a crowd waits until a group can take it", async (page) => {
  assert.ok(await button(page, "No group can take a crowd now").isDisabled());
  await playTo(page, 1.1);
  assert.ok(await button(page, "Send in a sudden crowd of 10").isEnabled());
}, STILL);

pageTest(SANDBOX, "two restarts at once both count", async (page) => {
  await page.locator("#lab").waitFor();
  await page.evaluate(() => {
    for (const [name, value] of [["Round trip", "4"], ["Protocol", "bbr"]]) {
      Object.assign(document.querySelector(`select[aria-label="${name}"]`), { value }).dispatchEvent(new Event("change"));
    }
  });
  await page.waitForURL(/rtt=0.2&protocol=bbr/);
}, STILL);

pageTest(SANDBOX, "it says when the CSV lacks the earliest flows", async (page) => {
  await playTo(page, 1);
  await data(page);
  await page.getByText("every sample, and every flow").waitFor();
  await open(page, new URL("busy.html", page.url()).href);
  await playTo(page, 99);
  assert.equal((await data(page)).filter((row) => row.name === "size").length, 5000);
  await page.getByText("the file lacks the earlier ones").waitFor();
  await page.getByText("(a sample)").waitFor();
}, { ...STILL, screens: ["desk"] });

pageTest(FAIR_SHARE, "gains outside the stable region make the rate swing", async (page) => {
  await steady(page);
  await page.getByText("these gains are stable").waitFor();
  const region = page.getByRole("img", { name: "The stable region" });
  const { width, height } = await region.boundingBox();
  await region.click({ position: { x: 0.9 * width, y: 0.2 * height } });
  await page.getByText("these gains are unstable").waitFor();
  assert.ok(Number(await page.getByRole("spinbutton", { name: "α" }).inputValue()) > 1.7);
  await playFor(page, 8);
  const rates = (await data(page)).filter((row) => row.name === "fairRate" && row.time > 28).map((row) => row.value);
  assert.ok(Math.max(...rates) > 2 * Math.min(...rates));
}, STILL);

pageTest("lab.html#lesson=Gains", "the knobs follow the lesson's own script", async (page) => {
  await playTo(page, 9);
  assert.equal(await page.getByRole("spinbutton", { name: "α" }).inputValue(), "1.6");
  await page.getByText("these gains are unstable").waitFor();
}, STILL);

pageTest(FAIR_SHARE, "a law's mistake is shown in place, and a good law acts", async (page) => {
  await steady(page);
  await page.getByText("Write your own rate law").click();
  const box = page.getByRole("textbox", { name: "Rate law" });
  await box.fill("C / <b>N");
  await box.press("Enter");
  await page.locator(".law mark").waitFor();
  assert.equal(await page.locator(".law mark").textContent(), "<");
  assert.match(await page.locator(".law .problem").textContent(), /^C \/ <b>N.*at character 5/);
  assert.doesNotMatch(page.url(), /law/);
  await box.fill("C / 10");
  await box.press("Enter");
  await page.getByText("Your own rate law is in use").waitFor();
  await playFor(page, 2);
  near(await offer(page, 1), 120e3, 1e-9);

  await box.fill("sqrt(-R)");
  await box.press("Enter");
  await page.waitForURL(/sqrt/);
  await playFor(page, 2);
  assert.match(await page.locator("#message").textContent(), /rateLaw gave no number.*use RCP's own/);
  await box.scrollIntoViewIfNeeded();
  assert.ok((await page.locator("#message").boundingBox()).y >= 0);
  await button(page, "Use RCP's own").click();
  await page.locator("#message").waitFor({ state: "hidden" });
  await steady(page);
}, STILL);

pageTest(SANDBOX, "an impossible value gets a message, and changes nothing", async (page) => {
  for (const [knob, value, message] of [
    ["Downloads", 2.5, "whole number from 0 to 10,000"],
    ["Link rate", 0, "from 1 kbit/s to 100 Gbit/s"],
    ["Buffer", "", "whole number from 1 to 100,000"],
    ["α, gain on spare capacity", -1, "α must be a number from 0 to 10"],
  ]) {
    await type(page, knob, value);
    await page.getByRole("alert").filter({ hasText: message }).waitFor();
  }
  await button(page, "Copy the address").click();
  assert.ok(page.url().endsWith("#lesson=Sandbox"));
}, STILL);

pageTest(SANDBOX, "the protocol, the queue and the round trip restart it, and keep the other knobs", async (page) => {
  await type(page, "Downloads", 3);
  assert.ok(await page.getByRole("combobox", { name: "Queue" }).getByRole("option", { name: "CoDel", exact: true }).isDisabled());
  await choose(page, "Protocol", "TCP (CUBIC)");
  await page.waitForURL(/protocol=cubic&queue=DropTailQueue&turn=0,flows,0,3$/);
  assert.ok(await page.getByRole("slider", { name: "α" }).isHidden());
  await playTo(page, 20);
  const bloated = await recent(page, "group[0]", "recentQueueingDelay", 10);
  await choose(page, "Queue", "CoDel");
  await page.waitForURL(/CoDel/);
  assert.equal(await clock(page), 0);
  await playTo(page, 20);
  assert.ok((await recent(page, "group[0]", "recentQueueingDelay", 10)) < bloated / 5);
  assert.equal(await recent(page, "group[0]", "activeFlows"), 3);
  await choose(page, "Round trip", "400 ms");
  await page.waitForURL(/rtt=0.4/);
  await playTo(page, 20);
  const times = (await data(page)).filter((row) => row.name === "completionTime").map((row) => row.value);
  assert.ok(times.length > 9 && Math.min(...times) >= 1.5 * 0.4);
  await button(page, "Reset").click();
  await page.waitForURL(/#lesson=Sandbox$/);
}, STILL);

pageTest(SANDBOX, "side by side, two schemes get the same flows and the same turns", async (page) => {
  await choose(page, "Side by side", "Linux's CUBIC");
  await page.waitForURL(/rival=linux-cubic/);
  await playTo(page, 5);
  await type(page, "Downloads", 3);
  await playTo(page, 20);
  await settled(page);
  const finished = await page.getByRole("row", { name: "Short flows, RCP" }).getByRole("cell").nth(2).textContent();
  assert.deepEqual(await page.locator("#pictures figcaption").allTextContents(), ["RCP", "Linux's CUBIC"]);
  const rows = await data(page);
  const of = (config, name, module = "") => rows.filter((row) => row.config === config && row.name === name && row.module.endsWith(module)).map((row) => row.value);
  assert.deepEqual(["General", "Rival"].map((config) => of(config, "activeFlows", "group[0]").at(-1)), [3, 3]);
  assert.deepEqual(of("General", "size").slice(0, 3).sort(), of("Rival", "size").slice(0, 3).sort());
  assert.equal(Number(finished), of("General", "size").length);
  const [ours, theirs] = ["General", "Rival"].map((config) => of(config, "packetsDelivered").reduce((sum, each) => sum + each));
  const less = Math.round(100 * (1 - ours / theirs));
  assert.match(await page.locator("#comparison").textContent(), new RegExp(`^So far RCP has delivered ${less}% less than Linux's CUBIC. Its packets waited`));
}, STILL);
