// The ways out of the page. Each returns what to tell the user.

import { strToU8, zipSync } from "fflate";

import { csvText } from "./csv";
import { make } from "./dom";
import { iniFiles } from "./ini";
import { bytesOf } from "./library";
import type { Run } from "./run";

export async function copyAddress(address: string): Promise<string> {
  try {
    await navigator.clipboard.writeText(address);
    return "The address is copied. It replays what you did, for anyone who has this page.";
  } catch {
    return "Copy the address from the browser's address bar. It replays what you did.";
  }
}

export function saveIni(run: Run): string {
  const stem = `${run.setUp.lesson.name}-lab`;
  const files = Object.fromEntries([
    ...Object.entries(iniFiles(run, stem)).map(([name, text]) => [name, strToU8(text)] as const),
    ...Object.entries(run.setUp.lesson.files).map(([name, base64]) => [name, bytesOf(base64)] as const),
  ]);
  const [ini, ...others] = Object.values(files);
  const isAlone = ini !== undefined && others.length === 0;
  download(`${stem}.${isAlone ? "ini" : "zip"}`, isAlone ? ini : zipSync(files));
  return `${isAlone ? "To" : "The zip also has the files that it reads. Unpack it, and to"} repeat the run, type: rcpsim run ${stem}.ini`;
}

export function saveCsv(run: Run): string {
  download(`${run.setUp.lesson.name}-lab.csv`, strToU8(csvText(run)));
  return run.sides.some((side) => side.history.hasForgotten)
    ? "The page keeps only the latest samples and flows, so the file lacks the earlier ones. For all of them, save the ini file, and give it to rcpsim run with --flows."
    : "The file has the results so far, every sample, and every flow that has finished.";
}

function download(name: string, content: Uint8Array): void {
  const href = URL.createObjectURL(
    new Blob([content as Uint8Array<ArrayBuffer>], { type: "application/octet-stream" }),
  );
  make("a", { href, download: name }).click();
  // Some browsers read it only once the user has chosen a folder.
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}
