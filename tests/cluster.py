"""A real Slurm of one node, on loopback, with its own key, ports and folder."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from support import wait_for

MAX_ARRAY_SIZE = 4


def can_start():
    programs = all(map(shutil.which, ("munged", "slurmctld", "slurmd", "unshare")))
    return programs and os.geteuid() == 0 and subprocess.run(["unshare", "--uts", "true"], check=False).returncode == 0


def _free_ports():
    with socket.socket() as first, socket.socket() as second:
        first.bind(("127.0.0.1", 0))
        second.bind(("127.0.0.1", 0))
        return first.getsockname()[1], second.getsockname()[1]


def _settings(folder):
    controller, node = _free_ports()
    return f"""
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort={controller}
SlurmdPort={node}
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=root
AuthInfo=socket={folder}/munge
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/controller.pid
SlurmdPidFile={folder}/node.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
MaxArraySize={MAX_ARRAY_SIZE}
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=8000
PartitionName=main Nodes=ALL Default=YES
PartitionName=other Nodes=ALL
PartitionName=brief Nodes=ALL MaxTime=1
"""


@contextmanager
def _daemon(folder, *command):
    # Slurm listens at the address of its host's name.
    named = ["unshare", "--uts", "sh", "-c", 'hostname localhost && exec "$@"', "sh", *map(str, command)]
    with (folder / f"{command[0]}.log").open("w") as log, subprocess.Popen(named, stdout=log, stderr=log) as process:
        try:
            yield
        finally:
            process.terminate()


def slurm_says(*command):
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()


def wait_until_all_have_ended():
    deadline = time.monotonic() + 120
    while queue := slurm_says("squeue", "-h"):
        assert time.monotonic() < deadline, queue
        # To ask more often would take a core from the jobs.
        time.sleep(0.25)


def cancel_all():
    slurm_says("scancel", "--user=root")
    wait_until_all_have_ended()


@contextmanager
def running_slurm():
    """SLURM_CONF names it meanwhile."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="slurm")))
        folder.chmod(0o755)
        (folder / "key").write_bytes(os.urandom(128))
        (folder / "key").chmod(0o400)
        (folder / "slurm.conf").write_text(_settings(folder))
        os.environ["SLURM_CONF"] = str(folder / "slurm.conf")
        stack.callback(os.environ.pop, "SLURM_CONF")
        files = {"socket": "munge", "key-file": "key", "pid-file": "munge.pid", "seed-file": "seed"}
        stack.enter_context(
            _daemon(folder, "munged", "--foreground", "--force", *(f"--{k}={folder / v}" for k, v in files.items()))
        )
        wait_for((folder / "munge").exists)
        stack.enter_context(_daemon(folder, "slurmctld", "-D", "-c"))
        stack.enter_context(_daemon(folder, "slurmd", "-D"))
        wait_for(lambda: slurm_says("sinfo", "-h", "-p", "main", "-o", "%t") == "idle", 60)
        try:
            yield
        finally:
            cancel_all()
