# shellcheck shell=bash
# What the scripts share. Sourcing it stops at the first error and sets `root` and `cache`.

set -euo pipefail

# shellcheck disable=SC2034
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)

# Emulators and toolchains are kept outside the checkout, where `cargo clean` spares them.
# shellcheck disable=SC2034
cache=${FLIPSOLVE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/flipsolve}

fail() {
    echo "${0##*/}: $*" >&2
    exit 2
}

# need COMMAND-OR-FILE PACKAGE
need() {
    [[ $1 == /* && -r $1 ]] || command -v "$1" >/dev/null ||
        fail "$1 is missing; Debian has it in the package $2"
}

# Given --help, prints the comment that opens the script and exits.
offer_help() {
    if [[ ${1-} == -h || ${1-} == --help ]]; then
        sed -n '2,/^$/s/^# \{0,1\}//p' "$0"
        exit
    fi
}

# has_target RUSTC TARGET
has_target() {
    local libraries
    libraries=$("$1" --print target-libdir --target "$2" 2>/dev/null) &&
        compgen -G "$libraries/libstd-*.rlib" >/dev/null
}

# use_rust_for TARGET VERSION: unless Rust has the target, puts conda-forge's Rust on the path.
# Left to choose, micromamba may pair a compiler with the standard library of another release.
use_rust_for() {
    local target=$1 version=$2
    local prefix=$cache/rust-$version-${target%%-*}
    has_target rustc "$target" && return
    if ! has_target "$prefix/bin/rustc" "$target"; then
        command -v micromamba >/dev/null ||
            fail "Rust lacks $target; run \`rustup target add $target\` or install micromamba"
        micromamba create --yes --quiet --prefix "$prefix" --override-channels \
            --channel conda-forge "rust=$version" "rust-std-$target=$version"
    fi
    export PATH=$prefix/bin:$PATH
}
