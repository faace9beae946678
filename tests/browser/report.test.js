// One process runs them all, so that the pages are made once.

import { withPages } from "./support.js";

withPages("pages.py");
for (const part of ["opening", "page", "lesson", "ledger"]) await import(`./${part}.js`);
