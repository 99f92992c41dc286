"""Gives awkward names to kernels, their arguments and their tables: names.py CORE"""

import json
import subprocess
import sys
from pathlib import Path

ACCEPTED = r"""2d 0 1f 0x10 $ $a @ a@b r0 ds NOP a"b a\b a\ a\nb a//b /* a;b a#b a:b a,b
- true null é""".split() + ["a b"]
REFUSED = ["a\nb", "a\rb", "\1a", ".", ".5", ".La", ".text", ".note.mali", ".endif"]
core = sys.argv[1]


def quote(name):
    return '"' + "".join(f"\\{byte:02x}" for byte in name.encode()) + '"'


def kernel(entry, name):
    entry, table, out = quote(entry), quote(name), quote(name)
    return f"""define spir_kernel void @{entry}(ptr addrspace(1) %{out}, i32 %i) {{
      %p = getelementptr i32, ptr addrspace(2) @{table}, i32 %i
      %x = load i32, ptr addrspace(2) %p
      store i32 %x, ptr addrspace(1) %{out}
      ret void
    }}"""


def run(*command, stdin=None):
    return subprocess.run(command, input=stdin, check=True, stdout=-1).stdout


def check(pairs):
    tables = {quote(name) for _, name in pairs}
    text = [f"@{t} = addrspace(2) constant [2 x i32] [i32 7, i32 9]" for t in tables]
    Path("a.ll").write_text("\n".join(text + [kernel(*pair) for pair in pairs]))
    run("malic", "--core", core, "-S", "a.ll", "-o", "a.s")
    run("llvm-mc", "-triple=mali", f"-mcpu={core}", "-filetype=obj", "a.s", "-o", "a.o")
    args = [{"buffer": "00000000"}, {"value": "01000000"}]
    job = [{"entry": entry, "global_size": [1], "args": args} for entry, _ in pairs]
    text = json.dumps({"dispatches": job}).encode()
    results = json.loads(run("mali-sim", "--job", "-", "a.o", stdin=text))["dispatches"]
    assert [result["args"][0] for result in results] == ["09000000"] * len(pairs)


check([(name, "table") for name in ACCEPTED])
check([(f"k{index}", name) for index, name in enumerate(ACCEPTED + REFUSED)])
for name in REFUSED:
    Path("a.ll").write_text(f"define spir_kernel void @{quote(name)}() {{ ret void }}")
    result = subprocess.run(["malic", "--core", core, "a.ll"], capture_output=True)
    assert result.returncode == 1 and b"name cannot" in result.stderr, name
