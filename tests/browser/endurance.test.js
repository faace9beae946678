// The lab's start, pace and memory. `node --test` of this file prints the figures of docs/evidence/performance.md.

import assert from "node:assert/strict";

import { button, clock, lessonsOf, measurePace, open, pause, type } from "./lab/hands.js";
import { clockPasses, pageTest, withPages } from "./support.js";

const MINUTES = 10;
// Of those lessons that do not play in real time, while they are measured.
const PACES = { Handshake: 0.02, Incast: 0.4, SlowStart: 0.2 };

withPages("lab/pages.py");

pageTest("lab.html", "every lesson plays within 2 s, and keeps its pace at 30 frames a second", async (page, screen) => {
  const file = page.url();
  for (const lesson of await lessonsOf(page)) {
    for (const rival of ["", "&rival=linux-cubic"]) {
      await open(page, `${file}#lesson=${lesson}${rival}`);
      await clockPasses(page, 0);
      const start = await page.evaluate(() => performance.now() / 1000);
      if (lesson === "SlowStart") await clockPasses(page, 1.5);
      const { pace, frameRate } = await measurePace(page, 4);
      const kept = pace / (PACES[lesson] ?? 1);
      console.log(`${screen} ${lesson}${rival}: ${start.toFixed(2)} s to start, ${frameRate.toFixed(0)} frames/s, pace ${kept.toFixed(3)}`);
      assert.ok(start < 2 && frameRate >= 30 && Math.abs(kept - 1) < 0.05, lesson);
    }
  }
});

pageTest("lab.html#lesson=Sandbox&rival=linux-cubic", `memory is flat over ${MINUTES} minutes`, async (page) => {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  await type(page, "Link rate", 50);
  const readings = [];
  for (let minute = 1; minute <= MINUTES; minute++) {
    await page.waitForTimeout(60_000);
    // A frame that is drawn between the collection and the reading would add its garbage.
    await pause(page);
    await session.send("HeapProfiler.collectGarbage");
    const { metrics } = await session.send("Performance.getMetrics");
    await button(page, "Play").click();
    const [heap, nodes] = ["JSHeapUsedSize", "Nodes"].map((name) => metrics.find((metric) => metric.name === name).value);
    const engine = await page.workers()[0].evaluate(() => self.engineMemory());
    readings.push({ heap, nodes, engine });
    console.log(`minute ${minute}: page ${(heap / 1e6).toFixed(2)} MB, ${nodes} nodes, engine ${(engine / 1e6).toFixed(2)} MB`);
  }
  const [early, last] = [readings[1], readings.at(-1)];
  assert.ok((await clock(page)) > 0.95 * 60 * MINUTES);
  assert.ok(last.heap < early.heap + 1e6 && last.nodes < early.nodes + 500 && last.engine < early.engine + 1e6);
}, { screens: ["desk"] });
