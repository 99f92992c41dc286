"""The materials and effects of three.js."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from glsl import Files, Shader, defines, expand_includes, modernise, texts

THREE_COMMON = """
precision highp int;
precision mediump sampler2DArray;
uniform mat4 viewMatrix;
uniform vec3 cameraPosition;
uniform bool isOrthographic;
"""
THREE_PRELUDES = {
    "vert": THREE_COMMON
    + """
uniform mat4 modelMatrix, modelViewMatrix, projectionMatrix;
uniform mat3 normalMatrix;
in vec3 position, normal;
in vec2 uv;
#ifdef USE_INSTANCING
in mat4 instanceMatrix;
#endif
#ifdef USE_TANGENT
in vec4 tangent;
#endif
#ifdef USE_COLOR
in vec3 color;
#endif
#ifdef USE_SKINNING
in vec4 skinIndex, skinWeight;
#endif
""",
    "frag": THREE_COMMON
    + """
#ifdef TONE_MAPPING
#include <tonemapping_pars_fragment>
vec3 toneMapping(vec3 color) { return ACESFilmicToneMapping(color); }
#endif
#include <colorspace_pars_fragment>
vec4 linearToOutputTexel(vec4 value) { return sRGBTransferOETF(value); }
""",
}
THREE_FEATURES = {
    "map": "USE_MAP MAP_UV=uv",
    "normalmap": "USE_NORMALMAP USE_NORMALMAP_TANGENTSPACE NORMALMAP_UV=uv",
    "bump": "USE_BUMPMAP BUMPMAP_UV=uv",
    "displace": "USE_DISPLACEMENTMAP DISPLACEMENTMAP_UV=uv",
    "orm": "USE_AOMAP AOMAP_UV=uv USE_ROUGHNESSMAP ROUGHNESSMAP_UV=uv"
    " USE_METALNESSMAP METALNESSMAP_UV=uv",
    "cube": "USE_ENVMAP ENVMAP_TYPE_CUBE ENVMAP_MODE_REFLECTION"
    " ENVMAP_BLENDING_MULTIPLY",
    "ibl": "USE_ENVMAP ENVMAP_TYPE_CUBE_UV ENVMAP_MODE_REFLECTION ENVMAP_BLENDING_NONE"
    " CUBEUV_TEXEL_WIDTH=0.0013020833 CUBEUV_TEXEL_HEIGHT=0.0009765625"
    " CUBEUV_MAX_MIP=8.0",
    "sun": "NUM_DIR_LIGHTS=1 NUM_HEMI_LIGHTS=1",
    "lamps": "NUM_POINT_LIGHTS=2 NUM_SPOT_LIGHTS=1",
    "area": "NUM_RECT_AREA_LIGHTS=1",
    "pcf": "USE_SHADOWMAP SHADOWMAP_TYPE_PCF NUM_DIR_LIGHT_SHADOWS=1",
    "soft": "USE_SHADOWMAP SHADOWMAP_TYPE_PCF_SOFT NUM_DIR_LIGHT_SHADOWS=1",
    "vsm": "USE_SHADOWMAP SHADOWMAP_TYPE_VSM NUM_DIR_LIGHT_SHADOWS=1",
    "pointshadow": "USE_SHADOWMAP SHADOWMAP_TYPE_PCF NUM_POINT_LIGHT_SHADOWS=1",
    "skin": "USE_SKINNING",
    "morph": "USE_MORPHTARGETS USE_MORPHNORMALS MORPHTARGETS_TEXTURE"
    " MORPHTARGETS_TEXTURE_STRIDE=2 MORPHTARGETS_COUNT=8",
    "instanced": "USE_INSTANCING",
    "tangent": "USE_TANGENT",
    "color": "USE_COLOR",
    "fog": "USE_FOG FOG_EXP2",
    "cutout": "USE_ALPHATEST DOUBLE_SIDED",
    "clip": "NUM_CLIPPING_PLANES=2 UNION_CLIPPING_PLANES=2",
    "aces": "TONE_MAPPING",
    "rgba": "DEPTH_PACKING=3201",
    "attenuate": "USE_SIZEATTENUATION",
    "clearcoat": "PHYSICAL USE_CLEARCOAT",
    "sheen": "PHYSICAL USE_SHEEN",
    "iridescence": "PHYSICAL USE_IRIDESCENCE",
    "anisotropy": "PHYSICAL USE_ANISOTROPY",
    "transmission": "PHYSICAL USE_TRANSMISSION",
    "mediump": "",
}
THREE_MATERIALS = """
    backgroundCube-ibl-aces cube equirect linedashed-fog depth-rgba-skin
    depth-rgba-map-cutout-morph distanceRGBA-instanced points-map-attenuate-fog
    sprite-map-fog-mediump shadow-sun-soft meshbasic-map-color-fog
    meshbasic-map-cube-skin-mediump meshnormal-bump-displace
    meshmatcap-normalmap-morph meshtoon-sun-lamps-map meshtoon-sun-vsm-skin-mediump
    meshlambert-sun-map-instanced-mediump meshlambert-sun-lamps-pcf-fog
    meshphong-sun-map-mediump meshphong-sun-lamps-map-normalmap-cube-clip
    meshphong-lamps-pointshadow-bump meshphong-sun-soft-map-skin-morph-mediump
    meshphysical-sun meshphysical-area-map-aces
    meshphysical-ibl-map-normalmap-orm-aces
    meshphysical-ibl-sun-map-normalmap-tangent-orm-mediump
    meshphysical-ibl-sun-lamps-pcf-map-normalmap-orm-skin-aces
    meshphysical-ibl-sun-clearcoat-sheen-instanced
    meshphysical-sun-lamps-iridescence-mediump
    meshphysical-ibl-sun-anisotropy-tangent-map meshphysical-ibl-sun-transmission-aces
