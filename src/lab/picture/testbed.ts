// A Testbed, with its nodes where Qtenv and the report put them.

import { INK, LOSS, QUIET, utilizationColour } from "../colours";
import { rateText } from "../format";
import type { Port } from "../lesson";
import { at } from "../lists";
import type { Side } from "../side";
import { between, isAnswer, type Point } from "./pen";
import { type Drawing, groupTexts, offerText, queueText, type Scene, utilization } from "./scene";

const MARGIN = 1.3;
const ROW = 1.2;
const FEW_NODES = 24;
const MOST_LABELS = 30;

const isSmall = (side: Side): boolean => side.nodes.length <= FEW_NODES;

/** A star needs two rows, and a map all the room that it can get. */
function mapHeight(side: Side, width: number): number {
  const rows = new Set(side.nodes.map((node) => node.y)).size;
  return Math.max(9, Math.min(4 * rows, 19, 0.6 * width));
}

/** The chosen one; or the one whose queue has been the longest, which seldom changes. */
function portToTell({ side, chosen }: Scene): Port {
  const longest = ({ link, isAtHost }: Port): number => side.link(link).maxQueue - (isAtHost ? 1e9 : 0);
  return chosen ?? side.network.lesson.ports.reduce((best, port) => (longest(port) > longest(best) ? port : best));
}

function drawPort(scene: Scene, port: Port, from: Point, to: Point, scale: number): void {
  const { pen, side } = scene;
  const { packets, waiting } = side.link(port.link);
  pen.line(from, to, (port === scene.chosen ? 0.36 : 0.18) * scale, utilizationColour(utilization(side, port)));
  for (const packet of packets)
    pen.packet(packet, between(from, to, packet[2]), 0.45 * scale, at(side.colours, packet[0]));
  if (waiting === 0 || port.isAtHost) return;
  const buffer = side.network.buffer(port, scene.seconds);
  const fill = Math.min(1, waiting / (buffer < Infinity ? buffer : Math.max(side.link(port.link).maxQueue, 100)));
  pen.line(between(from, to, 0.12), between(from, to, 0.13 + 0.45 * fill), 0.6 * scale, INK);
}

export const testbedDrawing: Drawing = {
  height: (side, width) => mapHeight(side, width) + ROW * (side.colours.length + 2) + 0.3,
  leastWidth: () => 0,

  draw(scene) {
    const { pen, side, width } = scene;
    const { hostCount = 0 } = side.network.scenario;
    const [height, scale] = [mapHeight(side, width), isSmall(side) ? 1 : 0.6];
    const [xs, ys] = [side.nodes.map((node) => node.x), side.nodes.map((node) => node.y)];
    const spread = (values: number[], value: number, length: number): number => {
      const [least, range] = [Math.min(...values), Math.max(...values) - Math.min(...values)];
      return MARGIN + (length - 2 * MARGIN) * (range > 0 ? (value - least) / range : 0.5);
    };
    const places = side.nodes.map(({ x, y }) => ({ x: spread(xs, x, width), y: spread(ys, y, height) }));
    // Each direction keeps to its right.
    const laneOf = ({ link }: Port): [Point, Point] => {
      const [from, to] = [at(places, side.network.link(link).from), at(places, side.network.link(link).to)];
      const aside = (0.2 * scale) / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
      const shift = ({ x, y }: Point): Point => ({ x: x - (to.y - from.y) * aside, y: y + (to.x - from.x) * aside });
      return [shift(from), shift(to)];
    };
    for (const port of side.network.lesson.ports) drawPort(scene, port, ...laneOf(port), scale);
    places.forEach((place, node) => {
      const radius = 0.55 * scale;
      if (node < hostCount) {
        pen.box(place.x - radius, place.y - radius, 2 * radius, 2 * radius, "#fff", INK, 0.15);
        pen.text(String(node), place, { size: 0.7 * scale, align: "center", room: 1.7 * radius });
        return;
      }
      pen.dot(place, radius, INK);
      if (places.length - hostCount > MOST_LABELS || !at(side.nodes, node).label) return;
      pen.text(
        side.nodeName(node),
        { x: Math.max(Math.min(place.x, width - 2.5), 2.5), y: place.y - radius - 0.4 },
        { size: 0.7, align: "center", room: 5 },
      );
    });
    for (const port of side.network.lesson.ports) {
      const { x, y } = between(...laneOf(port), 0.15);
      for (const faded of scene.drops(port.link)) pen.cross({ x: x + 0.7 + faded, y: y + faded }, 0.22, 1 - faded);
    }

    const told = portToTell(scene);
    const carrier = side.link(told.link).packets.findLast((packet) => packet[4] > 0 && !isAnswer(packet));
    if (carrier)
      pen.tag(
        `carries ${rateText(carrier[4])}`,
        between(...laneOf(told), 0.72),
        at(side.colours, carrier[0]),
        0,
        width,
      );
    const lineAt = (row: number, x = 0): Point => ({ x, y: height + ROW * (row + 0.5) });
    const title = [`${side.portName(told)}: ${rateText(side.link(told.link).capacity)}`, offerText(side, told)].filter(
      Boolean,
    );
    pen.text(title.join(", "), lineAt(0), { isBold: true, room: width });
    pen.text(queueText(side, told, scene.seconds), lineAt(1), {
      colour: scene.drops(told.link).length > 0 ? LOSS : QUIET,
      room: width,
    });
    side.colours.forEach((colour, group) => {
      pen.box(0, lineAt(group + 2).y - 0.3, 0.6, 0.6, colour);
      pen.text(groupTexts(side, group).join(": "), lineAt(group + 2, 1), { room: width - 1 });
    });
  },
};
