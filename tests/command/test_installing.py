"""The installed INET model in other projects, and the command's help for a newcomer."""

import os
import re

import pytest
from support import RCPSIM, Outcome, succeeds

from rcpsim.cli import rcpsim
from rcpsim.locations import ROOT, find_prerequisites
from rcpsim.programs import opp_run_command
from rcpsim.results.reader import read_run


@pytest.mark.inet
def test_another_project_adds_a_protocol_as_the_manual_says(lab):
    page = (ROOT / "docs" / "how-to" / "extending.md").read_text()
    for name, text in re.findall(r"`([\w.]+)`\n\n```\w+\n(.*?)```", page, re.DOTALL):
        lab.write(f"project/{name}", text)
    succeeds(lab.call("make", "-C", ROOT, "-o", "model", "install", f"PREFIX={lab.folder}/prefix"))
    _, script = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)
    path = os.pathsep.join([str(RCPSIM.parent), str(find_prerequisites().omnetpp / "bin"), os.environ["PATH"]])
    succeeds(lab.call("sh", "-ec", f"cd project\n{script}", PATH=path, RCPSIM_PREFIX=f"{lab.folder}/prefix"))
    outcome = Outcome(lab.folder / "project" / "results" / "General-inet")
    assert outcome.link("utilization") > 0.95 > 0.85 > outcome.link("utilization", run=1)


@pytest.mark.inet
def test_a_new_plug_in_runs_as_the_manual_says_and_also_under_plain_opp_run(lab):
    first, second = re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / "how-to" / "extending.md").read_text(), re.DOTALL)
    succeeds(lab.call("make", "-C", ROOT, "-o", "model", "install", f"PREFIX={lab.folder}/prefix"))
    path = os.pathsep.join([str(RCPSIM.parent), str(find_prerequisites().omnetpp / "bin"), os.environ["PATH"]])
    building = second.partition("rcpsim run")[0]
    succeeds(lab.call("sh", "-ec", f"{first}cd mine\n{building}", PATH=path, RCPSIM_PREFIX=f"{lab.folder}/prefix"))
    command = opp_run_command(find_prerequisites(), [lab.folder / "mine"])
    options = ("-l", "mine/scalable", "-u", "Cmdenv", "-f", "mine/study.ini", "-r", "0", "--sim-time-limit=16s")
    succeeds(lab.call(*command, *options))
    (scalars,) = lab.folder.glob("mine/results/*.sca")
    assert read_run(scalars).protocol_of("Chain.group[0]") == "mine"


def test_init_writes_a_study_that_runs_and_overwrites_nothing(lab):
    succeeds(lab.rcpsim("init", "my study"))
    for config in ("Load", "LongFlows"):
        assert lab.run(lab.folder / "my study" / "study.ini", "-c", config, "-r", "0").group("throughput") > 1e6
    assert lab.rcpsim("init", "my study").returncode == 2


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("rcpsim sta", "status"),
        ("rcpsim run simulations/demos/to", "simulations/demos/tour.ini"),
        ("rcpsim run simulations/demos/tour.ini -c Buf", "BufferSweep"),
        ("rcpsim demo Coex", "Coexistence"),
    ],
)
def test_bash_completes(lab, words, offered):
    script = f"""eval "$(rcpsim completion bash)"; COMP_WORDS=({words}); COMP_CWORD={len(words.split()) - 1}
        _rcpsim_completion rcpsim; echo "${{COMPREPLY[@]}}" """
    assert lab.call("bash", "-c", script, PATH=f"{RCPSIM.parent}:{os.environ['PATH']}").stdout.strip() == offered


@pytest.mark.parametrize("command", rcpsim.commands)
def test_help_has_an_example(lab, command):
    assert re.search(rf"Examples?:\s.*rcpsim {command}", succeeds(lab.rcpsim(command, "--help")))
