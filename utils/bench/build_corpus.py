#!/usr/bin/env python3
"""Build the benchmark corpus: real application shaders as Vulkan SPIR-V modules.

Downloads pinned Debian and npm packages, takes their shaders, and writes the
modules listed in manifest.txt as OUTPUT/NAME.{vert,frag,comp}.spv. Exits 1 if
one is missing or differs from the module the baseline was measured on.

Needs apt-get (after `apt-get update`), dpkg-deb, npm, and Debian 12's
glslang-tools and spirv-tools.
"""

from __future__ import annotations

import argparse
import hashlib
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from applications import SOURCES, Source
from glsl import Files, Shader

MANIFEST = Path(__file__).with_name("manifest.txt")
TOOLS = ("apt-get", "dpkg-deb", "npm", "glslangValidator", "spirv-opt", "spirv-val")


class ToolError(Exception):
    """An external program failed."""


def run(*command: str | Path, cwd: Path | None = None) -> None:
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise ToolError(f"{command[0]}: {(done.stdout + done.stderr).strip()}")


# Packages


def download(source: Source, cache: Path) -> Path:
    folder = cache / f"{source.package.replace(':', '_')}_{source.version}"
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            partial = Path(scratch, "download")
            partial.mkdir()
            if source.registry == "apt":
                run(
                    "apt-get",
                    "download",
                    f"{source.package}={source.version}",
                    cwd=partial,
                )
            else:
                run(
                    "npm",
                    "pack",
                    "--silent",
                    f"{source.package}@{source.version}",
                    cwd=partial,
                )
            partial.rename(folder)
    (archive,) = folder.iterdir()
    return archive


def read_package(archive: Path, wanted: str) -> Files:
    def pick(tar: tarfile.TarFile) -> Files:
        files = {}
        for member in tar:
            if member.isfile() and re.search(wanted, member.name):
                stream = tar.extractfile(member)
                assert stream is not None
                files[member.name] = stream.read()
        return files

    if archive.suffix != ".deb":
        with tarfile.open(archive) as tar:
            return pick(tar)
    with subprocess.Popen(
        ["dpkg-deb", "--fsys-tarfile", archive], stdout=subprocess.PIPE
    ) as dpkg:
        with tarfile.open(fileobj=dpkg.stdout, mode="r|") as tar:
            files = pick(tar)
        dpkg.communicate()
    return files


# Building


def build_module(shader: Shader) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        module = Path(scratch, "shader.spv")
        if isinstance(shader.code, bytes):
            module.write_bytes(shader.code)
        else:
            glsl = Path(scratch, f"shader.{shader.stage}")
            glsl.write_text(shader.code, encoding="utf-8")
            # -R gathers loose uniforms into one uniform block.
            flags = ("-V", "-R", "--auto-map-bindings", "--auto-map-locations")
            run("glslangValidator", *flags, "-o", module, glsl)
        if shader.spec_defaults:
            option = f"--set-spec-const-default-value={shader.spec_defaults}"
            run("spirv-opt", option, "-o", module, module)
        run("spirv-val", "--target-env", "vulkan1.2", module)
        return module.read_bytes()


def write_module(shader: Shader, output: Path) -> tuple[str, str | None]:
    """The module's file name and SHA-256, or None if it did not build."""
    try:
        module = build_module(shader)
    except ToolError as error:
        print(f"{shader.filename}: {error}", file=sys.stderr)
        return shader.filename, None
    (output / shader.filename).write_bytes(module)
    return shader.filename, hashlib.sha256(module).hexdigest()


def read_manifest() -> dict[str, str]:
    return {
        name: digest
        for digest, name in map(str.split, MANIFEST.read_text().splitlines())
    }


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("output", type=Path, help="directory to write the modules to")
    parser.add_argument(
        "--cache", type=Path, help="directory that keeps the downloaded packages"
    )
    parser.add_argument(
        "--all", action="store_true", help="ignore the manifest: try every shader"
    )
    arguments = parser.parse_args()
    if absent := [tool for tool in TOOLS if not shutil.which(tool)]:
        parser.error(f"not installed: {', '.join(absent)}")

    manifest = {} if arguments.all else read_manifest()
    arguments.output.mkdir(parents=True, exist_ok=True)
    digests: dict[str, str | None] = {}
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(
        os.cpu_count()
    ) as pool:
        cache = arguments.cache or Path(scratch)
        cache.mkdir(parents=True, exist_ok=True)
        for source in SOURCES:
            try:
                files = read_package(download(source, cache), source.wanted)
            except ToolError as error:
                print(f"{source.package} {source.version}: {error}", file=sys.stderr)
                continue
            shaders = [
                s
                for s in source.shaders(files)
                if arguments.all or s.filename in manifest
            ]
            digests.update(
                pool.map(lambda s: write_module(s, arguments.output), shaders)
            )

    wrong = [name for name, digest in manifest.items() if digests.get(name) != digest]
    for name in wrong:
        problem = "differs from the manifest" if digests.get(name) else "missing"
        print(f"{name}: {problem}", file=sys.stderr)
    print(f"{sum(map(bool, digests.values()))} modules written to {arguments.output}")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
