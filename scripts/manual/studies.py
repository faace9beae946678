"""What the manual's templates can ask of a shipped study."""

import hashlib
import math
import shutil
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from pathlib import Path

from rcpsim.claims.figures import Sketch, draw
from rcpsim.claims.readings import estimate
from rcpsim.claims.scope import Repetition
from rcpsim.locations import SIMULATIONS
from rcpsim.omnet.config import load_config
from rcpsim.omnet.expression import Step, evaluate
from rcpsim.omnet.units import Quantity
from rcpsim.omnet.values import NotFiniteError, Value, as_quantity
from rcpsim.report.scoreboard import scoreboard_of
from rcpsim.results import tables
from rcpsim.results.contest import comparison_of
from rcpsim.results.data import RunResults, plain
from rcpsim.results.estimate import Estimate
from rcpsim.results.groups import Flows
from rcpsim.results.reader import read_run
from rcpsim.run.batch import make_runs
from rcpsim.run.resources import Resources
from rcpsim.run.study import plan_study
from rcpsim.slurm.jobs import Jobs

_OF_ALL_FLOWS: dict[str, Callable[[Flows], float]] = {
    "pathQueue": lambda flows: flows.queue,
    "pathLoss": lambda flows: flows.loss,
    "ratePerFlow": lambda flows: flows.rate_per_flow,
}


class _Scope(Repetition):
    """The names of a claim's measure, and three that the report works out."""

    def look_up(self, path: list[Step]) -> Value:
        if of_flows := _OF_ALL_FLOWS.get(path[0][0]):
            (run,) = self.runs
            return Quantity(of_flows(Flows(run, run.groups)))
        return super().look_up(path)


@dataclass(frozen=True)
class Study:
    runs: list[RunResults]

    def at(self, **point: object) -> "Study":
        """The runs whose iteration variables have these values."""
        chosen = [run for run in self.runs if all(plain(run.variables[n]) == str(v) for n, v in point.items())]
        if not chosen:
            raise LookupError(f"{self.runs[0].config} has no run with {point}")
        return Study(chosen)

    def values(self, variable: str) -> list[str]:
        return list(dict.fromkeys(plain(run.variables[variable]) for run in self.runs))

    def __call__(self, measure: str) -> Estimate:
        """Over the repetitions. It prints with its interval."""
        numbers = sorted({run.repetition for run in self.runs})
        return estimate([_value(measure, [run for run in self.runs if run.repetition == n]) for n in numbers])

    def mean(self, measure: str) -> Estimate:
        return Estimate(self(measure).mean, math.nan)

    def draw(self, figure: str, file: Path) -> None:
        # As in a report, plots against time show the first repetition.
        runs = [replace(read_run(run.file, with_vectors=not run.repetition), study=run.config) for run in self.runs]
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            tables.export(runs, folder / "study" / "tables")
            draw([Sketch(folder / "study", figure, Path("figure"))], folder, 1)
            shutil.copy(folder / "figure.png", file)


def _value(measure: str, runs: list[RunResults]) -> float:
    try:
        return as_quantity(evaluate(measure, _Scope(runs, {}, {}))).to("")
    except NotFiniteError:
        return math.nan


def study(folder: Path, ini: str, config: str, *settings: str, runs: str = "", vectors: bool = False) -> Study:
    """Makes the runs that `folder` lacks. `ini` is under simulations/, and the rest is as for `rcpsim run`."""
    variant = hashlib.sha256(repr((ini, settings, runs)).encode()).hexdigest()[:8]
    plan = plan_study(
        load_config(SIMULATIONS / ini, config, settings), "embedded", folder / f"{config}-{variant}", runs
    )
    with redirect_stdout(sys.stderr):
        make_runs([plan], Resources(Jobs.of))
    files = (plan.folder.files(run.number)[".sca"] for run in plan.runs)
    return Study([replace(read_run(file, with_vectors=vectors), file=file) for file in files])


def scores(folder: Path, ini: str, configs: Sequence[str]) -> list[list[str]]:
    """The contest's table of every scheme, with its headings first."""
    board = scoreboard_of({config: comparison_of(study(folder, ini, config).runs) for config in configs})
    assert board
    return [list(board.scores.headings), *map(list, board.scores.rows)]
