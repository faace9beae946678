// The knobs that act during a run.

import { make, swatch } from "../dom";
import { rateUnit, timeText } from "../format";
import type { Mistake } from "../frames";
import type { Value } from "../lesson";
import { at } from "../lists";
import type { Run } from "../run";
import { type Knob, portsFor, rangeOf, type Target } from "../turns";
import { type Control, dial, evenStops, growingStops, menu } from "./controls";
import { crowdButton } from "./crowd";
import { lawBox } from "./law";
import { MOST_ALPHA, MOST_BETA, stableRegion } from "./region";

export interface Hands {
  /** Returns why it cannot be, or nothing. */
  turn: (knob: Knob, target: Target, value: Value) => string;
  checkLaw: (law: string) => Promise<Mistake | null>;
  chooseLink: (target: Target) => void;
}

/** Where a Chain's links differ in their rate, the slowest is the one that matters. */
export function usualTarget({ first: { network } }: Run): Target {
  const rates = network.lesson.ports.map(({ link }) => Number(network.link(link).parameters.datarate));
  return network.isChain && new Set(rates).size > 1 ? rates.indexOf(Math.min(...rates)) : "all";
}

function flowsDial(run: Run, hands: Hands, group: number): Control {
  const side = run.first;
  const { startTime, stopTime } = at(side.network.scenario.groups, group).module.parameters;
  const control = dial({
    label: side.colours.length > 1 ? side.groupName(group) : "Long-lived flows",
    sign: swatch(at(side.colours, group), "dots"),
    stops: [...evenStops(20, 1), ...growingStops(21, Math.max(100, 4 * side.network.longFlows(group, -1)))],
    unit: [1, side.colours.length > 1 ? "long flows" : ""],
    value: () => side.network.longFlows(group, run.openSeconds),
    turn: (value) => hands.turn("flows", group, value),
  });
  const when = [
    Number(startTime) > 0 && `from ${timeText(Number(startTime))}`,
    Number(stopTime) >= 0 && `until ${timeText(Number(stopTime))}`,
  ];
  control.element.firstElementChild?.append(
    " ",
    make("span", { className: "quiet when" }, when.filter(Boolean).join(" ")),
  );
  return control;
}

function linkControls(run: Run, hands: Hands, target: Target): Control[] {
  const { network } = run.first;
  /** Of the links that have the knob, on the first side that has any. */
  const readAll = (knob: Knob, name: string): (Value | undefined)[] =>
    run.sides
      .map((side) =>
        portsFor(knob, target, side.network).map(({ link }) => side.network.linkValue(link, name, run.openSeconds)),
      )
      .find((values) => values.length > 0) ?? [];
  const read = (knob: Knob, name: string): Value | undefined => readAll(knob, name)[0];
  const common = (values: (Value | undefined)[]): number | undefined =>
    new Set(values).size > 1 ? NaN : (values[0] as number | undefined);
  const numberDial = (knob: Knob, label: string, name: string, stops: number[], unit?: [number, string]): Control =>
    dial({
      label,
      stops,
      unit,
      value: () => common(readAll(knob, name)),
      turn: (value) => hands.turn(knob, target, value),
    });
  const rates = portsFor("rate", target, network).map(({ link }) => Number(network.link(link).parameters.datarate));
  const rate = Math.min(...rates, network.fastestRate);
  const buffers = (time: number): number[] =>
    portsFor("buffer", target, network).map((port) => network.buffer(port, time));
  const firstBuffer = buffers(-1)[0] ?? 0;
  const gains = () => {
    const [alpha, beta] = [read("alpha", "alpha"), read("beta", "beta")];
    return alpha === undefined
      ? undefined
      : { alpha: Number(alpha), beta: Number(beta), hasOwnLaw: Boolean(read("law", "rateLaw")) };
  };
  return [
    numberDial(
      "rate",
      "Link rate",
      "datarate",
      growingStops(Math.max(rate / 10, 1000), Math.min(rate * 100, rangeOf("rate", network).most)),
      rateUnit(rate),
    ),
    dial({
      label: "Buffer",
      stops: growingStops(
        1,
        Math.min(Math.max(1000, firstBuffer < Infinity ? 10 * firstBuffer : 0), rangeOf("buffer", network).most),
      ),
      unit: [1, "packets"],
      value: () => common(buffers(run.openSeconds)),
      turn: (value) => hands.turn("buffer", target, value),
    }),
    numberDial("alpha", "α, gain on spare capacity", "alpha", evenStops(MOST_ALPHA, 0.05)),
    numberDial("beta", "β, gain on the queue", "beta", evenStops(MOST_BETA, 0.05)),
    stableRegion(gains, (alpha, beta) => {
      hands.turn("alpha", target, alpha);
      hands.turn("beta", target, beta);
    }),
    lawBox({
      value: () => read("law", "rateLaw") as string | undefined,
      check: hands.checkLaw,
      turn: (law) => hands.turn("law", target, law),
    }),
  ];
}

export function liveKnobs(run: Run, hands: Hands, target: Target): Control {
  const side = run.first;
  const { ports } = side.network.lesson;
  const every = side.colours.map((_, group) => group);
  // A group of short flows has no number to turn, unless there is no other.
  const long = every.filter((group) => side.network.everHasLongFlows(group) || !side.network.hasShortFlows(group));
  const ofFlows = [
    ...(long.length > 0 ? long : every).map((group) => flowsDial(run, hands, group)),
    crowdButton(run, (group, flows) => hands.turn("flows", group, flows)),
  ];
  const ofLinks = linkControls(run, hands, target);
  const links = [
    { value: "all", label: "All links" },
    ...ports.map((port, position) => ({ value: String(position), label: side.portName(port) })),
  ];
  const chooser = menu("Knobs act on", links, String(target), (value) => {
    hands.chooseLink(value === "all" ? value : Number(value));
  });
  chooser.hidden = ports.length === 1;
  const elements = (controls: Control[]): HTMLElement[] => controls.map((control) => control.element);
  return {
    element: make("div", {}, ...elements(ofFlows), chooser, ...elements(ofLinks)),
    refresh() {
      for (const control of [...ofFlows, ...ofLinks]) control.refresh();
    },
  };
}
