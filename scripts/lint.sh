#!/usr/bin/env bash
# Runs every linter, and fails if any complains.
#   lint.sh PYTHON JOBS CPP_FILE...
set -uo pipefail
. scripts/tools.sh
python=$1 jobs=$2
shift 2
status=0

check() {
    echo "lint: $1"
    shift
    "$@" || status=1
}

# tidy PATTERN ARGUMENT...: clang-tidy on the C++ sources whose paths match.
tidy() {
    local pattern=$1
    shift
    printf '%s\n' "${sources[@]}" | grep -E "$pattern" | xargs -P "$jobs" -I{} clang-tidy --quiet {} "$@" \
        2> >(grep -v 'warnings\? generated' >&2)
}

sources=("$@")
check ruff .venv/bin/ruff check --quiet
check "ruff format" .venv/bin/ruff format --quiet --diff
check mypy .venv/bin/mypy --no-error-summary
check import-linter sh -c 'said=$(.venv/bin/lint-imports --no-cache) || { echo "$said"; exit 1; }'
check lintr "$RSCRIPT" --vanilla analysis/tools/lint.R
check eslint npm run --silent lint
check tsc npm run --silent types
check clang-format clang-format --dry-run --Werror "$@"
check clang-tidy tidy '^(src/rcp|src/embedded|src/lab|tests/cpp|tests/bench)/.*\.cc$|^tests/schemes/main\.cc$' -p build --extra-arg=-Wno-ignored-optimization-argument
if { read -r omnetpp && read -r inet; } < <("$python" src/rcpsim/locations.py find); then
    check "clang-tidy, INET model" tidy '^(src/model|tests/inet)/.*\.cc$|^tests/schemes/PlugIn\.cc$' -- -std=c++17 -Isrc -DINET_IMPORT -DNDEBUG \
        -isystem "$omnetpp/include" -isystem "$inet/src"
fi
exit $status
