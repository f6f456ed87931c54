# shellcheck shell=bash
# What the tests of docs/install.md share. Each starts in an empty folder, which is also its home.
set -euo pipefail
SOURCE=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
HOME=$(mktemp -d)
trap 'rm -rf "$HOME"' EXIT
trap 'echo "$0:$LINENO: failed: $BASH_COMMAND" >&2' ERR
set -o errtrace
cd "$HOME"

# block HEADING LANGUAGE [N] prints the Nth block of that language under a heading of the page.
block() {
    awk -v heading="## $1" -v fence="\`\`\`$2" -v wanted="${3:-1}" '
        /^## / { under = $0 == heading }
        $0 == "```" { inside = 0 }
        inside { print; found = 1 }
        under && $1 == fence && ++count == wanted { inside = 1 }
        END { exit !found }' "$SOURCE/docs/install.md"
}

# assert_runs_coalition COMMAND... where the command takes a mission and tells its story.
assert_runs_coalition() {
    "$@" "$SOURCE/examples/coalition/mission.yaml" >"$HOME/story"
    grep -q 'captured intruder' "$HOME/story"
}

# assert_refuses MESSAGE COMMAND...
assert_refuses() {
    if "${@:2}" 2>"$HOME/refusal"; then return 1; fi
    grep -F "$1" "$HOME/refusal"
}
