"""Knows rcpsim's files by their content, in the folders of version 0.1.0, which have no register.

These are the forms that it wrote, so they stay as they are when today's change.
"""

import json
import re
from pathlib import Path

_TABLE_HEADINGS = {
    "runs.csv": b"id,study,config,run,repetition,seed_set,engine,folder,end,is_scripted\n",
    "variables.csv": b"id,variable,value,number,unit\n",
    "parameters.csv": b"id,module,name,value,number\n",
    "groups.csv": b"id,module,protocol\n",
    "scalars.csv": b"id,module,name,bin,value\n",
    "vectors.csv": b"id,module,name,time,value\n",
    "figures.csv": b"study,id,file,title,columns\n",
}
_STABILITY_HEADINGS = {
    "bode": b"omega,quantity,value\n",
    "nyquist": b"omega,real,imaginary\n",
    "phase-plane": b"panel,series,rate,queue\n",
    "region": b"alpha,beta,stable,verdict\n",
}
_CLAIMS_HEADINGS = {
    "claims.csv": b"paper,section,claim,published,measured,low,high,verdict\n",
    "claims.md": b"<!-- Made by `make claims` from simulations/*/claims.toml. Do not edit. -->\n",
}


def is_known_by_content(file: Path) -> bool:
    kinds = (_is_gathered, _is_page, _is_table, _is_figure, _is_stability_figure, _is_of_claims)
    return any(is_kind(file) for is_kind in kinds)


def first_line(file: Path) -> bytes:
    """Empty if there is no such file."""
    if not file.is_file():
        return b""
    with file.open("rb") as content:
        return content.readline(1 << 16)


def is_vector_index(file: Path) -> bool:
    """OMNeT++'s readers leave one beside a vector file, and make it anew when they need it."""
    return bool(re.match(rb"file \d+ \d+", first_line(file)))


def _is_gathered(file: Path) -> bool:
    if file.name not in ("summary.csv", "flows.csv"):
        return False
    try:
        record = json.loads(file.with_name("study.json").read_bytes())
        config, command = str(record["study"]["config"]), str(record["command"])
    except (OSError, ValueError, KeyError, TypeError):
        return False
    if file.name == "summary.csv":
        heading = rb"config,run,repetition,(.*,)?module,name,value\n"
    elif command.endswith(" --flows") or any(file.parent.glob("*.flows.csv")):
        heading = rb"config,run,group,start_s,size_packets,fct_s\n"
    else:
        return False
    # A name such as -a is guarded against spreadsheets.
    row = re.compile(b"'?" + re.escape(config.encode(errors="replace")) + rb",\d+,\d+,.*\n")
    with file.open("rb") as lines:
        return bool(re.fullmatch(heading, lines.readline())) and all(map(row.fullmatch, lines))


def _is_page(file: Path) -> bool:
    if file.name != "index.html":
        return False
    page = file.read_bytes()
    has_its_data = _is_table(file.parent / "tables" / "runs.csv") or _is_of_claims(file.with_name("claims.csv"))
    return has_its_data and b"\n<title>rcpsim: " in page and page.rstrip().endswith(b"</html>")


def _is_table(file: Path) -> bool:
    if file.name == "panels.csv":
        return first_line(file) in (b"file\n", b"file,left,right,top,bottom,start,end\n")
    return first_line(file) == _TABLE_HEADINGS.get(file.name)


def _is_figure(file: Path) -> bool:
    listing = file.parent.parent / "tables" / "figures.csv"
    return file.parent.name == "figures" and _is_table(listing) and f",{file.stem},".encode() in listing.read_bytes()


def _is_stability_figure(file: Path) -> bool:
    return first_line(file.with_suffix(".csv")) == _STABILITY_HEADINGS.get(file.stem)


def _is_of_claims(file: Path) -> bool:
    if file.match("figures/claims/*.png"):
        return first_line(file) == b"\x89PNG\r\n" and _is_of_claims(file.parents[2] / "claims.csv")
    # Today's table has a column more. It is written first, and must still vouch for the old pages beside it.
    return first_line(file).replace(b",verdict,reason\n", b",verdict\n") == _CLAIMS_HEADINGS.get(file.name)
