"""opp_run is told only a run's number, so it must make the same runs of a config as rcpsim does."""

import re
import subprocess
from collections.abc import Mapping, Sequence
from itertools import zip_longest

from rcpsim.errors import UserError
from rcpsim.omnet.config import Config
from rcpsim.run.mirror import with_plain_copies


def check_same_runs(config: Config, opp_run: Sequence[str], plain_copies: Mapping[str, str]) -> None:
    """`opp_run` is a command that names the config."""
    with with_plain_copies([*opp_run, "-s", "-q", "runs"], plain_copies) as arguments:
        done = subprocess.run(arguments, capture_output=True, encoding="utf-8", errors="replace", check=False)
    names = (name for name in config.runs[0].values if "_" in name)
    hint = "".join(f" OMNeT++ 6.1 takes no _ in a variable's name, as in ${name}." for name in [*names][:1])
    if done.returncode:
        cause = re.sub(r"\s*<!> Error: ", "", done.stderr).strip()
        raise UserError(f"OMNeT++ cannot list the runs of [{config.name}]: {cause}.{hint}", config.place)
    theirs = map(str.strip, re.split(r"^Run \d+: ", done.stdout, flags=re.MULTILINE)[1:])
    for number, (ours, other) in enumerate(zip_longest(map(str, config.runs), theirs, fillvalue="none")):
        if ours != other:
            raise UserError(
                f"OMNeT++ misreads the iterations of [{config.name}]: its run {number} is {other}, not {ours}.{hint}",
                config.place,
            )
