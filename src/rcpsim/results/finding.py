"""What came out of a study, in sentences. The first is the answer."""

import re
from collections import Counter
from collections.abc import Generator, Iterator

from rcpsim.results import phrases
from rcpsim.results.contest import Comparison, Contest, Match, Verdict
from rcpsim.results.contrast import contrast
from rcpsim.results.data import RunResults
from rcpsim.results.goals import RATE, TIME
from rcpsim.results.groups import Flows
from rcpsim.results.lesson import lesson_of
from rcpsim.results.numbers import counted, listed, trimmed
from rcpsim.results.one_scheme import finding_of_one_scheme
from rcpsim.results.phrases import margin
from rcpsim.results.sides import Kind
from rcpsim.results.variables import point_in_words
from rcpsim.results.words import capitalized, module_in_words, uncapitalized

_MOST_NAMED = 4


def finding(comparison: Comparison) -> list[str]:
    if not comparison.contests:
        return []
    lines = _Judgement(comparison).lines() if comparison.judged else finding_of_one_scheme(comparison)
    return [capitalized(line) for line in [*lines, *_stalled(comparison)] if line]


def _at(comparison: Comparison, run: RunResults) -> str:
    where = point_in_words(run, comparison.lineup.conditions)
    return f"at {where}, " if where else ""


def _stalled(comparison: Comparison) -> Iterator[str]:
    """Sides that had flows and finished none have no time to rank them by."""
    if not comparison.lineup.is_timed or comparison.lineup.kind == Kind.ALONE:
        return
    found = [side for contest in comparison.contests for side in contest.sides if side.unfinished == 1]
    if found:
        others = f", and likewise in {counted(len(found) - 1, 'more case')}" * bool(found[1:])
        yield f"{_at(comparison, found[0].example.run)}no flow finished with {found[0].name}{others}."


