#!/usr/bin/env bash
# run-threads.sh BIN SCRATCH COMPILES: good and bad inputs on eight threads.

set -euo pipefail
here=$(dirname "$0")
examples=$here/../../../../examples
mkdir -p "$2"
for shader in "$examples"/shaders/*.comp "$examples"/draw/*.{vert,frag}; do
  glslangValidator --quiet -V "$shader" -o "$2/${shader##*.}.spv"
done
clang-22 -target spir64 -O2 -c -emit-llvm "$examples/kernels/saxpy.cl" -o "$2/saxpy.bc"
head -c 400 "$2/frag.spv" >"$2/cut.spv"
head -c 400 "$2/saxpy.bc" >"$2/cut.bc"
"$1/mali-test-threads" 8 "$3" "$2"/*.{spv,bc} "$here/refused.ll" "$0"
