// RUN: %python %S/../Inputs/run_cases.py mali-g52 %s %t | FileCheck %s

// A clause of one tuple: its tag and the top bits of the ADD word, the register
// block, the FMA word, and the header. The defaults are two NOPs that end.
.macro raw tag=0x49, block=0x044000000, fma=0x701963, header=0
.quad \tag | (\block << 8) | ((\fma & 0x1fffff) << 43)
.quad (\fma >> 21) | (0x1d964 << 2) | (\header << 19)
.endm

//--- correct
// CHECK: correct: ok
raw

//--- tag
// CHECK: tag: {{.*}}error: rule B1 at 0x0
raw tag=0x29

//--- reserved-bit
// CHECK: reserved-bit: {{.*}}error: rule B2 at 0x0
raw header=1

//--- reserved-message
// CHECK: reserved-message: {{.*}}error: rule B2 at 0x0
raw header=0x5800000000

//--- constant-mode
// CHECK: constant-mode: {{.*}}error: rule B3 at 0x0
raw tag=0x09
.quad 0x70, 0x3

//--- padding --no-padding
// CHECK: padding: {{.*}}error: rule B4 at 0x0
raw
.zero 96

//--- word
// CHECK: word: {{.*}}error: rule B5 at 0x0
raw fma=0x7fffff

//--- selector
// *FMA.f32 with port 2 as its first source.
// CHECK: selector: {{.*}}error: rule B5 at 0x0
raw block=0x064000000, fma=0x0000da

//--- port-mode
// CHECK: port-mode: {{.*}}error: rule B7 at 0x0
raw block=0x004000000

//--- idle-port
// CHECK: idle-port: {{.*}}error: rule B8 at 0x0
raw block=0x044000100

//--- inactive-port
// *MOV.i32 from port 0.
// CHECK: inactive-port: {{.*}}error: rule B9 at 0x0
raw fma=0x701968

//--- reserved-fau
// CHECK: reserved-fau: {{.*}}error: rule B13 at 0x0
raw block=0x044000007

//--- missing-constant
// CHECK: missing-constant: {{.*}}error: rule B13 at 0x0
raw block=0x044000040

//--- abrupt-underflow
// CHECK: abrupt-underflow: {{.*}}error: rule X at 0x0
raw header=0x60