class _Judgement:
    def __init__(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self.contests = comparison.judged
        self.goal = comparison.goal
        self.won = sorted(
            (contest for contest in self.contests if contest.closest.verdict == Verdict.LEADS),
            key=lambda contest: contest.closest.contrast.factor,
        )
        self.wins = Counter(contest.ranked[0].name for contest in self.won)
        self.is_single = not all(contest.closest.contrast.has_interval for contest in self.contests)

    def lines(self) -> Iterator[str]:
        opening = "in a single repetition, " * self.is_single
        if len(self.contests) == 1:
            (shown,) = self.contests
            yield self._at(shown) + opening * bool(self.won) + self._outcome(shown)
            yield f"{self.goal.name} was {self._scores(shown)}."
        else:
            yield opening * bool(self.won) + self._tally()
            shown = yield from self._examples()
        yield from self._reversal(shown.closest)
        yield from self._cost_to_long_lived(shown.closest)
        there = "there, " * (len(self.contests) > 1)
        pair = shown.closest.leader, shown.closest.rival
        prices = [(side.name, price) for side in pair if (price := phrases.price(side))]
        if len({price for _, price in prices}) == 1:
            yield f"{there}with both, {prices[0][1]}."
        else:
            yield there * bool(prices) + " ".join(
                f"{'With' if at else 'with'} {name}, {price}." for at, (name, price) in enumerate(prices)
            )
        if any(side.unfinished for side in pair) and shown.closest.verdict != Verdict.IN_DOUBT:
            yield f"the times leave out the flows that had not finished: {phrases.unfinished(pair)}."
        yield self._basis(shown.closest)

    def _at(self, contest: Contest) -> str:
        return _at(self.comparison, contest.run)

    def _outcome(self, contest: Contest) -> str:
        match = contest.closest
        if match.verdict == Verdict.LEADS:
            return (
                f"{self.goal.best} with {match.leader.name}: {self._lead(contest, margin(match.contrast, self.goal))}."
            )
        if match.verdict == Verdict.IN_DOUBT:
            return (
                f"these runs cannot rank {match.leader.name} and {match.rival.name}. The flows that finished did so "
                f"sooner with {match.leader.name}, but more did not finish: "
                f"{phrases.unfinished([match.leader, match.rival])}."
            )
        tied = [match.leader.name, *(each.rival.name for each in contest.matches if each.verdict == Verdict.TIED)]
        if match.contrast.half_width > 0:
            between = f" between {match.leader.name} and {match.rival.name}" * bool(tied[2:])
            why = f"the difference{between} has a {phrases.interval_of_difference(match.contrast, self.goal)}"
        else:
            why = "their results are the same"
        beaten = [each.rival.name for each in contest.matches if each.verdict == Verdict.LEADS]
        rest = f" {capitalized(match.leader.name)} was ahead of {listed(beaten, most=_MOST_NAMED)}." * bool(beaten)
        return f"these runs cannot tell {listed(tied, most=_MOST_NAMED)} apart: {why}.{rest}"

    def _lead(self, contest: Contest, by: str, rivals: str = "") -> str:
        rivals = rivals or contest.closest.rival.name + ", the next best," * bool(contest.matches[1:])
        subject = {"jainIndex": "Jain's index was ", "maxMinIndex": "its index was "}.get(self.goal.index, "")
        return f"with {rivals} they took {by}" if self.goal.is_time else f"{subject}{by} as with {rivals.rstrip(',')}"

    def _scores(self, contest: Contest, most: int = _MOST_NAMED) -> str:
        sides = contest.ranked if len(contest.ranked) <= most else [*contest.ranked[: most - 1], contest.ranked[-1]]
        return phrases.scores(sides) + f", the last of {len(contest.ranked)}" * (len(sides) < len(contest.ranked))

    def _factors(self) -> list[str]:
        """Of the narrowest lead and the widest."""
        return [phrases.factors([each.closest.contrast.factor])[0] for each in (self.won[0], self.won[-1])]

    def _tally(self) -> str:
        total, conditions = len(self.contests), self.comparison.lineup.conditions
        everywhere = f"at {'both' if total == 2 else f'all {total:,}'} points of the study"
        thing = uncapitalized(conditions[0].label).partition(", ")[0] if len(conditions) == 1 else ""
        # "At every long-lived flows" would not do.
        if thing and not re.search(r"[^s]s( |$)", thing) and total == len(self.comparison.contests):
            everywhere = f"at every {thing} that was tried"
        if list(self.wins.values()) == [total]:
            by = f"{listed(self._factors(), 'to')} times {self.goal.as_much}"
            rivals = {match.rival.name for contest in self.contests for match in contest.matches}
            lead = self._lead(self.won[0], by, "the next best" if len(rivals) > 1 else "")
            return f"{self.goal.best} with {self.won[0].ranked[0].name} {everywhere}: {lead}."
        verdicts = Counter(contest.closest.verdict for contest in self.contests)
        if verdicts[Verdict.TIED] == total:
            names = (side.name for each in self.contests for side in (each.closest.leader, each.closest.rival))
            return f"these runs cannot tell {listed(names, most=_MOST_NAMED)} apart, {everywhere}."
        wins = listed((f"with {name} at {count:,}" for name, count in self.wins.most_common()), most=_MOST_NAMED)
        parts = [
            f"{self.goal.best} {wins}" * bool(wins),
            f"at {verdicts[Verdict.TIED]:,} the runs cannot tell the best apart" * bool(verdicts[Verdict.TIED]),
            f"at {verdicts[Verdict.IN_DOUBT]:,} unfinished flows leave it open" * bool(verdicts[Verdict.IN_DOUBT]),
        ]
        return f"of the study's {total:,} points, {'; '.join(filter(None, parts))}."

    def _examples(self) -> Generator[str, None, Contest]:
        """Returns the last that it tells of, which the sentences that follow are about."""
        if not self.won:
            widest = max(self.contests, key=lambda contest: contest.closest.contrast.factor)
            yield f"{self._at(widest)}where the gap was widest, {self.goal.name} was {self._scores(widest)}."
            yield self._outcome(widest)
            return widest
        widest_of = {contest.ranked[0].name: contest for contest in self.won}
        examples = [(widest_of[name], f"{name} led most") for name, _ in reversed(self.wins.most_common(2))]
        if len(self.wins) == 1 and len(set(self._factors())) > 1:
            examples = [(self.won[0], "the lead was narrowest"), (self.won[-1], "the lead was widest")]
        for index, (contest, how) in enumerate(examples):
            match = contest.closest
            times = phrases.scores([match.leader, match.rival])
            what = self.goal.name if index == 0 else "it"
            by = margin(match.contrast, self.goal)
            yield f"{self._at(contest)}where {how}, {what} was {times}: {by}."
        return examples[-1][0]

    def _reversal(self, match: Match) -> Iterator[str]:
        """Most flows are short, so a mean can hide that the long ones lose."""
        if match.verdict != Verdict.LEADS or any(side.example.groups[1:] for side in (match.leader, match.rival)):
            return
        ours, theirs = (side.values(lambda flows: flows.mean("afctLong")) for side in (match.leader, match.rival))
        long = contrast(theirs, ours) if ours and theirs else None
        if long and long.has_interval and long.tells_apart and long.difference > 0:
            size = match.leader.example.run.number_of(match.leader.example.groups[0], "longFlowSize")
            yield (
                f"but flows of {trimmed(size)} packets or more finished sooner with {match.rival.name}: "
                f"with {match.leader.name} they took {margin(long, TIME)}."
            )

    def _cost_to_long_lived(self, match: Match) -> Iterator[str]:
        """Times say nothing of the groups whose flows never end, and those may pay for the lead."""
        if match.verdict != Verdict.LEADS or not self.goal.is_time or self.comparison.lineup.kind != Kind.RIVALS:
            return
        run = match.leader.example.run
        groups = [g for g in run.groups if not Flows(run, [g]).started and Flows(run, [g]).rate_per_flow >= 0]
        ours, theirs = (
            side.values(lambda flows: Flows(flows.run, groups).rate_per_flow) for side in (match.leader, match.rival)
        )
        rates = contrast(ours, theirs) if ours and theirs else None
        if rates and rates.has_interval and rates.tells_apart and rates.difference > 0:
            yield (
                f"but the long-lived flows of {listed(map(module_in_words, groups), most=_MOST_NAMED)} got more "
                f"throughput with {match.rival.name}: {margin(rates, RATE)} as with {match.leader.name}."
            )

    def _basis(self, match: Match) -> str:
        flows, found = match.leader.example, match.contrast
        is_part = self.comparison.lineup.kind == Kind.RIVALS and len(flows.groups) < len(flows.run.groups)
        scope = f"The ranking is of {listed(map(module_in_words, flows.groups), most=_MOST_NAMED)} alone. " * is_part
        if self.is_single and self.comparison.lineup.kind == Kind.NEIGHBOURS and lesson_of(flows.run):
            # A demonstration shows one run, and estimates nothing.
            return ""
        if self.is_single:
            return f"{scope}One repetition gives no interval, so it cannot say how much of a difference is chance."
        if not found.is_paired:
            advice = "seed-set = ${repetition} would give them the same flows, and as a rule narrower intervals"
            return f"{scope}The schemes had different seeds, so their differences are not paired: {advice}."
        are_neighbours = self.comparison.lineup.kind == Kind.NEIGHBOURS
        alike = "the same flows" if match.has_same_flows else "the same runs" if are_neighbours else "the same seeds"
        basis = f"paired differences over {found.repetitions} repetitions"
        return f"{scope}Intervals come from {basis}, with {alike} for both."
