# shellcheck shell=bash
# Source it at the project's root, after scripts/setup.sh.

# install_node_modules FOLDER installs what the folder's package-lock.json names, if that has changed.
install_node_modules() {
    # Not in a `packages` file: Node.js from other sources has its own npm, and conflicts with Debian's.
    command -v npm >/dev/null || install_packages npm
    [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] ||
        quietly npm ci --prefix "$1" --ignore-scripts --no-audit --no-fund
}
