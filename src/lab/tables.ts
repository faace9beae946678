// The results so far, as tables.

import { make, setText, swatch } from "./dom";
import { countText, percentText, rateText, timeText } from "./format";
import { protocolLabel } from "./library";
import { at } from "./lists";
import { groupResults, linkResults } from "./results";
import type { Side } from "./side";

const MOST_LINKS = 6;

type Row = [name: (Node | string)[], ...cells: string[]];

function table(headings: string[], rows: Row[]): HTMLElement {
  const head = make("tr", {}, ...headings.map((text) => make("th", { scope: "col" }, text)));
  const body = rows.map(([name, ...cells]) =>
    make("tr", {}, make("th", { scope: "row" }, ...name), ...cells.map((text) => make("td", {}, text))),
  );
  return make("table", {}, make("thead", {}, head), make("tbody", {}, ...body));
}

/** The cells stay, so that a reader keeps their selection, and a screen reader its place. */
export function refill(shown: HTMLElement, tables: HTMLElement[]): void {
  const textsIn = (element: HTMLElement): (Node | null)[] =>
    [...element.querySelectorAll("tbody :is(th, td)")].map((cell) => cell.lastChild);
  const fresh = tables.flatMap(textsIn);
  textsIn(shown).forEach((text, position) => {
    if (text) setText(text, fresh[position]?.textContent ?? "");
  });
}

export function resultTables(sides: Side[], seconds: number): HTMLElement[] {
  const groups = table(
    ["Flows", "Throughput", "Mean delay in queues", "Finished", "Mean time to finish"],
    sides.flatMap((side) =>
      side.colours.map((colour, group): Row => {
        const { throughput, meanQueueingDelay, flowsCompleted, afct } = groupResults(side, group, seconds);
        const name = [
          swatch(colour, "dots"),
          `${side.groupName(group)}, ${protocolLabel(at(side.network.scheme.protocols, group))}`,
        ];
        return [name, rateText(throughput), timeText(meanQueueingDelay), countText(flowsCompleted), timeText(afct)];
      }),
    ),
  );
  const { ports } = at(sides, 0).network.lesson;
  const links = table(
    [
      ports.length > MOST_LINKS ? "Busiest links" : "Link",
      "Utilization",
      "Mean delay in its queue",
      "Longest queue",
      "Dropped",
    ],
    sides.flatMap((side) => {
      const busiest = ports.toSorted(
        (one, other) => (side.link(other.link).utilization ?? 0) - (side.link(one.link).utilization ?? 0),
      );
      return (ports.length > MOST_LINKS ? busiest.slice(0, MOST_LINKS) : ports).map((port): Row => {
        const { utilization, meanQueueingDelay, maxQueue, lossProbability } = linkResults(side, port.link);
        const name = [side.portName(port) + (sides.length > 1 ? `, ${side.title}` : "")];
        return [
          name,
          percentText(utilization),
          timeText(meanQueueingDelay),
          countText(maxQueue),
          percentText(lossProbability),
        ];
      });
    }),
  );
  return [groups, links];
}
