// The latest samples and completed flows of a run, in room that is taken once.

import type { Completion, Frame } from "./frames";
import type { Scenario } from "./lesson";

const MOST_ROWS = 20_000;
const MOST_VALUES = 2_000_000;
const MOST_COMPLETIONS = 5000;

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

  add(row: number[]): void {
    this.values.set(row, (this.added++ % this.room) * this.width);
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
  private readonly positions: Map<string, number>;
  private readonly samples: Rows;
  private readonly completed = new Rows(4, MOST_COMPLETIONS);

  constructor(scenario: Scenario) {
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

  add({ rows, done }: Frame): void {
    for (const { time, values } of rows) this.samples.add([time, ...values.map((value) => value ?? NaN)]);
    for (const completion of done) this.completed.add(completion);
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

  /** The latest so many, the oldest first. */
  completions(most = Infinity): Completion[] {
    const { length } = this.completed;
    const count = Math.min(most, length);
    return Array.from(
      { length: count },
      (_, row) => [0, 1, 2, 3].map((column) => this.completed.get(length - count + row, column)) as Completion,
    );
  }
}
