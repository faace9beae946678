// Which lines each plot has.

import { linkColour, QUIET, shade } from "./colours";
import type { Port } from "./lesson";
import { protocolLabel } from "./library";
import { at } from "./lists";
import type { Side } from "./side";

export interface Curve {
  label: string;
  colour: string;
  style: "thick" | "thin" | "dashed" | "dots";
  /** The value in a row of the history; or for dots, each one's time and value. */
  value?: (row: number) => number;
  points?: () => [time: number, value: number][];
}

const MOST_PORTS = 3;

type Reduce = (...values: number[]) => number;

/** With many links, one line stands for all but a chosen one. */
function ofPorts(
  sides: Side[],
  chosen: Port | null,
  name: string,
  labels: [one: string, all: string],
  reduce: Reduce,
): Curve[] {
  return sides.flatMap((side) => {
    const every = side.network.lesson.ports;
    // What waits at a host has not entered the network.
    const counted = every.filter((port) => name !== "queueLength" || !port.isAtHost);
    const sets = every.length <= MOST_PORTS ? every.map((port) => [port]) : [chosen ? [chosen] : counted];
    return sets.map((ports, number): Curve => {
      const series = ports.map((port) => side.ofPort(port, name));
      const parts = [sides.length > 1 ? side.title : "", ports.length > 1 ? labels[1] : labels[0]];
      if (ports.length === 1 && every.length > 1) parts.push(side.portName(at(ports, 0)));
      const own = shade(at(side.colours, 0), name === "fairRate" ? 2 - number : number);
      return {
        label: parts.filter(Boolean).join(", ") || "Link 0",
        colour: sides.length > 1 ? own : linkColour(number),
        style: "thick",
        value: (row) => {
          const known = series.map((each) => each(row)).filter(Number.isFinite);
          return known.length > 0 ? reduce(...known) : NaN;
        },
      };
    });
  });
}

function ofGroups(
  sides: Side[],
  curve: (side: Side, group: number) => Omit<Curve, "label" | "colour"> | null,
): Curve[] {
  return sides.flatMap((side) =>
    side.colours.flatMap((colour, group) => {
      const own = curve(side, group);
      const protocol = protocolLabel(at(side.network.scheme.protocols, group));
      const label = sides.length > 1 ? `${protocol}, ${side.groupName(group)}` : side.groupName(group);
      return own ? [{ ...own, colour, label: side.colours.length === 1 && sides.length > 1 ? side.title : label }] : [];
    }),
  );
}

export function rateCurves(sides: Side[], chosen: Port | null): Curve[] {
  const { network, colours } = at(sides, 0);
  const hasLongFlows = colours.some((_, group) => network.everHasLongFlows(group));
  // Beside long flows, the rates of short ones are only noise.
  const flows = ofGroups(sides, (side, group) =>
    hasLongFlows && !network.everHasLongFlows(group) ? null : { style: "thin", value: side.ratePerFlow(group) },
  );
  const offers = ofPorts(sides, chosen, "fairRate", ["R", "Lowest R"], Math.min);
  // It is what R aims at, so it is drawn only where there is one.
  const shares = ofPorts(sides, chosen, "fairShare", ["Fair share", "Lowest fair share"], Math.min).map(
    ({ label, colour, value }, position, all): Curve => ({
      label,
      colour: all.length > 1 ? colour : QUIET,
      style: "dashed",
      value: (row) => (Number.isFinite(offers[position]?.value?.(row)) ? (value?.(row) ?? NaN) : NaN),
    }),
  );
  // The ideal knows only a trace's mean rate.
  const hasTrace = network.scenario.links.some((link) => link.parameters.deliveryTrace);
  return [...flows, ...offers, ...(hasLongFlows && sides.length === 1 && !hasTrace ? shares : [])];
}

export const queueCurves = (sides: Side[], chosen: Port | null): Curve[] =>
  ofPorts(sides, chosen, "queueLength", ["", "Longest queue"], Math.max);

export const delayCurves = (sides: Side[]): Curve[] =>
  ofGroups(sides, (side, group) => ({ style: "thin", value: side.ofGroup(group, "recentQueueingDelay") }));

export const completionCurves = (sides: Side[]): Curve[] =>
  ofGroups(sides, (side, group) => ({
    style: "dots",
    points: () => side.history.dots().flatMap(([of, time, , seconds]) => (of === group ? [[time, seconds]] : [])),
  }));
