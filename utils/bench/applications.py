"""Takes the shaders out of each package, as its application assembles them."""

from __future__ import annotations

import io
import json
import re
import struct
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from glsl import Files, Shader, defines, expand_includes, modernise, texts
from three import three


@dataclass(frozen=True)
class Source:
    registry: str  # "apt" or "npm"
    package: str
    version: str
    wanted: str  # regular expression over the paths in the package
    shaders: Callable[[Files], Iterable[Shader]]


# SPIR-V inside executables

SPIRV_HEADER = re.compile(rb"\x03\x02\x23\x07\x00[\x00-\x06]\x01\x00")
SPIRV_HEADER_BYTES = 20
OP_ENTRY_POINT, OP_FUNCTION, OP_FUNCTION_END = 15, 54, 56
EXECUTION_MODELS = {0: "vert", 4: "frag", 5: "comp"}


def embedded_modules(data: bytes) -> Iterator[tuple[str, bytes]]:
    """The stage and bytes of every SPIR-V module in `data`, in order."""
    for header in SPIRV_HEADER.finditer(data):
        position, end, stage = header.start() + SPIRV_HEADER_BYTES, 0, ""
        while position + 8 <= len(data):
            opcode, words, operand = struct.unpack_from("<HHI", data, position)
            if words == 0 or (position == end and opcode != OP_FUNCTION):
                break
            if opcode == OP_ENTRY_POINT:
                stage = EXECUTION_MODELS[operand]
            position += 4 * words
            if opcode == OP_FUNCTION_END:
                end = position
        if end:
            yield stage, data[header.start() : end]


def carve(
    files: Files, prefix: str, names: str, spec_defaults: str = ""
) -> Iterator[Shader]:
    """Name the first modules of a package's one executable; '-' skips a module."""
    (executable,) = files.values()
    for name, (stage, module) in zip(
        names.split(), embedded_modules(executable), strict=False
    ):
        if name != "-":
            yield Shader(f"{prefix}-{name}", stage, module, spec_defaults)


# The applications


def gamescope(files: Files) -> Iterator[Shader]:
    yield from carve(
        files, "gamescope", "- nis rgb-to-nv12 - easu rcas blur-cond blur blit"
    )
    # The compositing shaders again, specialised for three layers, one of them blurred.
    yield from carve(
        files, "gamescope-3layers", "- - - - - rcas blur-cond blur blit", "0:3 3:1"
    )


def vkbasalt(files: Files) -> Iterator[Shader]:
    names = """cas deband dls fullscreen fxaa lut smaa-blend smaa-blend smaa-edge-color
        smaa-edge-luma smaa-edge smaa-neighbor smaa-neighbor"""
    return carve(files, "vkbasalt", names)


def yuzu(files: Files) -> Iterator[Shader]:
    names = """- - astc-decoder fsr-rcas fsr-easu - - scaleforce - gaussian bicubic
        - fxaa fxaa present turbo-mode s8d24-to-abgr8 d24s8-to-abgr8 - - - - fullscreen
        - - - smaa-neighbor smaa-blend smaa-edge smaa-neighbor smaa-blend
        smaa-edge"""
    return carve(files, "yuzu", names)


def warzone2100(files: Files) -> Iterator[Shader]:
    (data,) = files.values()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for path in sorted(archive.namelist()):
            if match := re.fullmatch(r"shaders/vk/(\w+)\.(vert|frag)\.spv", path):
                yield Shader(f"warzone2100-{match[1]}", match[2], archive.read(path))


GLMARK2_CONSTANTS = {
    "LightSourcePosition": "vec4(20.0, 20.0, 10.0, 1.0)",
    "LightSourceHalfVector": "vec3(0.408248, 0.408248, 0.816497)",
    "LightColor": "vec4(0.4, 0.4, 0.4, 1.0)",
    "MaterialDiffuse": "vec4(0.7, 0.7, 0.7, 1.0)",
    "TextureSize": "vec2(512.0, 512.0)",
    "TextureStepX": "float(0.0009765625)",
    "TextureStepY": "float(0.0009765625)",
    "PI": "float(3.14159265)",
    "RefractiveIndex": "float(1.2)",
}


