# shellcheck shell=bash
# What the run scripts share: installing what is missing, and building. Source it at the project's
# root.

# install_packages PACKAGE... installs those of these Debian packages that are missing.
install_packages() {
    local package missing=() as_root=()

    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here. Going on as if you had: $*" >&2
        return
    fi
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
    # One source that is down fails the update, though the others may have all that is needed.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

# quietly COMMAND... shows the command's output only if it fails.
quietly() {
    local output

    output=$("$@" 2>&1) || {
        echo "$output" >&2
        return 1
    }
}

# install_listed FOLDER... installs what the files named `packages` under these folders list.
install_listed() {
    local listed

    mapfile -t listed < <(find "$@" -name node_modules -prune -o -name packages -type f \
        -exec cat {} + | sort -u)
    install_packages "${listed[@]}"
}

# configure FOLDER [OPTION]... installs what the build needs, and configures with these CMake
# options. The build is a release unless they say otherwise.
configure() {
    install_listed ckit adapters
    quietly cmake -S . -B "$1" -G Ninja "${@:2}"
}

# build FOLDER [OPTION]... also builds.
build() {
    configure "$@"
    echo "Building in $1" >&2
    quietly cmake --build "$1" --parallel "$(nproc)"
}
