# shellcheck shell=bash
# Installs packages and builds, for the scripts that source it.

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export MALI_CACHE=${MALI_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/mali-llvm}

build_packages=(ccache clang-22 cmake glslang-tools libclc-22 libz3-dev
  libzstd-dev lld-22 llvm-22-dev llvm-22-tools ninja-build python3
  spirv-headers spirv-tools zlib1g-dev)

# Objects are cached by content, so a second checkout builds in moments.
# cmake/MaliPrecompile.cmake makes that sound for the precompiled header.
export CCACHE_DIR=$MALI_CACHE/ccache CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
export CCACHE_DEPEND=1 CCACHE_PCH_EXTSUM=1
export CCACHE_SLOPPINESS=pch_defines,time_macros

step() {
  printf '\n== %s\n' "$*"
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# install_packages PACKAGE...: installs those that are missing.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian; assuming that the equivalents of these are there: $*"
    return
  fi
  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f '${Status}' "$package" 2>&1) = *' ok installed'* ]] ||
      missing+=("$package")
  done
  [ ${#missing[@]} != 0 ] || return 0
  step "Installing ${missing[*]}"
  # One unreachable source fails the update; the install says if that matters.
  as_root apt-get -qq update || true
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq -o DPkg::Lock::Timeout=300 install --no-install-recommends \
    "${missing[@]}" >/dev/null
}

# By full paths: if PATH leads to a compiler by another way than last time, CMake
# drops its cache, and every other option with it.
use_clang=(-DCMAKE_C_COMPILER=/usr/bin/clang-22 -DCMAKE_CXX_COMPILER=/usr/bin/clang++-22)

# configure FOLDER CMAKE_OPTION...
configure() {
  local folder=$1
  shift
  cmake -G Ninja -S "$root" -B "$folder" --log-level=WARNING "${use_clang[@]}" \
    -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DLLVM_USE_LINKER=lld "$@"
}

build_optimized() {
  install_packages "${build_packages[@]}"
  step "Building into build/ (the first time takes a while)"
  configure "$root/build" -DCMAKE_BUILD_TYPE=Release
  cmake --build "$root/build" --parallel "$(nproc)"
}
