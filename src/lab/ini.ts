// The ini file that repeats a run.

import { type Command, DROP_TAIL, type Line } from "./lesson";
import { library } from "./library";
import { at } from "./lists";
import type { Network } from "./network";
import type { Run } from "./run";
import type { SetUp } from "./setup";

/** For each side. */
export const CONFIGS = ["General", "Rival"];
// A value of an ini file has at most 100,000 characters.
const LONGEST_INLINE_SCRIPT = 90_000;

/** By their names: the ini file, and any script that is too long to stand in it. */
export function iniFiles({ setUp, sides, seconds }: Run, stem: string): Record<string, string> {
  const files: Record<string, string> = {};
  const sections = sides.map(({ network }, side) => {
    const script = scriptOf(setUp, network);
    const xml = ["<scenario>", ...script.map(elementOf), "</scenario>"];
    let value = `xml("${xml.join(" \\\n    ")}")`;
    if (value.length > LONGEST_INLINE_SCRIPT) {
      const name = `${stem}-${at(CONFIGS, side)}.xml`;
      [files[name], value] = [`${xml.join("\n")}\n`, `xmldoc("${name}")`];
    }
    const lines: Line[] = [
      ["sim-time-limit", `${seconds || setUp.lesson.seconds}s`],
      ...linesOf(setUp, network, script, side > 0),
    ];
    if (script.length > 0 || side > 0) lines.push(["*.scenarioManager.script", value]);
    const once = lines.filter(([key], position) => lines.findIndex(([other]) => other === key) === position);
    const heading = side === 0 ? "[General]" : "# The other side of the comparison.\n[Config Rival]";
    return [heading, ...once.map((line) => line.join(" = "))].join("\n");
  });
  const opening = [
    `# Saved from the lesson ${setUp.lesson.name} of rcpsim ${library.version}'s lab. To repeat the run, or watch it in Qtenv:`,
    `#     rcpsim run ${stem}.ini --out results/${stem}`,
    ...(sides.length > 1 ? [`#     rcpsim run ${stem}.ini -c Rival --out results/${stem}-rival`] : []),
    `#     rcpsim demo ${stem}.ini`,
  ];
  return { [`${stem}.ini`]: `${[opening.join("\n"), ...sections].join("\n\n")}\n`, ...files };
}

function scriptOf({ turns }: SetUp, network: Network): Command[] {
  const turned = turns.flatMap((turn) => network.effects(turn)).map((effect) => effect.command);
  const byteLimits = new Map<string | undefined, string>();
  // Each turn of the buffer lifts the limit in bytes, which needs saying only once.
  const isNews = ({ address, name, text }: Command): boolean => {
    if (name !== "dataCapacity") return true;
    const before = byteLimits.get(address.module);
    byteLimits.set(address.module, text);
    return text !== before;
  };
  return [...network.script, ...turned].sort((one, other) => one.time - other.time).filter(isNews);
}

/** The first line that fits a parameter wins. The rival has all of its own, since it inherits those of the first side. */
function linesOf({ lesson, rtt }: SetUp, network: Network, script: Command[], isRival: boolean): Line[] {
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
  ];
}

/** No script can change the buffer of INET's own drop-tail queue. */
function resizable(network: Network, script: Command[]): Line[] {
  const scripted = new Set(script.map(({ address }) => address.module));
  return network.lesson.ports
    .filter(({ link, queue }) => network.queueType(link) === DROP_TAIL && scripted.has(queue.module))
    .map(({ queue }) => [`*.${queue.module ?? ""}.typename`, '"ResizableQueue"']);
}

function elementOf({ time, address, name, text }: Command): string {
  const escaped = (value: string): string =>
    value.replace(/[^ -~]|[&<>'"\\{]/gu, (letter) => `&#${letter.codePointAt(0) ?? 0};`);
  const attributes = Object.entries({ t: `${time}s`, ...address, par: name, value: text });
  const tag = "module" in address ? "set-param" : "set-channel-param";
  return `<${tag} ${attributes.map(([key, value]) => `${key}='${escaped(value)}'`).join(" ")}/>`;
}
