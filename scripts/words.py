"""Prints analysis/inst/words.csv, from the NED files."""

import csv
import re
import sys
from collections.abc import Iterator

from rcpsim.locations import NED_FOLDER
from rcpsim.omnet.ned import NedType, read_types
from rcpsim.results.words import in_plain_words
from rcpsim.scenario.library import INET_TYPES


def rows(ned_type: NedType, lines: list[str]) -> Iterator[tuple[str, ...]]:
    owner, said = ned_type.name, {name: text.strip('"') for name, text in ned_type.properties.items()}
    if "label" in said:
        named = ("protocol", said["scheme"]) if "ISender" in ned_type.interfaces else ("type", owner)
        yield *named, owner, said["label"], "", said.get("meaning", "")
    comments = {default.target: lines[default.place.line - 1].partition("  // ")[2] for default in ned_type.assignments}
    for name, parameter in ned_type.parameters.items():
        label = parameter.properties.get("label", "").strip('"') or in_plain_words(name)
        yield "parameter", name, owner, label, parameter.unit, re.sub(r"~(?=\w)", "", comments.get(name, ""))
    for key, text in ned_type.properties.items():
        if found := re.fullmatch(r"statistic\[(\w+)\]", key):
            title, unit = re.search(r'title="(.*?)"', text), re.search(r"; unit=(\w+)", text)
            label = said.get(f"label[{found[1]}]") or in_plain_words(found[1])
            yield "result", found[1], owner, label, unit[1] if unit else "", title[1] if title else ""


if __name__ == "__main__":
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["kind", "name", "owner", "label", "unit", "meaning"])
    for file in [*sorted(NED_FOLDER.rglob("*.ned")), INET_TYPES]:
        for found_type in read_types(file).values():
            table.writerows(rows(found_type, file.read_text(encoding="utf-8").splitlines()))
