"""Runs the command in a fork of a process that has started it before, which saves a second of imports and parsing."""

import multiprocessing
import multiprocessing.forkserver
import os
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from unittest.mock import patch

_CONTEXT = multiprocessing.get_context("forkserver")


def _environment():
    return {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}


_FIRST_ENVIRONMENT = _environment()


def is_possible():
    """The server keeps the environment that it started with."""
    return _environment() == _FIRST_ENVIRONMENT


@cache
def _start_server():
    _CONTEXT.set_forkserver_preload(["pytest", "forked", "warm_start"])
    with patch.dict(os.environ, PYTHONPATH=str(Path(__file__).parent)):
        multiprocessing.forkserver.ensure_running()


def _be_the_command(arguments, folder, streams):
    from rcpsim.cli import main

    os.chdir(folder)
    for number, path in enumerate(streams, start=1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), number)
    sys.argv = arguments
    main()


def run(arguments, folder, timeout):
    """Like subprocess.run, with the output captured as text."""
    _start_server()
    with tempfile.TemporaryDirectory() as scratch:
        streams = [Path(scratch, name) for name in ("stdout", "stderr")]
        process = _CONTEXT.Process(target=_be_the_command, args=(arguments, folder, streams))
        process.start()
        process.join(timeout)
        if process.is_alive():
            process.terminate()
            process.join()
            raise subprocess.TimeoutExpired(arguments, timeout)
        return subprocess.CompletedProcess(arguments, process.exitcode, *(path.read_text() for path in streams))
