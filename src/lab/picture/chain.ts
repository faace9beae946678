// A Chain: its links in a row, with the queues above them and the groups' paths below.

import { INK, LOSS, QUIET, RULE, utilizationColour } from "../colours";
import { rateText } from "../format";
import { PACKET_KINDS, type Packet } from "../frames";
import type { Port } from "../lesson";
import { queueLabel } from "../library";
import { at } from "../lists";
import type { Side } from "../side";
import { between, isAnswer, type Point } from "./pen";
import { type Drawing, groupTexts, offerText, queueText, type Scene, utilization } from "./scene";

const ROUTER = 1.5;
const MARGIN = ROUTER / 2 + 0.1;
const LANE = 0.42;
const TAG_ROOM = 1.9;
const NARROWEST_LINK = 9.5;
// Below this width, what is said of a link or of a group takes two lines.
const WIDE = 21;
// In real seconds. A label on a faster packet could not be read.
const READABLE_CROSSING = 0.8;

const routerCount = (side: Side): number => side.network.scenario.nodes.filter((node) => node.forwards).length;
const isBackwards = (side: Side, { link }: Port): boolean => side.network.link(link).from > side.network.link(link).to;

function layOut(side: Side, width: number) {
  const span = (width - 2 * MARGIN) / (routerCount(side) - 1);
  const queueHeight = span < WIDE ? 4.2 : 2.4;
  const taken: [number, number][][] = [];
  const paths = side.network.lesson.groups.map(({ links }, group) => {
    const ends = links.flatMap((link) => [side.network.link(link).from, side.network.link(link).to]);
    const [first, last] = [Math.min(...ends), Math.max(...ends)];
    const free = taken.findIndex((row) => row.every(([from, to]) => to <= first || from >= last));
    const row = free < 0 ? taken.push([]) - 1 : free;
    at(taken, row).push([first, last]);
    return { group, first, last, row, goesBack: at(ends, 0) > at(ends, 1) };
  });
  const wire = queueHeight + TAG_ROOM;
  const pathsTop =
    wire + TAG_ROOM + (side.network.lesson.ports.some((port) => isBackwards(side, port)) ? queueHeight + 0.3 : 0);
  const rowHeight = span < WIDE ? 2.4 : 1.5;
  return { span, wire, paths, pathsTop, rowHeight, height: pathsTop + rowHeight * taken.length + 0.1 };
}

function drawQueue(scene: Scene, port: Port, left: number, top: number, room: number): void {
  const { pen, side, seconds } = scene;
  const { capacity, waiting, waitingGroups } = side.link(port.link);
  const isWide = room + ROUTER >= WIDE;
  const title = `${side.portName(port)}: ${rateText(capacity)}`;
  const type = queueLabel(side.network.queueType(port.link));
  const offer = offerText(side, port);
  const isBold = scene.chosen === port;
  if (isWide) {
    pen.text(`${title}, ${type}`, { x: left, y: top + 0.6 }, { isBold, room: offer ? room - 7.5 : room });
    pen.text(offer, { x: left + room, y: top + 0.6 }, { isBold: true, size: 0.9, align: "right", room: 7.2 });
  } else {
    pen.text(title, { x: left, y: top + 0.5 }, { isBold, room });
    pen.text(offer || type, { x: left, y: top + 1.5 }, { isBold: offer !== "", room });
  }
  const [barTop, barWidth] = isWide ? [top + 1.35, room - 11.5] : [top + 2.15, room - 0.9];
  // Without a limit, the bar stands for the next power of ten.
  const whole =
    side.network.buffer(port, seconds) < Infinity
      ? Math.max(side.network.buffer(port, seconds), waiting, 1)
      : 10 ** Math.ceil(Math.log10(Math.max(waiting, 100)));
  const cell = (barWidth * waiting) / whole / Math.max(waitingGroups.length, 1);
  pen.box(left, barTop, barWidth, 0.9, "#fff", QUIET);
  waitingGroups.forEach((group, position) => {
    pen.box(
      left + position * cell,
      barTop + 0.08,
      cell > 0.2 ? cell - 0.06 : cell + 0.02,
      0.74,
      at(side.colours, group),
    );
  });
  const drops = scene.drops(port.link);
  for (const faded of drops) pen.cross({ x: left + barWidth + 0.5, y: barTop + 0.3 + 1.2 * faded }, 0.22, 1 - faded);
  const place = isWide ? { x: left + barWidth + 1.1, y: barTop + 0.48 } : { x: left, y: barTop + 1.5 };
  pen.text(queueText(side, port, seconds), place, {
    size: 0.75,
    colour: drops.length > 0 ? LOSS : QUIET,
    room: isWide ? 10.4 : room,
  });
}

