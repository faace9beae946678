# Sourced by the other scripts: puts the programs that setup.sh installed on PATH.
# shellcheck shell=bash

# Shared by all clones, since R is large. src/rcpsim/locations.py looks for R here too.
RCPSIM_CACHE="${XDG_CACHE_HOME:-$HOME/.cache}/rcpsim"
PATH="$PATH:$PWD/.venv/bin:$RCPSIM_CACHE/cpp-lint/bin"
# This one is there only if the system's is missing or too old, so it comes first.
PATH="$RCPSIM_CACHE/node/bin:$PATH"
# It brings a Clang and a Python of its own, so only the lab's build asks for it.
use_emscripten() { PATH="$RCPSIM_CACHE/wasm/bin:$PATH"; }
if [ -x "$RCPSIM_CACHE/r/bin/Rscript" ]; then
    RSCRIPT="$RCPSIM_CACHE/r/bin/Rscript"
else
    RSCRIPT=Rscript
fi
# The Python that has rcpsim. An installed copy names its own.
RCPSIM_PYTHON=${RCPSIM_PYTHON:-$PWD/.venv/bin/python}
export RCPSIM_CACHE RSCRIPT

# With ccache, a second clone compiles only what differs from the first.
COMPILER_CACHE=$(command -v ccache || true)
export CCACHE_BASEDIR="$PWD" CCACHE_NOHASHDIR=1
