"""Compiles a plug-in's C++ file into the one library that both engines load."""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from rcpsim.errors import UserError
from rcpsim.locations import ROOT
from rcpsim.programs import embedded_engine
from rcpsim.run.task import file_digest

# The arithmetic is that of the engines. With hidden names, two plug-ins can each have a class of one name.
_FLAGS = "-std=c++17 -O3 -ffp-contract=off -fno-math-errno -fPIC -shared -fvisibility=hidden -Wall -Werror=return-type"
_FROM_THE_ENGINE = ["-undefined", "dynamic_lookup"] if sys.platform == "darwin" else []
_MOST_LINES = 40


def built(source: Path) -> Path:
    """The library, which is made anew if anything that went into it has changed.

    It is named after its content, so that runs under way, or in a cluster's queue, keep the one they were planned with.
    """
    folder, command = source.parent / "build", _command(source)
    record = folder / f"{source.name}.rcpsim.json"
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        last = json.loads(record.read_bytes())
        if last["command"] == command and all(file_digest(source.parent / f) == d for f, d in last["files"].items()):
            return source.parent / str(last["library"])
    print(f"rcpsim: building {shown(source)}", file=sys.stderr, flush=True)
    try:
        folder.mkdir(exist_ok=True)
        stage = tempfile.TemporaryDirectory(prefix=".rcpsim-", dir=folder)
    except OSError as error:
        raise UserError(f"cannot build {shown(source)} in {shown(folder)}: {error.strerror}") from error
    with stage:
        # The digests come first, so that what an editor saves while the compiler runs is built the next time.
        digests = {file: file_digest(source.parent / file) for file in _inputs(source, command)}
        made = Path(stage.name, "made")
        if warnings := _call([*command, "-o", str(made)], source).stderr:
            print(warnings, file=sys.stderr)
        library = made.replace(folder / f"lib{source.stem}-{file_digest(made)[:12]}.so").relative_to(source.parent)
        digests[str(library)] = file_digest(source.parent / library)
        made.write_text(json.dumps({"command": command, "files": digests, "library": str(library)}))
        made.replace(record)
    return source.parent / library


def shown(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def _command(source: Path) -> list[str]:
    """It runs in the source's folder, so that the folder can be moved."""
    try:
        compiler, own_flags = (shlex.split(os.environ.get(name, "")) for name in ("CXX", "CXXFLAGS"))
    except ValueError as error:
        raise UserError(f"CXX or CXXFLAGS cannot be split into words: {error}") from error
    compiler = compiler or ["c++"]
    flags = [*_FLAGS.split(), *_FROM_THE_ENGINE, f"-I{ROOT / 'src'}"]
    if any(flag.startswith("-fsanitize=") for flag in own_flags):
        flags += _sanitizer_library(compiler)
    return [*compiler, *flags, f"./{source.name}", *own_flags]


def _sanitizer_library(compiler: list[str]) -> list[str]:
    """Clang expects the program to bring it, and the engines have none. GCC links it, and lacks this option."""
    with suppress(OSError, subprocess.CalledProcessError):
        asked = subprocess.run([*compiler, "-print-runtime-dir"], capture_output=True, text=True, check=True)
        return ["-shared-libsan", f"-Wl,-rpath,{asked.stdout.strip()}"]
    return []


def _call(command: list[str], source: Path) -> "subprocess.CompletedProcess[str]":
    """Its messages are cut short, and name the files as from the present folder."""
    try:
        done = subprocess.run(command, cwd=source.parent, capture_output=True, text=True, errors="surrogateescape")
    except OSError as error:
        raise UserError(
            f"{shown(source)} needs a C++17 compiler, and {command[0]} cannot be run: {error.strerror}. "
            "Install one, or name it in the variable CXX."
        ) from error
    lines = re.sub(r"(?m)(^|from )\./", lambda found: f"{found[1]}{shown(source.parent)}/", done.stderr).splitlines()
    done.stderr = "\n".join([*lines[:_MOST_LINES], *["..."] * bool(lines[_MOST_LINES:])])
    if done.returncode:
        raise UserError(f"{shown(source)} does not compile, so nothing was run:\n{done.stderr}")
    return done


def _inputs(source: Path, command: list[str]) -> list[str]:
    """What the compiler's rules for make list, any other file that its flags name, and the engine."""
    rules = _call([*command, "-M"], source).stdout
    words = [re.sub(r"\\([ #])|\$(\$)", r"\1\2", word) for word in re.findall(r"(?:\\[ #]|\S)+", rules)]
    return [file for file in (*words, *command[1:], str(embedded_engine())) if (source.parent / file).is_file()]
