// What `rcpsim lab` puts in the page. src/rcpsim/lab/ writes it.

export type Value = number | string;
export type Parameters = Record<string, Value | undefined>;
/** A key of an ini file, and its value. */
export type Line = [string, string];
/** The attributes by which a script's command names a module or a channel. */
export type Address = Record<string, string>;

export interface Module {
  path: string;
  scheme: string;
  parameters: Parameters;
}

export interface Link {
  from: number;
  to: number;
  module?: string;
  like?: number;
  parameters: Parameters;
  queue?: Module;
}

export interface Group {
  module: Module;
  sender: Module;
  source?: number;
  destination?: number;
}

export interface Change {
  time: number;
  name: string;
  value: Value;
  link?: number;
  group?: number;
}

/** As src/embedded/Scenario.h has it, but only as far as the page reads it. */
export interface Scenario {
  sampleInterval: number;
  hostCount?: number;
  nodes: { name: string; forwards: boolean }[];
  links: Link[];
  groups: Group[];
  changes: Change[];
  record: { statistics: { modules: string[]; name: string }[] };
}

export interface QueuePiece {
  type: string;
  parameters: Parameters;
  queue?: Module;
}

/** The network at one RTT. Its numbers are positions in the lesson's `pieces`. */
export interface AtRtt {
  seconds: number;
  isOwn: boolean;
  lines: Line[];
  links: number[];
  /** For each group, by protocol. */
  groups: Record<string, { lines: Line[]; piece: number } | undefined>[];
  /** For each scope, by type of queue, with a piece for each of its links. */
  queues: Record<string, { lines: Line[]; pieces: number[] } | undefined>[];
}

/** A direction of a link that is drawn, and that has knobs. */
export interface Port {
  link: number;
  queue: Address;
  isAtHost: boolean;
  /** Null if a trace or the script decides it. */
  rate: { address: Address; name: string; links: number[] } | null;
}

export interface Command {
  time: number;
  address: Address;
  name: string;
  text: string;
}

export interface Task {
  ask: string;
  answer: string;
  /** The part of an address that shows the answer. */
  setUp: string;
}

export interface Lesson {
  name: string;
  title: string;
  watch: string;
  tasks: Task[];
  groupNames: string[];
  seconds: number;
  isEndless: boolean;
  /** The study's own warm-up period, which the lab does not have. */
  warmup: number;
  /** The page counts time in ticks, of 10 to the minus this many seconds. */
  tickDigits: number;
  steps: { start: number; caption: string; speed: number }[];
  scenario: Omit<Scenario, "links">;
  ports: Port[];
  groups: { address: Address; links: number[] }[];
  /** The links whose type of queue is chosen together. */
  scopes: number[][];
  protocols: string[];
  queues: string[];
  rtts: AtRtt[];
  pieces: unknown[];
  lines: Line[];
  script: Command[];
  /** In base64, by their paths from the ini file. */
  files: Record<string, string>;
}

export interface Library {
  version: string;
  protocols: Record<string, { label: string; colour?: string; needs?: string; queue: string } | undefined>;
  queues: Record<string, { label: string; feedback?: string } | undefined>;
  /** Rising values of β, each with the highest stable α. */
  stableGains: [number, number][];
  lessons: { name: string; title: string; packed: string }[];
}

export const DROP_TAIL = "DropTailQueue";
/** The name of a study's own queues, where they are not all of one type. */
export const MIXED = "mixed";
