// One side's Scenario, put together from the lesson's pieces, with its parameters as they change in time.

import { secondsOf } from "./frames";
import type { AtRtt, Change, Command, Group, Lesson, Line, Link, Port, QueuePiece, Scenario, Value } from "./lesson";
import { at } from "./lists";
import type { Scheme, SetUp } from "./setup";
import { effectsOf, type Effect, type Turn } from "./turns";

const PPP_FRAMING = 7;
const FASTEST_RATE = 1e12;
const LIMITS = ["packetCapacity", "dataCapacity"];

function chosen<Choice>(choices: Record<string, Choice | undefined>, name: string): Choice {
  const choice = choices[name];
  if (choice === undefined) throw new RangeError(`the lesson has no ${name}`);
  return choice;
}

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
    const replaced = lesson.scopes.filter((_, scope) => scheme.queues[scope] !== lesson.queues[scope]).flat();
    const isLost = ({ link, name }: Change): boolean =>
      link !== undefined && replaced.includes(link) && !(name in at(links, link).parameters);
    const lostQueues = lesson.ports.filter((port) => replaced.includes(port.link)).map((port) => port.queue.module);
    this.scenario = {
      ...lesson.scenario,
      links,
      groups,
      changes: lesson.scenario.changes.filter((each) => !isLost(each)),
    };
    this.script = lesson.script.filter(
      ({ address, name }) => !lostQueues.includes(address.module) || LIMITS.includes(name),
    );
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
    const { pieces, scopes } = this.lesson;
    const written = this.rtt.links.map((piece) => pieces[piece] as Link);
    const links = written.map(({ like, ...own }): Link => {
      const link = like === undefined ? own : { ...at(written, like), ...own };
      return { ...link, queue: link.queue && { ...link.queue, path: `${link.module ?? ""}.queue` } };
    });
    scopes.forEach((positions, scope) => {
      chosen(at(this.rtt.queues, scope), at(queues, scope)).pieces.forEach((number, index) => {
        const { type, parameters, queue } = pieces[number] as QueuePiece;
        const link = at(links, at(positions, index));
        link.parameters = { ...link.parameters, ...parameters };
        link.queue = queue && { ...queue, path: `${link.module ?? ""}.queue` };
        this.types.set(at(positions, index), type);
      });
    });
    return links;
  }
}
