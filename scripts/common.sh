# shellcheck shell=bash
# Sourced by the other scripts. Moves to the repository's root.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Environments are large, so they live outside the checkout and are reused.
dev_home=${EXTBUILD_DEV_HOME:-${XDG_CACHE_HOME:-$HOME/.cache}/extbuild-dev}
tools=$dev_home/tools/bin
torch_python=$dev_home/torch/bin/python

# Installs the Debian or Ubuntu packages that are missing.
need_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "not a Debian system: assuming that the equivalents of these are installed: $*" >&2
        return
    fi
    local missing=() package as_root=()
    for package in "$@"; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "installing: ${missing[*]}" >&2
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# uv, pytest and the Python linters, in $tools.
need_tools() {
    cmp -s scripts/requirements-tools.txt "$dev_home/tools/installed.txt" && return
    need_packages python3-venv python3-dev ca-certificates
    python3 -m venv --clear "$dev_home/tools"
    "$tools/python" -m pip install --quiet -r scripts/requirements-tools.txt
    cp scripts/requirements-tools.txt "$dev_home/tools/installed.txt"
}

# A real torch and the matching nvcc, for $torch_python.
need_torch() {
    need_tools
    cmp -s scripts/requirements-torch.txt "$dev_home/torch/installed.txt" && return
    echo "installing torch and nvcc in $dev_home/torch (about 6 GB)" >&2
    "$tools/python" -m venv --clear --without-pip "$dev_home/torch"
    "$tools/python" -m pip --python "$torch_python" install --quiet -r scripts/requirements-torch.txt
    cp scripts/requirements-torch.txt "$dev_home/torch/installed.txt"
}

# Sets $python to the active Python if it has torch, and to ours if not.
choose_python() {
    python=$(command -v python3 || true)
    if [ -z "$python" ] || ! "$python" -c 'import torch' 2>/dev/null; then
        need_torch
        python=$torch_python
    fi
}

# Usage: check_example PYTHON "CHECK OPTIONS" [EXTBUILD OPTION ...]
# Builds the example and compares it with torch, installing nothing.
check_example() {
    local python=$1 check_option=$2 wheel
    shift 2
    rm -rf build/example
    wheel=$(build/extbuild examples/fused_ops --python "$python" --wheel-dir build/example "$@")
    "$python" -m zipfile -e "$wheel" build/example/unpacked
    PYTHONPATH=build/example/unpacked "$python" -m fused_ops.check ${check_option:+"$check_option"}
}
