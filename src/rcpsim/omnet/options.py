"""Checks the keys of an ini file that are options of OMNeT++ itself, not parameters."""

from rcpsim.errors import INET_HINT, UnsupportedError, UserError, blamed_on, nearest
from rcpsim.omnet.config import Config
from rcpsim.omnet.expression import evaluate
from rcpsim.omnet.ini import GENERAL, Entry
from rcpsim.omnet.patterns import last_name, matches
from rcpsim.omnet.values import as_bool


def _names(text: str) -> set[str]:
    return set(text.split())


_HONOURED = _names("""network sim-time-limit warmup-period seed-set repeat constraint extends description abstract
    iteration-nesting-order experiment-label measurement-label replication-label statistic-recording
    scalar-recording vector-recording param-recording""")

# These steer OMNeT++'s user interfaces, or say where files go, which `rcpsim run` decides on both engines.
_SWITCHES = _names("""cmdenv-express-mode cmdenv-autoflush cmdenv-event-banners cmdenv-event-banner-details
    cmdenv-performance-display cmdenv-interactive cmdenv-redirect-output cmdenv-stop-batch-on-error debug-on-errors
    debugger-attach-on-error debugger-attach-on-startup print-undisposed warnings check-signals fname-append-host
    resultdir-subdivision""")
_WITHOUT_EFFECT = _SWITCHES | _names("""cmdenv-status-frequency cmdenv-log-prefix cmdenv-log-level cmdenv-output-file
    cmdenv-config-name cmdenv-runs-to-execute cmdenv-extra-stack qtenv-default-config qtenv-default-run
    qtenv-extra-stack debugger-attach-command debugger-attach-wait-time user-interface image-path ned-path load-libs
    result-dir output-scalar-file output-vector-file display-name display-string total-stack""")

_INET_ONLY = _names("""cpu-time-limit real-time-limit fingerprint fingerprint-ingredients fingerprint-events
    fingerprint-modules fingerprint-results fingerprintcalculator-class num-rngs rng-class rng-{0..} seed-{0..}-mt
    seed-{0..}-lcg32 simtime-resolution simtime-scale record-eventlog eventlog-* module-eventlog-recording
    result-recording-modes bin-recording param-record-as-scalar config-recording vector-record-empty
    vector-record-eventnumbers vector-recording-intervals vector-buffer output-scalar-precision
    output-vector-precision output-scalar-file-append output-vector-file-append output-vectors-memory-limit
    output-scalar-db-commit-freq output-vector-db-indexing outputscalarmanager-class outputvectormanager-class
    eventlogmanager-class snapshotmanager-class snapshot-file scheduler-class futureeventset-class
    realtimescheduler-scaling configuration-class parallel-simulation parsim-* partition-id runnumber-width
    ned-package-exclusions max-module-nesting parameter-mutability-check debug-statistics-recording
    print-unused-parameters print-instantiated-ned-types allow-object-stealing-on-deletion cmdenv-fake-gui*""")

_PER_OBJECT = _names("""statistic-recording scalar-recording vector-recording param-recording cmdenv-log-level
    display-name display-string rng-{0..} module-eventlog-recording result-recording-modes bin-recording
    param-record-as-scalar vector-record-empty vector-record-eventnumbers vector-recording-intervals vector-buffer
    partition-id""")

_ONLY_IN_GENERAL = _names("""load-libs user-interface image-path ned-path ned-package-exclusions fname-append-host
    total-stack simtime-resolution simtime-scale debugger-attach-* cmdenv-config-name cmdenv-runs-to-execute
    cmdenv-extra-stack qtenv-*""")


def is_option(key: str) -> bool:
    """Parameter keys have a dot or a wildcard, and their names have no hyphen."""
    name = last_name(key)
    return (name == key and "*" not in key) or ("-" in name and "{" not in name)


def _among(name: str, patterns: set[str]) -> bool:
    return name in patterns or any(matches(known, name) for known in patterns if "*" in known or "{" in known)


def check_options(config: Config, *, embedded: bool) -> None:
    # OMNeT++ refuses a file for a bad option in any section, even one that is not run.
    for section in config.ini.sections.values():
        for entry in (entry for entry in section.entries if is_option(entry.key)):
            _check_name(entry)
            if section.name != GENERAL and _among(entry.key, _ONLY_IN_GENERAL):
                raise UserError(f"{entry.key} may stand only in [General]", entry.place)
    for entry in (entry for entry in config.entries if is_option(entry.key)):
        _check_name(entry)
        name = last_name(entry.key)
        if name in _SWITCHES and "$" not in entry.value:
            with blamed_on(entry.place, name):
                as_bool(evaluate(entry.value))
        is_off = name == "record-eventlog" and entry.value == "false"
        if embedded and _among(name, _INET_ONLY) and not is_off:
            raise UnsupportedError(f"the embedded engine has no option {name}. {INET_HINT}", entry.place)


def _check_name(entry: Entry) -> None:
    name = last_name(entry.key)
    known = _HONOURED | _WITHOUT_EFFECT | _INET_ONLY
    if not _among(name, known):
        plain = {option for option in known if "*" not in option and "{" not in option}
        hint = f" A parameter needs a path, such as **.{name}." if name == entry.key and "-" not in name else ""
        raise UserError(f"there is no option '{name}'.{nearest(name, plain)}{hint}", entry.place)
    if _among(name, _PER_OBJECT) != (name != entry.key):
        right = f"**.{name}" if name == entry.key else name
        raise UserError(f"write this option as {right}", entry.place)
