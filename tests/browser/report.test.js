// One process runs them all, so that the pages are made once.

import "./opening.js";
import "./page.js";
import "./lesson.js";
import "./ledger.js";
