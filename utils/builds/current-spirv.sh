#!/usr/bin/env bash
# Builds into build-spirv/ against conda-forge's current SPIRV-Tools and headers,
# and runs the tests of SPIR-V and GLSL input with those tools and its glslang.
#
#   utils/builds/current-spirv.sh           needs micromamba
#   utils/builds/current-spirv.sh PREFIX    uses the three as installed there

source "$(dirname "$0")/../support/common.sh"

prefix=$(realpath -m "${1-$MALI_CACHE/current-spirv}")
build=$root/build-spirv

install_packages "${build_packages[@]}"
if [ $# = 0 ]; then
  step "Installing the current tools into $prefix"
  micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge \
    glslang spirv-headers spirv-tools
fi

step "Building into $build"
configure "$build" -DCMAKE_BUILD_TYPE=Check -DMALI_ENABLE_ASSERTIONS=ON \
  -DMALI_LINK_LLVM_STATIC=ON -DLLVM_ENABLE_WERROR=ON \
  -DSPIRV-Headers_ROOT="$prefix" -DSPIRV-Tools_ROOT="$prefix"
cmake --build "$build"

step "Testing"
PATH=$prefix/bin:$PATH /usr/lib/llvm-22/bin/lit -sv \
  "$build"/test/{SPIRV,Execution/{glsl-es,graphics,linking,semantics,spirv-input}}
