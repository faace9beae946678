// One side's Scenario, put together from the lesson's pieces, with its parameters as they change in time.

import { secondsOf } from "./frames";
import type { AtRtt, Change, Command, Group, Lesson, Line, Link, Port, Scenario, Value } from "./lesson";
import { library } from "./library";
import { at, chosen } from "./lists";
import { queuePieces, type Scheme, type SetUp } from "./setup";
import { effectsOf, type Effect, type Turn } from "./turns";

const PPP_FRAMING = 7;
const FASTEST_RATE = 1e12;
const LIMITS = ["packetCapacity", "dataCapacity"];

export class Network {
  readonly lesson: Lesson;
  readonly scenario: Scenario;
  /** The lesson's own script, without what it says to queues that have been replaced. */
  readonly script: Command[];
  /** Beyond it, a Chain's senders would hold the flows back on their own links. */
  readonly fastestRate: number;
  private readonly rtt: AtRtt;
  private readonly types = new Map<number, string>();
  private timelines = new Map<string, Change[]>();

  constructor(
    { lesson, rtt }: SetUp,
    readonly scheme: Scheme,
  ) {
    this.lesson = lesson;
    this.rtt = rtt;
    const links = this.linksWith(scheme.queues);
    const groups = lesson.scenario.groups.map((ends, group) => ({
      ...ends,
      ...(lesson.pieces[chosen(at(rtt.groups, group), at(scheme.protocols, group)).piece] as Group),
    }));
    const ownTypes = new Map(queuePieces(lesson, rtt, lesson.queues).map(([link, { type }]) => [link, type]));
    // Another kind of queue may have an alpha too, which means something else.
    const takes = (link: number, name: string): boolean => {
      const [own, present] = [ownTypes.get(link) ?? "", this.queueType(link)];
      const feedback = library.queues[own]?.feedback;
      const isKin = feedback !== undefined && feedback === library.queues[present]?.feedback;
      const { parameters, queue } = at(links, link);
      return own === present || name in parameters || (isKin && name in (queue?.parameters ?? {}));
    };
    const changes = lesson.scenario.changes.filter(({ link, name }) => link === undefined || takes(link, name));
    this.scenario = { ...lesson.scenario, links, groups, changes };
    const linkOf = new Map(lesson.ports.map(({ link, queue }) => [queue.module, link]));
    this.script = lesson.script.filter(({ address, name }) => {
      const link = linkOf.get(address.module);
      return link === undefined || takes(link, name);
    });
    this.fastestRate = Math.min(
      FASTEST_RATE,
      ...links.filter((link) => !link.module).map((link) => Number(link.parameters.datarate)),
    );
    this.follow([]);
  }

  get isChain(): boolean {
    return !this.scenario.hostCount;
  }

  link(position: number): Link {
    return at(this.scenario.links, position);
  }

  queueType(link: number): string {
    return this.types.get(link) ?? "";
  }

  packetBits(group: number): number {
    return 8 * Number(at(this.scenario.groups, group).module.parameters.packetLength);
  }

  /** The lines that make its groups, and those that make its queues. */
  lines(): { groups: Line[]; queues: Line[] } {
    return {
      groups: this.rtt.groups.flatMap((choices, group) => chosen(choices, at(this.scheme.protocols, group)).lines),
      queues: this.rtt.queues.flatMap((choices, scope) => chosen(choices, at(this.scheme.queues, scope)).lines),
    };
  }

  effects(turn: Turn): Effect[] {
    return effectsOf(turn, secondsOf(turn.tick, this.lesson.tickDigits), this);
  }

  /** From here on, values are those that the lesson's script and these turns give. */
  follow(turns: Turn[]): void {
    const turned = turns.flatMap((turn) => this.effects(turn)).flatMap((effect) => effect.changes);
    this.timelines = new Map();
    for (const change of [...this.scenario.changes, ...turned].sort((one, other) => one.time - other.time)) {
      const key = `${change.link ?? ""}/${change.group ?? ""}/${change.name}`;
      const timeline = this.timelines.get(key) ?? [];
      this.timelines.set(key, timeline);
      timeline.push(change);
    }
  }

  /** Of the link or of its queue. */
  linkValue(link: number, name: string, time: number): Value | undefined {
    const { parameters, queue } = this.link(link);
    return this.changed(`${link}//${name}`, time) ?? parameters[name] ?? queue?.parameters[name];
  }

  longFlows(group: number, time: number): number {
    return Number(
      this.changed(`/${group}/numFlows`, time) ?? at(this.scenario.groups, group).module.parameters.numFlows,
    );
  }

  everHasLongFlows(group: number): boolean {
    return this.longFlows(group, -1) > 0 || this.timelines.has(`/${group}/numFlows`);
  }

  hasShortFlows(group: number): boolean {
    const { load, webLoad, concurrentFlows, traceFile, pattern } = at(this.scenario.groups, group).module.parameters;
    return [load, webLoad, concurrentFlows, traceFile, pattern === "incast"].some(Boolean);
  }

  /** A group may be there only for the knobs. */
  hasFlows(group: number): boolean {
    return this.everHasLongFlows(group) || this.hasShortFlows(group);
  }

  /** In data packets. It is infinite if there is no limit. */
  buffer({ link, isAtHost }: Port, time: number): number {
    const [packets, bytes] = LIMITS.map((name) => Number(this.linkValue(link, name, time))) as [number, number];
    const byBytes = Math.floor(bytes / (this.packetBits(0) / 8 - PPP_FRAMING));
    return isAtHost ? Infinity : Math.min(packets < 0 ? Infinity : packets, bytes < 0 ? Infinity : byBytes);
  }

  private changed(key: string, time: number): Value | undefined {
    return this.timelines.get(key)?.findLast((change) => change.time <= time)?.value;
  }

  private linksWith(queues: string[]): Link[] {
    const { pieces } = this.lesson;
    const written = this.rtt.links.map((piece) => pieces[piece] as Link);
    const links = written.map(({ like, ...own }): Link => {
      const link = like === undefined ? own : { ...at(written, like), ...own };
      return { ...link, queue: link.queue && { ...link.queue, path: `${link.module ?? ""}.queue` } };
    });
    for (const [position, { type, parameters, queue }] of queuePieces(this.lesson, this.rtt, queues)) {
      const link = at(links, position);
      link.parameters = { ...link.parameters, ...parameters };
      link.queue = queue && { ...queue, path: `${link.module ?? ""}.queue` };
      this.types.set(position, type);
    }
    return links;
  }
}
