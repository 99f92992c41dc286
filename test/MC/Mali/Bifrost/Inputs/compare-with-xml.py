"""Checks our encodings against those of Mesa's table of the instruction set.

Each instruction is tried with a seeded sample of its modifiers and with its
first two sources in every order. What the table can encode must get the table's
word, and must survive disassembly; everything else must be refused.

Usage: compare-with-xml.py FILE SAMPLES
"""

import itertools
import random
import re
import subprocess
import sys
from typing import Iterator
from xml.etree.ElementTree import Element, parse

from mc import assemble, disassemble, extract_words, wrap

CORE = "mali-g52"
Choices = dict[str, str]
# What each selector reads. Ports 0 to 2 get their registers explicitly.
OPERANDS = {0: "r1", 1: "r2", 2: "r3", 3: "#0", 4: "u1.w0"}
PORTS = "ports(r1, r2, r3)\n"
INDEX_LIMIT = 19


def real(parent: Element, tag: str) -> list[Element]:
    return [child for child in parent.findall(tag) if not child.get("pseudo")]


def number(element: Element, name: str) -> int:
    return int(element.attrib[name], 0)


def options(mod: Element) -> list[str]:
    if "opt" in mod.attrib:
        return ["none", mod.attrib["opt"]]
    return ["" if opt.get("pseudo") else opt.text or "" for opt in mod]


def holds(test: Element, chosen: Choices) -> bool:
    if test.tag in ("and", "or"):
        return (all if test.tag == "and" else any)(holds(x, chosen) for x in test)
    if test.tag == "reserved":
        return False
    right = test.attrib["right"]
    equal = chosen[test.attrib["left"]] == chosen.get(right, right[1:])
    return equal == (test.tag == "eq")


def apply_swaps(ins: Element, chosen: Choices, selectors: list[int]) -> bool:
    def set_ordering() -> None:
        a, b = (selectors + [0, 0])[:2]
        chosen["ordering"] = "lt" if a < b else "gt" if a > b else "eq"

    set_ordering()
    swapped = False
    for swap in ins.findall("swap"):
        if not holds(swap[0], chosen):
            continue
        a, b = number(swap, "left"), number(swap, "right")
        selectors[a], selectors[b] = selectors[b], selectors[a]
        for name in [name[:-1] for name in chosen if name.endswith(str(a))]:
            left, right = f"{name}{a}", f"{name}{b}"
            chosen[left], chosen[right] = chosen[right], chosen[left]
        for rewrite in swap.findall("rewrite"):
            name = rewrite.attrib["name"]
            pairs = {pair.attrib["from"]: pair.attrib["to"] for pair in rewrite}
            chosen[name] = pairs.get(chosen[name], chosen[name])
        set_ordering()
        swapped = True
    return swapped


def encode(ins: Element, chosen: Choices, selectors: list[int]) -> int | None:
    # The table would exchange these too, but the total order has no mirror.
    if apply_swaps(ins, chosen, selectors) and chosen.get("cmpf") == "total":
        return None
    forms = [x for x in ins.findall("encoding") if holds(x[0], chosen)]
    form = forms[0] if forms else ins
    if "exact" not in form.attrib:
        return None
    word = number(form, "exact")
    for source, selector in zip(real(ins, "src"), selectors):
        word |= selector << number(source, "start")
    codes = {
        mod.attrib["name"]: options(mod).index(chosen[mod.attrib["name"]])
        for mod in real(ins, "mod")
    }
    for place in real(ins, "mod") + form.findall("copy"):
        if "start" in place.attrib:
            word |= codes[place.attrib["name"]] << number(place, "start")
    for derived in form.findall("derived"):
        matches = [code for code, test in enumerate(derived) if holds(test, chosen)]
        if not matches:
            return None
        word |= matches[0] << number(derived, "start")
    return word


def spell(ins: Element, chosen: Choices, selectors: list[int]) -> str:
    def suffix(source: str) -> str:
        return "".join(
            "." + chosen[name]
            for mod in real(ins, "mod")
            if re.sub(r"\D", "", (name := mod.attrib["name"])[-1]) == source
            and chosen[name] != mod.get("default", "none")
        )

    is_fma = ins.get("unit") == "fma"
    text = ("*" if is_fma else "+") + ins.attrib["name"] + suffix("")
    text += " t0" if is_fma else " t1"
    for index, selector in enumerate(selectors):
        text += f", {OPERANDS[selector]}{suffix(str(index))}"
    return text


def cases(ins: Element, samples: int) -> Iterator[tuple[str, int | None]]:
    rng = random.Random(ins.attrib["name"])
    mods = real(ins, "mod")
    sources = real(ins, "src")
    orders = [(0, 1), (1, 0), (0, 0)][: 3 if ins.findall("swap") else 1]
    space = list(itertools.product(orders, *(filter(None, options(m)) for m in mods)))
    for order, *values in rng.sample(space, min(samples, len(space))):
        chosen = {mod.attrib["name"]: str(v) for mod, v in zip(mods, values)}
        selectors = [int(x) for x in [*order, 2, 4][: len(sources)]]
        if len(sources) > 1 and sources[1].get("mask") == "0x8":
            selectors[1] = 3
        text = spell(ins, chosen, selectors)
        word = encode(ins, chosen, selectors)
        for field in real(ins, "immediate"):
            value = rng.randint(0, min(2 ** number(field, "size") - 1, INDEX_LIMIT))
            text += f", {field.attrib['name']}:{value}"
            word = word and word | value << number(field, "start")
        yield text + (", @r8" if ins.get("staging") else ""), word


def with_ports(text: str) -> str:
    return wrap(text).replace("{\n", "{\n" + PORTS)


def check_refused(texts: list[str]) -> None:
    source = "".join(map(with_ports, texts))
    command = ["llvm-mc", "-triple=mali", f"-mcpu={CORE}"]
    result = subprocess.run(command, input=source, capture_output=True, text=True)
    if result.stdout.strip():
        sys.exit(f"accepted:\n{result.stdout}")


def main() -> None:
    instructions = real(parse(sys.argv[1]).getroot(), "ins")
    tried = [case for ins in instructions for case in cases(ins, int(sys.argv[2]))]
    valid = {text: word for text, word in tried if word is not None}
    code = assemble(CORE, "".join(map(with_ports, valid)))
    for text, word in zip(valid, extract_words(list(valid), code)):
        if word != valid[text]:
            sys.exit(f"{text} is {word:#x}, not {valid[text]:#x}")
    if assemble(CORE, disassemble(CORE, code)) != code:
        sys.exit("the disassembly assembles to other bytes")
    check_refused([text for text, word in tried if word is None])
    print(f"{len(instructions)} instructions, {len(valid)} of {len(tried)} encodable")


if __name__ == "__main__":
    main()
