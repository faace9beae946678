// What the pictures of a Chain and of a Testbed share.

import { counted, countText, rateText, timeText } from "../format";
import type { Port } from "../lesson";
import { protocolLabel } from "../library";
import { at } from "../lists";
import type { Side } from "../side";
import type { Pen } from "./pen";

const SAMPLES_AVERAGED = 4;

export interface Scene {
  pen: Pen;
  side: Side;
  width: number;
  seconds: number;
  /** Simulated seconds in each real one. It is zero while the run stands still. */
  pace: number;
  /** The one that the knobs act on, unless they act on all. */
  chosen: Port | null;
  /** How far each of a link's latest drops has faded, from 0 to 1. */
  drops: (link: number) => number[];
}

export interface Drawing {
  height(side: Side, width: number): number;
  leastWidth(side: Side): number;
  draw(scene: Scene): void;
}

export const utilization = (side: Side, port: Port): number =>
  side.history.recent(side.ofPort(port, "busyShare"), SAMPLES_AVERAGED);

export function offerText(side: Side, port: Port): string {
  const rate = side.history.recent(side.ofPort(port, "fairRate"));
  return Number.isFinite(rate) ? `R = ${rateText(rate)}` : "";
}

export function queueText(side: Side, port: Port, seconds: number): string {
  const { waiting, drops } = side.link(port.link);
  const buffer = side.network.buffer(port, seconds);
  return `${countText(waiting)}${buffer < Infinity && waiting <= buffer ? ` of ${countText(buffer)}` : ""} waiting${drops > 0 ? `, ${countText(drops)} dropped` : ""}`;
}

/** Who they are, and how they do. */
export function groupTexts(side: Side, group: number): [string, string] {
  const { activeFlows, afct, flowsCompleted, packetsDelivered } = side.group(group);
  const name = `${side.groupName(group)}, ${protocolLabel(at(side.network.scheme.protocols, group))}`;
  if (afct !== null && !side.network.everHasLongFlows(group))
    return [name, `${countText(flowsCompleted)} done, in ${timeText(afct)} on average`];
  const rate = side.history.recent(side.ratePerFlow(group), SAMPLES_AVERAGED);
  if (activeFlows === 0) return [name, "no flows now"];
  return [
    name,
    counted(activeFlows, "flow") +
      (packetsDelivered > 0 && Number.isFinite(rate) ? ` at ${rateText(rate)}${activeFlows > 1 ? " each" : ""}` : ""),
  ];
}
