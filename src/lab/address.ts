// A set-up as the part of the page's address after the #. docs/how-to/lab.md lists its keys, which must
// keep their meaning.

import { countText, quoted, timeText } from "./format";
import { secondsOf } from "./frames";
import type { Lesson } from "./lesson";
import { lessonNamed, library } from "./library";
import { at } from "./lists";
import { Network } from "./network";
import {
  ownSetUp,
  problemOf,
  protocolsOf,
  queueFor,
  queuesOf,
  Refusal,
  rivalQueues,
  schemesOf,
  type SetUp,
  withProtocol,
} from "./setup";
import { KNOBS, MOST_TURNS, problemWith, type Turn } from "./turns";

const KEYS = ["lesson", "rtt", "protocol", "queue", "rival", "rivalQueue", "turn"];
const LONGEST_ADDRESS = 300_000;
/** As in an ini file. */
export const LONGEST_RUN = 30 * 86400;

export function addressOf({ lesson, rtt, scheme, rival, turns }: SetUp): string {
  const fields = new URLSearchParams({ lesson: lesson.name });
  const listed = (names: string[]): string => (new Set(names).size === 1 ? at(names, 0) : names.join());
  const hasOwnProtocols = String(scheme.protocols) === String(lesson.protocols);
  if (!rtt.isOwn) fields.set("rtt", String(Number(rtt.seconds.toPrecision(6))));
  if (!hasOwnProtocols) fields.set("protocol", listed(scheme.protocols));
  if (!hasOwnProtocols || String(scheme.queues) !== String(lesson.queues)) fields.set("queue", listed(scheme.queues));
  if (rival) fields.set("rival", rival.protocol);
  if (rival && rival.queue !== queueFor(rival.protocol)) fields.set("rivalQueue", rival.queue);
  for (const { tick, knob, target, value } of turns) {
    fields.append("turn", [secondsOf(tick, lesson.tickDigits), knob, target, value].join());
  }
  return `#${fields.toString().replaceAll("%2C", ",")}`;
}

/** The one that the address names, or else the first. */
export function lessonIn(address: string): Lesson {
  const name = new URLSearchParams(address.slice(1, LONGEST_ADDRESS)).get("lesson") ?? "";
  const lesson = lessonNamed(name) ?? lessonNamed(at(library.lessons, 0).name);
  if (!lesson) throw new Error("the page has no lessons");
  return lesson;
}

/** Throws a Refusal. */
export function setUpAt(address: string): SetUp {
  if (address.length > LONGEST_ADDRESS) throw new Refusal(`It has more than ${countText(LONGEST_ADDRESS)} characters.`);
  const fields = new URLSearchParams(address.slice(1));
  for (const key of fields.keys()) {
    if (!KEYS.includes(key)) throw new Refusal(`The lab has no setting ${quoted(key)}.`);
    if (key !== "turn" && fields.getAll(key).length > 1) throw new Refusal(`It sets ${quoted(key)} twice.`);
  }
  const name = fields.get("lesson");
  if (name !== null && !lessonNamed(name)) throw new Refusal(`This page has no lesson ${quoted(name)}.`);
  const setUp = ownSetUp(lessonIn(address));
  readRtt(setUp, fields.get("rtt"));
  readScheme(setUp, fields.get("protocol"), fields.get("queue"));
  readRival(setUp, fields.get("rival"), fields.get("rivalQueue"));
  const problem = schemesOf(setUp)
    .map((scheme) => problemOf(setUp, scheme))
    .join(" ")
    .trim();
  if (problem) throw new Refusal(problem);
  const turns = fields.getAll("turn");
  if (turns.length > MOST_TURNS) throw new Refusal(`It turns the knobs more than ${countText(MOST_TURNS)} times.`);
  const network = new Network(setUp, setUp.scheme);
  setUp.turns = turns.map((text) => readTurn(text, network)).sort((one, other) => one.tick - other.tick);
  return setUp;
}

const numberIn = (text: string): number => (/^-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) : NaN);

