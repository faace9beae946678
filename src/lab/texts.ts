// A lesson's own words: what to watch, and its tasks.

import { byId, make } from "./dom";
import { timeText } from "./format";
import type { Lesson, Task } from "./lesson";
import { library } from "./library";

function taskCard(lesson: Lesson, { ask, answer, setUp }: Task, open: (address: string) => void): HTMLElement {
  const href = `#lesson=${encodeURIComponent(lesson.name)}&${setUp}`;
  const link = make("a", { href }, "Show me");
  // The address may be this one already, and the browser would then do nothing.
  link.addEventListener("click", () => {
    if (location.hash === link.hash) open(href);
  });
  return make(
    "div",
    {},
    make("p", {}, ask),
    make("details", {}, make("summary", {}, "Answer"), make("p", {}, answer, " ", link)),
  );
}

export function showTexts(lesson: Lesson, open: (address: string) => void): void {
  document.title = `${lesson.title} – rcpsim lab`;
  byId("lessons", HTMLSelectElement).value = lesson.name;
  byId("title").textContent = lesson.title;
  byId("watch").textContent = lesson.watch;
  byId("warmup").textContent =
    lesson.warmup > 0
      ? `These include the first ${timeText(lesson.warmup)}, which the study itself leaves out as its warm-up.`
      : "";
  const following = library.lessons[library.lessons.findIndex(({ name }) => name === lesson.name) + 1];
  const next = byId("next", HTMLAnchorElement);
  next.hidden = !following;
  next.href = `#lesson=${encodeURIComponent(following?.name ?? "")}`;

  const cards = lesson.tasks.map((task) => taskCard(lesson, task, open));
  const tabs = cards.map((_, position) => make("button", { type: "button" }, `Task ${position + 1}`));
  const choose = (chosen: number): void => {
    cards.forEach((card, position) => (card.hidden = position !== chosen));
    tabs.forEach((tab, position) => (tab.ariaPressed = String(position === chosen)));
  };
  tabs.forEach((tab, position) => {
    tab.addEventListener("click", () => {
      choose(position);
    });
  });
  choose(0);
  byId("tasks").replaceChildren(make("div", { className: "tabs" }, ...tabs), ...cards);
  byId("tasks").hidden = cards.length === 0;
}
