"""OMNeT++'s wildcard patterns: ?, *, **, {a-z}, {^a-z}, {3..5} and [3..5]."""

import re
from collections.abc import Iterator
from functools import cache

from rcpsim.errors import UserError

_TOKEN = re.compile(r"\*\*+|\*|\?|\{[0-9]*\.\.[0-9]*\}|(?<=\[)[0-9]*\.\.[0-9]*(?=\])|\{[^}]*\}|\\.|.", re.DOTALL)
_NUMBER_RANGE = re.compile(r"\{?([0-9]*)\.\.([0-9]*)\}?")

# The positions in a pattern that the text so far can have led to.
Progress = frozenset[int]


def last_name(key: str) -> str:
    """What follows the last dot that is not part of a range."""
    tokens = _TOKEN.findall(key)
    after = len(tokens) - tokens[::-1].index(".") if "." in tokens else 0
    return "".join(tokens[after:])


class Pattern:
    """Matches a path piece by piece, so that a search can give up on a prefix that leads nowhere."""

    def __init__(self, text: str) -> None:
        self._tokens: list[str] = _TOKEN.findall(text)
        if "{" in self._tokens:
            raise UserError(f"a '{{' in '{text}' is not closed")
        self.start = self._closure({0})
        self._known: dict[tuple[Progress, str], Progress] = {}

    def matches(self, path: str) -> bool:
        progress = self.start
        for piece in re.split(r"(\.)", path):
            progress = self.advance(progress, piece)
        return self.accepts(progress)

    def accepts(self, progress: Progress) -> bool:
        return len(self._tokens) in progress

    def advance(self, progress: Progress, piece: str) -> Progress:
        """A piece must not end in the middle of a number."""
        if (progress, piece) not in self._known:
            reached: list[set[int]] = [set(progress), *(set() for _ in piece)]
            for offset in range(len(piece)):
                for position in self._closure(reached[offset]) - {len(self._tokens)}:
                    for length, following in self._moves(position, piece[offset:]):
                        reached[offset + length].add(following)
            self._known[progress, piece] = self._closure(reached[-1])
        return self._known[progress, piece]

    def _closure(self, positions: set[int]) -> Progress:
        """Adds the positions behind stars, which may match nothing."""
        return frozenset(positions | {p + 1 for p in positions if p < len(self._tokens) and self._tokens[p][0] == "*"})

    def _moves(self, position: int, rest: str) -> Iterator[tuple[int, int]]:
        """How much of the text a token takes, and the position after that."""
        token, character = self._tokens[position], rest[0]
        if token[0] == "*":
            if token != "*" or character != ".":
                yield 1, position
        elif bounds := _NUMBER_RANGE.fullmatch(token):
            digits = re.match("[0-9]+", rest)
            if digits and int(bounds[1] or 0) <= int(digits[0]) <= int(bounds[2] or digits[0]):
                yield len(digits[0]), position + 1
        elif _takes(token, character):
            yield 1, position + 1


def _takes(token: str, character: str) -> bool:
    if token == "?":
        return character != "."
    if token[0] != "{":
        return token[-1] == character
    negated = token[1] == "^"
    spans = re.findall("(.)(?:-(.))?", token[1 + negated : -1])
    return negated != any(low <= character <= (high or low) for low, high in spans)


@cache
def pattern(text: str) -> Pattern:
    return Pattern(text)


@cache
def matches(text: str, path: str) -> bool:
    return pattern(text).matches(path)
