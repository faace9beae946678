// A set-up that is under way in the engine.

import { LONGEST_RUN } from "./address";
import type { Engine } from "./engine";
import { countText } from "./format";
import { secondsOf, type TimedChange } from "./frames";
import { bytesOf } from "./library";
import { at } from "./lists";
import { Network } from "./network";
import { Refusal, schemesOf, type SetUp } from "./setup";
import { Side } from "./side";
import { fromTheStart, type Knob, MOST_TURNS, type Target, withTurn } from "./turns";
import type { Value } from "./lesson";

const PACKETS_IN_A_PICTURE = 600;
const PACKETS_ON_A_LINK = 60;

export class Run {
  tick = 0;
  /** The flows of its group before it came, and with it. */
  crowd: { group: number; before: number; after: number } | null = null;
  /** The first that the engine has not been asked to simulate. */
  openTick = 0;
  // A heavy run is asked for little more than it can do, or a turn would wait for it to catch up.
  private stride = Infinity;

  private constructor(
    private readonly engine: Engine,
    readonly setUp: SetUp,
    readonly sides: Side[],
  ) {}

  /** Any earlier run of the engine is then over. */
  static async start(engine: Engine, setUp: SetUp): Promise<Run> {
    const networks = schemesOf(setUp).map((scheme) => new Network(setUp, scheme));
    const inputs = Object.entries(setUp.lesson.files).map(([path, base64]) => [path, bytesOf(base64)] as const);
    const shown = Math.min(PACKETS_ON_A_LINK, Math.ceil(PACKETS_IN_A_PICTURE / setUp.lesson.ports.length));
    const scenarios = networks.map((network) => network.scenario);
    const { nodes, frames } = await engine.start(scenarios, Object.fromEntries(inputs), shown);
    const sides = networks.map((network, side) => {
      network.follow(setUp.turns);
      return new Side(
        network,
        nodes,
        at(frames, side),
        side > 0 ? setUp.scheme.protocols.filter((_, group) => at(networks, 0).hasFlows(group)) : [],
      );
    });
    return new Run(engine, setUp, sides);
  }

  get first(): Side {
    return at(this.sides, 0);
  }

  get seconds(): number {
    return secondsOf(this.tick, this.setUp.lesson.tickDigits);
  }

  /** When a turn made now would act. */
  get openSeconds(): number {
    return secondsOf(this.openTick, this.setUp.lesson.tickDigits);
  }

  ticksIn(seconds: number): number {
    return Math.min(
      Math.round(Math.min(seconds, LONGEST_RUN) * 10 ** this.setUp.lesson.tickDigits),
      Number.MAX_SAFE_INTEGER,
    );
  }

  turn(knob: Knob, target: Target, value: Value): void {
    const turns = withTurn(this.setUp.turns, { tick: this.openTick, knob, target, value });
    if (turns.length > MOST_TURNS)
      throw new Refusal(`A run takes ${countText(MOST_TURNS)} turns of the knobs. Restart it to go on.`);
    this.setUp.turns = turns;
    for (const { network } of this.sides) network.follow(turns);
  }

  /** With the knobs as they stand, but from the start. A crowd is an event, and so is left out. */
  anew(): SetUp {
    const { setUp, crowd, openTick } = this;
    const turns = fromTheStart(setUp.turns, openTick);
    if (!crowd) return { ...setUp, turns };
    const others = turns.filter(({ knob, target }) => knob !== "flows" || target !== crowd.group);
    const isOwn = crowd.before === this.first.network.longFlows(crowd.group, -1);
    return {
      ...setUp,
      turns: isOwn ? others : [...others, { tick: 0, knob: "flows", target: crowd.group, value: crowd.before }],
    };
  }

  /** A heavy run gets only part of the way. Wait for one call before the next. */
  async advance(wanted: number): Promise<void> {
    const toTick = Math.min(wanted, this.tick + this.stride);
    // Tick 0 is simulated along with the first step.
    const due = this.setUp.turns.filter(({ tick }) => (tick > this.tick || this.tick === 0) && tick <= toTick);
    const changes = due.flatMap((turn) =>
      this.sides.flatMap(({ network }, side): TimedChange[] =>
        network.effects(turn).flatMap((effect) => effect.changes.map((change) => ({ tick: turn.tick, side, change }))),
      ),
    );
    this.openTick = Math.max(this.openTick, toTick + 1);
    const { tick, frames } = await this.engine.advance(toTick, this.setUp.lesson.tickDigits, changes);
    this.stride = tick < toTick ? tick - this.tick + 1 : 2 * this.stride;
    this.tick = tick;
    this.sides.forEach((side, position) => {
      side.take(at(frames, position));
    });
  }
}
