"""Prints docs/reference/parameters.md, from the NED files."""

import re
from collections.abc import Iterator
from pathlib import Path

from rcpsim.locations import ROOT
from rcpsim.omnet.ned import NedType, Parameter, read_types

NED = ROOT / "ned"
HEADING = """<!-- Made by `make parameters` from ned/. Do not edit. -->
# Parameters

This page lists the parameters of every NED type. The keys of [a Chain](ini-files.md#the-chain) and of
[a Testbed](../how-to/networks.md#keys) say where in a network each type stands.
A type also has the parameters of the one that it extends. A script can change those marked ✎ during a run."""
TESTBED_TYPES = "Testbed Fabric Star LeafSpine FatTree HostGroup TestbedNode Host Switch Port Cable TestbedMonitor"
PARTS = {
    "Any network": ["FlowGroupBase.ned", "InterfaceBase.ned", "MonitorBase.ned"],
    "The Chain": ["Chain*.ned", "FlowGroup.ned"],
    "Testbeds": [f"networks/{name}.ned" for name in TESTBED_TYPES.split()],
    "Queues": ["*Queue.ned"],
    "Protocols": ["senders/*Sender.ned"],
    "Edges": ["edges/*Edge.ned"],
    "In your own network": ["RcpTcp.ned"],
}
OF_INET = ("numApps", "hasTcp", "hasUdp")
LIMITS = {"above": ">", "exceeds": ">", "min": "≥", "max": "≤"}


def prose(comment: str) -> str:
    """In NED's comments, ~Type is a link."""
    return re.sub(r"~(\w+)", r"`\1`", comment).replace("|", r"\|").replace("<", "&lt;").replace("*", r"\*")


def allowed(parameter: Parameter) -> str:
    properties = parameter.properties
    limits = [f"{sign} {properties[name]}" for name, sign in LIMITS.items() if name in properties]
    return ", ".join([properties.get("enum") or parameter.unit or parameter.type, *limits])


def rows(ned_type: NedType, lines: list[str]) -> Iterator[str]:
    """Of what a user can set: the type's own parameters, and new defaults for those that it inherits."""
    for default in ned_type.assignments:
        if default.is_default and default.expression and "." not in default.target and default.target not in OF_INET:
            own = ned_type.parameters.get(default.target)
            mark = " ✎" if own and "mutable" in own.properties else ""
            meaning = prose(lines[default.place.line - 1].partition("  // ")[2]) or "inherited"
            expression = default.expression.replace("|", r"\|")
            yield f"| `{default.target}`{mark} | `{expression}` | {allowed(own) if own else ''} | {meaning} |"


def section(file: Path) -> Iterator[str]:
    lines = file.read_text(encoding="utf-8").splitlines()
    for ned_type in read_types(file).values():
        if ned_type.kind != "moduleinterface":
            yield f"\n### [{ned_type.name}](../../{file.relative_to(ROOT).as_posix()})\n"
            about = [prose(line[3:]) for line in lines if line.startswith("// ")]
            yield " ".join([*about, *(f"It extends `{base}`." for base in ned_type.bases)])
            if listed := list(rows(ned_type, lines)):
                yield from ["\n| Parameter | Default | Takes | Meaning |", "|---|---|---|---|", *listed]


def page() -> Iterator[str]:
    yield HEADING
    for title, patterns in PARTS.items():
        yield f"\n## {title}"
        for file in (file for pattern in patterns for file in sorted(NED.glob(pattern))):
            yield from section(file)


if __name__ == "__main__":
    print("\n".join(page()))
