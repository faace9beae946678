#!/usr/bin/env bash
# Copies the INET model to where other OMNeT++ projects can use it.
#   install-model.sh PREFIX
set -euo pipefail
prefix=${1/#\~/$HOME}

compgen -G 'src/librcpsim*' >/dev/null || { echo "There is no INET model to install; see the README." >&2; exit 2; }
mkdir -p "$prefix/lib"
# A running simulation keeps the old library.
install -m 755 src/librcpsim* "$prefix/lib"
# Only what the last installation listed is removed: the user may have added files.
list=$prefix/share/rcpsim/installed-files
[ ! -f "$list" ] || (cd "$prefix" && xargs rm -f) <"$list"
mkdir -p "$prefix/include/rcpsim" "$prefix/share/rcpsim"
(cd src && find rcp model/Extensions.h -name '*.h' | tar -cf - -T -) | tar -xf - -C "$prefix/include/rcpsim"
# Version 0.1.0 had the congestion controls in rcp/sender/.
moved=(rcp/control/{Aimd,Binomial,Cubic,Fast,HighSpeed,JetMax,Piqi,RTcp,Rapid,Rcp,Xcp}Control.h
    rcp/control/parts/{BandwidthEstimator,FallbackRule,RcpHeaders}.h)
for header in "${moved[@]}"; do
    echo "#include \"$header\"" >"$prefix/include/rcpsim/rcp/sender/${header##*/}"
done
cp -R ned simulations/recording.ini "$prefix/share/rcpsim"
{
    (cd src && find rcp model/Extensions.h -name '*.h') | sed 's|^|include/rcpsim/|'
    printf 'include/rcpsim/rcp/sender/%s\n' "${moved[@]##*/}"
    find ned -type f | sed 's|^|share/rcpsim/|'
} >"$list"
echo "Installed the INET model in $prefix: lib/, include/rcpsim/ and share/rcpsim/"
