# shellcheck shell=bash
# What the tests of the installation share. ctest gives them SOURCE, PREFIX, LIBDIR, CC and CFLAGS,
# and each starts in a scratch folder of its own.
set -euo pipefail
export PKG_CONFIG_PATH=$PREFIX/$LIBDIR/pkgconfig LD_LIBRARY_PATH=$PREFIX/$LIBDIR
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"

# compile PROGRAM SOURCE PKG-CONFIG-ARGUMENT...
compile() {
    local flags

    read -ra flags <<<"$CFLAGS $(pkg-config --cflags --libs "${@:3}")"
    "$CC" -std=c11 -Wall -Wextra -Werror -o "$1" "$2" "${flags[@]}"
}

assert_plans() {
    "$1" | diff -u "$SOURCE/examples/planner/output.txt" -
}

assert_tells_story() {
    local mission=$SOURCE/examples/coalition/mission.yaml

    "$PREFIX/bin/ckit" run "$mission" >story
    grep -q captured story
    "$1" "$mission" | diff -u story -
}

assert_loads_plug_in() {
    "$CC" -shared -fPIC -I"$PREFIX/include" -o van.so "$SOURCE/examples/mixed/van.c"
    echo 'agents: {van: {planner: {library: van.so}}}' >van.yaml
    [[ $("$1" van.yaml) == fuel ]]
}