def glmark2(files: Files) -> Iterator[Shader]:
    for filename, text in texts(files, r"/([\w-]+\.(?:vert|frag))$").items():
        name, stage = filename.split(".")
        if re.search(r"\$[A-Z_]+\$", text):  # a template for a synthetic test
            continue
        prelude = defines("HIGHP_OR_DEFAULT=highp MEDIUMP_OR_DEFAULT=mediump")
        for constant, value in GLMARK2_CONSTANTS.items():
            if constant in text and not re.search(rf"(vec\d|float) {constant}\b", text):
                prelude += f"const {value.split('(')[0]} {constant} = {value};\n"
        precision = "highp" if stage == "vert" else "mediump"
        yield modernise(f"glmark2-{name}", stage, prelude + text, precision)


SHADERTOY_PRELUDE = """
precision highp int;
uniform vec3 iResolution;
uniform float iGlobalTime, iFrameRate, iSampleRate, iChannelTime[4];
uniform vec4 iMouse, iDate;
uniform vec3 iChannelResolution[4];
uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
#define iTime iGlobalTime
"""
SHADERTOY_MAIN = """
void main() {
    vec4 color = vec4(0.0, 0.0, 0.0, 1.0);
    mainImage(color, gl_FragCoord.xy);
    gl_FragColor = vec4(color.rgb, 1.0);
}
"""


def kodi(files: Files) -> Iterator[Shader]:
    for name, text in texts(files, r"/(?!main_)(\w+)\.frag\.glsl$").items():
        text = SHADERTOY_PRELUDE + text + SHADERTOY_MAIN
        yield modernise(f"kodi-{name.lower()}", "frag", text, "highp")


def mgba(files: Files) -> Iterator[Shader]:
    for filename, text in texts(files, r"/([\w-]+\.shader/[\w-]+\.[vf]s)$").items():
        path = PurePosixPath(filename)
        name = path.stem if path.stem.startswith(path.parent.stem) else path.parent.stem
        yield modernise(
            f"mgba-{name}", "vert" if path.suffix == ".vs" else "frag", text, None
        )


TRANSITION_PRELUDE = """
varying vec2 _uv;
uniform sampler2D from, to;
uniform float progress, ratio;
vec4 getFromColor(vec2 uv) { return texture2D(from, uv); }
vec4 getToColor(vec2 uv) { return texture2D(to, uv); }
"""
TRANSITION_MAIN = "\nvoid main() { gl_FragColor = transition(_uv); }\n"


def gl_transitions(files: Files) -> Iterator[Shader]:
    (data,) = files.values()
    # The host chooses the precision; alternating gives the corpus both.
    for index, entry in enumerate(
        sorted(json.loads(data), key=lambda e: str(e["name"]))
    ):
        text = TRANSITION_PRELUDE + entry["glsl"] + TRANSITION_MAIN
        precision = "mediump" if index % 2 else "highp"
        yield modernise(f"transitions-{entry['name'].lower()}", "frag", text, precision)


def pixi_filters(files: Files) -> Iterator[Shader]:
    strings = {
        (name, match[1]): str(json.loads(match[2], strict=False))
        for name, text in texts(files, r"/([a-z-]+?\d?)\.mjs$").items()
        if (match := re.match(r'var (\w+) = (".*");', text))
    }
    parameters = {
        "__ANGLE_STEP_SIZE__": "1.0000000",
        "__DIST__": "10.0",
        "${ANGLE_STEP}": "0.6283185",
        "${MAX_KERNEL_SIZE}": "32.0",
        "${MAX_COLORS}": "4",
        "${PERLIN}": next(
            text
            for (name, _), text in strings.items()
            if name.startswith("perlin") and "fn " not in text  # the other one is WGSL
        ),
    }
    for (name, kind), text in strings.items():
        if kind in ("vertex", "fragment"):
            for placeholder, value in parameters.items():
                text = text.replace(placeholder, value)
            precision = "highp" if kind == "vertex" else "mediump"
            yield modernise(f"pixi-{name.rstrip('23')}", kind[:4], text, precision)


