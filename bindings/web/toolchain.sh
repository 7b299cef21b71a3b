# shellcheck shell=bash
# What `build` and `check` share: this folder, a Rust for WebAssembly, and the npm packages.

# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"
offer_help "$@"

target=wasm32-unknown-unknown

cd "$root/bindings/web" || exit
need npm npm
use_rust_for "$target" 1.96.0
[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci
