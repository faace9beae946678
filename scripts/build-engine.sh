#!/usr/bin/env bash
# Builds a CMake target into build/.
#   build-engine.sh JOBS rcpsim-engine|rcpsim-tests|rcpsim-router-cost
set -euo pipefail
. scripts/tools.sh
jobs=$1 target=$2

configure() {
    cmake -S . -B build --log-level=WARNING -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF \
        -DCMAKE_CXX_COMPILER_LAUNCHER="$COMPILER_CACHE" -DCMAKE_PREFIX_PATH="$RCPSIM_CACHE/cpp-test" "$@" >/dev/null
}

[ -f build/Makefile ] || [ -f build/build.ninja ] || { echo "Building the embedded engine; this takes a minute or two"; configure; }
if [ "$target" = rcpsim-tests ] && [ ! -x build/tests/cpp/rcpsim-tests ]; then
    echo "Building the C++ tests"
    configure -DRCPSIM_TESTS=ON
fi
cmake --build build --parallel "$jobs" --target "$target"
