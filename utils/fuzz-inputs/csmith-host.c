// Runs a Csmith program on the host and prints its result. A program that is
// too long for the simulator prints nothing.

#include <stdio.h>
#include <stdlib.h>

int run(void);

__attribute__((no_sanitize("coverage"))) void __sanitizer_cov_trace_pc(void) {
  static int Blocks;
  if (++Blocks > 100000)
    exit(0);
}

int main(void) {
  int Result = run();
  return fwrite(&Result, sizeof Result, 1, stdout) != 1;
}
