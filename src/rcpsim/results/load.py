"""Finds and reads all the runs under a folder."""

from collections import Counter
from pathlib import Path

from rcpsim.errors import UserError
from rcpsim.results import reader, scave
from rcpsim.results.data import RunResults


def load_runs(folder: Path) -> list[RunResults]:
    """Vectors are read for each study's first repetition only, since that is all the figures show."""
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder")
    files = [file for file in sorted(folder.rglob("*.sca")) if ".partial" not in file.relative_to(folder).parts]
    if not files:
        raise UserError(f"{folder} holds no results (.sca files); make some with rcpsim run")
    read_run = scave.read_run if scave.is_available() else reader.read_run
    runs = {file: read_run(file) for file in files}

    # One config can be there more than once, such as from two engines; then its folder tells them apart.
    places = Counter(config for config, _ in {(run.config, file.parent) for file, run in runs.items()})
    first_repetitions: dict[str, int] = {}
    for file, run in runs.items():
        place = file.parent.relative_to(folder).as_posix()
        is_plain = places[run.config] == 1 or place == "."
        run.study = run.config if is_plain else place if run.config in place else f"{run.config} in {place}"
        first_repetitions[run.study] = min(run.repetition, first_repetitions.get(run.study, run.repetition))
    for file, run in runs.items():
        if run.repetition == first_repetitions[run.study]:
            run.vectors = read_run(file, with_vectors=True).vectors
    return sorted(runs.values(), key=lambda run: (run.study, run.number))
