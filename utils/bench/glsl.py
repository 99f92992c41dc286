"""What the corpus needs to turn an application's GLSL into Vulkan's."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass

Files = Mapping[str, bytes]
"""The wanted files of one package, by path."""


@dataclass(frozen=True)
class Shader:
    name: str
    stage: str  # "vert", "frag" or "comp"
    code: str | bytes  # GLSL, or SPIR-V as the application ships it
    spec_defaults: str = ""  # "ID:VALUE ...", as the application would specialise

    @property
    def filename(self) -> str:
        return f"{self.name}.{self.stage}.spv"


def texts(files: Files, pattern: str) -> dict[str, str]:
    """The text of each file whose path matches, keyed by the pattern's first group."""
    return {
        match[1]: files[path].decode("utf-8", "replace").replace("\r\n", "\n")
        for path in sorted(files)
        if (match := re.search(pattern, path))
    }


LEGACY_NAMES = {
    "texture2D": "texture",
    "textureCube": "texture",
    "texture2DProj": "textureProj",
    "texture2DLodEXT": "textureLod",
    "texture2DGradEXT": "textureGrad",
    "textureCubeLodEXT": "textureLod",
    "gl_FragDepthEXT": "gl_FragDepth",
    # Ordinary identifiers in old GLSL that Vulkan GLSL reserves.
    "average": "average_",
    "sample": "sample_",
    "sampler": "sampler_",
    "filter": "filter_",
}


def modernise(name: str, stage: str, text: str, precision: str | None) -> Shader:
    """Make old GLSL fit for Vulkan. `precision` is ES's default, or None."""
    text = re.sub(r"^\s*#\s*(version|extension)\b.*", "", text, flags=re.M)
    header = (
        f"#version 310 es\nprecision {precision} float;\n"
        if precision
        else "#version 450\n"
    )
    names = {
        **LEGACY_NAMES,
        "attribute": "in",
        "varying": "out" if stage == "vert" else "in",
    }
    if output := re.search(r"^out (?:\w+ )?vec4 (\w+);", text, re.M):
        names["gl_FragColor"] = output[1]
    elif "gl_FragColor" in text:
        names["gl_FragColor"] = "corpus_FragColor"
        header += "layout(location = 0) out vec4 corpus_FragColor;\n"
    text = re.sub(r"\w+", lambda m: names.get(m[0], m[0]), text)
    return Shader(name, stage, header + text)


def defines(words: str) -> str:
    """'A B=2' as preprocessor lines."""
    return "".join(f"#define {word.replace('=', ' ', 1)}\n" for word in words.split())


def expand_includes(text: str, library: Mapping[str, str]) -> str:
    def expand(match: re.Match[str]) -> str:
        return expand_includes(library[match[1]], library)

    return re.sub(r'^[ \t]*#include +[<"]([\w.]+)[>"]', expand, text, flags=re.M)
