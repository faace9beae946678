"""Which of many patterns can still match, as a path grows. A large network cannot try each on every parameter."""

import re
from collections.abc import Iterable
from typing import Generic, TypeVar

from rcpsim.omnet.patterns import Pattern, Progress, pattern

Rule = TypeVar("Rule")
# By the rule's position.
_Live = tuple[tuple[int, Progress], ...]
_INDEXED = re.compile(r"([^[]*\[)\d+(\].*)")
_TELLS_INDICES_APART = re.compile(r"[0-9?{]|\.\.")


class Reach(Generic[Rule]):
    """Paths that the same rules reach alike share one object."""

    def __init__(self, rules: list[tuple[str, Pattern, Rule]], live: _Live, kin: "dict[_Live, Reach[Rule]]") -> None:
        self._rules, self._live, self._kin = rules, live, kin
        self._minds_indices: dict[str, bool] = {}
        self._inside: dict[str, Reach[Rule]] = {}
        self._matching: dict[str, list[Rule]] = {}

    @staticmethod
    def of(rules: Iterable[tuple[str, Rule]]) -> "Reach[Rule]":
        """Takes each rule with the text of its pattern."""
        compiled = [(text, pattern(text), rule) for text, rule in rules]
        return Reach(compiled, tuple((position, rule[1].start) for position, rule in enumerate(compiled)), {})

    def __bool__(self) -> bool:
        return bool(self._live)

    def inside(self, name: str) -> "Reach[Rule]":
        if (indexed := _INDEXED.fullmatch(name)) and not self._tells_apart(indexed[1]):
            name = f"{indexed[1]}0{indexed[2]}"
        if name not in self._inside:
            live = self._advanced(f"{name}.")
            if live not in self._kin:
                self._kin[live] = Reach(self._rules, live, self._kin)
            self._inside[name] = self._kin[live]
        return self._inside[name]

    def matching(self, rest: str) -> list[Rule]:
        """The rules that match the path if it ends so, in their order."""
        if rest not in self._matching:
            reached = ((self._rules[position], progress) for position, progress in self._advanced(rest))
            self._matching[rest] = [rule for (_, wanted, rule), progress in reached if wanted.accepts(progress)]
        return self._matching[rest]

    def _tells_apart(self, vector: str) -> bool:
        """Whether some rule could match one element of a vector, and not another."""
        if vector not in self._minds_indices:
            texts = (self._rules[position][0] for position, _ in self._advanced(vector))
            self._minds_indices[vector] = any(map(_TELLS_INDICES_APART.search, texts))
        return self._minds_indices[vector]

    def _advanced(self, piece: str) -> _Live:
        moved = ((position, self._rules[position][1].advance(progress, piece)) for position, progress in self._live)
        return tuple((position, progress) for position, progress in moved if progress)
