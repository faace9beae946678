// A slider with a box for an exact value, and a list to choose from.

import { make, setText } from "../dom";

/** Part of the panel. It shows the run's present state when it is asked to. */
export interface Control {
  element: HTMLElement;
  refresh(): void;
}

export interface DialSpec {
  label: string;
  /** Before the label. */
  sign?: HTMLElement;
  /** Where the slider can stand. */
  stops: number[];
  /** The box counts in this unit. */
  unit?: [size: number, name: string];
  /** NaN if the links differ in it, and undefined if the knob does not apply. */
  value: () => number | undefined;
  /** Returns why it cannot be, or nothing. */
  turn: (value: number) => string;
}

export interface Choice {
  value: string;
  label: string;
  isDisabled?: boolean;
}

// A drag would otherwise write a line of the script for each pixel.
const DRAG_EVERY_MS = 120;

export const evenStops = (last: number, step: number): number[] =>
  Array.from({ length: Math.round(last / step) + 1 }, (_, position) => Number((position * step).toPrecision(6)));

/** Round numbers that grow by about a third each. */
export function growingStops(least: number, most: number): number[] {
  const decades = Array.from({ length: 14 }, (_, power) => 10 ** power);
  const round = decades.flatMap((decade) =>
    [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8].map((digits) => Math.round(digits * decade)),
  );
  return [...new Set(round)].filter((value) => value >= least && value <= most);
}

export function dial({ label, sign, stops, unit = [1, ""], value, turn }: DialSpec): Control {
  const slider = make("input", { type: "range", min: "0", max: String(stops.length - 1), ariaLabel: label });
  const box = make("input", { type: "number", step: "any", ariaLabel: `${label}, exact value` });
  const problem = make("p", { className: "problem", role: "alert" });
  const name = make("span", { className: "name" }, ...(sign ? [sign] : []), label);
  const element = make(
    "div",
    { className: "dial" },
    name,
    make("span", { className: "amount" }, box, unit[1]),
    slider,
    problem,
  );
  let shown: number | undefined | null = null;
  let dragTimer = 0;

  const show = (amount: number): void => {
    box.value = Number.isFinite(amount) ? String(Number((amount / unit[0]).toPrecision(6))) : "";
    box.placeholder = amount === Infinity ? "∞" : Number.isNaN(amount) ? "varies" : "";
    slider.ariaValueText = `${box.value || box.placeholder} ${unit[1]}`.trim();
  };
  const say = (message: string): void => {
    setText(problem, message);
    box.ariaInvalid = String(message !== "");
  };
  const set = (amount: number): void => {
    clearTimeout(dragTimer);
    dragTimer = 0;
    say(turn(amount));
  };
  const dragged = (): number => stops[slider.valueAsNumber] ?? NaN;
  slider.addEventListener("input", () => {
    show(dragged());
    dragTimer ||= window.setTimeout(() => {
      set(dragged());
    }, DRAG_EVERY_MS);
  });
  slider.addEventListener("change", () => {
    if (dragTimer) set(dragged());
  });
  box.addEventListener("change", () => {
    set(Number((box.valueAsNumber * unit[0]).toPrecision(12)));
  });

  return {
    element,
    refresh() {
      const amount = value();
      if (Object.is(amount, shown) || dragTimer) return;
      shown = amount;
      element.hidden = amount === undefined;
      if (amount === undefined) return;
      const above = stops.findIndex((stop) => stop >= amount);
      slider.valueAsNumber = Number.isNaN(amount) ? stops.length / 2 : above < 0 ? stops.length - 1 : above;
      show(amount);
      say("");
    },
  };
}

export function menu(label: string, choices: Choice[], chosen: string, choose: (value: string) => void): HTMLElement {
  const options = choices.map(({ value, label: text, isDisabled = false }) =>
    make("option", { value, disabled: isDisabled }, text),
  );
  const select = make("select", { ariaLabel: label }, ...options);
  select.value = chosen;
  select.addEventListener("change", () => {
    choose(select.value);
  });
  return make("label", { className: "menu" }, make("span", { className: "name" }, label), select);
}