"""
THREE_COUNT = re.compile(r"\b(?:NUM_\w*(?:LIGHT|CLIPPING)\w*|UNION_CLIPPING_PLANES)\b")
THREE_UNROLL = re.compile(
    r"#pragma unroll_loop_start\s+"
    r"for\s*\(\s*int\s+i\s*=\s*(\d+)\s*;\s*i\s*<\s*(\d+)\s*;"
    r"\s*i\s*\+\+\s*\)\s*{(.+?)}\s+#pragma unroll_loop_end",
    re.S,
)


def three_program(
    text: str, stage: str, options: str, chunks: Mapping[str, str]
) -> str:
    """Do as the library's renderer does: includes, light counts, unrolling."""

    def unroll(loop: re.Match[str]) -> str:
        return "".join(
            re.sub(r"\[\s*i\s*\]", f"[ {i} ]", loop[3]).replace(
                "UNROLLED_LOOP_INDEX", str(i)
            )
            for i in range(int(loop[1]), int(loop[2]))
        )

    values = dict(option.split("=") for option in options.split() if "=" in option)
    macros = " ".join(
        option for option in options.split() if not THREE_COUNT.match(option)
    )
    text = expand_includes(THREE_PRELUDES[stage] + text, chunks)
    text = THREE_COUNT.sub(lambda m: values.get(m[0], "0"), text)
    return defines(macros) + THREE_UNROLL.sub(unroll, text)


def three(files: Files) -> Iterator[Shader]:
    chunks = {
        name: text.split("`")[1]
        for name, text in texts(files, r"ShaderChunk/(\w+)\.glsl\.js$").items()
    }
    materials = texts(files, r"ShaderLib/(\w+)\.glsl\.js$")
    for name in THREE_MATERIALS.split():
        material, *features = name.split("-")
        options = " ".join(THREE_FEATURES[feature] for feature in features)
        precision = "mediump" if "mediump" in features else "highp"
        vertex, fragment = materials[material].split("`")[1::2]
        for stage, text in (("vert", vertex), ("frag", fragment)):
            text = three_program(text, stage, options, chunks)
            yield modernise(f"three-{name.lower()}", stage, text, precision)

    # Effects and scene objects: the first shader of each stage in a file.
    for name, script in texts(files, r"jsm/\w+/(\w+)\.js$").items():
        block = re.search(r"defines'?: {(.*?)}", script, re.S)
        pairs = re.findall(r"(\w+)'?: '?([\d.]+)", block[1]) if block else []
        options = " ".join(f"{key}={value}" for key, value in pairs)
        for kind in ("vertex", "fragment"):
            match = re.search(rf"{kind}Shader'?:\s*/\* glsl \*/\s*`([^`]*)`", script)
            if match and "${" not in match[1]:
                text = three_program(match[1], kind[:4], options, chunks)
                label = name.replace("Shader", "").lower()
                yield modernise(f"three-fx-{label}", kind[:4], text, "highp")
