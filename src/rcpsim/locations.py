"""Where the project's own parts are, and where OMNeT++ and INET are.

The Makefile runs this file by itself, before any package is installed, so it needs only the standard library:
    locations.py find                    prints the two folders, a line each, or nothing
    locations.py remember OMNETPP INET   checks the two folders, and stores them for every clone
"""

import json
import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

# An installed package carries the checkout's folders inside itself.
_DATA = Path(__file__).resolve().with_name("data")
IS_INSTALLED = _DATA.is_dir()
ROOT = _DATA if IS_INSTALLED else Path(__file__).resolve().parents[2]
NED_FOLDER = ROOT / "ned"
SIMULATIONS = ROOT / "simulations"
TEACHING, OF_NETWORKS = DEMONSTRATIONS = SIMULATIONS / "demos" / "teaching.ini", SIMULATIONS / "networks" / "demo.ini"
SANDBOX = SIMULATIONS / "demos" / "sandbox.ini"
R_PACKAGE = ROOT / "analysis"
ENGINE = ROOT / "build" / "rcpsim-engine"
_LIBRARY_NAME = "librcpsim.dylib" if sys.platform == "darwin" else "librcpsim.so"

_WHERE = " in a clone of rcpsim" if IS_INSTALLED else ""
HOW_TO_GET_INET = (
    f"Install OMNeT++ 6.1 and INET 4.5.4 as the README says, then run{_WHERE}: make inet OMNETPP_ROOT=... INET_ROOT=..."
)
HOW_TO_GET_MODEL = "Run in a clone of this version of rcpsim: make install" if IS_INSTALLED else "Run: make"
HOW_TO_GET_R = "Install R with ggplot2, data.table, scales and deSolve." if IS_INSTALLED else "Run: make setup-r"


def or_shipped(ini: Path) -> Path:
    """A shipped study goes by its name in the checkout, from any folder."""
    return ROOT / ini if ini.parts[:1] == ("simulations",) and not ini.exists() and (ROOT / ini).exists() else ini


def model_library() -> Path:
    """An installed package has none of its own, and takes the one of `make install`."""
    if not IS_INSTALLED:
        return ROOT / "src" / _LIBRARY_NAME
    return Path(os.environ.get("RCPSIM_PREFIX") or Path.home() / ".local").absolute() / "lib" / _LIBRARY_NAME


def _user_folder(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or Path.home() / default) / "rcpsim"


def _remembered_file() -> Path:
    return _user_folder("XDG_CONFIG_HOME", ".config") / "prerequisites.json"


def cache_folder() -> Path:
    return _user_folder("XDG_CACHE_HOME", ".cache")


def find_rscript() -> Path | None:
    """The R that `make` set up for this user, or else the system's."""
    ours = cache_folder() / "r" / "bin" / "Rscript"
    found = ours if ours.exists() else shutil.which("Rscript")
    return Path(found) if found else None


@dataclass(frozen=True)
class Prerequisites:
    omnetpp: Path
    inet: Path

    @property
    def opp_run(self) -> Path:
        release = self.omnetpp / "bin" / "opp_run_release"
        return release if release.exists() else self.omnetpp / "bin" / "opp_run"

    @property
    def ned_folders(self) -> list[Path]:
        return [NED_FOLDER, self.inet / "src"]

    def problem(self) -> str:
        if not self.opp_run.exists():
            return f"{self.omnetpp} is not a built OMNeT++: it has no bin/opp_run"
        if not any((self.inet / "src").glob("libINET.*")):
            return f"{self.inet} is not an INET built in release mode: it has no src/libINET.so"
        return ""


def find_prerequisites() -> Prerequisites | None:
    """By PATH and INET_ROOT, or else as `make inet` remembered them. RCPSIM_NO_INET=1 hides them."""
    if os.environ.get("RCPSIM_NO_INET"):
        return None
    candidates = []
    if (opp_run := shutil.which("opp_run")) and (inet := os.environ.get("INET_ROOT")):
        candidates.append(Prerequisites(Path(opp_run).resolve().parents[1], Path(inet).resolve()))
    try:
        remembered = json.loads(_remembered_file().read_text())
        candidates.append(Prerequisites(Path(remembered["omnetpp"]), Path(remembered["inet"])))
    except (OSError, ValueError, KeyError, TypeError):
        pass
    return next((candidate for candidate in candidates if not candidate.problem()), None)


def _remember(omnetpp: str, inet: str) -> None:
    given = Prerequisites(Path(omnetpp).expanduser().resolve(), Path(inet).expanduser().resolve())
    if problem := given.problem():
        sys.exit(problem)
    _remembered_file().parent.mkdir(parents=True, exist_ok=True)
    _remembered_file().write_text(json.dumps({"omnetpp": str(given.omnetpp), "inet": str(given.inet)}, indent=2) + "\n")
    print(f"Remembered both folders in {_remembered_file()}")


if __name__ == "__main__":
    if sys.argv[1] == "remember":
        _remember(*sys.argv[2:])
    elif prerequisites := find_prerequisites():
        print(prerequisites.omnetpp, prerequisites.inet, sep="\n")
