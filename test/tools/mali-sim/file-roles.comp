// --save and --png keep links, replace no input and not each other, and write all their files or none.
// RUN: rm -rf %t && mkdir %t && cd %t && malic %s -o a.o && cp a.o a.kept && echo -n abcd > in.bin
// RUN: ln -s real.bin link.bin && mali-sim a.o --bind 0=u8@in.bin --save binding0=link.bin
// RUN: test -L link.bin && grep -x bbcd real.bin

// RUN: %refuses mali-sim a.o --bind 0=u32:0 --save binding0=a.o 2>&1 | FileCheck %s --check-prefix=INPUT
// RUN: %refuses mali-sim a.o --bind 0=u8@in.bin --png binding0=./in.bin 2>&1 | FileCheck %s --check-prefix=INPUT
// INPUT: would overwrite {{a.o|in.bin}}
// RUN: cmp a.o a.kept && grep -x abcd in.bin

// RUN: %refuses mali-sim a.o --bind 0=u32:0 --save binding0=x --png binding0=./x 2>&1 | grep 'the same file'
// RUN: %refuses mali-sim a.o --bind 0=u32:0 --png binding0=x --save binding0=missing/y 2>&1 | grep missing/y
// RUN: not bash -c "ulimit -f 1; mali-sim a.o --bind '0=u32[4096]' --save binding0=x" 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FULL
// RUN: ls -A | count 5
// RUN: not bash -c "ulimit -f 1; mali-sim a.o --bind '0=u32[4096]' > printed" 2>&1 | FileCheck %s --check-prefix=FULL
// FULL: error: {{'x'|cannot write standard output}}: File too large
#version 450
layout(binding = 0) buffer B { uint v; };
void main() { ++v; }
