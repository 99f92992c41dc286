#!/usr/bin/env bash
# Builds the target inside LLVM 22's source tree, as an experimental target, and
# runs the tests that need no tool of this project. It changes that tree.
#
#   utils/builds/in-tree.sh LLVM_PROJECT BUILD [CMAKE_OPTION...]

source "$(dirname "$0")/../support/common.sh"
if [ $# -lt 2 ] || [ ! -d "$1/llvm/lib/Target" ]; then
  sed -n '2,5s/^# \?//p' "$0" >&2
  exit 2
fi
tree=$(realpath "$1") build=$(realpath -m "$2")
shift 2
install_packages clang-22 cmake lld-22 llvm-22 ninja-build patch python3 rsync

step "Adding the target to $tree"
patch=$root/utils/builds/in-tree.patch
patch -d "$tree" -p1 --reverse --dry-run --force --silent <"$patch" >/dev/null ||
  patch -d "$tree" -p1 --forward <"$patch"
rsync -rc --delete "$root/lib/Target/Mali" "$tree/llvm/lib/Target"

suites=(Analysis/CostModel Analysis/UniformityAnalysis CodeGen MC)
needs_us='\b(malic|mali-sim|clang)\b|%(utils|examples|refuses|shared|root|build)'
tests=()
for suite in "${suites[@]}"; do
  copy=$tree/llvm/test/$suite/Mali
  rsync -rc --delete "$root/test/$suite/Mali/" "$copy"
  grep -rlZE "(RUN|DEFINE):.*($needs_us)|REQUIRES: shared" "$copy" | xargs -0r rm || true
  tests+=("$build/test/$suite/Mali")
done

# Without optimisation, LLVM builds in a third of the time.
step "Building into $build"
cmake -G Ninja -S "$tree/llvm" -B "$build" --log-level=WARNING \
  "${use_clang[@]}" -DLLVM_USE_LINKER=lld \
  -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=-O0 -DCMAKE_CXX_FLAGS_RELEASE=-O0 \
  -DLLVM_ENABLE_ASSERTIONS=ON -DLLVM_TABLEGEN=/usr/lib/llvm-22/bin/llvm-tblgen \
  -DLLVM_TARGETS_TO_BUILD= -DLLVM_EXPERIMENTAL_TARGETS_TO_BUILD=Mali \
  -DLLVM_INCLUDE_TESTS=ON -DLLVM_INCLUDE_BENCHMARKS=OFF "$@"
ninja -C "$build" llc opt llvm-mc llvm-mca llvm-objdump llvm-objcopy llvm-readelf \
  llvm-config llvm-dwarfdump llvm-nm FileCheck count not split-file

step Testing
"$build/bin/llvm-lit" -sv --no-progress-bar "${tests[@]}"
