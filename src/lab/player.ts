// Moves a run along with the real clock.

import { LONGEST_RUN } from "./address";
import { at } from "./lists";
import type { Run } from "./run";

// After a hidden tab or a stall, the run goes on from where it was.
const LONGEST_GAP = 0.25;
const STEP_SECONDS = 0.25;
const PACE_MEMORY = 1;

export class Player {
  isPlaying = false;
  /** Times the lesson's own pace. */
  speed = 1;
  /** The share of the pace asked for that the engine has lately kept. */
  keptPace = 1;
  private run: Run | null = null;
  private owedTicks = 0;
  private isBusy = false;
  private lastFrame = performance.now();

  constructor(
    private readonly onChange: () => void,
    private readonly onFailure: (error: unknown) => void,
  ) {
    requestAnimationFrame(this.frame);
  }

  /** Null stops it. */
  follow(run: Run | null): void {
    this.run = run;
    this.owedTicks = 0;
    this.keptPace = 1;
  }

  get isAtEnd(): boolean {
    return (
      this.run !== null &&
      !this.run.setUp.lesson.isEndless &&
      this.run.tick === this.run.ticksIn(this.run.setUp.lesson.seconds)
    );
  }

  /** Simulated seconds in each real one. */
  get pace(): number {
    if (!this.run) return 0;
    const { seconds, setUp } = this.run;
    return (
      this.speed * (setUp.lesson.steps.findLast((step) => step.start <= seconds) ?? at(setUp.lesson.steps, 0)).speed
    );
  }

  setPlaying(isPlaying: boolean): void {
    this.isPlaying = isPlaying;
    this.owedTicks = 0;
    this.onChange();
  }

  step(): void {
    const owed = this.isPlaying ? 0 : this.owedTicks;
    this.setPlaying(false);
    this.owedTicks = owed + Math.max(1, Math.round(this.ticksFor(STEP_SECONDS)));
  }

  private ticksFor(realSeconds: number): number {
    return realSeconds * this.pace * 10 ** (this.run?.setUp.lesson.tickDigits ?? 0);
  }

  private readonly frame = (now: number): void => {
    requestAnimationFrame(this.frame);
    if (this.isPlaying) {
      const owed = this.owedTicks + this.ticksFor(Math.max(now - this.lastFrame, 0) / 1000);
      this.owedTicks = Math.min(owed, Math.max(this.ticksFor(LONGEST_GAP), 1));
    }
    this.lastFrame = now;
    if (this.run && !this.isBusy && this.owedTicks >= 1) void this.advance(this.run);
  };

  private async advance(run: Run): Promise<void> {
    const { seconds, isEndless } = run.setUp.lesson;
    const end = run.ticksIn(!isEndless && run.tick < run.ticksIn(seconds) ? seconds : LONGEST_RUN);
    const [from, to] = [run.tick, Math.min(run.tick + Math.floor(this.owedTicks), end)];
    const askedSeconds = (to - from) / this.ticksFor(1);
    this.owedTicks %= 1;
    this.isBusy = true;
    try {
      await run.advance(to);
      if (run !== this.run) return;
      if (to > from)
        this.keptPace += ((run.tick - from) / (to - from) - this.keptPace) * Math.min(askedSeconds / PACE_MEMORY, 1);
      if (run.tick === end) this.setPlaying(false);
      else this.onChange();
    } catch (error) {
      if (run === this.run) this.onFailure(error);
    } finally {
      this.isBusy = false;
    }
  }
}
