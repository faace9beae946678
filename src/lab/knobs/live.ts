// The knobs that act during a run.

import { make, setText, swatch } from "../dom";
import { rateUnit, timeText } from "../format";
import type { Mistake } from "../frames";
import type { Port, Value } from "../lesson";
import { at } from "../lists";
import type { Run } from "../run";
import { type Knob, portsFor, rangeOf, type Target } from "../turns";
import { type Control, dial, evenStops, growingStops, menu } from "./controls";
import { lawBox } from "./law";
import { MOST_ALPHA, MOST_BETA, stableRegion } from "./region";

const SMALLEST_CROWD = 10;
const CROWD_FACTOR = 5;

export interface Hands {
  /** Returns why it cannot be, or nothing. */
  turn: (knob: Knob, target: Target, value: Value) => string;
  checkLaw: (law: string) => Promise<Mistake | null>;
  chooseLink: (target: Target) => void;
}

/** Where the links differ in their rate, the slowest is the one that matters. */
export function usualTarget({ first: { network } }: Run): Target {
  const rates = network.lesson.ports.map(({ link }) => Number(network.link(link).parameters.datarate));
  return new Set(rates).size > 1 ? rates.indexOf(Math.min(...rates)) : "all";
}

function crowdButton(run: Run, hands: Hands): Control {
  const { network, colours } = run.first;
  const group = Math.max(
    0,
    colours.findIndex((_, each) => network.longFlows(each, -1) > 0),
  );
  const flows = (): number => network.longFlows(group, run.openSeconds);
  const size = (): number => Math.max(SMALLEST_CROWD, CROWD_FACTOR * flows());
  let crowd: { before: number; after: number } | null = null;
  const button = make("button", { type: "button" });
  const problem = make("p", { className: "problem", role: "alert" });
  button.addEventListener("click", () => {
    const wanted = crowd?.before ?? flows() + size();
    crowd = crowd ? null : { before: flows(), after: wanted };
    setText(problem, hands.turn("flows", group, wanted));
  });
  return {
    element: make("div", { className: "crowd" }, button, problem),
    refresh() {
      if (crowd?.after !== flows()) crowd = null;
      setText(button, crowd ? "Send the crowd away" : `Send in a sudden crowd of ${size()}`);
    },
  };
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
  /** Of the first link that has the knob, on either side. */
  const read = (knob: Knob, name: string): Value | undefined =>
    run.sides.flatMap((side) =>
      portsFor(knob, target, side.network)
        .slice(0, 1)
        .map(({ link }) => side.network.linkValue(link, name, run.openSeconds)),
    )[0];
  const numberDial = (knob: Knob, label: string, name: string, stops: number[], unit?: [number, string]): Control =>
    dial({
      label,
      stops,
      unit,
      value: () => read(knob, name) as number | undefined,
      turn: (value) => hands.turn(knob, target, value),
    });
  const rate = Number(network.link(at(network.lesson.ports, target === "all" ? 0 : target).link).parameters.datarate);
  const buffered: Port | undefined = portsFor("buffer", target, network)[0];
  const firstBuffer = buffered ? network.buffer(buffered, -1) : 0;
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
      value: () => buffered && network.buffer(buffered, run.openSeconds),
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
  const ofFlows = [...side.colours.map((_, group) => flowsDial(run, hands, group)), crowdButton(run, hands)];
  const ofLinks = linkControls(run, hands, target);
  const links = [
    { value: "all", label: "All links" },
    ...ports.map((port, position) => ({ value: String(position), label: side.portName(port) })),
  ];
  const chooser = menu("Turn the knobs of", links, String(target), (value) => {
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
