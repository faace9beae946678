// RCP's gains as a point on the region where its fluid model is stable.

import { INK, LOSS, QUIET } from "../colours";
import { make, setText } from "../dom";
import { library } from "../library";
import { at } from "../lists";
import type { Control } from "./controls";

export const MOST_ALPHA = 2;
export const MOST_BETA = 3;
const [WIDTH, HEIGHT, LEFT, TOP, RIGHT, BOTTOM] = [280, 124, 30, 6, 272, 104];

export interface Gains {
  alpha: number;
  beta: number;
  hasOwnLaw: boolean;
}

const xOf = (alpha: number): number => LEFT + (RIGHT - LEFT) * Math.min(alpha / MOST_ALPHA, 1);
const yOf = (beta: number): number => BOTTOM + (TOP - BOTTOM) * Math.min(beta / MOST_BETA, 1);

function highestAlpha(beta: number): number {
  const points = library.stableGains;
  const above = points.findIndex(([each]) => each > beta);
  if (above < 0) return at(points, -1)[1];
  const [[low, atLow], [high, atHigh]] = [at(points, above - 1), at(points, above)];
  return atLow + ((atHigh - atLow) * (beta - low)) / (high - low);
}

function shape(tag: string, attributes: Record<string, string | number>, text = ""): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

function backdrop(): SVGElement[] {
  const betas = [...library.stableGains.map(([beta]) => beta).filter((beta) => beta < MOST_BETA), MOST_BETA];
  const edge = betas.map((beta) => `${xOf(highestAlpha(beta))},${yOf(beta)}`);
  const label = (x: number, y: number, text: string): SVGElement =>
    shape("text", { x, y, fill: QUIET, "font-size": 11, "text-anchor": "middle" }, text);
  return [
    shape("polygon", { points: [`${LEFT},${BOTTOM}`, ...edge, `${LEFT},${TOP}`].join(" "), fill: "#c6dbef" }),
    shape("rect", {
      x: LEFT,
      y: TOP,
      width: RIGHT - LEFT,
      height: BOTTOM - TOP,
      fill: "none",
      stroke: QUIET,
      "stroke-width": 0.6,
    }),
    ...[0, 1, 2].map((alpha) => label(xOf(alpha), HEIGHT - 6, String(alpha))),
    ...[0, 1, 2, 3].map((beta) => label(LEFT - 7, yOf(beta) + 4, String(beta))),
    label(xOf(1.5), HEIGHT - 6, "α"),
    label(6, yOf(1.5) + 4, "β"),
    label(xOf(0.3), yOf(1.5), "settles"),
    label(xOf(1.4), yOf(2.5), "swings"),
  ];
}

/** A click sets both gains. The keyboard has their sliders. */
export function stableRegion(gains: () => Gains | undefined, choose: (alpha: number, beta: number) => void): Control {
  const point = shape("circle", { r: 5, stroke: "#fff", "stroke-width": 1.5 });
  const drawing = shape("svg", {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": "The stable region of α and β",
  });
  const verdict = make("figcaption", { className: "quiet" });
  drawing.append(...backdrop(), point);
  drawing.addEventListener("click", (event) => {
    const box = drawing.getBoundingClientRect();
    const [x, y] = [event.clientX - box.left, event.clientY - box.top].map(
      (offset) => (offset * WIDTH) / box.width,
    ) as [number, number];
    const round = (share: number, most: number): number => Math.round(20 * most * Math.min(Math.max(share, 0), 1)) / 20;
    choose(round((x - LEFT) / (RIGHT - LEFT), MOST_ALPHA), round((y - BOTTOM) / (TOP - BOTTOM), MOST_BETA));
  });
  const element = make("figure", { className: "region" }, drawing, verdict);
  let shown = "";
  return {
    element,
    refresh() {
      const now = gains();
      if (JSON.stringify([now]) === shown) return;
      shown = JSON.stringify([now]);
      element.hidden = !now;
      if (!now) return;
      const isStable = now.alpha > 0 && now.alpha <= highestAlpha(now.beta);
      point.setAttribute("cx", String(xOf(now.alpha)));
      point.setAttribute("cy", String(yOf(now.beta)));
      point.setAttribute("fill", isStable || now.hasOwnLaw ? INK : LOSS);
      const said = `By RCP's fluid model, these gains ${isStable ? "are stable" : "are unstable"}.`;
      setText(verdict, now.hasOwnLaw ? "The region is that of RCP's own law, and says nothing of yours." : said);
    },
  };
}
