#!/usr/bin/env bash
# Makes a manylinux wheel in dist/, with the lab that is in build/lab/.
#   build-wheel.sh JOBS
set -euo pipefail
. scripts/tools.sh
jobs=$1
plain=$(mktemp -d)
trap 'rm -rf "$plain"' EXIT

echo "Building the wheel"
CMAKE_BUILD_PARALLEL_LEVEL=$jobs .venv/bin/pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir "$plain" \
    --config-settings=cmake.define.RCPSIM_BUILT_LAB="$PWD/build/lab" .
# The system's patchelf may be too old for it.
PATH="$PWD/.venv/bin:$PATH" auditwheel repair --wheel-dir "$plain/repaired" "$plain"/*.whl 2>"$plain/log" ||
    { cat "$plain/log" >&2; exit 1; }
mkdir -p dist
for wheel in "$plain"/repaired/*.whl; do
    mv "$wheel" dist/
    echo "Wheel: dist/${wheel##*/}"
done
