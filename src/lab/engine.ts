// Starts the worker.

import { type Remote, wrap } from "comlink";
import { strFromU8 } from "fflate";

import { byId } from "./dom";
import type { EngineCalls } from "./frames";
import { unpack } from "./library";

export type Engine = Remote<EngineCalls>;

export async function startEngine(): Promise<Engine> {
  const source = new Blob([strFromU8(unpack(byId("worker").textContent))], { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(source));
  const engine = wrap<EngineCalls>(worker);
  await new Promise((resolve, reject) => {
    worker.addEventListener("error", () => {
      reject(new Error("its worker did not start"));
    });
    engine.load(unpack(byId("engine").textContent)).then(resolve, reject);
  });
  return engine;
}
