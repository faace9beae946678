// The results so far, under the names that `rcpsim run` gives them; and how two sides compare.

import { countText, percentText, timeText } from "./format";
import { sum } from "./lists";
import type { Side } from "./side";

// Closer than this, two sides have done the same.
const ALIKE = 0.02;

export function groupResults(side: Side, group: number, seconds: number) {
  const { packetsDelivered, flowsCompleted, afct, secondsQueued } = side.group(group);
  return {
    packetsDelivered,
    throughput: (packetsDelivered * side.network.packetBits(group)) / seconds,
    flowsCompleted,
    afct: afct ?? NaN,
    meanQueueingDelay: secondsQueued / packetsDelivered,
  };
}

export function linkResults(side: Side, link: number) {
  const { utilization, lossProbability, meanQueueingDelay, maxQueue } = side.link(link);
  return {
    utilization: utilization ?? NaN,
    lossProbability: lossProbability ?? NaN,
    meanQueueingDelay: meanQueueingDelay ?? NaN,
    maxQueue,
  };
}

function totalsOf({ frame: { groups, links }, network }: Side) {
  const completed = sum(groups.map((group) => group.flowsCompleted));
  return {
    bits: sum(groups.map((group, position) => group.packetsDelivered * network.packetBits(position))),
    wait: sum(groups.map((group) => group.secondsQueued)) / sum(groups.map((group) => group.packetsDelivered)),
    drops: sum(links.map((link) => link.drops)),
    completed,
    afct: sum(groups.map((group) => (group.afct ?? 0) * group.flowsCompleted)) / completed,
  };
}

export function comparison(first: Side, second: Side): string {
  const [ours, theirs] = [totalsOf(first), totalsOf(second)];
  if (ours.bits === 0 || theirs.bits === 0)
    return `${first.title} and ${second.title} get the same flows. Not both have delivered data yet.`;
  const lead = ours.bits / theirs.bits - 1;
  const amount =
    Math.abs(lead) < ALIKE
      ? "as much as"
      : `${percentText(Math.round(100 * Math.abs(lead)) / 100)} ${lead > 0 ? "more" : "less"} than`;
  const sentences = [
    `So far ${first.title} has delivered ${amount} ${second.title}.`,
    `Its packets waited ${timeText(ours.wait)} in queues against ${timeText(theirs.wait)},`,
    `and it dropped ${countText(ours.drops)} against ${countText(theirs.drops)}.`,
  ];
  if (ours.completed > 0 && theirs.completed > 0) {
    const counts =
      ours.completed === theirs.completed
        ? ""
        : ` (${countText(ours.completed)} and ${countText(theirs.completed)} have finished)`;
    sentences.push(`Its flows took ${timeText(ours.afct)} on average against ${timeText(theirs.afct)}${counts}.`);
  }
  return sentences.join(" ");
}
