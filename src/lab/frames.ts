// What the engine shows of a run. engine/LiveRun.cc writes it. Null stands for a value that is not a number.

import type { Change, Scenario } from "./lesson";

/** In the order of rcp::PacketKind. */
export const PACKET_KINDS = ["syn", "data", "probe", "synAck", "ack", "datagram", "edgeProbe"] as const;

export type Packet = [group: number, kind: number, along: number, arrival: number, rate: number, isMarked: boolean];
export type Completion = [group: number, time: number, packets: number, seconds: number];

export interface LinkFrame {
  capacity: number;
  waiting: number;
  waitingGroups: number[];
  packets: Packet[];
  drops: number;
  utilization: number | null;
  lossProbability: number | null;
  meanQueueingDelay: number | null;
  maxQueue: number;
}

export interface GroupFrame {
  activeFlows: number;
  packetsDelivered: number;
  flowsCompleted: number;
  afct: number | null;
  secondsQueued: number;
}

export interface Frame {
  links: LinkFrame[];
  groups: GroupFrame[];
  /** The samples since the last frame, with a value for each module of each statistic of the scenario. */
  rows: { time: number; values: (number | null)[] }[];
  done: Completion[];
}

/** A node of a Testbed, within a width of 2 and a height of 1. */
export interface Spot {
  name: string;
  label: string;
  x: number;
  y: number;
}

export interface Mistake {
  offset: number;
  cause: string;
}

export interface TimedChange {
  tick: number;
  side: number;
  change: Change;
}

/** What the page can ask of its worker. */
export interface EngineCalls {
  load(wasm: Uint8Array): Promise<void>;
  start(
    scenarios: Scenario[],
    files: Record<string, Uint8Array>,
    packetsShown: number,
  ): { nodes: Spot[]; frames: Frame[] };
  /** It may stop short, so as to answer within a frame. It makes the changes up to where it stops, and no others. */
  advance(tick: number, tickDigits: number, changes: TimedChange[]): { tick: number; frames: Frame[] };
  checkLaw(law: string): Mistake | null;
}

/** By way of its decimals, so that it is the very number that an ini file gives for them. */
export const secondsOf = (tick: number, tickDigits: number): number => Number(`${tick}e${-tickDigits}`);
