// DEFINE: %{run} = mali-sim %t.o --entry formats --global 1 --arg i32:-42 \
// DEFINE:   --arg f32:2.5 | FileCheck %s --match-full-lines --strict-whitespace
// RUN: malic --verify %s -o %t.o --core mali-g57 -O0 && %{run}
// RUN: malic --verify %s -o %t.o --core mali-g52 -O2 && %{run}
// RUN: clang-22 -target spir64 -O2 -w -c -emit-llvm %s -o - \
// RUN:   | llc -march=mali -verify-machineinstrs -filetype=obj -o %t.o && %{run}

//      CHECK:plain 100%
// CHECK-NEXT:-42|-42   |-00042|ffffffd6|214|-42000000000|*
// CHECK-NEXT:2.500000| 2.50e+00|0.1|0x1.4p+1
// CHECK-NEXT:-42,1,2|2.5,5.0|0xd6,0x1,0x2,0x3
// CHECK-NEXT:negative|  ab|0
kernel void formats(int i, float f) {
  int status = printf("plain 100%%\n");
  printf("%d|%-6i|%06d|%x|%hhu|%ld|%c\n", i, i, i, i, (uchar)i, i * 1000000000L,
         -i);
  printf("%f|%9.2e|%g|%a\n", f, f, 0.1, f);
  printf("%v3hld|%.1v2hlf|%#v4hhx\n", (int3)(i, 1, 2), (float2)(f, 2 * f),
         (uchar4)(i, 1, 2, 3));
  printf("%s|%4.2s|%d\n", i < 0 ? "negative" : "positive", "abc", status);
}

// RUN: echo '{"dispatches": [{"entry": "each", "global_size": [3]}]}' > %t.json
// RUN: mali-sim %t.o --job %t.json | FileCheck %s --check-prefix=JOB
// JOB: "printed":"{{[02];[02];}}"
kernel void each() {
  if (get_global_id(0) != 1)
    printf("%d;", (int)get_global_id(0));
}

// The buffer has room for 1 MiB / 148 = 7,084 of these records.
// RUN: mali-sim %t.o --entry flood --global 8192 --arg i32:0 2>%t.err \
// RUN:   | FileCheck %s --check-prefix=FULL
// RUN: FileCheck %s --check-prefix=LOST < %t.err
// FULL: arg0 = -1108
// LOST: warning: printf: the buffer is full
kernel void flood(global int *failures) {
  atomic_add(failures, printf("%v16ld\n", (long16)0));
}

// RUN: mali-sim %t.o --entry wrong --global 1 --arg u8:37,110,0 \
// RUN:   --arg u8:37,100,37,100,0 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG-DAG: warning: printf: '%n' is not a conversion
// WRONG-DAG: warning: printf: the format has more conversions than arguments
kernel void wrong(constant char *unknown, constant char *greedy) {
  printf(unknown, 1);
  printf(greedy, 1);
}
