// One process runs them all, so that the pages are made once.

import { withPages } from "./support.js";

withPages("lab/pages.py");
for (const part of ["playing", "knobs", "addresses"]) await import(`./lab/${part}.js`);
