#!/usr/bin/env bash
# Builds rcpsim's own INET model, src/librcpsim, against an installed OMNeT++ and INET, with the
# options that the IDE uses.
#   build-model.sh PYTHON release|debug JOBS
set -euo pipefail
. scripts/tools.sh
python=$1 mode=$2 jobs=$3

if ! { read -r omnetpp && read -r inet; } < <("$python" src/rcpsim/locations.py find); then
    echo "The INET model is left out, and all else works without it. $("$python" src/rcpsim/locations.py why-not)"
    exit 0
fi
PATH="$omnetpp/bin:$PATH"

# Objects made against another OMNeT++ or INET would load, and then crash.
if [ "$(cat out/prerequisites 2>/dev/null)" != "$omnetpp $inet" ]; then
    echo "Building the INET model"
    rm -rf out
    mkdir out
    echo "$omnetpp $inet" >out/prerequisites
fi

read -ra options < <(sed -n 's/.*makemake-options="\([^"]*\)".*/\1/p' .oppbuildspec | sed 's/ --meta:[^ ]*//g')
cd src
# The $(...) are for make.
# shellcheck disable=SC2016
opp_makemake -f "${options[@]}" -KINET_PROJ="$inet" -DINET_IMPORT \
    -I'$(INET_PROJ)/src' -L'$(INET_PROJ)/src' -l'INET$(D)' >/dev/null
compiler=$(sed -n 's/^CXX = \(ccache \)\{0,1\}//p' "$omnetpp/Makefile.inc")
make --silent MODE="$mode" CXX="$COMPILER_CACHE $compiler" -j"$jobs" >/dev/null || {
    echo "The INET model did not build with $omnetpp and $inet. To go on without it: RCPSIM_NO_INET=1 make" >&2
    exit 1
}
