"""Which folder of the C++ may include which. docs/development.md has the picture."""

import re

from rcpsim.locations import ROOT

SOURCES = ROOT / "src"
# Each uses only those before it. The bare rcp is BuiltIn, which knows every scheme.
LAYERS = [
    ["rcp/base"],
    ["rcp/header", "rcp/routing", "rcp/traffic"],
    ["rcp/network", "rcp/router", "rcp/sender"],
    ["rcp/edge"],
    ["rcp/measure", "rcp/registry"],
    ["rcp/control"],
    ["rcp"],
    ["embedded", "model"],
    ["lab"],
]
HEIGHTS = {folder: height for height, layer in enumerate(LAYERS) for folder in layer}


def folder_of(path):
    folders = path.split("/")[:-1]
    return "/".join(folders[:2] if folders[0] == "rcp" else folders[:1])


def test_no_folder_points_up_or_sideways():
    files = [file for ending in ("h", "cc") for file in SOURCES.rglob(f"*.{ending}") if "_m." not in file.name]
    uses = {
        (folder_of(file.relative_to(SOURCES).as_posix()), folder_of(header))
        for file in files
        for header in re.findall(r'#include "(.*)"', file.read_text())
    }
    assert len(uses) > 30
    assert [(user, used) for user, used in uses if user != used and HEIGHTS[user] <= HEIGHTS[used]] == []
