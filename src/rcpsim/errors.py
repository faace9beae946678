"""The failures that the command reports without a traceback."""

import errno
import re
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os.path import commonprefix
from pathlib import Path

INET_HINT = "Only the INET engine can do that: use --engine inet."
_LONGEST_SUBJECT = 300
_MOST_LISTED = 60
_MOST_LISTED_BESIDE_A_GUESS = 25
_SHORTEST_MISSPELT_WORD = 5


@dataclass(frozen=True)
class Place:
    """A line of a file, or something on the command line."""

    file: Path | str
    line: int = 0

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else str(self.file)


class UserError(Exception):
    """A mistake in what the user asked for. The command exits with 2."""

    def __init__(self, cause: str, place: Place | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.place = place

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause


class UnsupportedError(UserError):
    """Something that OMNeT++ may well accept, but that the embedded engine cannot do."""


class FailureError(Exception):
    """The request was sound, but the work failed. The command exits with 1."""


@contextmanager
def reporting_failures() -> Iterator[None]:
    """Goes around a whole program."""
    # Being told to end is handled like Ctrl-C, so that the workers are stopped too.
    for ending in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(ending) != signal.SIG_IGN:
            signal.signal(ending, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        sys.exit("rcpsim: stopped")
    except (UserError, FailureError, OSError) as error:
        message = str(error)
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            where = f" at {error.filename}" if error.filename else ""
            message = (
                f"the disk or your quota is full{where}. Complete runs are kept: make room, and repeat the command."
            )
        print(f"rcpsim: {message}", file=sys.stderr)
        sys.exit(2 if isinstance(error, UserError) else 1)


@contextmanager
def blamed_on(place: Place, subject: str = "") -> Iterator[None]:
    """Give a place to errors that have none yet."""
    try:
        yield
    except UserError as error:
        if error.place is None:
            error.place = place
            shown = subject if len(subject) <= _LONGEST_SUBJECT else f"{subject[:_LONGEST_SUBJECT]}..."
            error.cause = f"{shown}: {error.cause}" if subject else error.cause
        raise


def nearest(name: str, known: Iterable[str]) -> str:
    """Sentences to follow "there is no such name": the one that it is a slip for, and all if they are few."""
    names = sorted(set(known) - {""}, key=lambda other: (other.lower(), other))
    guess = did_you_mean(name, names)
    if not names or len(names) > (_MOST_LISTED_BESIDE_A_GUESS if guess else _MOST_LISTED):
        return guess
    return guess if guess and len(names) == 1 else f"{guess} Those that exist: {', '.join(names)}."


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A question, if the name is a slip of the fingers for just one of those known."""
    names = set(known) - {name, ""}
    meant = [other for other in names if _bare(other) == _bare(name)]
    meant = meant or [other for other in names if _is_one_key_off(name, other)]
    return f" Did you mean '{meant[0]}'?" if len(meant) == 1 else ""


def _bare(name: str) -> str:
    return re.sub(r"[-_ ]", "", name.lower())


def _is_one_key_off(written: str, meant: str) -> bool:
    """A letter is missing, extra, swapped with the next, or wrong. Another digit makes another name."""
    if re.findall(r"\d+", written) != re.findall(r"\d+", meant):
        return False
    same = len(commonprefix([written.lower(), meant.lower()]))
    typed, wanted = written[same:].lower(), meant[same:].lower()
    if typed == wanted[1:] or typed == wanted[1::-1] + wanted[2:]:
        return True
    if typed[1:] == wanted and same and typed[0] == written[same - 1].lower():
        return True
    # In a short word another letter makes another name: bbr and cbr, RemQueue and RedQueue, dsack and sack.
    words = re.finditer(r"[A-Z]?[a-z]+", meant)
    is_long = any(word.start() <= same < word.end() and len(word[0]) >= _SHORTEST_MISSPELT_WORD for word in words)
    return is_long and typed[1:] in (wanted, wanted[1:])
