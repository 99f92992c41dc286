#!/usr/bin/env python3
"""Check that includes point one way, so that each part can be taken alone.

Above all, lib/Target/Mali must stay fit to drop into an LLVM source tree.
"""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

TARGET = "lib/Target/Mali"
MC_LAYER = tuple(f"{TARGET}/{name}" for name in ("MCTargetDesc", "TargetInfo", "Utils"))

# The folders of ours that each folder may use, besides itself. The first match counts.
ALLOWED = {
    **{folder: MC_LAYER for folder in MC_LAYER},
    TARGET: (),
    "lib/Simulator": ("include/mali/Simulator", *MC_LAYER),
    "lib/SPIRV": ("include/mali/SPIRV", f"{TARGET}/Utils"),
}
WITHOUT_CODEGEN = (*MC_LAYER, "lib/Simulator", "lib/SPIRV")
# What only our own top-level CMake files define.
OUR_CMAKE = re.compile(r"\bMALI_\w+|\bmali_\w+\(|\bPROJECT_(?:SOURCE|BINARY)_DIR")


def check_file(root: Path, path: Path) -> Iterator[str]:
    def within(file: Path, folders: tuple[str, ...]) -> bool:
        return any(root / folder in file.parents for folder in folders)

    layer = next((folder for folder in ALLOWED if within(path, (folder,))), None)
    if layer is None:
        return
    text = path.read_text(encoding="utf-8")
    if path.suffix in (".txt", ".cmake"):
        if within(path, (TARGET,)):
            yield from (f"uses {name}" for name in OUR_CMAKE.findall(text))
        return
    search = (
        path.parent,
        root / layer,
        root / TARGET,
        root / "include",
        root / "cmake",
    )
    for name in re.findall(r'^#? *include ["<](.*)[">]', text, re.MULTILINE):
        found = [(f / name).resolve() for f in search if (f / name).is_file()]
        if found and not within(found[0], (layer, *ALLOWED[layer])):
            yield f"includes {found[0].relative_to(root)}"
        if name.startswith("llvm/CodeGen/") and layer in WITHOUT_CODEGEN:
            yield f"includes {name}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", nargs="?", type=Path, default=Path(__file__).parents[1])
    root = parser.parse_args().root.resolve()
    suffixes = (".cpp", ".h", ".def", ".td", ".txt", ".cmake")
    problems = [
        f"{path.relative_to(root)}: {problem}"
        for path in sorted((root / "lib").rglob("*"))
        if path.suffix in suffixes
        for problem in check_file(root, path)
    ]
    for problem in problems:
        print(problem)
    return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main())
