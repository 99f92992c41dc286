#!/usr/bin/env bash
# Builds the tools another way, into build-NAME/, and runs the demo.
#
#   utils/builds/portable.sh gcc      with g++
#   utils/builds/portable.sh arm64    for arm64, run under qemu-user
#   utils/builds/portable.sh board    that, and then all the tests of the runtime

source "$(dirname "$0")/../support/common.sh"

# Unpacks Debian's arm64 packages into a folder, and leaves the machine's alone.
make_sysroot() {
  local sysroot=$1 state=$1.apt
  [ ! -d "$sysroot" ] || return 0
  step "Unpacking arm64 packages into $sysroot"
  mkdir -p "$state"/{lists,archives}/partial "$state/root"
  : >"$state/status"
  local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
    -o Dir::State::Lists="$state/lists" -o Dir::State::status="$state/status"
    -o Dir::Cache="$state" -o APT::Sandbox::User="$(id -un)" -o Debug::NoLocking=1)
  # One unreachable source fails the update; the download says if that matters.
  "${apt[@]}" update || true
  "${apt[@]}" install --download-only --no-install-recommends libstdc++-12-dev \
    libzstd-dev llvm-22-dev spirv-headers spirv-tools zlib1g-dev
  for package in "$state"/archives/*.deb; do
    dpkg-deb -x "$package" "$state/root"
  done
  # Absolute links would lead out of the folder.
  find "$state/root" -lname '/*' -print0 | while read -r -d '' link; do
    ln -sfnr "$state/root$(readlink "$link")" "$link"
  done
  mv "$state/root" "$sysroot"
  rm -r "$state"
}

# emulate NAME COMMAND...: writes a script that runs an arm64 program.
emulate() {
  printf '#!/bin/bash\nexec %s "$@"\n' \
    "$(printf '%q ' qemu-aarch64 -L "$sysroot" "${@:2}")" >"$tools/$1"
  chmod +x "$tools/$1"
}

kind=${1-}
build=$root/build-${kind/board/arm64}
tools=$build/bin
case $kind in
gcc)
  install_packages "${build_packages[@]}" g++
  options=(-DCMAKE_C_COMPILER=/usr/bin/gcc -DCMAKE_CXX_COMPILER=/usr/bin/g++)
  ;;
arm64 | board)
  install_packages "${build_packages[@]}" qemu-user
  sysroot=$MALI_CACHE/sysroot-arm64
  make_sysroot "$sysroot"
  # Debian's static LLVM names its dependencies by paths outside the sysroot.
  options=(-DMALI_LINK_LLVM_STATIC=OFF -DCMAKE_SYSTEM_NAME=Linux
    -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER
    -DCMAKE_{C,CXX}_COMPILER_TARGET=aarch64-linux-gnu -DCMAKE_SYSROOT="$sysroot"
    -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld-22
    -DLLVM_DIR="$sysroot/usr/lib/llvm-22/lib/cmake/llvm"
    -DLLVM_TABLEGEN_EXE=/usr/lib/llvm-22/bin/llvm-tblgen)
  tools=$build/emulated
  mkdir -p "$tools"
  emulate malic "$build/bin/malic"
  emulate mali-sim "$build/bin/mali-sim"
  emulate llc "$sysroot/usr/lib/llvm-22/bin/llc" -load "$build/lib/libMali.so"
  ;;
*)
  sed -n '2,6s/^# \?//p' "$0" >&2
  exit 2
  ;;
esac

step "Building into ${build##*/}/"
configure "$build" -DCMAKE_BUILD_TYPE=Release "${options[@]}"
cmake --build "$build" --parallel "$(nproc)" --target malic mali-run mali-sim MaliC \
  MaliPlugin mali-test-runtime

step "Running the examples"
python3 "$root/examples/demo.py" --bin "$tools" --output "$build/demo"
[ "$kind" = board ] || exit 0

# The runtime is emulated, and the device and the compiler are this machine's own.
build_optimized
mixed=$build/mixed
tools=$mixed/bin
mkdir -p "$tools"
ln -sf "$root"/build/bin/{malic,mali-sim} "$tools"
for program in mali-run mali-test-runtime; do
  emulate "$program" -E LD_PRELOAD="$build/lib/mali/lib/libmali-sim-device.so" "$build/bin/$program"
done
export PATH=$tools:$PATH
cd "$mixed"

for core in mali-g52 mali-g610; do
  step "The runtime on arm64, for the $core"
  "$root/utils/run-cases.py" --build "$mixed" --device --core "$core"
  "$root/utils/piglit.py" --build "$mixed" --device --core "$core" -O2 --every "${EVERY:-1}"
  malic --core "$core" --Xfrontend=-cl-std=CL2.0 "$root/test/Runtime/Inputs/kernels.cl" -o kernels.o
  device=(mali-sim --device "$core")
  for kind in fault timeout; do
    "${device[@]}" --inject "$kind" -- mali-test-runtime kernels.o injected | tee injected.txt
    grep -q "^map: $kind" injected.txt
  done
  for lost in wait "$([ "$core" = mali-g52 ] && echo handle || echo clean)"; do
    if "${device[@]}" --inject "lose-$lost" -- mali-test-runtime kernels.o results; then
      echo "A lost $lost goes unnoticed." >&2
      exit 1
    fi
  done
  GLIBC_TUNABLES=glibc.malloc.tcache_count=0 "${device[@]}" --stats -- mali-test-runtime kernels.o leaks 10000
  "${device[@]}" -- mali-run --self-test
  "${device[@]}" --inject wrong=FMAX.f32 -- mali-run --self-test --only FMAX.f32 >wrong.txt || true
  grep -m1 '^FAIL [*+]\?FMAX.f32' wrong.txt
done
echo "The runtime works on arm64."
