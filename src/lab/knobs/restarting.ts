// The knobs that start a run anew.

import { make } from "../dom";
import { timeText } from "../format";
import { protocolLabel, queueLabel } from "../library";
import { at } from "../lists";
import type { Run } from "../run";
import {
  problemOf,
  protocolsOf,
  queueFor,
  queuesOf,
  rivalQueues,
  rivalScheme,
  type Scheme,
  type SetUp,
  withProtocol,
  withQueue,
} from "../setup";
import type { Target } from "../turns";
import { type Choice, menu } from "./controls";

type Restart = (change: Partial<SetUp>) => void;

const SEVERAL: Choice = { value: "", label: "Several", isDisabled: true };

/** Those with which some flows could not run are shown, but cannot be chosen. */
function choices(
  setUp: SetUp,
  names: string[],
  labelOf: (name: string) => string,
  schemeWith: (name: string) => Scheme,
): Choice[] {
  return [...new Set(names)]
    .map((value) => ({ value, label: labelOf(value), isDisabled: problemOf(setUp, schemeWith(value)) !== "" }))
    .sort((one, other) => one.label.localeCompare(other.label, "en"));
}

function schemeMenu(label: string, offered: Choice[], present: string[], choose: (name: string) => void): HTMLElement {
  const isOne = new Set(present).size === 1;
  return menu(label, isOne ? offered : [SEVERAL, ...offered], isOne ? at(present, 0) : "", choose);
}

function protocolMenu(setUp: SetUp, label: string, groups: number[], restart: Restart): HTMLElement {
  const schemeWith = (protocol: string): Scheme => withProtocol(setUp, groups, protocol);
  const offered = choices(
    setUp,
    groups.flatMap((group) => protocolsOf(setUp.rtt, group)),
    protocolLabel,
    schemeWith,
  );
  return schemeMenu(
    label,
    offered,
    groups.map((group) => at(setUp.scheme.protocols, group)),
    (protocol) => {
      restart({ scheme: schemeWith(protocol) });
    },
  );
}

function queueMenu({ setUp, first }: Run, target: Target, restart: Restart): HTMLElement[] {
  const { scopes, ports } = setUp.lesson;
  const reached = scopes.flatMap((links, scope) =>
    target === "all" || links.includes(at(ports, target).link) ? [scope] : [],
  );
  const schemeWith = (queue: string): Scheme => withQueue(setUp, reached, queue);
  const offered = choices(
    setUp,
    reached.flatMap((scope) => queuesOf(setUp.rtt, scope)),
    queueLabel,
    schemeWith,
  );
  const label =
    target !== "all" && scopes.length > 1 ? `Queue of ${first.portName(at(ports, target)).toLowerCase()}` : "Queue";
  const element = schemeMenu(
    label,
    offered,
    reached.map((scope) => at(setUp.scheme.queues, scope)),
    (queue) => {
      restart({ scheme: schemeWith(queue) });
    },
  );
  const note = make(
    "p",
    { className: "quiet" },
    "For the queues in grey, first choose a protocol that needs no help from routers, such as a TCP.",
  );
  return offered.some((choice) => choice.isDisabled) ? [element, note] : [element];
}

function rivalMenus(setUp: SetUp, restart: Restart): HTMLElement[] {
  const { rival, rtt } = setUp;
  const usual = (protocol: string) => ({ protocol, queue: queueFor(protocol) });
  const protocols = choices(setUp, rtt.groups.flatMap(Object.keys), protocolLabel, (protocol) =>
    rivalScheme(setUp, usual(protocol)),
  );
  const beside = menu(
    "Side by side",
    [{ value: "", label: "Nothing" }, ...protocols],
    rival?.protocol ?? "",
    (protocol) => {
      restart({ rival: protocol ? usual(protocol) : null });
    },
  );
  if (!rival) return [beside];
  const queues = choices(setUp, rivalQueues(rtt), queueLabel, (queue) => rivalScheme(setUp, { ...rival, queue }));
  return [
    beside,
    menu("Its queue", queues, rival.queue, (queue) => {
      restart({ rival: { ...rival, queue } });
    }),
  ];
}

export function restartingKnobs(run: Run, target: Target, restart: Restart): HTMLElement[] {
  const { setUp, first } = run;
  const { rtts } = setUp.lesson;
  const groups = setUp.scheme.protocols.map((_, group) => group);
  const times = rtts.map(({ seconds }, position) => ({ value: String(position), label: timeText(seconds) }));
  const each = groups.map((group) => protocolMenu(setUp, `Protocol of ${first.groupName(group)}`, [group], restart));
  const isMixed = new Set(setUp.scheme.protocols).size > 1;
  return [
    ...rivalMenus(setUp, restart),
    menu("Round trip", times, String(rtts.indexOf(setUp.rtt)), (position) => {
      restart({ rtt: at(rtts, Number(position)) });
    }),
    protocolMenu(setUp, "Protocol", groups, restart),
    ...(groups.length > 1
      ? [make("details", { open: isMixed }, make("summary", {}, "A protocol for each group"), ...each)]
      : []),
    ...queueMenu(run, target, restart),
  ];
}
