"""Where the project's own parts are, and where OMNeT++ and INET are.

The Makefile runs this file by itself, before any package is installed, so it needs only the standard library:
    locations.py find                    prints the two folders, a line each, or nothing
    locations.py why-not                 prints why there are none
    locations.py remember OMNETPP INET   checks the two folders, and stores them for every clone
"""

import json
import os
import re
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

# The versions of OMNeT++ and INET that the tests have been run with. Others of the same series are tried too.
TESTED_PAIRS = (("6.1", "4.5.4"), ("6.2.0", "4.6.0"))
_SUPPORTED_INET = re.compile(r"4\.[56]\.")
_SUPPORTED_OMNETPP = re.compile(r"6\.[1-9]")
_UNKNOWN_VERSION = "of unknown version"
# INET's features that the model needs, by their NED packages.
_FEATURES = {
    "inet.networklayer.ipv4": "Ipv4",
    "inet.linklayer.loopback": "Loopback",
    "inet.linklayer.ppp": "Ppp",
    "inet.queueing.buffer": "Queueing",
    "inet.transportlayer.tcp_common": "TcpCommon",
    "inet.transportlayer.tcp": "TcpInet",
    "inet.transportlayer.udp": "Udp",
}

_WHERE = " in a clone of rcpsim" if IS_INSTALLED else ""
HOW_TO_GET_INET = (
    "Install OMNeT++ 6.1 with INET 4.5, or OMNeT++ 6.2 with INET 4.6, as docs/start/install.md says. "
    f"Then run{_WHERE}: make inet OMNETPP_ROOT=... INET_ROOT=..."
)
HOW_TO_GET_MODEL = "Run in a clone of this version of rcpsim: make install" if IS_INSTALLED else "Run: make"
HOW_TO_GET_R = "To install it, run: rcpsim setup"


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
    """The R that `rcpsim setup` or `make` installed for this user, or else the system's."""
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

    @property
    def excluded_packages(self) -> list[str]:
        """Those of the features that this INET was built without."""
        return _text(self.inet / ".nedexclusions").split()

    @property
    def omnetpp_version(self) -> str:
        return _text(self.omnetpp / "Version").strip().removeprefix("omnetpp-") or _UNKNOWN_VERSION

    @property
    def inet_version(self) -> str:
        """From the header, since a clone of INET has no Version file."""
        pattern = r"define INET_VERSION\s+0x(\w\w)(\w\w)\s+#define INET_PATCH_LEVEL\s+0x(\w\w)"
        found = re.search(pattern, _text(self.inet / "src" / "inet" / "common" / "INETDefs.h"))
        return ".".join(str(int(part, 16)) for part in found.groups()) if found else _UNKNOWN_VERSION

    @property
    def is_tested(self) -> bool:
        return (self.omnetpp_version, self.inet_version) in TESTED_PAIRS

    def problem(self) -> str:
        for name, folder, version, supported in (
            ("INET", self.inet, self.inet_version, _SUPPORTED_INET),
            ("OMNeT++", self.omnetpp, self.omnetpp_version, _SUPPORTED_OMNETPP),
        ):
            if version != _UNKNOWN_VERSION and not supported.match(version):
                return f"{folder} is {name} {version}, which rcpsim does not support"
        if not self.opp_run.exists():
            return f"{self.omnetpp} is not a built OMNeT++: it has no bin/opp_run"
        if not any((self.inet / "src").glob("libINET.*")):
            return f"{self.inet} is not an INET built in release mode: it has no src/libINET.so"
        if lacking := [name for package, name in _FEATURES.items() if package in self.excluded_packages]:
            return f"{self.inet} was built without features that rcpsim needs: {', '.join(lacking)}"
        return ""


def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace") if file.is_file() else ""


def find_prerequisites() -> Prerequisites | None:
    return next((candidate for candidate in _candidates() if not candidate.problem()), None)


def why_no_prerequisites() -> str:
    """With what to do about it."""
    cause = next((candidate.problem() for candidate in _candidates()), "OMNeT++ and INET were not found")
    return f"{cause}. {HOW_TO_GET_INET}"


def _candidates() -> list[Prerequisites]:
    """By PATH and INET_ROOT, and then as `make inet` remembered them. RCPSIM_NO_INET=1 hides them."""
    if os.environ.get("RCPSIM_NO_INET"):
        return []
    candidates = []
    if (opp_run := shutil.which("opp_run")) and (inet := os.environ.get("INET_ROOT")):
        candidates.append(Prerequisites(Path(opp_run).resolve().parents[1], Path(inet).resolve()))
    try:
        remembered = json.loads(_remembered_file().read_text())
        candidates.append(Prerequisites(Path(remembered["omnetpp"]), Path(remembered["inet"])))
    except (OSError, ValueError, KeyError, TypeError):
        pass
    return candidates


def _remember(omnetpp: str, inet: str) -> None:
    given = Prerequisites(Path(omnetpp).expanduser().resolve(), Path(inet).expanduser().resolve())
    if problem := given.problem():
        sys.exit(f"{problem}. {HOW_TO_GET_INET}")
    _remembered_file().parent.mkdir(parents=True, exist_ok=True)
    _remembered_file().write_text(json.dumps({"omnetpp": str(given.omnetpp), "inet": str(given.inet)}, indent=2) + "\n")
    print(f"Remembered both folders in {_remembered_file()}")


if __name__ == "__main__":
    if sys.argv[1] == "remember":
        _remember(*sys.argv[2:])
    elif sys.argv[1] == "why-not":
        print(why_no_prerequisites())
    elif prerequisites := find_prerequisites():
        print(prerequisites.omnetpp, prerequisites.inet, sep="\n")
