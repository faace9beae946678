// The colours of the report and of Qtenv.

import { library } from "./library";
import { at } from "./lists";

export const INK = "#1a1d20";
export const QUIET = "#555e66";
export const RULE = "#dde1e5";
export const LOSS = "#cc3311";
export const MARK = "#009e73";
const LINKS = ["#3c3c3c", "#7550b4", "#78a028", "#c98500"];
const UTILIZATION = ["#dddddd", "#f2c94c", "#d9662b", "#7a0f1e"];

export function blend(from: string, to: string, share: number): string {
  const channel = (colour: string, start: number): number => parseInt(colour.slice(start, start + 2), 16);
  const mixed = [1, 3, 5].map((start) => Math.round(channel(from, start) * (1 - share) + channel(to, start) * share));
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

export function shade(colour: string, number: number): string {
  return at(
    [colour, blend(colour, "#ffffff", 0.45), blend(colour, "#000000", 0.6), blend(colour, "#ffffff", 0.7)],
    number % 4,
  );
}

/** Groups of one protocol get shades of its colour. */
export function groupColours(protocols: string[], earlier: string[]): string[] {
  return protocols.map((protocol, group) => {
    const before = [...earlier, ...protocols.slice(0, group)].filter((other) => other === protocol).length;
    return shade(library.protocols[protocol]?.colour ?? "#808080", before);
  });
}

export const linkColour = (position: number): string => at(LINKS, position % LINKS.length);

export function utilizationColour(share: number): string {
  const scaled = Math.min(Math.max(share || 0, 0), 0.999) * (UTILIZATION.length - 1);
  return blend(at(UTILIZATION, Math.floor(scaled)), at(UTILIZATION, Math.floor(scaled) + 1), scaled % 1);
}
