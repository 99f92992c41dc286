"""Write a damaged or an excessive module.

Usage: modules.py swap|cut|bound IN.spv [NUMBER] > OUT.spv
       modules.py calls|types|branches|value NUMBER > OUT.spvasm
"""

import struct
import sys
from pathlib import Path

TEMPLATE = """OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
%void = OpTypeVoid
%fn = OpTypeFunction %void
%bool = OpTypeBool
%true = OpConstantTrue %bool
%t0 = OpTypeInt 32 0
{declarations}
%main = OpFunction %void None %fn
%entry = OpLabel
{body}
OpReturn
OpFunctionEnd
"""


def change(kind: str, module: bytes, number: int) -> bytes:
    if kind == "swap":
        count = len(module) // 4
        return struct.pack(f">{count}I", *struct.unpack(f"<{count}I", module))
    if kind == "cut":
        return module[:number]
    return module[:12] + struct.pack("<I", number) + module[16:]


def generate(kind: str, size: int) -> str:
    declarations: list[str] = []
    body: list[str] = []
    if kind == "calls":
        # Each function calls the one before it twice.
        for n in range(size + 1):
            declarations.append(f"%f{n} = OpFunction %void None %fn %l{n} = OpLabel")
            for call in "ab" if n else "":
                declarations.append(f"%{call}{n} = OpFunctionCall %void %f{n - 1}")
            declarations.append("OpReturn OpFunctionEnd")
        body.append(f"%call = OpFunctionCall %void %f{size}")
    elif kind == "types":
        declarations += [f"%t{n + 1} = OpTypeStruct %t{n}" for n in range(size)]
    elif kind == "branches":
        for n in range(size):
            body.append(f"OpSelectionMerge %m{n} None")
            body.append(f"OpBranchConditional %true %b{n} %m{n} %b{n} = OpLabel")
        body += [f"OpBranch %m{n} %m{n} = OpLabel" for n in reversed(range(size))]
    else:
        declarations.append(f"%n = OpConstant %t0 {size} %a = OpTypeArray %t0 %n")
        body.append("%value = OpUndef %a")
    return TEMPLATE.format(declarations="\n".join(declarations), body="\n".join(body))


def main() -> None:
    kind, *arguments = sys.argv[1:]
    if kind in ("swap", "cut", "bound"):
        number = int(arguments[1]) if len(arguments) > 1 else 0
        sys.stdout.buffer.write(change(kind, Path(arguments[0]).read_bytes(), number))
    else:
        print(generate(kind, int(arguments[0])))


if __name__ == "__main__":
    main()
