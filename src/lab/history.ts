// The latest samples and completed flows of a run, in room that is taken once.

import type { Completion, Frame } from "./frames";
import type { Scenario } from "./lesson";

const MOST_ROWS = 20_000;
const MOST_VALUES = 2_000_000;
const MOST_COMPLETIONS = 5000;
// A plot's width has so many slots of time, and shows each group's first few completions in each.
const SLOTS = 100;
const DOTS_IN_A_SLOT = 8;

/** Rows of numbers. When it is full, each new one takes the place of the oldest. */
class Rows {
  private readonly values: Float64Array;
  private added = 0;

  constructor(
    private readonly width: number,
    private readonly room: number,
  ) {
    this.values = new Float64Array(width * room);
  }

  get length(): number {
    return Math.min(this.added, this.room);
  }

  get hasOverflowed(): boolean {
    return this.added > this.room;
  }

  add(row: number[]): void {
    this.values.set(row, (this.added++ % this.room) * this.width);
  }

  all(): number[][] {
    return Array.from({ length: this.length }, (_, row) =>
      Array.from({ length: this.width }, (_, column) => this.get(row, column)),
    );
  }

  get(row: number, column: number): number {
    const isKept = row >= 0 && row < this.length && column >= 0;
    return isKept ? (this.values[((this.added - this.length + row) % this.room) * this.width + column] ?? NaN) : NaN;
  }
}

export class History {
  readonly columns: { module: string; name: string }[];
  /** It grows with each frame that brings something new. */
  version = 0;
  /** Whether `dots` has left any out. */
  hasThinned = false;
  private readonly positions: Map<string, number>;
  private readonly samples: Rows;
  private readonly completed = new Rows(4, MOST_COMPLETIONS);
  private readonly plotted: Rows;
  private readonly slots: { slot: number; dots: number }[] = [];

  constructor(
    scenario: Scenario,
    private readonly plotSeconds: number,
  ) {
    this.plotted = new Rows(4, SLOTS * DOTS_IN_A_SLOT * scenario.groups.length);
    this.columns = scenario.record.statistics.flatMap(({ modules, name }) =>
      modules.map((module) => ({ module, name })),
    );
    this.positions = new Map(this.columns.map(({ module, name }, position) => [`${module} ${name}`, position + 1]));
    const width = this.columns.length + 1;
    this.samples = new Rows(width, Math.min(MOST_ROWS, Math.floor(MOST_VALUES / width)));
  }

  get length(): number {
    return this.samples.length;
  }

  get hasForgotten(): boolean {
    return this.samples.hasOverflowed || this.completed.hasOverflowed;
  }

  add({ rows, done }: Frame): void {
    for (const { time, values } of rows) this.samples.add([time, ...values.map((value) => value ?? NaN)]);
    for (const completion of done) this.addCompletion(completion);
    this.version += rows.length + done.length;
  }

  time(row: number): number {
    return this.samples.get(row, 0);
  }

  /** Gives the value in a row, or NaN. */
  series(module: string, name: string): (row: number) => number {
    const column = this.positions.get(`${module} ${name}`) ?? -1;
    return (row) => this.samples.get(row, column);
  }

  /** The mean of those among the latest rows that have a value. */
  recent(series: (row: number) => number, rows = 1): number {
    const values = Array.from({ length: rows }, (_, back) => series(this.length - 1 - back)).filter(Number.isFinite);
    return values.reduce((total, value) => total + value, 0) / values.length;
  }

  /** The oldest first. */
  completions(): Completion[] {
    return this.completed.all() as Completion[];
  }

  /** Few enough to plot. */
  dots(): Completion[] {
    return this.plotted.all() as Completion[];
  }

  private addCompletion(completion: Completion): void {
    const [group, time] = completion;
    const [slot, last] = [Math.floor((SLOTS * time) / this.plotSeconds), this.slots[group]];
    const dots = last?.slot === slot ? last.dots + 1 : 1;
    this.slots[group] = { slot, dots };
    this.completed.add(completion);
    if (dots <= DOTS_IN_A_SLOT) this.plotted.add(completion);
    else this.hasThinned = true;
  }
}
