"""The command line. Each command imports its own modules, so that the quick ones stay quick."""

import gc
import io
import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rcpsim import __version__, completion
from rcpsim.amounts import amount
from rcpsim.errors import UserError, reporting_failures
from rcpsim.options import resource_options
from rcpsim.theory import theory

if TYPE_CHECKING:
    from rcpsim.run.resources import Resources

_PATH = click.Path(path_type=Path)
_RATE = amount("rate", "bps", "10Gbps")
_config_option = click.option(
    "-c",
    "--config",
    metavar="CONFIG",
    shell_complete=completion.configs,
    help="A section of the ini file. [default: General]",
)
_runs_option = click.option(
    "-r", "--runs", default="", metavar="RUNS", help="As for opp_run: 0,3..5, or a condition such as '$alpha > 0.2'."
)
_set_option = click.option(
    "--set", "settings", multiple=True, metavar="KEY=VALUE", help="An ini line that overrides the file's."
)


def _configs_option(meaning: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(
        "-c", "--config", "configs", multiple=True, metavar="CONFIG", shell_complete=completion.configs, help=meaning
    )


def _examples(*commands: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  {command}" for command in commands)


@click.group(
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=_examples("rcpsim init mine", "rcpsim run mine/study.ini -c Load", "rcpsim report results/Load"),
)
@click.version_option(__version__, prog_name="rcpsim")
def rcpsim() -> None:
    """Simulate the Rate Control Protocol and its rivals, packet by packet."""


@rcpsim.command(
    epilog=_examples(
        "rcpsim run simulations/demos/tour.ini -c BufferSweep --set repeat=5",
        "rcpsim run study.ini -c Load --slurm --partition short --time 30 --wait",
    )
)
@click.argument("ini", metavar="FILE.ini", type=_PATH, shell_complete=completion.ini_files)
@_config_option
@_runs_option
@_set_option
@click.option("--flows", is_flag=True, help="Also list every flow, in DIR/flows.csv.")
@click.option("--out", type=_PATH, metavar="DIR", help="[default: results/CONFIG, or results/CONFIG-inet]")
@click.option("--fresh", is_flag=True, help="Discard the runs in DIR, even those of another study.")
@resource_options
@click.option("--wait", is_flag=True, help="Follow the jobs until they end.")
@click.option("--dry-run", is_flag=True, help="Only print the job script, and how it would be submitted.")
def run(
    ini: Path,
    config: str | None,
    runs: str,
    settings: tuple[str, ...],
    out: Path | None,
    resources: "Resources",
    **flags: bool,
) -> None:
    """Make the runs of a config that DIR lacks, and write DIR/summary.csv."""
    from rcpsim.omnet.config import load_config
    from rcpsim.run.study import run_study

    run_study(load_config(ini, config, settings), resources, out, runs, **flags)


@rcpsim.command(epilog=_examples("rcpsim status results/Load"))
@click.argument("folder", metavar="DIR", type=_PATH)
def status(folder: Path) -> None:
    """Say how far a study is, and which runs failed."""
    from rcpsim.status import print_status

    print_status(folder)


@rcpsim.command(epilog=_examples("rcpsim cancel results/Load"))
@click.argument("folder", metavar="DIR", type=_PATH)
def cancel(folder: Path) -> None:
    """Stop a study, and keep the runs that are complete."""
    from rcpsim import status

    status.cancel(folder)


@rcpsim.command(epilog=_examples("rcpsim init mine"))
@click.argument("folder", metavar="DIR", type=_PATH)
def init(folder: Path) -> None:
    """Write a commented study to start from, as DIR/study.ini."""
    study = folder / "study.ini"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with study.open("xb") as file:
            file.write(Path(__file__).with_name("starter.ini").read_bytes())
    except OSError as error:
        raise UserError(f"cannot write {study}: {error.strerror}") from error
    print(f"Wrote {study}. Next: rcpsim run {shlex.quote(str(study))} -c Load")


@rcpsim.command(epilog=_examples("rcpsim new mine --sender", "rcpsim run mine/study.ini --out results/mine"))
@click.argument("folder", metavar="NAME", type=_PATH)
@click.option("--sender", is_flag=True, help="A congestion control for hosts. [default]")
@click.option("--router", is_flag=True, help="A scheme for the queue before a link.")
def new(folder: Path, sender: bool, router: bool) -> None:
    """Write a scheme of your own to start from, with a study and a test, in NAME/."""
    from rcpsim.scaffold.command import write_plug_in

    if sender and router:
        raise UserError("choose --sender or --router. The one file can add a scheme of the other kind later")
    write_plug_in(folder, "router" if router else "sender")


@rcpsim.command(
    "import",
    epilog=_examples(
        "rcpsim import Abilene.graphml --datarate 10Gbps --out abilene",
        "rcpsim import fat.txt --flows flow.txt --out hpcc",
        "rcpsim import incast.cm --out incast",
    ),
)
@click.argument("file", type=_PATH)
@click.option("--out", type=_PATH, metavar="DIR", required=True, help="Where to write the NED and the ini file.")
@click.option("--flows", type=_PATH, metavar="FILE", help="HPCC's flow list, or htsim's connection matrix.")
@click.option("--datarate", type=_RATE, help="Of links that give none. [default: the others' median]")
@click.option("--delay", type=amount("time", "s", "5ms"), help="Likewise, one way.")
@click.option("--host-datarate", type=_RATE, help="Of the host that each node of a graph gets.")
@click.option("--all-flows", is_flag=True, help="Read more flows than the first line of HPCC's list counts.")
@click.option("--keep-starts", is_flag=True, help="Do not move the first flow's start to 0.")
def import_(file: Path, out: Path, flows: Path | None, **choices: Any) -> None:
    """Make a study of a GraphML or GML file, or of one of HPCC or htsim."""
    from rcpsim.importing.command import import_files
    from rcpsim.importing.plan import Choices

    import_files(file, flows, Choices(**choices), out)


@rcpsim.command("list", epilog=_examples("rcpsim list", "rcpsim list simulations/demos/tour.ini -c BufferSweep"))
@click.argument("ini", metavar="[FILE.ini]", type=_PATH, required=False, shell_complete=completion.ini_files)
@_config_option
@_runs_option
def list_(ini: Path | None, config: str | None, runs: str) -> None:
    """List the shipped studies, or the configs and runs of a file."""
    from rcpsim import listing
    from rcpsim.omnet.config import load_config

    if ini is None:
        if config or runs:
            raise UserError("-c and -r need an ini file")
        listing.list_shipped_studies()
    elif config or runs:
        listing.list_config(load_config(ini, config, ()), runs, with_runs=True)
    else:
        listing.list_configs(ini, with_runs=True)


@rcpsim.command(epilog=_examples("rcpsim report results/Load", "rcpsim report before after --out change"))
@click.argument("folders", metavar="DIR...", type=_PATH, nargs=-1, required=True)
@click.option("--out", type=_PATH, metavar="DIR", help="[default: DIR, or results/comparison for several]")
@click.option(
    "--size-unit", type=click.Choice(["packets", "bytes"]), default="packets", show_default=True, help="Of flow sizes."
)
def report(folders: tuple[Path, ...], out: Path | None, size_unit: str) -> None:
    """Say and draw what the results under DIR show. Several are overlaid."""
    from rcpsim.report.page import write_report

    print(f"Report: {write_report(folders, out, size_unit=size_unit)}")


@rcpsim.command(epilog=_examples("rcpsim claims --paper zhang", "rcpsim claims --scale full --slurm --time 30"))
@click.option("--paper", metavar="NAME", help="dukkipati, zhang, konda, he or chandrayana. [default: all]")
@click.option("--scale", type=click.Choice(["quick", "full"]), default="quick", show_default=True)
@click.option("--out", type=_PATH, metavar="DIR", help="[default: results/claims-SCALE, or with -inet]")
@resource_options
def claims(paper: str | None, scale: str, out: Path | None, resources: "Resources") -> None:
    """Re-run what the papers say, and write DIR/claims.csv and a report."""
    from rcpsim.claims.command import check_claims
    from rcpsim.claims.ledger import shipped_ledgers

    check_claims(shipped_ledgers(paper), scale, resources, out)


@rcpsim.command(epilog=_examples("rcpsim contest", "rcpsim contest -c WideArea -c Incast --set repeat=10"))
@click.argument(
    "ini",
    metavar="[FILE.ini]",
    type=_PATH,
    default="simulations/today/contest.ini",
    shell_complete=completion.ini_files,
)
@_configs_option("Only these sections of the ini file. [default: all]")
@_set_option
@click.option("--out", type=_PATH, metavar="DIR", help="[default: results/FILE, or with -inet]")
@resource_options
def contest(
    ini: Path, configs: tuple[str, ...], settings: tuple[str, ...], out: Path | None, resources: "Resources"
) -> None:
    """Run every config of a file, by default today's rivals, and report who wins where."""
    from rcpsim.contest import hold_contest

    hold_contest(ini, configs, settings, resources, out)


@rcpsim.command(epilog=_examples("rcpsim demo Coexistence", "rcpsim demo FairShare-lab.ini"))
@click.argument("name", metavar="[NAME | FILE.ini]", required=False, shell_complete=completion.demos)
def demo(name: str | None) -> None:
    """List the demonstrations, or open one in Qtenv, or else in the lab."""
    from rcpsim.demo import list_demos, open_demo

    if name is None:
        list_demos()
    else:
        open_demo(name)


@rcpsim.command(epilog=_examples("rcpsim lab --out lab.html", "rcpsim lab mine/study.ini -c Load -r 2"))
@click.argument("ini", metavar="[FILE.ini]", type=_PATH, required=False, shell_complete=completion.ini_files)
@_configs_option("A section of the ini file. Each makes a lesson. [default: General]")
@_runs_option
@_set_option
@click.option("--out", type=_PATH, metavar="FILE.html", help="[default: results/lab.html, or results/lab-FILE.html]")
def lab(ini: Path | None, configs: tuple[str, ...], runs: str, settings: tuple[str, ...], out: Path | None) -> None:
    """Write one page in which the engine runs, with the demonstrations or a study of your own."""
    from rcpsim.demo import write_lab
    from rcpsim.omnet.config import load_config

    if ini is None and (configs or runs or settings):
        raise UserError("-c, -r and --set need an ini file")
    chosen = [load_config(ini, name, settings) for name in configs or [""]] if ini else []
    print(f"Lab: {write_lab(chosen, runs, out)}")


@rcpsim.command(epilog=_examples("rcpsim doctor"))
def doctor() -> None:
    """Say which parts are installed, and how to get the rest."""
    from rcpsim.doctor import examine

    sys.exit(0 if examine() else 1)


@rcpsim.command(epilog=_examples("rcpsim setup"))
def setup() -> None:
    """Install R and the packages that draw the figures, unless they are there."""
    from rcpsim.doctor import set_up

    set_up()


@rcpsim.command("completion", epilog=_examples('eval "$(rcpsim completion bash)"', "rcpsim completion fish | source"))
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def print_completion(shell: str) -> None:
    """Print the code that makes a shell complete commands, files and configs."""
    from click.shell_completion import shell_complete

    shell_complete(rcpsim, {}, "rcpsim", "_RCPSIM_COMPLETE", f"{shell}_source")


rcpsim.add_command(theory)


def main() -> None:
    # A large network is many objects that all stay, and looking through them for garbage would be wasted.
    gc.set_threshold(100_000)
    # Not every terminal has ±, or the letters of every path.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    with reporting_failures():
        rcpsim(prog_name="rcpsim")