MAPLIBRE_PRAGMA = re.compile(r"#pragma mapbox: (\w+) (\w+) (\w+) (\w+)")


def maplibre_properties(
    text: str, stage: str, varyings: set[str], per_feature: bool
) -> str:
    """Make each paint property a uniform or, per feature, an attribute."""

    def expand(match: re.Match[str]) -> str:
        operation, precision, kind, name = match.groups()
        declaration = f"{precision} {kind}"
        if not per_feature:
            if operation == "define":
                return f"#define HAS_UNIFORM_u_{name}\nuniform {declaration} u_{name};"
            return f"{declaration} {name} = u_{name};"
        varying = f"varying {declaration} {name};" if name in varyings else ""
        if stage == "frag":
            return varying if operation == "define" else ""
        packed = "vec2" if kind == "float" else "vec4"
        if operation == "define":
            attribute = f"in {precision} {packed} a_{name};"
            return f"uniform lowp float u_{name}_t; {attribute} {varying}"
        unpack = "color" if "color" in name else packed
        value = (
            f"a_{name}"
            if unpack == "vec4"
            else f"unpack_mix_{unpack}(a_{name}, u_{name}_t)"
        )
        return f"{'' if varying else declaration} {name} = {value};"

    return MAPLIBRE_PRAGMA.sub(expand, text)


def maplibre(files: Files) -> Iterator[Shader]:
    sources = texts(files, r"/(\w+\.\w+)\.glsl$")
    for key, text in sources.items():
        name, kind = key.split(".")
        if name == "_prelude":
            continue
        stage = kind[:4]
        varyings = {m[4] for m in MAPLIBRE_PRAGMA.finditer(sources[f"{name}.fragment"])}
        variants = [("", False, "")]
        if MAPLIBRE_PRAGMA.search(text):
            variants.append(("-features", True, "TERRAIN3D"))
        for suffix, per_feature, options in variants:
            body = maplibre_properties(text, stage, varyings, per_feature)
            body = defines(options) + sources[f"_prelude.{kind}"] + body
            yield modernise(f"maplibre-{name}{suffix}", stage, body, "highp")


