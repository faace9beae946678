// The buttons that play a run, its clock, and the caption of the moment.

import { byId, setText } from "./dom";
import { numberText, percentText, timeUnit } from "./format";
import type { Player } from "./player";
import type { Run } from "./run";
import { isUntouched } from "./setup";

// Below this share of its pace, a run is called heavy.
const SLOW = 0.85;

export function attachTransport(
  player: Player,
  actions: { toggle: () => void; restart: () => void; reset: () => void },
): void {
  const step = (): void => {
    player.step();
  };
  for (const [id, action] of Object.entries({
    play: actions.toggle,
    step,
    restart: actions.restart,
    reset: actions.reset,
  })) {
    byId(id).addEventListener("click", action);
  }
  const speed = byId("speed", HTMLSelectElement);
  speed.addEventListener("change", () => {
    player.speed = Number(speed.value);
  });
  addEventListener("keydown", (event) => {
    const action = { p: actions.toggle, ".": step, r: actions.restart }[event.key];
    const isTyping =
      event.target instanceof Element && event.target.matches("textarea, select, input:not([type=range])");
    if (action && !isTyping && !event.ctrlKey && !event.metaKey && !event.altKey) action();
  });
}

/** Each lesson has a pace of its own. */
export function resetSpeed(player: Player): void {
  player.speed = 1;
  byId("speed", HTMLSelectElement).value = "1";
}

export function showTransport(player: Player, { seconds, setUp }: Run): void {
  const { lesson } = setUp;
  const [size, unit] = timeUnit(lesson.seconds);
  const clock = byId("clock");
  setText(clock, `${(seconds / size).toFixed(lesson.seconds / size < 10 ? 3 : 2)} ${unit}`);
  setText(byId("play"), player.isPlaying ? "Pause" : player.isAtEnd ? "Play on" : "Play");

  const { caption = "" } = lesson.steps.findLast((step) => step.start <= seconds) ?? {};
  const isTold = isUntouched({
    ...setUp,
    turns: setUp.turns.filter(({ tick }) => tick / 10 ** lesson.tickDigits <= seconds),
  });
  const element = byId("caption");
  element.hidden = lesson.steps.every((step) => !step.caption);
  element.classList.toggle("aside", !isTold);
  setText(element, isTold || !caption ? caption : `Without your changes: ${caption}`);

  const isHeavy = player.isPlaying && player.keptPace < SLOW;
  byId("heavy").hidden = !isHeavy;
  if (isHeavy)
    setText(
      byId("kept"),
      player.keptPace < 0.1
        ? `1/${numberText(Number((1 / player.keptPace).toPrecision(1)))}`
        : percentText(Math.round(10 * player.keptPace) / 10),
    );
}
