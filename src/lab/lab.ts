// Joins the parts of the page: a set-up comes from the address or the knobs, runs, and is shown.

import { addressOf, lessonIn, setUpAt } from "./address";
import { byId, setText } from "./dom";
import type { Engine } from "./engine";
import type { Control } from "./knobs/controls";
import { liveKnobs, usualTarget } from "./knobs/live";
import { restartingKnobs } from "./knobs/restarting";
import type { Lesson, Value } from "./lesson";
import { at } from "./lists";
import { Player } from "./player";
import { Run } from "./run";
import { ownSetUp, Refusal, type SetUp } from "./setup";
import { Stage } from "./stage";
import { showTexts } from "./texts";
import { attachTransport, resetSpeed, showTransport } from "./transport";
import { type Knob, problemWith, type Target } from "./turns";

// Safari refuses a page that rewrites its address too often.
const ADDRESS_AFTER_MS = 350;

export function tell(message: string, staysInSight = false): void {
  byId("message").classList.toggle("urgent", staysInSight);
  setText(byId("message"), message);
  byId("message").hidden = !message;
}

export const causeOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export class Lab {
  run: Run | null = null;
  private readonly player = new Player(
    () => {
      this.draw();
    },
    (error) => {
      this.fail(error);
    },
  );
  private lesson: Lesson | null = null;
  private stage: Stage | null = null;
  private knobs: Control | null = null;
  private target: Target = "all";
  private hasFailed = false;
  /** What the engine is setting up, if anything. */
  private starting: { setUp: SetUp; plays: boolean } | null = null;
  private addressTimer = 0;

  constructor(private readonly engine: Engine) {
    attachTransport(this.player, {
      toggle: () => {
        if (this.hasFailed) this.restart({});
        else this.player.setPlaying(!this.player.isPlaying);
      },
      restart: () => {
        this.restart({});
      },
      reset: () => {
        if (!this.run) return;
        this.target = usualTarget(this.run);
        this.restart(ownSetUp(this.run.setUp.lesson));
      },
    });
    addEventListener("resize", () => {
      this.draw();
    });
  }

  async open(address: string): Promise<void> {
    clearTimeout(this.addressTimer);
    const plays = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    try {
      const setUp = setUpAt(address);
      for (const { knob, value } of setUp.turns) {
        const mistake = knob === "law" && (await this.engine.checkLaw(String(value)));
        if (mistake) throw new Refusal(`Its ${mistake.cause}.`);
      }
      await this.start(setUp, plays, "");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await this.start(
        ownSetUp(lessonIn(address)),
        plays,
        `This address cannot be used, so the lesson starts as it is written. ${error.message}`,
      );
    }
  }

  /** Returns the whole address. */
  writeAddress(): string {
    clearTimeout(this.addressTimer);
    if (this.run) history.replaceState(null, "", addressOf(this.run.setUp));
    return location.href;
  }

  private restart(change: Partial<SetUp>): void {
    const setUp = this.starting?.setUp ?? this.run?.anew();
    const plays = this.starting?.plays ?? (this.player.isPlaying || this.player.isAtEnd || this.hasFailed);
    if (setUp) void this.start({ ...setUp, ...change }, plays, "").then(() => this.writeAddress());
  }

  private async start(setUp: SetUp, plays: boolean, message: string): Promise<void> {
    const starting = (this.starting = { setUp, plays });
    this.player.follow(null);
    try {
      const run = await Run.start(this.engine, setUp);
      if (starting !== this.starting) return;
      if (setUp.lesson !== this.lesson) {
        [this.lesson, this.target] = [setUp.lesson, usualTarget(run)];
        showTexts(setUp.lesson, (address) => void this.open(address));
        resetSpeed(this.player);
      }
      this.stage?.destroy();
      [this.run, this.stage, this.hasFailed] = [run, new Stage(run), false];
      this.showKnobs(run);
      tell(message);
      byId("lab").hidden = false;
      this.player.follow(run);
      this.player.setPlaying(plays);
    } catch (error) {
      if (starting === this.starting) this.fail(error);
    } finally {
      if (starting === this.starting) this.starting = null;
    }
  }

  private fail(error: unknown): void {
    this.hasFailed = true;
    this.player.follow(null);
    this.player.setPlaying(false);
    const cause = causeOf(error).replace(/\.$/, "");
    const advice = cause.includes("rateLaw")
      ? "Mend the law or use RCP's own, and it starts again"
      : "Change a knob to start again, or reset the lesson";
    tell(`The run has stopped: ${cause}. ${advice}.`, true);
  }

  private turn(knob: Knob, target: Target, value: Value): string {
    const { run } = this;
    const problem = run ? problemWith(knob, value, run.first.network) : "";
    if (!run || problem) return problem;
    try {
      run.turn(knob, target, value);
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      throw error;
    }
    clearTimeout(this.addressTimer);
    this.addressTimer = window.setTimeout(() => this.writeAddress(), ADDRESS_AFTER_MS);
    if (this.hasFailed) this.restart({});
    else this.draw();
    return "";
  }

  private showKnobs(run: Run): void {
    const focused = document.activeElement?.closest("#knobs select, #knobs input, #knobs textarea");
    const chooseLink = (target: Target): void => {
      this.target = target;
      this.showKnobs(run);
      this.draw();
    };
    const hands = { turn: this.turn.bind(this), checkLaw: (law: string) => this.engine.checkLaw(law), chooseLink };
    const wasOpen = [...byId("knobs").querySelectorAll("details")].map((part) => part.open);
    this.knobs = liveKnobs(run, hands, this.target);
    this.knobs.refresh();
    byId("live").replaceChildren(this.knobs.element);
    byId("restarting").replaceChildren(...restartingKnobs(run, this.target, this.restart.bind(this)));
    // The controls are new, but a keyboard's place among them must stay.
    byId("knobs")
      .querySelectorAll("details")
      .forEach((part, position) => (part.open ||= wasOpen[position] ?? false));
    const controls = [...byId("knobs").querySelectorAll<HTMLElement>("select, input, textarea")];
    controls.find((control) => focused && control.ariaLabel === focused.ariaLabel)?.focus({ preventScroll: true });
  }

  private draw(): void {
    const { run, player, target } = this;
    if (!run) return;
    this.stage?.draw(player.isPlaying ? player.pace : 0, target === "all" ? null : at(run.setUp.lesson.ports, target));
    this.knobs?.refresh();
    showTransport(player, run);
  }
}
