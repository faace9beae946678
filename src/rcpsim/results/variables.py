"""A study's iteration variables, in the words of the parameters that they set."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rcpsim.omnet.patterns import last_name
from rcpsim.results.data import RunResults, in_base_unit, plain
from rcpsim.results.numbers import as_set
from rcpsim.results.words import in_plain_words, label_of, uncapitalized, word_for

_TYPE_CHOICES = {"queue": "Queue", "edge": "Edge"}
_WHEN_EMPTY = {"rateLaw": "built-in"}


@dataclass(frozen=True)
class Variable:
    name: str
    label: str
    meaning: str = ""
    when_empty: str = "none"

    def value(self, run: RunResults) -> str:
        recorded = run.variables.get(self.name, "")
        return self.when_empty if recorded == '""' else plain(recorded)

    def is_number(self, run: RunResults) -> bool:
        return math.isfinite(in_base_unit(run.variables.get(self.name, ""))[0])

    def shown(self, run: RunResults) -> str:
        """The run's value, for people."""
        text, recorded = self.value(run), run.variables.get(self.name, "")
        if text != recorded:
            # A user's "fast" need not be FAST TCP.
            is_protocol = any(text == run.protocol_of(group) for group in run.groups)
            return label_of("protocol" if is_protocol else "type", text)
        number, unit = in_base_unit(text)
        return as_set(number, unit) if math.isfinite(number) else {"true": "yes", "false": "no"}.get(text, text)

    def phrase(self, run: RunResults) -> str:
        """Such as "offered load 0.5", or "buffer 0.5 (in bandwidth-delay products)"."""
        thing, _, unit = uncapitalized(self.label).partition(", ")
        between = " " if self.is_number(run) and not thing[-1:].isdigit() else ": "
        return f"{thing}{between}{self.shown(run)}{f' ({unit})' * bool(unit)}"


def variables_of(runs: Sequence[RunResults]) -> list[Variable]:
    """`runs` are those of one study."""
    names = sorted({name for run in runs for name in run.variables})
    given = given_labels(runs[0]) if runs else {}
    found = [_described(name, runs) for name in names]
    found = [replace(each, label=given[each.name], meaning="") if each.name in given else each for each in found]
    uses = Counter(variable.label for variable in found)
    return [replace(each, label=f"{each.label} ({each.name})") if uses[each.label] > 1 else each for each in found]


def given_labels(run: RunResults) -> dict[str, str]:
    """Those of the option report-labels."""
    entries = (entry.partition(":") for entry in plain(run.settings.get("report-labels", "")).split(";"))
    return {name.strip(" $"): label.strip() for name, _, label in entries if name.strip() and label.strip()}


def _described(name: str, runs: Sequence[RunResults]) -> Variable:
    examples = {run.variables[name]: run for run in runs if name in run.variables}
    users = [key for key in runs[0].settings if all(v in run.settings.get(key, "") for v, run in examples.items())]
    users = [key for key in users if len({run.settings[key] for run in examples.values()}) == len(examples)]
    units = {key: _unit_after(key, examples) for key in users if "." in key}
    keys = [key for key, unit in units.items() if unit is not None]
    keys.sort(key=lambda key: last_name(key) != name)
    # With one value, a parameter may merely happen to equal it. And a number that is also worked into other
    # parameters stands for more than any one of them, as its name will say, unless that is a mere letter.
    is_in_formulas = len(users) > len(keys) and len(name) > 2 and Variable(name, "").is_number(runs[0])
    if not keys or (last_name(keys[0]) != name and (len(examples) < 2 or is_in_formulas)):
        return Variable(name, f"Variable {name}" if name.isdigit() else in_plain_words(name))
    *above, parameter = keys[0].split(".")
    if parameter == "typename":
        return Variable(name, _TYPE_CHOICES.get(above[-1], in_plain_words(name)))
    word = word_for("parameter", parameter, set().union(*(run.types for run in (runs[0], runs[-1]))))
    thing, comma, unit = (word.label if word else in_plain_words(parameter)).partition(", ")
    group = re.search(r"\.group\[(\d+)\]\.", keys[0])
    owner = f" of group {group[1]}" if group and len(runs[0].groups) > 1 and not users[1:] else ""
    after = f", in {units[keys[0]]}".replace("bps", "bit/s") if units[keys[0]] else comma + unit
    return Variable(name, thing + owner + after, word.meaning if word else "", _WHEN_EMPTY.get(parameter, "none"))


def _unit_after(key: str, examples: dict[str, RunResults]) -> str | None:
    """Empty if the key is set to the variable, "ms" if to ${x}ms, and None if to anything else."""
    found = [re.fullmatch(re.escape(value) + " ?([A-Za-z]*)", run.settings[key]) for value, run in examples.items()]
    return found[0][1] if found[0] and all(found) else None


def point_in_words(run: RunResults, variables: Sequence[Variable]) -> str:
    return ", ".join(variable.phrase(run) for variable in variables)
