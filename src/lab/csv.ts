// A run's data as CSV. docs/how-to/lab.md explains the columns.

import { CONFIGS } from "./ini";
import { at } from "./lists";
import { groupResults, linkResults } from "./results";
import type { Run } from "./run";
import type { Side } from "./side";

type Row = [kind: string, module: string, name: string, time: number, value: number];

function rowsOf(side: Side, now: number): Row[] {
  const { history, network } = side;
  const groupPath = (group: number): string => at(network.scenario.groups, group).module.path;
  const scalars = (module: string, results: Record<string, number>): Row[] =>
    Object.entries(results).map(([name, value]) => ["scalar", module, name, now, value]);
  return [
    ...network.scenario.groups.flatMap((_, group) => scalars(groupPath(group), groupResults(side, group, now))),
    ...network.lesson.ports.flatMap(({ link }) => scalars(network.link(link).module ?? "", linkResults(side, link))),
    ...history.completions().flatMap(([group, time, packets, seconds]): Row[] => [
      ["flow", groupPath(group), "completionTime", time, seconds],
      ["flow", groupPath(group), "size", time, packets],
    ]),
    ...history.columns.flatMap(({ module, name }) => {
      const series = history.series(module, name);
      return Array.from({ length: history.length }, (_, row): Row => [
        "vector",
        module,
        name,
        history.time(row),
        series(row),
      ]);
    }),
  ].filter((row) => Number.isFinite(row[4]));
}

/** The fields are numbers and NED's names, so none needs quotes. */
export function csvText({ sides, seconds }: Run): string {
  const rows = sides.flatMap((side, position) =>
    rowsOf(side, seconds).map((row) => [at(CONFIGS, position), ...row].join()),
  );
  return `${["config,kind,module,name,time_s,value", ...rows].join("\n")}\n`;
}