function readRtt(setUp: SetUp, text: string | null): void {
  if (text === null) return;
  const { rtts } = setUp.lesson;
  const rtt = rtts.find(({ seconds }) => Math.abs(seconds - numberIn(text)) <= seconds / 1000);
  if (!rtt)
    throw new Refusal(
      `The round trip is ${quoted(text)} s, and can be ${rtts.map((each) => timeText(each.seconds)).join(", ")}.`,
    );
  setUp.rtt = rtt;
}

function oneOf(written: string, known: string[], what: string): string {
  const found = known.find((name) => name.toLowerCase() === written.trim().toLowerCase());
  if (found === undefined)
    throw new Refusal(`There is no ${what} ${quoted(written)} here. There are ${known.join(", ")}.`);
  return found;
}

/** One name for all places, or one for each. */
function namesIn(text: string, own: string[], known: (place: number) => string[], what: string): string[] {
  const names = text.split(",");
  if (names.length === own.length) return names.map((name, place) => oneOf(name, known(place), what));
  if (names.length > 1)
    throw new Refusal(`It names ${names.length} of the ${what}s, and the lesson has ${own.length}.`);
  const name = oneOf(text, [...new Set(own.flatMap((_, place) => known(place)))], what);
  return own.map((kept, place) => (known(place).includes(name) ? name : kept));
}

function readScheme(setUp: SetUp, protocolText: string | null, queueText: string | null): void {
  const { lesson, rtt } = setUp;
  if (protocolText !== null) {
    const protocols = namesIn(protocolText, lesson.protocols, (group) => protocolsOf(rtt, group), "protocol");
    for (const protocol of new Set(protocols)) {
      const groups = protocols.flatMap((each, group) =>
        each === protocol && each !== lesson.protocols[group] ? [group] : [],
      );
      setUp.scheme = withProtocol(setUp, groups, protocol);
    }
  }
  if (queueText !== null) {
    setUp.scheme = {
      ...setUp.scheme,
      queues: namesIn(queueText, lesson.queues, (scope) => queuesOf(rtt, scope), "queue"),
    };
  }
}

function readRival(setUp: SetUp, protocolText: string | null, queueText: string | null): void {
  if (protocolText === null && queueText !== null) throw new Refusal("It has a rivalQueue, but no rival.");
  if (protocolText === null) return;
  const { groups } = setUp.rtt;
  const protocol = oneOf(protocolText, [...new Set(groups.flatMap(Object.keys))], "protocol");
  const queue = queueText === null ? queueFor(protocol) : oneOf(queueText, rivalQueues(setUp.rtt), "queue");
  setUp.rival = { protocol, queue };
}

function readTurn(text: string, network: Network): Turn {
  const { lesson } = network;
  const refusal = (cause: string): Refusal => new Refusal(`In the turn ${quoted(text)}: ${cause}`);
  const [timeField = "", knobField, targetField = "", ...rest] = text.split(",");
  const knob = KNOBS.find((name) => name === knobField);
  if (rest.length === 0) throw refusal("A turn is a time, a knob, a group or link, and a value.");
  if (!knob) throw refusal(`The knobs are ${KNOBS.join(", ")}.`);
  const tick = Math.round(numberIn(timeField) * 10 ** lesson.tickDigits);
  if (!(tick >= 0 && numberIn(timeField) <= LONGEST_RUN && Number.isSafeInteger(tick)))
    throw refusal("Its time is not within a run.");
  const count = (knob === "flows" ? lesson.groups : lesson.ports).length;
  const target = targetField === "all" && knob !== "flows" ? "all" : numberIn(targetField);
  if (target !== "all" && !(Number.isInteger(target) && target >= 0 && target < count)) {
    throw refusal(`The ${knob === "flows" ? "groups" : "links"} are numbered from 0 to ${count - 1}.`);
  }
  const value = knob === "law" ? rest.join().replace(/\s/g, " ") : numberIn(rest.join());
  const problem = problemWith(knob, value, network);
  if (problem) throw refusal(problem);
  return { tick, knob, target, value };
}
