// All that shows a run: its pictures, plots and results.

import { completionCurves, delayCurves, queueCurves, rateCurves } from "./curves";
import { byId, setText } from "./dom";
import { rateUnit, timeUnit } from "./format";
import { secondsOf } from "./frames";
import type { Port } from "./lesson";
import { at, sum } from "./lists";
import { Picture } from "./picture/picture";
import { Plot, type PlotSpec } from "./plot";
import { comparison } from "./results";
import type { Run } from "./run";
import { refill, resultTables } from "./tables";

const PLOTS_EVERY_MS = 90;
const WORDS_EVERY_MS = 400;
// Once the plots are full, they move on by this share of their width.
const SHIFT = 0.1;

function plotSpecs(sampleInterval: number): PlotSpec[] {
  const waiting = "No packet has arrived yet.";
  return [
    { title: "Rate of each flow", unitFor: rateUnit, leastTop: 1000, empty: waiting },
    { title: "Queue", unitFor: () => [1, "packets"], leastTop: 4, empty: waiting },
    { title: "Delay in queues", unitFor: timeUnit, leastTop: sampleInterval / 50, empty: waiting },
    {
      title: "Time that each flow took",
      unitFor: timeUnit,
      leastTop: sampleInterval / 50,
      empty: "No flow has finished so far.",
    },
  ];
}

export class Stage {
  private readonly pictures: Picture[];
  private readonly plots: Plot[];
  private plotted = "";
  private plottedAt = -Infinity;
  private wordedAt = -Infinity;

  constructor(private readonly run: Run) {
    this.pictures = run.sides.map((side) => new Picture(side, run.sides.length > 1));
    this.plots = plotSpecs(run.setUp.lesson.scenario.sampleInterval).map((spec) => new Plot(spec));
    byId("pictures").replaceChildren(...this.pictures.map((picture) => picture.element));
    byId("tables").replaceChildren(...resultTables(run.sides, run.seconds));
    byId("plots").replaceChildren(...this.plots.map((plot) => plot.element));
    byId("stage").classList.toggle("two", run.sides.length > 1);
  }

  /** While the run plays, what changes slowly is drawn less often. */
  draw(pace: number, chosen: Port | null): void {
    const [{ run }, now] = [this, performance.now()];
    for (const picture of this.pictures) picture.draw(run.seconds, pace, chosen);
    const state = String([sum(run.sides.map((side) => side.history.version)), run.setUp.turns.length]);
    if (pace === 0 || (state !== this.plotted && now - this.plottedAt > PLOTS_EVERY_MS)) {
      [this.plotted, this.plottedAt] = [state, now];
      this.drawPlots(chosen);
    }
    for (const plot of this.plots) plot.point(run.seconds);
    if (pace === 0 || now - this.wordedAt > WORDS_EVERY_MS) {
      this.wordedAt = now;
      this.putInWords();
      byId("stage").classList.toggle("sticks", byId("stage").offsetHeight < innerHeight / 2);
    }
  }

  destroy(): void {
    for (const plot of this.plots) plot.destroy();
  }

  private drawPlots(chosen: Port | null): void {
    const { sides, first, seconds, setUp } = this.run;
    const width = setUp.lesson.seconds;
    const from = Math.max(0, Math.ceil((seconds / width - 1) / SHIFT - 1e-9)) * SHIFT * width;
    const turned = setUp.turns.map(({ tick }) => secondsOf(tick, setUp.lesson.tickDigits));
    const times = new Set([...turned, ...first.network.script.map(({ time }) => time)]);
    const view = { from, to: from + width, marks: [...times].filter((time) => time > from && time <= seconds) };
    [rateCurves, queueCurves, delayCurves, completionCurves].forEach((curvesOf, position) => {
      const isSample = curvesOf === completionCurves && sides.some((side) => side.history.hasThinned);
      at(this.plots, position).show(curvesOf(sides, chosen), first.history, { ...view, isSample });
    });
  }

  private putInWords(): void {
    const { sides, first, seconds } = this.run;
    for (const picture of this.pictures) picture.describe();
    setText(byId("comparison"), sides[1] ? comparison(first, sides[1]) : "");
    refill(byId("tables"), resultTables(sides, seconds));
  }
}
