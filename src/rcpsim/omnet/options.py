"""Checks the keys of an ini file that are options of OMNeT++ itself, not parameters."""

import math
import re
from collections.abc import Iterator, Sequence

from rcpsim.errors import INET_HINT, UnsupportedError, UserError, blamed_on, did_you_mean
from rcpsim.omnet.config import CLOCK_LIMITS, Config, Run, text_option
from rcpsim.omnet.expression import evaluate
from rcpsim.omnet.ini import GENERAL, Entry
from rcpsim.omnet.patterns import last_name, matches
from rcpsim.omnet.units import UNITS, short_name
from rcpsim.omnet.values import as_bool, as_quantity


def _names(text: str) -> set[str]:
    return set(text.split())


_HONOURED = _names("""network sim-time-limit warmup-period seed-set repeat constraint extends description abstract
    iteration-nesting-order experiment-label measurement-label replication-label runnumber-width cpu-time-limit
    real-time-limit statistic-recording scalar-recording vector-recording param-recording result-recording-modes
    report-figures report-labels report-goal""")

# They steer OMNeT++'s user interfaces and diagnostics, say where and in what form files are written, or tune
# something that another option must turn on. No result of the embedded engine can depend on them.
_HARMLESS_SWITCHES = _names("""cmdenv-express-mode cmdenv-autoflush cmdenv-event-banners cmdenv-event-banner-details
    cmdenv-performance-display cmdenv-interactive cmdenv-redirect-output cmdenv-stop-batch-on-error cmdenv-fake-gui
    debug-on-errors debugger-attach-on-error debugger-attach-on-startup print-undisposed warnings check-signals
    fname-append-host resultdir-subdivision bin-recording vector-record-empty vector-record-eventnumbers
    output-scalar-file-append output-vector-file-append module-eventlog-recording parameter-mutability-check
    debug-statistics-recording print-unused-parameters print-instantiated-ned-types
    allow-object-stealing-on-deletion cmdenv-log-initialization cmdenv-log-simulation cmdenv-log-finalization
    cmdenv-log-cleanup cmdenv-progress-updates measure-cpu-usage unshare-namespaces""")
_HARMLESS = _HARMLESS_SWITCHES | _names("""cmdenv-status-frequency cmdenv-log-prefix cmdenv-log-level
    cmdenv-output-file cmdenv-extra-stack cmdenv-fake-gui-* qtenv-default-config qtenv-default-run qtenv-extra-stack
    debugger-attach-command debugger-attach-wait-time user-interface image-path ned-path ned-package-exclusions
    load-libs result-dir output-scalar-file output-vector-file display-name display-string total-stack num-rngs
    config-recording vector-buffer output-vectors-memory-limit output-scalar-precision output-vector-precision
    output-scalar-db-commit-freq output-vector-db-indexing snapshot-file snapshotmanager-class eventlog-*
    eventlogmanager-class fingerprint-ingredients fingerprint-events fingerprint-modules fingerprint-results
    fingerprintcalculator-class futureeventset-class realtimescheduler-scaling parsim-* partition-id
    max-module-nesting sectionbasedconfig-configreader-class routinglog-file qtenv-identicon-seed""")

# Accepted with a warning wherever they do not do what their user must expect.
_OF_RANDOM_NUMBERS = _names("seed-{0..}-mt seed-{0..}-mt-p{0..} seed-{0..}-lcg32 rng-class rng-{0..}")
_FLAG_INSTEAD = {"cmdenv-config-name": "-c", "cmdenv-runs-to-execute": "-r"}
_OF_RESOLUTION = ("simtime-resolution", "simtime-scale")

# The embedded engine takes only OMNeT++'s default, which is given here without a namespace.
_INET_ONLY = {
    **dict.fromkeys(("record-eventlog", "param-record-as-scalar", "with-akaroa", "generate-selfdoc"), "false"),
    **dict.fromkeys(("fingerprint", "vector-recording-intervals", "configuration-class"), ""),
    **dict.fromkeys(("record-scalar-results", "record-vector-results"), "true"),
    "scheduler-class": "cSequentialScheduler",
    "outputscalarmanager-class": "OmnetppOutputScalarManager",
    "outputvectormanager-class": "OmnetppOutputVectorManager",
}

_KNOWN = {
    *(*_HONOURED, *_HARMLESS, *_OF_RANDOM_NUMBERS, *_FLAG_INSTEAD, *_OF_RESOLUTION, *_INET_ONLY),
    "parallel-simulation",
}
_PER_OBJECT = _names("""statistic-recording scalar-recording vector-recording param-recording cmdenv-log-level
    display-name display-string rng-{0..} module-eventlog-recording result-recording-modes bin-recording
    param-record-as-scalar vector-record-empty vector-record-eventnumbers vector-recording-intervals vector-buffer
    partition-id with-akaroa""")
_ONLY_IN_GENERAL = _names("""load-libs user-interface image-path ned-path ned-package-exclusions fname-append-host
    total-stack simtime-resolution simtime-scale debugger-attach-* cmdenv-config-name cmdenv-runs-to-execute
    cmdenv-extra-stack qtenv-default-* qtenv-extra-stack parallel-simulation parsim-* realtimescheduler-scaling
    configuration-class sectionbasedconfig-configreader-class output-scalar-db-commit-freq output-vector-db-indexing
    measure-cpu-usage unshare-namespaces""")


def is_option(key: str) -> bool:
    """Parameter keys have a dot or a wildcard, and their names have no hyphen."""
    name = last_name(key)
    return (name == key and "*" not in key) or ("-" in name and "{" not in name)


