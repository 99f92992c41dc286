// Checks that each option of the C API has its effect: mali-test-options SPIRV

#include "../../../../examples/c/read_file.h"
#include <mali-c/Compiler.h>
#include <string.h>

static MaliCompiler *Compiler;
static void *Source;
static size_t SourceSize;

static void show(const char *Title, MaliOptions Options) {
  Options.Size = sizeof Options;
  MaliResult *Result = MaliCompile(Compiler, Source, SourceSize, &Options);
  size_t Size, Count;
  const char *Output = MaliResultGetOutput(Result, &Size);
  const MaliObjectInfo *Info = MaliResultGetInfo(Result);
  printf("%s: ", Title);
  if (Info) {
    const MaliProgram *P = Info->Programs[0];
    const MaliResource *R = P->Resources;
    while (R->Kind != MaliResourceUniformBuffer)
      ++R;
    printf("%s, size %u, %s, ubo %u.%u, barrier %d, no figure %g%s\n", P->Entry,
           P->WorkgroupSize[0], P->Buffers[0].Bound ? "not pushed" : "pushed",
           R->Table, R->Index, !!(P->Flags & MaliHasBarrier),
           MaliResultGetStatistic(Result, P->Name, "colour"),
           P->Flags & MaliIsRobust ? ", robust" : "");
  } else if (Output) {
    puts(strstr(Output, ".mali_metadata") ? "assembly" : "something else");
  } else {
    puts(MaliResultGetDiagnostics(Result, &Count)->Message);
  }
  MaliResultDestroy(Result);
}

int main(int argc, char **argv) {
  char Error[12];
  if (argc != 2 || MaliCompilerCreate("g999", 2, Error, sizeof Error))
    return 1;
  printf("cut to %zu\n", strlen(Error));
  Compiler = MaliCompilerCreate("g57", 2, NULL, 0);
  Source = readFile(argv[1], &SourceSize);

  const char *NoPush = "mali-no-push-ubo";
  MaliSpecConstant Size = {0, "64"};
  MaliPlacement Places[] = {{MaliResourceStorageBuffer, 0, 0, 7, 0},
                            {MaliResourceUniformBuffer, 1, 2, 3, 5}};
  show("default", (MaliOptions){.Flags = MaliSkipValidation});
  show("attribute", (MaliOptions){.Attributes = &NoPush, .NumAttributes = 1});
  show("constant",
       (MaliOptions){.SpecConstants = &Size, .NumSpecConstants = 1});
  show("placed", (MaliOptions){.Placements = Places, .NumPlacements = 2});
  show("unplaced", (MaliOptions){.Placements = Places, .NumPlacements = 1});
  show("robust", (MaliOptions){.Flags = MaliRobust});
  show("entry", (MaliOptions){.EntryPoint = "other"});
  show("text", (MaliOptions){.Flags = MaliEmitAssembly});
  free(Source);
  MaliCompilerDestroy(Compiler);
  return 0;
}
