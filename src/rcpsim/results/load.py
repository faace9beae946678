"""Finds and reads all the runs under a folder."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from rcpsim.errors import UserError
from rcpsim.results.data import RunResults, by_study, plain
from rcpsim.results.reader import read_run

# Of one study's .vec files. A report draws a few points over time, and reading thousands would take gigabytes.
_MOST_VECTOR_BYTES = 100e6

Progress = Callable[[float], None]


def load_runs(folder: Path | str, *, all_vectors: bool = False) -> list[RunResults]:
    """Unless all are asked for, vectors are read for each study's first repetition, which is what figures show."""
    return _load(Path(folder), (lambda runs: runs) if all_vectors else _first_repetition, lambda _: None)


def _load(
    folder: Path, with_vectors: Callable[[list[RunResults]], list[RunResults]], tell: Progress
) -> list[RunResults]:
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder")
    files = [file for file in sorted(folder.rglob("*.sca")) if not _is_hidden(file.relative_to(folder))]
    if not files:
        raise UserError(f"{folder} holds no results (.sca files); make some with rcpsim run")
    runs = {}
    for done, file in enumerate(files):
        tell(0.8 * done / len(files))
        runs[file] = read_run(file)

    # One config can be there more than once, such as from two engines; then its folder tells them apart.
    places = Counter(config for config, _ in {(run.config, file.parent) for file, run in runs.items()})
    for file, run in runs.items():
        run.file = file
        place = file.parent.relative_to(folder).as_posix()
        is_plain = places[run.config] == 1 or place == "."
        run.study = run.config if is_plain else place if run.config in place else f"{run.config} in {place}"
    ordered = sorted(runs.values(), key=lambda run: (run.study, run.number))
    chosen = [run for own in by_study(ordered).values() for run in with_vectors(own)]
    for done, run in enumerate(chosen):
        tell(0.8 + 0.2 * done / len(chosen))
        run.vectors = read_run(run.file, with_vectors=True).vectors
    return ordered


def _first_repetition(runs: list[RunResults]) -> list[RunResults]:
    first = min(run.repetition for run in runs)
    return [run for run in runs if run.repetition == first]


def _first_repetition_within_limit(runs: list[RunResults]) -> list[RunResults]:
    """Points are evenly chosen. Runs that differ only in words, as in their protocol, stay together."""
    first = _first_repetition(runs)
    size = sum(file.stat().st_size for run in first if (file := run.file.with_suffix(".vec")).exists())
    points: dict[tuple[str, ...], list[RunResults]] = {}
    for run in first:
        points.setdefault(tuple(value for value in run.variables.values() if value == plain(value)), []).append(run)
    count = max(2, int(len(points) * _MOST_VECTOR_BYTES / max(size, 1)))
    kept = {round(index * (len(points) - 1) / (count - 1)) for index in range(count)} if count < len(points) else None
    for index, alike in enumerate(points.values()):
        for run in alike:
            run.lacks_vectors = kept is not None and index not in kept
    return [run for run in first if not run.lacks_vectors]


def _is_hidden(path: Path) -> bool:
    return ".partial" in path.parts or ".outdated" in path.parts


def load_overlaid(folders: Sequence[Path], tell: Progress = lambda _: None) -> list[RunResults]:
    """The runs of several folders, each labelled with its own. Those to be drawn together share a study."""
    loaded: list[list[RunResults]] = []
    for folder in folders:
        loaded.append(
            _load(folder, _first_repetition_within_limit, lambda share: tell((len(loaded) + share) / len(folders)))
        )
    if len(loaded) == 1:
        return loaded[0]
    for label, runs in zip(_labels(folders), loaded, strict=True):
        for run in runs:
            run.folder = label
    every = [run for runs in loaded for run in runs]

    # Names pair the studies up, but one study a folder needs no pairing.
    if all(len({run.study for run in runs}) == 1 for runs in loaded) and _sweep_alike(every):
        name = " and ".join(dict.fromkeys(run.study for run in every))
        for run in every:
            run.study = name
    for study in {run.study for run in every}:
        namesakes = [run for run in every if run.study == study]
        if not _sweep_alike(namesakes):
            for run in namesakes:
                run.study = f"{study} in {run.folder}"
    return sorted(every, key=lambda run: run.study)


def _sweep_alike(runs: Sequence[RunResults]) -> bool:
    """Whether the folders have the same iteration variables, without which they have no axis in common."""
    by_folder: dict[str, set[str]] = {}
    for run in runs:
        by_folder.setdefault(run.folder, set()).update(run.variables)
    return len(set(map(frozenset, by_folder.values()))) == 1


def _labels(folders: Sequence[Path]) -> list[str]:
    """Each folder's name, or as much of its path as tells it from the others."""
    paths = [folder.resolve() for folder in folders]
    if len(set(paths)) < len(paths):
        raise UserError(f"{Counter(paths).most_common(1)[0][0]} is given twice")
    if len({path.name for path in paths}) == len(paths):
        return [path.name for path in paths]
    return [path.relative_to(os.path.commonpath(paths)).as_posix() for path in paths]
