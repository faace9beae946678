"""Makes the pages that the browser tests open, as a user would. They are all that is left in the given folder."""

import shutil
import sys
from pathlib import Path

from planning import resources
from support import HALF_A_LINK, RCPSIM, SMALL_CLAIMS, Lab

from rcpsim.claims.command import check_claims
from rcpsim.locations import SIMULATIONS, TEACHING

folder = Path(sys.argv[1])
lab = Lab(folder / "work")
results = lab.folder / "results"
results.mkdir(parents=True)


def rcpsim(*words):
    done = lab.call(RCPSIM, *words)
    assert done.returncode == 0, done.stderr


rcpsim("run", SIMULATIONS / "demos" / "tour.ini", "-c", "RcpVsTcp", "--out", results / "both" / "RcpVsTcp")
rcpsim("run", Path(__file__).with_name("study.ini").resolve(), "--out", results / "both" / "General")
rcpsim("report", results / "both")
for page in results.glob("both/*.html"):
    shutil.copy(page, folder)

rcpsim("run", TEACHING, "-c", "Coexistence")
rcpsim("report", results / "Coexistence")
shutil.copy(results / "Coexistence" / "index.html", folder / "lesson.html")

lab.chain(HALF_A_LINK, "other/study.ini")
note = 'note = "It needs `rate` to be *half*, as [the manual](paths.md) says."\n[[claim]]\nsection = "2"'
other = lab.write("other/claims.toml", SMALL_CLAIMS.replace('[[claim]]\nsection = "2"', note))
check_claims([lab.ledger(), other], "quick", resources(), results / "ledger")
shutil.copy(results / "ledger" / "index.html", folder / "ledger.html")
shutil.rmtree(lab.folder)
