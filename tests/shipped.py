"""The shipped studies, cut short enough for a test that needs every point of each."""

from rcpsim.locations import SIMULATIONS
from rcpsim.omnet.config import Config, load_config
from rcpsim.omnet.ini import IniFile
from rcpsim.run.embedded import EmbeddedEngine

SECONDS_FOR_A_STUDY = 3


def shipped_studies():
    """Each as its file, relative to simulations/, and its config. The examples are other networks, with no figures."""
    for file in sorted(SIMULATIONS.glob("*/*.ini")):
        ini = IniFile(file)
        for name in ini.sections:
            if file.parent.name != "examples" and not Config(ini, name).is_abstract:
                yield file.relative_to(SIMULATIONS).as_posix(), name


def shortening(file, name):
    """Options of `rcpsim run`."""
    config = load_config(SIMULATIONS / file, name, ["repeat = 1"])
    engine = EmbeddedEngine(config)
    share = SECONDS_FOR_A_STUDY / sum(map(engine.likely_seconds, config.runs))
    settings = ["repeat=1"]
    if share < 1:
        shortest = min(run.seconds("sim-time-limit") for run in config.runs)
        seconds = max(share * shortest, min(0.6, shortest / 2))
        settings += [f"sim-time-limit={seconds:.3f}s", "warmup-period=0s"]
    return ["-c", name, *(word for setting in settings for word in ("--set", setting))]
