// Starts the page.

import "uplot/dist/uPlot.min.css";
import "./lab.css";

import { byId, setText } from "./dom";
import { startEngine } from "./engine";
import { causeOf, Lab, tell } from "./lab";
import { saveCsv, saveIni } from "./saving";

async function share(address: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(address);
    setText(byId("shared"), "The address is copied. It replays what you did, for anyone who has this page.");
  } catch {
    setText(byId("shared"), "Copy the address from the browser's address bar. It replays what you did.");
  }
}

async function main(): Promise<void> {
  const lab = new Lab(await startEngine());
  const lessons = byId("lessons", HTMLSelectElement);
  lessons.addEventListener("change", () => {
    location.hash = new URLSearchParams({ lesson: lessons.value }).toString();
  });
  addEventListener("hashchange", () => void lab.open(location.hash));
  byId("share").addEventListener("click", () => void share(lab.writeAddress()));
  for (const [id, save] of Object.entries({ "save-ini": saveIni, "save-csv": saveCsv })) {
    byId(id).addEventListener("click", () => {
      if (lab.run) save(lab.run);
    });
  }
  await lab.open(location.hash);
}

main().catch((error: unknown) => {
  tell(`The lab could not start: ${causeOf(error)}. It needs a browser of 2023 or later, with WebAssembly turned on.`);
});