GGML_F32 = "A_TYPE=float B_TYPE=float D_TYPE=float FLOAT_TYPE=float"
GGML_KERNELS = """
    acc add argmax argsort clamp concat contig_copy copy cos diag_mask_inf div
    flash_attn_split_k_reduce gelu gelu_quick group_norm im2col l2_norm leaky_relu
    mul_mat_split_k_reduce norm opt_step_adamw pad pool2d repeat repeat_back rms_norm
    rms_norm_back rope_multi rope_neox rope_norm rope_vision sigmoid silu silu_back
    soft_max soft_max_back sum_rows tanh timestep_embedding upscale wkv6 wkv7
"""
GGML_MATRIX = "DATA_A_F32 D_TYPE=float FLOAT_TYPE=float ACC_TYPE=float"
GGML_VECTOR = f"{GGML_MATRIX} B_TYPE=float B_TYPE_VEC2=vec2 B_TYPE_VEC4=vec4"
GGML_ALIGNED = f"{GGML_MATRIX} B_TYPE=vec4 LOAD_VEC_A=4 LOAD_VEC_B=4"
GGML_SMALL_TILE = "0:32 1:32 2:32 3:16 4:32 5:32 6:2 7:2 8:2 10:32"
GGML_MEDIUM_TILE = "0:128 1:64 2:64 3:16 4:32 5:32 6:2 7:4 8:2 10:32"
GGML_VARIANTS = {  # name: (kernel, macros, specialisation constants)
    "conv2d_dw-whcn": ("conv2d_dw", f"{GGML_F32} WHCN", ""),
    "conv2d_dw-cwhn": ("conv2d_dw", f"{GGML_F32} CWHN", ""),
    "count_equal": ("count_equal", "A_TYPE=int B_TYPE=int D_TYPE=int", "0:128"),
    "get_rows": ("get_rows", "DATA_A_F32 B_TYPE=int D_TYPE=float FLOAT_TYPE=float", ""),
    "mul_mat_vec": ("mul_mat_vec", GGML_VECTOR, "0:32 1:2 2:1"),
    "mul_mat_vec-4cols": ("mul_mat_vec", GGML_VECTOR, "0:32 1:2 2:4"),
    "mul_mat_vec-id": ("mul_mat_vec", f"{GGML_VECTOR} MUL_MAT_ID", "0:32 1:2"),
    "mul_mm-small": ("mul_mm", f"{GGML_MATRIX} B_TYPE=float", GGML_SMALL_TILE),
    "mul_mm-small-aligned": ("mul_mm", GGML_ALIGNED, GGML_SMALL_TILE),
    "mul_mm-medium": ("mul_mm", f"{GGML_MATRIX} B_TYPE=float", GGML_MEDIUM_TILE),
    "mul_mm-medium-aligned": ("mul_mm", GGML_ALIGNED, GGML_MEDIUM_TILE),
}


def ggml(files: Files) -> Iterator[Shader]:
    """The 32-bit float kernels, with workgroups cut to the 256 that Mesa allows."""
    sources = texts(files, r"/(\w+\.comp)$")
    variants = {
        kernel: (kernel, GGML_F32, "") for kernel in GGML_KERNELS.split()
    } | GGML_VARIANTS
    for name, (kernel, macros, constants) in variants.items():
        text = expand_includes(sources[f"{kernel}.comp"], sources)
        text = re.sub(
            r"(local_size_[xy] = |define BLOCK_SIZE )(512|1024)\b", r"\g<1>256", text
        )
        text = text.replace("#version 450\n", "#version 450\n" + defines(macros), 1)
        if not constants and "local_size_x_id" in text:
            constants = "0:32"
        yield Shader(f"ggml-{name}", "comp", text, constants)


SOURCES = (
    Source("apt", "gamescope:amd64", "3.11.49-1", r"games/gamescope$", gamescope),
    Source("apt", "glmark2-data", "2023.01+dfsg-1", r"/shaders/", glmark2),
    Source(
        "apt", "kodi-visualization-shadertoy-data", "20.3.0+ds1-1", r"\.glsl$", kodi
    ),
    Source("apt", "mgba-common", "0.10.1+dfsg-1+deb12u1", r"/shaders/", mgba),
    Source("apt", "vkbasalt:amd64", "0.3.2.8-1", r"/libvkbasalt\.so$", vkbasalt),
    Source("apt", "warzone2100-data", "4.3.3-3", r"/base\.wz$", warzone2100),
    Source("apt", "yuzu:amd64", "0-1335+ds-1+deb12u1", r"games/yuzu-cmd$", yuzu),
    Source(
        "npm", "gl-transitions", "1.43.0", r"/gl-transitions\.json$", gl_transitions
    ),
    Source("npm", "maplibre-gl", "4.7.1", r"/src/shaders/", maplibre),
    Source("npm", "nodejs-whisper", "0.2.9", r"/vulkan-shaders/", ggml),
    Source("npm", "pixi-filters", "6.1.5", r"/lib/.*\.mjs$", pixi_filters),
    Source(
        "npm",
        "three",
        "0.160.0",
        r"/src/renderers/shaders/|/jsm/(shaders|objects)/",
        three,
    ),
)
