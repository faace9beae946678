// The knobs that act during a run: what values they take, and what a turn of one does to a network.

import { countText, rateText } from "./format";
import type { Address, Change, Command, Port, Value } from "./lesson";
import { at } from "./lists";
import type { Network } from "./network";

export const KNOBS = ["flows", "rate", "buffer", "alpha", "beta", "law"] as const;
export type Knob = (typeof KNOBS)[number];
/** For flows a group. For the others a position among the lesson's ports, or all of them. */
export type Target = number | "all";

export interface Turn {
  tick: number;
  knob: Knob;
  target: Target;
  value: Value;
}

/** One thing said twice: to the engine, and as a script's command. */
export interface Effect {
  changes: Change[];
  command: Command;
}

export const MOST_TURNS = 2000;
const LONGEST_LAW = 2000;

interface Range {
  what: string;
  least: number;
  most: number;
  isWhole?: boolean;
  text?: (value: number) => string;
}

export function rangeOf(knob: Exclude<Knob, "law">, network: Network): Range {
  return {
    flows: { what: "The number of flows", least: 0, most: 10_000, isWhole: true },
    rate: { what: "The link's rate", least: 1000, most: network.fastestRate, text: rateText },
    buffer: { what: "The buffer, in packets,", least: 1, most: 100_000, isWhole: true },
    alpha: { what: "α", least: 0, most: 10 },
    beta: { what: "β", least: 0, most: 100 },
  }[knob];
}

/** Why the knob cannot take the value, or nothing. Only the engine can judge a law in full. */
export function problemWith(knob: Knob, value: Value, network: Network): string {
  if (knob === "law")
    return String(value).length > LONGEST_LAW ? `A law has at most ${countText(LONGEST_LAW)} characters.` : "";
  const { what, least, most, isWhole = false, text = countText } = rangeOf(knob, network);
  const fits = typeof value === "number" && value >= least && value <= most && (!isWhole || Number.isInteger(value));
  return fits ? "" : `${what} must be a ${isWhole ? "whole " : ""}number from ${text(least)} to ${text(most)}.`;
}

/** Those of the target that have the knob. */
export function portsFor(knob: Knob, target: Target, network: Network): Port[] {
  const ports = network.lesson.ports;
  return (target === "all" ? ports : [at(ports, target)]).filter((port) => {
    if (knob === "rate") return port.rate !== null;
    if (knob === "buffer") return !port.isAtHost;
    const queue = network.link(port.link).queue?.parameters;
    return (
      queue?.rateLaw !== undefined && (knob !== "law" || (!queue.integerArithmetic && queue.knownCapacity !== "none"))
    );
  });
}

export function effectsOf({ knob, target, value }: Turn, time: number, network: Network): Effect[] {
  const effect = (address: Address, name: string, to: Value, unit: string, where: Partial<Change>[]): Effect => ({
    changes: where.map((place) => ({ time, name, value: to, ...place })),
    command: { time, address, name, text: `${to}${unit}` },
  });
  if (knob === "flows") {
    const group = Number(target);
    return [effect(at(network.lesson.groups, group).address, "numFlows", value, "", [{ group }])];
  }
  return portsFor(knob, target, network).flatMap(({ link, queue, rate }) => {
    if (knob === "rate" && rate) {
      const { changes, command } = effect(
        rate.address,
        "datarate",
        value,
        "bps",
        rate.links.map((each) => ({ link: each })),
      );
      return [{ changes, command: { ...command, name: rate.name } }];
    }
    const own = effect(queue, { buffer: "packetCapacity", law: "rateLaw" }[knob as string] ?? knob, value, "", [
      { link },
    ]);
    // A limit in bytes would hold as well.
    return knob === "buffer" ? [own, effect(queue, "dataCapacity", -1, "b", [{ link }])] : [own];
  });
}

/** Whether the later turn leaves nothing of the earlier. */
const undoes = (later: Turn, earlier: Turn): boolean =>
  later.knob === earlier.knob && (later.target === "all" || later.target === earlier.target);

export function withTurn(turns: Turn[], turn: Turn): Turn[] {
  const kept = turns.filter((other) => other.tick !== turn.tick || !undoes(turn, other));
  return [...kept, turn].sort((one, other) => one.tick - other.tick);
}

/** Each knob as it stands at a tick, but from the very start. */
export function fromTheStart(turns: Turn[], tick: number): Turn[] {
  return turns
    .filter((turn) => turn.tick <= tick)
    .reduce<Turn[]>((kept, turn) => withTurn(kept, { ...turn, tick: 0 }), []);
}
