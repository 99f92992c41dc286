import os
import subprocess
from pathlib import Path

GLSL = """#version 450
#extension GL_GOOGLE_include_directive : require
#include "step.h"
void main() {}
"""
OPENCL = '#include "step.h"\nkernel void k(void) {}\n'


def compile_in(folder, name, text):
    Path(folder).mkdir(exist_ok=True)
    Path(folder, name).write_text(text)
    Path(folder, "step.h").write_text("\n")
    command = ["malic", f"{folder}/{name}", "-o", f"{folder}/a.o", "--depfile", "a.d"]
    return subprocess.run(command, capture_output=True, text=True)


def is_stale(folder):
    # On the command line, '=' would make an assignment; it is the default goal then.
    goal = [] if "=" in folder else [f"{folder}/a.o"]
    status = subprocess.run(["make", "-rq", *goal]).returncode
    assert status in (0, 1), Path("a.d").read_text()
    return status


Path("Makefile").write_text("%.o:\n\ttrue\ninclude a.d\n")
Path("a1b").mkdir()
for decoy in ("a.o", "a.comp", "a.cl", "step.h"):
    Path("a1b", decoy).touch()

for folder in ("a b", "a#b", "a$b", "a=b", "a;b", "a|b", "a%b", "a[1]b", "a?b", "a: b"):
    for name, text in (("a.comp", GLSL), ("a.cl", OPENCL)):
        assert compile_in(folder, name, text).returncode == 0, folder
        for newer in (None, name, "step.h"):
            for file in (name, "step.h", "a.o"):
                time = 3000 if file == newer else 2000 if file == "a.o" else 1000
                os.utime(Path(folder, file), (time, time))
            assert is_stale(folder) == bool(newer), (newer, Path("a.d").read_text())

refusal = compile_in("a\nb", "a.cl", OPENCL)
assert refusal.returncode == 1 and "make cannot read" in refusal.stderr
assert not Path("a\nb/a.o").exists()
