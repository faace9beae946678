"""The files of one run. It is complete when its record is there, and the others have the sizes that this lists."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rcpsim.ownership.register import check_replaceable
from rcpsim.ownership.replacing import replacing, write_json
from rcpsim.ownership.unregistered import is_vector_index

# The scalar file is what readers look for, so it comes last and goes first.
RESULT_SUFFIXES = (".packets.csv", ".flows.csv", ".vec", ".sca")
# In the order of their removal: the record says whose the results are, so it outlasts them.
SUFFIXES = (*reversed(RESULT_SUFFIXES), ".json", ".log")
# A failed run's log ends with this and the cause.
CAUSE_MARK = "rcpsim: the run failed: "


@dataclass(frozen=True)
class RunFiles:
    stem: Path

    def __getitem__(self, suffix: str) -> Path:
        return self.stem.with_name(self.stem.name + suffix)

    def record(self) -> dict[str, Any] | None:
        """None unless the run is complete."""
        try:
            record = dict(json.loads(self[".json"].read_bytes()))
            is_whole = all(self[suffix].stat().st_size == size for suffix, size in record["sizes"].items())
            return record if is_whole and ".sca" in record["sizes"] and str(record["digest"]).isalnum() else None
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            return None

    def failure(self) -> str | None:
        """The cause, if the run has left a log."""
        log = self[".log"].read_bytes() if self[".log"].is_file() else b""
        _, mark, cause = log.decode(errors="replace").rstrip("\n").rpartition("\n")[2].partition(CAUSE_MARK)
        return cause.strip() if mark else None

    def own_files(self) -> list[Path]:
        """The record, what it lists, and the log. They may have been damaged or removed."""
        listed = self._listed()
        own = {*listed, *([".json"] if listed else []), *([] if self.failure() is None else [".log"])}
        has_index = ".vec" in own and is_vector_index(self[".vci"])
        return [self[".vci"]] * has_index + [self[suffix] for suffix in SUFFIXES if suffix in own]

    def _listed(self) -> list[str]:
        text = self[".json"].read_bytes() if self[".json"].is_file() else b""
        try:
            record = json.loads(text)
            return [suffix for suffix in RESULT_SUFFIXES if suffix in record["sizes"] and "digest" in record]
        except ValueError:
            is_cut_short = re.match(rb'{\n "digest": "[0-9a-f]{24}"', text)
            return list(RESULT_SUFFIXES) if is_cut_short else []
        except (KeyError, TypeError):
            return []

    def check_replaceable(self) -> None:
        check_replaceable((self[suffix] for suffix in SUFFIXES), self.own_files().__contains__)

    def remove(self) -> None:
        """Leaves what is somebody else's."""
        for file in self.own_files():
            file.unlink(missing_ok=True)

    def discard(self) -> None:
        """For files that are being written in a place of rcpsim's own, and have no record yet."""
        for suffix in (*SUFFIXES, ".vci"):
            self[suffix].unlink(missing_ok=True)

    def write_log(self, text: str) -> None:
        self.check_replaceable()
        with replacing(self[".log"]) as log:
            log.write(text.encode(errors="replace"))

    def take_over(self, source: "RunFiles", record: dict[str, Any]) -> None:
        """Moves a run's results here. If this is cut short, neither place holds a complete run."""
        suffixes = [suffix for suffix in source._listed() or RESULT_SUFFIXES if source[suffix].exists()]
        self.check_replaceable()
        self.remove()
        write_json(self[".json"], record | {"sizes": {suffix: source[suffix].stat().st_size for suffix in suffixes}})
        for suffix in suffixes:
            with source[suffix].open("rb") as file:
                os.fsync(file.fileno())
            source[suffix].replace(self[suffix])
        source.remove()
