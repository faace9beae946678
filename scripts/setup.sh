#!/usr/bin/env bash
# Installs one part of what the Makefile needs, unless it is there already, and says so first.
#   setup.sh PART, where the parts are those of the last lines
set -euo pipefail
. scripts/tools.sh

has() { command -v "$1" >/dev/null; }

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || { echo "$output" | tail -n 20 >&2; return 1; }
}

# from_conda FOLDER PACKAGE...
from_conda() {
    local prefix="$RCPSIM_CACHE/$1" action=create conda
    shift
    [ -d "$prefix/conda-meta" ] && action=install
    echo "Installing $* from conda-forge into $prefix; this can take a few minutes"
    # The user's own conda knows the site's mirrors.
    if conda=$(command -v micromamba || command -v mamba || command -v conda); then
        quietly "$conda" "$action" --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
    else
        quietly "$RCPSIM_PYTHON" -m rcpsim.conda_forge "$prefix" "$@"
    fi
}

from_apt() {
    local root=()
    has apt-get || return 1
    if [ "$(id -u)" != 0 ]; then
        has sudo || return 1
        root=(sudo)
    fi
    echo "Installing $* with ${root[*]:+sudo }apt-get"
    quietly "${root[@]}" apt-get update &&
        quietly "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "$@"
}

give_up() {
    echo "Could not install $1. Check the network, or install that yourself, and try again." >&2
    exit 1
}

set_up_python() {
    local python=$1
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 10))' ||
        { echo "rcpsim needs Python 3.10 or later; name one with: make PYTHON=..." >&2; exit 1; }
    "$python" -c 'import ensurepip' 2>/dev/null || from_apt python3-venv || give_up "Python's venv module"
    echo "Installing rcpsim's Python packages into .venv"
    "$python" -m venv .venv
    .venv/bin/pip install --quiet --disable-pip-version-check -e .
    has cmake || { echo "Installing CMake into .venv"; .venv/bin/pip install --quiet --disable-pip-version-check cmake; }
}

set_up_r() {
    local check='quit(status = !all(nzchar(sapply(commandArgs(TRUE), function(p) system.file(package = p)))))'
    has "$RSCRIPT" && "$RSCRIPT" --vanilla -e "$check" "$@" && return
    local names
    read -ra names < <(echo "$*" | tr '[:upper:]' '[:lower:]')
    from_conda r r-base "${names[@]/#/r-}" || from_apt r-base-core "${names[@]/#/r-cran-}" || give_up "R with the packages $*"
}

# The system's libraries come first here, since they match the system's compiler.
set_up_cpp_test() {
    printf '#include <gmock/gmock.h>\n#include <rapidcheck.h>\n' |
        ${CXX:-c++} -std=c++17 -I"$RCPSIM_CACHE/cpp-test/include" -E -x c++ - >/dev/null 2>&1 && return
    from_apt libgtest-dev libgmock-dev librapidcheck-dev || from_conda cpp-test gtest gmock rapidcheck ||
        give_up "GoogleTest and RapidCheck"
}

# The engine must build without root or conda too, and needs only headers.
set_up_json() {
    compgen -G '.venv/lib/*/site-packages/nlohmann_json' >/dev/null && return
    echo '#include <nlohmann/json_fwd.hpp>' |
        ${CXX:-c++} -std=c++17 -I"$RCPSIM_CACHE/cpp-test/include" -E -x c++ - >/dev/null 2>&1 && return
    [ "$(id -u)" = 0 ] && from_apt nlohmann-json3-dev || from_conda cpp-test nlohmann_json || {
        echo "Installing the headers of nlohmann-json into .venv"
        .venv/bin/pip install --quiet --disable-pip-version-check 'nlohmann-json>=3.11,<4'
    } || give_up nlohmann-json
}

# It only saves time.
set_up_ccache() {
    has ccache || from_apt ccache || true
}

set_up_cpp_lint() {
    has clang-format && has clang-tidy && return
    from_apt clang-format clang-tidy || from_conda cpp-lint clang-format clang-tools ||
        give_up "clang-format and clang-tidy"
}

