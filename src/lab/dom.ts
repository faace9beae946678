// Text only ever enters the page as text nodes.

export function byId<Kind extends HTMLElement = HTMLElement>(id: string, kind?: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`the page has no ${id}`);
  return found as Kind;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "style">> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** A screen reader would read the same text again each time that it is set. */
export function setText(element: Node, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function swatch(colour: string, kind = ""): HTMLElement {
  const element = make("span", { className: `swatch ${kind}` });
  element.style.color = colour;
  return element;
}

/** In pixels. It grows with the screen, and canvases follow it. */
export const rem = (): number => parseFloat(getComputedStyle(document.documentElement).fontSize);
