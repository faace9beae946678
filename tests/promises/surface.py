"""What users can write against, one fact to a line. A release's facts are kept in released/, as this prints them:

.venv/bin/python tests/promises/surface.py > tests/promises/released/VERSION.txt
"""

import csv
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from rcpsim.cli import rcpsim
from rcpsim.locations import NED_FOLDER, ROOT, SIMULATIONS, find_rscript
from rcpsim.omnet.ini import IniFile
from rcpsim.omnet.library import NedLibrary
from rcpsim.results.load import load_runs

LIMITS = ("min", "max", "above")
EVERY_KIND_OF_RESULT = """[General]
network = rcpsim.Chain
sim-time-limit = 12s
*.numGroups = 2
**.datarate = 2Mbps
**.numFlows = 2
**.load = 0.2
**.watchFlows = 2
**.sizeDistribution = "constant"
**.meanSize = ${size=5}
*.group[1].protocol = "sack"
*.group[1].edge.typename = "VirtualAvqEdge"
**.forward.queue.typename = "CoexistenceQueue"
"""
R_EXPORTS = """
code <- new.env()
for (file in list.files("R", full.names = TRUE)) for (line in parse(file)) if (is.call(line) && is.name(line[[2]])) {
  assign(as.character(line[[2]]), line[[3]], code)
}
for (name in parseNamespaceFile(basename(getwd()), "..")$exports) {
  cat("R", name, "\\n")
  if (identical(code[[name]][[1]], quote(`function`))) {
    arguments <- names(code[[name]][[2]])
    for (position in seq_along(arguments)) cat("R", name, "argument", position, arguments[position], "\\n")
  }
}
"""


def commands(command=rcpsim, words="rcpsim"):
    yield f"command {words}"
    for parameter in command.params:
        is_option = isinstance(parameter, click.Option)
        for flag in [*parameter.opts, *parameter.secondary_opts] if is_option else []:
            yield f"command {words} {flag}{'' if parameter.is_flag else ' VALUE'}"
            yield from (f"command {words} {flag} {choice}" for choice in getattr(parameter.type, "choices", []))
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{words} {name}")


def ned_types():
    library = NedLibrary([NED_FOLDER])
    for name in library.names():
        found = library.get(name)
        yield f"ned {name}"
        yield from (f"ned {name} scheme {found.properties[key]}" for key in found.properties if key == "scheme")
        yield from (f"ned {name} submodule {inner}" for inner in found.submodules)
        yield from (f"ned {name} {key}" for key in found.properties if key.startswith("statistic["))
        for parameter in found.parameters.values():
            subject, properties = f"{name}.{parameter.name}", parameter.properties
            yield f"parameter {subject} {parameter.type} {parameter.unit}".strip()
            yield from (f"parameter {subject} mutable" for key in properties if key == "mutable")
            yield from (
                f"parameter {subject} takes {word.strip()}" for word in properties.get("enum", "").split(",") if word
            )
            yield from (f"limit {subject} {key} {properties[key]}" for key in LIMITS if key in properties)


def studies():
    for file in sorted(SIMULATIONS.rglob("*.ini")):
        yield from (f"study {file.relative_to(ROOT)} {config}" for config in IniFile(file).sections)


def results():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "study.ini").write_text(EVERY_KIND_OF_RESULT)
        command = [sys.executable, "-m", "rcpsim", "run", "study.ini", "--flows", "--out", "out"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        (run,) = load_runs(folder / "out")
        yield from (f"result {module} {result}" for module, result in [*run.scalars, *run.vectors])
        for table in ("summary.csv", "flows.csv"):
            heading = next(csv.reader((folder / "out" / table).read_text().splitlines()))
            yield from (f"table {table} column {position} {column}" for position, column in enumerate(heading, 1))


def r_exports():
    command = [find_rscript(), "--vanilla", "-"]
    done = subprocess.run(command, input=R_EXPORTS, cwd=ROOT / "analysis", check=True, capture_output=True, text=True)
    return [line.strip() for line in done.stdout.splitlines()]


PARTS = {
    ("command",): commands,
    ("ned", "parameter", "limit"): ned_types,
    ("study",): studies,
    ("result", "table"): results,
    ("R",): r_exports,
}

if __name__ == "__main__":
    print(*(fact for part in PARTS.values() for fact in dict.fromkeys(part())), sep="\n")
