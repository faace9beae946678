// Runs the engine, away from the page. The build puts Emscripten's loader before this.

import { expose } from "comlink";

import { type EngineCalls, type Frame, type Mistake, secondsOf, type Spot } from "./frames";

interface Wasm {
  _answer(request: number): number;
  _free(pointer: number): void;
  _malloc(bytes: number): number;
  _bytesInUse(): number;
  lengthBytesUTF8(text: string): number;
  stringToUTF8(text: string, pointer: number, bytes: number): void;
  UTF8ToString(pointer: number): string;
  FS: { mkdirTree(path: string): void; writeFile(path: string, content: Uint8Array): void };
}

interface Reply {
  error?: string;
  nodes: Spot[];
  frames: Frame[];
  mistake: Mistake | null;
}

declare function createEngine(options: { wasmBinary: Uint8Array; locateFile: () => string }): Promise<Wasm>;

const BUDGET_MS = 24;
const SLICE_MS = 3;
// A knob can make the next slice a thousand times as heavy as the last.
const LONGEST_SLICE = 200;

let wasm: Wasm;
let reached = 0;
let slice = 1;
let packetsShown = 0;

function ask(request: object): Reply {
  const text = JSON.stringify(request);
  const bytes = wasm.lengthBytesUTF8(text) + 1;
  const pointer = wasm._malloc(bytes);
  if (pointer === 0) throw new Error("out of memory");
  wasm.stringToUTF8(text, pointer, bytes);
  const reply = JSON.parse(wasm.UTF8ToString(wasm._answer(pointer))) as Reply;
  wasm._free(pointer);
  if (reply.error !== undefined) throw new Error(reply.error);
  return reply;
}

const look = (): Frame[] => ask({ do: "look", packetsShown }).frames;

const calls: EngineCalls = {
  async load(wasmBinary) {
    wasm = await createEngine({ wasmBinary, locateFile: () => "" });
  },

  start(scenarios, files, shown) {
    for (const [path, content] of Object.entries(files)) {
      wasm.FS.mkdirTree(`/${path.slice(0, path.lastIndexOf("/"))}`);
      wasm.FS.writeFile(path, content);
    }
    [reached, slice, packetsShown] = [0, 1, shown];
    return { nodes: ask({ do: "start", scenarios }).nodes, frames: look() };
  },

  advance(tick, tickDigits, changes) {
    const deadline = performance.now() + BUDGET_MS;
    for (let before = performance.now(); reached < tick && before < deadline; before = performance.now()) {
      reached = Math.min(tick, reached + slice);
      const later = changes.findIndex((each) => each.tick > reached);
      for (const { side, change } of changes.splice(0, later < 0 ? changes.length : later))
        ask({ do: "apply", side, change });
      ask({ do: "advance", to: secondsOf(reached, tickDigits) });
      slice = performance.now() - before < SLICE_MS ? Math.min(2 * slice, LONGEST_SLICE) : Math.ceil(slice / 2);
    }
    return { tick: reached, frames: look() };
  },

  checkLaw: (law) => ask({ do: "checkLaw", law }).mistake,
};

expose(calls);
// A browser's tools do not say how much of its memory the engine has used.
Object.assign(self, { engineMemory: () => wasm._bytesInUse() });
