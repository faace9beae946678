// The box for a rate law, which shows a mistake where it is.

import { make } from "../dom";
import type { Mistake } from "../frames";
import type { Control } from "./controls";

const THESIS = "R * (1 + T/d * (alpha * (C - y) - beta * q/d) / C)";
const SHOWN_AROUND = 40;
const SYMBOLS =
  "R is the rate, C the link's capacity, y what arrives, q the queue in bits, T the time between updates, d the mean round trip.";

interface LawSpec {
  /** Undefined if no router here takes a law. */
  value: () => string | undefined;
  check: (law: string) => Promise<Mistake | null>;
  turn: (law: string) => string;
}

function pointing(law: string, { offset, cause }: Mistake): (Node | string)[] {
  // All before a mistake is ASCII, so the engine's bytes count as characters.
  const [wrong = " ", ...rest] = Array.from(law.slice(offset, offset + SHOWN_AROUND));
  const before = law.slice(Math.max(offset - SHOWN_AROUND, 0), offset);
  return [make("code", {}, before, make("mark", {}, wrong), rest.join("")), cause];
}

export function lawBox({ value, check, turn }: LawSpec): Control {
  const box = make("textarea", { rows: 2, spellcheck: false, autocapitalize: "off", ariaLabel: "Rate law" });
  const problem = make("p", { className: "problem", role: "alert" });
  const use = make("button", { type: "button" }, "Use this law");
  const undo = make("button", { type: "button" }, "Use RCP's own");
  const summary = make("summary", {}, "Write your own rate law");
  const element = make(
    "details",
    { className: "law" },
    summary,
    box,
    problem,
    make("p", { className: "quiet" }, SYMBOLS),
    use,
    " ",
    undo,
  );
  let shown: string | undefined | null = null;

  const say = (...parts: (Node | string)[]): void => {
    problem.replaceChildren(...parts);
    box.ariaInvalid = String(problem.textContent !== "");
  };
  /** Null if it has a mistake, or has been typed on since. */
  const checked = async (): Promise<string | null> => {
    const [typed, law] = [box.value, box.value.replace(/\s/g, " ").toWellFormed()];
    const mistake = await check(law);
    if (box.value !== typed) return null;
    say(...(mistake ? pointing(law, mistake) : []));
    return mistake ? null : law.trim();
  };
  const submit = async (): Promise<void> => {
    const law = await checked();
    if (law !== null) say(turn(law));
  };
  box.addEventListener("input", () => void checked());
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    void submit();
  });
  use.addEventListener("click", () => void submit());
  undo.addEventListener("click", () => {
    box.value = THESIS;
    say(turn(""));
  });

  return {
    element,
    refresh() {
      const law = value();
      if (law === shown) return;
      shown = law;
      element.hidden = law === undefined;
      box.value = law?.trim() ? law : THESIS;
      undo.disabled = !law;
      element.open ||= Boolean(law);
      summary.textContent = law ? "Your own rate law is in use" : "Write your own rate law";
    },
  };
}