set_up_node() {
    has npm && node -e 'process.exit(+(parseInt(process.versions.node) < 20))' ||
        from_conda node 'nodejs>=20' || from_apt nodejs npm || give_up "Node.js 20 or later, with npm"
    hash -r
    [ node_modules/.package-lock.json -nt package-lock.json ] && return
    echo "Installing the packages of the lab, the browser tests and the linter into node_modules"
    quietly npm ci --no-audit --no-fund
}

set_up_wasm() {
    use_emscripten
    has em++ || from_conda wasm emscripten cmake || from_apt emscripten || give_up Emscripten
    hash -r
    has cmake || from_apt cmake || give_up CMake
}

set_up_browser() {
    [ -n "${CHROMIUM:-}" ] || has chromium || has chromium-browser || has google-chrome || from_apt chromium ||
        { echo "Could not install Chromium. Install it yourself, or set CHROMIUM to its path, and try again." >&2; exit 1; }
}

# Only Qtenv's tests need a display, and the others are worth running without it.
set_up_display() {
    [ -n "$("$1" src/rcpsim/locations.py find)" ] || return 0
    has Xvfb && has xdotool && has import && return
    from_apt xvfb xdotool imagemagick ||
        echo "Could not install Xvfb, xdotool and ImageMagick, which the tests of Qtenv need." >&2
}

# ns-2 is a witness for some tests, which are skipped without it.
set_up_ns2() {
    has ns || from_apt ns2 || echo "Could not install ns-2, which the comparisons with it need." >&2
}

# The tests start a Slurm of their own, as root, and are skipped without it.
set_up_slurm() {
    [ "$(id -u)" = 0 ] || return 0
    has slurmctld && has slurmd && has munged || from_apt slurm-wlm munge ||
        echo "Could not install Slurm, which the tests of --slurm need." >&2
}

set_up_bench() {
    set_up_ns2
    type -P time >/dev/null || from_apt time || give_up "GNU time"
    [ -d /usr/include/ns3 ] || from_apt libns3-dev || echo "Could not install ns-3, so it is left out." >&2
}

# The tests that build as macOS does are skipped without it.
set_up_clang() {
    echo '#include <string>
        int main() {}' | clang++ -stdlib=libc++ -fsanitize=undefined -o /dev/null -x c++ - 2>/dev/null ||
        from_apt clang libc++-dev libc++abi-dev libclang-rt-dev ||
        echo "Could not install Clang with libc++, which some tests need." >&2
}

set_up_pythons() {
    [ -x "$RCPSIM_CACHE/oldest-python/bin/python" ] || from_conda oldest-python python=3.10 || give_up "Python 3.10"
    [ -x "$RCPSIM_CACHE/newest-python/bin/python" ] || from_conda newest-python python || give_up "the newest Python"
}

set_up_wheel() {
    [ "$(uname)" = Linux ] || { echo "A manylinux wheel can be made only on Linux. Here, use: pip wheel ." >&2; exit 2; }
    [ -x .venv/bin/auditwheel ] && [ -x .venv/bin/patchelf ] && return
    echo "Installing auditwheel and patchelf into .venv"
    .venv/bin/pip install --quiet --disable-pip-version-check 'auditwheel>=6.4' patchelf
}

case "${1:-}" in
    python) set_up_python "${2:-python3}" ;;
    r) set_up_r ggplot2 data.table scales deSolve ;;
    r-dev) set_up_r ggplot2 data.table scales deSolve testthat lintr ;;
    r-docs) set_up_r ggplot2 data.table scales deSolve roxygen2 ;;
    json) set_up_json ;;
    ccache) set_up_ccache ;;
    cpp-test) set_up_cpp_test ;;
    cpp-lint) set_up_cpp_lint ;;
    node) set_up_node ;;
    wasm) set_up_wasm ;;
    ns2) set_up_ns2 ;;
    slurm) set_up_slurm ;;
    bench) set_up_bench ;;
    browser) set_up_node; set_up_browser ;;
    display) set_up_display "${2:-python3}" ;;
    clang) set_up_clang ;;
    pythons) set_up_pythons ;;
    wheel) set_up_wheel ;;
    *) echo "$0: there is no part '${1:-}' to set up" >&2; exit 2 ;;
esac