def _among(name: str, patterns: set[str]) -> bool:
    return name in patterns or any(matches(known, name) for known in patterns if "*" in known or "{" in known)


def check_options(config: Config, runs: Sequence[Run], *, embedded: bool) -> None:
    # A library of the user's can bring options of its own.
    has_others = not embedded and config.find("load-libs") is not None
    # OMNeT++ refuses a file for a bad option in any section, even one that is not run.
    for section in config.ini.sections.values():
        for entry in (entry for entry in section.entries if is_option(entry.key)):
            _check_name(entry, has_others=has_others)
            if section.name != GENERAL and _among(entry.key, _ONLY_IN_GENERAL):
                raise UserError(f"{entry.key} may stand only in [General]", entry.place)
    for entry in _in_force(config, runs):
        _check_name(entry, has_others=has_others)
        with blamed_on(entry.place, last_name(entry.key)):
            try:
                _check_value(last_name(entry.key), entry.value, embedded=embedded)
            except UnsupportedError:
                # rcpsim imposes the limits itself, on both engines.
                if embedded or entry.key in CLOCK_LIMITS:
                    raise


def warn_of_options(config: Config, runs: Sequence[Run], *, embedded: bool, is_ours: bool) -> Iterator[str]:
    for entry in _in_force(config, runs):
        name = last_name(entry.key)
        if is_ours and _among(name, _OF_RANDOM_NUMBERS):
            reach = "has no effect" if embedded else "reaches only INET's own modules and random values in this file"
            problem = f"{reach}: the random numbers of rcpsim's traffic, senders and queues follow seed-set alone"
        elif name in _FLAG_INSTEAD:
            problem = f"has no effect on rcpsim run; use {_FLAG_INSTEAD[name]}"
        elif name == "fingerprint" and entry.value:
            problem = "is not checked by rcpsim run; plain opp_run gives the verdict"
        elif name in _OF_RESOLUTION and embedded and _tick(entry.value) > 1.5e-12:
            problem = "has no effect: the embedded engine always counts picoseconds"
        elif name in CLOCK_LIMITS and not config.find("sim-time-limit"):
            problem = "may end the run, as there is no sim-time-limit; its results then depend on the machine's speed"
        else:
            continue
        yield f"{entry.place}: {name} {problem}"


def time_resolution(run: Run) -> tuple[float, Entry] | None:
    """OMNeT++'s smallest step of time in seconds, if the ini file sets one."""
    entry = next(filter(None, map(run.option, _OF_RESOLUTION)), None)
    return (_tick(entry.value), entry) if entry else None


def _in_force(config: Config, runs: Sequence[Run]) -> list[Entry]:
    """The first line for each key, with each value that it has in these runs."""
    firsts: dict[str, Entry] = {}
    for entry in config.entries:
        firsts.setdefault(entry.key, entry)
    filled = (
        config.filled_in(entry, run.variables)
        for entry in firsts.values()
        if is_option(entry.key)
        for run in (runs if "${" in entry.value else runs[:1])
    )
    return [*dict.fromkeys(filled)]


def _check_name(entry: Entry, *, has_others: bool) -> None:
    name = last_name(entry.key)
    if not _among(name, _KNOWN):
        if has_others and "-" in name:
            return
        plain = {option for option in _KNOWN if "*" not in option and "{" not in option}
        path = f" A parameter needs a path, such as **.{name}." if name == entry.key and "-" not in name else ""
        hint = did_you_mean(name, plain) or path or " opp_run -h config lists those of OMNeT++."
        raise UserError(f"there is no option '{name}'.{hint}", entry.place)
    if _among(name, _PER_OBJECT) != (name != entry.key):
        right = f"**.{name}" if name == entry.key else name
        raise UserError(f"write this option as {right}", entry.place)


def _check_value(name: str, value: str, *, embedded: bool) -> None:
    if name in _HARMLESS_SWITCHES:
        as_bool(evaluate(value))
    elif name in _OF_RESOLUTION:
        _tick(value)
    elif name == "num-rngs" and as_quantity(evaluate(value)).to_int("") < 1:
        raise UserError("it must be at least 1")
    elif name in CLOCK_LIMITS and math.isnan(as_quantity(evaluate(value)).to("s")):
        raise UserError("it must be a time")
    elif name == "parallel-simulation" and as_bool(evaluate(value)):
        raise UserError("rcpsim run gives each run one process; -j and --slurm make runs side by side")
    elif name == "record-scalar-results" and not as_bool(evaluate(value)):
        raise UserError("rcpsim run needs each run's .sca file; scalar-recording turns single results off")
    elif name.endswith("manager-class") and "Sqlite" in value:
        raise UserError("rcpsim reads result files only in OMNeT++'s text format")
    elif embedded and name in _INET_ONLY and text_option(value).rpartition("::")[2] != _INET_ONLY[name]:
        raise UnsupportedError(f"the embedded engine does not have this option. {INET_HINT}")


def _tick(text: str) -> float:
    """Of a resolution, which is written as ns, 1ns or -9."""
    if re.fullmatch(r"-?\d{1,2}", text):
        seconds = 10.0 ** int(text)
    else:
        seconds = as_quantity(evaluate(f"1{text}" if short_name(text) in UNITS else text)).to("s")
    if not any(math.isclose(seconds, 10.0**-places) for places in range(19)):
        raise UserError("it must be a power of ten from 1as to 1s, such as ps or 100ns")
    return seconds
