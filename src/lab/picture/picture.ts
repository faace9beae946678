// The live picture of one side.

import { make, rem, setText } from "../dom";
import type { Port } from "../lesson";
import type { Side } from "../side";
import { chainDrawing } from "./chain";
import { Pen } from "./pen";
import { groupTexts } from "./scene";
import { testbedDrawing } from "./testbed";

const FADE_MS = 600;

export class Picture {
  readonly element: HTMLElement;
  private readonly canvas = make("canvas", { role: "img" });
  private readonly title = make("figcaption");
  private readonly frame = make("div", { className: "wide" }, this.canvas);
  private readonly dropsSeen: number[] = [];
  private recentDrops: { link: number; when: number }[] = [];

  constructor(
    private readonly side: Side,
    hasTitle: boolean,
  ) {
    this.title.hidden = !hasTitle;
    this.element = make("figure", {}, this.title, this.frame);
  }

  draw(seconds: number, pace: number, chosen: Port | null): void {
    const { side, canvas } = this;
    const drawing = side.network.isChain ? chainDrawing : testbedDrawing;
    const unit = rem();
    const width = Math.max(this.frame.clientWidth / unit, drawing.leastWidth(side));
    const height = drawing.height(side, width);
    const scale = unit * devicePixelRatio;
    if (canvas.width !== Math.floor(width * scale) || canvas.height !== Math.floor(height * scale)) {
      [canvas.width, canvas.height] = [width * scale, height * scale];
      [canvas.style.width, canvas.style.height] = [
        `${canvas.width / devicePixelRatio}px`,
        `${canvas.height / devicePixelRatio}px`,
      ];
    }
    const context = canvas.getContext("2d");
    if (!context) return;
    context.setTransform(scale, 0, 0, scale, 0, 0);
    context.clearRect(0, 0, width, height);
    const now = performance.now();
    this.noteDrops(now);
    const drops = (link: number): number[] =>
      this.recentDrops.filter((drop) => drop.link === link).map((drop) => (now - drop.when) / FADE_MS);
    drawing.draw({ pen: new Pen(context), side, width, seconds, pace, chosen, drops });
  }

  /** Says in words what it shows. */
  describe(): void {
    setText(this.title, this.side.title);
    this.canvas.ariaLabel = `The network. ${this.side.colours.map((_, group) => groupTexts(this.side, group).join(": ")).join(". ")}.`;
  }

  private noteDrops(now: number): void {
    this.recentDrops = this.recentDrops.filter(({ when }) => now - when < FADE_MS);
    this.side.frame.links.forEach(({ drops }, link) => {
      const isShowing = this.recentDrops.some((drop) => drop.link === link && now - drop.when < FADE_MS / 4);
      if (drops > (this.dropsSeen[link] ?? 0) && !isShowing) this.recentDrops.push({ link, when: now });
      this.dropsSeen[link] = drops;
    });
  }
}
