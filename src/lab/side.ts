// One of the runs that go side by side, as the page knows it.

import { groupColours } from "./colours";
import type { Frame, GroupFrame, LinkFrame, Spot } from "./frames";
import { History } from "./history";
import type { Port } from "./lesson";
import { protocolLabel, queueLabel } from "./library";
import { at } from "./lists";
import type { Network } from "./network";
import { queueFor } from "./setup";

export class Side {
  readonly history: History;
  readonly colours: string[];

  constructor(
    readonly network: Network,
    readonly nodes: Spot[],
    public frame: Frame,
    /** The protocols of the other side, whose shades are taken. */
    earlier: string[],
  ) {
    this.history = new History(network.scenario, network.lesson.seconds);
    this.colours = groupColours(network.scheme.protocols, earlier);
  }

  /** Such as "RCP", or "BBR with FQ-CoDel". */
  get title(): string {
    const { protocols, queues } = this.network.scheme;
    const types = [...new Set(queues)];
    const others = types.length > 1 ? types : types.filter((queue) => !protocols.map(queueFor).includes(queue));
    const senders = [...new Set(protocols.filter((_, group) => this.network.hasFlows(group)))]
      .map(protocolLabel)
      .join(" and ");
    return (
      (senders || protocolLabel(at(protocols, 0))) +
      (others.length > 0 ? ` with ${others.map(queueLabel).join(" and ")}` : "")
    );
  }

  take(frame: Frame): void {
    this.frame = frame;
    this.history.add(frame);
  }

  link(position: number): LinkFrame {
    return at(this.frame.links, position);
  }

  group(position: number): GroupFrame {
    return at(this.frame.groups, position);
  }

  groupName(group: number): string {
    return this.network.lesson.groupNames[group] ?? `Group ${group}`;
  }

  portName({ link }: Port): string {
    const { from, to } = this.network.link(link);
    if (this.network.isChain) return `Link ${Math.min(from, to)}${from > to ? ", backwards" : ""}`;
    return `${this.nodeName(from)} → ${this.nodeName(to)}`;
  }

  nodeName(node: number): string {
    const { label, name } = at(this.nodes, node);
    return label || name.slice(name.indexOf(".") + 1);
  }

  ofPort({ link }: Port, name: string): (row: number) => number {
    return this.history.series(`${this.network.link(link).module ?? ""}${name === "fairRate" ? ".queue" : ""}`, name);
  }

  ofGroup(group: number, name: string): (row: number) => number {
    return this.history.series(at(this.network.scenario.groups, group).module.path, name);
  }

  /** What reached the receivers, for each flow in progress. */
  ratePerFlow(group: number): (row: number) => number {
    const [rate, flows] = [this.ofGroup(group, "deliveryRate"), this.ofGroup(group, "activeFlows")];
    return (row) => (flows(row) > 0 ? rate(row) / Math.max(flows(row), flows(row - 1) || 0) : NaN);
  }
}
