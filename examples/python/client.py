#!/usr/bin/env python3
"""Compile SPIR-V or LLVM IR to a Mali object through libmalic and ctypes."""

from __future__ import annotations

import argparse
import ctypes
import sys
from ctypes import POINTER, byref, c_char_p, c_size_t, c_uint, c_uint32, c_void_p
from pathlib import Path


class Diagnostic(ctypes.Structure):
    _fields_ = [("is_error", c_uint32), ("location", c_char_p), ("message", c_char_p)]


class CompileError(Exception):
    """The compiler refused the core or the source."""


def load(path: str) -> ctypes.CDLL:
    library = ctypes.CDLL(path)

    def declare(name: str, result: type | None, *arguments: type) -> None:
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments

    size = POINTER(c_size_t)
    declare("MaliCompilerCreate", c_void_p, c_char_p, c_uint, c_char_p, c_size_t)
    declare("MaliCompilerDestroy", None, c_void_p)
    declare("MaliCompile", c_void_p, c_void_p, c_char_p, c_size_t, c_void_p)
    declare("MaliResultGetOutput", c_void_p, c_void_p, size)
    declare("MaliResultGetDiagnostics", POINTER(Diagnostic), c_void_p, size)
    declare("MaliResultDestroy", None, c_void_p)
    return library


def compile_shader(library: ctypes.CDLL, core: str, source: bytes) -> bytes:
    error = ctypes.create_string_buffer(512)
    compiler = library.MaliCompilerCreate(core.encode(), 2, error, len(error))
    if not compiler:
        raise CompileError(error.value.decode())
    result = library.MaliCompile(compiler, source, len(source), None)
    try:
        count = c_size_t()
        if output := library.MaliResultGetOutput(result, byref(count)):
            return ctypes.string_at(output, count.value)
        problems = library.MaliResultGetDiagnostics(result, byref(count))
        messages = b"\n".join(problem.message for problem in problems[: count.value])
        raise CompileError(messages.decode(errors="replace"))
    finally:
        library.MaliResultDestroy(result)
        library.MaliCompilerDestroy(compiler)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("core")
    parser.add_argument("input", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--library", default="libmalic.so.0")
    arguments = parser.parse_args()
    try:
        library, source = load(arguments.library), arguments.input.read_bytes()
        arguments.output.write_bytes(compile_shader(library, arguments.core, source))
    except (CompileError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
