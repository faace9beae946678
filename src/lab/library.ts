// The data that the page carries.

import { gunzipSync, strFromU8 } from "fflate";

import { byId } from "./dom";
import type { Lesson, Library } from "./lesson";

export const library = JSON.parse(byId("library").textContent) as Library;

export const bytesOf = (base64: string): Uint8Array => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

export const unpack = (packed: string): Uint8Array => gunzipSync(bytesOf(packed));

const opened = new Map<string, Lesson>();

export function lessonNamed(name: string): Lesson | undefined {
  const listed = library.lessons.find((each) => each.name.toLowerCase() === name.toLowerCase());
  if (listed && !opened.has(listed.name))
    opened.set(listed.name, JSON.parse(strFromU8(unpack(listed.packed))) as Lesson);
  return listed && opened.get(listed.name);
}

export const protocolLabel = (protocol: string): string => library.protocols[protocol]?.label ?? protocol;

export const queueLabel = (type: string): string => library.queues[type]?.label ?? "As in the study";
