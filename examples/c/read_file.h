#ifndef MALI_EXAMPLES_C_READ_FILE_H
#define MALI_EXAMPLES_C_READ_FILE_H

#include <stdio.h>
#include <stdlib.h>

// Returns the bytes of a file, for the caller to free, or ends the program.
static void *readFile(const char *Path, size_t *Size) {
  FILE *File = fopen(Path, "rb");
  char *Bytes = NULL;
  for (*Size = 0; File && !feof(File) && !ferror(File);) {
    Bytes = realloc(Bytes, *Size + BUFSIZ);
    if (!Bytes)
      break;
    *Size += fread(Bytes + *Size, 1, BUFSIZ, File);
  }
  if (!Bytes || ferror(File)) {
    perror(Path);
    exit(1);
  }
  fclose(File);
  return Bytes;
}

#endif // MALI_EXAMPLES_C_READ_FILE_H
