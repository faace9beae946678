"""Prints analysis/inst/protocols.csv, from the NED files."""

import csv
import sys

from rcpsim.scenario.library import embedded_library

# Each column with the NED property that it comes from.
VALUES = {"protocol": "scheme", "colour": "colour", "shape": "shape", "measures": "measures"}
FLAGS = {"follows_router": "queue", "own_rate": "needsRate", "slow_start": "slowStart", "deployed": "deployed"}

if __name__ == "__main__":
    table, library = csv.writer(sys.stdout, lineterminator="\n"), embedded_library()
    table.writerow([*VALUES, *FLAGS])
    for sender in map(library.get, library.implementations("ISender")):
        values = (sender.properties.get(name, "").strip('"') for name in VALUES.values())
        table.writerow([*values, *(int(name in sender.properties) for name in FLAGS.values())])
