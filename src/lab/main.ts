// Starts the page.

import "uplot/dist/uPlot.min.css";
import "./lab.css";

import { byId } from "./dom";
import { startEngine } from "./engine";
import { causeOf, Lab, tell } from "./lab";
import { copyAddress, saveCsv, saveIni } from "./saving";

async function main(): Promise<void> {
  const lab = new Lab(await startEngine());
  const lessons = byId("lessons", HTMLSelectElement);
  lessons.addEventListener("change", () => {
    location.hash = new URLSearchParams({ lesson: lessons.value }).toString();
  });
  addEventListener("hashchange", () => void lab.open(location.hash));
  const ways = { share: () => copyAddress(lab.writeAddress()), "save-ini": saveIni, "save-csv": saveCsv };
  for (const [id, way] of Object.entries(ways)) {
    byId(id).addEventListener("click", () => {
      if (lab.run) void Promise.resolve(way(lab.run)).then((said) => (byId("shared").textContent = said));
    });
  }
  await lab.open(location.hash);
}

main().catch((error: unknown) => {
  tell(`The lab could not start: ${causeOf(error)}. It needs a browser of 2023 or later, with WebAssembly turned on.`);
});
