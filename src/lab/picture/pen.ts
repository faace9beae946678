// Draws on a canvas, in units of the page's font size.

import { INK, LOSS, MARK } from "../colours";
import { PACKET_KINDS, type Packet } from "../frames";

export interface Point {
  x: number;
  y: number;
}

interface TextStyle {
  size?: number;
  colour?: string;
  isBold?: boolean;
  align?: CanvasTextAlign;
  /** Text that is wider gets a smaller font. */
  room?: number;
}

// Browsers have a least size of font, so text is drawn this much larger and scaled down.
const FONT_SCALE = 20;

export const between = (from: Point, to: Point, share: number): Point => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

export const isAnswer = ([, kind]: Packet): boolean => PACKET_KINDS[kind] === "ack" || PACKET_KINDS[kind] === "synAck";

export class Pen {
  constructor(private readonly context: CanvasRenderingContext2D) {}

  line(from: Point, to: Point, width: number, colour: string): void {
    const { context } = this;
    context.beginPath();
    context.moveTo(from.x, from.y);
    context.lineTo(to.x, to.y);
    context.lineWidth = width;
    context.strokeStyle = colour;
    context.stroke();
  }

  box(left: number, top: number, width: number, height: number, fill: string, edge = "", radius = 0): void {
    this.context.beginPath();
    this.context.roundRect(left, top, width, height, radius);
    this.paint(fill, edge);
  }

  dot({ x, y }: Point, radius: number, fill: string, edge = ""): void {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.paint(fill, edge);
  }

  polygon(corners: Point[], fill: string, edge = ""): void {
    this.context.beginPath();
    for (const { x, y } of corners) this.context.lineTo(x, y);
    this.context.closePath();
    this.paint(fill, edge);
  }

  cross({ x, y }: Point, radius: number, opacity: number): void {
    this.context.globalAlpha = opacity;
    this.line({ x: x - radius, y: y - radius }, { x: x + radius, y: y + radius }, radius / 2, LOSS);
    this.line({ x: x - radius, y: y + radius }, { x: x + radius, y: y - radius }, radius / 2, LOSS);
    this.context.globalAlpha = 1;
  }

  /** Data is a square, an ACK a dot, and the handshake a diamond. */
  packet(packet: Packet, { x, y }: Point, size: number, colour: string): void {
    const [kind, half] = [PACKET_KINDS[packet[1]], size / 2];
    if (kind === "syn" || kind === "synAck") {
      const reach = 1.5 * half;
      this.polygon(
        [
          { x: x - reach, y },
          { x, y: y - reach },
          { x: x + reach, y },
          { x, y: y + reach },
        ],
        colour,
        "#fff",
      );
    } else if (kind === "data" || kind === "datagram") {
      this.box(x - half, y - half, size, size, packet[5] ? MARK : colour, "#fff");
    } else {
      this.dot({ x, y }, 0.65 * half, colour, "#fff");
    }
  }

  width(text: string, size: number, isBold = false): number {
    this.context.font = `${isBold ? "600 " : ""}${FONT_SCALE}px system-ui, sans-serif`;
    return (this.context.measureText(text).width * size) / FONT_SCALE;
  }

  text(
    text: string,
    { x, y }: Point,
    { size = 0.8, colour = INK, isBold = false, align = "left", room = Infinity }: TextStyle = {},
  ): void {
    const { context } = this;
    const scale = (size * Math.min(1, room / this.width(text, size, isBold))) / FONT_SCALE;
    context.save();
    context.translate(x, y);
    context.scale(scale, scale);
    context.fillStyle = colour;
    context.textAlign = align;
    context.textBaseline = "middle";
    context.fillText(text, 0, 0);
    context.restore();
  }

  /** Text on a card, which stays between `left` and `right`. */
  tag(text: string, { x, y }: Point, edge: string, left: number, right: number): void {
    const size = 0.72;
    const half = this.width(text, size) / 2 + 0.3;
    const middle = Math.max(Math.min(x, right - half), left + half);
    this.box(middle - half, y - 0.5, 2 * half, 1, "#fff", edge, 0.3);
    this.text(text, { x: middle, y: y + 0.03 }, { size, align: "center" });
  }

  private paint(fill: string, edge: string): void {
    const { context } = this;
    context.fillStyle = fill;
    context.fill();
    if (!edge) return;
    context.lineWidth = 0.06;
    context.strokeStyle = edge;
    context.stroke();
  }
}
