// Compiles SPIR-V or LLVM IR through the C API, and says what the code costs.
//
//   cc client.c $(pkg-config --cflags --libs malic) -o client
//   ./client mali-g57 shader.spv shader.o

#include "read_file.h"
#include <mali-c/Compiler.h>

static int writeObject(const MaliResult *Result, const char *Path) {
  size_t Size;
  const void *Bytes = MaliResultGetOutput(Result, &Size);
  FILE *File = fopen(Path, "wb");
  if (File && fwrite(Bytes, 1, Size, File) == Size && fclose(File) == 0)
    return 0;
  perror(Path);
  return 1;
}

int main(int argc, char **argv) {
  if (argc != 4) {
    fprintf(stderr, "usage: %s CORE INPUT OUTPUT\n", argv[0]);
    return 2;
  }
  char Error[512];
  MaliCompiler *Compiler = MaliCompilerCreate(argv[1], 2, Error, sizeof Error);
  if (!Compiler) {
    fprintf(stderr, "error: %s\n", Error);
    return 2;
  }

  size_t Size, Count;
  void *Source = readFile(argv[2], &Size);
  MaliOptions Options = {.Size = sizeof Options, .Name = argv[2]};
  MaliResult *Result = MaliCompile(Compiler, Source, Size, &Options);
  free(Source);
  MaliCompilerDestroy(Compiler);

  const MaliDiagnostic *D = MaliResultGetDiagnostics(Result, &Count);
  for (; Count != 0; --Count, ++D)
    fprintf(stderr, "%s: %s: %s\n", *D->Location ? D->Location : argv[2],
            D->IsError ? "error" : "warning", D->Message);

  const MaliObjectInfo *Info = MaliResultGetInfo(Result);
  for (size_t I = 0; Info && I != Info->NumPrograms; ++I) {
    const char *Name = Info->Programs[I]->Name;
    printf("%s: %g instructions, %g cycles\n", Name,
           MaliResultGetStatistic(Result, Name, "inst"),
           MaliResultGetStatistic(Result, Name, "cycles"));
  }
  int Status = Info ? writeObject(Result, argv[3]) : 1;
  MaliResultDestroy(Result);
  return Status;
}
