// One plot against the run's time.

import uPlot from "uplot";

import { QUIET, RULE } from "./colours";
import type { Curve } from "./curves";
import { make, rem, setText, swatch } from "./dom";
import { numberText, timeUnit, type Unit } from "./format";
import type { History } from "./history";

export interface PlotSpec {
  title: string;
  unitFor: (value: number) => Unit;
  /** The axis goes at least this high. */
  leastTop: number;
  /** What it says while it has nothing to show. */
  empty: string;
}

export interface View {
  from: number;
  to: number;
  /** When a knob was turned, or the script turned one. */
  marks: number[];
  /** It shows only some of its points. */
  isSample?: boolean;
}

const HEIGHT = 7.6;

export class Plot {
  readonly element: HTMLElement;
  private readonly caption = make("figcaption");
  private readonly legend = make("div", { className: "legend" });
  private readonly frame = make("div", { className: "chart" });
  private readonly note = make("p", { className: "note" });
  private readonly hand = make("div", { className: "hand" });
  private readonly hidden = new Set<string>();
  private chart: uPlot | null = null;
  private layout = "";
  private view: View = { from: 0, to: 1, marks: [] };
  private unit: Unit = [1, ""];

  constructor(private readonly spec: PlotSpec) {
    this.element = make("figure", {}, this.caption, this.frame, this.legend);
    this.frame.append(this.note);
  }

  /** The rows of `history` give the times. Each side has the same. */
  show(every: Curve[], history: History, view: View): void {
    this.view = view;
    const rows: number[] = [];
    for (let row = history.length - 1; row >= 0 && history.time(row) >= view.from; row--) rows.push(row);
    rows.reverse();
    const tables = every.map(({ value, points }): [number[], (number | null)[]] => {
      const pairs =
        points?.().filter(([time]) => time >= view.from) ??
        rows.map((row) => [history.time(row), value?.(row) ?? NaN] as const);
      return [pairs.map(([time]) => time), pairs.map(([, each]) => (Number.isFinite(each) ? each : null))];
    });
    const hasData = tables.map(([, values]) => values.some((value) => value !== null));
    const [curves, data] = [every.filter((_, index) => hasData[index]), tables.filter((_, index) => hasData[index])];
    setText(this.note, curves.length > 0 ? "" : this.spec.empty);
    const chart = this.chartFor(curves);
    chart.batch(() => {
      chart.setData(data.length > 0 ? uPlot.join(data) : [[]]);
      chart.setScale("x", { min: view.from, max: view.to });
    });
  }

  /** Moves the line that marks the present. */
  point(seconds: number): void {
    const { from, to } = this.view;
    this.hand.style.left = `${100 * Math.min((seconds - from) / (to - from), 1)}%`;
  }

  destroy(): void {
    this.chart?.destroy();
  }

  private chartFor(curves: Curve[]): uPlot {
    const [width, unit] = [this.frame.clientWidth, rem()];
    const layout = JSON.stringify([width, unit, curves.map(({ label, colour }) => [label, colour])]);
    if (this.chart && layout === this.layout) return this.chart;
    this.layout = layout;
    this.chart?.destroy();
    const chart = new uPlot(this.options(curves, width, unit), [[]], this.frame);
    chart.over.append(this.hand);
    this.legend.replaceChildren(...curves.map((curve, position) => this.key(curve, chart, position + 1)));
    return (this.chart = chart);
  }

  private key({ label, colour, style }: Curve, chart: uPlot, series: number): HTMLElement {
    const button = make(
      "button",
      { type: "button", ariaPressed: String(!this.hidden.has(label)) },
      swatch(colour, style),
      label,
    );
    button.addEventListener("click", () => {
      const show = this.hidden.delete(label);
      if (!show) this.hidden.add(label);
      button.ariaPressed = String(show);
      chart.setSeries(series, { show });
    });
    return button;
  }

  private options(curves: Curve[], width: number, unit: number): uPlot.Options {
    const axis = {
      stroke: QUIET,
      font: `${Math.round(0.72 * unit)}px system-ui, sans-serif`,
      gap: 0.3 * unit,
      ticks: { show: false },
      grid: { stroke: RULE, width: 1 },
    };
    const timeTexts = (_: uPlot, times: number[]): string[] => {
      const [size, name] = timeUnit(this.view.to - this.view.from);
      return times.map((time) => `${Number((time / size).toPrecision(8))} ${name}`);
    };
    const range = (_: uPlot, __: number, highest: number | null): uPlot.Range.MinMax => {
      const top = uPlot.rangeNum(0, Math.max(highest ?? 0, this.spec.leastTop), 0.08, true)[1] ?? 1;
      this.unit = this.spec.unitFor(top);
      setText(
        this.caption,
        `${this.spec.title}${curves.length > 0 ? `, in ${this.unit[1]}` : ""}${this.view.isSample ? " (a sample)" : ""}`,
      );
      return [0, top];
    };
    const markTurns = (chart: uPlot): void => {
      const { ctx, bbox } = chart;
      ctx.fillStyle = "#e69f0066";
      for (const time of this.view.marks)
        ctx.fillRect(chart.valToPos(time, "x", true), bbox.top, devicePixelRatio, bbox.height);
    };
    return {
      width,
      height: HEIGHT * unit,
      padding: [0.4 * unit, 1.5 * unit, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: { x: { time: false }, y: { range } },
      axes: [
        { ...axis, size: 1.35 * unit, space: 3.5 * unit, values: timeTexts },
        {
          ...axis,
          size: 2.4 * unit,
          space: 1.3 * unit,
          values: (_, values) => values.map((value) => (curves.length > 0 ? numberText(value / this.unit[0]) : "")),
        },
      ],
      series: [
        {},
        ...curves.map(({ label, colour, style }): uPlot.Series => ({
          show: !this.hidden.has(label),
          stroke: colour,
          width: (style === "thick" ? 0.13 : 0.09) * unit,
          dash: style === "dashed" ? [0.35 * unit * devicePixelRatio, 0.25 * unit * devicePixelRatio] : [],
          points: {
            show: style === "dots",
            size: (style === "dots" ? 0.4 : 0.25) * unit,
            width: 0,
            fill: colour,
            filter: style === "dots" ? null : lonePoints,
          },
          ...(style === "dots" ? { paths: () => null } : {}),
        })),
      ],
      hooks: { drawAxes: [markTurns] },
    };
  }
}

/** Those with a gap on both sides, which a line would not show. */
function lonePoints(chart: uPlot, series: number): number[] {
  const values = Array.from<number | null | undefined>(chart.data[series] ?? []);
  const has = (position: number): boolean => typeof values[position] === "number";
  return values.flatMap((_, position) => (has(position) && !has(position - 1) && !has(position + 1) ? [position] : []));
}
