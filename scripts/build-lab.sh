#!/usr/bin/env bash
# Builds the parts of the lab's page into build/lab/. `rcpsim lab` runs this when they are missing or out of date.
#   build-lab.sh JOBS
set -euo pipefail
jobs=$1

scripts/setup.sh wasm
scripts/setup.sh json
scripts/setup.sh node
. scripts/tools.sh
use_emscripten
export EMCC_LOGGING=0

[ -f build/wasm/Makefile ] ||
    emcmake cmake -S . -B build/wasm -G "Unix Makefiles" --log-level=WARNING -DCMAKE_RULE_MESSAGES=OFF \
        -DCMAKE_TARGET_MESSAGES=OFF -DCMAKE_CXX_COMPILER_LAUNCHER="$COMPILER_CACHE" \
        -DCMAKE_PREFIX_PATH="$RCPSIM_CACHE/cpp-test" >/dev/null 2>&1
cmake --build build/wasm --parallel "$jobs"
npm run --silent build