function labelOf(packet: Packet): string {
  const name = { syn: "SYN", synAck: "SYN-ACK" }[PACKET_KINDS[packet[1]] as string];
  const rate = packet[4] > 0 ? rateText(packet[4]) : "";
  return name && rate ? `${name}: ${rate}` : (name ?? (rate && `${isAnswer(packet) ? "echo" : "carries"} ${rate}`));
}

function drawPackets(scene: Scene, link: number, from: Point, to: Point, tagY: number): void {
  const { pen, side, pace } = scene;
  const { packets, capacity } = side.link(link);
  const [left, right] = [Math.min(from.x, to.x), Math.max(from.x, to.x)];
  for (const packet of packets) pen.packet(packet, between(from, to, packet[2]), 0.55, at(side.colours, packet[0]));
  const labelled = packets.filter(labelOf);
  const crossing = Number(side.network.link(link).parameters.delay) + side.network.packetBits(0) / capacity;
  const tag = (packet: Packet, x: number): void => {
    pen.tag(labelOf(packet), { x, y: tagY }, at(side.colours, packet[0]), left, right);
  };
  if (crossing < READABLE_CROSSING * pace) {
    const [latest] = labelled.filter((packet) => packet[4] > 0).slice(-1);
    if (latest) tag(latest, (left + right) / 2);
    return;
  }
  // One keeps the label for all its way, since the first to arrive after a fixed time stays the first.
  const packet = labelled.find((each) => each[3] >= Math.ceil(scene.seconds / crossing) * crossing) ?? labelled[0];
  if (!packet) return;
  const place = between(from, to, packet[2]);
  pen.line(
    { x: place.x, y: place.y + Math.sign(tagY - place.y) * 0.28 },
    { x: place.x, y: tagY },
    0.06,
    at(side.colours, packet[0]),
  );
  tag(packet, place.x);
}

export const chainDrawing: Drawing = {
  height: (side, width) => layOut(side, width).height,
  leastWidth: (side) => (routerCount(side) - 1) * NARROWEST_LINK + 2 * MARGIN,

  draw(scene) {
    const { pen, side } = scene;
    const { span, wire, paths, pathsTop, rowHeight } = layOut(side, scene.width);
    const xOf = (router: number): number => MARGIN + router * span;
    side.network.scenario.links.forEach(({ from, to, module }, link) => {
      if (!module) return;
      const [way, port] = [Math.sign(to - from), side.network.lesson.ports.find((each) => each.link === link)];
      const [start, end] = [xOf(from) + (way * ROUTER) / 2, xOf(to) - (way * ROUTER) / 2].map((x) => ({
        x,
        y: wire - way * LANE,
      })) as [Point, Point];
      pen.line(start, end, 0.15, port ? utilizationColour(utilization(side, port)) : RULE);
      drawPackets(scene, link, start, end, wire - way * 1.3);
      if (port) drawQueue(scene, port, Math.min(start.x, end.x), way > 0 ? 0 : wire + TAG_ROOM, span - ROUTER);
    });
    for (let router = 0; router < routerCount(side); router++) {
      pen.box(xOf(router) - ROUTER / 2, wire - ROUTER / 2, ROUTER, ROUTER, INK, "", 0.35);
      pen.text(String(router), { x: xOf(router), y: wire + 0.04 }, { colour: "#fff", align: "center" });
    }
    for (const { group, first, last, row, goesBack } of paths) {
      const [left, right, y] = [xOf(first) + 0.3, xOf(last) - 0.3, pathsTop + (row + 1) * rowHeight - 0.25];
      const [tail, tip, back] = goesBack ? [right, left, 0.5] : [left, right, -0.5];
      const [colour, room] = [at(side.colours, group), right - left - 1];
      pen.line({ x: tail, y }, { x: tip + back, y }, 0.16, colour);
      pen.polygon(
        [
          { x: tip, y },
          { x: tip + back, y: y - 0.25 },
          { x: tip + back, y: y + 0.25 },
        ],
        colour,
      );
      const [name, state] = groupTexts(side, group);
      if (span < WIDE) pen.text(name, { x: left + 0.45, y: y - 1.55 }, { size: 0.75, colour: QUIET, room });
      pen.text(span < WIDE ? state : `${name}: ${state}`, { x: left + 0.45, y: y - 0.6 }, { room });
    }
  },
};
