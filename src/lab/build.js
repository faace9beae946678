// Bundles the page and its worker into build/lab/, beside the engine from build/wasm/.

import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

import { buildSync } from "esbuild";

const OUT = "build/lab";
const common = { bundle: true, minify: true, target: "es2022", legalComments: "none", logLevel: "warning" };
const loader = readFileSync("build/wasm/lab-engine.js", "utf8");

buildSync({ ...common, entryPoints: ["src/lab/main.ts"], outfile: `${OUT}/page.js` });
buildSync({ ...common, entryPoints: ["src/lab/worker.ts"], outfile: `${OUT}/worker.js`, banner: { js: loader } });
copyFileSync("build/wasm/lab-engine.wasm", `${OUT}/engine.wasm`);

// Their licences ask that the notices go wherever the code does.
const notices = Object.keys(JSON.parse(readFileSync("package.json", "utf8")).dependencies).map((name) => {
  const file = readdirSync(`node_modules/${name}`).find((each) => /^licen[sc]e/i.test(each));
  return `${name}\n\n${readFileSync(`node_modules/${name}/${file}`, "utf8")}`;
});
writeFileSync(`${OUT}/licences.txt`, notices.join("\n\n"));
