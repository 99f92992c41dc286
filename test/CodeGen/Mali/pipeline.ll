; RUN: llc -march=mali -mcpu=mali-g57 -O2 -verify-machineinstrs -debug-pass=Arguments %s -o /dev/null 2>&1 \
; RUN:   | head -n 1 | tr ' ' '\n' | grep -E '^-(mali|valhall|bifrost|greedy)' | FileCheck %s --match-full-lines

; A change to the order of the passes should be one that somebody meant.

