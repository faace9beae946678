// Numbers as a reader wants them.

import { at } from "./lists";

const NUMBER = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const COUNT = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const RATE_UNITS: Unit[] = [
  [1e9, "Gbit/s"],
  [1e6, "Mbit/s"],
  [1e3, "kbit/s"],
  [1, "bit/s"],
];
const TIME_UNITS: Unit[] = [
  [1, "s"],
  [1e-3, "ms"],
  [1e-6, "µs"],
  [1e-9, "ns"],
];
const LONGEST_QUOTE = 60;

export type Unit = [size: number, name: string];

// Just below each unit, three digits would round up to 1,000 of the next.
function unitOf(value: number, units: Unit[]): Unit {
  return units.find(([size]) => Math.abs(value) >= 0.9995 * size) ?? at(units, -1);
}

export const rateUnit = (bitsPerSecond: number): Unit => unitOf(bitsPerSecond || 1, RATE_UNITS);
export const timeUnit = (seconds: number): Unit => unitOf(seconds || 1, TIME_UNITS);

export const numberText = (value: number): string => (Number.isFinite(value) ? NUMBER.format(value) : "–");
export const countText = (value: number): string => COUNT.format(value);
export const percentText = (share: number): string => (Number.isFinite(share) ? `${numberText(100 * share)}%` : "–");

function withUnit(value: number, [size, name]: Unit): string {
  return Number.isFinite(value) ? `${numberText(value / size)} ${name}` : "–";
}

export const rateText = (bitsPerSecond: number): string => withUnit(bitsPerSecond, rateUnit(bitsPerSecond));
export const timeText = (seconds: number): string => withUnit(seconds, timeUnit(seconds));

export const counted = (count: number, noun: string): string => `${countText(count)} ${noun}${count === 1 ? "" : "s"}`;

export const quoted = (text: string): string =>
  `“${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}”`;
