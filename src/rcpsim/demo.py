"""`rcpsim demo` and `rcpsim lab`."""

import os
import sys
import webbrowser
from collections.abc import Sequence
from pathlib import Path

from rcpsim import qtenv
from rcpsim.errors import FailureError, UserError, nearest
from rcpsim.lab.page import DEFAULT_PAGE, own_lesson, write_page
from rcpsim.lab.shipped import demonstrations, shipped_lessons
from rcpsim.locations import find_prerequisites, why_no_prerequisites
from rcpsim.omnet.config import Config, Run, load_config
from rcpsim.report.page import check_report_folder, write_report
from rcpsim.run.inet import InetEngine
from rcpsim.run.resources import Resources
from rcpsim.run.study import run_study
from rcpsim.slurm.jobs import Jobs


def list_demos() -> None:
    demos = demonstrations()
    width = max(map(len, demos))
    for name, config in demos.items():
        print(f"{name:{width}}  {config.description}")
    print("\nOpen one with: rcpsim demo NAME\nOr put all in one page, for any browser: rcpsim lab")


def open_demo(name: str) -> None:
    """Or the General section of an ini file, such as the lab saves."""
    demos, is_file = demonstrations(), name.lower().endswith(".ini")
    shipped = next((config for known, config in demos.items() if known.lower() == name.lower()), None)
    config = load_config(Path(name), None, ()) if is_file else shipped
    if config is None:
        raise UserError(f"there is no demonstration '{name}'.{nearest(name, demos)} To list them, run: rcpsim demo")
    if find_prerequisites() is None:
        reason = f"Qtenv cannot be opened: {why_no_prerequisites()}"
    elif not _has_screen():
        reason = "Qtenv needs a screen, and neither DISPLAY nor WAYLAND_DISPLAY is set."
    else:
        InetEngine(config).check([_one_run(config, "0")], with_flows=False)
        print(f"Opening {name if is_file else config.name} in Qtenv. F5 runs it, and F8 stops it.", flush=True)
        qtenv.show(config)
        return
    print(f"{reason}\nHere it is in the lab instead.", flush=True)
    try:
        page = write_lab([config] if is_file else [], "", None)
        address = f"{page.resolve().as_uri()}#lesson={config.name}"
        print(f"Lab: {address}")
    except FailureError as error:
        print(f"rcpsim: {error}. Here is a report instead.", file=sys.stderr, flush=True)
        address = _report_of(config).resolve().as_uri()
    # Without a screen Python would start a text browser, which cannot run it.
    if _has_screen():
        webbrowser.open(address)


def _report_of(config: Config) -> Path:
    out = Path("results") / config.name
    check_report_folder(out)
    run_study(config, Resources(Jobs.of), out)
    page = write_report([out])
    print(f"Report: {page}")
    return page


def write_lab(configs: Sequence[Config], run_filter: str, out: Path | None) -> Path:
    """Without configs, of the shipped lessons."""
    runs = [_one_run(config, run_filter) for config in {config.name: config for config in configs}.values()]
    page = out or (DEFAULT_PAGE.with_stem(f"lab-{configs[0].ini.path.stem}") if configs else DEFAULT_PAGE)
    write_page(map(own_lesson, runs) if runs else shipped_lessons(), page)
    return page


def _one_run(config: Config, run_filter: str) -> Run:
    if config.is_abstract:
        others = [name for name in config.ini.sections if not Config(config.ini, name).is_abstract]
        raise UserError(f"[{config.name}] is abstract. Choose a config with -c: {', '.join(others)}", config.place)
    runs = config.select(run_filter)
    if not runs:
        raise UserError(f"[{config.name}] has no such run", config.place)
    if len(runs) > 1:
        print(f"rcpsim: of {len(runs):,} runs of [{config.name}], the lab takes {runs[0]}; -r chooses", file=sys.stderr)
    return runs[0]


def _has_screen() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
