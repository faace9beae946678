// All that decides a run, and the rules by which protocols and queues go together.

import { type AtRtt, DROP_TAIL, type Lesson, MIXED, type QueuePiece } from "./lesson";
import { library, protocolLabel, queueLabel } from "./library";
import { at, chosen } from "./lists";
import type { Turn } from "./turns";

/** A protocol for each group, and a type of queue for each scope. */
export interface Scheme {
  protocols: string[];
  queues: string[];
}

export interface Rival {
  protocol: string;
  queue: string;
}

export interface SetUp {
  lesson: Lesson;
  rtt: AtRtt;
  scheme: Scheme;
  rival: Rival | null;
  /** In the order of their ticks. */
  turns: Turn[];
}

/** A set-up that cannot be. Its message is for the user. */
export class Refusal extends Error {}

export function ownSetUp(lesson: Lesson): SetUp {
  const rtt = at(
    lesson.rtts.filter((each) => each.isOwn),
    0,
  );
  return { lesson, rtt, scheme: { protocols: lesson.protocols, queues: lesson.queues }, rival: null, turns: [] };
}

export const hasOwnScheme = (lesson: Lesson, scheme: Scheme): boolean =>
  String([scheme.protocols, scheme.queues]) === String([lesson.protocols, lesson.queues]);

export const isUntouched = ({ lesson, rtt, scheme, turns }: SetUp): boolean =>
  rtt.isOwn && turns.length === 0 && hasOwnScheme(lesson, scheme);

export const queueFor = (protocol: string): string => library.protocols[protocol]?.queue ?? DROP_TAIL;

export const protocolsOf = (rtt: AtRtt, group: number): string[] => Object.keys(at(rtt.groups, group));
export const queuesOf = (rtt: AtRtt, scope: number): string[] => Object.keys(at(rtt.queues, scope));

export const rivalQueues = (rtt: AtRtt): string[] =>
  [...new Set(rtt.queues.flatMap(Object.keys))].filter((name) => name !== MIXED);

/** Groups that cannot have the protocol keep theirs, as constant-rate traffic does. */
export function rivalScheme({ lesson, rtt }: SetUp, rival: Rival): Scheme {
  return {
    protocols: lesson.protocols.map((own, group) =>
      protocolsOf(rtt, group).includes(rival.protocol) ? rival.protocol : own,
    ),
    queues: lesson.queues.map((own, scope) => (queuesOf(rtt, scope).includes(rival.queue) ? rival.queue : own)),
  };
}

export const schemesOf = (setUp: SetUp): Scheme[] => [
  setUp.scheme,
  ...(setUp.rival ? [rivalScheme(setUp, setUp.rival)] : []),
];

const crosses = (lesson: Lesson, group: number, scope: number): boolean =>
  at(lesson.groups, group).links.some((link) => at(lesson.scopes, scope).includes(link));

/** The queues on their path follow: each protocol gets the router that it is made for, unless others need the one there. */
export function withProtocol({ lesson, rtt, scheme }: SetUp, groups: number[], protocol: string): Scheme {
  const changed = groups.filter((group) => protocolsOf(rtt, group).includes(protocol));
  const protocols = scheme.protocols.map((old, group) => (changed.includes(group) ? protocol : old));
  const wanted = queueFor(protocol);
  const queues = scheme.queues.map((present, scope) => {
    const served = (group: number): boolean => {
      const own = queueFor(at(scheme.protocols, group));
      return crosses(lesson, group, scope) && own !== DROP_TAIL && own === present;
    };
    const isNeeded = protocols.some((_, group) => !changed.includes(group) && served(group));
    const isWanted =
      wanted === DROP_TAIL ? changed.some(served) : changed.some((group) => crosses(lesson, group, scope));
    return isWanted && !isNeeded && queuesOf(rtt, scope).includes(wanted) ? wanted : present;
  });
  return { protocols, queues };
}

export function withQueue({ rtt, scheme }: SetUp, scopes: number[], queue: string): Scheme {
  const takes = (scope: number): boolean => scopes.includes(scope) && queuesOf(rtt, scope).includes(queue);
  return { ...scheme, queues: scheme.queues.map((old, scope) => (takes(scope) ? queue : old)) };
}

export const queuePieces = (lesson: Lesson, rtt: AtRtt, queues: string[]): [link: number, piece: QueuePiece][] =>
  lesson.scopes.flatMap((links, scope) =>
    chosen(at(rtt.queues, scope), at(queues, scope)).pieces.map((piece, position): [number, QueuePiece] => [
      at(links, position),
      lesson.pieces[piece] as QueuePiece,
    ]),
  );

/** Why its flows could not run, or nothing. */
export function problemOf({ lesson, rtt }: SetUp, scheme: Scheme): string {
  if (hasOwnScheme(lesson, scheme)) return "";
  const queues = new Map(queuePieces(lesson, rtt, scheme.queues));
  const stranded = scheme.protocols.find((protocol, group) => {
    const needs = library.protocols[protocol]?.needs;
    const gives = (link: number): boolean => library.queues[queues.get(link)?.type ?? ""]?.feedback === needs;
    return needs !== undefined && !at(lesson.groups, group).links.some(gives);
  });
  if (stranded === undefined) return "";
  return `${protocolLabel(stranded)} flows need their own router on their path (${queueLabel(queueFor(stranded))}).`;
}
