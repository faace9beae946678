// The ways out of the page: an ini file that repeats the run, and its data as CSV.

import { strToU8, zipSync } from "fflate";

import { make } from "./dom";
import { type Command, DROP_TAIL, type Line } from "./lesson";
import { bytesOf, library } from "./library";
import { at } from "./lists";
import type { Network } from "./network";
import { groupResults, linkResults } from "./results";
import type { Run } from "./run";
import type { Side } from "./side";

const CONFIGS = ["General", "Rival"];

/** With the files that it reads, if there are any, it is a zip. */
export function saveIni(run: Run): void {
  const { name, files } = run.setUp.lesson;
  const ini = strToU8(iniText(run, `${name}-lab`));
  const others = Object.entries(files).map(([path, base64]) => [path, bytesOf(base64)] as const);
  if (others.length === 0) download(`${name}-lab.ini`, ini);
  else download(`${name}-lab.zip`, zipSync({ [`${name}-lab.ini`]: ini, ...Object.fromEntries(others) }));
}

export function saveCsv(run: Run): void {
  const rows = run.sides.flatMap((side, position) =>
    rowsOf(side, run.seconds).map((row) => [at(CONFIGS, position), ...row]),
  );
  // The fields are numbers and NED's names, so none needs quotes.
  const lines = ["config,kind,module,name,time_s,value", ...rows.map((row) => row.join())];
  download(`${run.setUp.lesson.name}-lab.csv`, strToU8(`${lines.join("\n")}\n`));
}

function download(name: string, content: Uint8Array): void {
  const href = URL.createObjectURL(
    new Blob([content as Uint8Array<ArrayBuffer>], { type: "application/octet-stream" }),
  );
  make("a", { href, download: name }).click();
  // Some browsers read it only once the user has chosen a folder.
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}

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

function iniText(run: Run, stem: string): string {
  const { lesson } = run.setUp;
  const sections = run.sides.map(({ network }, side) => {
    const heading = side === 0 ? "[General]" : "# The other side of the comparison.\n[Config Rival]";
    const lines: Line[] = [["sim-time-limit", `${run.seconds || lesson.seconds}s`], ...linesOf(run, network, side > 0)];
    const once = lines.filter(([key], position) => lines.findIndex(([other]) => other === key) === position);
    return [heading, ...once.map(([key, value]) => `${key} = ${value}`)].join("\n");
  });
  const commands = run.sides.map((_, side) => {
    const options = side === 0 ? `--out results/${stem}` : `-c Rival --out results/${stem}-rival`;
    return `#     rcpsim run ${stem}.ini ${options}`;
  });
  const opening = `# Saved from the lesson ${lesson.name} of rcpsim ${library.version}'s lab. To repeat the run, or watch it in Qtenv:`;
  return `${[[opening, ...commands, `#     rcpsim demo ${stem}.ini`].join("\n"), ...sections].join("\n\n")}\n`;
}

/** The first line that fits a parameter wins. The rival has all of its own, since it inherits those of the first side. */
function linesOf({ setUp }: Run, network: Network, isRival: boolean): Line[] {
  const { lesson, rtt, turns } = setUp;
  const turned = turns.flatMap((turn) => network.effects(turn)).map((effect) => effect.command);
  const script = [...network.script, ...turned].sort((one, other) => one.time - other.time);
  const { groups, queues } = network.lines();
  const differs = (own: string[], lessons: string[]): boolean => isRival || String(own) !== String(lessons);
  const isOption = ([key]: Line): boolean => !key.includes(".");
  return [
    ...(isRival ? [] : lesson.lines.filter(isOption)),
    ...resizable(network, script),
    ...rtt.lines,
    ...(differs(network.scheme.protocols, lesson.protocols) ? groups : []),
    ...(differs(network.scheme.queues, lesson.queues) ? queues : []),
    ...lesson.lines.filter((line) => !isOption(line)),
    ...(script.length > 0 || isRival ? [["*.scenarioManager.script", scriptText(script)] as Line] : []),
  ];
}

/** No script can change the buffer of INET's own drop-tail queue. */
function resizable(network: Network, script: Command[]): Line[] {
  const scripted = new Set(script.map(({ address }) => address.module));
  return network.lesson.ports
    .filter(({ link, queue }) => network.queueType(link) === DROP_TAIL && scripted.has(queue.module))
    .map(({ queue }) => [`*.${queue.module ?? ""}.typename`, '"ResizableQueue"']);
}

function scriptText(script: Command[]): string {
  const escaped = (text: string): string =>
    text.replace(/[^ -~]|[&<>'"\\]/gu, (letter) => `&#${letter.codePointAt(0) ?? 0};`);
  const elements = script.map(({ time, address, name, text }) => {
    const attributes = Object.entries({ t: `${time}s`, ...address, par: name, value: text });
    const tag = "module" in address ? "set-param" : "set-channel-param";
    return `    <${tag} ${attributes.map(([key, value]) => `${key}='${escaped(value)}'`).join(" ")}/>`;
  });
  return ['xml("<scenario>', ...elements, '    </scenario>")'].join(" \\\n");
}
