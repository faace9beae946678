"""What people call protocols, types, parameters and results. `make parameters` copies it from NED to a table."""

import csv
import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from rcpsim.locations import R_PACKAGE

_SPELLED_OUT = {
    "ack": "ACK",
    "acks": "ACKs",
    "bdp": "bandwidth-delay product",
    "bdps": "bandwidth-delay products",
    "max": "maximum",
    "min": "minimum",
    "num": "number of",
    "rcp": "RCP",
    "rto": "timeout",
    "rtt": "round-trip time",
    "rtts": "round trips",
    "tcp": "TCP",
    "udp": "UDP",
}


@dataclass(frozen=True)
class Word:
    label: str
    meaning: str = ""
    # The NED type that declares it.
    owner: str = ""


@cache
def _table() -> dict[tuple[str, str], list[Word]]:
    words = defaultdict(list)
    with (R_PACKAGE / "inst" / "words.csv").open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            words[row["kind"], row["name"]].append(Word(row["label"], row["meaning"], row["owner"]))
    return dict(words)


def word_for(kind: str, name: str, types: Collection[str] = ()) -> Word | None:
    """`kind` is protocol, type, parameter or result. Where several NED types have the name, those in `types` count."""
    known = _table().get((kind, name), [])
    fitting = [word for word in known if word.owner in types] or known
    if len({word.label for word in fitting}) != 1:
        return None
    return fitting[0] if len({word.meaning for word in fitting}) == 1 else Word(fitting[0].label)


def label_of(kind: str, name: str) -> str:
    """A user's own protocol or type keeps its name."""
    word = word_for(kind, name)
    return word.label if word else name


def in_plain_words(name: str) -> str:
    """Makes "Maximum round-trip time" of maxRtt."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).replace("_", " ").split()
    plain = (_SPELLED_OUT.get(word.lower(), word if word.isupper() else word.lower()) for word in words)
    return capitalized(" ".join(plain))


def module_in_words(path: str) -> str:
    """Makes "group 2" of Chain.group[2]."""
    return re.sub(r"\[(\d+)\]", r" \1", path.partition(".")[2] or path).replace(".", ", ")


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def uncapitalized(text: str) -> str:
    """Leaves an abbreviation as it is."""
    return text if text[1:2].isupper() else text[:1].lower() + text[1:]
